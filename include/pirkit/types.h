/* Types. The context owns them and interns them, so equal types are one pointer. A constructor
 * that is given NULL for a type returns NULL, so a nest of calls needs one check. Accessors take
 * NULL, and then return NULL or what they do for <<NULL TYPE>>. */
#ifndef PIRKIT_TYPES_H
#define PIRKIT_TYPES_H

#include "pirkit/base.h"

PIR_BEGIN_DECLS

typedef enum pir_dtype {
    PIR_UNDEFINED,
    PIR_BOOL,
    PIR_I8,
    PIR_U8,
    PIR_I16,
    PIR_I32,
    PIR_I64,
    PIR_INDEX,
    PIR_F8E4M3FN,
    PIR_F8E5M2,
    PIR_BF16,
    PIR_F16,
    PIR_F32,
    PIR_F64,
    PIR_C64,
    PIR_C128,
} pir_dtype;

/* The spelling in attributes, such as "float32". */
const char *pir_dtype_name(pir_dtype dtype);
/* Bytes an element. */
size_t pir_dtype_size(pir_dtype dtype);

typedef enum pir_dtype_family {
    PIR_FAMILY_NONE,
    PIR_FAMILY_BOOL,
    PIR_FAMILY_INTEGER,
    PIR_FAMILY_FLOAT,
    PIR_FAMILY_COMPLEX,
} pir_dtype_family;

pir_dtype_family pir_dtype_get_family(pir_dtype dtype);
/* Whether `wide` has every value of `narrow`. */
bool pir_dtype_holds(pir_dtype wide, pir_dtype narrow);

typedef enum pir_type_kind {
    PIR_TYPE_NULL,   /* <<NULL TYPE>>, of an absent result */
    PIR_TYPE_SCALAR, /* f32 */
    PIR_TYPE_TENSOR, /* tensor<-1x3xf32> */
    PIR_TYPE_VECTOR, /* vec[T,T] */
    PIR_TYPE_OPAQUE, /* any other, held as its text */
} pir_type_kind;

enum {
    PIR_DYNAMIC = -1, /* a dimension that is not known */
};

const pir_type *pir_type_null(pir_context *ctx);
const pir_type *pir_type_scalar(pir_context *ctx, pir_dtype dtype);
const pir_type *pir_type_tensor(pir_context *ctx, pir_dtype dtype, const int64_t *dims,
                                size_t rank);
const pir_type *pir_type_vector(pir_context *ctx, const pir_type *const *elements, size_t count);
/* Takes `text` on trust; pir_type_parse checks that a dump can hold it. */
const pir_type *pir_type_opaque(pir_context *ctx, const char *text, size_t len);

pir_type_kind pir_type_get_kind(const pir_type *type);
/* The type as it prints. */
const char *pir_type_text(const pir_type *type);
/* Of a scalar or a tensor; otherwise PIR_UNDEFINED. */
pir_dtype pir_type_dtype(const pir_type *type);
/* Of a tensor; otherwise 0. */
size_t pir_type_rank(const pir_type *type);
const int64_t *pir_type_dims(const pir_type *type);
/* The product of a tensor's dimensions; PIR_DYNAMIC if one is unknown or it overflows. */
int64_t pir_type_numel(const pir_type *type);
/* Of a vector; otherwise 0. */
size_t pir_type_num_elements(const pir_type *type);
/* NULL if there is no such element. */
const pir_type *pir_type_element(const pir_type *type, size_t index);

PIR_END_DECLS

#endif
