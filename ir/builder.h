/* The inside of the builder. */
#ifndef PIR_IR_BUILDER_H
#define PIR_IR_BUILDER_H

#include "ir/module.h"
#include "pirkit/builder.h"

struct pir_builder {
    pir_block *block;
    pir_op *before; /* NULL at the end of the block */
    pir_location location;
    bool failed;
};

/* Reports an error at the builder's location, stops the builder, and returns NULL. */
void *pir_builder_fail(pir_builder *b, const char *format, ...) PIR_PRINTF(2, 3);

/* Whether the builder has not failed, and `spec` has each name and list that it counts. */
bool pir_builder_can_read(pir_builder *b, const pir_op_spec *spec);

#endif
