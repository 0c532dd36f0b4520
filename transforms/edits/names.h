/* Finds the inputs, outputs and values that users name. */
#ifndef PIR_TRANSFORMS_EDITS_NAMES_H
#define PIR_TRANSFORMS_EDITS_NAMES_H

#include "dialects/ops.h"
#include "ir/diagnostic.h"

/* An error about the module as a whole; is false. */
#define PIR_EDIT_FAIL(module, ...)                                                                 \
    PIR_FAIL((module)->ctx, (pir_location){(module)->file}, __VA_ARGS__)

/* The first op that has one of `traits` and binds `name`, or NULL. */
pir_op *pir_find_bound(const pir_module *module, const char *name, pir_traits traits);
/* The same, but reports an error that lists the names there are. */
pir_op *pir_need_bound(const pir_module *module, const char *name, pir_traits traits);

#endif
