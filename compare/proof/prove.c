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

bool pir_prove(const pir_module *before, const pir_module *after, pir_proof *proof)
{
    *proof = (pir_proof){.proved = before == after};
    if (before == after)
        return true;
    if (after->ctx != before->ctx)
        return PIR_FAIL(before->ctx, PIR_NOWHERE, "the two programs belong to two contexts");
    pir_finding finding = {proof};
    bool ok = (before->is_verified || pir_module_verify(before)) &&
              (after->is_verified || pir_module_verify(after)) &&
              pir_compare_programs(before, after, &finding) &&
              (proof->proved || describe(&finding, before, after));
    if (!ok)
        *proof = (pir_proof){0};
    return ok;
}
