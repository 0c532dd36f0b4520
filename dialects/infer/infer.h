/* Infers the results of one op from the abstract values of its operands, by the rule that its row
 * names. */
#ifndef PIR_DIALECTS_INFER_INFER_H
#define PIR_DIALECTS_INFER_INFER_H

#include "dialects/infer/abstract.h"
#include "dialects/ops.h"

typedef enum pir_infer_outcome {
    PIR_INFERRED,
    PIR_NOT_INFERRED, /* the op has no rule, or too little is known */
    PIR_MISFIT,       /* the op cannot run on such operands */
} pir_infer_outcome;

typedef struct pir_infer {
    pir_symbols *symbols;
    const pir_op *op;
    const pir_abstract *const *operands; /* NULL for an absent one */
    const pir_abstract **results;        /* NULL where the rule says nothing */
    bool checks_dtypes;                  /* and the settings that only the kernel would refuse */
    /* Otherwise a rule may guess as Paddle does when it records a type: that no tensor is empty,
     * and that a dimension which `squeeze` names is 1. */
    bool is_exact;
    pir_infer_outcome outcome; /* the first that is not PIR_INFERRED sticks */
    char why[120];             /* of a misfit */
} pir_infer;

/* Fills in the results and the outcome. Check in->symbols->failed afterwards. */
void pir_infer_op(pir_infer *in);

/* What holds for result `index` after pir_infer_op, in exact mode. Paddle records some types
 * wrongly, so a recorded size counts only if the op states its own. An op without a rule keeps its
 * recorded rank and dtype if its operands have theirs. Where a rule and the record conflict, either
 * may be wrong. */
const pir_abstract *pir_confirmed_result(const pir_infer *in, size_t index);

/* Whether the op may leave a result unset, or give it another dtype than Paddle records, as `log`
 * of integers does. Paddle Inference fails when it folds such an op. */
bool pir_may_belie_its_types(pir_symbols *symbols, const pir_op *op);

/* Reports a misfit as an error that names the op and its operands' types; returns false. */
bool pir_report_misfit(const pir_infer *in);

#endif
