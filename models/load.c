/* Loads a file with its weights. */
#include "ir/diagnostic.h"
#include "models/path.h"
#include "models/places.h"
#include "models/weights_format.h"
#include "parser/source.h"
#include "pirkit/model.h"

/* Sets `owner` to the model beside the weights at `path`, if they fit it and it is another. */
static bool load_owner(const pir_module *module, const char *path, pir_module **owner)
{
    const char *model = pir_path_beside(module->ctx, path, ".json");
    if (!model || strcmp(pir_path_extension(path), ".pdiparams") != 0 || !pir_file_exists(model) ||
        pir_same_file(model, module->file))
        return model != NULL;
    pir_diversion quiet = pir_divert_diagnostics(module->ctx, NULL, NULL);
    *owner = pir_module_load(module->ctx, model, NULL);
    return pir_end_diversion(&quiet);
}

/* Records have no names, so a parameter that their owner lacks would get another's numbers. */
static bool check_names(const pir_module *module, const char *path, const pir_stored_list *stored)
{
    pir_module *owner = NULL;
    bool ok = load_owner(module, path, &owner);
    for (size_t i = 0; ok && owner && owner->provenance.weights_path && i < stored->count; i++)
        if (!pir_map_get(&owner->weights, stored->items[i].name))
            ok =
                PIR_FAIL(module->ctx, (pir_location){path},
                         "these weights belong to the model beside them, which has no parameter %s",
                         stored->items[i].name.data);
    pir_module_destroy(owner);
    return ok;
}

static bool adopt_records(pir_module *module, const pir_source *source)
{
    pir_stored_list stored = {0};
    bool ok = pir_match_records(module, source->quotable.name, source->quotable.text, &stored) &&
              check_names(module, source->quotable.name, &stored);
    for (size_t i = 0; ok && i < stored.count; i++)
        ok = pir_module_borrow_weight(module, stored.items[i].name, stored.items[i].record);
    if (!ok)
        pir_map_free(&module->weights);
    free(stored.items);
    return ok;
}

/* NULL, with no error, for a name that would lead out of the folder. */
static bool find_own_file(pir_context *ctx, const char *folder, pir_span name, const char **path)
{
    bool is_plain = name.len && strlen(name.data) == name.len && !strchr(name.data, '/');
    *path = is_plain ? pir_path_inside(ctx, folder, name.data) : NULL;
    return !is_plain || *path;
}

static bool copy_own_file(pir_module *module, const char *folder, pir_stored *stored)
{
    const char *path = NULL;
    if (!find_own_file(module->ctx, folder, stored->name, &path))
        return false;
    if (!path)
        return pir_op_error(stored->op, "has the name '%s', which no file can have",
                            stored->name.data);
    pir_source *source = pir_source_open(module->ctx, path);
    const pir_weight *weight = &stored->record.weight;
    bool ok = source && pir_match_one_record(path, source->quotable.text, stored) &&
              pir_module_set_weight(module, stored->name.data, weight->type, weight->data);
    pir_source_destroy(source);
    return ok;
}

/* Each parameter has a file of its name. They count as new, since they are saved as one file. */
static bool load_own_files(pir_module *module, const char *folder)
{
    pir_stored_list stored = {0};
    bool ok = pir_list_stored(module, false, &stored);
    for (size_t i = 0; ok && i < stored.count; i++)
        ok = copy_own_file(module, folder, &stored.items[i]);
    if (!ok)
        pir_map_free(&module->weights);
    free(stored.items);
    return ok;
}

static bool load_own_files_beside(pir_module *module, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *folder =
        pir_intern(module->ctx, slash ? pir_span_between(path, slash + 1) : pir_span_of("."));
    pir_stored_list stored = {0};
    const char *first = NULL;
    bool ok = folder && pir_list_stored(module, false, &stored) &&
              (!stored.count || find_own_file(module->ctx, folder, stored.items->name, &first));
    free(stored.items);
    return ok && (!first || !pir_file_exists(first) || pir_is_folder(first) ||
                  load_own_files(module, folder));
}

static bool load_weights(pir_module *module, const char *path, bool may_map)
{
    if (module->provenance.weights_path || pir_map_first(&module->weights))
        return PIR_FAIL(module->ctx, (pir_location){path}, "the module already has weights");
    if (pir_is_folder(path))
        return load_own_files(module, path);
    pir_source *source = pir_source_load(module->ctx, path, may_map);
    bool ok = source && adopt_records(module, source);
    if (ok) {
        module->provenance.weights_path = source->quotable.name;
        module->weights_file = source->holding;
        source->holding.release = NULL;
    }
    pir_source_destroy(source);
    return ok;
}

bool pir_module_load_weights(pir_module *module, const char *path)
{
    return load_weights(module, path, true);
}

static bool load_weights_beside(pir_module *module, const char *path, bool may_map)
{
    if (module->provenance.from_log || strcmp(path, "-") == 0)
        return true;
    const char *beside = pir_path_of_weights(module->ctx, path);
    if (!beside)
        return false;
    if (pir_file_exists(beside)
            ? load_weights(module, beside, may_map)
            : !module->provenance.format_version || load_own_files_beside(module, path))
        return true;
    pir_report(module->ctx, PIR_NOTE, (pir_location){path},
               "give other weights with --weights=FILE, or do without with --no-weights");
    return false;
}

pir_module *pir_module_load(pir_context *ctx, const char *path, const pir_load_options *options)
{
    pir_load_options given = options ? *options : (pir_load_options){0};
    path = pir_find_program(ctx, path);
    pir_source *source = path ? pir_source_open(ctx, path) : NULL;
    if (!source)
        return NULL;
    pir_source_set_excerpt(source, given.excerpt);
    pir_module *module = given.dump_name ? pir_source_parse_named(source, given.dump_name)
                                         : pir_source_parse(source, given.dump);
    pir_source_destroy(source);
    if (!module || given.no_weights ||
        (given.weights ? load_weights(module, given.weights, !given.read_weights)
                       : load_weights_beside(module, path, !given.read_weights)))
        return module;
    pir_module_destroy(module);
    return NULL;
}
