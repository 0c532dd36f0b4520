/* Ops that do the work of several others, which Paddle's passes mostly make. */
#include "dialects/infer/rule.h"

/* Gives the first `kept` dimensions of x, and then the matrix's `outer`. */
static void give_product(pir_infer *in, pir_dims x, size_t kept, pir_sym inner, pir_sym outer)
{
    if (in->checks_dtypes && pir_tensor(in, 0)->dtype != pir_tensor(in, 1)->dtype)
        pir_misfit(in, "their element types differ");
    pir_match(in, pir_dims_product(in->symbols, &x.at[kept], x.count - kept), inner);
    x.count = kept;
    pir_dims_add(&x, outer);
    pir_give_dims(in, &x);
}

/* The bias of a `gemm_epilogue` may be as large as the result. */
static void fc(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 2, PIR_MAX_RANK);
    pir_dims w = pir_ranked(in, 1, 2, 2);
    size_t kept = pir_axis(in, pir_count_named(in, "in_num_col_dims"), x.count);
    if (pir_flag_named(in, "padding_weights"))
        pir_give_up(in);
    if (pir_has_operand(in, 2)) {
        pir_dims bias = pir_ranked(in, 2, 1, PIR_MAX_RANK);
        pir_match(in, bias.at[bias.count - 1], w.at[1]);
    }
    give_product(in, x, kept, w.at[0], w.at[1]);
}

/* Paddle's kernel and its record disagree on a batch that is transposed, and on the second result
 * of a `relu`, which holds one bit an element. */
static void gemm_epilogue(pir_infer *in)
{
    bool transposes_y = pir_flag_named(in, "trans_y");
    pir_dims x = pir_ranked(in, 0, 2, PIR_MAX_RANK);
    pir_dims y = pir_ranked(in, 1, 2, 2);
    if (pir_flag_named(in, "trans_x")) {
        if (x.count > 2)
            pir_give_up(in);
        x = (pir_dims){2, {x.at[1], x.at[0]}};
    }
    pir_sym outer = pir_match(in, y.at[!transposes_y], pir_ranked(in, 2, 1, 1).at[0]);
    give_product(in, x, x.count - 1, y.at[transposes_y], outer);
    if (pir_op_attr_equals(in->op, "activation", "gelu") ||
        (pir_op_attr_equals(in->op, "activation", "relu") && !in->is_exact))
        pir_give_abstract(in, 1, in->results[0]);
}

static void conv_add_act(pir_infer *in)
{
    static const pir_abstract no_tensors = {PIR_TYPE_VECTOR};
    if (pir_ints_named(in, "split_channels").count || pir_has_channels_last(in->op))
        pir_give_up(in); /* Then the filter may have its channels last too. */
    pir_infer_conv(in);
    pir_give_abstract(in, 1, &no_tensors);
}

static void skip_layer_norm(pir_infer *in)
{
    pir_dims x = pir_ranked(in, 0, 1, PIR_MAX_RANK);
    pir_dims y = pir_ranked(in, 1, x.count, x.count);
    for (size_t i = 0; i < x.count; i++)
        pir_match(in, x.at[i], y.at[i]);
    pir_give_dims(in, &x);
}

/* Queries, keys and values lie side by side on the third axis. */
static void attention(pir_infer *in)
{
    pir_dims dims = pir_ranked(in, 0, 5, 5);
    pir_match(in, dims.at[2], pir_const(3));
    pir_dims_remove(&dims, 1 << 2);
    pir_give_dims(in, &dims);
}

/* Each is [batch, length, heads, size]. The other results serve the backward pass. */
static void flash_attention(pir_infer *in)
{
    pir_dims q = pir_ranked(in, 0, 4, 4);
    pir_dims k = pir_ranked(in, 1, 4, 4);
    pir_dims v = pir_ranked(in, 2, 4, 4);
    pir_match(in, q.at[3], k.at[3]);
    pir_match(in, k.at[1], v.at[1]);
    q.at[3] = v.at[3];
    pir_give_dims(in, &q);
}

static void rotary(pir_infer *in)
{
    for (size_t i = 0; i < 3; i++) {
        if (!i || pir_has_operand(in, i)) {
            pir_dims dims = pir_ranked(in, i, 4, 4);
            pir_give(in, i, pir_tensor(in, i)->dtype, &dims);
        }
    }
}

const pir_infer_rule pir_fused_rules[] = {
    {"fc", fc},
    {"gemm_epilogue", gemm_epilogue},
    {"conv_add_act", conv_add_act},
    {"skip_layer_norm", skip_layer_norm},
    {"attention", attention},
    {"flash_attention", flash_attention},
    {"rotary", rotary},
    {0},
};
