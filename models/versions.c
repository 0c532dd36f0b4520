#include "models/versions.h"

#include "ir/diagnostic.h"
#include "ir/names.h"
#include "models/json_format.h"
#include "parser/scan.h"
#include "pirkit/model.h"

#include <math.h>
#include <stdio.h>

/* How an attribute differs in files older than `version`. */
typedef struct format_change {
    const char *op;
    const char *attr;
    int version;
    pir_attr_kind older_kind; /* PIR_ATTR_NULL if they lack it, which then means `added` */
    int64_t added;
} format_change;

static const format_change changes[] = {
    {"pd_op.expand_as", "target_shape", 2, PIR_ATTR_I32},
    {"pd_op.expand_as_grad", "target_shape", 2, PIR_ATTR_I32},
    {"pd_op.lp_pool2d", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.lp_pool2d_grad", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.lp_pool2d", "strides", 2, PIR_ATTR_I32},
    {"pd_op.lp_pool2d_grad", "strides", 2, PIR_ATTR_I32},
    {"pd_op.pool2d", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.pool2d_double_grad", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.pool2d_grad", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.pool2d", "strides", 2, PIR_ATTR_I32},
    {"pd_op.pool2d_double_grad", "strides", 2, PIR_ATTR_I32},
    {"pd_op.pool2d_grad", "strides", 2, PIR_ATTR_I32},
    {"pd_op.pool3d", "kernel_size", 2, PIR_ATTR_I32},
    {"pd_op.pool3d_grad", "kernel_size", 2, PIR_ATTR_I32},
    {"pd_op.pool3d", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.pool3d_grad", "paddings", 2, PIR_ATTR_I32},
    {"pd_op.pool3d", "strides", 2, PIR_ATTR_I32},
    {"pd_op.pool3d_grad", "strides", 2, PIR_ATTR_I32},

    {"pd_op.kthvalue", "k", 3, PIR_ATTR_I32},
    {"pd_op.kthvalue_grad", "k", 3, PIR_ATTR_I32},
    {"pd_op.repeat_interleave", "output_size", 3, PIR_ATTR_NULL, -1},
    {"pd_op.repeat_interleave_grad", "output_size", 3, PIR_ATTR_NULL, -1},
    {"pd_op.repeat_interleave_with_tensor_index", "output_size", 3, PIR_ATTR_NULL, -1},
    {"pd_op.repeat_interleave_with_tensor_index_double_grad", "output_size", 3, PIR_ATTR_NULL, -1},
    {"pd_op.repeat_interleave_with_tensor_index_grad", "output_size", 3, PIR_ATTR_NULL, -1},

    {"pd_op.add_group_norm_silu", "epsilon", 4, PIR_ATTR_F32},
    {"pd_op.bicubic_interp", "scale", 4, PIR_ATTR_F32},
    {"pd_op.bicubic_interp_grad", "scale", 4, PIR_ATTR_F32},
    {"pd_op.bilinear_interp", "scale", 4, PIR_ATTR_F32},
    {"pd_op.bilinear_interp_grad", "scale", 4, PIR_ATTR_F32},
    {"pd_op.group_norm", "epsilon", 4, PIR_ATTR_F32},
    {"pd_op.group_norm_grad", "epsilon", 4, PIR_ATTR_F32},
    {"pd_op.group_norm_grad_", "epsilon", 4, PIR_ATTR_F32},
    {"pd_op.group_norm_silu_xpu", "epsilon", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu_", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu_double_grad", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu_double_grad_", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu_grad", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.leaky_relu_grad_", "negative_slope", 4, PIR_ATTR_F32},
    {"pd_op.linear_interp", "scale", 4, PIR_ATTR_F32},
    {"pd_op.linear_interp_grad", "scale", 4, PIR_ATTR_F32},
    {"pd_op.logit", "eps", 4, PIR_ATTR_F32},
    {"pd_op.logit_", "eps", 4, PIR_ATTR_F32},
    {"pd_op.logit_grad", "eps", 4, PIR_ATTR_F32},
    {"pd_op.moe_permute", "override_buffer_size", 4, PIR_ATTR_NULL, -1},
    {"pd_op.moe_permute", "return_expert_indices", 4, PIR_ATTR_NULL, false},
    {"pd_op.moe_permute", "using_ue8m0_scale", 4, PIR_ATTR_NULL, false},
    {"pd_op.moe_unpermute", "using_weighted_combine", 4, PIR_ATTR_NULL, false},
    {"pd_op.nearest_interp", "scale", 4, PIR_ATTR_F32},
    {"pd_op.nearest_interp_grad", "scale", 4, PIR_ATTR_F32},
    {"pd_op.pad3d", "pad_value", 4, PIR_ATTR_F32},
    {"pd_op.pad3d_double_grad", "pad_value", 4, PIR_ATTR_F32},
    {"pd_op.pad3d_grad", "pad_value", 4, PIR_ATTR_F32},
    {"pd_op.softplus", "beta", 4, PIR_ATTR_F32},
    {"pd_op.softplus_double_grad", "beta", 4, PIR_ATTR_F32},
    {"pd_op.softplus_double_grad_", "beta", 4, PIR_ATTR_F32},
    {"pd_op.softplus_grad", "beta", 4, PIR_ATTR_F32},
    {"pd_op.softplus_grad_", "beta", 4, PIR_ATTR_F32},
    {"pd_op.softplus", "threshold", 4, PIR_ATTR_F32},
    {"pd_op.softplus_double_grad", "threshold", 4, PIR_ATTR_F32},
    {"pd_op.softplus_double_grad_", "threshold", 4, PIR_ATTR_F32},
    {"pd_op.softplus_grad", "threshold", 4, PIR_ATTR_F32},
    {"pd_op.softplus_grad_", "threshold", 4, PIR_ATTR_F32},
    {"pd_op.top_p_sampling", "seed", 4, PIR_ATTR_I32},
    {"pd_op.trilinear_interp", "scale", 4, PIR_ATTR_F32},
    {"pd_op.trilinear_interp_grad", "scale", 4, PIR_ATTR_F32},
};

/* By version: the ops of pd_op that came with it, or that took a form to which Paddle upgrades no
 * older one. From the op classes in the headers of Paddle 3.0.0, 3.1.0, 3.2.0 and 3.3.1. */
static const char *const new_ops[PIR_NEWEST_FORMAT + 1] = {
    [2] = " ap_facade ap_trivial_fusion_begin ap_trivial_fusion_end ap_variadic "
          "build_src_rank_and_local_expert_id c_softmax_with_cross_entropy_grad_ cal_aux_loss "
          "cal_aux_loss_grad cuda_graph expand_modality_expert_id flash_attn_v3 flash_attn_v3_grad "
          "fp8_gemm_blockwise_ fused_act_dequant fused_rms_norm_ext fused_rms_norm_ext_grad "
          "fused_stack_quant fused_stack_transpose_quant fused_swiglu_weighted_bwd "
          "fused_transpose_wlch_split_quant fused_weighted_swiglu_act_quant int_bincount "
          "masked_fill masked_fill_ masked_fill_double_grad masked_fill_grad masked_fill_grad_ "
          "moe_combine moe_combine_grad moe_combine_no_weight moe_combine_no_weight_grad "
          "moe_gate_dispatch moe_gate_dispatch_grad moe_gate_dispatch_partial_nosoftmaxtopk "
          "moe_gate_dispatch_partial_nosoftmaxtopk_grad moe_gate_dispatch_permute "
          "moe_gate_dispatch_permute_grad moe_unpermute put_along_axis_double_grad "
          "repeat_interleave_double_grad repeat_interleave_with_tensor_index_double_grad "
          "restrict_nonzero weight_dequantize ",
    [3] = " cross_entropy_with_softmax_bwd_w_downcast embedding_grad_add_to embedding_grad_add_to_ "
          "fused_partial_rope fused_partial_rope_grad fused_transpose_split_quant "
          "gather_double_grad index_elementwise_get index_elementwise_get_double_grad "
          "index_elementwise_get_grad index_elementwise_put index_elementwise_put_ "
          "index_elementwise_put_grad index_elementwise_put_with_tensor "
          "index_elementwise_put_with_tensor_ index_elementwise_put_with_tensor_grad "
          "instance_norm_grad masked_select_double_grad max_with_index max_with_index_grad median "
          "median_grad min_with_index min_with_index_grad moe_combine_auto moe_combine_auto_grad "
          "moe_gate_dispatch_and_quant moe_gate_dispatch_auto moe_gate_dispatch_auto_grad "
          "moe_permute nanmedian_grad range_v2 rint rint_ rint_grad rint_grad_ silu_ ",
    [4] =
        " batched_gemm depthwise_conv2d_bias depthwise_conv2d_bias_grad depthwise_conv3d_bias "
        "depthwise_conv3d_bias_grad dropout_ fast_ln fast_ln_grad fast_rms_norm "
        "fast_rms_norm_grad flash_attn_v3_varlen flash_attn_v3_varlen_grad flashmask_attention_v2 "
        "flashmask_attention_v2_grad fp8_quant_blockwise fused_rms_norm_quant "
        "fused_rms_norm_quant_grad index_elementwise_put_double_grad "
        "index_elementwise_put_with_tensor_double_grad interp_antialias interp_antialias_grad "
        "linear_v2 linear_v2_double_grad linear_v2_grad nansum nansum_grad random random_ "
        "random_grad random_grad_ rms_norm rms_norm_grad slogdet_v2 slogdet_v2_grad std std_grad "
        "trunc_divide trunc_divide_ var var_grad view_shape view_shape_double_grad "
        "view_shape_grad ",
};

/* The change to this attribute that a file of `version` has not had; NULL if there is none. */
static const format_change *pending_change(const char *op, const char *attr, int version)
{
    for (const format_change *c = changes; c < changes + PIR_COUNT_OF(changes); c++)
        if (version < c->version && strcmp(op, c->op) == 0 && strcmp(c->attr, attr) == 0)
            return c;
    return NULL;
}

bool pir_format_adds_attrs(const char *op)
{
    for (const format_change *c = changes; c < changes + PIR_COUNT_OF(changes); c++)
        if (c->older_kind == PIR_ATTR_NULL && strcmp(op, c->op) == 0)
            return true;
    return false;
}

static int first_version_of(const pir_op *op)
{
    static const char dialect[] = "pd_op.";
    char word[100];
    if (!pir_span_starts_with(op->info->name, dialect))
        return 1;
    snprintf(word, sizeof word, " %s ", pir_op_name(op) + strlen(dialect));
    int version = PIR_NEWEST_FORMAT;
    while (version > 1 && !strstr(new_ops[version], word))
        version--;
    return op->info->row ? version : 2; /* All that Paddle has dropped went with 3.1. */
}

int pir_written_version(const pir_module *module)
{
    const pir_provenance *from = &module->provenance;
    return from->format_version   ? from->format_version
           : from->wanted_version ? from->wanted_version
                                  : PIR_NEWEST_FORMAT;
}

/* Attributes */

static bool has_i64(const pir_attr *attr)
{
    for (size_t i = 0; i < pir_attr_num_items(attr); i++)
        if (has_i64(attr->items[i]))
            return true;
    return attr->kind == PIR_ATTR_I64;
}

const char *pir_attr_for_version(const pir_op *op, const pir_attr_slot *slot, int version,
                                 const pir_attr **value)
{
    const format_change *change = pending_change(pir_op_name(op), slot->name, version);
    if (!change)
        return NULL;
    if (change->older_kind == PIR_ATTR_NULL) {
        bool is_usual = (*value)->integer == change->added;
        *value = NULL;
        return is_usual ? NULL : "that version of models does not have it";
    }
    pir_attr_slot older = {slot->name, change->older_kind, slot->is_array};
    if (!(*value = pir_attr_convert(pir_op_context(op), &older, *value)))
        return "out of memory";
    return has_i64(*value) ? "that version of models holds only 32 bits of it" : NULL;
}

/* A kernel for floats rounds the number itself. But a scale, the one list, decides a size. */
static bool matters_beyond_float(const pir_op *op, const pir_attr *attr, bool is_item)
{
    for (size_t i = 0; i < pir_attr_num_items(attr); i++)
        if (matters_beyond_float(op, attr->items[i], true))
            return true;
    if (attr->kind != PIR_ATTR_F64 || !isfinite(attr->real) || (float)attr->real == attr->real)
        return false;
    return is_item || pir_type_dtype(pir_value_type(pir_op_operand(op, 0))) == PIR_F64 ||
           !isnormal((float)attr->real);
}

/* The attribute as version `to` has it, from the form of version `from`; NULL if it has none. */
static bool convert_attr(const pir_op *op, const pir_attr_slot *slot, int from, int to,
                         const pir_attr **value)
{
    pir_context *ctx = pir_op_context(op);
    const format_change *old = pending_change(pir_op_name(op), slot->name, from);
    if (!*value && old && old->older_kind == PIR_ATTR_NULL)
        *value = pir_attr_with_integer(ctx, slot->kind, old->added);
    else if (!*value)
        return true;
    if (!*value || !(*value = pir_attr_convert(ctx, slot, *value)))
        return false;
    bool is_lost = !old && matters_beyond_float(op, *value, false);
    const char *fault = is_lost ? "that version would round it to a float, and give other results"
                                : pir_attr_for_version(op, slot, to, value);
    return !fault ||
           pir_op_error(op, "cannot go into a model of version %d with its attribute '%s': %s", to,
                        slot->name, fault);
}

/* Ops */

static bool convert_op(pir_op *op, int from, int to, bool edits)
{
    const char *name = pir_op_name(op);
    int first = first_version_of(op);
    if (op->info->row ? to < first || (from < first && !op->built) : from < first && to >= first)
        return pir_op_error(op,
                            "cannot go into a model of version %d: Paddle 3.%d has no such op, or "
                            "one with other operands",
                            to, to - 1);
    for (size_t i = 0; op->info->row && i < op->info->row->num_attrs; i++) {
        const pir_attr_slot *slot = &op->info->row->attrs[i];
        const pir_attr *value = pir_op_attr(op, slot->name);
        if (!pending_change(name, slot->name, from) == !pending_change(name, slot->name, to))
            continue;
        if (!convert_attr(op, slot, from, to, &value))
            return false;
        if (!edits)
            continue;
        pir_attrs attrs = pir_attrs_with(pir_op_context(op), op->attrs, slot->name, value);
        if (!attrs.dict)
            return false;
        op->attrs = attrs;
        pir_note_change(op);
        if (!pir_op_classify(op))
            return false;
    }
    return true;
}

/* An op that was built or is from text keeps the newest form, until the writer gives it another. */
bool pir_module_set_format_version(pir_module *module, int version)
{
    pir_provenance *provenance = &module->provenance;
    int from = pir_written_version(module);
    if (version < 1 || version > PIR_NEWEST_FORMAT)
        return PIR_FAIL(module->ctx, PIR_NOWHERE, "a model's version is from 1 to %d, not %d",
                        PIR_NEWEST_FORMAT, version);
    for (int edits = 0; edits < 2 && from != version; edits++)
        PIR_EACH_NESTED_OP (op, module)
            if (!convert_op(op, from, version, edits && provenance->format_version && !op->built))
                return false;
    *(provenance->format_version ? &provenance->format_version : &provenance->wanted_version) =
        version;
    return true;
}

/* In text */

static const char version_comment[] = "// model version: ";

bool pir_write_version_comment(const pir_module *module, pir_write_fn *write, void *user)
{
    char line[sizeof version_comment + 16];
    int version = pir_written_version(module);
    int len = snprintf(line, sizeof line, "%s%d\n", version_comment, version);
    return version >= PIR_NEWEST_FORMAT || write(line, (size_t)len, user);
}

/* Other comments, such as RUN lines, may come before it. */
void pir_read_version_comment(pir_module *module, pir_span text)
{
    size_t len = strlen(version_comment);
    while (text.len) {
        size_t mark = pir_wide_blank_len(text);
        text = (pir_span){text.data + mark, text.len - mark};
        pir_span line = pir_trim(pir_span_split(&text, '\n'));
        if (line.len == len + 1 && pir_span_starts_with(line, version_comment) &&
            line.data[len] >= '1' && line.data[len] <= '0' + PIR_NEWEST_FORMAT)
            module->provenance.wanted_version = line.data[len] - '0';
        if (line.len && line.data[0] != '/')
            return;
    }
}
