/* Looks for the proof that takes least on trust. */
#include "compare/proof/equivalence.h"
#include "ir/diagnostic.h"

typedef struct prover {
    pir_raised programs[2];
    pir_pairing pairing;
    pir_theory theory;
    pir_task task;
    pir_describer describer;
    bool failed;
    pir_comparison last; /* that was made */
} prover;

static bool proves(prover *p)
{
    pir_comparison_free(&p->last);
    p->failed = p->failed || !pir_compare_programs(&p->last, &p->task);
    return !p->failed && p->last.finding.proof.proved;
}

/* Returns whether the caller gave any such rule. */
static bool turn_on(pir_lemmas *given, bool inexact)
{
    bool any = false;
    for (size_t i = 0; i < given->count; i++) {
        bool is_meant = given->items[i].pattern->is_inexact == inexact;
        given->items[i].is_off &= !is_meant;
        any |= is_meant;
    }
    return any;
}

/* Turns off each of the caller's rules that the proof holds without, and lists the others. */
static void list_needed_rules(prover *p, pir_proof *proof)
{
    pir_lemmas *given = &p->theory.given;
    const char **names = NULL;
    size_t count = 0;
    for (size_t i = 0; i < given->count; i++)
        count += !(given->items[i].is_off |= !given->items[i].has_fired);
    if (!count)
        return;
    proof->rules = names = pir_arena_alloc(&p->programs->module->ctx->arena, count * sizeof *names);
    p->failed |= !names;
    for (size_t i = 0; !p->failed && i < given->count; i++) {
        pir_lemma *lemma = &given->items[i];
        if (lemma->is_off)
            continue;
        lemma->is_off = true;
        if (!(lemma->is_off = proves(p)))
            names[proof->num_rules++] = lemma->pattern->name;
    }
    proves(p);
}

static bool conclude(prover *p, pir_proof *proof)
{
    *proof = p->last.finding.proof;
    list_needed_rules(p, proof);
    if (p->failed)
        return false;
    proof->conditions = pir_conditions_of_changes(&p->last) & ~PIR_IF_ROUNDING;
    proof->conditions |= p->task.is_inexact ? PIR_IF_ROUNDING : 0;
    proof->proved = !proof->conditions;
    return pir_list_rewrites(&p->last, &p->describer, proof);
}

/* Goes on past each difference, to find the others. */
static bool explain(prover *p, pir_proof *proof)
{
    p->task.resumes = true;
    proves(p);
    if (p->failed || !pir_list_rewrites(&p->last, &p->describer, proof))
        return false;
    /* From an output, the way back may lead to ops that only read what differs. */
    bool is_vague = !proof->differs && (proof->cause == PIR_CAUSE_OTHER_OP ||
                                        proof->cause == PIR_CAUSE_OTHER_ATTRIBUTES);
    for (size_t i = 0; is_vague && i < proof->num_rewrites; i++) {
        const pir_proof *doubt = proof->rewrites[i].doubt;
        if (doubt && doubt->mismatch == PIR_MISMATCH_VALUE)
            return pir_blame(p->programs->module->ctx, proof, doubt);
    }
    return true;
}

static bool search(prover *p, pir_proof *proof)
{
    if (proves(p) || (turn_on(&p->theory.given, false) && proves(p)))
        return conclude(p, proof);
    if (p->failed || !pir_describe_finding(&p->describer, &p->last.finding, proof) ||
        !pir_theory_add_definitions(&p->theory, p->programs->module->ctx))
        return false;
    turn_on(&p->theory.given, true);
    p->task.is_inexact = true;
    bool is_proved = proves(p);
    if (p->failed)
        return false;
    /* Over the reals a zero has no sign, but only a step that rounds anyway gets off with that. */
    p->task.is_inexact = pir_conditions_of_changes(&p->last) & PIR_IF_ROUNDING;
    if (p->task.is_inexact && is_proved)
        return conclude(p, proof);
    return (!p->task.is_inexact || pir_describe_finding(&p->describer, &p->last.finding, proof)) &&
           explain(p, proof);
}

bool pir_prove_with_rules(const pir_module *before, const pir_module *after,
                          const pir_rules *const *rules, size_t count, pir_proof *proof)
{
    *proof = (pir_proof){.proved = before == after};
    if (before == after)
        return true;
    if (after->ctx != before->ctx)
        return PIR_FAIL(before->ctx, PIR_NOWHERE, "the two programs belong to two contexts");
    prover p = {.task = {p.programs, &p.pairing, &p.theory}, .describer = {p.programs}};
    bool ok = (before->is_verified || pir_module_verify(before)) &&
              (after->is_verified || pir_module_verify(after)) &&
              pir_theory_start(&p.theory, before->ctx, rules, count) &&
              pir_raise_pair(p.programs, before, after) &&
              pir_pair_programs(&p.pairing, p.programs) && search(&p, proof);
    pir_comparison_free(&p.last);
    pir_describer_free(&p.describer);
    pir_theory_free(&p.theory);
    pir_pairing_free(&p.pairing);
    pir_raised_free(&p.programs[0]);
    pir_raised_free(&p.programs[1]);
    if (!ok)
        *proof = (pir_proof){0};
    return ok;
}

bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof)
{
    return pir_prove_with_rules(before, after, NULL, 0, proof);
}
