/* Saves a program so that it never stands beside weights that are not its own. */
#include "ir/diagnostic.h"
#include "models/output_file.h"
#include "models/path.h"
#include "models/places.h"
#include "models/sparing.h"
#include "models/versions.h"
#include "models/weights.h"

#include <strings.h>

typedef enum weights_action {
    LEAVE_WEIGHTS,
    WRITE_WEIGHTS,
    REMOVE_WEIGHTS,
} weights_action;

typedef struct saving {
    const pir_module *module;
    const char *path;
    pir_save_options options;
    const char *target; /* `path` with links followed */
    const char *weights_path;
    pir_weight_set weights;
    weights_action action;
} saving;

#define REFUSE(s, ...) PIR_FAIL((s)->module->ctx, (pir_location){(s)->path}, __VA_ARGS__)

static pir_format format_of(const char *path)
{
    const char *extension = pir_path_extension(path);
    if (strcasecmp(extension, ".json") == 0)
        return PIR_FORMAT_JSON;
    return strcmp(extension, ".dot") == 0 ? PIR_FORMAT_DOT : PIR_FORMAT_TEXT;
}

/* Neither can be read back, so they have no weights and never replace their input. */
static bool only_shows_program(pir_format format)
{
    return format == PIR_FORMAT_DOT || format == PIR_FORMAT_CHECKS;
}

static bool write_program(pir_write_fn *write, void *sink, void *user)
{
    const saving *s = user;
    if (s->options.format == PIR_FORMAT_JSON)
        return pir_module_write_json(s->module, write, sink);
    if (s->options.format == PIR_FORMAT_DOT)
        return pir_module_write_graph(s->module, &s->options.graph, write, sink);
    if (s->options.format == PIR_FORMAT_CHECKS)
        return pir_module_write_checks(s->module, &s->options.print, &s->options.checks, write,
                                       sink);
    return pir_write_version_comment(s->module, write, sink) &&
           pir_module_print(s->module, &s->options.print, write, sink);
}

/* Without the weights at hand, a file that is there already may stay only if it fits. */
static bool existing_weights_fit(const saving *s)
{
    pir_stored_list stored = {0};
    pir_source *source = pir_source_open(s->module->ctx, s->weights_path);
    pir_span text = {0};
    if (source)
        text.data = pir_source_text(source, &text.len);
    bool fit = source && pir_match_records(s->module, s->weights_path, text, &stored);
    if (source && !fit)
        pir_report(s->module->ctx, PIR_NOTE, (pir_location){s->path},
                   "the model would stand beside them; remove them, or write it elsewhere");
    free(stored.items);
    pir_source_destroy(source);
    return fit;
}

static bool plan_without_weights(const saving *s)
{
    const pir_module *module = s->module;
    bool is_model = s->options.format == PIR_FORMAT_JSON;
    bool has_some = pir_map_first(&module->weights) != NULL;
    if (!s->options.no_weights && module->parameters_changed && (is_model || has_some))
        return REFUSE(s,
                      "the parameters are new or changed, and the weights of %s are not at hand; "
                      "give them with --weights=FILE, or write the program alone with --no-weights "
                      "(in C: pir_module_set_weight, or no_weights)",
                      s->weights.missing->name.data);
    if (is_model && pir_file_exists(s->weights_path))
        return existing_weights_fit(s);
    if (is_model && !s->options.no_weights)
        pir_report(module->ctx, PIR_WARNING, (pir_location){s->path},
                   "it has parameters and no weights, so Paddle cannot load it yet; give them with "
                   "--weights=FILE, or say --no-weights");
    return true;
}

static bool spares_model_beside(const saving *s, const char *weights_path)
{
    const char *model = pir_path_beside(s->module->ctx, weights_path, ".json");
    return model && (!pir_file_exists(model) || pir_same_real_path(model, s->path) ||
                     REFUSE(s, "this would change %s, the weights of %s; write to another name",
                            weights_path, model));
}

/* The file that is about to change may belong to the input, or to another model. */
static bool may_change_weights(const saving *s)
{
    const pir_module *module = s->module;
    bool is_inputs = false;
    if (!pir_is_weights_of(module->ctx, s->weights_path, module->file,
                           module->provenance.weights_path, &is_inputs))
        return false;
    if (is_inputs || pir_is_input(s->weights_path, module->file))
        return REFUSE(s, "this would change %s, the input's own weights; write to another name",
                      s->weights_path);
    return spares_model_beside(s, s->weights_path) &&
           spares_model_beside(s, pir_path_follow(module->ctx, s->weights_path));
}

/* A program that is saved through a link has two names, and each must find the same weights. */
static bool find_weights_path(saving *s)
{
    const char *theirs = pir_path_beside(s->module->ctx, s->target, ".pdiparams");
    if (!theirs || !(s->weights_path = pir_path_of_weights(s->module->ctx, s->path)))
        return false;
    return !pir_file_exists(theirs) || pir_same_real_path(theirs, s->weights_path) ||
           REFUSE(s,
                  "this links to %s, whose weights are %s and not %s; remove one of those, or "
                  "write to another name",
                  s->target, theirs, s->weights_path);
}

