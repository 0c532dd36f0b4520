/* Builds ops on terms, to find the term of what a rule puts in an op's place. */
#include "compare/proof/run.h"
#include "ir/builder.h"
#include "pirkit/pd.h"

enum {
    /* Past these the prover applies no rule, so rules that never end only keep it from a proof. */
    MAX_DRAFT_DEPTH = 32,
    MAX_DRAFTS = 1000,
};

bool pir_start_drafting(pir_run *run, pir_builder *b)
{
    pir_drafts *drafts = run->drafts;
    drafts->count = drafts->depth ? drafts->count + 1 : 0;
    if (drafts->depth == MAX_DRAFT_DEPTH || drafts->count > MAX_DRAFTS)
        return false;
    if (!drafts->module)
        drafts->module = pir_module_create(run->module->ctx);
    run->terms->failed |= !drafts->module;
    *b = (pir_builder){drafts->module ? &drafts->module->body : NULL};
    return drafts->module;
}

static void define_draft(pir_run *run, const pir_value *value, const pir_term *term)
{
    if (value && PIR_RESERVE(run->module->ctx, &run->drafts->terms, (size_t)value->index + 1))
        run->drafts->terms.items[value->index] = term;
    else
        run->terms->failed = true;
}

/* The builder infers types from axes and sizes, so it must see those as constants. */
pir_value *pir_draft_of(pir_run *run, pir_builder *b, const pir_term *term)
{
    pir_context *ctx = run->module->ctx;
    pir_term_subject s;
    pir_start_term_subject(&s, run);
    const pir_abstract *abstract = s.subject.abstract(&s.subject, term);
    const pir_type *type = s.subject.recorded_type(&s.subject, term);
    pir_ints ints;
    if (abstract->kind == PIR_TYPE_TENSOR)
        type = pir_type_from_abstract(ctx, abstract, NULL);
    else if (!type)
        type = pir_type_null(ctx);
    pir_value *value = NULL;
    if (type && abstract->rank <= 1 && s.subject.ints(&s.subject, term, &ints))
        value = pir_pd_ints(b, type, ints.items, pir_attr_place(ctx, "cpu"));
    else if (type)
        value = pir_block_add_arg(b->block, type, NULL);
    define_draft(run, value, term);
    return value;
}

const pir_term *pir_run_drafts(pir_run *run, const pir_op *before, const pir_value *wanted,
                               pir_draft_fn *visit, void *user)
{
    const pir_block *block = &run->drafts->module->body;
    const pir_op *last = block->last;
    bool ok = true;
    run->drafts->depth++;
    for (const pir_op *op = before; ok && op != last;) {
        op = op ? op->next : block->first;
        if (!(ok = pir_op_has(op, PIR_PURE) && !run->terms->failed))
            break;
        const pir_term *call = pir_run_call(run, op);
        if (visit)
            visit(op, call, user);
        for (size_t i = 0; i < op->num_results; i++)
            define_draft(run, pir_result(op, i), pir_run_result(run, op, call, i));
    }
    const pir_term *term = ok ? pir_run_read(run, wanted) : NULL;
    run->drafts->depth--;
    /* The drafts do not see every sign that their operands have lost. */
    return term && !pir_signs(term) ? term : NULL;
}
