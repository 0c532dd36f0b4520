/* Abstract values: what inference knows of a value's sizes and contents. */
#ifndef PIRKIT_ABSTRACT_H
#define PIRKIT_ABSTRACT_H

#include "pirkit/types.h"

PIR_BEGIN_DECLS

/* An integer that may be unknown, but can still be told equal to another: `factor` times a product
 * of symbols. */
typedef struct pir_sym {
    int64_t factor;
    const struct pir_product *product; /* interned; NULL for a constant */
} pir_sym;

static inline bool pir_is_const(pir_sym a)
{
    return !a.product;
}

static inline bool pir_sym_equal(pir_sym a, pir_sym b)
{
    return a.factor == b.factor && a.product == b.product;
}

static inline bool pir_sym_is(pir_sym a, int64_t number)
{
    return !a.product && a.factor == number;
}

typedef struct pir_abstract {
    pir_type_kind kind; /* a tensor, a vector of tensors, or else opaque: nothing is known */
    pir_dtype dtype;
    uint32_t rank; /* of a vector, its number of elements */
    uint32_t num_data;
    const pir_sym *dims;
    const struct pir_abstract *const *elements;
    const pir_sym *data; /* every element of a small integer or bool tensor; or NULL */
    bool is_splat;       /* every element is `splat` */
    bool reads_weights;  /* `bytes` come from parameters */
    bool is_approximate; /* `bytes` may round otherwise than in Paddle, or come from trained ones */
    double splat;
    const void *bytes; /* every element of any other constant, as in a weight; or NULL */
} pir_abstract;

#define PIR_ALL_DIFFER UINT32_MAX

/* A bit for each dimension that may differ; PIR_ALL_DIFFER if even the ranks or dtypes may. */
uint32_t pir_differing_dims(const pir_abstract *a, const pir_abstract *b);
/* Whether `abstract` has the kind and rank of `type`, and every size that it states. */
bool pir_confirms(const pir_abstract *abstract, const pir_type *type);
/* Whether `data` has every element as a number. */
bool pir_has_constant_data(const pir_abstract *abstract);
/* From `splat`, `data` or `bytes`; NaN unless it is a known bool, int32, int64, float or double. */
double pir_abstract_element(const pir_abstract *x, size_t index);

PIR_END_DECLS

#endif