static bool plan_weights(saving *s)
{
    const pir_module *module = s->module;
    bool is_model = s->options.format == PIR_FORMAT_JSON;
    bool has_weights = module->provenance.weights_path || pir_map_first(&module->weights);
    if (!is_model &&
        (only_shows_program(s->options.format) || !has_weights || s->options.no_weights))
        return true;
    if (!find_weights_path(s) || !pir_collect_weights(module, &s->weights))
        return false;

    bool exists = pir_file_exists(s->weights_path);
    bool same = pir_same_file(s->weights_path, module->provenance.weights_path) &&
                !module->parameters_changed;
    if (!s->weights.stored.count) {
        s->action = exists ? REMOVE_WEIGHTS : LEAVE_WEIGHTS;
    } else if (s->weights.missing || s->options.no_weights) {
        return plan_without_weights(s);
    } else if (is_model || exists || module->parameters_changed) {
        if (exists && !same && !pir_compare_weights(&s->weights, s->weights_path, &same))
            return false;
        s->action = same ? LEAVE_WEIGHTS : WRITE_WEIGHTS;
    }
    return s->action == LEAVE_WEIGHTS || may_change_weights(s);
}

/* A model on a stream has nowhere to put weights. */
static bool plan_stream(saving *s)
{
    if (s->options.format != PIR_FORMAT_JSON || s->options.no_weights ||
        !s->module->parameters_changed)
        return true;
    return PIR_FAIL(s->module->ctx, PIR_NOWHERE,
                    "the parameters have changed, so the model needs new weights beside it; write "
                    "it with -o FILE.json, or alone with --no-weights");
}

static bool replace_files(saving *s)
{
    pir_output weights = {s->weights_path, s->action == WRITE_WEIGHTS ? pir_write_weights : NULL,
                          &s->weights};
    return pir_write_pair(s->module->ctx, &(pir_output){s->path, write_program, s},
                          s->action == LEAVE_WEIGHTS ? NULL : &weights);
}

static bool spares_input(const saving *s)
{
    const pir_module *module = s->module;
    if (!pir_is_input(s->path, module->file))
        return pir_spares_weights(module->ctx, s->path, module->file,
                                  module->provenance.weights_path);
    if (module->provenance.from_log)
        return REFUSE(s, "this is the log being read, whose other lines would be lost; write to "
                         "another name");
    return !only_shows_program(s->options.format) ||
           REFUSE(s, "this is the input, which %s cannot replace; write to another name",
                  s->options.format == PIR_FORMAT_DOT ? "a picture" : "its checks");
}

static bool is_named_as_ours(const saving *s)
{
    static const char *const others[] = {".pdmodel", ".onnx",   ".nb",     ".pb",  ".pt",
                                         ".pth",     ".tflite", ".engine", ".npz", ".gz",
                                         ".xz",      ".zip",    ".tar"};
    static const char *const pictures[] = {".svg", ".png", ".pdf", ".jpg", ".jpeg", ".html"};
    const char *extension = pir_path_extension(s->path);
    for (size_t i = 0; i < PIR_COUNT_OF(others); i++)
        if (strcasecmp(extension, others[i]) == 0)
            return REFUSE(s, "pirkit does not write %s files; a model's name ends in .json",
                          extension);
    for (size_t i = 0; i < PIR_COUNT_OF(pictures); i++)
        if (strcasecmp(extension, pictures[i]) == 0)
            return REFUSE(s,
                          "pirkit does not write %s files; write a .dot file, and render it with "
                          "Graphviz",
                          extension);
    return true;
}

/* A folder gets a model, unless another format is asked for. */
static bool name_file_in_folder(saving *s)
{
    static const char *const extensions[] = {[PIR_FORMAT_OF_PATH] = ".json",
                                             [PIR_FORMAT_TEXT] = ".pir",
                                             [PIR_FORMAT_JSON] = ".json",
                                             [PIR_FORMAT_DOT] = ".dot",
                                             [PIR_FORMAT_CHECKS] = ".txt"};
    size_t format =
        s->options.format < PIR_COUNT_OF(extensions) ? s->options.format : PIR_FORMAT_TEXT;
    return (s->path = pir_place_program(s->module, s->path, extensions[format]));
}

bool pir_module_save(const pir_module *module, const char *path, const pir_save_options *options)
{
    saving s = {module, path, options ? *options : (pir_save_options){0}};
    bool is_folder = strcmp(path, "-") != 0 && pir_names_folder(path);
    if (is_folder ? !name_file_in_folder(&s) : !is_named_as_ours(&s))
        return false;
    if (s.options.format == PIR_FORMAT_OF_PATH)
        s.options.format = format_of(s.path);
    bool ok = (s.target = pir_path_follow(module->ctx, s.path)) && spares_input(&s) &&
              (pir_path_is_stream(s.target) ? plan_stream(&s) : plan_weights(&s)) &&
              (!is_folder || pir_make_folder(module->ctx, path)) && replace_files(&s);
    free(s.weights.stored.items);
    return ok;
}
