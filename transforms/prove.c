/* Proves two programs equal: as they stand, or else in the normal form that -O gives them. */
#include "analysis/proof/equivalence.h"
#include "ir/diagnostic.h"
#include "pirkit/diff.h"
#include "pirkit/passes.h"

#include <stdio.h>

/* Catches the reason for which a guard kept the op at one place. */
typedef struct listener {
    pir_context *ctx;
    pir_diag_handler *handler;
    void *user;
    pir_arena arena;
    pir_map reasons; /* by line and column */
    bool failed;
} listener;

static pir_span place_key(const uint32_t place[2])
{
    return (pir_span){(const char *)place, 2 * sizeof *place};
}

static void listen(const pir_diagnostic *diagnostic, void *user)
{
    listener *l = user;
    if (diagnostic->severity != PIR_REMARK) {
        if (l->handler)
            l->handler(diagnostic, l->user);
        return;
    }
    const char *declined = strstr(diagnostic->message, " declined ");
    const char *reason = declined ? strstr(declined, ": ") : NULL;
    uint32_t place[] = {diagnostic->location.line, diagnostic->location.column};
    char *copy =
        reason && place[0] ? pir_arena_copy(&l->arena, reason + 2, strlen(reason + 2)) : NULL;
    l->failed |=
        reason && place[0] && (!copy || !pir_map_set(l->ctx, &l->reasons, place_key(place), copy));
}

static bool normalise(pir_module *module, listener *l)
{
    pir_context *ctx = module->ctx;
    pir_pass_manager *pm = pir_pass_manager_create(ctx);
    if (pm && l) {
        pir_pass_manager_set_remarks(pm, true);
        pir_context_set_diag_handler(ctx, listen, l);
    }
    bool ok = pm && pir_pass_manager_add(pm, "O") && pir_pass_manager_run(pm, module);
    if (l)
        pir_context_set_diag_handler(ctx, l->handler, l->user);
    pir_pass_manager_destroy(pm);
    return ok && !(l && l->failed);
}

typedef struct prover {
    pir_module *copies[2];
    pir_numbering numberings[2];
    pir_buffer text;
    pir_doubt doubt;
    listener guards;
} prover;

/* Names are taken before any rewrite, so that they are the user's. Weights that only one side has
 * would let it fold further than the other. */
static bool take_copy(prover *p, int side, const pir_module *module, const pir_module *other)
{
    pir_module *copy = p->copies[side] = pir_module_clone(module);
    if (!copy)
        return false;
    if (!pir_map_first(&other->weights))
        pir_map_free(&copy->weights);
    p->doubt.numberings[side] = &p->numberings[side];
    p->doubt.value_limits[side] = copy->value_limit;
    return pir_numbering_of(&p->numberings[side], copy);
}

static void add_guards_reason(prover *p)
{
    const pir_op *op = p->doubt.missing;
    const char *reason =
        op ? pir_map_get(&p->guards.reasons, place_key((uint32_t[]){op->line, op->column})) : NULL;
    if (reason)
        pir_put_format(&p->text, "; the first has to stay, since %s", reason);
}

static bool compare_values(prover *p)
{
    pir_doubt *doubt = &p->doubt;
    if (!pir_compare_programs(p->copies[0], p->copies[1], doubt))
        return false;
    if (!doubt->exists || doubt->is_final || doubt->types_are_wrong)
        return true;
    doubt->exists = false;
    doubt->missing = NULL;
    p->text.len = 0;
    if (!normalise(p->copies[0], &p->guards) || !normalise(p->copies[1], NULL) ||
        !pir_compare_programs(p->copies[0], p->copies[1], doubt))
        return false;
    add_guards_reason(p);
    return true;
}

/* Faults are looked for before any rewrite can hide them, but a wrong value says more. */
static bool find_doubt(prover *p)
{
    pir_buffer fault = {.ctx = p->text.ctx};
    pir_doubt of_fault = p->doubt;
    of_fault.text = &fault;
    bool ok =
        pir_compare_faults(p->copies[0], p->copies[1], &of_fault) && pir_buffer_finish(&fault);
    p->doubt.types_are_wrong = of_fault.types_are_wrong;
    ok = ok && compare_values(p);
    if (ok && of_fault.exists && !p->doubt.exists) {
        p->doubt.exists = true;
        pir_put(&p->text, fault.data);
    }
    pir_buffer_free(&fault);
    return ok;
}

bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof)
{
    pir_context *ctx = before->ctx;
    *proof = (pir_proof){.proved = before == after};
    if (before == after)
        return true;
    if (after->ctx != ctx)
        return PIR_FAIL(ctx, PIR_NOWHERE, "the two programs belong to two contexts");
    prover p = {.text.ctx = ctx,
                .guards = {ctx, ctx->handler, ctx->handler_user, .arena.ctx = ctx}};
    p.doubt.text = &p.text;
    bool ok = (before->is_verified || pir_module_verify(before)) &&
              (after->is_verified || pir_module_verify(after)) && take_copy(&p, 0, before, after) &&
              take_copy(&p, 1, after, before) && find_doubt(&p) && pir_buffer_finish(&p.text);
    if (ok) {
        proof->proved = !p.doubt.exists;
        snprintf(proof->reason, sizeof proof->reason, "%s", p.text.data);
    }
    for (int side = 0; side < 2; side++) {
        pir_numbering_free(&p.numberings[side]);
        pir_module_destroy(p.copies[side]);
    }
    pir_buffer_free(&p.text);
    pir_map_free(&p.guards.reasons);
    pir_arena_free(&p.guards.arena);
    return ok;
}
