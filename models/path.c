#include "models/path.h"

#include "ir/context.h"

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
        char target[PIR_MAX_PATH];
        if (!pir_read_link(path, target))
            break;
        const char *slash = target[0] == '/' ? NULL : strrchr(path, '/');
        path = pir_path_join(ctx, pir_span_between(path, slash ? slash + 1 : path), target);
    }
    return path ? pir_intern(ctx, pir_span_of(path)) : NULL;
}

const char *pir_path_of_weights(pir_context *ctx, const char *path)
{
    char target[PIR_MAX_PATH];
    const char *beside = pir_path_beside(ctx, path, ".pdiparams");
    if (!beside || pir_file_exists(beside) || pir_read_link(beside, target))
        return beside;
    return pir_path_beside(ctx, pir_path_follow(ctx, path), ".pdiparams");
}

bool pir_file_exists(const char *path)
{
    return pir_kind_of_file(path) != PIR_NO_FILE;
}

bool pir_is_folder(const char *path)
{
    return pir_kind_of_file(path) == PIR_FOLDER;
}

bool pir_same_real_path(const char *a, const char *b)
{
    char first[PIR_MAX_PATH];
    char second[PIR_MAX_PATH];
    return pir_real_path(a, first) && pir_real_path(b, second) && strcmp(first, second) == 0;
}
