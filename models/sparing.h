/* Keeps output off the files that were read. In each, `input` may be NULL, and "-" or "<stdin>" is
 * the file on standard input. */
#ifndef PIR_MODELS_SPARING_H
#define PIR_MODELS_SPARING_H

#include "pirkit/model.h"

bool pir_is_input(const char *path, const char *input);

/* Sets `*is` to whether `path` is the file `weights`, or the weights beside `input`. */
bool pir_is_weights_of(pir_context *ctx, const char *path, const char *input, const char *weights,
                       bool *is);

/* Refuses, with an error, an `output` that is one of those or is named as weights are. */
bool pir_spares_weights(pir_context *ctx, const char *output, const char *input,
                        const char *weights);

#endif
