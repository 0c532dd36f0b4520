#include "analysis/proof/run.h"

#include "ir/attr_text.h"

/* Chains and buffers */

const pir_term *pir_run_chain(const pir_run *run, const pir_run_class *class)
{
    return class->chain ? class->chain : run->start;
}

const pir_term *pir_run_read(pir_run *run, const pir_value *value)
{
    const pir_run_value *v = value ? &run->values[value->index] : NULL;
    if (!v || !v->contents)
        return run->start;
    const pir_term *chain = pir_run_chain(run, pir_run_class_of(run, value));
    if (chain == v->chain_then)
        return v->contents;
    const pir_term *read =
        pir_term_of(run->terms, (pir_term_head){PIR_TERM_READ}, chain, v->buffer, NULL);
    if (!run->terms->failed && !read->values[run->terms->side])
        ((pir_term *)read)->values[run->terms->side] = value;
    return read;
}

void pir_run_write(pir_run *run, const pir_op *op, const pir_term *term, const pir_value *target)
{
    pir_run_class *class = pir_run_class_of(run, target);
    class->chain = pir_term_of(run->terms, (pir_term_head){PIR_TERM_WRITE, op},
                               pir_run_chain(run, class), term, run->values[target->index].buffer);
}

/* Where nothing is written, which buffer a value has does not matter. */
void pir_run_define(pir_run *run, const pir_value *value, const pir_term *contents,
                    const pir_term *buffer)
{
    pir_run_class *class = pir_run_class_of(run, value);
    if (!class->is_written)
        buffer = contents;
    else if (!buffer)
        buffer = pir_term_of(
            run->terms, (pir_term_head){PIR_TERM_BUFFER, pir_definer(value), class->num_buffers++},
            contents, NULL, NULL);
    run->values[value->index] = (pir_run_value){contents, buffer, pir_run_chain(run, class)};
}

void pir_run_push(pir_run *run, const pir_value *value)
{
    pir_push_part(run->terms, pir_run_read(run, value));
    if (value && pir_run_class_of(run, value)->is_written)
        pir_push_part(run->terms, run->values[value->index].buffer);
}

/* Heads */

static const char *spell_attrs(pir_run *run, const pir_dict *essence, bool six_digits)
{
    pir_buffer out = {.ctx = run->module->ctx};
    for (size_t i = 0; i < essence->count; i++) {
        pir_put_format(&out, "%s:", essence->entries[i].name);
        if (essence->entries[i].value)
            pir_put_attr(&out, essence->entries[i].value, six_digits);
        pir_put_char(&out, '\n');
    }
    const char *text =
        pir_buffer_finish(&out) ? pir_intern(out.ctx, (pir_span){out.data, out.len}) : NULL;
    run->terms->failed |= !text;
    pir_buffer_free(&out);
    return text ? text : "";
}

/* Beside a text, a model's numbers count as Paddle prints them, unless the text has them whole. */
static const void *attrs_key(pir_run *run, const pir_dict *essence)
{
    if (!run->attr_texts)
        return essence;
    const char **text = &run->attr_texts[essence->index];
    if (!*text) {
        *text = spell_attrs(run, essence, false);
        if (run->module->format_version && !pir_map_get(&run->exact_texts, pir_span_of(*text)))
            *text = spell_attrs(run, essence, true);
    }
    return *text;
}

static void list_exact_texts(pir_run *run)
{
    PIR_EACH_NESTED_OP (op, run->other) {
        pir_span text = pir_span_of(spell_attrs(run, op->attrs.dict->essence, false));
        run->terms->failed |= !pir_map_set(run->module->ctx, &run->exact_texts, text, op);
    }
}

pir_term_head pir_run_head(pir_run *run, const pir_op *op)
{
    return (pir_term_head){PIR_TERM_OP,
                           op,
                           op->num_results,
                           {op->info->name.data, attrs_key(run, op->attrs.dict->essence)}};
}

static const char *type_key(pir_run *run, const pir_type *type)
{
    const char *text = pir_intern(run->module->ctx, type->text);
    run->terms->failed |= !text;
    return text;
}

