/* Writes a model's ops, with keys in the order in which Paddle writes them. */
#include "ir/edit.h"
#include "models/versions.h"
#include "models/write/writer.h"
#include "pirkit/model.h"

/* Sets w->attrs, with defaults where they are due. */
static bool prepare_op(pir_json_writer *w, const pir_op *op)
{
    char why[PIR_MAX_MESSAGE];
    w->attrs = op->attrs;
    if (!pir_json_is_ours(w, op))
        return true;
    if (!op->info->row && !pir_span_starts_with(op->info->name, "custom_op."))
        return pir_op_error(op, "cannot be saved: models hold only the ops of Paddle's table, and "
                                "custom_op ones");
    if (pir_op_matches_def(op, true, NULL, 0))
        return true;
    w->attrs = pir_op_full_attrs(op);
    if (!w->attrs.dict || pir_op_would_match_def(op, w->attrs, why, sizeof why))
        return w->attrs.dict != NULL;
    pir_op_error(op, "cannot be saved: it %s", why);
    pir_note_signature(w->module->ctx, pir_op_location(op), op->info->row);
    return false;
}

static bool put_name(pir_json_writer *w, const pir_op *op)
{
    pir_span name = op->info->name;
    size_t start = w->cache.len;
    for (int i = 0; i < PIR_NUM_DIALECTS; i++) {
        if (!pir_span_starts_with(name, pir_dialect_prefixes[i]))
            continue;
        size_t skipped = strlen(pir_dialect_prefixes[i]) - 1;
        pir_put_char(&w->cache, (char)('0' + i));
        pir_put_bytes(&w->cache, name.data + skipped, name.len - skipped);
        if (w->cache.failed)
            return false;
        name = (pir_span){w->cache.data + start, w->cache.len - start};
        w->cache.len = start;
        break;
    }
    if (pir_json_is_ours(w, op) && name.data == op->info->name.data)
        return pir_op_error(op, "cannot be saved: models have no such dialect");
    return pir_json_check(op, "name", pir_op_name(op), pir_put_json_text(&w->out, name));
}

static bool put_result(pir_json_writer *w, const pir_op *op, size_t index)
{
    const pir_value *result = pir_result(op, index);
    pir_put(&w->out, "{\"%\":");
    pir_put_int(&w->out, w->ids[result->index] = ++w->last_result);
    pir_put(&w->out, ",\"TT\":");
    const char *fault = pir_put_json_type(&w->out, result->type);
    pir_put_char(&w->out, '}');
    return pir_json_check(op, "type", result->type->text.data, fault);
}

static bool wants_training_attrs(const pir_json_writer *w, const pir_op *op)
{
    return w->module->provenance.trainable ||
           (!op->built &&
            (pir_op_has_mark(op, PIR_STOP_GRADIENT) || pir_op_has_mark(op, PIR_PERSISTABLE)));
}

static bool put_parameter(pir_json_writer *w, const pir_op *op)
{
    pir_span name = pir_attr_span(pir_op_binding(op));
    pir_put(&w->out, "{\"#\":\"p\",\"A\":[");
    pir_put_parameter_flags(w, op, PIR_LIST_A);
    pir_put_char(&w->out, ',');
    bool ok = pir_json_check(op, "name", name.data, pir_put_json_text(&w->out, name));
    pir_put(&w->out, "],\"DA\":");
    ok = ok && pir_put_attr_list(w, op, PIR_LIST_DA);
    pir_put(&w->out, ",\"O\":");
    ok = ok && put_result(w, op, 0);
    if (wants_training_attrs(w, op)) {
        pir_put(&w->out, ",\"OA\":[");
        pir_put_parameter_flags(w, op, PIR_LIST_OA);
        pir_put_char(&w->out, ']');
    }
    pir_put(&w->out, ",\"QA\":");
    return ok && pir_put_attr_list(w, op, PIR_LIST_QA);
}

static void put_operands(pir_json_writer *w, const pir_op *op)
{
    pir_put(&w->out, ",\"I\":[");
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_put(&w->out, i ? ",{\"%\":" : "{\"%\":");
        pir_put_int(&w->out, pir_operand(op, i) ? w->ids[pir_operand(op, i)->index] : 0);
        pir_put_char(&w->out, '}');
    }
    pir_put_char(&w->out, ']');
}

