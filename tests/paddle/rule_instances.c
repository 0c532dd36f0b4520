/* Saves programs on which the rules of a file fire, for builtin_rules.py.
 * Usage: rule_instances FOLDER SEED COUNT RULES
 * A rule is known by its line L. Up to COUNT programs go to FOLDER/L-N.json, and what that rule
 * alone makes of them to FOLDER/L-N-after.json. Prints "L name keeps_zero_sign programs" for each.
 */
#include "ir/diagnostic.h"
#include "left_side.h"

#include <pirkit/pirkit.h>
#include <stdio.h>

enum {
    DRAWS_PER_PROGRAM = 15
};

typedef struct trial {
    const char *folder;
    const pir_pattern *rule;
    pir_pass_manager *pm;
    int count;
    bool has_fired;
    bool ok;
} trial;

static bool note_change(const pir_pass_event *event, void *user)
{
    trial *t = user;
    t->has_fired |= event->changed;
    return true;
}

static bool save(const trial *t, const pir_module *module, const char *suffix)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%u-%d%s.json", t->folder, t->rule->location.line, t->count,
             suffix);
    return pir_module_save(module, path, NULL);
}

static bool save_if_it_fires(const pir_module *before, void *user)
{
    trial *t = user;
    pir_module *after = pir_module_clone(before);
    t->has_fired = false;
    t->ok = pir_pass_manager_run(t->pm, after) &&
            (!t->has_fired || (save(t, before, "") && save(t, after, "-after")));
    pir_module_destroy(after);
    return t->has_fired || !t->ok;
}

static bool try_rule(const pir_rules *rules, size_t index, const char *folder, uint64_t seed,
                     long wanted)
{
    pir_rules alone = *rules;
    alone.patterns.items += index;
    alone.patterns.count = 1;
    trial t = {folder, alone.patterns.items, pir_pass_manager_create(rules->arena.ctx)};
    const pir_pass *pass = pir_pass_manager_register_rules(t.pm, &alone);
    t.ok = pass && pir_pass_manager_add(t.pm, pass->name) &&
           pir_pass_manager_add_hooks(t.pm, &(pir_pass_hooks){.after = note_change, .user = &t});
    uint64_t state = seed * 0x9E3779B97F4A7C15ULL + index;
    for (long left = wanted * DRAWS_PER_PROGRAM; t.ok && left > 0 && t.count < wanted; left--)
        t.count += draw_left_side(t.rule, &state, save_if_it_fires, &t);
    printf("%u %s %d %d\n", t.rule->location.line, t.rule->name, !t.rule->moves_zero_sign, t.count);
    pir_pass_manager_destroy(t.pm);
    return t.ok;
}

/* Most tries end in an error of the builder, so only the last one is of interest. */
static void keep_error(const pir_diagnostic *diagnostic, void *text)
{
    if (diagnostic->severity == PIR_ERROR)
        snprintf(text, PIR_MAX_MESSAGE, "%s", diagnostic->message);
}

int main(int argc, char **argv)
{
    char error[PIR_MAX_MESSAGE] = "usage: rule_instances FOLDER SEED COUNT RULES";
    pir_context *ctx = pir_context_create();
    pir_context_set_diag_handler(ctx, keep_error, error);
    pir_rules *rules = argc == 5 ? pir_rules_load(ctx, argv[4]) : NULL;
    bool ok = rules;
    for (size_t i = 0; ok && i < pir_rules_count(rules); i++)
        ok = try_rule(rules, i, argv[1], strtoull(argv[2], NULL, 10), strtol(argv[3], NULL, 10));
    if (!ok)
        fprintf(stderr, "%s\n", error);
    pir_rules_destroy(rules);
    pir_context_destroy(ctx);
    return !ok;
}
