/* Rewrite rules. A rule states its algebra and changes the program only through the rewriter,
 * which owns the guards that all rules share: writes, sharing, loops, outputs and gradients. */
#ifndef PIRKIT_REWRITER_H
#define PIRKIT_REWRITER_H

#include "pirkit/analysis.h"
#include "pirkit/builder.h"
#include "pirkit/ops.h"
#include "pirkit/reasons.h"

PIR_BEGIN_DECLS

typedef struct pir_rewriter pir_rewriter;
typedef struct pir_pass pir_pass;

typedef enum pir_rewrite {
    PIR_NO_MATCH, /* the program is as it was */
    PIR_REWRITTEN,
    PIR_FAILED, /* an error was reported, and the pass stops */
} pir_rewrite;

typedef struct pir_rule {
    const char *name; /* statistics borrow it */
    const char *root; /* the names of the ops to try it on, between spaces; NULL for every op */
    pir_rewrite (*apply)(pir_rewriter *rw, pir_op *op);
    pir_traits traits; /* if not 0, it is tried only on ops that have one of these */
    void *user;
} pir_rule;

/* The running pass */

pir_module *pir_rewriter_module(const pir_rewriter *rw);
pir_context *pir_rewriter_context(const pir_rewriter *rw);
const pir_pass *pir_rewriter_pass(const pir_rewriter *rw);
/* The rule that is being tried, or NULL. */
const pir_rule *pir_rewriter_rule(const pir_rewriter *rw);
/* The pass's `state_size` bytes. */
void *pir_rewriter_state(const pir_rewriter *rw);
/* The rewriter owns it, and keeps it up to date through its own changes. */
pir_analysis *pir_rewriter_analysis(pir_rewriter *rw);

/* The value of one of the pass's options: as a number, or as an attribute of the option's kind.
 * Asking for an option that it does not have is an error. */
double pir_rewriter_option(const pir_rewriter *rw, const char *name);
const pir_attr *pir_rewriter_option_attr(const pir_rewriter *rw, const char *name);

/* Gives the reason that --remarks shows, and returns PIR_NO_MATCH.
 * An earlier reason, of the rule's or of a guard's, stays. */
pir_rewrite pir_rewriter_decline(pir_rewriter *rw, const char *format, ...) PIR_PRINTF(2, 3);
/* Why the last change that the rule asked for was declined; before any, the first reason given. */
pir_reason pir_rewriter_reason(const pir_rewriter *rw);

/* Looking at what the current op reads. Each accepts NULL, and declines if a guard stops it. */

/* The op that computed `value`, if it is named `name` (any, if NULL), is not opaque, and nothing
 * writes the value between there and the current op. Otherwise NULL. */
pir_op *pir_rewriter_producer(pir_rewriter *rw, const pir_value *value, const char *name);
/* An operand of the earlier op `producer`, if the current op could read it: nothing writes it in
 * between, it shares no buffer, and `producer` stops no gradient. Otherwise NULL. */
pir_value *pir_rewriter_look_through(pir_rewriter *rw, const pir_op *producer, size_t operand);
/* Whether `value` may be written between `earlier` and the current op; outside a rule, ever. Here
 * and above, the other op may also come after the current one. */
bool pir_rewriter_written_since(pir_rewriter *rw, const pir_value *value, const pir_op *earlier);
/* As pir_analysis_type and pir_analysis_abstract. Paddle records some sizes wrongly, so a rule asks
 * these and not pir_value_type. They know nothing of what the rule has built. */
const pir_type *pir_rewriter_type(pir_rewriter *rw, const pir_value *value);
const pir_abstract *pir_rewriter_abstract(pir_rewriter *rw, const pir_value *value);
/* Whether `value` is a constant whose elements all equal one real number. */
bool pir_rewriter_splat(pir_rewriter *rw, const pir_value *value, double *number);
/* Whether `value` is a constant of at most `capacity` integers, and at most 64. */
bool pir_rewriter_ints(pir_rewriter *rw, const pir_value *value, int64_t *values, size_t capacity,
                       size_t *count);
/* As pir_analysis_weight, where a rule could build a new weight in its place. */
const pir_weight *pir_rewriter_weight(pir_rewriter *rw, const pir_value *value);

/* Building */

