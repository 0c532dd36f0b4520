/* The built-in ops, by code. ops.tsv is their table. */
#ifndef PIR_DIALECTS_OPS_H
#define PIR_DIALECTS_OPS_H

#include "dialects/annotations.h"

/* "pd_op.relu_" is PIR_PD_RELU_, "builtin.combine" PIR_BUILTIN_COMBINE, "cf.yield" PIR_CF_YIELD. */
typedef enum pir_op_code {
    PIR_OTHER_OP = PIR_NO_CODE,
#include "op_codes.inc"
    PIR_NUM_OP_CODES
} pir_op_code;

extern const pir_op_def pir_op_rows[PIR_NUM_OP_CODES];

/* Whether `op`, which may be NULL, is that op, and is not opaque. It is for code that knows
 * what that very op computes; any other asks for a trait. */
static inline bool pir_op_is(const pir_op *op, pir_op_code code)
{
    return op && op->info->code == code;
}

/* A parameter that is pure is a constant of Paddle Inference, which no file holds. */
static inline bool pir_has_weight(const pir_op *op)
{
    return pir_op_has(op, PIR_PARAMETER) && !pir_op_has(op, PIR_PURE);
}

static inline bool pir_sets_parameter(const pir_op *op)
{
    return pir_op_has(op, PIR_OUTPUT) && pir_op_has(op, PIR_STATEFUL);
}

/* The result that the op's row writes over operand `index`, or NULL. */
const pir_value *pir_result_written_over(const pir_op *op, size_t index);

/* Paddle keeps the result of an in-place op, and an element of a vector, in the variable of an
 * earlier value. Returns that value, or NULL. */
const pir_value *pir_earlier_in_variable(const pir_value *value);
/* The first value of that variable. */
const pir_value *pir_variable_of(const pir_value *value);
/* Whether that is an input or a parameter other than `value`, which an output would rename. */
bool pir_is_alias_of_given(const pir_value *value);

/* The column of a `fetch`; INT64_MAX for an output without one. */
int64_t pir_op_column(const pir_op *op);
/* Orders outputs as Paddle returns them: by column, and then as they were made. */
int pir_compare_outputs(const pir_op *a, const pir_op *b);

bool pir_verify_control_flow(const pir_op *op);

#endif
