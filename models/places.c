#include "models/places.h"

#include "ir/diagnostic.h"
#include "models/path.h"
#include "support/buffer.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static int is_named_as_model(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(pir_path_extension(entry->d_name), ".json") == 0;
}

/* A folder may hold other JSON, such as a configuration. The likelier model gets the higher rank.
 */
static const char *rank_model(pir_context *ctx, const char *folder, const char *name, int *rank)
{
    const char *path = pir_path_inside(ctx, folder, name);
    const char *weights = pir_path_beside(ctx, path, ".pdiparams");
    bool is_usual = strcmp(name, "inference.json") == 0 || strcmp(name, "model.json") == 0;
    *rank = weights && pir_file_exists(weights) ? 2 : is_usual;
    return weights ? path : NULL;
}

static const char *pick_model(pir_context *ctx, const char *folder, struct dirent **entries,
                              int count)
{
    const char *found[2] = {NULL, NULL};
    int best = -1;
    for (int i = 0, rank = 0; i < count; i++) {
        const char *path = rank_model(ctx, folder, entries[i]->d_name, &rank);
        if (!path)
            return NULL;
        if (rank > best)
            found[0] = path, found[1] = NULL, best = rank;
        else if (rank == best)
            found[1] = path;
    }
    if (!found[0])
        pir_report(ctx, PIR_ERROR, (pir_location){folder},
                   "this folder holds no .json model; a .pdmodel must be exported again with "
                   "Paddle 3");
    if (found[1])
        pir_report(ctx, PIR_ERROR, (pir_location){folder},
                   "this folder holds both %s and %s; name one", found[0], found[1]);
    return found[1] ? NULL : found[0];
}

static const char *model_in(pir_context *ctx, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_named_as_model, alphasort);
    if (count < 0) {
        pir_report(ctx, PIR_ERROR, (pir_location){folder}, "cannot read: %s", strerror(errno));
        return NULL;
    }
    const char *path = pick_model(ctx, folder, entries, count);
    while (count--)
        free(entries[count]);
    free(entries);
    return path;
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
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           PIR_FAIL(ctx, (pir_location){path}, "cannot make this folder: %s", strerror(errno));
}
