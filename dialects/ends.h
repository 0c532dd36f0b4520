/* A program's inputs, outputs and stored parameters. */
#ifndef PIR_DIALECTS_ENDS_H
#define PIR_DIALECTS_ENDS_H

#include "dialects/ops.h"

typedef struct pir_stored {
    pir_span name;
    const pir_op *op;
    pir_kept_weight record; /* once it has been matched or looked up */
} pir_stored;

typedef PIR_VECTOR(pir_stored) pir_stored_list;

/* Lists what has a record, in the file's order: the persistable parameters, and the persistable
 * inputs that have a weight or, with `all_inputs`, all of those. */
bool pir_list_stored(const pir_module *module, bool all_inputs, pir_stored_list *list);

#endif
