/* The op table, and the context that knows it. */
#include "dialects/ops.h"

const pir_op_def pir_op_rows[PIR_NUM_OP_CODES] = {
    {0},
#include "op_rows.inc"
};

static int compare_name_to_row(const void *name, const void *row)
{
    return strcmp(name, ((const pir_op_def *)row)->name);
}

static const pir_op_def *find_row(const char *name, unsigned *code)
{
    const pir_op_def *row =
        bsearch(name, pir_op_rows + 1, PIR_NUM_OP_CODES - 1, sizeof *row, compare_name_to_row);
    *code = row ? (unsigned)(row - pir_op_rows) : PIR_NO_CODE;
    return row;
}

static const pir_op_def *stand_in_row(const char *name)
{
    static const pir_op_def unknown = {"", "inputs:any*", NULL, "outputs:any*",
                                       .effect = "unknown"};
    static const pir_op_def lowered = {
        "", "inputs:any*", NULL, "outputs:any*", .effect = "unknown", .traits = "lowered"};
    static const pir_op_def reader = {
        "", "inputs:any*", NULL, "outputs:any*", .effect = "external", .zero_sign = "passes"};
    static const pir_op_def test = {"",
                                    "inputs:any*",
                                    NULL,
                                    "outputs:any*",
                                    .effect = "external",
                                    .zero_sign = "passes",
                                    .traits = "states_types"};
    pir_span text = pir_span_of(name);
    if (pir_span_starts_with(text, "test."))
        return &test;
    if (pir_span_starts_with(text, "cinn_op.") || pir_span_is(text, "cinn_runtime.jit_kernel"))
        return &reader;
    return strstr(name, "_kernel") ? &lowered : &unknown;
}

pir_context *pir_context_create(void)
{
    static const pir_dialect_hooks hooks = {find_row, stand_in_row, pir_verify_control_flow};
    return pir_context_create_with(&hooks);
}

const char *pir_op_binding_key(const pir_op *op)
{
    switch (pir_op_acts_as(op)) {
    case PIR_PD_DATA:
    case PIR_PD_FEED:
    case PIR_PD_FETCH:
        return "name";
    case PIR_BUILTIN_SHADOW_OUTPUT:
        return "output_name";
    case PIR_BUILTIN_PARAMETER:
    case PIR_BUILTIN_SET_PARAMETER:
        return "parameter_name";
    case PIR_BUILTIN_CONSTANT:
        return "value";
    default:
        return NULL;
    }
}

const pir_attr *pir_op_binding(const pir_op *op)
{
    const char *key = pir_op_binding_key(op);
    const pir_attr *name = key ? pir_op_attr(op, key) : NULL;
    return pir_attr_text(name, NULL) ? name : NULL;
}

/* Rows are sorted by name, so that form is among the next few. */
bool pir_has_inplace_form(const pir_op *op)
{
    pir_span name = op->info->name;
    for (size_t code = op->info->code + 1; op->info->code && code < PIR_NUM_OP_CODES &&
                                           !strncmp(pir_op_rows[code].name, name.data, name.len);
         code++)
        if (strcmp(pir_op_rows[code].name + name.len, "_") == 0)
            return true;
    return false;
}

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
    const pir_op *op = pir_definer(value);
    if (pir_op_is(op, PIR_BUILTIN_SPLIT)) {
        const pir_op *list = pir_definer(pir_operand(op, 0));
        bool is_element =
            pir_op_is(list, PIR_BUILTIN_COMBINE) && value->position < list->num_operands;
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
    const pir_op *source = pir_definer(pir_variable_of(value));
    return source && source != pir_definer(value) && pir_op_has(source, PIR_INPUT | PIR_PARAMETER);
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