/* Attributes decide the results of an op with a rule. For any other, its types count too. */
static const pir_term *result_term(pir_run *run, const pir_op *op, const pir_term *term,
                                   size_t index)
{
    const pir_type *type = pir_result(op, index)->type;
    bool is_settled =
        !pir_op_has(op, PIR_FROZEN) && op->info->sig->infer && pir_op_fits(op, true, NULL, 0);
    if (is_settled && op->num_results == 1)
        return term;
    pir_term_head head = {PIR_TERM_RESULT, op, index, {is_settled ? NULL : type_key(run, type)}};
    return pir_term_of(run->terms, head, term, NULL, NULL);
}

/* Ops */

static bool weights_differ(const pir_run *run, pir_span name)
{
    const pir_weight *ours = pir_map_get(&run->module->weights, name);
    const pir_weight *theirs = pir_map_get(&run->other->weights, name);
    if (!ours || !theirs)
        return ours != theirs;
    return !pir_span_equal(ours->type->text, theirs->type->text) ||
           (ours->data != theirs->data && memcmp(ours->data, theirs->data, ours->size) != 0);
}

/* It may have been written under another op of its name, so its contents are those of the start. */
static void define_given(pir_run *run, const pir_value *value, const char *name, uint64_t variant)
{
    pir_term_head head = {
        PIR_TERM_GIVEN, pir_definer(value), variant, {name, type_key(run, value->type)}};
    const pir_term *term = pir_term_of(run->terms, head, NULL, NULL, NULL);
    run->values[value->index] = (pir_run_value){term, term, run->start};
}

static void run_given(pir_run *run, const pir_op *op)
{
    pir_span text = pir_attr_span(pir_op_binding(op));
    const char *name = pir_intern(run->module->ctx, text);
    run->terms->failed |= !name;
    define_given(run, pir_result(op, 0), name,
                 weights_differ(run, text) ? 1 + run->terms->side : 0);
}

bool pir_run_has_effect(const pir_op *op)
{
    bool is_observed_at_end = pir_op_has(op, PIR_OUTPUT) && !op->block->region;
    bool is_given = pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && pir_op_binding(op);
    return !pir_op_has(op, PIR_REMOVABLE) && !is_observed_at_end && !is_given;
}

bool pir_run_writes(const pir_op *op, size_t operand)
{
    return pir_operand(op, operand) && pir_op_writes_operand(op, operand) &&
           (!pir_op_has(op, PIR_LOOP) || operand == 0);
}

static bool is_copy(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_ASSIGN) || pir_op_is(op, PIR_PD_C_IDENTITY) ||
           (pir_op_is(op, PIR_PD_CAST) && pir_operand(op, 0)->type == pir_result(op, 0)->type &&
            pir_result(op, 0)->type->kind == PIR_TYPE_TENSOR);
}

static const pir_term *op_term(pir_run *run, const pir_op *op)
{
    pir_terms *terms = run->terms;
    size_t first = terms->stack.count;
    if (is_copy(op))
        return pir_run_read(run, pir_operand(op, 0));
    for (size_t i = 0; i < op->num_operands; i++)
        pir_push_part(terms, pir_run_read(run, pir_operand(op, i)));
    const pir_term **parts = terms->failed || !op->num_operands ? NULL : terms->stack.items + first;
    if (parts && pir_op_has(op, PIR_COMMUTATIVE) && op->num_operands == 2 &&
        pir_operand(op, 0)->type->dtype == pir_operand(op, 1)->type->dtype &&
        parts[0]->serial > parts[1]->serial) {
        const pir_term *swapped = parts[0];
        parts[0] = parts[1];
        parts[1] = swapped;
    }
    /* An op that may write one operand may see that through another. */
    for (size_t i = 0; pir_op_has(op, PIR_WRITES_ALL) && i < op->num_operands; i++)
        pir_run_push(run, pir_operand(op, i));
    if (op->attrs.label && pir_op_attr(op, "parameter_name"))
        pir_push_part(terms,
                      pir_term_of(terms, (pir_term_head){PIR_TERM_GIVEN, op, 0, {op->attrs.label}},
                                  NULL, NULL, NULL));
    /* An op that is neither pure nor in place may read state that only effects change. */
    if (pir_run_has_effect(op) || !pir_op_has(op, PIR_PURE | PIR_OUTPUT | PIR_WRITES))
        pir_push_part(terms, pir_run_chain(run, pir_run_effects(run)));
    return pir_pop_term(terms, pir_run_head(run, op), first);
}

