#include "transforms/passes/builtin.h"

static const pir_pass exact_pipeline = {
    .name = "O",
    .summary = "Every exact clean-up, until nothing changes",
    .pipeline = "identity_op_clean_pass,replace_mul_to_identity,cse,dce,simplify_structure_pass,"
                "constant_folding_pass,tensor_folding_pass,"
                "remove_redundant_transpose_pass,simplify_shapes_pass",
    .repeat = true,
};

static const pir_pass fast_pipeline = {
    .name = "Ofast",
    .summary = "The same, and folds that move rounding",
    .pipeline = "O,inexact_folding_pass,conv2d_bn_fuse_pass,matmul_transpose_fuse_pass",
    .repeat = true,
};

const pir_pass *const pir_builtin_passes[] = {
    &pir_remove_redundant_full_ops_pass,
    &pir_cse_pass,
    &pir_identity_op_clean_pass,
    &pir_replace_mul_to_identity_pass,
    &pir_constant_folding_pass,
    &pir_tensor_folding_pass,
    &pir_simplify_shapes_pass,
    &pir_remove_redundant_transpose_pass,
    &pir_simplify_structure_pass,
    &pir_dce_pass,
    &pir_inexact_folding_pass,
    &pir_conv2d_bn_fuse_pass,
    &pir_matmul_transpose_fuse_pass,
    &pir_infer_shapes_pass,
    &pir_prune_pass,
    &pir_normalize_program_pass,
    &exact_pipeline,
    &fast_pipeline,
};

const size_t pir_num_builtin_passes = PIR_COUNT_OF(pir_builtin_passes);
