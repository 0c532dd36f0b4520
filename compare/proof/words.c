/* A proof in words: the stable names of its fields, and its sentence. */
#include "compare/proof/equivalence.h"

#include <stdio.h>

static const char *const sides[] = {"earlier", "later"};

static const char *const mismatches[PIR_NUM_MISMATCHES] = {
    [PIR_MISMATCH_INPUTS] = "inputs",           [PIR_MISMATCH_OUTPUTS] = "outputs",
    [PIR_MISMATCH_OUTPUT] = "output",           [PIR_MISMATCH_EFFECTS] = "effects",
    [PIR_MISMATCH_FINAL_STATE] = "final-state", [PIR_MISMATCH_LOST_RESULT] = "lost-result",
    [PIR_MISMATCH_NEW_FAULT] = "new-fault",     [PIR_MISMATCH_VALUE] = "value",
};

static const struct {
    const char *name;
    const char *predicate; /* of a fault: what follows its op in the sentence */
} causes[PIR_NUM_CAUSES] = {
    [PIR_CAUSE_OTHER_SIGNATURE] = {"other-signature"},
    [PIR_CAUSE_OTHER_OP] = {"other-op"},
    [PIR_CAUSE_OTHER_ATTRIBUTES] = {"other-attributes"},
    [PIR_CAUSE_OTHER_CONTENTS] = {"other-contents"},
    [PIR_CAUSE_OTHER_WEIGHTS] = {"other-weights"},
    [PIR_CAUSE_OTHER_AXES] = {"other-axes"},
    [PIR_CAUSE_UNSEEN_WRITE] = {"unseen-write"},
    [PIR_CAUSE_STOPPED_GRADIENT] = {"stopped-gradient"},
    [PIR_CAUSE_ZERO_SIGN] = {"zero-sign"},
    [PIR_CAUSE_UNUSED_RESULT] = {"unused-result"},
    [PIR_CAUSE_PERSISTABLE_RESULT] = {"persistable-result"},
    [PIR_CAUSE_MAY_FAIL] = {"may-fail", "may fail or never end, and runs where it did not"},
    [PIR_CAUSE_TYPE_CONFLICT] = {"type-conflict", "does not fit its operands or its own type"},
    [PIR_CAUSE_TWO_NAMES] = {"two-names",
                             "gives a second name to an output, which then loses its first"},
    [PIR_CAUSE_RENAMED_INPUT] = {"renamed-input",
                                 "renames an input or a parameter, which is then never filled"},
    [PIR_CAUSE_COLUMN_ORDER] =
        {"column-order", "comes after a higher column, whose output Paddle Inference then loses"},
    [PIR_CAUSE_READS_FETCHED] = {"reads-fetched",
                                 "reads the result of a fetch, which Paddle then frees"},
    [PIR_CAUSE_WRITE_BY_NAME] =
        {"write-by-name", "overwrites an input or a parameter by its name, at no certain time"},
    [PIR_CAUSE_FREED_OPERAND] = {"freed-operand", "reads a value that a while loop may have freed"},
    [PIR_CAUSE_OUTER_VECTOR] =
        {"outer-vector",
         "takes a vector from outside its region, whose elements Paddle may then lose"},
    [PIR_CAUSE_NO_BACKWARD] = {"no-backward",
                               "has a vector without a user, so Paddle cannot differentiate it"},
    [PIR_CAUSE_LOSES_GRADIENT] =
        {"loses-gradient",
         "may lose a gradient: a region reads a value twice, or yields an outer one"},
    [PIR_CAUSE_OVERWRITES_SAVED] =
        {"overwrites-saved", "overwrites a value that the backward pass of an earlier op may read"},
    [PIR_CAUSE_DROPS_INPUT] =
        {"drops-input",
         "has other readers, so Paddle may not keep it for the backward pass of a region"},
    [PIR_CAUSE_YIELDS_SHARED] =
        {"yields-shared", "shares a buffer that Paddle's inplace_pass or a write may overwrite"},
    [PIR_CAUSE_OVERWRITES_SHARED] =
        {"overwrites-shared",
         "may overwrite a shared buffer, at least under Paddle's inplace_pass"},
    [PIR_CAUSE_READS_SHARED] =
        {"reads-shared",
         "reads a shared buffer that Paddle's inplace_pass or a write may overwrite"},
    [PIR_CAUSE_WOULD_MERGE] =
        {"would-merge",
         "looks like an earlier op, with which Paddle Inference would wrongly merge it"},
    [PIR_CAUSE_WOULD_FOLD] = {"would-fold",
                              "has a constant operand, which Paddle Inference would wrongly fold"},
    [PIR_CAUSE_WOULD_DROP] = {"would-drop",
                              "has an effect, but Paddle Inference would drop it as unused"},
    [PIR_CAUSE_DEEP_WRITE] =
        {"deep-write", "writes too deep in a region for Paddle to see, and may race with a reader"},
};

