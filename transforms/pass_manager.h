/* The inside of the pass manager. */
#ifndef PIR_TRANSFORMS_PASS_MANAGER_H
#define PIR_TRANSFORMS_PASS_MANAGER_H

#include "transforms/rewriter.h"

/* A pass to run, with its options; or a pipeline, with its steps. */
typedef struct pir_step {
    const pir_pass *pass;
    const char *spelling;
    double *options;
    struct pir_step *inner;
    struct pir_step *next;
} pir_step;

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

#endif
