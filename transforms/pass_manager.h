/* The inside of the pass manager. */
#ifndef PIR_TRANSFORMS_PASS_MANAGER_H
#define PIR_TRANSFORMS_PASS_MANAGER_H

#include "pirkit/passes.h"
#include "support/buffer.h"

/* A pass to run, with its options; or a pipeline, with its steps. */
typedef struct pir_step {
    const pir_pass *pass;
    const char *spelling;
    const pir_attr **options;
    struct pir_step *inner;
    struct pir_step *next;
} pir_step;

typedef PIR_VECTOR(pir_rule_count) pir_rule_counts;

struct pir_pass_manager {
    pir_context *ctx;
    pir_arena arena;
    PIR_VECTOR(const pir_pass *) registered;
    PIR_VECTOR(pir_pass_hooks) hooks;
    pir_step *steps;
    bool remarks;
    uint64_t max_rewrites;
    pir_rule_counts counts;
};

/* registry.c */

/* Refuses, with an error, a rule of the pass `owner` that could never be tried. */
bool pir_check_rules(pir_context *ctx, const char *owner, const pir_rule *rules, size_t count);

/* options.c */

/* The value of an option that is not given; NULL after an error. */
const pir_attr *pir_initial_option(pir_context *ctx, const pir_pass *pass,
                                   const pir_pass_option *option);
/* Reads `{name=value ...}` at `*text` into the step's options, and moves past it. */
bool pir_read_options(pir_context *ctx, pir_step *step, const char **text);

#endif
