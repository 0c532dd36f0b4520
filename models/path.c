#include "models/path.h"

#include "ir/context.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
};

const char *pir_path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

const char *pir_path_join(pir_context *ctx, pir_span head, const char *tail)
{
    pir_buffer text = {.ctx = ctx};
    pir_put_span(&text, head);
    pir_put(&text, tail);
    const char *joined = pir_buffer_finish(&text) ? pir_intern(ctx, pir_span_of(text.data)) : NULL;
    pir_buffer_free(&text);
    return joined;
}

const char *pir_path_beside(pir_context *ctx, const char *path, const char *extension)
{
    return path ? pir_path_join(ctx, pir_span_between(path, pir_path_extension(path)), extension)
                : NULL;
}

const char *pir_path_inside(pir_context *ctx, const char *folder, const char *name)
{
    bool has_slash = folder[0] && folder[strlen(folder) - 1] == '/';
    const char *start = has_slash ? folder : pir_path_join(ctx, pir_span_of(folder), "/");
    return start ? pir_path_join(ctx, pir_span_of(start), name) : NULL;
}

const char *pir_path_follow(pir_context *ctx, const char *path)
{
    for (int i = 0;
         path && strcmp(path, "-") != 0 && i < MAX_LINKS && !pir_path_is_descriptor(path); i++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) <= 0)
            break;
        const char *slash = target[0] == '/' ? NULL : strrchr(path, '/');
        path = pir_path_join(ctx, pir_span_between(path, slash ? slash + 1 : path), target);
    }
    return path ? pir_intern(ctx, pir_span_of(path)) : NULL;
}

const char *pir_path_of_weights(pir_context *ctx, const char *path)
{
    struct stat status;
    const char *beside = pir_path_beside(ctx, path, ".pdiparams");
    if (!beside || lstat(beside, &status) == 0)
        return beside;
    return pir_path_beside(ctx, pir_path_follow(ctx, path), ".pdiparams");
}

bool pir_path_is_descriptor(const char *path)
{
    struct stat link;
    struct stat folder;
    return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && stat("/dev/fd", &folder) == 0 &&
           link.st_dev == folder.st_dev;
}

bool pir_file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool pir_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool pir_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool pir_same_real_path(const char *a, const char *b)
{
    char first[PATH_MAX];
    char second[PATH_MAX];
    return realpath(a, first) && realpath(b, second) && strcmp(first, second) == 0;
}
