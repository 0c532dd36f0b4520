/* The names that values have in print: %3, %arg_0, %stack_1, %kwarg_x. */
#ifndef PIR_IR_NUMBERING_H
#define PIR_IR_NUMBERING_H

#include "ir/module.h"

typedef struct pir_numbering {
    uint32_t *numbers; /* by value index: the number plus one, or 0 before the first mention */
    uint32_t num_results;
    uint32_t num_args;
    uint32_t num_stacks;
} pir_numbering;

/* Starts with no value numbered, for a printer that numbers them as it goes. */
bool pir_numbering_start(pir_numbering *n, const pir_module *module);
void pir_number_results(pir_numbering *n, const pir_op *op);
/* Numbers a block argument, and returns true, if this is its first mention. */
bool pir_number_arg(pir_numbering *n, const pir_value *value);

/* Whether it prints as a loop, which lists the arguments of its one block. */
static inline bool pir_has_loop_form(const pir_op *op)
{
    const pir_block *body = pir_op_has(op, PIR_LOOP) ? pir_op_block_from(op, 0) : NULL;
    return body && !pir_block_following(body);
}

/* Starts with every value numbered. */
bool pir_numbering_of(pir_numbering *n, const pir_module *module);
void pir_numbering_free(pir_numbering *n);

void pir_put_value(pir_buffer *out, const pir_numbering *n, const pir_value *value);

#endif
