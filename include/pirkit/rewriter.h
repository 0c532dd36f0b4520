/* Rewrite rules. A rule states its algebra and changes the program only through the rewriter,
 * which owns the guards that all rules share: writes, sharing, loops, outputs and gradients. */
#ifndef PIRKIT_REWRITER_H
#define PIRKIT_REWRITER_H

#include "pirkit/builder.h"

PIR_BEGIN_DECLS

typedef struct pir_rewriter pir_rewriter;

typedef enum pir_rewrite {
    PIR_NO_MATCH, /* the program is as it was */
    PIR_REWRITTEN,
    PIR_FAILED, /* an error was reported, and the pass stops */
} pir_rewrite;

typedef struct pir_rule {
    const char *name;
    const char *root; /* the names of the ops to try it on, between spaces; NULL for every op */
    pir_rewrite (*apply)(pir_rewriter *rw, pir_op *op);
} pir_rule;

pir_module *pir_rewriter_module(const pir_rewriter *rw);
/* The value of one of the running pass's options. */
double pir_rewriter_option(const pir_rewriter *rw, const char *name);

/* Gives the reason that --remarks shows, and returns PIR_NO_MATCH. */
pir_rewrite pir_rewriter_decline(pir_rewriter *rw, const char *format, ...) PIR_PRINTF(2, 3);

/* Looking at what the current op reads */

/* The op that computed `value`, if it is named `name` (any, if NULL) and nothing writes the value
 * between there and the current op. Otherwise NULL. */
pir_op *pir_rewriter_producer(pir_rewriter *rw, const pir_value *value, const char *name);
/* An operand of the earlier op `producer`, if the current op could read it: nothing writes it in
 * between, it shares no buffer, and `producer` stops no gradient. Otherwise NULL. */
pir_value *pir_rewriter_look_through(pir_rewriter *rw, const pir_op *producer, size_t operand);
/* The type of `value` with just the sizes that inference finds, or NULL if even its rank is
 * unknown. Paddle records some sizes wrongly, so a rule asks this and not pir_value_type. */
const pir_type *pir_rewriter_type(pir_rewriter *rw, const pir_value *value);
/* Whether `value` is a constant whose elements all equal one real number. */
bool pir_rewriter_splat(pir_rewriter *rw, const pir_value *value, double *number);
/* Whether `value` is a constant of at most `capacity` integers, and at most 64. */
bool pir_rewriter_ints(pir_rewriter *rw, const pir_value *value, int64_t *values, size_t capacity,
                       size_t *count);

/* Changing the current op. Ops that a change leaves unused go too, if they have no effect. */

/* Replaces the op's first result by `value`, which equals it bit for bit, and erases the op.
 * Declines if that could change what the program does, or if another result is used. */
pir_rewrite pir_rewriter_replace(pir_rewriter *rw, pir_op *op, pir_value *value);
/* The same for a `value` that may differ in the sign of a zero. */
pir_rewrite pir_rewriter_replace_up_to_zero_sign(pir_rewriter *rw, pir_op *op, pir_value *value);
/* The same with a value for each result; NULL for one that is unused. */
pir_rewrite pir_rewriter_replace_all(pir_rewriter *rw, pir_op *op, pir_value *const *values);

/* A builder that inserts before the current op. What a rule builds and does not use is erased
 * when it returns. A rule builds only ops without effects or regions. */
pir_builder *pir_rewriter_builder(pir_rewriter *rw);

/* Erases the op. Declines if a result is used or the op has an effect. */
pir_rewrite pir_rewriter_erase(pir_rewriter *rw, pir_op *op);

PIR_END_DECLS

#endif