/* A result that may be a view is known by the buffers that it may share. */
static const pir_term *view_buffer(pir_run *run, const pir_op *op, const pir_value *result,
                                   const pir_term *contents)
{
    pir_run_class *class = pir_run_class_of(run, result);
    size_t first = run->terms->stack.count;
    if (!class->is_written || (!op->info->sig->num_links && !pir_op_has(op, PIR_ALIASES_ALL)))
        return NULL;
    pir_push_part(run->terms, contents);
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_run_class_of(run, pir_operand(op, i)) == class)
            pir_push_part(run->terms, run->values[pir_operand(op, i)->index].buffer);
    uint32_t number = pir_op_has(op, PIR_OUTPUT) ? UINT32_MAX : class->num_buffers++;
    return pir_pop_term(run->terms, (pir_term_head){PIR_TERM_BUFFER, op, number}, first);
}

static void run_plain(pir_run *run, const pir_op *op)
{
    const pir_term *term = op_term(run, op);
    pir_run_note_risk(run, op, term);
    const pir_term *seen =
        pir_op_has(op, PIR_OUTPUT) ? pir_run_read(run, pir_operand(op, 0)) : NULL;
    if (pir_run_has_effect(op))
        pir_run_effects(run)->chain = term;
    for (size_t i = 0; pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL) && i < op->num_operands; i++)
        if (pir_run_writes(op, i))
            pir_run_write(run, op, term, pir_operand(op, i));
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *result = pir_result(op, i);
        const pir_term *contents = is_copy(op) ? term : result_term(run, op, term, i);
        pir_run_define(run, result, contents, view_buffer(run, op, result, contents));
        run->values[result->index].fetched = seen;
    }
}

void pir_run_block(pir_run *run, const pir_block *block)
{
    for (const pir_op *op = block->first; op && !run->terms->failed; op = op->next) {
        if (pir_num_regions(op))
            pir_run_regions(run, op);
        else if (pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && pir_op_binding(op))
            run_given(run, op);
        else if (!pir_op_has(op, PIR_TERMINATOR) || !block->region)
            run_plain(run, op);
    }
}

bool pir_run_program(pir_run *run, pir_terms *terms, const pir_module *module,
                     const pir_module *other)
{
    pir_context *ctx = module->ctx;
    bool is_mixed = !module->format_version != !other->format_version;
    *run = (pir_run){terms, module, other};
    if (!pir_buffers_find(&run->buffers, module) ||
        !(run->values = pir_alloc(ctx, module->value_limit, sizeof *run->values)) ||
        !(run->classes = pir_alloc(ctx, (size_t)module->value_limit + 1, sizeof *run->classes)) ||
        (is_mixed && !(run->attr_texts = pir_alloc(ctx, ctx->num_dicts, sizeof *run->attr_texts))))
        return false;
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; i < op->num_operands; i++)
            if (pir_run_writes(op, i))
                pir_run_class_of(run, pir_operand(op, i))->is_written = true;
    if (is_mixed && module->format_version)
        list_exact_texts(run);
    run->path = run->start = pir_term_of(terms, (pir_term_head){PIR_TERM_START}, NULL, NULL, NULL);
    for (size_t i = 0; i < module->body.num_args; i++) {
        const char *keyword = pir_value_keyword(module->body.args[i]);
        define_given(run, module->body.args[i], keyword, keyword ? 0 : i);
    }
    pir_run_block(run, &module->body);
    return !terms->failed;
}

void pir_run_free(pir_run *run)
{
    pir_buffers_free(&run->buffers);
    free(run->values);
    free(run->classes);
    free(run->attr_texts);
    free(run->changes.items);
    free(run->new_risks.items);
    pir_map_free(&run->exact_texts);
}
