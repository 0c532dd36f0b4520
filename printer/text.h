/* Programs as text, for printers that lay it out further. */
#ifndef PIR_PRINTER_TEXT_H
#define PIR_PRINTER_TEXT_H

#include "ir/module.h"
#include "pirkit/print.h"

/* Where an op's own line, without its regions, lies in the text. */
typedef struct pir_text_range {
    size_t begin;
    size_t end;
} pir_text_range;

/* `ranges`, by op index, may be NULL; with it, `out` must be a buffer that grows. */
void pir_put_module(pir_buffer *out, const pir_module *module, const pir_print_options *options,
                    pir_text_range *ranges);
/* One op and all inside it, with the numbers that its values have in the module. */
void pir_put_op(pir_buffer *out, const pir_op *op, const pir_print_options *options);

#endif
