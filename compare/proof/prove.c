#include "compare/proof/equivalence.h"
#include "ir/diagnostic.h"
#include "ir/numbering.h"

/* What a proof says lives in the context, so that it outlasts the modules. */

static const char *value_name(const pir_numbering *numbering, const pir_value *value)
{
    pir_buffer text = {.ctx = pir_value_block(value)->module->ctx};
    pir_put_value(&text, numbering, value);
    const char *name =
        pir_buffer_finish(&text) ? pir_intern(text.ctx, (pir_span){text.data, text.len}) : NULL;
    pir_buffer_free(&text);
    return name;
}

/* A model is one line. */
static bool describe_op(const pir_numbering *numbering, pir_proof_op *described)
{
    const pir_op *op = described->op;
    if (!op)
        return true;
    described->name = pir_op_name(op);
    described->line = op->block->module->provenance.format_version ? 0 : op->line;
    return !op->num_results || (described->result = value_name(numbering, pir_result(op, 0)));
}

static bool describe_side(const pir_finding *finding, const pir_module *module, bool is_later)
{
    pir_proof *proof = finding->proof;
    pir_numbering numbering = {0};
    bool ok =
        pir_numbering_of(&numbering, module) && describe_op(&numbering, &proof->ops[is_later]);
    if (ok && finding->written && proof->in_later == is_later)
        ok = describe_op(&numbering, &proof->writer) &&
             (proof->written = value_name(&numbering, finding->written));
    pir_numbering_free(&numbering);
    return ok;
}

static bool describe(const pir_finding *finding, const pir_module *before, const pir_module *after)
{
    pir_proof *proof = finding->proof;
    return (!proof->name || (proof->name = pir_intern(before->ctx, pir_span_of(proof->name)))) &&
           describe_side(finding, before, false) && describe_side(finding, after, true) &&
           pir_word_proof(before->ctx, proof);
}

/* Which of the caller's rules a proof needs */

typedef struct attempt {
    const pir_module *before;
    const pir_module *after;
    pir_theory theory;
    pir_proof proof;
    pir_finding finding;
    bool failed;
} attempt;

static bool proves(attempt *a)
{
    a->proof = (pir_proof){0};
    a->finding = (pir_finding){&a->proof};
    a->failed = a->failed || !pir_compare_programs(a->before, a->after, &a->theory, &a->finding);
    return !a->failed && a->proof.proved;
}

/* Returns whether that changed anything. */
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

/* Turns off each rule that the proof holds without, and lists the others. */
static void list_needed_rules(attempt *a, pir_proof *proof)
{
    pir_lemmas *given = &a->theory.given;
    const char **names = pir_arena_alloc(&a->before->ctx->arena, given->count * sizeof *names);
    a->failed |= !names;
    for (size_t i = 0; i < given->count; i++)
        given->items[i].is_off |= !given->items[i].has_fired;
    proof->rules = names;
    for (size_t i = 0; !a->failed && i < given->count; i++) {
        pir_lemma *lemma = &given->items[i];
        if (lemma->is_off)
            continue;
        lemma->is_off = true;
        if (!(lemma->is_off = proves(a)))
            names[proof->num_rules++] = lemma->pattern->name;
    }
}

/* Takes no rule on trust that it can do without, and an inexact one never for a proof. */
static bool search(attempt *a, pir_finding *best)
{
    pir_lemmas *given = &a->theory.given;
    for (size_t i = 0; i < given->count; i++)
        given->items[i].is_off = true;
    bool is_plain = proves(a);
    bool is_exact = is_plain || (turn_on(given, false) && proves(a));
    *best->proof = a->proof;
    best->written = a->finding.written;
    if (!is_exact && turn_on(given, true) && proves(a)) {
        best->proof->cause = PIR_CAUSE_ROUNDING;
        list_needed_rules(a, best->proof);
    } else if (is_exact && !is_plain) {
        list_needed_rules(a, best->proof);
    }
    return !a->failed;
}

bool pir_prove_with_rules(const pir_module *before, const pir_module *after,
                          const pir_rules *const *rules, size_t count, pir_proof *proof)
{
    *proof = (pir_proof){.proved = before == after};
    if (before == after)
        return true;
    if (after->ctx != before->ctx)
        return PIR_FAIL(before->ctx, PIR_NOWHERE, "the two programs belong to two contexts");
    attempt a = {before, after};
    pir_finding finding = {proof};
    bool ok = (before->is_verified || pir_module_verify(before)) &&
              (after->is_verified || pir_module_verify(after)) &&
              pir_theory_start(&a.theory, before->ctx, rules, count) && search(&a, &finding) &&
              (proof->proved || describe(&finding, before, after));
    pir_theory_free(&a.theory);
    if (!ok)
        *proof = (pir_proof){0};
    return ok;
}

bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof)
{
    return pir_prove_with_rules(before, after, NULL, 0, proof);
}
