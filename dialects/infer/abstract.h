/* Making and comparing abstract values. */
#ifndef PIR_DIALECTS_INFER_ABSTRACT_H
#define PIR_DIALECTS_INFER_ABSTRACT_H

#include "dialects/infer/symbols.h"
#include "ir/type.h"

enum {
    PIR_MAX_DATA = PIR_MAX_RANK, /* elements of an integer tensor that are followed */
};

extern const pir_abstract pir_unknown;

/* A list that rules work on. Its count may pass the limit, which pir_abstract_tensor then refuses.
 */
typedef struct pir_dims {
    size_t count;
    pir_sym at[PIR_MAX_DATA + 1];
} pir_dims;

static inline void pir_dims_add(pir_dims *dims, pir_sym dim)
{
    if (dims->count <= PIR_MAX_DATA)
        dims->at[dims->count++] = dim;
}

/* Adds the dimensions of `tensor` from `begin` up to `end`, as far as it has them. */
void pir_dims_add_range(pir_dims *dims, const pir_abstract *tensor, size_t begin, size_t end);
pir_dims pir_dims_of(const pir_abstract *tensor);
pir_sym pir_dims_product(pir_symbols *s, const pir_sym *dims, size_t count);
/* The index of the one unknown dimension, if all others are above 0; otherwise SIZE_MAX. */
size_t pir_only_unknown(const pir_dims *dims);

/* None of these returns NULL: after a failure they give pir_unknown. */
const pir_abstract *pir_abstract_tensor(pir_symbols *s, pir_dtype dtype, const pir_dims *dims);
/* `elements` was allocated from `s`. */
const pir_abstract *pir_abstract_vector(pir_symbols *s, const pir_abstract *const *elements,
                                        size_t count);
const pir_abstract *pir_abstract_copy(pir_symbols *s, const pir_abstract *abstract);
const pir_abstract *pir_without_contents(pir_symbols *s, const pir_abstract *abstract);
/* With `forget_sizes`, every dimension is unknown. */
const pir_abstract *pir_abstract_from_type(pir_symbols *s, const pir_type *type, bool forget_sizes);

/* The type that states `abstract`, with the JSON extras of `like`, which may be NULL. For an
 * opaque one that is `like`, or else the null type. */
const pir_type *pir_type_from_abstract(pir_context *ctx, const pir_abstract *abstract,
                                       const pir_type *like);

/* `abstract` without its contents, and with the dimensions in `mask` unknown. */
const pir_abstract *pir_widen(pir_symbols *s, const pir_abstract *abstract, uint32_t mask);

/* Whether `abstract` has the kind and the rank, or the length, of `type`. */
bool pir_has_form_of(const pir_abstract *abstract, const pir_type *type);
/* Whether both know some size as a number, and disagree; or their forms differ. */
bool pir_conflicts(const pir_abstract *abstract, const pir_type *type);

#endif
