/* What inference knows of a value: its type with symbolic dimensions, and small contents. */
#ifndef PIR_DIALECTS_INFER_FACT_H
#define PIR_DIALECTS_INFER_FACT_H

#include "dialects/infer/symbols.h"
#include "ir/type.h"

enum {
    PIR_MOST_DATA = PIR_MAX_RANK, /* elements of an integer tensor that are followed */
};

typedef struct pir_fact {
    pir_type_kind kind; /* a tensor, a vector of tensors, or else opaque: nothing is known */
    pir_dtype dtype;
    uint32_t rank; /* of a vector, its number of elements */
    uint32_t num_data;
    const pir_sym *dims;
    const struct pir_fact *const *elements;
    const pir_sym *data; /* every element of a small integer or bool tensor; or NULL */
    bool is_splat;       /* every element is `splat` */
    double splat;
} pir_fact;

extern const pir_fact pir_no_fact;

/* A list that rules work on. Its count may pass the limit, which pir_tensor_fact then refuses. */
typedef struct pir_dims {
    size_t count;
    pir_sym at[PIR_MOST_DATA + 1];
} pir_dims;

static inline void pir_dims_add(pir_dims *dims, pir_sym dim)
{
    if (dims->count <= PIR_MOST_DATA)
        dims->at[dims->count++] = dim;
}

/* Adds the dimensions of `tensor` from `begin` up to `end`, as far as it has them. */
void pir_dims_add_range(pir_dims *dims, const pir_fact *tensor, size_t begin, size_t end);
pir_dims pir_dims_of(const pir_fact *tensor);
pir_sym pir_dims_product(pir_symbols *s, const pir_sym *dims, size_t count);
/* The index of the one unknown dimension, if all others are above 0; otherwise SIZE_MAX. */
size_t pir_only_unknown(const pir_dims *dims);

/* None of these returns NULL: after a failure they give pir_no_fact. */
const pir_fact *pir_tensor_fact(pir_symbols *s, pir_dtype dtype, const pir_dims *dims);
/* `elements` was allocated from `s`. */
const pir_fact *pir_vector_fact(pir_symbols *s, const pir_fact *const *elements, size_t count);
const pir_fact *pir_copy_fact(pir_symbols *s, const pir_fact *fact);
const pir_fact *pir_without_contents(pir_symbols *s, const pir_fact *fact);
/* With `forget_sizes`, every dimension is unknown. */
const pir_fact *pir_fact_from_type(pir_symbols *s, const pir_type *type, bool forget_sizes);

/* The type that states `fact`, with the hidden parts of `like`, which may be NULL. For an opaque
 * fact that is `like`, or else the null type. */
const pir_type *pir_type_from_fact(pir_context *ctx, const pir_fact *fact, const pir_type *like);

#define PIR_ALL_DIFFER UINT32_MAX

/* A bit for each dimension that may differ; PIR_ALL_DIFFER if even the ranks or dtypes may. */
uint32_t pir_differing_dims(const pir_fact *a, const pir_fact *b);
/* `fact` without its contents, and with the dimensions in `mask` unknown. */
const pir_fact *pir_widen(pir_symbols *s, const pir_fact *fact, uint32_t mask);

/* Whether `fact` has the kind and the rank, or the length, of `type`. */
bool pir_has_form_of(const pir_fact *fact, const pir_type *type);
/* Whether both know some size as a number, and disagree; or their forms differ. */
bool pir_conflicts(const pir_fact *fact, const pir_type *type);
/* Whether `fact` has the form of `type`, and every size that it states. */
bool pir_confirms(const pir_fact *fact, const pir_type *type);

/* Whether every element is known as a number. */
bool pir_has_constant_data(const pir_fact *fact);

#endif
