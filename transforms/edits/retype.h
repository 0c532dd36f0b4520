/* Gives every value the type that inference finds. */
#ifndef PIR_TRANSFORMS_EDITS_RETYPE_H
#define PIR_TRANSFORMS_EDITS_RETYPE_H

#include "ir/module.h"

/* `types`, by value index, holds new types for inputs or is zeroed, and is overwritten. A recorded
 * size that inference does not find stays, unless it lies in a loop, follows from something that
 * changed, or `afresh` is set. If anything does not fit, the module stays as it was. */
bool pir_retype(pir_module *module, bool afresh, const pir_type **types, bool *changed);

#endif
