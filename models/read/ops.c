/* Reads a model's ops. Each top-level op is read as soon as its JSON ends, and then forgotten. */
#include "ir/diagnostic.h"
#include "models/read/reader.h"
#include "models/versions.h"

/* Values */

static bool is_dense_id(const pir_json_reader *r, int64_t id)
{
    return id > 0 && (uint64_t)id < r->id_limit;
}

static pir_value *value_with_id(const pir_json_reader *r, int64_t id)
{
    if (!is_dense_id(r, id))
        return pir_map_get(&r->other_values, (pir_span){(const char *)&id, sizeof id});
    return (size_t)id < r->results.capacity ? r->results.items[id] : NULL;
}

static bool define(pir_json_reader *r, const pir_json *node, const char *key, pir_value *value)
{
    int64_t id = 0;
    if (!pir_json_int(r, node, pir_json_member(node, key), &id))
        return false;
    if (id == 0)
        return true;
    if (value_with_id(r, id))
        return pir_json_error(r, node, "the value %lld is defined twice", (long long)id);
    if (!is_dense_id(r, id))
        return pir_map_set(r->ctx, &r->other_values, (pir_span){(const char *)&id, sizeof id},
                           value);
    if (!PIR_RESERVE(r->ctx, &r->results, (size_t)id + 1))
        return false;
    r->results.items[id] = value;
    return true;
}

static const pir_type *type_of(pir_json_reader *r, const pir_json *value)
{
    const pir_json *node = pir_json_need_member(r, value, "TT", PIR_JSON_OBJECT);
    pir_json_memo *memo =
        node ? pir_json_memo_of(r, &r->known_types, (pir_span){node->at, node->size}) : NULL;
    if (memo && !memo->type)
        memo->type = pir_json_type(r, node, 0);
    return memo ? memo->type : NULL;
}

static bool read_result(pir_json_reader *r, const pir_json *node, pir_value *result)
{
    return (result->type = type_of(r, node)) && define(r, node, "%", result);
}

static bool read_operands(pir_json_reader *r, const pir_json *list, pir_op *op)
{
    size_t index = 0;
    PIR_EACH_CHILD (operand, list) {
        int64_t id = 0;
        if (!pir_json_int(r, operand, pir_json_member(operand, "%"), &id))
            return false;
        pir_value *value = id ? value_with_id(r, id) : NULL;
        if (id && !value)
            return pir_json_error(r, operand,
                                  "operand %zu is the value %lld, which is not defined before it",
                                  index, (long long)id);
        pir_use_attach(pir_operand_use(op, index++), value);
    }
    return true;
}

/* Regions */

static bool read_args(pir_json_reader *r, const pir_json *node, const char *key, pir_block *block)
{
    const pir_json *list = pir_json_member(node, key);
    if (!list || !pir_json_need(r, node, list, PIR_JSON_ARRAY, key))
        return !list;
    PIR_EACH_CHILD (arg, list) {
        const pir_json *name = NULL;
        const char *keyword = NULL;
        if (key[0] == 'k' && (!(name = pir_json_need_member(r, arg, "key", PIR_JSON_STRING)) ||
                              !pir_json_is_name(r, name, pir_ends_value_name) ||
                              !(keyword = pir_intern(r->ctx, name->text))))
            return false;
        const pir_type *type = type_of(r, arg);
        pir_value *value = type ? pir_block_add_arg(block, type, keyword) : NULL;
        if (!value || !define(r, arg, "#", value))
            return false;
    }
    return true;
}

static bool read_all_args(pir_json_reader *r, const pir_json *node, pir_block *block)
{
    return read_args(r, node, "args", block) && read_args(r, node, "kwargs", block);
}

static bool read_op(pir_json_reader *r, const pir_json *node, pir_block *block);

static bool read_block(pir_json_reader *r, const pir_json *node, pir_block *block)
{
    const pir_json *ops = block ? pir_json_need_member(r, node, "ops", PIR_JSON_ARRAY) : NULL;
    if (!ops || !read_all_args(r, node, block))
        return false;
    PIR_EACH_CHILD (op, ops)
        if (!read_op(r, op, block))
            return false;
    return true;
}

static bool read_regions(pir_json_reader *r, const pir_json *node, pir_op *op)
{
    const pir_json *list = pir_json_member(node, "regions");
    if (!list || !pir_json_need(r, node, list, PIR_JSON_ARRAY, "regions"))
        return !list;
    if (++r->depth > PIR_MAX_NESTING)
        return pir_json_error(r, node, "regions nest deeper than the limit of %d", PIR_MAX_NESTING);
    PIR_EACH_CHILD (child, list) {
        const pir_json *blocks = pir_json_need_member(r, child, "blocks", PIR_JSON_ARRAY);
        pir_region *region = blocks ? pir_op_create_region(op) : NULL;
        if (!region)
            return false;
        PIR_EACH_CHILD (block, blocks)
            if (!read_block(r, block, pir_region_add_block(region)))
                return false;
    }
    r->depth--;
    return true;
}

