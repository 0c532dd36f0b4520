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
    uint32_t statement;    /* 1 + the index of the first op since the location was set; or 0 */
    const pir_attr *layer; /* or NULL */
    /* For the builder of parameters, whose names no input may have. */
    bool knows_last_input;
    const pir_op *last_input; /* NULL if there is none */
};

/* Reports an error at the builder's location, stops the builder, and returns NULL. */
void *pir_builder_fail(pir_builder *b, const char *format, ...) PIR_PRINTF(2, 3);

/* Whether the builder has not failed, and `spec` has each name and list that it counts. */
bool pir_builder_can_read(pir_builder *b, const pir_op_spec *spec);

#endif
