/* The .pdiparams format: a record for each stored parameter, in the byte order of their names. */
#ifndef PIR_DIALECTS_WEIGHTS_FORMAT_H
#define PIR_DIALECTS_WEIGHTS_FORMAT_H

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

/* Lists them with their records in `file`, of which it reads no element. Reports an error at
 * `path` if they do not fit. */
bool pir_match_records(const pir_module *module, const char *path, pir_span file,
                       pir_stored_list *list);

/* Whether a weight of the type `stored` suits a parameter of the type `declared`. */
bool pir_weight_fits(const pir_type *declared, const pir_type *stored);

/* Returns false for a dtype that records cannot hold. */
bool pir_put_record_header(pir_buffer *out, const pir_type *type);

#endif
