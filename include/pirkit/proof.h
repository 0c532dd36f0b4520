/* Whether one program does what another does. Both must belong to one context. docs/proofs.md says
 * what a proof covers. */
#ifndef PIRKIT_PROOF_H
#define PIRKIT_PROOF_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

/* What a proof may take on trust. */
typedef enum pir_proof_condition {
    PIR_IF_ROUNDING = 1,  /* the two are equal over the real numbers */
    PIR_IF_CONSTANTS = 2, /* each new constant or parameter holds the value that it replaces */
    PIR_IF_KERNELS = 4,   /* an op's oneDNN or lowered form computes what the op does */
    PIR_ALL_CONDITIONS = 7,
} pir_proof_condition;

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
    PIR_MISMATCH_VALUE,       /* a value on the way, where one rewrite is in doubt */
    PIR_NUM_MISMATCHES,
} pir_mismatch;

/* Why. docs/proofs.md says what each means, and which ops it names. */
typedef enum pir_cause {
    PIR_CAUSE_NONE,
    /* Of inputs and outputs. */
    PIR_CAUSE_OTHER_SIGNATURE,
    /* Of an output, a value, the effects or the final state. */
    PIR_CAUSE_OTHER_OP,
    PIR_CAUSE_OTHER_ATTRIBUTES,
    PIR_CAUSE_OTHER_CONTENTS,
    PIR_CAUSE_OTHER_WEIGHTS,
    PIR_CAUSE_OTHER_AXES,
    PIR_CAUSE_UNSEEN_WRITE,
    PIR_CAUSE_STOPPED_GRADIENT,
    PIR_CAUSE_ZERO_SIGN,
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
    PIR_CAUSE_DEEP_WRITE,
    PIR_NUM_CAUSES,
} pir_cause;

/* The stable words of `pir-diff --json`, such as "unseen-write"; NULL for none. */
const char *pir_condition_name(pir_proof_condition condition);
const char *pir_mismatch_name(pir_mismatch mismatch);
const char *pir_cause_name(pir_cause cause);

/* An op that a proof names; all zero if there is none. */
typedef struct pir_proof_op {
    const pir_op *op;    /* valid until its module is changed or destroyed */
    const char *name;    /* "pd_op.exp" */
    const char *result;  /* its first, as printed: "%3"; NULL if it has none */
    uint32_t line;       /* 0 if it is not from a text */
    bool is_argument;    /* in place of an op, an argument of the program is concerned */
    const char *meaning; /* the op of its definition that is concerned, or NULL */
} pir_proof_op;

/* Rewrites that are alike. */
typedef struct pir_proof_rewrite {
    const char *summary; /* "matmul, add to fc" */
    size_t count;
    const uint32_t *lines; /* of each, in the later program if it has an op there; 0 in a model */
    unsigned conditions;
    const struct pir_proof *doubt; /* why the first is not proved; NULL if they are */
} pir_proof_rewrite;

enum {
    PIR_MAX_IDENTITIES = 32,
};

/* A proof owns nothing, and may be copied. Its strings last as long as the context. A report reads
 * only those, never an `op`, so a proof can be reported after its modules are gone. */
typedef struct pir_proof {
    bool proved;
    unsigned conditions; /* if not: those on which it would be, or 0 if there is a mismatch */

    /* The first mismatch, if there is one. */
    char reason[1000]; /* the fields below, as a sentence for people */
    pir_mismatch mismatch;
    pir_cause cause;
    bool differs;          /* the two really differ there; otherwise it is beyond the prover */
    bool in_later;         /* which of the two has the unseen write, or stops the gradient */
    const char *attribute; /* the first that differs, or NULL */
    const char *name;      /* of the output, input or parameter concerned; or NULL */
    size_t position;       /* in the list of inputs or outputs */
    pir_proof_op ops[2];   /* where the earlier and the later program part */
    pir_proof_op writer;   /* of an unseen write */
    const char *written;   /* the value that it writes, as printed */

    /* Without a mismatch: the identities that apply to more ops of one program than of the other.
     * Each is named like the rule that applies it, such as "scale-by-one". */
    const char *identities[PIR_MAX_IDENTITIES];
    size_t num_identities;

    /* Likewise, the names of the caller's rules that the verdict needs. */
    const char *const *rules;
    size_t num_rules;

    const pir_proof_rewrite *rewrites; /* all that the step made */
    size_t num_rewrites;
} pir_proof;

/* Tries to prove that `after` does what `before` does. Weights that both have are compared too.
 * Returns false only if it could not try. */
bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof);
/* The same, taking on trust that the two sides of each of these rules are equal. */
bool pir_prove_with_rules(const pir_module *before, const pir_module *after,
                          const pir_rules *const *rules, size_t count, pir_proof *proof);

/* Returns a copy, as pir_module_clone does, in which lowered, oneDNN and fused ops are spelt out as
 * the plain ops that a proof takes them for. One that no definition covers stays. It is for
 * running, and lets no gradient through. */
pir_module *pir_module_raise(const pir_module *module);

PIR_END_DECLS

#endif
