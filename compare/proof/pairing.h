/* Guesses, from the diff of two programs, which value of the earlier each of the later stands for.
 * A wrong guess can cost a proof or blur a reason. Only that a folded value is fixed must be true.
 */
#ifndef PIR_COMPARE_PROOF_PAIRING_H
#define PIR_COMPARE_PROOF_PAIRING_H

#include "compare/proof/raising.h"

typedef struct pir_counterpart {
    const pir_value *value; /* NULL if there is none */
    bool is_sure;           /* an op that stayed reads the one in place of the other */
    bool is_folded;         /* the later is a new constant, and the earlier depends on no input */
} pir_counterpart;

typedef struct pir_paired_op {
    const pir_op *partner; /* may be NULL */
    bool stays;            /* apart from its operands, and from its form */
    bool is_changed;       /* it does not stay, or its form does not */
} pir_paired_op;

typedef struct pir_pairing {
    pir_counterpart *counterparts; /* by the index of a later value */
    pir_paired_op *ops[2];         /* by op index */
    bool has_folds;
} pir_pairing;

/* Start it zeroed, and free it even after a failure. */
bool pir_pair_programs(pir_pairing *pairing, const pir_raised programs[2]);
void pir_pairing_free(pir_pairing *pairing);

#endif
