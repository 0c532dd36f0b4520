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

typedef enum pir_mark_kind {
    PIR_MARK_VALUE,
    PIR_MARK_OP_ATTRS,      /* with the space before the brace */
    PIR_MARK_ARG_ATTRS,     /* the same */
    PIR_MARK_ID,            /* with the space before the bracket */
    PIR_MARK_OPERAND_TYPES, /* from the space before the colon */
    PIR_MARK_TRAILER,       /* with the space before it */
} pir_mark_kind;

/* What a stretch of the text stands for. */
typedef struct pir_mark {
    pir_mark_kind kind;
    union {
        const pir_value *value; /* NULL for an absent operand */
        const pir_op *op;       /* of the attributes or operand types */
    };
    pir_text_range range;
} pir_mark;

typedef PIR_VECTOR(pir_mark) pir_marks;

/* `ranges`, by op index, may be NULL; with it, `out` must be a buffer that grows. */
void pir_put_module(pir_buffer *out, const pir_module *module, const pir_print_options *options,
                    pir_text_range *ranges);
/* Also lists marks, in their order, for the caller to free. `out` must be a buffer that grows. */
void pir_put_marked_module(pir_buffer *out, const pir_module *module,
                           const pir_print_options *options, pir_marks *marks);
/* One op and all inside it, with the numbers that its values have in the module. */
void pir_put_op(pir_buffer *out, const pir_op *op, const pir_print_options *options);

#endif
