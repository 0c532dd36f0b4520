/* Merges a transpose into the op after it. */
#include "transforms/passes/builtin.h"

/* Reads the perm, with no negative axis, and checks that it has each axis once. */
static bool read_perm(const pir_op *transpose, pir_ints *perm)
{
    const pir_type *type = transpose ? pir_value_type(pir_op_operand(transpose, 0)) : NULL;
    uint64_t taken = 0;
    if (!type || !pir_op_ints(transpose, "perm", perm) || perm->count != pir_type_rank(type))
        return false;
    for (size_t i = 0; i < perm->count; i++)
        if ((perm->items[i] = pir_wrap_axis(perm->items[i], perm->count)) >= 0)
            taken |= (uint64_t)1 << perm->items[i];
    return taken == ((uint64_t)1 << perm->count) - 1;
}

/* How many axes at the front of `perm` stay where they are. */
static size_t count_in_order(const pir_ints *perm)
{
    size_t count = 0;
    while (count < perm->count && perm->items[count] == (int64_t)count)
        count++;
    return count;
}

/* transpose(transpose(x)) -> transpose(x), or x. */
static pir_rewrite fold_transpose_of_transpose(pir_rewriter *rw, pir_op *outer)
{
    const pir_op *inner = pir_rewriter_producer(rw, pir_op_operand(outer, 0), "pd_op.transpose");
    pir_value *x = pir_rewriter_look_through(rw, inner, 0);
    pir_ints first;
    pir_ints perm;
    if (!x || !read_perm(inner, &first) || !read_perm(outer, &perm) || first.count != perm.count)
        return PIR_NO_MATCH;
    for (size_t i = 0; i < perm.count; i++)
        perm.items[i] = first.items[perm.items[i]];
    if (count_in_order(&perm) == perm.count)
        return pir_rewriter_replace(rw, outer, x);
    if (!pir_value_has_one_use(pir_op_result(inner, 0)))
        return pir_rewriter_decline(rw, "the inner transpose has other users");
    pir_named_attr both = {
        "perm", pir_attr_integers(pir_rewriter_context(rw), PIR_ATTR_I32, perm.items, perm.count)};
    return both.value ? pir_rewriter_modify(rw, outer, &(pir_op_change){NULL, &x, &both, 1})
                      : PIR_FAILED;
}

static pir_rewrite fold_into_flag(pir_rewriter *rw, pir_op *matmul, size_t side, const char *flag)
{
    const pir_op *transpose =
        pir_rewriter_producer(rw, pir_op_operand(matmul, side), "pd_op.transpose");
    pir_value *x = pir_rewriter_look_through(rw, transpose, 0);
    bool is_set = false;
    pir_ints perm;
    if (!x || !read_perm(transpose, &perm) || count_in_order(&perm) + 2 != perm.count ||
        !pir_attr_as_bool(pir_op_attr(matmul, flag), &is_set))
        return PIR_NO_MATCH;
    pir_value *operands[] = {pir_op_operand(matmul, 0), pir_op_operand(matmul, 1)};
    pir_named_attr flipped = {flag, pir_attr_bool(pir_rewriter_context(rw), !is_set)};
    operands[side] = x;
    return flipped.value
               ? pir_rewriter_modify(rw, matmul, &(pir_op_change){NULL, operands, &flipped, 1})
               : PIR_FAILED;
}

/* matmul(transpose(x), y) -> matmul(x, y) with transpose_x, when the last two axes are swapped. */
static pir_rewrite fold_transposed_x(pir_rewriter *rw, pir_op *matmul)
{
    return fold_into_flag(rw, matmul, 0, "transpose_x");
}

static pir_rewrite fold_transposed_y(pir_rewriter *rw, pir_op *matmul)
{
    return fold_into_flag(rw, matmul, 1, "transpose_y");
}

static const pir_rule exact_rules[] = {
    {"transpose-of-transpose", "pd_op.transpose", fold_transpose_of_transpose},
};

const pir_pass pir_remove_redundant_transpose_pass = {
    .name = "remove_redundant_transpose_pass",
    .summary = "Merge a transpose of a transpose",
    .rules = exact_rules,
    .num_rules = PIR_COUNT_OF(exact_rules),
};

static const pir_rule matmul_rules[] = {
    {"transposed-x", "pd_op.matmul", fold_transposed_x},
    {"transposed-y", "pd_op.matmul", fold_transposed_y},
};

const pir_pass pir_matmul_transpose_fuse_pass = {
    .name = "matmul_transpose_fuse_pass",
    .summary = "Fold a transpose into the flags of a matmul, which moves rounding",
    .rules = matmul_rules,
    .num_rules = PIR_COUNT_OF(matmul_rules),
};
