/* Names of files. */
#ifndef PIR_MODELS_PATH_H
#define PIR_MODELS_PATH_H

#include "support/buffer.h"
#include "support/system.h"

/* From the last dot of the file's name; empty if there is none. */
const char *pir_path_extension(const char *path);
/* Each returns an interned path, or NULL if memory runs out. */
const char *pir_path_join(pir_context *ctx, pir_span head, const char *tail);
const char *pir_path_inside(pir_context *ctx, const char *folder, const char *name);

/* Returns the interned path of the file beside `path` that has `extension` in place of its own.
 * These three return NULL for NULL, or if memory runs out. */
const char *pir_path_beside(pir_context *ctx, const char *path, const char *extension);

/* Returns the interned path that `path` leads to through symbolic links, whether or not a file is
 * there. It stops at a link that stands for an open descriptor. */
const char *pir_path_follow(pir_context *ctx, const char *path);
/* Returns the interned path of the weights of the program at `path`: beside it, or if nothing is
 * there, beside the file that it links to. */
const char *pir_path_of_weights(pir_context *ctx, const char *path);

bool pir_file_exists(const char *path);
bool pir_is_folder(const char *path);
/* As pir_same_file, but two hard links differ: replacing one leaves the other as it was. */
bool pir_same_real_path(const char *a, const char *b);

#endif
