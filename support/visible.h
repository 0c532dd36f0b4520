/* Text for a terminal, on which a control character from the input must not act. */
#ifndef PIR_SUPPORT_VISIBLE_H
#define PIR_SUPPORT_VISIBLE_H

#include "support/buffer.h"

/* The length of the control character that `text` starts with, or 0. A tab is none. */
size_t pir_control_len(pir_span text);

/* Both spell each byte of a control character as in `\x1b`. The copy ends in a NUL, and is cut to
 * fit. */
void pir_put_visible(pir_buffer *buffer, pir_span text);
void pir_copy_visible(char *out, size_t size, pir_span text);

#endif
