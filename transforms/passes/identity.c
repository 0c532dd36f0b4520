/* Removes ops that return their input unchanged. Most of the rules are in transforms/rules. */
#include "transforms/passes/builtin.h"

static const char identities[] = {
#include "identities.rules.inc"
};

static const char multiply_by_one[] = {
#include "multiply_by_one.rules.inc"
};

/* transpose(x, [0, 1, ...]) -> x */
static pir_rewrite fold_transpose_in_order(pir_rewriter *rw, pir_op *transpose)
{
    pir_ints perm;
    bool in_order = pir_op_ints(transpose, "perm", &perm);
    for (size_t i = 0; in_order && i < perm.count; i++)
        in_order = pir_wrap_axis(perm.items[i], perm.count) == (int64_t)i;
    return pir_rewriter_replace(rw, transpose, in_order ? pir_op_operand(transpose, 0) : NULL);
}

static const pir_rule transpose_in_order = {"transpose-in-order", "pd_op.transpose",
                                            fold_transpose_in_order};

static const pir_pass_option tolerance = {
    "tolerance", 0, "take a float this near to 1 or 0 for exact, which changes results"};

const pir_pass pir_identity_op_clean_pass = {
    .name = "identity_op_clean_pass",
    .summary = "Remove ops that return their input unchanged",
    .options = &tolerance,
    .num_options = 1,
    .rules = &transpose_in_order,
    .num_rules = 1,
    .rules_text = identities,
};

const pir_pass pir_replace_mul_to_identity_pass = {
    .name = "replace_mul_to_identity",
    .summary = "Remove multiplications by a constant one",
    .options = &tolerance,
    .num_options = 1,
    .rules_text = multiply_by_one,
};
