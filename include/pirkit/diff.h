/* What differs between two programs. Both must belong to one context. docs/pir-diff.md says how
 * ops are matched. */
#ifndef PIRKIT_DIFF_H
#define PIRKIT_DIFF_H

#include "pirkit/proof.h"

PIR_BEGIN_DECLS

typedef enum pir_change_kind {
    PIR_UNCHANGED,
    PIR_REMOVED,
    PIR_ADDED,
    PIR_CHANGED, /* in attributes or types, or renamed to another form of itself */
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

/* Reports */

/* What one pass did. */
typedef struct pir_report_step {
    const char *pass;
    const char *scope;      /* the op that it ran on; may be NULL */
    const pir_diff *diff;   /* NULL if the two programs are the same text */
    const pir_proof *proof; /* NULL if none was tried */
    size_t dumps[2];        /* the numbers of its two programs in their log, from 1; or 0 */
    const char *rank;       /* the label of its dumps, in a log that mixes several; or NULL */
    bool is_unloaded;       /* it changed something, and the report's `load` gives its diff */
} pir_report_step;

typedef struct pir_step_report {
    const char *title;
    const pir_report_step *steps;
    size_t num_steps;
    const char *unfinished; /* a pass whose dump never came; may be NULL */
    bool colour;
    bool hide_attrs; /* in a terminal: leave attributes out, and only name those that differ */
    /* If there are any, only changes to these ops are counted and shown; verdicts and the page's
     * programs stay whole. A name without its dialect, as "add", stands for all forms of the op. */
    const char *const *ops;
    size_t num_ops;
    /* For more steps than fit in memory. The diff need last only until the next call. Returns NULL
     * after an error. */
    const pir_diff *(*load)(size_t step, void *user);
    void *user;
} pir_step_report;

typedef enum pir_report_form {
    PIR_REPORT_STAT,   /* a line a step */
    PIR_REPORT_FULL,   /* a line for each step that changed something, then their unified diffs */
    PIR_REPORT_PROOFS, /* a verdict for each step that changed something */
    PIR_REPORT_JSON,
    PIR_REPORT_HTML,            /* one page that needs no other file */
    PIR_REPORT_REWRITES,        /* the rewrites that each step's proof lists */
    PIR_REPORT_JUDGED_REWRITES, /* the same, with all verdicts */
} pir_report_form;

/* Returns false if it reported an error or `write` failed. */
bool pir_write_report(pir_context *ctx, const pir_step_report *report, pir_report_form form,
                      pir_write_fn *write, void *user);

/* Writes the history of the op that defines `value`, such as "%3", in `program`: the ops that it
 * came from, each step that changed it, and what became of it. `program` is dump number `dump` of
 * the log, by the numbers in the report's steps. Returns false if it reported an error or `write`
 * failed. */
bool pir_write_trace(const pir_step_report *report, size_t dump, const pir_module *program,
                     const char *value, pir_write_fn *write, void *user);

PIR_END_DECLS

#endif
