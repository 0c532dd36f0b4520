/* Builds constants. */
#ifndef PIR_DIALECTS_BUILDERS_CONSTANTS_H
#define PIR_DIALECTS_BUILDERS_CONSTANTS_H

#include "dialects/ops.h"
#include "ir/builder.h"

/* Each takes a tensor type of a known size. */
pir_value *pir_build_splat(pir_builder *b, const pir_type *type, double number,
                           const pir_attr *place);
pir_value *pir_build_ints(pir_builder *b, const pir_type *type, const int64_t *values,
                          const pir_attr *place);

/* The `full_int_array` that Paddle passes for a shape or for axes. */
pir_value *pir_build_int_list(pir_builder *b, const int64_t *values, size_t count);

#endif