/* Ops */

static const pir_op_info *info_for(pir_json_reader *r, pir_span name)
{
    if (pir_span_is(name, "p"))
        return pir_op_info_named(r->ctx, pir_span_of("builtin.parameter"));
    if (name.len < 2 || name.data[1] != '.' || name.data[0] < '0' ||
        name.data[0] >= '0' + PIR_NUM_DIALECTS)
        return pir_op_info_named(r->ctx, name);
    r->text.len = 0;
    pir_put(&r->text, pir_dialect_prefixes[name.data[0] - '0']);
    pir_put_bytes(&r->text, name.data + 2, name.len - 2);
    return r->text.failed ? NULL : pir_op_info_named(r->ctx, (pir_span){r->text.data, r->text.len});
}

pir_op *pir_json_create_op(pir_json_reader *r, const char *at, pir_block *block,
                           size_t num_operands, size_t num_results)
{
    if (at > r->lx.p)
        pir_advance_to(&r->lx, at);
    pir_op *op =
        pir_op_create(block, NULL, r->info, num_operands, num_results, pir_locate(&r->lx, at));
    r->op = op;
    return op && pir_note_origin(op) ? op : NULL;
}

static pir_op *read_parameter(pir_json_reader *r, const pir_json *node, pir_block *block)
{
    const pir_json *result = pir_json_need_member(r, node, "O", PIR_JSON_OBJECT);
    pir_op *op = result ? pir_json_create_op(r, node->at, block, 0, 1) : NULL;
    bool ok = op && (op->attrs = pir_json_op_attrs(r, node, true)).dict &&
              read_result(r, result, pir_result(op, 0));
    return ok ? op : NULL;
}

/* Attributes come first, so that other errors can name the layer. */
static pir_op *read_usual(pir_json_reader *r, const pir_json *node, pir_block *block)
{
    const pir_json *operands = pir_json_need_member(r, node, "I", PIR_JSON_ARRAY);
    const pir_json *results = operands ? pir_json_need_member(r, node, "O", PIR_JSON_ARRAY) : NULL;
    pir_op *op =
        results ? pir_json_create_op(r, node->at, block, operands->count, results->count) : NULL;
    if (!op || !(op->attrs = pir_json_op_attrs(r, node, false)).dict ||
        !read_operands(r, operands, op))
        return NULL;
    size_t index = 0;
    PIR_EACH_CHILD (result, results)
        if (!read_result(r, result, pir_result(op, index++)))
            return NULL;
    return op;
}

/* Paddle would load such an op, and crash when it runs. It may come from another version. */
static void warn_of_misfit(const pir_op *op)
{
    char why[PIR_MAX_MESSAGE];
    const pir_signature *row = op->info->row;
    if (!row && pir_span_starts_with(op->info->name, "pd_op."))
        pir_op_report(op, PIR_WARNING, "is not an op of Paddle 3.3");
    else if (row && !(row->traits & PIR_CHECKED) &&
             !pir_op_matches_def(op, true, why, sizeof why) &&
             (!pir_format_adds_attrs(pir_op_name(op)) ||
              !pir_op_matches_def(op, false, why, sizeof why)))
        pir_op_report(op, PIR_WARNING, "%s, so Paddle 3.3 may not run it", why);
}

bool pir_json_complete_op(pir_op *op)
{
    if (!pir_op_classify(op))
        return false;
    warn_of_misfit(op);
    return true;
}

static bool read_op(pir_json_reader *r, const pir_json *node, pir_block *block)
{
    const pir_op *outer = r->op;
    r->op = NULL;
    r->info = NULL;
    const pir_json *name = pir_json_need_member(r, node, "#", PIR_JSON_STRING);
    if (!name || !pir_json_is_name(r, name, pir_ends_op_name) ||
        !(r->info = info_for(r, name->text)))
        return false;
    pir_op *op =
        pir_span_is(name->text, "p") ? read_parameter(r, node, block) : read_usual(r, node, block);
    if (!op || !read_regions(r, node, op) || !pir_json_complete_op(op))
        return false;
    r->op = outer;
    r->info = outer ? outer->info : NULL;
    return true;
}

/* The file */

