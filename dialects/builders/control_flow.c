/* The typed builders of `if` and `while`. */
#include "dialects/builders/shorthand.h"
#include "dialects/regions.h"

static bool is_condition(pir_builder *b, const pir_value *value)
{
    if (!value || value->type->kind != PIR_TYPE_TENSOR || value->type->dtype != PIR_BOOL ||
        pir_type_numel(value->type) > 1 || pir_type_numel(value->type) == 0)
        pir_builder_fail(b, "a condition is one bool, not %s",
                         value ? value->type->text.data : "NULL");
    return !b->failed;
}

/* Whether the builder is in region `index` of `op`, which is that op. */
static bool is_building(pir_builder *b, const pir_op *op, pir_op_code code, size_t index)
{
    if (!b->failed && (!pir_op_is(op, code) || b->block->region != pir_op_region(op, index)))
        pir_builder_fail(b, "this is not the region of %s that is being built",
                         pir_op_rows[code].name);
    return !b->failed;
}

static bool are_values(pir_builder *b, pir_value *const *values, size_t count)
{
    if (count >= PIR_MAX_OPERANDS)
        pir_builder_fail(b, "%zu values are more than a region can pass on", count);
    for (size_t i = 0; i < count && !b->failed; i++)
        if (!values || !values[i] || values[i]->type->kind == PIR_TYPE_NULL)
            pir_builder_fail(b, "value %zu of a region is NULL or has no type", i);
    return !b->failed;
}

static bool add_yield(pir_builder *b, pir_value *const *values, size_t count)
{
    pir_op *yield = are_values(b, values, count)
                        ? pir_builder_add(b, &(pir_op_spec){"cf.yield", values, count})
                        : NULL;
    pir_builder_insert_before(b, yield);
    for (size_t i = 0; yield && i < count && !b->failed; i++)
        if (values[i]->type->kind == PIR_TYPE_TENSOR && pir_yields_borrowed(yield, i) &&
            !pir_op_set_operand(yield, i, pir_pd_copy(b, values[i])))
            b->failed = true;
    return !b->failed;
}

/* The type that both have, where their dimensions may differ; NULL if there is none. */
static const pir_type *join_types(pir_builder *b, const pir_type *first, const pir_type *second)
{
    int64_t dims[PIR_MAX_RANK];
    if (first == second)
        return first;
    if (first->kind != PIR_TYPE_TENSOR || second->kind != PIR_TYPE_TENSOR ||
        first->dtype != second->dtype || first->rank != second->rank)
        return pir_builder_fail(b, "one value cannot be both a %s and a %s", first->text.data,
                                second->text.data);
    for (size_t i = 0; i < first->rank; i++)
        dims[i] = first->dims[i] == second->dims[i] ? first->dims[i] : PIR_DYNAMIC;
    const pir_type *joined =
        pir_type_tensor(pir_builder_context(b), first->dtype, dims, first->rank);
    b->failed |= !joined;
    return joined;
}

pir_op *pir_pd_if(pir_builder *b, pir_value *condition, size_t num_results)
{
    pir_context *ctx = pir_builder_context(b);
    const pir_type **types =
        is_condition(b, condition) ? pir_alloc(ctx, num_results, sizeof *types) : NULL;
    b->failed = !types;
    for (size_t i = 0; types && i < num_results; i++)
        types[i] = pir_type_null(ctx);
    pir_op *op = pir_builder_add(b, &(pir_op_spec){"pd_op.if", &condition, 1, .result_types = types,
                                                   .num_results = num_results, .num_regions = 2});
    free(types);
    pir_builder_insert_at_end(b, op ? pir_op_region(op, 0)->first : NULL);
    return op;
}

void pir_pd_else(pir_builder *b, pir_op *branch, pir_value *const *values)
{
    if (is_building(b, branch, PIR_PD_IF, 0) && add_yield(b, values, branch->num_results))
        pir_builder_insert_at_end(b, pir_op_region(branch, 1)->first);
}

