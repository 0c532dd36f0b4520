/* The op table, and the context that knows it. */
#include "dialects/ops.h"

#include <fnmatch.h>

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

#define ANY_OP "inputs:any*", NULL, "outputs:any*"

/* For whole dialects that have no rows. The first whose pattern fits a name stands in for it. */
static const pir_op_def stand_ins[] = {
    {"test.*", ANY_OP, .effect = "external", .zero_sign = "passes", .traits = "states_types"},
    {"cinn_op.*", ANY_OP, .effect = "external", .zero_sign = "passes"},
    {"cinn_runtime.jit_kernel", ANY_OP, .effect = "external", .zero_sign = "passes"},
    {"*(phi_kernel)", ANY_OP, .effect = "unknown", .traits = "lowered"},
    {"*(legacy_kernel)", ANY_OP, .effect = "unknown", .traits = "lowered"},
    {"pd_kernel.*", ANY_OP, .effect = "unknown", .traits = "lowered"},
    {"onednn_kernel.*", ANY_OP, .effect = "unknown", .traits = "lowered"},
    {"*", ANY_OP, .effect = "unknown"},
};

static const pir_op_def *stand_in_row(const char *name)
{
    const pir_op_def *row = stand_ins;
    while (row < stand_ins + PIR_COUNT_OF(stand_ins) - 1 && fnmatch(row->name, name, 0) != 0)
        row++;
    return row;
}

static pir_span lowered_from(const pir_op *op, bool *in_place)
{
    pir_attr_as_bool(pir_op_attr(op, "is_inplace"), in_place);
    return pir_attr_span(pir_op_attr(op, "op_name"));
}

static bool is_stored(const pir_op *parameter)
{
    return pir_value_mark(pir_result(parameter, 0), PIR_PERSISTABLE) != PIR_FLAG_OFF;
}

pir_context *pir_context_create(void)
{
    static const char *const annotations[] = {"op_callstack", "persistable",   "stop_gradient",
                                              "struct_name",  "sym_shape_str", NULL};
    static const char *const name_attrs[] = {"struct_name", "parameter_name", NULL};
    static const pir_dialect_hooks hooks = {
        .find_row = find_row,
        .stand_in_row = stand_in_row,
        .verify = pir_verify_control_flow,
        .lowered_from = lowered_from,
        .is_stored = is_stored,
        .annotations = annotations,
        .name_attrs = name_attrs,
        .cached = {[PIR_STOP_GRADIENT] = "stop_gradient", [PIR_PERSISTABLE] = "persistable"},
        .layer_attr = "struct_name",
        .distributed_attr = "op_dist_attr",
        .distributed_type = "pd_dist.",
    };
    return pir_context_create_with(&hooks);
}
