/* Passes, pipelines and the pass manager. */
#ifndef PIRKIT_PASSES_H
#define PIRKIT_PASSES_H

#include "pirkit/rewriter.h"

PIR_BEGIN_DECLS

/* An option is a number of 0 or more, given as `pass{name=value}`. */
typedef struct pir_pass_option {
    const char *name;
    double initial;
    const char *summary;
} pir_pass_option;

/* A pass has rules, a function or a pipeline. */
typedef struct pir_pass {
    const char *name;
    const char *alias; /* may be NULL */
    const char *summary;
    const pir_pass_option *options;
    size_t num_options;

    /* Tried on every op, inside `if` and `while` too. */
    const pir_rule *rules;
    size_t num_rules;

    /* Runs in place of the rules, may change the module directly, and says whether it did. */
    pir_rewrite (*run)(pir_rewriter *rw, pir_module *module);

    /* Other passes, as for pir_pass_manager_add, and whether to run them until nothing changes. */
    const char *pipeline;
    bool repeat;
} pir_pass;

typedef struct pir_pass_manager pir_pass_manager;

/* Returns a manager that knows the built-in passes and has none to run yet. The caller destroys
 * it before `ctx`. */
pir_pass_manager *pir_pass_manager_create(pir_context *ctx);
/* Accepts NULL. */
void pir_pass_manager_destroy(pir_pass_manager *pm);

/* Makes `pass` known by name. The manager borrows it. */
bool pir_pass_manager_register(pir_pass_manager *pm, const pir_pass *pass);
/* The known passes by number, then NULL. */
const pir_pass *pir_pass_manager_known(const pir_pass_manager *pm, size_t index);
/* The known pass with this name or alias. Reports an error if there is none. */
const pir_pass *pir_pass_manager_find(const pir_pass_manager *pm, const char *name);

/* Appends passes to run, as in "cse,identity_op_clean_pass{tolerance=1e-6}" or "O". */
bool pir_pass_manager_add(pir_pass_manager *pm, const char *passes);

/* What a hook is told. It borrows this for the call only. */
typedef struct pir_pass_event {
    const pir_pass *pass;
    const char *spelling; /* the pass with its options, as pir_pass_manager_add takes it */
    const pir_module *module;
    bool changed;   /* after a pass */
    double seconds; /* after a pass: the thread's CPU time for it and the verifier */
} pir_pass_event;

/* Each hook may be NULL. One that returns false stops the run, and should report why. */
typedef struct pir_pass_hooks {
    bool (*before)(const pir_pass_event *event, void *user);
    bool (*after)(const pir_pass_event *event, void *user);
    /* In place of `after`, when the pass or the verifier after it has failed. */
    void (*failed)(const pir_pass_event *event, void *user);
    void *user;
} pir_pass_hooks;

bool pir_pass_manager_add_hooks(pir_pass_manager *pm, const pir_pass_hooks *hooks);
/* Reports a remark each time a rule fires or declines. */
void pir_pass_manager_set_remarks(pir_pass_manager *pm, bool on);
/* Lets each run make only its first `count` rewrites. */
void pir_pass_manager_set_max_rewrites(pir_pass_manager *pm, uint64_t count);

/* Runs the passes, and the verifier after each one that changed something. After a failure the
 * module may be partly rewritten. */
bool pir_pass_manager_run(pir_pass_manager *pm, pir_module *module);

typedef struct pir_rule_count {
    const char *pass;
    const char *rule;
    uint64_t fired;
    uint64_t declined;
} pir_rule_count;

/* The counts over all runs so far, valid until the next run. */
const pir_rule_count *pir_pass_manager_statistics(const pir_pass_manager *pm, size_t *count);

/* Runs `passes`, as for pir_pass_manager_add, in one call. */
bool pir_module_run_passes(pir_module *module, const char *passes);

PIR_END_DECLS

#endif
