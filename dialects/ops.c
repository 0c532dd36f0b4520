/* What several ops of the table have in common. */
#include "dialects/ops.h"

const pir_value *pir_result_written_over(const pir_op *op, size_t index)
{
    for (size_t i = 0; i < op->info->sig->num_links; i++) {
        pir_link link = op->info->sig->links[i];
        if (link.writes && link.operand == index && link.result < op->num_results)
            return pir_result(op, link.result);
    }
    return NULL;
}

const pir_value *pir_earlier_in_variable(const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    if (pir_op_is(op, PIR_BUILTIN_SPLIT)) {
        const pir_op *list = pir_defining_op(pir_operand(op, 0));
        bool is_element = pir_op_is_a(list, PIR_PACKS) && value->position < list->num_operands;
        return is_element ? pir_operand(list, value->position) : NULL;
    }
    for (size_t i = 0; op && i < op->info->sig->num_links; i++) {
        pir_link link = op->info->sig->links[i];
        if (link.writes && link.result == value->position && link.operand < op->num_operands)
            return pir_operand(op, link.operand);
    }
    return NULL;
}

const pir_value *pir_variable_of(const pir_value *value)
{
    for (const pir_value *earlier; (earlier = pir_earlier_in_variable(value));)
        value = earlier;
    return value;
}

bool pir_is_alias_of_given(const pir_value *value)
{
    const pir_op *source = pir_defining_op(pir_variable_of(value));
    return source && source != pir_defining_op(value) &&
           pir_op_has(source, PIR_INPUT | PIR_PARAMETER);
}

int64_t pir_op_column(const pir_op *op)
{
    int64_t column = INT64_MAX;
    pir_attr_as_int(pir_op_attr(op, "col"), &column);
    return column;
}

int pir_compare_outputs(const pir_op *a, const pir_op *b)
{
    if (pir_op_column(a) != pir_op_column(b))
        return pir_op_column(a) < pir_op_column(b) ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

bool pir_op_ints(const pir_op *op, const char *name, pir_ints *ints)
{
    return pir_attr_as_ints(pir_op_attr_or_default(op, name), ints->items, PIR_MAX_INTS,
                            &ints->count);
}

bool pir_op_attr_equals(const pir_op *op, const char *name, const char *text)
{
    return pir_span_is(pir_attr_span(pir_op_attr_or_default(op, name)), text);
}

bool pir_has_channels_last(const pir_op *op)
{
    pir_span format = pir_attr_span(pir_op_attr_or_default(op, "data_format"));
    return format.len > 2 && format.data[format.len - 1] == 'C';
}
