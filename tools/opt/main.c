/* pir-opt: reads a program, edits it, runs passes and writes it. */
#include "opt/job.h"

#include <stdlib.h>
#include <string.h>

static void list_option(const pir_pass_option *option)
{
    if (option->kind == PIR_OPTION_NUMBER || option->kind == PIR_OPTION_FLAG)
        printf("    {%s=%g} %s\n", option->name, option->initial, option->summary);
    else
        printf("    {%s=%s} %s\n", option->name, option->initial_text ? option->initial_text : "",
               option->summary);
}

static bool list_passes(const pir_pass_manager *pm)
{
    const pir_pass *pass = NULL;
    for (size_t i = 0; (pass = pir_pass_manager_known(pm, i)); i++) {
        printf("%s%s%s\n    %s\n", pass->name, pass->alias ? ", " : "",
               pass->alias ? pass->alias : "", pass->summary);
        if (pass->pipeline)
            printf("    runs %s\n", pass->pipeline);
        for (size_t j = 0; j < pass->num_options; j++)
            list_option(&pass->options[j]);
    }
    return fflush(stdout) == 0;
}

static bool list_dumps(pir_context *ctx, const settings *s)
{
    pir_source *source = pir_source_open(ctx, s->input);
    if (source)
        pir_source_set_excerpt(source, s->load.excerpt);
    pir_log *log = source ? pir_log_read(source) : NULL;
    size_t count = log ? pir_log_num_dumps(log) : 0;
    for (size_t i = 0; i < count; i++) {
        const pir_dump *dump = pir_log_dump(log, i);
        printf("%zu\tline %u\t%s%s%s%s\n", i + 1, dump->line, dump->rank ? dump->rank : "",
               dump->rank ? " " : "", dump->title, dump->complete ? "" : " (cut short)");
    }
    if (log && !count)
        pir_report(ctx, PIR_ERROR, (pir_location){pir_source_name(source), 1, 1},
                   "the input holds no dump");
    pir_log_destroy(log);
    pir_source_destroy(source);
    return count && fflush(stdout) == 0;
}

static bool edit(const settings *s, pir_module *module)
{
    pir_cut cut = {(const char *const *)s->inputs.items, s->inputs.count,
                   (const char *const *)s->outputs.items, s->outputs.count};
    if ((cut.num_inputs || cut.num_outputs) && !pir_module_cut(module, &cut))
        return false;
    for (size_t i = 0; i < s->renames.count; i++) {
        const char *old_name = s->renames.items[i];
        if (!pir_module_rename(module, old_name, old_name + strlen(old_name) + 1))
            return false;
    }
    if (!s->shape_texts.count)
        return true;
    return pir_module_set_shapes(module, s->shapes, s->shape_texts.count) &&
           tell_lost_sizes(module);
}

bool transform(watch *w, pir_module *module)
{
    advise(w->settings, module);
    return (!w->settings->verify_types || pir_module_verify_types(module)) &&
           edit(w->settings, module) && pir_pass_manager_run(w->pm, module) &&
           (!w->settings->model_version ||
            pir_module_set_format_version(module, w->settings->model_version));
}

static bool save(const settings *s, const pir_module *module)
{
    pir_save_options options = s->save;
    pir_value **around = NULL;
    bool ok = true;
    for (size_t i = 0, count = 0; ok && i < s->around.count; i++) {
        pir_value **found = pir_module_find_values(module, s->around.items[i], &count);
        around = allocate(around, options.graph.num_around + count, sizeof *around);
        for (size_t k = 0; k < count; k++)
            around[options.graph.num_around++] = found[k];
        ok = found != NULL;
        free(found);
    }
    options.graph.around = around;
    ok = ok && pir_module_save(module, s->output, &options);
    free(around);
    return ok;
}

static bool write_summary(pir_write_fn *write, void *sink, void *module)
{
    return pir_module_write_summary(module, write, sink);
}

static bool run_job(watch *w)
{
    const settings *s = w->settings;
    double start = cpu_seconds();
    pir_module *module = pir_module_load(w->ctx, s->input, &s->load);
    add_time(w, "read", cpu_seconds() - start);
    bool ok = module && transform(w, module);
    if (ok) {
        start = cpu_seconds();
        ok = s->summary ? spares_input(w, s->output) &&
                              pir_write_file(w->ctx, s->output, write_summary, module)
                        : save(s, module);
        add_time(w, "write", cpu_seconds() - start);
    }
    pir_module_destroy(module);
    return ok;
}

/* What a word of `passes` stands for. */
typedef struct step {
    pir_rules *rules;
    const char *passes;
} step;

/* Every file of rules is known before any pass is looked up. */
static bool add_passes(const watch *w, step *steps)
{
    const word_list *words = &w->settings->passes;
    for (size_t i = 0; i < words->count; i++) {
        const char *path = rules_file_in(words->items[i]);
        steps[i].rules = path ? pir_rules_load(w->ctx, path) : NULL;
        const pir_pass *pass = path ? pir_pass_manager_register_rules(w->pm, steps[i].rules) : NULL;
        if (path && !pass)
            return false;
        steps[i].passes = pass ? pass->name : words->items[i];
    }
    for (size_t i = 0; i < words->count; i++)
        if (!pir_pass_manager_add(w->pm, steps[i].passes))
            return false;
    return true;
}

static bool set_up(watch *w, step *steps)
{
    const settings *s = w->settings;
    if (s->reproducer && !spares_input(w, s->reproducer))
        return false;
    for (size_t i = 0; i < s->plugins.count; i++)
        if (!pir_plugin_load(w->ctx, w->pm, s->plugins.items[i]))
            return false;
    for (size_t i = 0; i < s->read_only.count; i++)
        if (!pir_context_assume_read_only(w->ctx, s->read_only.items[i]))
            return false;
    pir_pass_manager_set_remarks(w->pm, s->remarks);
    if (s->max_rewrites >= 0)
        pir_pass_manager_set_max_rewrites(w->pm, (uint64_t)s->max_rewrites);
    return add_passes(w, steps) && start_watch(w);
}

static bool dispatch(watch *w)
{
    const settings *s = w->settings;
    if (s->list_passes)
        return list_passes(w->pm);
    if (s->list_dumps)
        return list_dumps(w->ctx, s);
    return s->split_input || s->verify_diagnostics ? run_as_test(w) : run_job(w);
}

static int run(const settings *s)
{
    watch w = {s, start_tool(TOOL_NAME)};
    step *steps = memset(allocate(NULL, s->passes.count + 1, sizeof *steps), 0,
                         s->passes.count * sizeof *steps);
    int status = EXIT_FAILURE;
    if ((w.pm = pir_pass_manager_create(w.ctx)))
        status = !set_up(&w, steps) ? EXIT_USAGE : dispatch(&w) ? EXIT_SUCCESS : EXIT_FAILURE;
    end_watch(&w);
    pir_pass_manager_destroy(w.pm);
    for (size_t i = 0; i < s->passes.count; i++)
        pir_rules_destroy(steps[i].rules);
    free(steps);
    pir_context_destroy(w.ctx);
    return status;
}

static int run_for_checks(const settings *s)
{
    settings turned = *s;
    return turn_to_checks(&turned) ? run(&turned) : EXIT_USAGE;
}

static int run_or_update(const settings *s)
{
    return s->update_checks ? update_checks(s->update_checks, run_for_checks) : run(s);
}

int main(int argc, char **argv)
{
    return with_settings(argc, argv, run_or_update);
}
