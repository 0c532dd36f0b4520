/* Names of files. */
#ifndef PIR_IR_PATH_H
#define PIR_IR_PATH_H

#include "pirkit/base.h"

/* From the last dot of the file's name; empty if there is none. */
const char *pir_path_extension(const char *path);
/* Returns the interned path of the file beside `path` that has `extension` in place of its own. */
const char *pir_path_beside(pir_context *ctx, const char *path, const char *extension);

bool pir_file_exists(const char *path);
/* Whether both exist and are one file. Either may be NULL. */
bool pir_same_file(const char *a, const char *b);

#endif
