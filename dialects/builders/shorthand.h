/* What lets a typed builder be one statement. These expect the builder to be called `b`. */
#ifndef PIR_DIALECTS_BUILDERS_SHORTHAND_H
#define PIR_DIALECTS_BUILDERS_SHORTHAND_H

#include "dialects/ops.h"
#include "ir/builder.h"
#include "pirkit/pd.h"

/* arguments.c: each stops the builder, with an error, if it cannot take its argument. */
bool pir_has_argument(pir_builder *b, const void *argument, const char *what);
const pir_attr *pir_dtype_argument(pir_builder *b, pir_dtype dtype);
const pir_attr *pir_list_argument(pir_builder *b, const int64_t *values, size_t count);
const pir_type *pir_type_argument(pir_builder *b, pir_dtype dtype, const int64_t *dims,
                                  size_t rank);
/* sizes.c: likewise, as an int64 without dimensions. */
pir_value *pir_size_argument(pir_builder *b, pir_size size);

#define OPERANDS(...)                                                                              \
    .operands = (pir_value *const[]){__VA_ARGS__},                                                 \
    .num_operands = PIR_COUNT_OF(((pir_value *const[]){__VA_ARGS__}))
#define ATTRS(...)                                                                                 \
    .attrs = (const pir_named_attr[]){__VA_ARGS__},                                                \
    .num_attrs = sizeof((const pir_named_attr[]){__VA_ARGS__}) / sizeof(pir_named_attr)

#define BUILD(...) pir_pd_build(b, &(pir_op_spec){__VA_ARGS__})
#define RESULT(...) pir_op_result(BUILD(__VA_ARGS__), 0)

#define FLAG(value) pir_attr_bool(pir_builder_context(b), value)
#define INT(value) pir_attr_i32(pir_builder_context(b), value)
#define REAL(value) pir_attr_f64(pir_builder_context(b), value)
#define TEXT(value) pir_attr_string(pir_builder_context(b), value)
#define DTYPE(value) pir_dtype_argument(b, value)
#define LIST(values, count) pir_list_argument(b, values, count)
#define ONE(value) LIST((int64_t[]){value}, 1)
#define TWICE(value) LIST(((int64_t[]){value, value}), 2)
#define FLAGS(value) pir_attr_integers(pir_builder_context(b), PIR_ATTR_BOOL, (int64_t[]){value}, 1)

#endif
