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
    static const pir_op_def unknown = {"", "inputs:any*", NULL, "outputs:any*", .effect = "unknown"};
    static const pir_op_def lowered = {"", "inputs:any*", NULL, "outputs:any*", .effect = "unknown",
                                       .traits = "lowered"};
    static const pir_op_def reader = {"", "inputs:any*", NULL, "outputs:any*", .effect = "external",
                                      .zero_sign = "passes"};
    pir_span text = pir_span_of(name);
    if (pir_span_starts_with(text, "cinn_op.") || pir_span_starts_with(text, "test.") ||
        pir_span_is(text, "cinn_runtime.jit_kernel"))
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
