/* What differs between two programs, and whether the difference is safe. Both must belong to one
 * context. docs/pir-diff.md says how ops are matched and what a proof covers. */
#ifndef PIRKIT_DIFF_H
#define PIRKIT_DIFF_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

typedef enum pir_change_kind {
    PIR_UNCHANGED,
    PIR_REMOVED,
    PIR_ADDED,
    PIR_CHANGED, /* in attributes or types */
    PIR_REWIRED, /* only in operands */
    PIR_NUM_CHANGE_KINDS,
} pir_change_kind;

/* An op that has moved is removed in one place and added in another, and both name both ops. */
typedef struct pir_change {
    pir_change_kind kind;
    const pir_op *before; /* NULL for an op that is new */
    const pir_op *after;  /* NULL for an op that is gone */
} pir_change;

typedef struct pir_diff pir_diff;

/* The caller destroys the diff before it changes or destroys either module. */
pir_diff *pir_diff_create(const pir_module *before, const pir_module *after);
/* Accepts NULL. */
void pir_diff_destroy(pir_diff *diff);

const pir_module *pir_diff_module(const pir_diff *diff, bool later);
/* Every op of both programs, unchanged ones too, in their order. */
const pir_change *pir_diff_changes(const pir_diff *diff, size_t *count);
/* Arguments of the program itself that differ count as one PIR_CHANGED. */
size_t pir_diff_count(const pir_diff *diff, pir_change_kind kind);
bool pir_diff_is_empty(const pir_diff *diff);

/* Writes what differs in a changed or rewired op, as "axis: 1 -> 2", a line each; or for NULL, in
 * the program's own arguments. */
bool pir_diff_describe(const pir_diff *diff, const pir_change *change, pir_write_fn *write,
                       void *user);

/* Proofs */

/* What a proof failed on. */
typedef enum pir_mismatch {
    PIR_MISMATCH_NONE,
    PIR_MISMATCH_INPUTS,      /* the list of inputs, at `position` */
    PIR_MISMATCH_OUTPUTS,     /* the list of outputs, at `position` */
    PIR_MISMATCH_OUTPUT,      /* the value of one output */
    PIR_MISMATCH_EFFECTS,     /* the draws and other effects */
    PIR_MISMATCH_FINAL_STATE, /* what the run leaves in an input or a parameter */
    PIR_MISMATCH_LOST_RESULT, /* a result that outlives the run */
    PIR_MISMATCH_NEW_FAULT,   /* all values are equal, but Paddle may go wrong on the later */
    PIR_NUM_MISMATCHES,
} pir_mismatch;

/* Why. docs/pir-diff.md says what each means, and which ops it names. */
typedef enum pir_cause {
    PIR_CAUSE_NONE,
    /* Of inputs and outputs. */
    PIR_CAUSE_OTHER_SIGNATURE,
    /* Of an output, the effects or the final state. */
    PIR_CAUSE_OTHER_OP,
    PIR_CAUSE_OTHER_ATTRIBUTES,
    PIR_CAUSE_OTHER_CONTENTS,
    PIR_CAUSE_OTHER_WEIGHTS,
    PIR_CAUSE_UNSEEN_WRITE,
    PIR_CAUSE_STOPPED_GRADIENT,
    PIR_CAUSE_ZERO_SIGN,
    /* Of any mismatch that the caller's inexact rules would explain. */
    PIR_CAUSE_ROUNDING,
    /* Of a lost result. */
    PIR_CAUSE_UNUSED_RESULT,
    PIR_CAUSE_PERSISTABLE_RESULT,
    /* Of a new fault. Where there are several, the first in this order is given. */
    PIR_CAUSE_MAY_FAIL,
    PIR_CAUSE_TYPE_CONFLICT,
    PIR_CAUSE_TWO_NAMES,
    PIR_CAUSE_RENAMED_INPUT,
    PIR_CAUSE_COLUMN_ORDER,
    PIR_CAUSE_READS_FETCHED,
    PIR_CAUSE_WRITE_BY_NAME,
    PIR_CAUSE_FREED_OPERAND,
    PIR_CAUSE_OUTER_VECTOR,
    PIR_CAUSE_NO_BACKWARD,
    PIR_CAUSE_LOSES_GRADIENT,
    PIR_CAUSE_OVERWRITES_SAVED,
    PIR_CAUSE_DROPS_INPUT,
    PIR_CAUSE_YIELDS_SHARED,
    PIR_CAUSE_OVERWRITES_SHARED,
    PIR_CAUSE_READS_SHARED,
    PIR_CAUSE_WOULD_MERGE,
    PIR_CAUSE_WOULD_FOLD,
    PIR_CAUSE_WOULD_DROP,
    PIR_NUM_CAUSES,
} pir_cause;

