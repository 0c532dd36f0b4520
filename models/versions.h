/* How the versions of JSON models differ. Paddle 3.N writes version N + 1, and upgrades an older
 * file as it loads it. */
#ifndef PIR_MODELS_VERSIONS_H
#define PIR_MODELS_VERSIONS_H

#include "dialects/ops.h"

/* The version in which the module would be written as a model. */
int pir_written_version(const pir_module *module);

/* Whether older files lack some of the op's attributes. */
bool pir_format_adds_attrs(const char *op);

/* Gives the attribute of `slot` the form that `version` has, which may be none: NULL. Returns why
 * it cannot, or NULL. */
const char *pir_attr_for_version(const pir_op *op, const pir_attr_slot *slot, int version,
                                 const pir_attr **value);

/* Text keeps an older version in a comment before the program. */
bool pir_write_version_comment(const pir_module *module, pir_write_fn *write, void *user);
void pir_read_version_comment(pir_module *module, pir_span text);

#endif
