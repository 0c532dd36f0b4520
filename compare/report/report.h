/* What the forms of a report share. */
#ifndef PIR_COMPARE_REPORT_REPORT_H
#define PIR_COMPARE_REPORT_REPORT_H

#include "compare/diff/diff.h"
#include "printer/text.h"
#include "support/visible.h"

extern const char *const pir_change_names[PIR_NUM_CHANGE_KINDS];
extern const char pir_change_marks[PIR_NUM_CHANGE_KINDS];

static inline bool pir_step_is_idle(const pir_report_step *step)
{
    return !step->is_unloaded && (!step->diff || pir_diff_is_empty(step->diff));
}

/* Copies a step, with a diff that lasts until the next call. */
static inline bool pir_load_step(const pir_step_report *report, size_t index, pir_report_step *step)
{
    *step = report->steps[index];
    return !step->is_unloaded || (step->diff = report->load(index, report->user));
}

/* The op that stands for a change: the later one, unless it was removed. */
static inline const pir_op *pir_changed_op(const pir_change *change)
{
    return change->kind == PIR_REMOVED ? change->before : change->after;
}

typedef struct pir_name_count {
    const char *name;
    size_t counts[PIR_NUM_CHANGE_KINDS];
} pir_name_count;

typedef PIR_VECTOR(pir_name_count) pir_name_counts;

/* Whether it is a change, and to one of the ops that the report is about. */
bool pir_report_shows(const pir_step_report *report, const pir_change *change);
/* Counts those changes of the step by kind, and returns their sum. */
size_t pir_count_changes(const pir_step_report *report, const pir_report_step *step,
                         size_t counts[PIR_NUM_CHANGE_KINDS]);
/* Counts them by the name of the op, in the order in which those first come. */
bool pir_count_by_name(pir_context *ctx, const pir_step_report *report, const pir_report_step *step,
                       pir_name_counts *counts);

/* Puts that the op has moved, and what pir_put_differences says. */
void pir_put_description(pir_buffer *out, const pir_diff *diff, const pir_change *change,
                         bool names_only);

/* listing.c */

/* A program's text, cut before each op. */
typedef struct pir_listing {
    pir_buffer text;
    pir_text_range *ranges;
} pir_listing;

bool pir_listing_of(pir_listing *listing, const pir_module *module);
void pir_listing_free(pir_listing *listing);
/* The op's own line, with its indent and no newline. */
pir_span pir_listing_line(const pir_listing *listing, const pir_op *op);
/* The same up to its attributes. */
pir_span pir_listing_head(const pir_listing *listing, const pir_op *op);
/* Puts the lines of braces and block arguments between the change's op and the next, each after
 * the mark of the op that it belongs to. `listing` is of the side of pir_changed_op. */
void pir_put_braces(pir_buffer *out, const pir_listing *listing, const pir_diff *diff,
                    const pir_change *change);

/* chain.c */

typedef struct pir_step_link {
    const pir_report_step *step; /* NULL for an idle one, which is in no chain; may be unloaded */
    uint64_t outlines[2];
    uint64_t last_text; /* the hash of its later program, once that is on the page */
    struct pir_step_link *previous;
    struct pir_step_link *next;
} pir_step_link;

/* A hash of the ops' names and types. Programs that share it have like ops in like places. */
uint64_t pir_outline_of(const pir_module *module);
/* Returns a link for each step, for the caller to free. */
pir_step_link *pir_link_steps(pir_context *ctx, const pir_step_report *report);

/* terminal.c */

extern const char *const pir_change_colours[PIR_NUM_CHANGE_KINDS];

void pir_put_step_name(pir_buffer *out, const pir_report_step *step);
void pir_put_ending(pir_buffer *out, const pir_step_report *report, size_t folded);
void pir_put_summary(pir_buffer *out, const pir_step_report *report, bool with_idle);

/* unified.c */

typedef struct pir_row_writer {
    pir_buffer *out;
    const pir_step_report *report;
    const pir_diff *diff;
    pir_listing listings[2];
    pir_buffer scratch;
} pir_row_writer;

/* Finish it even if this fails. */
bool pir_row_writer_start(pir_row_writer *w, pir_buffer *out, const pir_step_report *report,
                          const pir_diff *diff);
void pir_row_writer_finish(pir_row_writer *w);
void pir_put_op_line(pir_row_writer *w, pir_change_kind kind, int side, const pir_op *op);
/* The op's line, and under it what differs. `heir` may be NULL. */
void pir_put_row(pir_row_writer *w, const pir_change *change, const pir_op *heir);
void pir_put_unified(pir_buffer *out, const pir_step_report *report, const pir_report_step *step);

/* verdicts.c */

void pir_put_short_verdict(pir_buffer *out, const pir_proof *proof);
void pir_put_proofs(pir_buffer *out, const pir_step_report *report, pir_report_form form);
void pir_put_proof_json(pir_buffer *out, const pir_proof *proof);

/* data.c */

/* Puts `opening`, and then `text` as a JSON string, or null. */
void pir_put_member(pir_buffer *out, const char *opening, const char *text);
/* Text that is not UTF-8 loses its upper bytes. */
void pir_put_string(pir_buffer *out, pir_span text);
/* With `links`, it has the programs that the page shows. */
void pir_put_report_json(pir_buffer *out, const pir_step_report *report, pir_step_link *links);

/* page.c */

/* `step` is that of the link, and loaded. */
void pir_put_programs(pir_buffer *out, const pir_step_report *report, const pir_report_step *step,
                      pir_step_link *link);
void pir_put_report_page(pir_buffer *out, const pir_step_report *report);

#endif
