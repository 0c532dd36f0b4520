#include "models/json_format.h"

const char *const pir_dialect_prefixes[PIR_NUM_DIALECTS] = {"builtin.", "pd_op.", "cf.",
                                                            "custom_op.", "pd_dist."};

const char *const pir_attr_tags[PIR_ATTR_OPAQUE + 1] = {
    [PIR_ATTR_NULL] = "NULL",
    [PIR_ATTR_BOOL] = "0.a_bool",
    [PIR_ATTR_I32] = "0.a_i32",
    [PIR_ATTR_I64] = "0.a_i64",
    [PIR_ATTR_INDEX] = "0.a_index",
    [PIR_ATTR_F32] = "0.a_f32",
    [PIR_ATTR_F64] = "0.a_f64",
    [PIR_ATTR_C64] = "0.a_c64",
    [PIR_ATTR_C128] = "0.a_c128",
    [PIR_ATTR_STRING] = "0.a_str",
    [PIR_ATTR_TENSOR_NAME] = "0.a_tensorname",
    [PIR_ATTR_ARRAY] = "0.a_array",
    [PIR_ATTR_INT_ARRAY] = "1.a_intarray",
    [PIR_ATTR_DTYPE] = "1.a_dtype",
    [PIR_ATTR_PLACE] = "1.a_place",
    [PIR_ATTR_LAYOUT] = "1.a_layout",
    [PIR_ATTR_TYPE] = "0.a_type",
};

const char *pir_element_tag(pir_dtype dtype)
{
    return dtype == PIR_BOOL ? "bool" : dtype == PIR_U8 ? "ui8" : pir_dtypes[dtype].element;
}

const pir_parameter_flag pir_parameter_flags[2][PIR_NUM_PARAMETER_FLAGS] = {
    {{"is_distributed", false}, {"is_parameter", true}, {"need_clip", true}},
    {{"persistable", true}, {"stop_gradient", false}, {"trainable", true}},
};

const pir_place_kind pir_place_kinds[PIR_NUM_PLACES] = {
    {"undefined", true}, {"cpu"},        {"gpu", true},       {"gpu_pinned"},
    {"xpu", true},       {"xpu_pinned"}, [7] = {"ipu", true}, [9] = {"", true},
};

static const pir_format_change changes[] = {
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

const pir_format_change *pir_pending_change(const char *op, const char *attr, int version)
{
    for (const pir_format_change *c = changes; c < changes + PIR_COUNT_OF(changes); c++)
        if (version < c->version && strcmp(op, c->op) == 0 && strcmp(c->attr, attr) == 0)
            return c;
    return NULL;
}

bool pir_format_adds_attrs(const char *op)
{
    for (const pir_format_change *c = changes; c < changes + PIR_COUNT_OF(changes); c++)
        if (c->older_kind == PIR_ATTR_NULL && strcmp(op, c->op) == 0)
            return true;
    return false;
}
