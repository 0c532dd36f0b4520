#include "diff/history.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HELD = 100000, /* ops */
    LEAST_SIZE = 200,  /* the memory of an empty program, in ops */
};

static pir_module *keep(history *h, pir_module *module)
{
    h->modules = allocate(h->modules, h->num_modules + 1, sizeof *h->modules);
    return h->modules[h->num_modules++] = module;
}

/* Destroys the programs that no step holds, but for the last. */
static void let_go(history *h)
{
    size_t kept = h->num_held;
    pir_diff_destroy(h->loaded);
    h->loaded = NULL;
    for (size_t i = kept; i < h->num_modules; i++) {
        if (h->modules[i] == h->last_module)
            h->modules[kept++] = h->modules[i];
        else
            pir_module_destroy(h->modules[i]);
    }
    h->num_modules = kept;
}

/* Returns whether there was room. The first step always has some. */
static bool hold_modules(history *h)
{
    if (h->held_size > MAX_HELD)
        return false;
    for (; h->num_held < h->num_modules; h->num_held++)
        h->held_size += LEAST_SIZE + pir_module_num_ops(h->modules[h->num_held]);
    return true;
}

/* A gap in which only the text differs is no step. */
static bool add_step(history *h, pir_report_step step, bool is_gap, const pir_module *before,
                     const pir_module *after)
{
    pir_diff *diff = before == after ? NULL : pir_diff_create(before, after);
    if (before != after && !diff)
        return false;
    if (is_gap && pir_diff_is_empty(diff)) {
        pir_diff_destroy(diff);
        return true;
    }
    pir_proof *proof = h->proves ? allocate(NULL, 1, sizeof *proof) : NULL;
    if (proof && !pir_prove_with_rules(before, after, (const pir_rules *const *)h->rules,
                                       h->num_rules, proof)) {
        pir_diff_destroy(diff);
        free(proof);
        return false;
    }
    if (diff && !hold_modules(h)) {
        step.is_unloaded = !pir_diff_is_empty(diff);
        pir_diff_destroy(diff);
        diff = NULL;
    }
    step.diff = diff;
    step.proof = proof;
    h->report.steps = h->steps = allocate(h->steps, h->report.num_steps + 1, sizeof step);
    h->steps[h->report.num_steps++] = step;
    return true;
}

/* The name lasts as long as the history. */
static const char *join_names(history *h, const char *format, const char *first, const char *second)
{
    size_t size = strlen(format) + strlen(first) + strlen(second);
    char *name = allocate(NULL, size, 1);
    snprintf(name, size, format, first, second);
    h->names.items = allocate(h->names.items, h->names.count + 1, sizeof name);
    return h->names.items[h->names.count++] = name;
}

/* Only a proof looks at weights. */
static pir_module *load(history *h, const char *path)
{
    pir_module *module = keep(
        h, pir_module_load(h->ctx, path,
                           &(pir_load_options){.no_weights = !h->proves, .excerpt = h->excerpt}));
    h->has_text |= module && !pir_module_format_version(module);
    return module;
}

bool read_rules(history *h, const char *path)
{
    h->rules = allocate(h->rules, h->num_rules + 1, sizeof *h->rules);
    return (h->rules[h->num_rules++] = pir_rules_load(h->ctx, path));
}

bool read_pair(history *h, const char *before, const char *after)
{
    h->report.title = join_names(h, "%s -> %s", before, after);
    const pir_module *first = load(h, before);
    const pir_module *second = first ? load(h, after) : NULL;
    if (second && h->traced_name) {
        if (strcmp(h->traced_name, "1") != 0 && strcmp(h->traced_name, "2") != 0) {
            pir_report(h->ctx, PIR_ERROR, (pir_location){0},
                       "two programs are the dumps 1 and 2, not '%s'", h->traced_name);
            return false;
        }
        h->traced_dump = h->traced_name[0] == '1' ? 1 : 2;
        h->traced = h->traced_dump == 1 ? first : second;
    }
    return second &&
           add_step(h, (pir_report_step){h->report.title, .dumps = {1, 2}}, false, first, second);
}

