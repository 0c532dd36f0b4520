/* The inside of the rewriter. */
#ifndef PIR_TRANSFORMS_REWRITER_H
#define PIR_TRANSFORMS_REWRITER_H

#include "analysis/analysis.h"
#include "analysis/liveness.h"
#include "ir/builder.h"
#include "ir/diagnostic.h"
#include "ir/edit.h"
#include "transforms/pass_manager.h"

/* `value` is to take over uses of `old`. */
typedef struct pir_substitution {
    pir_value *old;
    pir_value *value;
    pir_likeness likeness;
} pir_substitution;

/* One try of a rule on an op. The ops that it builds are its drafts, until it commits to them. */
typedef struct pir_attempt {
    const pir_rule *rule;
    pir_op *op;
    pir_op *next;      /* where the driver goes on */
    pir_op *resume;    /* or here, at an op that was built, changed or moved out of a region */
    size_t num_ops;    /* that the module had */
    uint64_t revision; /* of the module, apart from the rule's own edits */
    pir_hazard hazard;
    bool committed;
} pir_attempt;

struct pir_rewriter {
    /* For a whole run. */
    pir_pass_manager *pm;
    pir_module *module;
    pir_analysis analysis; /* kept from one pass to the next */
    uint64_t rewrites_left;
    bool is_watched; /* for remarks, or by a hook */
    PIR_VECTOR(pir_substitution) substitutions;
    pir_op_list orphans;
    pir_op_list built;  /* by this try, if it is watched */
    pir_op_list erased; /* likewise */

    /* For one pass. */
    const pir_step *step;
    void *state;
    pir_map bound_names; /* of inputs, outputs and parameters, once a new weight needs them */
    pir_builder builder; /* any failure sticks in it */
    const pir_rule *last_fired;
    bool is_retrying; /* so that a rule that declines again is not told again */

    pir_attempt attempt; /* zeroed between tries */
    char explanation[PIR_MAX_MESSAGE / 2];
};

static inline bool pir_is_draft(const pir_rewriter *rw, const pir_op *op)
{
    return op && op->index >= rw->module->first_draft;
}

static inline bool pir_rewriter_failed(const pir_rewriter *rw)
{
    return rw->builder.failed || rw->analysis.failed;
}

/* Stops the pass after an error that has been reported, whatever the rule goes on to return. */
static inline pir_rewrite pir_rewriter_stop(pir_rewriter *rw)
{
    rw->builder.failed = true;
    return PIR_FAILED;
}

static inline pir_rewrite pir_rewriter_no_match(const pir_rewriter *rw)
{
    return pir_rewriter_failed(rw) ? PIR_FAILED : PIR_NO_MATCH;
}

static inline bool pir_op_reads(const pir_op *op, const pir_value *value)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) == value)
            return true;
    return false;
}

/* rewriter.c */

/* Reports that the pass uses the rewriter wrongly, stops it, and returns PIR_FAILED. */
pir_rewrite pir_rewriter_refuse(pir_rewriter *rw, const char *format, ...) PIR_PRINTF(2, 3);
pir_rewrite pir_rewriter_decline_for(pir_rewriter *rw, pir_hazard hazard);
/* An op that may write `value`, which may be NULL, between the current op and `other`, whichever
 * comes first; or NULL. The analyses know all three. */
const pir_op *pir_writer_from_here(const pir_rewriter *rw, const pir_value *value,
                                   const pir_op *other);

/* remarks.c */

/* Counts the try that has just ended, and tells those who watch. */
bool pir_rewriter_record(pir_rewriter *rw, bool fired);

/* Reports that the rule that fired last never stops. A rule in C is told by `op`. */
bool pir_rewriter_report_endless(const pir_rewriter *rw, const pir_op *op);

/* drafts.c */

/* Checks that `op` is the rule's, and that the rule has changed nothing yet. */
bool pir_rewriter_may_change(pir_rewriter *rw, const pir_op *op);
/* The same, and tells the analyses of the drafts. */
bool pir_rewriter_prepare(pir_rewriter *rw, const pir_op *op);
/* What keeps the drafts from reading their operands in the place of the current op. */
pir_reason pir_drafts_hazard(const pir_rewriter *rw);
/* Gives the drafts the annotations of what they are to replace. */
bool pir_annotate_drafts(pir_rewriter *rw);
/* Erases the unneeded drafts from `last` backwards, and has the driver go on at the rest. */
bool pir_sweep_drafts(pir_rewriter *rw, pir_op *last);
/* Once the uses have moved, makes ordinary ops of the drafts that are needed. */
bool pir_rewriter_commit(pir_rewriter *rw);

/* erase.c */

/* Whether the op does more than give its results. */
bool pir_has_effect(const pir_op *op);
/* What keeps an op whose results are no longer needed. */
pir_reason pir_erasure_hazard(const pir_rewriter *rw, const pir_op *op);
bool pir_rewriter_drop(pir_rewriter *rw, pir_op *op);
/* Notes the producers of what `op` reads, as it is about to stop reading it. */
bool pir_note_orphans(pir_rewriter *rw, const pir_op *op);
/* Erases `op`, if it is not NULL, and the noted ops that are left unused. This ends a change. */
pir_rewrite pir_rewriter_finish(pir_rewriter *rw, pir_op *op);

/* substitute.c */

/* Whether `value` is defined before `op`, and in scope there. */
bool pir_is_visible_at(const pir_rewriter *rw, const pir_value *value, const pir_op *op);
/* Adds a substitution, unless nothing needs `old`. */
bool pir_plan_substitution(pir_rewriter *rw, pir_value *old, pir_value *value,
                           pir_likeness likeness);
/* What stands in the way of the planned ones; with `distinct`, no two have the same value. If
 * nothing does, the analyses take them as made. */
pir_hazard pir_accept_substitutions(pir_rewriter *rw, bool distinct);
void pir_substitute_all_uses(const pir_rewriter *rw);

#endif
