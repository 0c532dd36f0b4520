/* Files that appear whole or not at all. */
#ifndef PIR_MODELS_OUTPUT_FILE_H
#define PIR_MODELS_OUTPUT_FILE_H

#include "pirkit/model.h"

typedef struct pir_output {
    const char *path;
    pir_contents_fn *contents; /* NULL to remove the file */
    void *user;
} pir_output;

/* Whether `path`, whose links have been followed, is an open descriptor, a device or a pipe, which
 * nothing can stand beside. */
bool pir_path_is_stream(const char *path);

/* Replaces `first`, and its `companion` unless that is NULL. Whenever the process ends, `first` is
 * absent or stands beside its own companion. */
bool pir_write_pair(pir_context *ctx, const pir_output *first, const pir_output *companion);

#endif
