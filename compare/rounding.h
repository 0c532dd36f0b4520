/* Compares a text with a model. Paddle prints six digits of a float, and a model holds them all. So
 * beside a text, a model's attribute counts as Paddle prints it, unless the text has it in full. */
#ifndef PIR_COMPARE_ROUNDING_H
#define PIR_COMPARE_ROUNDING_H

#include "ir/module.h"

typedef struct pir_rounding {
    const pir_module *model; /* NULL unless one program is a model and the other a text */
    pir_map in_text;         /* the spellings of the text's attributes */
} pir_rounding;

/* Free it even after a failure. */
bool pir_rounding_start(pir_rounding *rounding, const pir_module *a, const pir_module *b);
void pir_rounding_free(pir_rounding *rounding);

/* Puts an attribute of `module` as "name:value", such that those which count as equal are spelt
 * alike. `out` is a buffer that grows. */
void pir_put_rounded(pir_buffer *out, const pir_rounding *rounding, const pir_module *module,
                     pir_named_attr attr);

#endif
