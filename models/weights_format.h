/* The .pdiparams format: a record for each stored parameter, in the byte order of their names. */
#ifndef PIR_MODELS_WEIGHTS_FORMAT_H
#define PIR_MODELS_WEIGHTS_FORMAT_H

#include "dialects/ends.h"

/* Lists what is stored, with their records in `file`, of which it reads no element. Reports an
 * error at `path` if they do not fit. */
bool pir_match_records(const pir_module *module, const char *path, pir_span file,
                       pir_stored_list *list);

/* The same for a file that holds the record of one parameter. */
bool pir_match_one_record(const char *path, pir_span file, pir_stored *stored);

/* Whether a weight of the type `stored` suits a parameter of the type `declared`. */
bool pir_weight_fits(const pir_type *declared, const pir_type *stored);

/* Returns false for a dtype that records cannot hold. */
bool pir_put_record_header(pir_buffer *out, const pir_type *type);

#endif
