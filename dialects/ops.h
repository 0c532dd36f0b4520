/* The built-in ops, by code. ops.tsv is their table. */
#ifndef PIR_DIALECTS_OPS_H
#define PIR_DIALECTS_OPS_H

#include "ir/module.h"

/* "pd_op.relu_" is PIR_PD_RELU_, "builtin.combine" PIR_BUILTIN_COMBINE, "cf.yield" PIR_CF_YIELD. */
typedef enum pir_op_code {
    PIR_OTHER_OP = PIR_NO_CODE,
#include "op_codes.inc"
    PIR_NUM_OP_CODES
} pir_op_code;

extern const pir_op_def pir_op_rows[PIR_NUM_OP_CODES];

/* Whether `op`, which may be NULL, is that op, fits its row, and may be rewritten. */
static inline bool pir_op_is(const pir_op *op, pir_op_code code)
{
    return op && op->info->code == code;
}

/* The op that `op` behaves as, even if it is lowered or distributed. */
static inline pir_op_code pir_op_acts_as(const pir_op *op)
{
    return op->info->sig->code;
}

/* The key of the attribute that names an input, an output or a parameter; NULL for other ops. */
const char *pir_op_binding_key(const pir_op *op);
/* That attribute; NULL if there is none. */
const pir_attr *pir_op_binding(const pir_op *op);

bool pir_verify_control_flow(const pir_op *op);

#endif
