/* The identities that the prover knows. They apply to terms, which are values and have no buffers,
 * so none of them needs a guard. */
#ifndef PIR_COMPARE_PROOF_IDENTITIES_H
#define PIR_COMPARE_PROOF_IDENTITIES_H

#include "compare/proof/terms.h"

typedef struct pir_normal {
    const pir_term *term;
    const char *identity; /* named like the rule that applies it; NULL if nothing is simplified */
} pir_normal;

/* The normal form of `result`, the first of the pure `op`, whose term is `term`. It equals the
 * result, but for the sign of zeros where pir_clears_signs says so. */
pir_normal pir_normal_form(pir_terms *terms, const pir_op *op, const pir_term *term,
                           const pir_term *result);

/* Whether the op adds a zero, given that its normal form is an operand. */
bool pir_clears_signs(const pir_op *op);

/* `x` with the sizes of `abstract`. */
const pir_term *pir_reshape_term(pir_terms *terms, const pir_op *op, const pir_term *x,
                                 const pir_abstract *abstract);

#endif
