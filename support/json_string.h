/* Strings as JSON. */
#ifndef PIR_SUPPORT_JSON_STRING_H
#define PIR_SUPPORT_JSON_STRING_H

#include "support/buffer.h"

/* Puts `text` quoted and escaped. Puts nothing, and returns false, if it is not UTF-8. */
bool pir_put_json_string(pir_buffer *out, pir_span text);

#endif
