/* Runs passes, with their hooks and the verifier. */
#include "transforms/pass_manager.h"

#include "pirkit/rules.h"
#include "support/system.h"
#include "transforms/rewriter.h"

pir_pass_manager *pir_pass_manager_create(pir_context *ctx)
{
    pir_pass_manager *pm = pir_alloc(ctx, 1, sizeof *pm);
    if (pm)
        *pm = (pir_pass_manager){ctx, .arena.ctx = ctx, .max_rewrites = UINT64_MAX};
    return pm;
}

void pir_pass_manager_destroy(pir_pass_manager *pm)
{
    if (!pm)
        return;
    for (size_t i = 0; i < pm->parsed.count; i++)
        pir_rules_destroy(pm->parsed.items[i]);
    pir_arena_free(&pm->arena);
    free(pm->parsed.items);
    free(pm->registered.items);
    free(pm->hooks.items);
    free(pm->counts.items);
    free(pm);
}

bool pir_pass_manager_add_hooks(pir_pass_manager *pm, const pir_pass_hooks *hooks)
{
    return PIR_PUSH(pm->ctx, &pm->hooks, *hooks);
}

void pir_pass_manager_set_remarks(pir_pass_manager *pm, bool on)
{
    pm->remarks = on;
}

void pir_pass_manager_set_max_rewrites(pir_pass_manager *pm, uint64_t count)
{
    pm->max_rewrites = count;
}

const pir_rule_count *pir_pass_manager_statistics(const pir_pass_manager *pm, size_t *count)
{
    *count = pm->counts.count;
    return pm->counts.items;
}

static pir_rewrite run_between_begin_and_end(pir_rewriter *rw, const pir_pass *pass)
{
    pir_rewrite outcome = PIR_FAILED;
    if (!pass->begin || pass->begin(rw))
        outcome = pass->run ? pass->run(rw, rw->module)
                            : pir_rewriter_apply(rw, rw->step->rules, rw->step->num_rules);
    if (pass->end)
        pass->end(rw);
    return pir_rewriter_failed(rw) ? PIR_FAILED : outcome;
}

static pir_rewrite run_and_verify(pir_rewriter *rw, const pir_step *step)
{
    const pir_pass *pass = step->pass;
    uint64_t revision = rw->module->revision;
    rw->step = step;
    rw->builder = (pir_builder){&rw->module->body};
    rw->state = pir_alloc(rw->module->ctx, 1, pass->state_size);
    pir_rewrite outcome = rw->state ? run_between_begin_and_end(rw, pass) : PIR_FAILED;
    free(rw->state);
    pir_map_free(&rw->bound_names);
    if (outcome == PIR_FAILED || (outcome == PIR_NO_MATCH && rw->module->revision == revision))
        return outcome;
    if (rw->analysis.revision != rw->module->revision)
        pir_analysis_forget(&rw->analysis);
    if (pir_module_verify(rw->module))
        return PIR_REWRITTEN;
    pir_report(rw->module->ctx, PIR_NOTE, PIR_NOWHERE, "found by the verifier after %s",
               pass->name);
    return PIR_FAILED;
}

static pir_rewrite run_pass(const pir_pass_manager *pm, pir_rewriter *rw, const pir_step *step)
{
    const pir_pass_hooks *hooks = pm->hooks.items;
    pir_pass_event event = {step->pass, step->spelling, rw->module};
    for (size_t i = 0; i < pm->hooks.count; i++)
        if (hooks[i].before && !hooks[i].before(&event, hooks[i].user))
            return PIR_FAILED;

    double start = pir_thread_seconds();
    pir_rewrite outcome = run_and_verify(rw, step);
    event.seconds = pir_thread_seconds() - start;
    event.changed = outcome == PIR_REWRITTEN;

    for (size_t i = 0; i < pm->hooks.count; i++) {
        if (outcome == PIR_FAILED && hooks[i].failed)
            hooks[i].failed(&event, hooks[i].user);
        else if (outcome != PIR_FAILED && hooks[i].after && !hooks[i].after(&event, hooks[i].user))
            return PIR_FAILED;
    }
    return outcome;
}

static pir_rewrite run_steps(const pir_pass_manager *pm, pir_rewriter *rw, const pir_step *step);

static pir_rewrite run_pipeline(const pir_pass_manager *pm, pir_rewriter *rw, const pir_step *step)
{
    pir_rewrite first = run_steps(pm, rw, step->inner);
    pir_rewrite last = first;
    for (int round = 1; step->pass->repeat && last == PIR_REWRITTEN && round < PIR_MAX_ROUNDS;
         round++) {
        /* Fresh analyses may allow what updated ones do not. */
        pir_analysis_forget(&rw->analysis);
        last = run_steps(pm, rw, step->inner);
    }
    return last == PIR_FAILED ? last : first;
}

static pir_rewrite run_steps(const pir_pass_manager *pm, pir_rewriter *rw, const pir_step *step)
{
    pir_rewrite outcome = PIR_NO_MATCH;
    for (; step && outcome != PIR_FAILED; step = step->next) {
        pir_rewrite next =
            step->pass->pipeline ? run_pipeline(pm, rw, step) : run_pass(pm, rw, step);
        outcome = next == PIR_NO_MATCH ? outcome : next;
    }
    return outcome;
}

bool pir_pass_manager_run(pir_pass_manager *pm, pir_module *module)
{
    if (module->ctx != pm->ctx)
        return PIR_FAIL(pm->ctx, PIR_NOWHERE, "the module belongs to another context");
    if (!module->is_verified && !pir_module_verify(module))
        return false;
    pir_rewriter rw = {pm, module, {module}, pm->max_rewrites, pm->remarks};
    for (size_t i = 0; i < pm->hooks.count; i++)
        rw.is_watched |= pm->hooks.items[i].rewrite != NULL;
    bool ok = run_steps(pm, &rw, pm->steps) != PIR_FAILED;
    pir_analysis_forget(&rw.analysis);
    free(rw.substitutions.items);
    free(rw.orphans.items);
    free(rw.built.items);
    free(rw.erased.items);
    return ok;
}

bool pir_module_run_passes(pir_module *module, const char *passes)
{
    pir_pass_manager *pm = pir_pass_manager_create(module->ctx);
    bool ok = pm && pir_pass_manager_add(pm, passes) && pir_pass_manager_run(pm, module);
    pir_pass_manager_destroy(pm);
    return ok;
}
