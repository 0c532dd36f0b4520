/* Makes passes of rules in text. */
#include "transforms/rewriter.h"
#include "transforms/text_rules.h"

/* Returns the rules, with room for `spare` more. */
static pir_rule *wrap(pir_pass_manager *pm, const pir_rules *rules, bool explains, size_t spare)
{
    pir_rule *wrapped =
        pir_arena_alloc(&pm->arena, (pir_rules_count(rules) + spare + 1) * sizeof *wrapped);
    return wrapped && pir_wrap_patterns(&pm->arena, rules, explains, wrapped) ? wrapped : NULL;
}

bool pir_gather_rules(pir_pass_manager *pm, pir_step *step)
{
    const pir_pass *pass = step->pass;
    step->rules = pass->rules;
    step->num_rules = pass->num_rules;
    if (!pass->rules_text)
        return true;
    pir_rules *parsed =
        pir_rules_parse(pm->ctx, pass->name, pass->rules_text, strlen(pass->rules_text));
    if (!parsed || !PIR_PUSH(pm->ctx, &pm->parsed, parsed)) {
        pir_rules_destroy(parsed);
        return false;
    }
    pir_rule *rules = wrap(pm, parsed, false, pass->num_rules);
    for (size_t i = 0; rules && i < pass->num_rules; i++)
        rules[pir_rules_count(parsed) + i] = pass->rules[i];
    step->num_rules += pir_rules_count(parsed);
    return (step->rules = rules);
}

/* Each rule has the whole program to itself first, or a small pattern would take the ops of a
 * larger one that ends later. */
static pir_rewrite apply_in_turn(pir_rewriter *rw)
{
    pir_rewrite all = PIR_NO_MATCH;
    for (size_t i = 0; all != PIR_FAILED && i < rw->step->num_rules; i++) {
        pir_rewrite one = pir_rewriter_apply(rw, &rw->step->rules[i], 1);
        all = one == PIR_NO_MATCH ? all : one;
    }
    return all;
}

/* A rewrite may let a rule fire on an earlier op, as by taking away a use. */
static pir_rewrite apply_until_done(pir_rewriter *rw, pir_module *module)
{
    const pir_step *step = rw->step;
    pir_rewrite first = apply_in_turn(rw);
    pir_rewrite last = first;
    (void)module;
    rw->is_retrying = true;
    for (int round = 1; last == PIR_REWRITTEN && round < PIR_MAX_ROUNDS; round++)
        last = pir_rewriter_apply(rw, step->rules, step->num_rules);
    rw->is_retrying = false;
    if (last == PIR_REWRITTEN)
        pir_rewriter_report_endless(rw, NULL);
    return last == PIR_NO_MATCH ? first : PIR_FAILED;
}

/* The file's name as a list of passes can have it, and numbered if another pass has that. */
static const char *name_after_file(pir_pass_manager *pm, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = NULL;
    for (unsigned nth = 1; nth == 1 || (name && pir_pass_named(pm, name)); nth++) {
        pir_buffer text = {.ctx = pm->ctx};
        for (const char *c = slash ? slash + 1 : path; *c; c++)
            pir_put_char(&text, (char)((unsigned char)*c <= ' ' || strchr(",{", *c) ? '_' : *c));
        if (nth > 1 || !text.len)
            pir_put_format(&text, "-%u", nth);
        name = pir_buffer_finish(&text) ? pir_intern(pm->ctx, pir_span_of(text.data)) : NULL;
        pir_buffer_free(&text);
    }
    return name;
}

const pir_pass *pir_pass_manager_register_rules(pir_pass_manager *pm, const pir_rules *rules)
{
    if (!rules || !pir_check_owner(pm->ctx, "the file of rules", rules->arena.ctx))
        return NULL;
    pir_pass made = {.name = name_after_file(pm, rules->source.name),
                     .summary = "Apply the rules of this file until nothing changes",
                     .rules = wrap(pm, rules, true, 0),
                     .num_rules = pir_rules_count(rules),
                     .run = apply_until_done};
    const pir_pass *pass =
        made.name && made.rules ? pir_arena_copy(&pm->arena, &made, sizeof made) : NULL;
    return pass && pir_pass_manager_register(pm, pass) ? pass : NULL;
}
