/* Passes, pipelines and the pass manager. */
#ifndef PIRKIT_PASSES_H
#define PIRKIT_PASSES_H

#include "pirkit/rewriter.h"

PIR_BEGIN_DECLS

typedef enum pir_option_kind {
    PIR_OPTION_NUMBER, /* of 0 or more */
    PIR_OPTION_FLAG,   /* 1, 0, true or false; the name alone means true */
    PIR_OPTION_TEXT,   /* a word, or anything in double quotes */
    PIR_OPTION_ATTR,   /* any attribute as dumps show it, such as -1, [0,2,1] or float16 */
} pir_option_kind;

/* Given as `pass{name=value}`. */
typedef struct pir_pass_option {
    const char *name;
    double initial; /* of a number or a flag */
    const char *summary;
    pir_option_kind kind;
    const char *initial_text; /* of the other kinds; NULL gives "" or a null attribute */
} pir_pass_option;

/* A pass has rules, a function or a pipeline. */
struct pir_pass {
    const char *name;
    const char *alias; /* may be NULL */
    const char *summary;
    const pir_pass_option *options;
    size_t num_options;

    /* Tried on every op, inside `if` and `while` too. */
    const pir_rule *rules;
    size_t num_rules;

    /* Runs in place of the rules. It may apply rules, and may change the module directly, with no
     * guard but the verifier. An edit counts as a change whatever it returns. */
    pir_rewrite (*run)(pir_rewriter *rw, pir_module *module);

    /* Other passes, as for pir_pass_manager_add, and whether to run them until nothing changes. */
    const char *pipeline;
    bool repeat;

    void *user;
    /* Each run of the pass gets this many zeroed bytes, from pir_rewriter_state. */
    size_t state_size;
    /* Called before and after each run of its rules or function; `end` even after a failure, that
     * of `begin` included. Either may be NULL. */
    bool (*begin)(pir_rewriter *rw);
    void (*end)(pir_rewriter *rw);

    /* Rules in the syntax of docs/rules.md, tried before `rules`; may be NULL. */
    const char *rules_text;
};

typedef struct pir_pass_manager pir_pass_manager;

/* Returns a manager that knows the built-in passes and has none to run yet. The caller destroys
 * it before `ctx`. */
pir_pass_manager *pir_pass_manager_create(pir_context *ctx);
/* Accepts NULL. */
void pir_pass_manager_destroy(pir_pass_manager *pm);

/* Makes `pass` known by name. The manager borrows it. */
bool pir_pass_manager_register(pir_pass_manager *pm, const pir_pass *pass);
/* Makes known a pass that applies `rules` until nothing changes, and returns it. It is named after
 * their file, as in "fuse.rules". The manager borrows them. */
const pir_pass *pir_pass_manager_register_rules(pir_pass_manager *pm, const pir_rules *rules);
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

/* A rule has fired or declined. A hook borrows this for the call only, but the ops last as long as
 * their module, erased ones too. */
typedef struct pir_rewrite_event {
    const pir_pass *pass;
    const pir_rule *rule;
    const pir_op *op;        /* that it was tried on */
    pir_reason reason;       /* PIR_NO_REASON if it fired */
    const pir_op *writer;    /* the op whose write is the reason, or NULL */
    const char *explanation; /* the reason, for people */
    const pir_op *const *built;
    size_t num_built;
    const pir_op *const *erased; /* without the ops inside them */
    size_t num_erased;
} pir_rewrite_event;

/* Each hook may be NULL, and must not edit the module. One that returns false stops the run, and
 * should report why. */
typedef struct pir_pass_hooks {
    bool (*before)(const pir_pass_event *event, void *user);
    bool (*after)(const pir_pass_event *event, void *user);
    /* In place of `after`, when the pass or the verifier after it has failed. */
    void (*failed)(const pir_pass_event *event, void *user);
    void *user;
    bool (*rewrite)(const pir_rewrite_event *event, void *user);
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
