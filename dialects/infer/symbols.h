/* Arithmetic on symbolic integers. Whatever does not have the form of a pir_sym, an overflow
 * included, becomes a symbol of its own. */
#ifndef PIR_DIALECTS_INFER_SYMBOLS_H
#define PIR_DIALECTS_INFER_SYMBOLS_H

#include "pirkit/abstract.h"
#include "support/memory.h"

/* Start one with the arena's `ctx` set. A failed allocation sticks in `failed`. */
typedef struct pir_symbols {
    pir_arena arena;
    pir_table products;
    pir_table expressions;
    uint32_t count;
    size_t budget; /* that evaluating tensors may still take; with 0, only splats are evaluated */
    bool failed;
} pir_symbols;

void pir_symbols_free(pir_symbols *s);
void *pir_symbols_alloc(pir_symbols *s, size_t size);

static inline pir_sym pir_const(int64_t number)
{
    return (pir_sym){number, NULL};
}

/* Whether it is known not to be negative. */
bool pir_is_size(pir_sym a);

/* Whether it is no larger than one dimension, which is taken to fit well within 32 bits. */
bool pir_is_small(pir_sym a);
/* Whether `b` is 0 whenever `a` is, since it has each of a's symbols. */
bool pir_zero_implies(pir_sym a, pir_sym b);

/* Symbols that equal no other. */
pir_sym pir_new_size(pir_symbols *s);
pir_sym pir_new_integer(pir_symbols *s);

typedef enum pir_operation {
    PIR_SUM,
    PIR_QUOTIENT,
    PIR_BROADCAST,
    PIR_AS_SIZE,
    PIR_UNLESS_EMPTY, /* the first operand, or 0 if the second is */
    PIR_IF_FILLED,    /* the first operand, or anything if the second is 0 or too small for it */
    PIR_SLICE_FROM,
    PIR_SLICE_TO,
} pir_operation;

/* A symbol that equals that of the same operation on the same operands. */
pir_sym pir_expression(pir_symbols *s, pir_operation operation, pir_sym a, pir_sym b, bool is_size);

pir_sym pir_sym_add(pir_symbols *s, pir_sym a, pir_sym b);
pir_sym pir_sym_subtract(pir_symbols *s, pir_sym a, pir_sym b);
pir_sym pir_sym_multiply(pir_symbols *s, pir_sym a, pir_sym b);
/* Rounds down. */
pir_sym pir_sym_divide(pir_symbols *s, pir_sym a, pir_sym b);
/* The size of a broadcast, for two sizes that can be broadcast. */
pir_sym pir_sym_broadcast(pir_symbols *s, pir_sym a, pir_sym b);
/* Whether `a` is known to be what `part` was broadcast to. */
bool pir_is_broadcast_of(pir_sym a, pir_sym part);
/* The dimension that an op makes of `a`: `a` itself, unless it may be negative. */
pir_sym pir_sym_as_size(pir_symbols *s, pir_sym a);

#endif
