/* Attributes. The context owns them and interns them bit for bit, so equal attributes are one
 * pointer. A constructor that is given NULL for a type or attribute returns NULL, and it
 * refuses one of another context. */
#ifndef PIRKIT_ATTRIBUTES_H
#define PIRKIT_ATTRIBUTES_H

#include "pirkit/types.h"

PIR_BEGIN_DECLS

typedef enum pir_attr_kind {
    PIR_ATTR_NULL,
    PIR_ATTR_BOOL,
    PIR_ATTR_I32,
    PIR_ATTR_I64,
    PIR_ATTR_INDEX,
    PIR_ATTR_F32,
    PIR_ATTR_F64,
    PIR_ATTR_C64,
    PIR_ATTR_C128,
    PIR_ATTR_NUMBER, /* read from text where no row gives its kind; keeps its spelling */
    PIR_ATTR_STRING,
    PIR_ATTR_TENSOR_NAME,
    PIR_ATTR_ARRAY,
    PIR_ATTR_INT_ARRAY, /* Paddle's IntArray; its items are PIR_ATTR_I64 */
    PIR_ATTR_DTYPE,
    PIR_ATTR_PLACE,
    PIR_ATTR_LAYOUT,
    PIR_ATTR_TYPE,
    PIR_ATTR_OPAQUE, /* any other, held as its text */
} pir_attr_kind;

typedef struct pir_named_attr {
    const char *name;
    const pir_attr *value;
} pir_named_attr;

const pir_attr *pir_attr_bool(pir_context *ctx, bool value);
const pir_attr *pir_attr_i32(pir_context *ctx, int32_t value);
const pir_attr *pir_attr_i64(pir_context *ctx, int64_t value);
const pir_attr *pir_attr_f32(pir_context *ctx, float value);
const pir_attr *pir_attr_f64(pir_context *ctx, double value);
const pir_attr *pir_attr_c64(pir_context *ctx, float real, float imag);
const pir_attr *pir_attr_c128(pir_context *ctx, double real, double imag);
const pir_attr *pir_attr_string(pir_context *ctx, const char *text);
/* It prints as a string does. */
const pir_attr *pir_attr_tensor_name(pir_context *ctx, const char *name);
const pir_attr *pir_attr_array(pir_context *ctx, const pir_attr *const *items, size_t count);
/* An array of `kind`, which is PIR_ATTR_BOOL, PIR_ATTR_I32 or PIR_ATTR_I64. */
const pir_attr *pir_attr_integers(pir_context *ctx, pir_attr_kind kind, const int64_t *values,
                                  size_t count);
const pir_attr *pir_attr_int_array(pir_context *ctx, const int64_t *values, size_t count);
const pir_attr *pir_attr_dtype(pir_context *ctx, pir_dtype dtype);
/* `device` is what stands inside Place(...), such as "cpu" or "gpu:0". */
const pir_attr *pir_attr_place(pir_context *ctx, const char *device);
/* `layout` is one of Paddle's, such as "NCHW". */
const pir_attr *pir_attr_layout(pir_context *ctx, const char *layout);
const pir_attr *pir_attr_type(pir_context *ctx, const pir_type *type);

/* PIR_ATTR_NULL for NULL. */
pir_attr_kind pir_attr_get_kind(const pir_attr *attr);

/* Each of these accepts NULL, and returns false if the attribute holds no such value. */
bool pir_attr_as_bool(const pir_attr *attr, bool *value);
bool pir_attr_as_int(const pir_attr *attr, int64_t *value);
bool pir_attr_as_double(const pir_attr *attr, double *value);
bool pir_attr_as_complex(const pir_attr *attr, double *real, double *imag);
bool pir_attr_as_dtype(const pir_attr *attr, pir_dtype *dtype);
/* Reads an array or IntArray of at most `capacity` integers. */
bool pir_attr_as_ints(const pir_attr *attr, int64_t *values, size_t capacity, size_t *count);

/* A string's bytes, or the spelling of a number without a kind, a data type, place, layout or
 * opaque attribute. NULL for any other, and for NULL. A NUL follows the bytes, which may hold
 * more; `len` may be NULL. */
const char *pir_attr_text(const pir_attr *attr, size_t *len);
/* The type in a PIR_ATTR_TYPE, else NULL. */
const pir_type *pir_attr_as_type(const pir_attr *attr);

/* Of an array or IntArray; otherwise 0. */
size_t pir_attr_num_items(const pir_attr *attr);
/* NULL if there is no such item. */
const pir_attr *pir_attr_item(const pir_attr *attr, size_t index);

PIR_END_DECLS

#endif
