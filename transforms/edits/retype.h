/* Gives every value the type that inference finds. */
#ifndef PIR_TRANSFORMS_EDITS_RETYPE_H
#define PIR_TRANSFORMS_EDITS_RETYPE_H

#include "analysis/shapes.h"

/* `types`, by value index, holds new types for inputs or is zeroed, and is overwritten. If anything
 * does not fit, the module stays as it was. */
bool pir_retype(pir_module *module, pir_shapes_goal goal, const pir_type **types, bool *changed);

#endif