/* Logs */

/* Most dumps repeat the one before, which is then parsed once. */
static const pir_module *module_at(history *h, size_t index)
{
    if (!h->has_last || !pir_log_same_dumps(h->log, h->last_dump, index))
        h->last_module = keep(h, pir_log_parse(h->log, index));
    h->last_dump = index;
    h->has_last = true;
    return h->last_module;
}

static void show_errors(const pir_diagnostic *diagnostic, void *tool_name)
{
    if (diagnostic->severity == PIR_ERROR)
        show_diagnostic(diagnostic, tool_name);
}

/* Its warnings have been shown. */
static const pir_diff *load_step(size_t index, void *user)
{
    history *h = user;
    if (h->shows_progress)
        show_progress(TOOL_NAME ": writing step", index + 1, h->report.num_steps);
    let_go(h);
    pir_context_set_diag_handler(h->ctx, show_errors, TOOL_NAME);
    const pir_module *before = module_at(h, h->steps[index].dumps[0] - 1);
    const pir_module *after = module_at(h, h->steps[index].dumps[1] - 1);
    pir_context_set_diag_handler(h->ctx, show_diagnostic, TOOL_NAME);
    return h->loaded = before && after ? pir_diff_create(before, after) : NULL;
}

static const char *name_of(const pir_dump *dump)
{
    return dump->pass ? dump->pass : dump->title[0] ? dump->title : "(no title)";
}

static bool is_wanted(const history *h, const char *pass)
{
    for (size_t i = 0; i < h->passes->count; i++)
        if (strcmp(h->passes->items[i], pass) == 0)
            return true;
    return h->passes->count == 0;
}

static bool has_pass(const history *h, const pir_log *log, const char *name)
{
    const char *nearest = NULL;
    for (size_t i = 0; i < pir_log_num_dumps(log); i++) {
        if (strcmp(name_of(pir_log_dump(log, i)), name) == 0)
            return true;
        nearest = pir_closer_word(name, nearest, name_of(pir_log_dump(log, i)));
    }
    pir_report(h->ctx, PIR_ERROR, (pir_location){h->report.title}, "the log has no pass '%s'%s%s%s",
               name, nearest ? "; did you mean '" : "; --stat lists them", nearest ? nearest : "",
               nearest ? "'?" : "");
    return false;
}

static bool add_dumps(history *h, pir_report_step step, bool is_gap, size_t from, size_t to)
{
    let_go(h);
    step.rank = pir_log_dump(h->log, to)->rank;
    /* A proof names lines, which must be those of this step's own dumps. */
    h->has_last &= !h->proves || pir_log_same_dumps(h->log, from, to);
    const pir_module *before = module_at(h, from);
    const pir_module *after = module_at(h, to);
    step.dumps[0] = from + 1;
    step.dumps[1] = to + 1;
    return before && after && add_step(h, step, is_gap, before, after);
}

static bool add_gap(history *h, size_t to)
{
    size_t from = 0;
    if (h->passes->count || !pir_log_gap_before(h->log, to, &from) ||
        pir_log_same_dumps(h->log, from, to))
        return true;
    const char *name = join_names(h, "between %s and %s", pir_log_dump(h->log, from)->pass,
                                  pir_log_dump(h->log, to)->pass);
    return add_dumps(h, (pir_report_step){name}, true, from, to);
}

