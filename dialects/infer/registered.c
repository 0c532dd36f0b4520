/* Inference rules that users register. They work on types, where ours work on abstract values. */
#include "dialects/infer/rule.h"
#include "ir/diagnostic.h"
#include "support/number.h"

typedef struct registered_rule {
    pir_inference_fn *infer;
    void *user;
} registered_rule;

typedef struct call {
    pir_inference inference; /* first, so that pir_inference_misfit finds the rest */
    pir_infer *in;
} call;

static const registered_rule *rule_named(const pir_context *ctx, const char *name)
{
    return pir_map_get(&ctx->inference_rules, pir_span_of(name));
}

bool pir_has_infer_rule(const pir_context *ctx, const char *name)
{
    return pir_infer_rule_named(name) || rule_named(ctx, name);
}

bool pir_context_register_inference(pir_context *ctx, const char *name, pir_inference_fn *rule,
                                    void *user)
{
    if (!rule || !name || !name[0] || strcmp(name, "-") == 0 || strpbrk(name, " \t\n"))
        return PIR_FAIL(ctx, PIR_NOWHERE,
                        "an inference rule needs a function, and a name without spaces");
    if (pir_has_infer_rule(ctx, name))
        return PIR_FAIL(ctx, PIR_NOWHERE,
                        "cannot register the inference rule '%s': the name is already in use",
                        name);
    void *kept =
        pir_arena_copy(&ctx->arena, &(registered_rule){rule, user}, sizeof(registered_rule));
    return kept && pir_map_set(ctx, &ctx->inference_rules, pir_span_of(name), kept);
}

void pir_inference_misfit(const pir_inference *inference, const char *format, ...)
{
    pir_infer *in = ((const call *)inference)->in;
    char why[sizeof in->why] = "";
    va_list args;
    va_start(args, format);
    pir_vformat(why, sizeof why, format, args);
    va_end(args);
    pir_misfit(in, "%s", why);
}

/* Inference does not follow types other than tensors and vectors, so a slot for any type gets
 * those as they are recorded. */
static const pir_type *operand_type(pir_infer *in, size_t index)
{
    const pir_type *recorded = pir_operand(in->op, index)->type;
    if (in->operands[index]->kind != PIR_TYPE_OPAQUE) {
        const pir_type *type =
            pir_type_from_abstract(pir_op_context(in->op), in->operands[index], NULL);
        in->symbols->failed |= !type;
        return type;
    }
    if (recorded->kind == PIR_TYPE_TENSOR || recorded->kind == PIR_TYPE_VECTOR ||
        pir_slot_at(in->op->info->sig->operands, index)->kind != PIR_SLOT_OTHER)
        pir_give_up(in);
    return recorded;
}

static bool suits(const pir_slot *slot, const pir_abstract *abstract)
{
    if (abstract->kind == PIR_TYPE_VECTOR)
        return slot->kind != PIR_SLOT_TENSOR && slot->kind != PIR_SLOT_SCALAR;
    return abstract->kind == PIR_TYPE_TENSOR && slot->kind != PIR_SLOT_VECTOR;
}

/* A misfit would tell the folds and the prover that the op cannot run, which does not follow. */
static void blame_rule(pir_infer *in, const pir_slot *slot, const char *given)
{
    if (in->is_exact)
        pir_give_up(in);
    pir_misfit(in, "its inference rule '%s' is at fault: for '%s' it gives %s",
               in->op->info->sig->infer, slot->name, given);
}

static void take_result(pir_infer *in, size_t index, const pir_type *type)
{
    const pir_slot *slot = pir_slot_at(in->op->info->sig->results, index);
    if (!type || type->kind == PIR_TYPE_NULL) {
        if (!slot->optional)
            pir_give_up(in);
        return;
    }
    in->results[index] = pir_abstract_from_type(in->symbols, type, false);
    if (type->ctx != pir_op_context(in->op))
        blame_rule(in, slot, "a type of another context");
    else if (!suits(slot, in->results[index]))
        blame_rule(in, slot, type->text.data);
}

void pir_infer_by_registered_rule(pir_infer *in)
{
    const pir_op *op = in->op;
    pir_context *ctx = pir_op_context(op);
    const registered_rule *rule = rule_named(ctx, op->info->sig->infer);
    const pir_type **types = pir_symbols_alloc(
        in->symbols, ((size_t)op->num_operands + op->num_results) * sizeof *types);
    for (size_t i = 0; types && i < op->num_operands; i++)
        types[i] = in->operands[i] ? operand_type(in, i) : NULL;
    if (!types || in->symbols->failed || in->outcome != PIR_INFERRED)
        return;
    const pir_type **results = types + op->num_operands;
    call c = {{ctx, op, types, op->num_operands, results, op->num_results, rule->user}, in};
    rule->infer(&c.inference);
    for (size_t i = 0; i < op->num_results && in->outcome == PIR_INFERRED; i++)
        take_result(in, i, results[i]);
}