/* The stable words of `pir-diff --json`, such as "unseen-write"; NULL for none. */
const char *pir_mismatch_name(pir_mismatch mismatch);
const char *pir_cause_name(pir_cause cause);

/* An op that a proof names; all zero if there is none. */
typedef struct pir_proof_op {
    const pir_op *op;   /* valid until its module is changed or destroyed */
    const char *name;   /* "pd_op.exp" */
    const char *result; /* its first, as printed: "%3"; NULL if it has none */
    uint32_t line;      /* 0 if it is not from a text */
    bool is_argument;   /* in place of an op, an argument of the program is concerned */
} pir_proof_op;

enum {
    PIR_MAX_IDENTITIES = 32,
};

/* A proof owns nothing, and may be copied. Its strings last as long as the context. A report reads
 * only those, never an `op`, so a proof can be reported after its modules are gone. */
typedef struct pir_proof {
    bool proved;
    char reason[1000]; /* if not: the fields below, as a sentence for people */

    /* If not proved: the first mismatch. */
    pir_mismatch mismatch;
    pir_cause cause;
    const char *name;    /* of the output, input or parameter concerned; or NULL */
    size_t position;     /* in the list of inputs or outputs */
    pir_proof_op ops[2]; /* where the earlier and the later program part */
    bool in_later;       /* which of the two has the unseen write, or stops the gradient */
    pir_proof_op writer; /* of an unseen write */
    const char *written; /* the value that it writes, as printed */

    /* If proved: the identities that apply to more ops of one program than of the other. Each is
     * named like the rule that applies it, such as "scale-by-one". */
    const char *identities[PIR_MAX_IDENTITIES];
    size_t num_identities;

    /* If proved, or if the cause is rounding: the names of the caller's rules that this needs. */
    const char *const *rules;
    size_t num_rules;
} pir_proof;

/* Tries to prove that `after` does what `before` does. Weights that both have are compared too.
 * Returns false only if it could not try. */
bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof);
/* The same, taking on trust that the two sides of each of these rules are equal. */
bool pir_prove_with_rules(const pir_module *before, const pir_module *after,
                          const pir_rules *const *rules, size_t count, pir_proof *proof);

/* Reports */

/* What one pass did. */
typedef struct pir_report_step {
    const char *pass;
    const char *scope;      /* the op that it ran on; may be NULL */
    const pir_diff *diff;   /* NULL if the two programs are the same text */
    const pir_proof *proof; /* NULL if none was tried */
} pir_report_step;

typedef struct pir_step_report {
    const char *title;
    const pir_report_step *steps;
    size_t num_steps;
    const char *unfinished; /* a pass whose dump never came; may be NULL */
    bool colour;
} pir_step_report;

typedef enum pir_report_form {
    PIR_REPORT_STAT,   /* a line a step */
    PIR_REPORT_FULL,   /* a line for each step that changed something, then their unified diffs */
    PIR_REPORT_PROOFS, /* a verdict for each step that changed something */
    PIR_REPORT_JSON,
    PIR_REPORT_HTML, /* one page that needs no other file */
} pir_report_form;

/* Returns false if it reported an error or `write` failed. */
bool pir_write_report(pir_context *ctx, const pir_step_report *report, pir_report_form form,
                      pir_write_fn *write, void *user);

PIR_END_DECLS

#endif