static bool read_base_code(pir_json_reader *r, const pir_json *node)
{
    const pir_json *magic = pir_json_member(node, "magic");
    const pir_json *trainable = pir_json_member(node, "trainable");
    int64_t version = 0;
    if (!magic || !pir_span_is(magic->text, "pir"))
        return pir_json_error(r, node, "this is not a PIR model: its \"magic\" is not \"pir\"");
    if (!pir_json_int(r, node, pir_json_member(node, "version"), &version))
        return false;
    if (version < 1 || version > PIR_NEWEST_FORMAT)
        return pir_json_error(r, node, "this model has version %lld; pirkit knows versions 1 to %d",
                              (long long)version, PIR_NEWEST_FORMAT);
    r->module->provenance.format_version = (int)version;
    r->module->provenance.trainable = !trainable || trainable->kind != PIR_JSON_FALSE;
    return true;
}

static const pir_json *only_item(pir_json_reader *r, const pir_json *object, const char *key)
{
    const pir_json *list = pir_json_need_member(r, object, key, PIR_JSON_ARRAY);
    if (list && list->count != 1)
        pir_json_error(r, list, "a program's \"%s\" is a list of one", key);
    return list && list->count == 1 ? list + 1 : NULL;
}

/* Arguments that come after the ops in the file can have no users. */
static bool read_body_args(pir_json_reader *r, const pir_json *body)
{
    if (r->has_body_args || !pir_json_member(body, "args"))
        return true;
    r->has_body_args = true;
    return read_all_args(r, body, &r->module->body);
}

static bool finish_file(pir_json_reader *r, const pir_json *root)
{
    if (!r->module->provenance.format_version)
        return pir_json_error(r, root, "this JSON is not a PIR model: it has no \"base_code\"");
    const pir_json *program = pir_json_need_member(r, root, "program", PIR_JSON_OBJECT);
    const pir_json *body = only_item(r, only_item(r, program, "regions"), "blocks");
    const pir_json *ops = pir_json_need_member(r, body, "ops", PIR_JSON_ARRAY);
    return ops && read_body_args(r, body) &&
           (ops->extent == 1 || pir_json_error(r, ops + 1, "expected an object for an op"));
}

static bool is_top_level_op(const pir_json *const *path, size_t depth)
{
    return depth == PIR_JSON_VISIT_DEPTH && pir_span_is(path[1]->key, "program") &&
           pir_span_is(path[2]->key, "regions") && pir_span_is(path[4]->key, "blocks") &&
           pir_span_is(path[6]->key, "ops");
}

static bool visit(const pir_json *const *path, size_t depth, bool *forget, void *user)
{
    pir_json_reader *r = user;
    if (depth == 0)
        return finish_file(r, path[0]);
    if (depth == 1 && pir_span_is(path[1]->key, "base_code"))
        return read_base_code(r, path[1]);
    if (!is_top_level_op(path, depth))
        return true;
    *forget = true;
    pir_source_release(r->source, path[depth]->at);
    return read_body_args(r, path[5]) && read_op(r, path[depth], &r->module->body) &&
           pir_json_remember_op(r, path[depth], r->module->body.last);
}

static bool read_repeats(pir_cursor *c, void *user)
{
    pir_json_reader *r = user;
    pir_shortcut outcome = PIR_SHORTCUT_TAKEN;
    for (; outcome == PIR_SHORTCUT_TAKEN; outcome = pir_json_read_repeat(r, c))
        pir_source_release(r->source, r->lx.p);
    return outcome != PIR_SHORTCUT_FAILED;
}

pir_module *pir_parse_json(pir_source *source)
{
    pir_context *ctx = source->ctx;
    const pir_quotable *whole = &source->quotable;
    pir_json_reader r = {pir_lexer_start(ctx, whole->text, whole->name, whole->first_line),
                         ctx,
                         source,
                         pir_module_create(ctx),
                         .id_limit = whole->text.len / 16,
                         .key.ctx = ctx,
                         .text.ctx = ctx,
                         .json_extras.ctx = ctx,
                         .arena.ctx = ctx};
    if (!r.module)
        return NULL;
    r.module->file = whole->name;
    ctx->quotable = whole;
    pir_peek(&r.lx);
    bool ok = pir_json_parse(&r.lx, visit, read_repeats, &r) && pir_module_verify(r.module);
    ctx->quotable = NULL;
    free(r.results.items);
    pir_map_free(&r.other_values);
    pir_table_free(&r.known_types);
    pir_table_free(&r.known_ops);
    pir_buffer_free(&r.key);
    pir_arena_free(&r.arena);
    free(r.entries.items);
    free(r.items.items);
    free(r.types.items);
    pir_buffer_free(&r.text);
    pir_buffer_free(&r.json_extras);
    if (!ok)
        pir_module_destroy(r.module);
    return ok ? r.module : NULL;
}