static bool put_usual(pir_json_writer *w, const pir_op *op)
{
    pir_put(&w->out, "{\"#\":");
    bool ok = put_name(w, op);
    pir_put(&w->out, ",\"A\":");
    ok = ok && pir_put_attr_list(w, op, PIR_LIST_A);
    put_operands(w, op);
    pir_put(&w->out, ",\"O\":[");
    for (size_t i = 0; ok && i < op->num_results; i++) {
        pir_put(&w->out, i ? "," : "");
        ok = put_result(w, op, i);
    }
    pir_put_char(&w->out, ']');
    if (!wants_training_attrs(w, op))
        return ok;
    pir_put(&w->out, ",\"OA\":");
    return ok && pir_put_attr_list(w, op, PIR_LIST_OA);
}

static bool put_block(pir_json_writer *w, const pir_block *block);

static bool put_region(pir_json_writer *w, const pir_block *first)
{
    pir_put_format(&w->out, "{\"#\":\"region_%u\",\"blocks\":[", w->num_regions++);
    for (const pir_block *block = first; block; block = block->next) {
        pir_put(&w->out, block == first ? "" : ",");
        if (!put_block(w, block))
            return false;
    }
    pir_put(&w->out, "]}");
    return true;
}

static bool put_op(pir_json_writer *w, const pir_op *op)
{
    bool is_parameter = pir_has_weight(op) && pir_op_binding(op);
    bool ok = prepare_op(w, op) && (is_parameter ? put_parameter(w, op) : put_usual(w, op));
    for (size_t i = 0; ok && i < pir_num_regions(op); i++) {
        pir_put(&w->out, i ? "," : ",\"regions\":[");
        ok = put_region(w, pir_op_region(op, i)->first);
    }
    pir_put(&w->out, pir_num_regions(op) ? "]}" : "}");
    return ok && !w->out.failed;
}

/* Puts the list of plain arguments, or that of keyword arguments if there are any. */
static bool put_args(pir_json_writer *w, const pir_block *block, bool keywords)
{
    const char *fault = NULL;
    size_t count = 0;
    pir_put(&w->out, keywords ? "" : ",\"args\":[");
    for (size_t i = 0; !fault && i < block->num_args; i++) {
        const pir_arg *arg = pir_as_arg(block->args[i]);
        if ((arg->keyword != NULL) != keywords)
            continue;
        pir_put(&w->out, count++ ? "," : keywords ? ",\"kwargs\":[" : "");
        pir_put_format(&w->out, "{\"#\":%d,\"TT\":", w->ids[arg->value.index] = --w->last_arg);
        fault = pir_put_json_type(&w->out, arg->value.type);
        if (keywords && !fault) {
            pir_put(&w->out, ",\"key\":");
            fault = pir_put_json_text(&w->out, pir_span_of(arg->keyword));
        }
        pir_put_char(&w->out, '}');
    }
    pir_put(&w->out, count || !keywords ? "]" : "");
    return !fault || pir_block_error(block, "has an argument that cannot be saved: %s", fault);
}

static bool put_block(pir_json_writer *w, const pir_block *block)
{
    pir_put_format(&w->out, "{\"#\":\"block_%u\"", w->num_blocks++);
    if (!put_args(w, block, false) || !put_args(w, block, true))
        return false;
    pir_put(&w->out, ",\"ops\":[");
    PIR_EACH_OP (op, block) {
        pir_put(&w->out, op->prev ? "," : "");
        if (!put_op(w, op))
            return false;
    }
    pir_put(&w->out, "]}");
    return true;
}

bool pir_module_write_json(const pir_module *module, pir_write_fn *write, void *user)
{
    pir_context *ctx = module->ctx;
    if (!module->is_verified && !pir_module_verify(module))
        return false;
    pir_json_writer w = {{ctx, write, user},
                         module,
                         pir_written_version(module),
                         pir_alloc(ctx, module->value_limit, sizeof *w.ids),
                         .cache.ctx = ctx,
                         .arena.ctx = ctx};
    pir_put_format(&w.out,
                   "{\"base_code\":{\"magic\":\"pir\",\"trainable\":%s,\"version\":%d},"
                   "\"program\":{\"regions\":[",
                   module->provenance.trainable ? "true" : "false", w.version);
    bool ok = w.ids && put_region(&w, &module->body);
    pir_put(&w.out, "]}}");
    ok = ok && pir_buffer_finish(&w.out);
    pir_buffer_free(&w.out);
    pir_buffer_free(&w.cache);
    pir_arena_free(&w.arena);
    pir_table_free(&w.lists);
    free(w.ids);
    return ok;
}
