/* Loads a file with its weights. */
#include "ir/diagnostic.h"
#include "models/path.h"
#include "models/weights_format.h"
#include "parser/source.h"
#include "pirkit/model.h"

static bool adopt_records(pir_module *module, const pir_source *source)
{
    pir_stored_list stored = {0};
    bool ok = pir_match_records(module, source->quotable.name, source->quotable.text, &stored);
    for (size_t i = 0; ok && i < stored.count; i++)
        ok = pir_module_borrow_weight(module, stored.items[i].name, stored.items[i].record);
    if (!ok)
        pir_map_free(&module->weights);
    free(stored.items);
    return ok;
}

static bool load_weights(pir_module *module, const char *path, bool may_map)
{
    if (module->provenance.weights_path || pir_map_first(&module->weights))
        return PIR_FAIL(module->ctx, (pir_location){path}, "the module already has weights");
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
    if (!beside || !pir_file_exists(beside) || load_weights(module, beside, may_map))
        return beside != NULL;
    pir_report(module->ctx, PIR_NOTE, (pir_location){path},
               "give other weights with --weights=FILE, or do without with --no-weights");
    return false;
}

pir_module *pir_module_load(pir_context *ctx, const char *path, const pir_load_options *options)
{
    pir_load_options given = options ? *options : (pir_load_options){0};
    pir_source *source = pir_source_open(ctx, path);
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
