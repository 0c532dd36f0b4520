/* Attributes as text. */
#ifndef PIR_PRINTER_ATTR_TEXT_H
#define PIR_PRINTER_ATTR_TEXT_H

#include "ir/attr.h"

/* With `paddle_floats`, floats get six digits even where that loses some. */
void pir_put_attr(pir_buffer *out, const pir_attr *attr, bool paddle_floats);

#endif