const char *pir_condition_name(pir_proof_condition condition)
{
    return condition == PIR_IF_ROUNDING    ? "rounding"
           : condition == PIR_IF_CONSTANTS ? "constants"
           : condition == PIR_IF_KERNELS   ? "kernels"
                                           : NULL;
}

const char *pir_mismatch_name(pir_mismatch mismatch)
{
    return (unsigned)mismatch < PIR_NUM_MISMATCHES ? mismatches[mismatch] : NULL;
}

const char *pir_cause_name(pir_cause cause)
{
    return (unsigned)cause < PIR_NUM_CAUSES ? causes[cause].name : NULL;
}

/* Puts `lead`, and then "pd_op.exp (%5, line 6)", or `absent` if there is no op. */
static void put_op(pir_buffer *out, const char *lead, const pir_proof_op *op, const char *absent)
{
    pir_put(out, lead);
    if (op->meaning)
        pir_put_format(out, "%.200s as part of ", op->meaning);
    pir_put_format(out, "%.200s", op->op ? op->name : op->is_argument ? "an argument" : absent);
    if (op->result && op->line)
        pir_put_format(out, " (%s, line %u)", op->result, op->line);
    else if (op->result)
        pir_put_format(out, " (%s)", op->result);
    else if (op->line)
        pir_put_format(out, " (line %u)", op->line);
}

static void put_port(pir_buffer *out, const char *lead, const pir_op *op)
{
    pir_put(out, lead);
    if (op)
        pir_put_format(out, "'%.200s', of type %.200s", pir_port_name(op),
                       pir_port_type(op)->text.data);
    else
        pir_put(out, "missing");
}

static void put_unseen_write(pir_buffer *out, const pir_proof *proof)
{
    bool is_assumed = proof->writer.op && pir_op_has(proof->writer.op, PIR_WRITES_ALL);
    pir_put_format(out, "in the %s program, %s %s written", sides[proof->in_later], proof->written,
                   proof->differs ? "is" : "may be");
    if (proof->writer.op)
        put_op(out, " by ", &proof->writer, "");
    put_op(out, " before ", &proof->ops[proof->in_later], "the caller");
    pir_put_format(out, " reads it; in the %s", sides[!proof->in_later]);
    put_op(out, ", ", &proof->ops[!proof->in_later], "the caller");
    pir_put(out, " does not see that write");
    if (proof->in_later && !proof->ops[1].op && proof->differs &&
        proof->mismatch == PIR_MISMATCH_OUTPUT)
        pir_put(out, ". That is harmless only if the caller needs no more than its shape, as a "
                     "backward program may");
    if (is_assumed)
        pir_put(out, ". The write is only assumed, since that op's effect is unknown; see "
                     "--assume-read-only");
}

static void put_certainty(pir_buffer *out, const pir_proof *proof)
{
    pir_put(out,
            proof->differs ? "; these differ" : "; whether these are equal is beyond the prover");
}

static void put_difference(pir_buffer *out, const pir_proof *proof)
{
    pir_put(out, proof->mismatch == PIR_MISMATCH_VALUE ? "" : " may differ: ");
    switch (proof->cause) {
    case PIR_CAUSE_STOPPED_GRADIENT:
        pir_put_format(out, "in the %s program", sides[proof->in_later]);
        put_op(out, ", ", &proof->ops[proof->in_later], "nothing");
        pir_put(out, " stops a gradient");
        break;
    case PIR_CAUSE_ZERO_SIGN:
        pir_put(out, "a zero may have another sign");
        if (proof->ops[1].op) {
            put_op(out, " when the later program's ", &proof->ops[1], "");
            pir_put(out, " reads it");
        }
        break;
    case PIR_CAUSE_UNSEEN_WRITE:
        put_unseen_write(out, proof);
        break;
    case PIR_CAUSE_OTHER_AXES:
        put_op(out, "the earlier program's ", &proof->ops[0], "");
        put_op(out, " and the later program's ", &proof->ops[1], "");
        pir_put(out, " lay one tensor along different axes");
        put_certainty(out, proof);
        break;
    case PIR_CAUSE_OTHER_WEIGHTS:
        pir_put_format(out, "the weights of '%.200s' differ", pir_op_bound_name(proof->ops[0].op));
        break;
    default:
        put_op(out, "the earlier program has ", &proof->ops[0], "nothing");
        put_op(out, " where the later program has ", &proof->ops[1], "nothing");
        pir_put(out, proof->cause == PIR_CAUSE_OTHER_ATTRIBUTES ? ", with other attributes"
                     : proof->cause == PIR_CAUSE_OTHER_CONTENTS ? ", with other contents"
                                                                : "");
        if (proof->attribute)
            pir_put_format(out, " (%s)", proof->attribute);
        put_certainty(out, proof);
    }
}

