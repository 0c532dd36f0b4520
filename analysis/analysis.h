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

#endif
