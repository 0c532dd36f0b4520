/* Terms: expressions for what a program computes. They are interned across both programs, so that
 * one pointer means one value. */
#ifndef PIR_COMPARE_PROOF_TERMS_H
#define PIR_COMPARE_PROOF_TERMS_H

#include "dialects/infer/infer.h"

typedef enum pir_term_kind {
    PIR_TERM_START,  /* of a chain of writes or effects; also an absent operand */
    PIR_TERM_GIVEN,  /* an input or a parameter */
    PIR_TERM_OP,     /* an op on the terms of its operands */
    PIR_TERM_RESULT, /* one of an op's */
    /* Normal forms; see identities.c. */
    PIR_TERM_NUMBER,    /* a size or an element, which may be symbolic */
    PIR_TERM_CONSTANT,  /* its sizes, and its elements */
    PIR_TERM_RESHAPE,   /* a tensor, and its new sizes */
    PIR_TERM_TRANSPOSE, /* a tensor, and the order of its axes */
    /* What an equal value may still differ in. */
    PIR_TERM_DETACHED, /* a term through which no gradient goes back */
    PIR_TERM_SIGNED,   /* a term, and what has turned its -0.0 into 0.0 on the way */
    PIR_TERM_SIGNS,    /* the latter */
    /* Writes. */
    PIR_TERM_BUFFER, /* which buffer of its alias set a value has */
    PIR_TERM_WRITE,  /* what there was before it, the op, and the buffer */
    PIR_TERM_READ,   /* a chain of writes, and the buffer */
    /* Control flow. */
    PIR_TERM_CHOICE,   /* a condition, and a term for each branch */
    PIR_TERM_ENTRY,    /* all that a loop starts with */
    PIR_TERM_VARIABLE, /* what it carries into a round */
    PIR_TERM_PATH,     /* the path around it, and a condition: when a block runs */
    /* What one program does and the other may not. */
    PIR_TERM_RUNNING,  /* a path, and an op that runs on it */
    PIR_TERM_FAULT,    /* see faults.h */
    PIR_TERM_KERNEL,   /* an op, and the kernel that runs it */
    PIR_TERM_SPELLING, /* an op as it is written, on the spellings of its operands */
} pir_term_kind;

typedef struct pir_term_list {
    const struct pir_term *term;
    const struct pir_term_list *next;
} pir_term_list;

typedef struct pir_term {
    const pir_op *maker; /* the first op to make it, which may be of a rule's right side */
    /* Where each side first made it; for a read, also the value that was read. */
    const pir_op *ops[2];
    const pir_value *values[2];
    uint32_t serial;
    /* Derived when it is first made, so these must depend on nothing but its parts. */
    bool carries_gradient;
    bool is_misfit;                /* of an op: it cannot take its operands */
    const pir_abstract *abstract;  /* its abstract value; NULL until that is inferred */
    const pir_type *type;          /* of a value, as first recorded; may be NULL */
    uint32_t num_loops[2];         /* of an entry: how many loops of each side start so */
    const struct pir_term *normal; /* of an op's result: its normal form */
    const char *identity;          /* and the one that gave it, or NULL */
    bool clears_signs;             /* the result is that form with -0.0 turned into 0.0 */
    bool rounds;                   /* or is that form only over the real numbers */
    bool has_kernel;               /* of an op: a program runs it in a lowered or oneDNN form */
    /* For rules in text. */
    const pir_term_list *sources; /* the results that have it for their normal form */
    const pir_term_list *users;   /* the first result of each pure op that reads it */
    const pir_term_list *implied; /* of an op: those that a rule puts in its place */
    /* The key by which it is interned. */
    uint32_t num_parts;
    uint64_t kind;
    uint64_t number;
    const void *keys[2];
    const struct pir_term *parts[];
} pir_term;

/* Start one with the `ctx` of both arenas set. A failed allocation sticks in `failed`. */
typedef struct pir_terms {
    pir_arena arena;
    pir_symbols symbols;
    pir_table table;
    PIR_VECTOR(const pir_term *) stack; /* the parts of the terms being made */
    uint32_t count;
    int side;
    const pir_op *matched; /* while rules are tried on an op, it answers for every new term */
    bool failed;
    pir_term after_failure; /* stands in for every term from then on */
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
pir_term *pir_pop_term(pir_terms *terms, pir_term_head head, size_t first);
/* The same for up to three parts; NULL ends them. */
pir_term *pir_term_of(pir_terms *terms, pir_term_head head, const pir_term *a, const pir_term *b,
                      const pir_term *c);

void pir_prepend_term(pir_terms *terms, const pir_term_list **list, const pir_term *term);

/* The op behind a result that is not in normal form. */
static inline const pir_term *pir_call_of(const pir_term *result)
{
    return result->kind == PIR_TERM_RESULT ? result->parts[0] : result;
}

const pir_term *pir_number_term(pir_terms *terms, pir_sym number);

static inline const pir_abstract *pir_term_abstract(const pir_term *term)
{
    return term->abstract ? term->abstract : &pir_unknown;
}

/* The term up to the sign of its zeros, and the rest, which may be NULL. */
static inline const pir_term *pir_unsigned(const pir_term *term)
{
    return term->kind == PIR_TERM_SIGNED ? term->parts[0] : term;
}

static inline const pir_term *pir_signs(const pir_term *term)
{
    return term->kind == PIR_TERM_SIGNED ? term->parts[1] : NULL;
}

const pir_term *pir_with_signs(pir_terms *terms, const pir_term *term, const pir_term *signs);

/* `term`, whose signs follow from those of `a` and `b`. */
const pir_term *pir_with_signs_of(pir_terms *terms, const pir_term *term, const pir_term *a,
                                  const pir_term *b);

bool pir_have_same_head(const pir_term *a, const pir_term *b);

#endif
