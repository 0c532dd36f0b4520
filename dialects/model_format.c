#include "dialects/model_format.h"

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
    {PIR_PD_POOL2D, "strides", 3, PIR_ATTR_I32},
    {PIR_PD_POOL2D, "paddings", 3, PIR_ATTR_I32},
    {PIR_PD_LP_POOL2D, "strides", 3, PIR_ATTR_I32},
    {PIR_PD_LP_POOL2D, "paddings", 3, PIR_ATTR_I32},
    {PIR_PD_POOL3D, "strides", 3, PIR_ATTR_I32},
    {PIR_PD_POOL3D, "paddings", 3, PIR_ATTR_I32},
    {PIR_PD_POOL3D, "kernel_size", 3, PIR_ATTR_I32},
    {PIR_PD_EXPAND_AS, "target_shape", 3, PIR_ATTR_I32},
    {PIR_PD_KTHVALUE, "k", 4, PIR_ATTR_I32},
    {PIR_PD_TOP_P_SAMPLING, "seed", 4, PIR_ATTR_I32},
    {PIR_PD_REPEAT_INTERLEAVE, "output_size", 4, PIR_ATTR_NULL, -1},
    {PIR_PD_REPEAT_INTERLEAVE_WITH_TENSOR_INDEX, "output_size", 4, PIR_ATTR_NULL, -1},
    {PIR_PD_LEAKY_RELU, "negative_slope", 4, PIR_ATTR_F32},
    {PIR_PD_SOFTPLUS, "beta", 4, PIR_ATTR_F32},
    {PIR_PD_SOFTPLUS, "threshold", 4, PIR_ATTR_F32},
    {PIR_PD_LOGIT, "eps", 4, PIR_ATTR_F32},
    {PIR_PD_PAD3D, "pad_value", 4, PIR_ATTR_F32},
    {PIR_PD_GROUP_NORM, "epsilon", 4, PIR_ATTR_F32},
    {PIR_PD_ADD_GROUP_NORM_SILU, "epsilon", 4, PIR_ATTR_F32},
    {PIR_PD_LINEAR_INTERP, "scale", 4, PIR_ATTR_F32},
    {PIR_PD_BILINEAR_INTERP, "scale", 4, PIR_ATTR_F32},
    {PIR_PD_TRILINEAR_INTERP, "scale", 4, PIR_ATTR_F32},
    {PIR_PD_BICUBIC_INTERP, "scale", 4, PIR_ATTR_F32},
    {PIR_PD_NEAREST_INTERP, "scale", 4, PIR_ATTR_F32},
};

const pir_format_change *pir_pending_change(pir_op_code op, const char *attr, int version)
{
    for (size_t i = 0; i < PIR_COUNT_OF(changes); i++)
        if (changes[i].op == op && version < changes[i].version && !strcmp(changes[i].attr, attr))
            return &changes[i];
    return NULL;
}

bool pir_format_adds_attrs(pir_op_code op)
{
    return op == PIR_PD_REPEAT_INTERLEAVE || op == PIR_PD_REPEAT_INTERLEAVE_WITH_TENSOR_INDEX ||
           op == PIR_PD_MOE_PERMUTE || op == PIR_PD_MOE_UNPERMUTE;
}
