/* Shrinks a program while it keeps a fault. The reducer offers candidates, and its caller tests
 * them. docs/pir-reduce.md says what it tries. */
#ifndef PIRKIT_REDUCE_H
#define PIRKIT_REDUCE_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

typedef struct pir_reducer pir_reducer;

/* Every module that the reducer returns is the caller's. Those and the reducer borrow the data of
 * `module`'s weights, so destroy them first. */
pir_reducer *pir_reducer_create(const pir_module *module);
/* Accepts NULL. */
void pir_reducer_destroy(pir_reducer *r);

/* Sets `candidate` to the next program to test, which verifies and has its weights. The first is
 * the whole program. Several may wait for their verdicts: each is made as if those before it had
 * lost the fault. NULL means that there is no other, unless a waiting one has the fault. */
bool pir_reducer_next(pir_reducer *r, pir_module **candidate);

/* Gives the verdict on the oldest candidate that waits. If it has the fault it is the best so far,
 * and the later ones are withdrawn. If the whole program lacks it, so are they, and no other comes.
 */
bool pir_reducer_judge(pir_reducer *r, bool has_fault);

/* What was done to make that candidate, such as "remove ops"; NULL if none waits. */
const char *pir_reducer_step(const pir_reducer *r);

/* Returns a program that computes, from inputs of the best so far, the values that that candidate
 * has turned into inputs. Its outputs bear their names. A value inside a region has none. */
pir_module *pir_reducer_feeder(const pir_reducer *r);

PIR_END_DECLS

#endif