void pir_pd_end_if(pir_builder *b, pir_op *branch, pir_value *const *values)
{
    if (!is_building(b, branch, PIR_PD_IF, 1) || !add_yield(b, values, branch->num_results))
        return;
    const pir_op *first = pir_op_region(branch, 0)->first->last;
    if (!first || first->num_operands != branch->num_results ||
        !pir_op_has(first, PIR_TERMINATOR)) {
        pir_builder_fail(b, "the first branch was not ended with pir_pd_else");
        return;
    }
    for (size_t i = 0; i < branch->num_results; i++) {
        if (!pir_has_argument(b, pir_operand(first, i), "a value of the first branch"))
            return;
        const pir_type *type = join_types(b, pir_operand(first, i)->type, values[i]->type);
        if (type)
            pir_value_set_type(pir_result(branch, i), type);
    }
    pir_builder_insert_after(b, branch);
}

static void check_carried(pir_builder *b, const pir_value *value, const pir_type *type,
                          size_t index)
{
    if (join_types(b, type, value->type) != type)
        pir_builder_fail(b,
                         "the loop carries value %zu as a %s, but it may be a %s; give "
                         "the loop a type with those dimensions dynamic",
                         index, type->text.data, value->type->text.data);
}

static pir_value *copy_for_loop(pir_builder *b, pir_value *value)
{
    return value && value->type->kind != PIR_TYPE_TENSOR ? value
                                                         : pir_pd_unary(b, "pd_op.assign", value);
}

static pir_op *add_loop(pir_builder *b, pir_value **operands, const pir_type **carried,
                        size_t count)
{
    pir_op *op = pir_builder_add(b, &(pir_op_spec){"pd_op.while", operands, count + 1,
                                                   .result_types = carried, .num_results = count,
                                                   .num_regions = 1});
    pir_block *body = op ? pir_op_region(op, 0)->first : NULL;
    for (size_t i = 0; body && i < count; i++)
        b->failed |= !pir_block_add_arg(body, carried[i], NULL);
    pir_builder_insert_at_end(b, body);
    return b->failed ? NULL : op;
}

pir_op *pir_pd_while(pir_builder *b, pir_value *condition, pir_value *const *values,
                     const pir_type *const *types, size_t count)
{
    pir_context *ctx = pir_builder_context(b);
    pir_value **operands = is_condition(b, condition) && are_values(b, values, count)
                               ? pir_alloc(ctx, count + 1, sizeof *operands)
                               : NULL;
    const pir_type **carried = operands ? pir_alloc(ctx, count, sizeof *carried) : NULL;
    b->failed = !carried;
    if (carried)
        operands[0] = copy_for_loop(b, condition);
    for (size_t i = 0; carried && i < count && (operands[i + 1] = copy_for_loop(b, values[i]));
         i++) {
        carried[i] = types && types[i] ? types[i] : values[i]->type;
        check_carried(b, values[i], carried[i], i);
    }
    pir_op *op = carried ? add_loop(b, operands, carried, count) : NULL;
    free(operands);
    free(carried);
    return op;
}

pir_value *pir_pd_carried(const pir_op *loop, size_t index)
{
    const pir_block *body = loop ? pir_op_block_from(loop, 0) : NULL;
    return body && index < body->num_args ? body->args[index] : NULL;
}

void pir_pd_end_while(pir_builder *b, pir_op *loop, pir_value *condition, pir_value *const *values)
{
    if (!is_building(b, loop, PIR_PD_WHILE, 0) || !is_condition(b, condition) ||
        !are_values(b, values, loop->num_results))
        return;
    pir_value **next = pir_alloc(pir_builder_context(b), loop->num_results + 1, sizeof *next);
    b->failed = !next;
    if (!next)
        return;
    next[0] = condition;
    for (size_t i = 0; i < loop->num_results; i++) {
        next[i + 1] = values[i];
        check_carried(b, values[i], pir_result(loop, i)->type, i);
    }
    if (add_yield(b, next, loop->num_results + 1))
        pir_builder_insert_after(b, loop);
    free(next);
}