static bool read_steps(history *h, const pir_log *log)
{
    size_t count = pir_log_num_dumps(log);
    bool any = false;
    bool ok = true;
    for (size_t i = 0; i < h->passes->count; i++)
        if (!has_pass(h, log, h->passes->items[i]))
            return false;
    for (size_t i = 0; i < count; i++) {
        const pir_dump *step = pir_log_step_to(log, i);
        any |= step != NULL;
        show_progress(TOOL_NAME ": reading dump", i + 1, count);
        if (!pir_log_dump(log, i)->complete)
            pir_report(h->ctx, PIR_WARNING,
                       (pir_location){h->report.title, pir_log_dump(log, i)->line, 1},
                       "this dump is cut short, and is left out");
        else if (!step && pir_log_dump(log, i)->moment == PIR_DUMP_AFTER && count > 2 &&
                 pir_log_dump(log, count - 2)->moment == PIR_DUMP_BEFORE)
            pir_report(h->ctx, PIR_WARNING,
                       (pir_location){h->report.title, pir_log_dump(log, i)->line, 1},
                       "no whole dump comes before this one, so its pass is left out");
        ok &= add_gap(h, i);
        if (step && is_wanted(h, name_of(step)))
            ok &= add_dumps(h, (pir_report_step){name_of(step), step->scope}, false,
                            pir_log_step_from(log, i), i);
    }
    const char *unfinished = pir_log_unfinished_pass(log);
    h->report.unfinished = unfinished && is_wanted(h, unfinished) ? unfinished : NULL;
    if (!any && !unfinished)
        pir_report(h->ctx, PIR_ERROR, (pir_location){h->report.title, 1, 1},
                   "there is nothing to compare in %zu dump%s; give a log with whole dumps of one "
                   "program, parts of them with --excerpt, any two with --dumps, or two programs",
                   count, count == 1 ? "" : "s");
    return ok && (any || unfinished);
}

/* `name` is a number from 1, "last", or as pir_log_find_dump takes it. */
static bool find_dump(const history *h, const pir_log *log, const char *name, size_t *index)
{
    size_t count = pir_log_num_dumps(log);
    long long number = (long long)count;
    if (strchr(name, ':'))
        return pir_log_find_dump(log, name, index);
    if ((strcmp(name, "last") == 0 || read_integer(name, &number)) && number >= 1 &&
        (size_t)number <= count) {
        *index = (size_t)number - 1;
        return true;
    }
    pir_report(h->ctx, PIR_ERROR, (pir_location){h->report.title},
               "the log has %zu dump%s, and none is '%s'; pir-opt --list-dumps numbers them", count,
               count == 1 ? "" : "s", name);
    return false;
}

static bool read_two_dumps(history *h, const pir_log *log)
{
    size_t from = 0;
    size_t to = 0;
    char *const *names = h->dumps->items;
    return find_dump(h, log, names[0], &from) && find_dump(h, log, names[1], &to) &&
           add_dumps(h, (pir_report_step){join_names(h, "dump %s -> dump %s", names[0], names[1])},
                     false, from, to);
}

static bool read_traced(history *h, const pir_log *log)
{
    size_t index = 0;
    if (!find_dump(h, log, h->traced_name, &index))
        return false;
    h->traced_dump = index + 1;
    return (h->traced = keep(h, pir_log_parse(log, index))) && hold_modules(h);
}

bool read_log(history *h, const char *path)
{
    pir_source *source = h->source = pir_source_open(h->ctx, path);
    if (source)
        pir_source_set_excerpt(source, h->excerpt);
    const pir_log *log = h->log = source ? pir_log_read(source) : NULL;
    h->report.title = source ? pir_source_name(source) : path;
    h->report.load = load_step;
    h->report.user = h;
    h->has_text = true;
    bool ok = log && (!h->traced_name || read_traced(h, log)) &&
              (h->dumps->count ? read_two_dumps(h, log) : read_steps(h, log));
    end_progress();
    return ok;
}

void free_history(history *h)
{
    for (size_t i = 0; i < h->num_rules; i++)
        pir_rules_destroy(h->rules[i]);
    free(h->rules);
    for (size_t i = 0; i < h->report.num_steps; i++) {
        pir_diff_destroy((pir_diff *)h->steps[i].diff);
        free((pir_proof *)h->steps[i].proof);
    }
    pir_diff_destroy(h->loaded);
    for (size_t i = 0; i < h->num_modules; i++)
        pir_module_destroy(h->modules[i]);
    pir_log_destroy(h->log);
    pir_source_destroy(h->source);
    for (size_t i = 0; i < h->names.count; i++)
        free(h->names.items[i]);
    free(h->steps);
    free(h->modules);
    free(h->names.items);
}
