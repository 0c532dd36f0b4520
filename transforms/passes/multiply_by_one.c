#include "transforms/passes/builtin.h"
#include "transforms/passes/neutral.h"

/* x * 1 -> x, and 1 * x -> x. */
static pir_rewrite fold_multiply_by_one(pir_rewriter *rw, pir_op *multiply)
{
    pir_value *x = pir_beside_neutral(rw, multiply, 1, 1);
    return pir_rewriter_replace(rw, multiply, x ? x : pir_beside_neutral(rw, multiply, 0, 1));
}

static const pir_rule rules[] = {
    {"multiply-by-one", "pd_op.multiply", fold_multiply_by_one},
};

const pir_pass pir_replace_mul_to_identity_pass = {
    .name = "replace_mul_to_identity",
    .summary = "Remove multiplications by a constant one",
    .options = &pir_tolerance_option,
    .num_options = 1,
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};
