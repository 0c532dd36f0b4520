/* The inside of the rewriter, and what only the built-in passes ask of it. */
#ifndef PIR_TRANSFORMS_REWRITER_H
#define PIR_TRANSFORMS_REWRITER_H

#include "analysis/hazards.h"
#include "analysis/liveness.h"
#include "analysis/lookahead.h"
#include "analysis/shapes.h"
#include "ir/builder.h"
#include "ir/diagnostic.h"
#include "pirkit/passes.h"

typedef PIR_VECTOR(pir_rule_count) pir_rule_counts;

struct pir_rewriter {
    /* For a whole run. */
    pir_module *module;
    pir_aliasing
        aliasing;      /* found when first needed, and kept from one pass of rules to the next */
    pir_shapes shapes; /* likewise */
    pir_lookahead lookahead; /* likewise */
    bool remarks;
    uint64_t rewrites_left;
    pir_rule_counts *counts;
    pir_op_list orphans;

    /* For one pass. */
    const pir_pass *pass;
    const double *options;
    void *state;      /* the pass's own */
    bool keeps_facts; /* it changed the module through the rewriter alone */

    /* For one try of a rule. */
    pir_op *op;
    uint32_t first_new; /* ops from this index on were built in this try */
    pir_op *resume;     /* the first op that it moved out of a region */
    pir_builder builder;
    bool declined;
    char reason[PIR_MAX_MESSAGE / 2];
};

/* Whether the rule that is being tried built `op`. */
static inline bool pir_rewriter_is_new(const pir_rewriter *rw, const pir_op *op)
{
    return op && op->index >= rw->first_new;
}

/* driver.c */

/* Finds the buffers and the lookahead if they are not known. */
bool pir_rewriter_need_facts(pir_rewriter *rw);
void pir_rewriter_forget_facts(pir_rewriter *rw);
/* Tries the rules on every op, and on the ops that they build. */
pir_rewrite pir_rewriter_apply(pir_rewriter *rw, const pir_rule *rules, size_t count);
/* Tries one rule on one op, within --max-rewrites, with its remark and its count. */
pir_rewrite pir_rewriter_try(pir_rewriter *rw, const pir_rule *rule, pir_op *op);

/* rewriter.c */

pir_rewrite pir_rewriter_decline_for(pir_rewriter *rw, pir_hazard hazard);
/* Declines, and returns true, if `value` may be written between `earlier` and the current op. */
bool pir_rewriter_written_since(pir_rewriter *rw, const pir_value *value, const pir_op *earlier);
/* What is known of `value` here; opaque after a failure, which stops the pass. */
const pir_abstract *pir_rewriter_abstract(pir_rewriter *rw, const pir_value *value);
/* Builds an op like `like`, with `value` for its operand `index`; returns its first result. */
pir_value *pir_rewriter_rebuild(pir_rewriter *rw, const pir_op *like, size_t index,
                                pir_value *value);
/* Like pir_rewriter_ints. */
bool pir_rewriter_list(pir_rewriter *rw, const pir_value *value, pir_ints *ints);
/* Like pir_rewriter_producer, for a built-in op. */
pir_op *pir_rewriter_producer_of(pir_rewriter *rw, const pir_value *value, pir_op_code code);

/* replace.c */

/* What stands in the way of replacing each result of `op` by the same result of `equivalent`. */
pir_hazard pir_rewriter_merge_hazard(pir_rewriter *rw, const pir_op *op, pir_op *equivalent);
/* Does so, where nothing does. */
pir_rewrite pir_rewriter_merge(pir_rewriter *rw, pir_op *op, pir_op *equivalent);
/* Like pir_rewriter_replace_all, where the results are other names for `values`. */
pir_rewrite pir_rewriter_replace_aliases(pir_rewriter *rw, pir_op *op, pir_value *const *values);
/* Replaces a branching op by the contents of `block`, one of its own. */
pir_rewrite pir_rewriter_inline(pir_rewriter *rw, pir_op *op, pir_block *block);

#endif
