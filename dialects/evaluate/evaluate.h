/* Computes the elements of an op whose operands are constants. Inference asks it about every op, so
 * it serves the folding of shapes and of weights, and the prover.
 *
 * A result is exact only if every kernel of Paddle gives those very bits. A NaN, a number out of
 * range and an integer from 2^53 on leave it unknown. */
#ifndef PIR_DIALECTS_EVALUATE_EVALUATE_H
#define PIR_DIALECTS_EVALUATE_EVALUATE_H

#include "dialects/infer/infer.h"

enum {
    PIR_MAX_EVALUATED = 1 << 20,    /* elements of one tensor */
    PIR_EVALUATION_BUDGET = 1 << 28 /* bytes and products, for a whole program */
};

/* Gives the first result its `bytes`, or says that it is a splat, if its operands allow. */
void pir_evaluate(pir_infer *in);

/* `abstract`, of a parameter that nothing writes, with its weight. */
const pir_abstract *pir_with_weight(pir_symbols *s, const pir_abstract *abstract,
                                    const pir_value *parameter, const pir_weight *weight);

/* 0 unless every size is a number above 0, and there are few enough elements. */
size_t pir_evaluated_count(const pir_abstract *x);

#endif
