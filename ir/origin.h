/* Where in a model an op came from. A model is one long line, so a column tells its reader nothing,
 * and diagnostics give the op's first result as the model printed when it was read. The key is the
 * location, which an op hands on to those that replace it. */
#ifndef PIR_IR_ORIGIN_H
#define PIR_IR_ORIGIN_H

#include "pirkit/ir.h"
#include "support/memory.h"

typedef struct pir_origin {
    uint32_t line;
    uint32_t column;
    uint32_t number : 30; /* of its first result; without results, of the next op's */
    uint32_t has_results : 1;
    uint32_t is_stack : 1;
} pir_origin;

typedef struct pir_origins {
    PIR_VECTOR(pir_origin) list; /* sorted by location */
    uint32_t num_results;
    uint32_t num_stacks;
} pir_origins;

/* A reader calls this with each op as it creates it. */
bool pir_note_origin(const pir_op *op);
bool pir_copy_origins(const pir_module *module, pir_module *copy);

#endif
