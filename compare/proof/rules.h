/* Applies rules in text to terms. Terms are values and have no buffers, so no guard is needed. */
#ifndef PIR_COMPARE_PROOF_RULES_H
#define PIR_COMPARE_PROOF_RULES_H

#include "compare/proof/identities.h"
#include "dialects/patterns/match.h"

enum {
    PIR_MAX_THEORY_FILES = 16
};

struct pir_run;

/* The text of each file in definitions/, and then NULL. */
extern const char *const pir_definitions[];

typedef struct pir_lemma {
    const pir_pattern *pattern;
    bool is_off;
    bool has_fired;
} pir_lemma;

typedef PIR_VECTOR(pir_lemma) pir_lemmas;

/* Every rule that the prover knows. Start one zeroed, and free it even after a failure. */
typedef struct pir_theory {
    pir_lemmas given; /* by the caller */
    pir_lemmas builtin;
    pir_lemmas definitions; /* of fused ops, and algebra that holds over the real numbers */
    pir_rules *files[PIR_MAX_THEORY_FILES];
    size_t num_files;
} pir_theory;

/* The caller's rules start turned off, and the definitions are read only when they are needed. */
bool pir_theory_start(pir_theory *theory, pir_context *ctx, const pir_rules *const *files,
                      size_t count);
bool pir_theory_add_definitions(pir_theory *theory, pir_context *ctx);
void pir_theory_free(pir_theory *theory);

/* Right sides are built as ops, in a module apart, and run like any others. */
typedef struct pir_drafts {
    pir_module *module;
    PIR_VECTOR(const pir_term *) terms; /* by the index of a value */
    size_t depth;
    size_t count; /* for the op of the program that is being run */
} pir_drafts;

/* drafts.c */

/* Returns false if rules have gone too far. */
bool pir_start_drafting(struct pir_run *run, pir_builder *b);
/* A value for drafts to read, which holds `term`. */
pir_value *pir_draft_of(struct pir_run *run, pir_builder *b, const pir_term *term);
typedef void pir_draft_fn(const pir_op *op, const pir_term *call, void *user);
/* Runs the drafts after `before`, and returns what `wanted` then holds, or NULL. `visit`, which may
 * be NULL, sees each before its results get their normal forms. */
const pir_term *pir_run_drafts(struct pir_run *run, const pir_op *before, const pir_value *wanted,
                               pir_draft_fn *visit, void *user);

/* joins.c: as the functions of identities.h, for result `index`. */
pir_normal pir_joined_form(struct pir_run *run, const pir_op *op, const pir_term *result,
                           size_t index);

/* subject.c */

typedef struct pir_term_subject {
    pir_subject subject;
    struct pir_run *run;
} pir_term_subject;

/* The handle of a node is a result of its op, as it is before its normal form. */
void pir_start_term_subject(pir_term_subject *s, struct pir_run *run);
/* Lets later matches find `raw`, which now has its normal form. */
void pir_index_result(struct pir_run *run, const pir_term *raw, size_t index);

/* rules.c */

/* What the first rule that matches makes of `result`; the term is NULL if none does. */
pir_normal pir_apply_lemmas(struct pir_run *run, pir_lemmas *lemmas, const pir_term *result,
                            size_t index);

#endif
