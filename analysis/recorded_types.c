#include "analysis/recorded_types.h"

#include "pirkit/model.h"

static bool each_arg(const pir_block *block, pir_value_fn *visit, void *user)
{
    for (size_t i = 0; i < block->num_args; i++)
        if (!visit(block->args[i], user))
            return false;
    return true;
}

bool pir_each_value(const pir_module *module, pir_value_fn *visit, void *user)
{
    PIR_EACH_NESTED_OP (op, module) {
        for (size_t i = 0; i < op->num_results; i++)
            if (!visit(pir_result(op, i), user))
                return false;
        PIR_EACH_BLOCK (block, op)
            if (!each_arg(block, visit, user))
                return false;
    }
    return each_arg(&module->body, visit, user);
}

bool pir_is_of_loop(const pir_value *value)
{
    return pir_op_has(pir_owner_of(value), PIR_LOOP) ||
           pir_outermost_loop(pir_owner_of(value), NULL);
}

/* Paddle's versions disagree on the ranks of an op's lesser results, and may leave them out. A
 * constant of rank 0 with another type holds the place of a variable that a region defines. */
bool pir_rule_applies(const pir_value *value, const pir_abstract *inferred, bool afresh)
{
    const pir_op *op = pir_defining_op(value);
    if (inferred->kind == PIR_TYPE_OPAQUE || inferred->kind != value->type->kind ||
        (pir_op_is(op, PIR_PD_FULL) && !inferred->rank && value->type->rank))
        return false;
    bool is_lesser =
        op && value->position && !pir_slot_at(op->info->sig->results, value->position)->variadic;
    return !is_lesser || afresh || pir_has_form_of(inferred, value->type);
}

const pir_abstract *pir_meet(pir_symbols *s, const pir_abstract *abstract, const pir_type *type,
                             bool with_sizes)
{
    if (abstract->kind == PIR_TYPE_VECTOR && pir_has_form_of(abstract, type)) {
        const pir_abstract **elements = pir_symbols_alloc(s, abstract->rank * sizeof *elements);
        for (size_t i = 0; elements && i < abstract->rank; i++)
            elements[i] = pir_meet(s, abstract->elements[i], type->elements[i], with_sizes);
        return pir_abstract_vector(s, elements, abstract->rank);
    }
    with_sizes = with_sizes && !pir_confirms(abstract, type);
    if (abstract->kind != PIR_TYPE_TENSOR || type->kind != PIR_TYPE_TENSOR ||
        (!with_sizes && abstract->dtype == type->dtype))
        return abstract;
    pir_dims dims = pir_dims_of(abstract);
    for (size_t i = 0; with_sizes && i < dims.count; i++)
        dims.at[i] = type->dims[i] >= 0 ? pir_const(type->dims[i]) : dims.at[i];
    return pir_abstract_tensor(s, type->dtype, &dims);
}

/* Checking */

typedef struct checker {
    pir_typing typing; /* first, so that `define` finds the rest */
    pir_shapes shapes;
    const pir_abstract *
        *contradicted; /* by value index: what was inferred, if the record differs */
    pir_severity severity;
    size_t count;
} checker;

static bool has_other_dtype(const pir_abstract *abstract, const pir_type *type)
{
    for (size_t i = 0; abstract->kind == PIR_TYPE_VECTOR && i < abstract->rank; i++)
        if (has_other_dtype(abstract->elements[i], type->elements[i]))
            return true;
    return abstract->kind == PIR_TYPE_TENSOR && abstract->dtype != type->dtype;
}

/* Later ops go on from the record, so that one mistake is reported once. */
static const pir_abstract *define(pir_typing *typing, const pir_value *value,
                                  const pir_abstract *inferred)
{
    checker *c = (checker *)typing;
    const pir_op *op = pir_owner_of(value);
    bool applies = op && !pir_op_has(op, PIR_PARAMETER) && pir_rule_applies(value, inferred, false);
    bool differs =
        applies && (pir_conflicts(inferred, value->type) || has_other_dtype(inferred, value->type));
    c->contradicted[value->index] = differs ? inferred : NULL;
    if (applies && !differs)
        return pir_meet(&c->shapes.symbols, inferred, value->type, !pir_is_of_loop(value));
    return pir_abstract_from_type(&c->shapes.symbols, value->type, false);
}

static bool report(pir_value *value, void *user)
{
    checker *c = user;
    const pir_abstract *inferred = c->contradicted[value->index];
    if (!inferred || (c->severity == PIR_WARNING && pir_conflicts(inferred, value->type)))
        return true;
    const pir_type *type =
        pir_type_from_abstract(c->shapes.symbols.arena.ctx, inferred, value->type);
    if (type)
        pir_op_report(pir_owner_of(value), c->severity, "records %s for its %s %u, but gives %s%s",
                      value->type->text.data, value->is_arg ? "argument" : "result",
                      value->position, type->text.data,
                      c->severity == PIR_WARNING ? "; infer_shapes_pass{afresh} changes the record"
                                                 : "");
    c->count++;
    return type != NULL;
}

static bool check(const pir_module *module, checker *c)
{
    pir_aliasing aliasing = {0};
    c->contradicted = pir_alloc(module->ctx, module->value_limit, sizeof *c->contradicted);
    bool ok = c->contradicted && (module->is_verified || pir_module_verify(module)) &&
              pir_aliasing_find(&aliasing, module) &&
              pir_shapes_find(&c->shapes, &aliasing, &c->typing) &&
              pir_each_value(module, report, c);
    free(c->contradicted);
    pir_shapes_free(&c->shapes);
    pir_aliasing_free(&aliasing);
    return ok;
}

bool pir_module_verify_types(const pir_module *module)
{
    checker c = {{define}, .severity = PIR_ERROR};
    return check(module, &c) && !c.count;
}

/* Paddle picks kernels by the recorded element types, so changing one could change a result. */
bool pir_warn_of_element_types(const pir_module *module)
{
    return check(module, &(checker){{define}, .severity = PIR_WARNING});
}
