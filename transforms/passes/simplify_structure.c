/* Removes packing and branching that does nothing. */
#include "transforms/builtin_passes.h"
#include "transforms/rewriter.h"

/* Results name the vector's own elements, so no write can come between them. */
static const pir_op *packer_of(const pir_op *op)
{
    const pir_op *combine = pir_defining_op(pir_operand(op, 0));
    return pir_op_is_a(combine, PIR_PACKS) ? combine : NULL;
}

/* split(combine(a, b)) -> a, b */
static pir_rewrite fold_split_of_combine(pir_rewriter *rw, pir_op *split)
{
    const pir_op *combine = packer_of(split);
    if (!combine || combine->num_operands != split->num_results)
        return PIR_NO_MATCH;
    pir_value **elements = pir_alloc(rw->module->ctx, split->num_results, sizeof *elements);
    if (!elements)
        return PIR_FAILED;
    for (size_t i = 0; i < split->num_results; i++)
        elements[i] = pir_operand(combine, i);
    pir_rewrite outcome = pir_rewriter_replace_aliases(rw, split, elements);
    free(elements);
    return outcome;
}

/* slice(combine(a, b), 1) -> b */
static pir_rewrite fold_slice_of_combine(pir_rewriter *rw, pir_op *slice)
{
    const pir_op *combine = packer_of(slice);
    int64_t index = 0;
    if (!combine || !pir_attr_as_int(pir_op_attr(slice, "index"), &index) || index < 0 ||
        index >= combine->num_operands)
        return PIR_NO_MATCH;
    return pir_rewriter_replace_aliases(rw, slice, &pir_operand_use(combine, (size_t)index)->value);
}

/* if (constant) -> the branch that runs. */
static pir_rewrite fold_constant_if(pir_rewriter *rw, pir_op *branch)
{
    const pir_abstract *condition = pir_rewriter_abstract(rw, pir_operand(branch, 0));
    if (!condition->is_splat)
        return PIR_NO_MATCH;
    return pir_rewriter_inline(rw, branch, pir_op_region(branch, condition->splat == 0)->first);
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
