#include "ir/path.h"

#include "ir/context.h"

#include <sys/stat.h>

const char *pir_path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

const char *pir_path_beside(pir_context *ctx, const char *path, const char *extension)
{
    pir_buffer text = {.ctx = ctx};
    pir_put_span(&text, pir_span_between(path, pir_path_extension(path)));
    pir_put(&text, extension);
    const char *beside = pir_buffer_finish(&text) ? pir_intern(ctx, pir_span_of(text.data)) : NULL;
    pir_buffer_free(&text);
    return beside;
}

bool pir_file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool pir_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
