/* Terms: expressions for what a program computes. They are interned across both programs, so that
 * one pointer means one value. */
#ifndef PIR_ANALYSIS_PROOF_TERMS_H
#define PIR_ANALYSIS_PROOF_TERMS_H

#include "ir/module.h"

typedef enum pir_term_kind {
    PIR_TERM_START,    /* of a chain of writes or effects; also an absent operand */
    PIR_TERM_GIVEN,    /* an input or a parameter */
    PIR_TERM_OP,       /* an op on the terms of its operands */
    PIR_TERM_RESULT,   /* one of an op's */
    PIR_TERM_BUFFER,   /* which buffer of its class a value has */
    PIR_TERM_WRITE,    /* the chain before it, the op, and the buffer */
    PIR_TERM_READ,     /* a chain of writes, and the buffer */
    PIR_TERM_CHOICE,   /* a condition, and a term for each branch */
    PIR_TERM_VARIABLE, /* what a loop carries into a round */
    PIR_TERM_PATH,     /* the path around it, and a condition: when a block runs */
    PIR_TERM_RUNNING,  /* a path, and an op that runs on it */
} pir_term_kind;

typedef struct pir_term {
    /* Where each side first made it; for a read, also the value that was read. */
    const pir_op *ops[2];
    const pir_value *values[2];
    uint32_t serial;
    /* What makes it this term. */
    uint32_t num_parts;
    uint64_t kind;
    uint64_t number;
    const void *keys[2];
    const struct pir_term *parts[];
} pir_term;

/* Start one with the arena's `ctx` set. A failed allocation sticks in `failed`. */
typedef struct pir_terms {
    pir_arena arena;
    pir_table table;
    PIR_VECTOR(const pir_term *) stack; /* the parts of the terms being made */
    uint32_t count;
    int side;
    bool failed;
} pir_terms;

void pir_terms_free(pir_terms *terms);

void pir_push_part(pir_terms *terms, const pir_term *part);

typedef struct pir_term_head {
    pir_term_kind kind;
    const pir_op *op;
    uint64_t number;
    const void *keys[2];
} pir_term_head;

/* Makes the term whose parts are on the stack from `first` on, and pops them. Never NULL. */
const pir_term *pir_pop_term(pir_terms *terms, pir_term_head head, size_t first);
/* The same for up to three parts; NULL ends them. */
const pir_term *pir_term_of(pir_terms *terms, pir_term_head head, const pir_term *a,
                            const pir_term *b, const pir_term *c);

bool pir_have_same_head(const pir_term *a, const pir_term *b);

#endif
