#include "models/places.h"

#include "ir/diagnostic.h"
#include "models/path.h"
#include "support/buffer.h"

#include <errno.h>

typedef struct search {
    pir_context *ctx;
    const char *folder;
    const char *found[2]; /* the first and the last of the best rank */
    int best;
    bool failed;
} search;

/* A folder may hold other JSON, such as a configuration. The likelier model gets the higher rank.
 */
static void consider(const char *name, void *user)
{
    search *s = user;
    if (s->failed || name[0] == '.' || strcmp(pir_path_extension(name), ".json") != 0)
        return;
    const char *path = pir_path_inside(s->ctx, s->folder, name);
    const char *weights = pir_path_beside(s->ctx, path, ".pdiparams");
    bool is_usual = strcmp(name, "inference.json") == 0 || strcmp(name, "model.json") == 0;
    int rank = weights && pir_file_exists(weights) ? 2 : is_usual;
    s->failed = !weights;
    if (rank > s->best)
        s->found[0] = path, s->found[1] = NULL, s->best = rank;
    else if (rank == s->best)
        s->found[1] = path;
}

static const char *model_in(pir_context *ctx, const char *folder)
{
    search s = {ctx, folder, .best = -1};
    if (!pir_list_folder(folder, consider, &s))
        pir_report(ctx, PIR_ERROR, (pir_location){folder}, "cannot read: %s", strerror(errno));
    else if (s.failed)
        return NULL;
    else if (!s.found[0])
        pir_report(ctx, PIR_ERROR, (pir_location){folder},
                   "this folder holds no .json model; a .pdmodel must be exported again with "
                   "Paddle 3");
    else if (s.found[1])
        pir_report(ctx, PIR_ERROR, (pir_location){folder},
                   "this folder holds both %s and %s; name one", s.found[0], s.found[1]);
    return s.found[1] ? NULL : s.found[0];
}

const char *pir_find_program(pir_context *ctx, const char *path)
{
    if (strcmp(path, "-") == 0)
        return path;
    if (pir_is_folder(path))
        return model_in(ctx, path);
    const char *model =
        pir_file_exists(path) ? path : pir_path_join(ctx, pir_span_of(path), ".json");
    return !model || pir_file_exists(model) ? model : path;
}

const char *pir_place_program(const pir_module *module, const char *path, const char *extension)
{
    const char *slash = module->file ? strrchr(module->file, '/') : NULL;
    bool keeps_name = module->provenance.format_version && module->file &&
                      strcmp(pir_path_extension(module->file), ".json") == 0;
    const char *name = !keeps_name ? "model" : slash ? slash + 1 : module->file;
    return pir_path_beside(module->ctx, pir_path_inside(module->ctx, path, name), extension);
}

bool pir_names_folder(const char *path)
{
    return (path[0] && path[strlen(path) - 1] == '/') || pir_is_folder(path);
}

bool pir_make_folder(pir_context *ctx, const char *path)
{
    return pir_create_folder(path) ||
           PIR_FAIL(ctx, (pir_location){path}, "cannot make this folder: %s", strerror(errno));
}