/* `raised` is the same on the raised programs, which know a lowered input for one. */
static void put_reason(pir_buffer *out, const pir_proof *proof, const pir_proof *raised)
{
    switch (proof->mismatch) {
    case PIR_MISMATCH_INPUTS:
    case PIR_MISMATCH_OUTPUTS:
        pir_put_format(out, "%s %zu is not the same",
                       proof->mismatch == PIR_MISMATCH_INPUTS ? "input" : "output",
                       proof->position);
        put_port(out, ": it was ", raised->ops[0].op);
        put_port(out, ", and is ", raised->ops[1].op);
        break;
    case PIR_MISMATCH_OUTPUT:
        pir_put_format(out, "output '%.200s'", proof->name);
        put_difference(out, proof);
        break;
    case PIR_MISMATCH_VALUE:
        put_difference(out, proof);
        break;
    case PIR_MISMATCH_EFFECTS:
        pir_put(out, "the draws and other effects");
        put_difference(out, proof);
        break;
    case PIR_MISMATCH_FINAL_STATE:
        if (proof->name)
            pir_put_format(out, "what the run leaves in '%.200s'", proof->name);
        else
            pir_put(out, "what the run leaves in an argument");
        put_difference(out, proof);
        break;
    case PIR_MISMATCH_LOST_RESULT:
        pir_put_format(out, "the later program may lack the %s result",
                       proof->cause == PIR_CAUSE_UNUSED_RESULT ? "unused" : "persistable");
        put_op(out, " of ", &proof->ops[0], "");
        break;
    case PIR_MISMATCH_NEW_FAULT:
        put_op(out, "in the later program, ", &proof->ops[1], "");
        pir_put_format(out, " %s", causes[proof->cause].predicate);
        break;
    default:
        break;
    }
}

static bool word(pir_context *ctx, pir_proof *proof, const pir_proof *raised)
{
    pir_buffer text = {.ctx = ctx};
    put_reason(&text, proof, raised);
    if (pir_buffer_finish(&text))
        snprintf(proof->reason, sizeof proof->reason, "%s", text.data);
    return pir_buffer_close(&text);
}

/* Describing */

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
static bool describe_op(const pir_describer *d, int side, pir_proof_op *described)
{
    if (!described->op)
        return true;
    pir_raised_op raised = pir_raised_op_of(&d->programs[side], described->op);
    const pir_op *op = described->op = raised.original;
    described->name = raised.name;
    described->line = op->block->module->provenance.format_version ? 0 : op->line;
    return !op->num_results ||
           (described->result = value_name(&d->numberings[side], pir_result(op, 0)));
}

bool pir_describe_finding(pir_describer *d, const pir_finding *finding, pir_proof *proof)
{
    pir_context *ctx = d->programs->module->ctx;
    *proof = finding->proof;
    int side = proof->in_later;
    d->is_numbered =
        d->is_numbered || (pir_numbering_of(&d->numberings[0], d->programs[0].original) &&
                           pir_numbering_of(&d->numberings[1], d->programs[1].original));
    if (!d->is_numbered || !describe_op(d, 0, &proof->ops[0]) ||
        !describe_op(d, 1, &proof->ops[1]) || !describe_op(d, side, &proof->writer) ||
        (proof->name && !(proof->name = pir_intern(ctx, pir_span_of(proof->name)))))
        return false;
    if (finding->written &&
        !(proof->written = value_name(&d->numberings[side],
                                      pir_original_value(&d->programs[side], finding->written))))
        return false;
    return word(ctx, proof, &finding->proof);
}

bool pir_blame(pir_context *ctx, pir_proof *proof, const pir_proof *doubt)
{
    pir_proof whole = *proof;
    *proof = *doubt;
    proof->mismatch = whole.mismatch;
    proof->name = whole.name;
    proof->rewrites = whole.rewrites;
    proof->num_rewrites = whole.num_rewrites;
    return word(ctx, proof, proof);
}

void pir_describer_free(pir_describer *d)
{
    pir_numbering_free(&d->numberings[0]);
    pir_numbering_free(&d->numberings[1]);
}
