/* Parameters that a rule reads or makes. A weight is never changed: a rule makes a new one. */
#ifndef PIR_TRANSFORMS_PASSES_NEW_WEIGHTS_H
#define PIR_TRANSFORMS_PASSES_NEW_WEIGHTS_H

#include "transforms/rewriter.h"

/* Applies the rules of a pass that makes parameters. It takes rw->state. */
pir_rewrite pir_apply_with_weights(pir_rewriter *rw, const pir_rule *rules, size_t count);

/* The weight of `value`, if that is a parameter which nothing ever writes and its weight is at
 * hand. Otherwise NULL, after declining if it is a parameter. */
const pir_weight *pir_fixed_weight(pir_rewriter *rw, const pir_value *value);

/* Builds a parameter like `like`, and named after it as NAME.SUFFIX_HASH. Its weight
 * is `data`, which lasts as long as the module. */
pir_value *pir_build_weight(pir_rewriter *rw, const pir_value *like, const char *suffix,
                            const pir_type *type, const void *data);

#endif
