/* The analyses of one module, kept for as long as they hold. */
#ifndef PIR_ANALYSIS_ANALYSIS_H
#define PIR_ANALYSIS_ANALYSIS_H

#include "analysis/lookahead.h"
#include "analysis/shapes.h"
#include "pirkit/analysis.h"

struct pir_analysis {
    const pir_module *module;
    uint64_t revision; /* of the module, for which the rest holds */
    pir_aliasing aliasing;
    pir_shapes shapes;       /* found on demand */
    pir_lookahead lookahead; /* started by the rewriter */
    bool failed;
    bool recovers; /* from a failure, at the next edit; a pass's does not */
};

void pir_analysis_forget(pir_analysis *a);
bool pir_analysis_restart(pir_analysis *a);

/* Makes sure of `aliasing`. */
static inline bool pir_analysis_refresh(pir_analysis *a)
{
    return a->aliasing.module && a->revision == a->module->revision ? !a->failed
                                                                    : pir_analysis_restart(a);
}

/* Whether `value`, which may be NULL, is in the module now. */
static inline bool pir_is_in_module(const pir_value *value, const pir_module *module)
{
    const pir_block *block = !value          ? NULL
                             : value->is_arg ? pir_value_block(value)
                                             : pir_defining_op(value)->block;
    return block && block->module == module;
}

/* The op of a result, or the op around an argument; NULL for an argument of the module. */
static inline const pir_op *pir_owner_of(const pir_value *value)
{
    return value->is_arg ? pir_block_parent(pir_value_block(value)) : pir_defining_op(value);
}

/* Nothing is known yet of a rule's drafts. */
static inline bool pir_analysis_knows_op(const pir_analysis *a, const pir_op *op)
{
    return op && op->block && op->block->module == a->module && op->index < a->module->first_draft;
}

/* Refreshes, and says whether `aliasing` holds the value. Either may be NULL. */
bool pir_analysis_knows(pir_analysis *a, const pir_value *value);

#endif