/* In a rule, a builder that inserts before the current op, and must stay there. What the rule
 * has built and not used is erased when it makes its change, or returns without one; it builds only
 * ops without effects or regions. They get the place and the struct_name of the op that they
 * replace. To a builder a NULL operand is an error, so finish matching first.
 *
 * Outside a rule, a builder that starts at the end of the module, and may build anything. */
pir_builder *pir_rewriter_builder(pir_rewriter *rw);

/* Builds a parameter like the parameter `like`, with a copy of `data` for its weight. It is named
 * after `like` and its contents, as NAME.SUFFIX_HASH. */
pir_value *pir_rewriter_add_weight(pir_rewriter *rw, const pir_value *like, const char *suffix,
                                   const pir_type *type, const void *data);

/* The same for a weight that comes from no one parameter, named constant.folded_HASH. Declines
 * inside a region, and in a program whose weights are not at hand. */
pir_value *pir_rewriter_add_constant(pir_rewriter *rw, const pir_type *type, const void *data,
                                     bool is_trained);

/* Changing the current op. A rule returns what one of these gives. Each declines if the change
 * could alter what the program does, and erases the ops without effects that it leaves unused. An
 * op with an effect cannot be replaced, unless that is a write which only its results see.
 *
 * After PIR_NO_MATCH the rule may ask for another change. After PIR_FAILED the pass stops, whatever
 * the rule returns. */

/* Replaces the op's first result by `value`, which equals it bit for bit, and erases the op.
 * Declines if another result is used. */
pir_rewrite pir_rewriter_replace(pir_rewriter *rw, pir_op *op, pir_value *value);
/* The same for a `value` that may differ in the sign of a zero. */
pir_rewrite pir_rewriter_replace_up_to_zero_sign(pir_rewriter *rw, pir_op *op, pir_value *value);
/* The same with a value for each result; NULL for one that is unused. */
pir_rewrite pir_rewriter_replace_all(pir_rewriter *rw, pir_op *op, pir_value *const *values);
/* The same with the results of `other`, in their order. */
pir_rewrite pir_rewriter_replace_with_op(pir_rewriter *rw, pir_op *op, const pir_op *other);
/* Replaces the current op and others of its block, all or none. `values` has one for each result of
 * each op in turn; NULL for one that only these ops use. List each op once. A NULL op is no match,
 * and one of another block is declined. */
pir_rewrite pir_rewriter_replace_ops(pir_rewriter *rw, pir_op *const *ops, size_t count,
                                     pir_value *const *values);
/* Replaces a branching op by the contents of `block`, the one of its own that is sure to run. */
pir_rewrite pir_rewriter_inline(pir_rewriter *rw, pir_op *op, pir_block *block);
/* Erases the op. Declines if a result is used. */
pir_rewrite pir_rewriter_erase(pir_rewriter *rw, pir_op *op);

typedef struct pir_op_change {
    const char *name;            /* NULL keeps the name */
    pir_value *const *operands;  /* NULL keeps them; otherwise as many as the op has */
    const pir_named_attr *attrs; /* to set; a NULL value removes one */
    size_t num_attrs;
} pir_op_change;

/* Changes the op in place, so that it gives the same results bit for bit. An op with an effect
 * keeps its name and its effect, and each of its new operands must equal the old one. */
pir_rewrite pir_rewriter_modify(pir_rewriter *rw, pir_op *op, const pir_op_change *change);

/* For a pass's `run` function. These have remarks and statistics, and heed --max-rewrites. */

/* Tries the rules on every op, inside `if` and `while` too, and on the ops that they build. */
pir_rewrite pir_rewriter_apply(pir_rewriter *rw, const pir_rule *rules, size_t count);
/* Tries one rule on one op. */
pir_rewrite pir_rewriter_try(pir_rewriter *rw, const pir_rule *rule, pir_op *op);

typedef enum pir_needs {
    PIR_OUTPUTS_AND_EFFECTS, /* inputs too */
    PIR_OUTPUTS_ONLY,        /* which may change what the program does */
} pir_needs;

/* Erases every op that is not needed, as the rule "dead-op". */
pir_rewrite pir_rewriter_erase_dead(pir_rewriter *rw, pir_needs needs);

PIR_END_DECLS

#endif
