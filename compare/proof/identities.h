/* The normal forms of constants, reshapes and transposes, which rules in text cannot state. */
#ifndef PIR_COMPARE_PROOF_IDENTITIES_H
#define PIR_COMPARE_PROOF_IDENTITIES_H

#include "compare/proof/terms.h"

typedef struct pir_normal {
    const pir_term *term;
    const char *identity; /* named like the rule that applies it; NULL if nothing is simplified */
    bool clears_signs;    /* the result is the term with -0.0 turned into 0.0 */
    bool rounds;          /* or is the term only over the real numbers */
} pir_normal;

/* Each takes the first result of the pure `op`. The term is NULL if it has no such form. */
pir_normal pir_constant_form(pir_terms *terms, const pir_op *op, const pir_term *result);
pir_normal pir_layout_form(pir_terms *terms, const pir_op *op, const pir_term *result);

/* `x` with the sizes of `abstract`. */
const pir_term *pir_reshape_term(pir_terms *terms, const pir_op *op, const pir_term *x,
                                 const pir_abstract *abstract);

/* The constant with these `bytes`, if they are exact; otherwise NULL. */
const pir_term *pir_tensor_term(pir_terms *terms, const pir_op *op, const pir_abstract *abstract);

#endif
