/* Writes .pdiparams files. */
#ifndef PIR_MODELS_WEIGHTS_H
#define PIR_MODELS_WEIGHTS_H

#include "models/weights_format.h"

typedef struct pir_weight_set {
    const pir_module *module;
    pir_stored_list stored;
    const pir_stored *missing; /* the first whose weight is not at hand; NULL if all are */
} pir_weight_set;

/* The caller frees set->stored.items. */
bool pir_collect_weights(const pir_module *module, pir_weight_set *set);

/* A pir_contents_fn for a pir_weight_set from which nothing is missing. */
bool pir_write_weights(pir_write_fn *write, void *sink, void *set);

/* Sets `same` to whether the file at `path` holds exactly these weights. */
bool pir_compare_weights(const pir_weight_set *set, const char *path, bool *same);

#endif
