/* Paddle names a model by its folder, or by its path without the extension. */
#ifndef PIR_MODELS_PLACES_H
#define PIR_MODELS_PLACES_H

#include "ir/module.h"

/* The file that an input's name stands for; `path` itself if there is no other. */
const char *pir_find_program(pir_context *ctx, const char *path);

/* Whether an output's name is that of a folder, which need not exist. */
bool pir_names_folder(const char *path);
/* The module's file in that folder. A model keeps its name. */
const char *pir_place_program(const pir_module *module, const char *path, const char *extension);
/* Its parent must exist. */
bool pir_make_folder(pir_context *ctx, const char *path);

#endif
