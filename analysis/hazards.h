/* What stands in the way of replacing a value or erasing an op. docs/passes.md says why. */
#ifndef PIR_ANALYSIS_HAZARDS_H
#define PIR_ANALYSIS_HAZARDS_H

#include "analysis/aliasing.h"
#include "pirkit/reasons.h"

typedef struct pir_hazard {
    pir_reason kind;
    const pir_op *writer;  /* if a write is the reason */
    const pir_op *earlier; /* of PIR_REASON_WRITTEN_BETWEEN */
} pir_hazard;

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
pir_reason pir_bypass_hazard(const pir_aliasing *aliasing, const pir_op *user, const pir_op *op,
                             const pir_value *operand);

/* Whether Paddle may know the value by an output's name. */
bool pir_may_be_named(const pir_aliasing *aliasing, const pir_value *value);

/* What keeps an op whose results and effects nobody needs. */
pir_reason pir_removal_hazard(const pir_aliasing *aliasing, const pir_op *op);
/* Whether its read keeps inplace_pass off a shared buffer. */
bool pir_is_last_reader_of_shared(const pir_aliasing *aliasing, const pir_op *op);
/* A producer that has to stay needs its vector unpacked, even if nothing uses the elements. Returns
 * the vector if `op` alone does that. */
const pir_value *pir_vector_kept_by(const pir_op *op);

/* Whether the op's only effect is to write buffers that are read through its results alone. */
bool pir_writes_unseen(const pir_aliasing *aliasing, const pir_op *op);

#endif
