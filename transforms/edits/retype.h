/* Gives every value the type that inference finds. */
#ifndef PIR_TRANSFORMS_EDITS_RETYPE_H
#define PIR_TRANSFORMS_EDITS_RETYPE_H

#include "dialects/infer/abstract.h"
#include "pirkit/model.h"

/* As pir_module_infer_types, for a module that verifies. `types`, by value index, has new types for
 * inputs and parameters or NULL, and is overwritten. */
bool pir_retype(pir_module *module, bool afresh, const pir_type **types);

/* May say what a `reshape` of `x` to `shape` is to give in place of what it does; or else NULL. */
typedef struct pir_reshape_hook {
    const pir_abstract *(*reshape)(struct pir_reshape_hook *hook, pir_symbols *s, pir_op *op,
                                   const pir_abstract *x, const pir_abstract *shape);
} pir_reshape_hook;

/* Reports what would not fit such `types`, and changes nothing. `hook` may be NULL. */
bool pir_try_types(const pir_module *module, const pir_type **types, pir_reshape_hook *hook);

#endif
