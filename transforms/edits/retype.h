/* Gives every value the type that inference finds. */
#ifndef PIR_TRANSFORMS_EDITS_RETYPE_H
#define PIR_TRANSFORMS_EDITS_RETYPE_H

#include "pirkit/model.h"

/* As pir_module_infer_types, for a module that verifies. `types`, by value index, has new types for
 * inputs and parameters or NULL, and is overwritten. */
bool pir_retype(pir_module *module, bool afresh, const pir_type **types);

#endif
