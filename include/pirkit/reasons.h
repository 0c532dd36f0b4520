/* Why a rewrite is declined. docs/passes.md says why each guard is needed. */
#ifndef PIRKIT_REASONS_H
#define PIRKIT_REASONS_H

#include "pirkit/base.h"

PIR_BEGIN_DECLS

typedef enum pir_reason {
    PIR_NO_REASON,
    PIR_REASON_RULE, /* the rule's own, from pir_rewriter_decline */

    /* The form of the program */
    PIR_REASON_TYPE,
    PIR_REASON_USED,
    PIR_REASON_ORDER,
    PIR_REASON_EFFECT,
    PIR_REASON_ZERO_SIGN,

    /* Writes and shared buffers */
    PIR_REASON_WRITTEN,
    PIR_REASON_WRITTEN_BETWEEN,
    PIR_REASON_SHARED,
    PIR_REASON_YIELDS_OUTER,
    PIR_REASON_YIELDS_TWICE,
    PIR_REASON_LAST_READER,
    PIR_REASON_LOOP_OPERAND,
    PIR_REASON_KEEPS_LOOP_OPERAND,

    /* Outputs and parameters */
    PIR_REASON_PERSISTABLE,
    PIR_REASON_TWO_NAMES,
    PIR_REASON_RENAMES_INPUT,
    PIR_REASON_NO_WEIGHT,
    PIR_REASON_WRITTEN_WEIGHT,
    PIR_REASON_WEIGHT_IN_REGION,

    /* Gradients */
    PIR_REASON_GRADIENT,
    PIR_REASON_REGION_GRADIENT,
    PIR_REASON_SAVED,
    PIR_REASON_KEEPS_BACKWARD,

    /* Paddle Inference's own passes */
    PIR_REASON_PADDLE_MERGES,
    PIR_REASON_PADDLE_FOLDS,
    PIR_REASON_PADDLE_DROPS,
} pir_reason;

/* The reason in a sentence, for people. */
const char *pir_reason_text(pir_reason reason);

PIR_END_DECLS

#endif
