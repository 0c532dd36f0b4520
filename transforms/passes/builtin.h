/* The built-in passes. A new one is declared here and listed in builtin.c. */
#ifndef PIR_TRANSFORMS_PASSES_BUILTIN_H
#define PIR_TRANSFORMS_PASSES_BUILTIN_H

#include "transforms/passes/shorthand.h"

extern const pir_pass pir_remove_redundant_full_ops_pass;
extern const pir_pass pir_cse_pass;
extern const pir_pass pir_identity_op_clean_pass;
extern const pir_pass pir_replace_mul_to_identity_pass;
extern const pir_pass pir_constant_folding_pass;
extern const pir_pass pir_tensor_folding_pass;
extern const pir_pass pir_inexact_folding_pass;
extern const pir_pass pir_simplify_shapes_pass;
extern const pir_pass pir_remove_redundant_transpose_pass;
extern const pir_pass pir_simplify_structure_pass;
extern const pir_pass pir_dce_pass;
extern const pir_pass pir_conv2d_bn_fuse_pass;
extern const pir_pass pir_matmul_transpose_fuse_pass;
extern const pir_pass pir_infer_shapes_pass;
extern const pir_pass pir_prune_pass;
extern const pir_pass pir_normalize_program_pass;

extern const pir_pass *const pir_builtin_passes[];
extern const size_t pir_num_builtin_passes;

#endif
