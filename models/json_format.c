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
