#include "ir/builder.h"

#include "ir/diagnostic.h"

pir_builder *pir_builder_create(pir_module *module)
{
    pir_builder *b = pir_alloc(module->ctx, 1, sizeof *b);
    if (b)
        *b = (pir_builder){&module->body};
    return b;
}

void pir_builder_destroy(pir_builder *b)
{
    free(b);
}

bool pir_builder_ok(const pir_builder *b)
{
    return !b->failed;
}

pir_context *pir_builder_context(const pir_builder *b)
{
    return b->block->module->ctx;
}

void *pir_builder_fail(pir_builder *b, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!b->failed)
        pir_vreport(pir_builder_context(b), PIR_ERROR, b->location, format, args);
    va_end(args);
    b->failed = true;
    return NULL;
}

/* The block is NULL only after a failure, which has stopped the builder. */
static void move_to(pir_builder *b, pir_block *block, pir_op *before)
{
    b->failed |= !block;
    if (block) {
        b->block = block;
        b->before = before;
    }
}

void pir_builder_insert_at_end(pir_builder *b, pir_block *block)
{
    move_to(b, block, NULL);
}

void pir_builder_insert_before(pir_builder *b, pir_op *op)
{
    move_to(b, op ? op->block : NULL, op);
}

void pir_builder_insert_after(pir_builder *b, pir_op *op)
{
    move_to(b, op ? op->block : NULL, op ? op->next : NULL);
}

void pir_builder_set_location(pir_builder *b, const char *file, uint32_t line, uint32_t column)
{
    const char *interned = file ? pir_intern(pir_builder_context(b), pir_span_of(file)) : NULL;
    b->failed |= file && !interned;
    b->location = (pir_location){interned, line, column};
    b->statement = b->block->module->op_limit + 1;
}

void pir_builder_set_layer(pir_builder *b, const char *layer)
{
    b->layer = layer ? pir_attr_string(pir_builder_context(b), layer) : NULL;
    b->failed |= layer && !b->layer;
}

static bool is_left_over(const pir_builder *b, const pir_op *op)
{
    return op && op->block == b->block && b->statement && op->index + 1 >= b->statement &&
           !pir_op_is_used(op);
}

void pir_builder_recover(pir_builder *b)
{
    b->failed = false;
    pir_op *op = NULL;
    do
        op = b->before ? pir_op_prev(b->before) : pir_block_last_op(b->block);
    while (is_left_over(b, op) && pir_op_erase(op));
}

static bool collect_attrs(pir_builder *b, const pir_op *op, const pir_op_spec *spec,
                          pir_named_attr *entries)
{
    pir_context *ctx = pir_builder_context(b);
    for (size_t i = 0; i < spec->num_attrs; i++) {
        const char *name = pir_intern(ctx, pir_span_of(spec->attrs[i].name));
        const pir_attr *value = spec->attrs[i].value;
        if (!name)
            return false;
        if (!value)
            return pir_op_error(op, "has no value for its attribute '%s'", name);
        entries[i] = (pir_named_attr){name, pir_op_convert_attr(op, name, value)};
        if (!entries[i].value)
            return false;
    }
    const char *repeated = pir_sort_attrs(entries, spec->num_attrs);
    return !repeated || pir_op_error(op, "has the attribute '%s' twice", repeated);
}

/* One that the caller gave stays. */
static bool add_layer(const pir_builder *b, pir_named_attr *entries, size_t *count)
{
    pir_context *ctx = pir_builder_context(b);
    if (!b->layer)
        return true;
    const char *name = pir_intern(ctx, pir_span_of(ctx->hooks->layer_attr));
    for (size_t i = 0; i < *count; i++)
        if (entries[i].name == name)
            return true;
    entries[(*count)++] = (pir_named_attr){name, b->layer};
    return name && !pir_sort_attrs(entries, *count);
}

static bool set_attrs(pir_builder *b, pir_op *op, const pir_op_spec *spec)
{
    pir_context *ctx = pir_builder_context(b);
    size_t count = spec->num_attrs;
    pir_named_attr *entries = pir_alloc(ctx, count + 1, sizeof *entries);
    if (entries && collect_attrs(b, op, spec, entries) && add_layer(b, entries, &count))
        op->attrs = pir_attrs_intern(ctx, entries, count);
    free(entries);
    if (op->attrs.dict)
        op->attrs = pir_op_full_attrs(op);
    return op->attrs.dict != NULL;
}

