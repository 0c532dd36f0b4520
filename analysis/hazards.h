/* What stands in the way of replacing a value or erasing an op. docs/passes.md says why. */
#ifndef PIR_ANALYSIS_HAZARDS_H
#define PIR_ANALYSIS_HAZARDS_H

#include "analysis/aliasing.h"

typedef enum pir_hazard_kind {
    PIR_NO_HAZARD,
    PIR_HAZARD_TYPE,
    PIR_HAZARD_PERSISTABLE,
    PIR_HAZARD_GRADIENT,
    PIR_HAZARD_REGION_GRADIENT,
    PIR_HAZARD_SAVED,
    PIR_HAZARD_LOOP_OPERAND,
    PIR_HAZARD_KEEPS_LOOP_OPERAND,
    PIR_HAZARD_SHARED,
    PIR_HAZARD_YIELDS_OUTER,
    PIR_HAZARD_YIELDS_TWICE,
    PIR_HAZARD_LAST_READER,
    PIR_HAZARD_PADDLE_MERGES,
    PIR_HAZARD_PADDLE_FOLDS,
    PIR_HAZARD_PADDLE_DROPS,
    PIR_HAZARD_KEEPS_BACKWARD,
    PIR_HAZARD_WRITTEN,
    PIR_HAZARD_TWO_NAMES,
    PIR_HAZARD_RENAMES_INPUT,
    PIR_HAZARD_ZERO_SIGN,
    PIR_HAZARD_USED,
    PIR_HAZARD_EFFECT,
} pir_hazard_kind;

typedef struct pir_hazard {
    pir_hazard_kind kind;
    const pir_op *writer; /* of PIR_HAZARD_WRITTEN */
} pir_hazard;

const char *pir_hazard_reason(pir_hazard_kind kind);

/* How a replacement stands to the result that it replaces. */
typedef enum pir_likeness {
    PIR_EQUAL_CONTENTS,
    PIR_SAME_BUFFER,   /* as a value that `if` yields */
    PIR_SAME_VARIABLE, /* as an element of a vector */
    PIR_MADE_FOR_IT,   /* a new op's result, with no other user */
} pir_likeness;

/* `value` is visible at the op of `result`, and equals `result` once that has run. */
pir_hazard pir_replacement_hazard(const pir_aliasing *aliasing, const pir_value *result,
                                  const pir_value *value, pir_likeness likeness);

/* What keeps `user` from reading an operand of `op` in place of its result. */
pir_hazard_kind pir_bypass_hazard(const pir_aliasing *aliasing, const pir_op *user,
                                  const pir_op *op, const pir_value *operand);

/* Whether a gradient may go back through `op`. */
bool pir_passes_gradient(const pir_op *op);

/* Whether Paddle may know the value by an output's name. */
bool pir_may_be_named(const pir_aliasing *aliasing, const pir_value *value);

/* What keeps an op whose results and effects nobody needs. */
pir_hazard_kind pir_removal_hazard(const pir_aliasing *aliasing, const pir_op *op);

#endif
