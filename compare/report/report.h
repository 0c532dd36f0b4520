/* What the forms of a report share. */
#ifndef PIR_COMPARE_REPORT_REPORT_H
#define PIR_COMPARE_REPORT_REPORT_H

#include "pirkit/diff.h"
#include "printer/text.h"

extern const char *const pir_change_names[PIR_NUM_CHANGE_KINDS];

static inline bool pir_step_is_idle(const pir_report_step *step)
{
    return !step->diff || pir_diff_is_empty(step->diff);
}

static inline size_t pir_step_count(const pir_report_step *step, pir_change_kind kind)
{
    return step->diff ? pir_diff_count(step->diff, kind) : 0;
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

/* Counts the step's changes by the name of the op, in the order in which those first come. */
bool pir_count_by_name(pir_context *ctx, const pir_report_step *step, pir_name_counts *counts);

/* A program's text, cut before each op. */
typedef struct pir_listing {
    pir_buffer text;
    pir_text_range *ranges;
} pir_listing;

bool pir_listing_of(pir_listing *listing, const pir_module *module);
void pir_listing_free(pir_listing *listing);
/* The op's lines, with those of braces and arguments up to the next op, and no final newline. */
pir_span pir_listing_lines(const pir_listing *listing, const pir_op *op);

/* Puts what pir_diff_describe says. */
void pir_put_description(pir_buffer *out, const pir_diff *diff, const pir_change *change);

/* terminal.c */

extern const char *const pir_change_colours[PIR_NUM_CHANGE_KINDS];

void pir_put_plain(pir_buffer *out, pir_span text);
void pir_put_step_name(pir_buffer *out, const pir_report_step *step);
void pir_put_ending(pir_buffer *out, const pir_step_report *report, size_t folded);
void pir_put_summary(pir_buffer *out, const pir_step_report *report, bool with_idle);
void pir_put_unified(pir_buffer *out, const pir_report_step *step, bool colour);

/* verdicts.c */

void pir_put_short_verdict(pir_buffer *out, const pir_proof *proof);
void pir_put_proofs(pir_buffer *out, const pir_step_report *report, pir_report_form form);
void pir_put_proof_json(pir_buffer *out, const pir_proof *proof);

/* data.c */

/* Puts `opening`, and then `text` as a JSON string, or null. */
void pir_put_member(pir_buffer *out, const char *opening, const char *text);
void pir_put_report_json(pir_buffer *out, const pir_step_report *report, bool with_programs);
void pir_put_report_page(pir_buffer *out, const pir_step_report *report);

#endif
