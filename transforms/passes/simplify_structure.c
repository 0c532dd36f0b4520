/* Removes packing and branching that does nothing. */
#include "transforms/passes/builtin.h"

#include <stdlib.h>

/* Results name the vector's own elements, so no write can come between them. */
static const pir_op *packer_of(const pir_op *op)
{
    const pir_op *packer = pir_value_op(pir_op_operand(op, 0));
    return pir_op_is_a(packer, PIR_PACKS) ? packer : NULL;
}

/* split(combine(a, b)) -> a, b */
static pir_rewrite fold_split_of_combine(pir_rewriter *rw, pir_op *split)
{
    const pir_op *combine = packer_of(split);
    size_t count = pir_op_num_results(split);
    if (!combine || pir_op_num_operands(combine) != count)
        return PIR_NO_MATCH;
    pir_value **elements = pir_alloc(pir_rewriter_context(rw), count, sizeof *elements);
    if (!elements)
        return PIR_FAILED;
    for (size_t i = 0; i < count; i++)
        elements[i] = pir_op_operand(combine, i);
    pir_rewrite outcome = pir_rewriter_replace_all(rw, split, elements);
    free(elements);
    return outcome;
}

/* slice(combine(a, b), 1) -> b */
static pir_rewrite fold_slice_of_combine(pir_rewriter *rw, pir_op *slice)
{
    int64_t index = 0;
    if (!pir_attr_as_int(pir_op_attr(slice, "index"), &index))
        return PIR_NO_MATCH;
    return pir_rewriter_replace(rw, slice, pir_op_operand(packer_of(slice), (size_t)index));
}

/* if (constant) -> the branch that runs. */
static pir_rewrite fold_constant_if(pir_rewriter *rw, pir_op *branch)
{
    const pir_abstract *condition = pir_rewriter_abstract(rw, pir_op_operand(branch, 0));
    if (!condition->is_splat)
        return PIR_NO_MATCH;
    return pir_rewriter_inline(
        rw, branch, pir_region_first_block(pir_op_region(branch, condition->splat == 0)));
}

static const pir_rule rules[] = {
    {"split-of-combine", "builtin.split", fold_split_of_combine},
    {"slice-of-combine", "builtin.slice", fold_slice_of_combine},
    {"constant-if", "pd_op.if", fold_constant_if},
};

const pir_pass pir_simplify_structure_pass = {
    .name = "simplify_structure_pass",
    .summary = "Remove a split of a combine, and an if on a constant",
    .rules = rules,
    .num_rules = PIR_COUNT_OF(rules),
};
