/* The terms of what a program is given. */
#include "compare/proof/identities.h"
#include "compare/proof/run.h"
#include "dialects/evaluate/evaluate.h"

static bool weights_differ(const pir_weight *ours, const pir_weight *theirs)
{
    if (!ours || !theirs)
        return ours != theirs;
    return !pir_span_equal(ours->type->text, theirs->type->text) ||
           (ours->data != theirs->data && memcmp(ours->data, theirs->data, ours->size) != 0);
}

static pir_term *given_term(pir_run *run, const pir_value *value, const pir_type *type,
                            const char *name, uint64_t variant)
{
    /* A parameter is trained by default, and text need not say so. */
    bool is_parameter = pir_defining_op(value) && pir_op_has(pir_defining_op(value), PIR_PARAMETER);
    pir_flag flag = pir_value_mark(value, PIR_STOP_GRADIENT);
    bool carries = run->has_gradients && pir_type_family(type) >= PIR_FAMILY_FLOAT &&
                   (flag == PIR_FLAG_OFF || (is_parameter && flag == PIR_FLAG_ABSENT));
    pir_term_head head = {PIR_TERM_GIVEN,
                          pir_defining_op(value),
                          variant << 1 | carries,
                          {name, pir_run_type_key(run, type)}};
    pir_term *term = pir_term_of(run->terms, head, NULL, NULL, NULL);
    if (!term->abstract)
        term->abstract = pir_abstract_from_type(&run->terms->symbols, type, false);
    term->type = type;
    term->carries_gradient = carries;
    return term;
}

/* A weight that the other program does not have by this name is known by its bytes. */
static const pir_term *renamed_weight(pir_run *run, const pir_value *value,
                                      const pir_weight *weight)
{
    int64_t count = pir_type_numel(weight->type);
    const pir_type *flat = pir_type_tensor(run->module->ctx, weight->type->dtype, &count, 1);
    run->terms->failed |= !flat;
    if (!flat)
        return run->start;
    return pir_reshape_term(
        run->terms, pir_defining_op(value),
        given_term(run, value, flat, NULL, pir_hash(weight->data, weight->size, 0)),
        pir_abstract_from_type(&run->terms->symbols, value->type, false));
}

/* A folded constant stands for what it replaces, at every use. */
static const pir_term *folded_term(const pir_run *run, const pir_value *value)
{
    pir_counterpart replaced =
        run->task->pairing->counterparts[pir_variable(&run->aliases, value)->index];
    return replaced.is_folded ? run->other->values[replaced.value->index].contents : NULL;
}

/* Weights that only one side has at all say nothing. */
static const pir_term *bound_term(pir_run *run, const pir_value *value)
{
    pir_span text = pir_attr_span(pir_op_binding(pir_defining_op(value)));
    const char *name = pir_intern(run->module->ctx, text);
    const pir_weight *ours = pir_map_get(&run->module->weights, text);
    const pir_weight *theirs = pir_map_get(&run->other->module->weights, text);
    run->terms->failed |= !name;
    if (run->terms->side && folded_term(run, value))
        return folded_term(run, value);
    if (!pir_map_first(&run->module->weights) || !pir_map_first(&run->other->module->weights))
        return given_term(run, value, value->type, name, 0);
    bool is_fixed = ours && pir_span_equal(ours->type->text, value->type->text) &&
                    !pir_alias_set_info(&run->aliases, value)->has_writes;
    pir_term *term = given_term(run, value, value->type, name,
                                weights_differ(ours, theirs) ? 1 + run->terms->side : 0);
    if (is_fixed && pir_has_weight(pir_defining_op(value)))
        term->abstract = pir_with_weight(&run->terms->symbols, term->abstract, value, ours);
    if (!is_fixed || pir_map_get(&run->other->aliases.given, text))
        return term;
    const pir_term *constant = pir_tensor_term(run->terms, pir_defining_op(value), term->abstract);
    return constant ? constant : renamed_weight(run, value, ours);
}

static void define(pir_run *run, const pir_value *value, const pir_term *term)
{
    bool has_aliased_writes = pir_has_aliased_writes(run, value);
    run->values[value->index] = (pir_run_value){term, has_aliased_writes ? term : NULL, run->start};
    if (!has_aliased_writes && pir_variable(&run->aliases, value) == value)
        pir_cell_of(run, value)->term = term;
}

void pir_run_givens(pir_run *run)
{
    const pir_block *body = &run->module->body;
    for (size_t i = 0; i < body->num_args; i++) {
        const pir_value *arg = body->args[i];
        const char *keyword = pir_value_keyword(arg);
        define(run, arg, given_term(run, arg, arg->type, keyword, keyword ? 0 : i));
    }
    PIR_EACH_NESTED_OP (op, run->module)
        for (size_t i = 0; i < op->num_results && pir_is_given(pir_result(op, i)); i++)
            define(run, pir_result(op, i), bound_term(run, pir_result(op, i)));
}
