#include "dialects/infer/rule.h"

enum {
    MAX_OPERANDS_SHOWN = 4,
};

const pir_infer_rule *pir_infer_rule_named(const char *name)
{
    static const pir_infer_rule *const families[] = {
        pir_elementwise_rules, pir_creation_rules, pir_layout_rules,    pir_layer_rules,
        pir_joining_rules,     pir_indexing_rules, pir_window_rules,    pir_reduction_rules,
        pir_signal_rules,      pir_fused_rules,    pir_detection_rules, pir_quantised_rules,
    };
    for (size_t i = 0; name && i < PIR_COUNT_OF(families); i++)
        for (const pir_infer_rule *rule = families[i]; rule->name; rule++)
            if (rule->name[0] == name[0] && strcmp(rule->name, name) == 0)
                return rule;
    return NULL;
}

static bool is_empty(const pir_abstract *abstract)
{
    for (size_t i = 0; abstract && i < abstract->rank; i++)
        if (abstract->kind == PIR_TYPE_VECTOR ? is_empty(abstract->elements[i])
                                              : pir_sym_is(abstract->dims[i], 0))
            return true;
    return false;
}

/* Many kernels give an empty operand sizes of their own. The rules are held to them for symbolic
 * sizes only. */
static bool has_empty_operand(const pir_infer *in)
{
    for (size_t i = 0; i < in->op->num_operands; i++) {
        pir_slot_kind kind = pir_slot_at(in->op->info->sig->operands, i)->kind;
        if ((kind == PIR_SLOT_TENSOR || kind == PIR_SLOT_VECTOR) && is_empty(in->operands[i]))
            return true;
    }
    return false;
}

static void copied(pir_infer *in)
{
    pir_give_abstract(in, 0, pir_without_contents(in->symbols, pir_tensor(in, 0)));
}

static void as_recorded(pir_infer *in)
{
    pir_give_abstract(in, 0,
                      pir_abstract_from_type(in->symbols, pir_result(in->op, 0)->type, false));
}

/* The record may date from before the operand's size changed. */
static void reshaped_as_recorded(pir_infer *in)
{
    const pir_type *type = pir_result(in->op, 0)->type;
    if (pir_sym_is(pir_numel_of(in, 0), pir_type_numel(type)) &&
        pir_tensor(in, 0)->dtype == type->dtype)
        as_recorded(in);
}

typedef void infer_fn(pir_infer *in);

/* Some traits say enough for a row that names no rule. */
static infer_fn *rule_of(const pir_op *op)
{
    if (pir_op_has(op, PIR_OPAQUE))
        return NULL;
    const pir_infer_rule *named = pir_infer_rule_named(op->info->sig->infer);
    return named                          ? named->infer
           : op->info->sig->infer         ? pir_infer_by_registered_rule
           : pir_op_has(op, PIR_COPY)     ? copied
           : pir_op_has(op, PIR_CONSTANT) ? as_recorded
           : pir_op_has(op, PIR_RESHAPE)  ? reshaped_as_recorded
                                          : NULL;
}

void pir_infer_op(pir_infer *in)
{
    const pir_op *op = in->op;
    infer_fn *rule = rule_of(op);
    in->outcome = rule && op->num_results ? PIR_INFERRED : PIR_NOT_INFERRED;
    for (size_t i = 0; i < op->num_results; i++)
        in->results[i] = NULL;
    if (in->is_exact && has_empty_operand(in))
        pir_give_up(in);
    if (rule && in->outcome == PIR_INFERRED)
        rule(in);
    if (!op->num_results || !in->results[0] || in->results[0]->kind == PIR_TYPE_OPAQUE ||
        in->symbols->failed)
        pir_give_up(in);
    if (in->outcome == PIR_INFERRED)
        pir_infer_contents(in);
}

static bool has_recorded_forms(const pir_infer *in)
{
    for (size_t i = 0; i < in->op->num_operands; i++) {
        const pir_type *type = in->operands[i] ? pir_operand(in->op, i)->type : NULL;
        if (type && type->kind != PIR_TYPE_OPAQUE && !pir_has_form_of(in->operands[i], type))
            return false;
    }
    return true;
}

const pir_abstract *pir_confirmed_result(const pir_infer *in, size_t index)
{
    const pir_op *op = in->op;
    const pir_type *type = pir_result(op, index)->type;
    const pir_abstract *abstract = in->outcome == PIR_INFERRED ? in->results[index] : NULL;
    if (pir_op_has(op, PIR_STATES_TYPES | PIR_INPUT | PIR_PARAMETER))
        return pir_abstract_from_type(in->symbols, type, false);
    if (!op->info->sig->infer && !abstract && has_recorded_forms(in))
        return pir_abstract_from_type(in->symbols, type, true);
    if (!abstract || !pir_has_form_of(abstract, type) || abstract->dtype != type->dtype)
        return &pir_unknown;
    return pir_conflicts(abstract, type) ? pir_abstract_from_type(in->symbols, type, true)
                                         : abstract;
}

bool pir_may_belie_its_types(pir_symbols *symbols, const pir_op *op)
{
    if (op->num_results != 1)
        return !pir_op_is(op, PIR_BUILTIN_SPLIT);
    if (op->num_operands != 1 || !pir_operand(op, 0) ||
        pir_type_family(pir_operand(op, 0)->type) >= PIR_FAMILY_FLOAT)
        return false;
    const pir_abstract *abstracts[] = {
        pir_abstract_from_type(symbols, pir_operand(op, 0)->type, false), NULL};
    pir_infer in = {symbols, op, abstracts, abstracts + 1};
    pir_infer_op(&in);
    return in.outcome == PIR_INFERRED && abstracts[1]->dtype != pir_result(op, 0)->type->dtype;
}

/* Settings that Paddle passes as tensors would only clutter the message. */
bool pir_report_misfit(const pir_infer *in)
{
    pir_context *ctx = pir_op_context(in->op);
    pir_buffer types = {.ctx = ctx};
    size_t count = 0;
    for (size_t i = 0; i < in->op->num_operands && count < MAX_OPERANDS_SHOWN; i++) {
        pir_slot_kind kind = pir_slot_at(in->op->info->sig->operands, i)->kind;
        if (!in->operands[i] || kind == PIR_SLOT_SCALAR || kind == PIR_SLOT_INT_ARRAY)
            continue;
        const pir_type *type =
            pir_type_from_abstract(ctx, in->operands[i], pir_operand(in->op, i)->type);
        pir_put(&types, count++ ? " and " : " ");
        pir_put(&types, type ? type->text.data : "");
    }
    if (pir_buffer_finish(&types))
        pir_op_error(in->op, "cannot take%.600s: %s", count ? types.data : " its settings",
                     in->why);
    pir_buffer_free(&types);
    return false;
}
