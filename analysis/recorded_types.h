/* Holds the types that a program records against those that inference finds. */
#ifndef PIR_ANALYSIS_RECORDED_TYPES_H
#define PIR_ANALYSIS_RECORDED_TYPES_H

#include "analysis/analysis.h"

typedef bool pir_value_fn(pir_value *value, void *user);

/* Visits every result and argument, until `visit` returns false. */
bool pir_each_value(const pir_module *module, pir_value_fn *visit, void *user);

/* Whether Paddle has recorded the sizes of a loop's first round for it. */
bool pir_is_of_loop(const pir_value *value);
/* Whether `inferred` has a say in the value's type. With `afresh`, it has more. */
bool pir_rule_applies(const pir_value *value, const pir_abstract *inferred, bool afresh);
/* `abstract` in the dtype of `type`, and if `with_sizes`, with the sizes that only `type` knows. */
const pir_abstract *pir_meet(pir_symbols *s, const pir_abstract *abstract, const pir_type *type,
                             bool with_sizes);

/* Warns of each result whose element type contradicts its operands. */
bool pir_warn_of_element_types(const pir_module *module);

#endif
