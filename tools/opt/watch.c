#include "opt/watch.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool spares_input(const watch *w, const char *output)
{
    return pir_output_spares(w->ctx, output, w->settings->input, w->settings->load.weights);
}

/* Dumps */

static bool is_listed(const watch *w, const word_list *names, const pir_pass *pass)
{
    for (size_t i = 0; i < names->count; i++)
        if (pir_pass_manager_find(w->pm, names->items[i]) == pass)
            return true;
    return false;
}

static bool dump(watch *w, const pir_pass_event *event, const char *moment)
{
    const settings *s = w->settings;
    if (!s->print_dir)
        return pir_module_print_dump(event->module, moment, event->pass->name, &s->save.print,
                                     pir_write_to_stream, stderr);
    if (!pir_create_folder(s->print_dir)) {
        pir_report(w->ctx, PIR_ERROR, (pir_location){s->print_dir}, "cannot make this folder: %s",
                   strerror(errno));
        return false;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%03u_%s_%s.pir", s->print_dir, ++w->num_dumps, moment,
             event->pass->name);
    return spares_input(w, path) &&
           pir_module_save(event->module, path,
                           &(pir_save_options){.print = s->save.print, .no_weights = true});
}

/* The reproducer */

typedef struct reproduction {
    const watch *w;
    const char *pass;
} reproduction;

static bool write_text(pir_write_fn *write, void *sink, const char *text)
{
    return write(text, strlen(text), sink);
}

/* Quotes `word` for a shell, and keeps it on the comment's line. */
static bool write_word(pir_write_fn *write, void *sink, const char *option, const char *word)
{
    bool ok = write_text(write, sink, option) && write_text(write, sink, "'");
    for (; ok && *word; word++)
        ok = *word == '\'' ? write_text(write, sink, "'\\''")
                           : write(*word == '\n' ? "?" : word, 1, sink);
    return ok && write_text(write, sink, "'");
}

static bool write_reproducer(pir_write_fn *write, void *sink, void *user)
{
    const reproduction *r = user;
    const settings *s = r->w->settings;
    bool ok = write_word(write, sink, "// " TOOL_NAME " ", s->reproducer) &&
              write_word(write, sink, " --pass=", r->pass);
    for (size_t i = 0; ok && i < s->plugins.count; i++)
        ok = write_word(write, sink, " --load-plugin=", s->plugins.items[i]);
    for (size_t i = 0; ok && i < s->passes.count; i++)
        if (rules_file_in(s->passes.items[i]))
            ok = write_word(write, sink, " --rules=", rules_file_in(s->passes.items[i]));
    for (size_t i = 0; ok && i < s->read_only.count; i++)
        ok = write_word(write, sink, " --assume-read-only=", s->read_only.items[i]);
    return ok && write_text(write, sink, "\n") && write(r->w->snapshot, r->w->snapshot_len, sink);
}

/* Hooks */

static bool before_pass(const pir_pass_event *event, void *user)
{
    watch *w = user;
    const settings *s = w->settings;
    free(w->snapshot);
    w->snapshot =
        s->reproducer ? pir_module_to_string(event->module, NULL, &w->snapshot_len) : NULL;
    if (s->reproducer && !w->snapshot)
        return false;
    return !(s->print_before_all || is_listed(w, &s->print_before, event->pass)) ||
           dump(w, event, "before");
}

static bool after_pass(const pir_pass_event *event, void *user)
{
    watch *w = user;
    const settings *s = w->settings;
    add_time(w, event->pass->name, event->seconds);
    bool wanted = s->print_after_all || is_listed(w, &s->print_after, event->pass);
    if (wanted && (event->changed || !s->print_after_change) && !dump(w, event, "after"))
        return false;
    if (!s->verify_types || !event->changed || pir_module_verify_types(event->module))
        return true;
    pir_report(w->ctx, PIR_NOTE, (pir_location){0}, "found by --verify-types after %s",
               event->pass->name);
    return false;
}

static void failed_pass(const pir_pass_event *event, void *user)
{
    watch *w = user;
    const char *path = w->settings->reproducer;
    if (path && pir_write_file(w->ctx, path, write_reproducer, &(reproduction){w, event->spelling}))
        pir_report(w->ctx, PIR_NOTE, (pir_location){path}, "this reproduces the failure of %s",
                   event->pass->name);
}

static bool names_passes(const watch *w, const word_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const pir_pass *pass = pir_pass_manager_find(w->pm, names->items[i]);
        if (pass && pass->pipeline)
            pir_report(w->ctx, PIR_ERROR, (pir_location){0},
                       "%s is a pipeline; dumps are of its passes: %s", pass->name, pass->pipeline);
        if (!pass || pass->pipeline)
            return false;
    }
    return true;
}

bool start_watch(watch *w)
{
    return names_passes(w, &w->settings->print_before) &&
           names_passes(w, &w->settings->print_after) &&
           pir_pass_manager_add_hooks(w->pm,
                                      &(pir_pass_hooks){before_pass, after_pass, failed_pass, w});
}

/* Figures */

double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

void add_time(watch *w, const char *name, double seconds)
{
    size_t i = 0;
    while (i < w->num_phases && strcmp(w->phases[i].name, name) != 0)
        i++;
    if (i == w->num_phases) {
        w->phases = allocate(w->phases, ++w->num_phases, sizeof *w->phases);
        w->phases[i] = (phase){name};
    }
    w->phases[i].seconds += seconds;
    w->phases[i].runs++;
}

static void print_timing(const watch *w)
{
    double total = 0;
    for (size_t i = 0; i < w->num_phases; i++)
        total += w->phases[i].seconds;
    fprintf(stderr, "%10s %6s %5s  %s\n", "CPU s", "share", "runs", "phase");
    for (const phase *p = w->phases; p < w->phases + w->num_phases; p++)
        fprintf(stderr, "%10.6f %5.1f%% %5zu  %s\n", p->seconds,
                total > 0 ? 100 * p->seconds / total : 0, p->runs, p->name);
    fprintf(stderr, "%10.6f %6s %5s  total\n", total, "", "");
}

static void print_statistics(const pir_pass_manager *pm)
{
    size_t count = 0;
    const pir_rule_count *counts = pir_pass_manager_statistics(pm, &count);
    fprintf(stderr, "%8s %8s  %s\n", "fired", "declined", "pass: rule");
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "%8llu %8llu  %s: %s\n", (unsigned long long)counts[i].fired,
                (unsigned long long)counts[i].declined, counts[i].pass, counts[i].rule);
}

void end_watch(watch *w)
{
    if (w->settings->statistics && w->num_phases)
        print_statistics(w->pm);
    if (w->settings->timing && w->num_phases)
        print_timing(w);
    free(w->snapshot);
    free(w->phases);
}
