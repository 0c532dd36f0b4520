/* The inside of the pass manager. */
#ifndef PIR_TRANSFORMS_PASS_MANAGER_H
#define PIR_TRANSFORMS_PASS_MANAGER_H

#include "pirkit/passes.h"
#include "support/buffer.h"

enum {
    PIR_MAX_ROUNDS = 100, /* of what repeats until nothing changes; each leaves a valid program */
};

/* A pass to run, with its options; or a pipeline, with its steps. */
typedef struct pir_step {
    const pir_pass *pass;
    const char *spelling;
    const pir_attr **options;
    const pir_rule *rules; /* those in text, and then those in C */
    size_t num_rules;
    struct pir_step *inner;
    struct pir_step *next;
} pir_step;

typedef PIR_VECTOR(pir_rule_count) pir_rule_counts;

struct pir_pass_manager {
    pir_context *ctx;
    pir_arena arena;
    PIR_VECTOR(const pir_pass *) registered;
    PIR_VECTOR(pir_pass_hooks) hooks;
    PIR_VECTOR(pir_rules *) parsed; /* the `rules_text` of its steps */
    pir_step *steps;
    bool remarks;
    uint64_t max_rewrites;
    pir_rule_counts counts;
};

/* registry.c */

/* NULL, with no error, if there is none. */
const pir_pass *pir_pass_named(const pir_pass_manager *pm, const char *name);
/* Refuses, with an error, a rule of the pass `owner` that could never be tried. */
bool pir_check_rules(pir_context *ctx, const char *owner, const pir_rule *rules, size_t count);

/* rules_pass.c */

/* Sets the step's rules from its pass. */
bool pir_gather_rules(pir_pass_manager *pm, pir_step *step);

/* options.c */

/* The value of an option that is not given; NULL after an error. */
const pir_attr *pir_initial_option(pir_context *ctx, const pir_pass *pass,
                                   const pir_pass_option *option);
/* Reads `{name=value ...}` at `*text` into the step's options, and moves past it. */
bool pir_read_options(pir_context *ctx, pir_step *step, const char **text);

#endif
