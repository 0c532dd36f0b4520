/* A file that appears whole or not at all. */
#ifndef PIR_PRINTER_OUTPUT_FILE_H
#define PIR_PRINTER_OUTPUT_FILE_H

#include "pirkit/model.h"

typedef struct pir_output_file {
    pir_context *ctx;
    const char *path;
    char *target;    /* `path` with links followed; NULL if it is written directly */
    char *temporary; /* beside the target, while it has a name */
    int fd;
    int error; /* of the first write that failed */
} pir_output_file;

/* Whether `path` is standard output, a device or a pipe, which nothing can stand beside. */
bool pir_path_is_stream(const char *path);

/* Writes all of the contents, but replaces nothing yet. Call pir_output_file_close even if this
 * fails. */
bool pir_output_file_prepare(pir_output_file *file, pir_context *ctx, const char *path,
                             pir_contents_fn *contents, void *user);
/* Removes the file that committing would replace. */
bool pir_output_file_clear_target(pir_output_file *file);
bool pir_output_file_commit(pir_output_file *file);
/* Discards what was not committed. Accepts a zeroed file. */
void pir_output_file_close(pir_output_file *file);

#endif