static bool set_values(pir_op *op, const pir_op_spec *spec)
{
    for (size_t i = 0; i < spec->num_operands; i++) {
        pir_value *operand = spec->operands[i];
        const pir_block *home = operand ? pir_value_block(operand) : op->block;
        if (!home || home->module != op->block->module)
            return pir_op_error(op, "has an operand %zu that is erased or in another module", i);
        pir_use_attach(pir_operand_use(op, i), operand);
    }
    for (size_t i = 0; i < spec->num_results; i++)
        if (!spec->result_types || !(pir_result(op, i)->type = spec->result_types[i]))
            return pir_op_error(op, "has no type for its result %zu", i);
    return true;
}

static bool add_regions(pir_op *op, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pir_region *region = pir_op_add_region(op);
        if (!region || !pir_region_add_block(region))
            return false;
    }
    return true;
}

/* In a program that has ids, a new op gets the next. */
static bool give_id(pir_op *op)
{
    pir_module *module = op->block->module;
    if (module->last_id < 0)
        return true;
    if (pir_op_need_extra(op))
        pir_extra(op)->id = ++module->last_id;
    return op->has_extra;
}

static bool fill(pir_builder *b, pir_op *op, const pir_op_spec *spec)
{
    char why[PIR_MAX_MESSAGE];
    op->built = true;
    return set_values(op, spec) && set_attrs(b, op, spec) && add_regions(op, spec->num_regions) &&
           (pir_op_matches_def(op, true, why, sizeof why) || pir_op_error(op, "%s", why)) &&
           pir_op_classify(op) && give_id(op);
}

/* The op that the builder stands before may have been erased or moved since. An erased op still
 * points to the one that followed it. */
static bool find_place(pir_builder *b)
{
    while (b->before && !b->before->block)
        b->before = b->before->next;
    const pir_op *owner = pir_block_parent(b->block);
    if (owner && !owner->block)
        pir_builder_fail(b, "the builder's block has been erased; give it a new place");
    else if (b->before && b->before->block != b->block)
        pir_builder_fail(b, "the op after the builder has moved away; give it a new place");
    return !b->failed;
}

bool pir_builder_can_read(pir_builder *b, const pir_op_spec *spec)
{
    if (!spec || !spec->name)
        pir_builder_fail(b, "the op to build has no name");
    else if ((spec->num_operands && !spec->operands) || (spec->num_attrs && !spec->attrs))
        pir_builder_fail(b, "%s is given NULL for a list that is not empty", spec->name);
    else if (spec->num_operands > PIR_MAX_OPERANDS || spec->num_attrs > PIR_MAX_OPERANDS ||
             spec->num_regions > PIR_MAX_OPERANDS)
        pir_builder_fail(b, "%s has more operands, attributes or regions than the limit of %d",
                         spec->name, PIR_MAX_OPERANDS);
    for (size_t i = 0; spec && spec->attrs && !b->failed && i < spec->num_attrs; i++)
        if (!spec->attrs[i].name)
            pir_builder_fail(b, "%s has no name for its attribute %zu", spec->name, i);
    return spec && !b->failed;
}

pir_op *pir_builder_add(pir_builder *b, const pir_op_spec *spec)
{
    if (!pir_builder_can_read(b, spec) || !find_place(b))
        return NULL;
    const pir_op_info *info = pir_op_info_named(pir_builder_context(b), pir_span_of(spec->name));
    pir_op *op = pir_op_create(b->block, b->before, info, spec->num_operands, spec->num_results,
                               b->location);
    if (op && fill(b, op, spec)) {
        pir_note_change(op);
        return op;
    }
    if (op) {
        pir_note_signature(pir_builder_context(b), b->location, info->row);
        pir_op_drop(op);
    }
    b->failed = true;
    return NULL;
}

pir_op *pir_builder_clone(pir_builder *b, const pir_op *op)
{
    if (!find_place(b))
        return NULL;
    if (!op || !op->block || op->block->module != b->block->module)
        return pir_builder_fail(b, "the op to clone is not in the builder's module");
    for (const pir_op *outer = pir_block_parent(b->block); outer; outer = pir_op_parent(outer))
        if (outer == op)
            return pir_builder_fail(b, "cannot clone %s into itself", pir_op_name(op));
    pir_op *copy = pir_op_copy(op, b->block, b->before);
    b->failed = !copy;
    return copy;
}
