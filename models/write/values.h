/* Types and attributes as a model holds them. Each function returns NULL, or else the reason why
 * a model cannot hold the value. */
#ifndef PIR_MODELS_WRITE_VALUES_H
#define PIR_MODELS_WRITE_VALUES_H

#include "models/json_format.h"

const char *pir_put_json_type(pir_buffer *out, const pir_type *type);
const char *pir_put_json_attr(pir_buffer *out, const pir_attr *attr);
const char *pir_put_json_text(pir_buffer *out, pir_span text);

#endif
