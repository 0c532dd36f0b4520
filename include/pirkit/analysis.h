/* Read-only facts about a module: aliasing and writes, inferred shapes, and constants.
 *
 * Each is found when it is first asked for, and again after the module has been edited. An answer
 * may say too much and never too little. For NULL, for a value that is erased or of another module,
 * and after a failure, it is the most cautious one. */
#ifndef PIRKIT_ANALYSIS_H
#define PIRKIT_ANALYSIS_H

#include "pirkit/abstract.h"
#include "pirkit/ir.h"

PIR_BEGIN_DECLS

typedef struct pir_analysis pir_analysis;

/* The caller destroys it before `module`. A pass uses pir_rewriter_analysis instead, whose failure
 * stops the pass. */
pir_analysis *pir_analysis_create(const pir_module *module);
/* Accepts NULL. */
void pir_analysis_destroy(pir_analysis *a);
/* False if the module did not verify, or memory ran out, when it was last asked a question. */
bool pir_analysis_ok(const pir_analysis *a);

/* Whether the two may be names of one buffer. */
bool pir_analysis_may_alias(pir_analysis *a, const pir_value *first, const pir_value *second);
/* Whether any op may write the value's buffer. A loop frees its operands, which counts. */
bool pir_analysis_may_be_written(pir_analysis *a, const pir_value *value);
/* An op that may write it after `earlier` runs and before `later` does; NULL if there is none. The
 * cautious answer is `earlier`. */
const pir_op *pir_analysis_writer_between(pir_analysis *a, const pir_value *value,
                                          const pir_op *earlier, const pir_op *later);

/* The sizes and contents that hold wherever the value is read; never NULL. They are derived from
 * the inputs and parameters, since Paddle records some sizes wrongly. The result lasts until the
 * next question after an edit; a rewriter's own edits do not count. */
const pir_abstract *pir_analysis_abstract(pir_analysis *a, const pir_value *value);
/* The same as a type, or NULL if even the rank is unknown. */
const pir_type *pir_analysis_type(pir_analysis *a, const pir_value *value);
/* The weight of a parameter that nothing writes, if it is at hand; otherwise NULL. */
const pir_weight *pir_analysis_weight(pir_analysis *a, const pir_value *value);

PIR_END_DECLS

#endif
