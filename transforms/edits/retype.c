#include "transforms/edits/retype.h"

#include "analysis/shapes.h"
#include "pirkit/model.h"
#include "transforms/edits/names.h"

typedef bool value_fn(pir_value *value, void *user);

static bool each_arg(const pir_block *block, value_fn *visit, void *user)
{
    for (size_t i = 0; i < block->num_args; i++)
        if (!visit(block->args[i], user))
            return false;
    return true;
}

static bool each_value(const pir_module *module, value_fn *visit, void *user)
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

typedef struct retyping {
    pir_typing typing; /* first, so that `define` finds the rest */
    pir_shapes shapes;
    const pir_type **types;
    bool *has_changed; /* by value index: it, or something that it is computed from */
    bool afresh;
    bool any_changed;
} retyping;

/* Which recorded sizes still count */

/* What a tensor array holds comes from writes, which may be anywhere. */
static bool reads_change(const retyping *r, const pir_op *op)
{
    for (size_t i = 0; op && i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && (r->has_changed[operand->index] ||
                        (r->any_changed && operand->type->kind == PIR_TYPE_OPAQUE)))
            return true;
    }
    return false;
}

static const pir_op *op_of(const pir_value *value)
{
    return value->is_arg ? pir_block_parent(pir_value_block(value)) : pir_defining_op(value);
}

static bool follows_change(const retyping *r, const pir_value *value)
{
    const pir_op *op = op_of(value);
    PIR_EACH_BLOCK (block, op)
        if (reads_change(r, pir_block_yield(block)))
            return true;
    return r->afresh || reads_change(r, op);
}

/* Paddle records the sizes of the first round. */
static bool is_of_loop(const pir_value *value)
{
    return pir_op_has(op_of(value), PIR_LOOP) || pir_outermost_loop(op_of(value), NULL);
}

/* Paddle's versions disagree on the ranks of an op's lesser results, and may leave them out. A
 * constant of rank 0 with another type holds the place of a variable that a region defines. */
static bool rule_applies(const retyping *r, const pir_value *value, const pir_abstract *inferred)
{
    const pir_op *op = pir_defining_op(value);
    if (inferred->kind == PIR_TYPE_OPAQUE || inferred->kind != value->type->kind ||
        (pir_op_is(op, PIR_PD_FULL) && !inferred->rank && value->type->rank))
        return false;
    bool is_lesser =
        op && value->position && !pir_slot_at(op->info->sig->results, value->position)->variadic;
    return !is_lesser || r->afresh || pir_has_form_of(inferred, value->type);
}

/* `abstract` in the dtype of `type`, and if `with_sizes`, with the sizes that only `type` knows. */
static const pir_abstract *meet(pir_symbols *s, const pir_abstract *abstract, const pir_type *type,
                                bool with_sizes)
{
    if (abstract->kind == PIR_TYPE_VECTOR && pir_has_form_of(abstract, type)) {
        const pir_abstract **elements = pir_symbols_alloc(s, abstract->rank * sizeof *elements);
        for (size_t i = 0; elements && i < abstract->rank; i++)
            elements[i] = meet(s, abstract->elements[i], type->elements[i], with_sizes);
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

/* Such as cpu_tensor<2x3xf32>, whose sizes we cannot change. */
static bool states_opaque_sizes(const pir_type *type)
{
    for (size_t i = 0; i < type->num_elements; i++)
        if (states_opaque_sizes(type->elements[i]))
            return true;
    const char *fields = type->kind == PIR_TYPE_OPAQUE ? strchr(type->text.data, '<') : NULL;
    return fields && fields[1] && strchr("-0123456789", fields[1]);
}

static const pir_abstract *define(pir_typing *typing, const pir_value *value,
                                  const pir_abstract *inferred)
{
    retyping *r = (retyping *)typing;
    pir_symbols *s = &r->shapes.symbols;
    const pir_type *recorded = value->type;
    const pir_op *op = op_of(value);
    bool is_given = !op || pir_op_has(op, PIR_INPUT | PIR_PARAMETER);
    bool is_stale = !is_given && follows_change(r, value);
    const pir_abstract *abstract = NULL;
    if (is_given) {
        abstract = pir_abstract_from_type(
            s, r->types[value->index] ? r->types[value->index] : recorded, false);
    } else if (rule_applies(r, value, inferred)) {
        bool counts = !is_stale && !is_of_loop(value) && !pir_conflicts(inferred, recorded);
        abstract = r->afresh ? inferred : meet(s, inferred, recorded, counts);
    } else if (is_stale && states_opaque_sizes(recorded)) {
        pir_op_error(op, "has a value of the type %s, whose sizes cannot be inferred",
                     recorded->text.data);
        return NULL;
    } else {
        abstract = pir_abstract_from_type(
            s, recorded, is_stale || (is_of_loop(value) && !pir_op_has(op, PIR_STATES_TYPES)));
    }
    is_stale |= abstract->kind != PIR_TYPE_OPAQUE && !pir_confirms(abstract, recorded);
    r->has_changed[value->index] = is_stale;
    r->any_changed |= is_stale;
    return abstract;
}

/* Recording */

static bool find_type(pir_value *value, void *user)
{
    retyping *r = user;
    const pir_abstract *abstract = r->shapes.values.items[value->index].abstract;
    r->types[value->index] =
        pir_type_from_abstract(r->shapes.symbols.arena.ctx, abstract, value->type);
    r->any_changed |= r->types[value->index] != value->type;
    return r->types[value->index] != NULL;
}

/* Paddle takes one element as a condition. */
static bool conditions_fit(const retyping *r, const pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module) {
        const pir_op *loop = pir_op_has(op, PIR_TERMINATOR) ? pir_op_parent(op) : NULL;
        if (!pir_op_has(op, PIR_BRANCH | PIR_LOOP) && !(loop && pir_op_has(loop, PIR_LOOP)))
            continue;
        const pir_type *type = r->types[pir_operand(op, 0)->index];
        if (type->kind == PIR_TYPE_TENSOR && (type->dtype != PIR_BOOL || pir_type_numel(type) > 1))
            return pir_op_error(op, "needs one bool as its condition, not %s", type->text.data);
    }
    return true;
}

static bool set_type(pir_value *value, void *user)
{
    return pir_value_set_type(value, ((retyping *)user)->types[value->index]);
}

/* An input states its shape twice. Paddle's symbolic shapes no longer hold. */
static bool update_notes(pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module) {
        const pir_type *type = pir_op_is(op, PIR_PD_DATA) ? pir_result(op, 0)->type : NULL;
        if (op->extra)
            op->extra->trailer.len = 0;
        if (type && type->kind == PIR_TYPE_TENSOR && pir_op_attr(op, "shape") &&
            !pir_op_set_attr(op, "shape", pir_attr_int_array(module->ctx, type->dims, type->rank)))
            return false;
        if (pir_op_attr(op, "sym_shape_str") && !pir_op_remove_attr(op, "sym_shape_str"))
            return false;
    }
    return true;
}

bool pir_retype(pir_module *module, bool afresh, const pir_type **types, bool *changed)
{
    pir_aliasing aliasing = {0};
    retyping r = {{define}, .types = types, .afresh = afresh};
    r.has_changed = pir_alloc(module->ctx, module->value_limit, sizeof *r.has_changed);
    bool ok = r.has_changed && pir_aliasing_find(&aliasing, module) &&
              pir_shapes_find(&r.shapes, &aliasing, &r.typing);
    r.any_changed = false;
    ok = ok && each_value(module, find_type, &r) &&
         (!r.any_changed ||
          (conditions_fit(&r, module) && each_value(module, set_type, &r) && update_notes(module)));
    free(r.has_changed);
    pir_shapes_free(&r.shapes);
    pir_aliasing_free(&aliasing);
    *changed = r.any_changed;
    return ok;
}

static bool request_shape(pir_module *module, const pir_input_shape *shape, const pir_type **types)
{
    const pir_op *first = pir_need_bound(module, shape->name, PIR_INPUT);
    if (!first)
        return false;
    for (size_t i = 0; i < shape->rank; i++)
        if (shape->dims[i] < PIR_DYNAMIC)
            return PIR_EDIT_FAIL(module, "the shape for '%s' has a size below -1", shape->name);
    const pir_type *old = pir_result(first, 0)->type;
    if (old->kind != PIR_TYPE_TENSOR || first->block->region)
        return pir_op_error(first,
                            "is not a plain tensor at the top level, so its shape cannot be set");
    if (old->rank != shape->rank)
        return pir_op_error(first, "gives '%s' as a %s, with %u dimensions; the new shape has %zu",
                            shape->name, old->text.data, old->rank, shape->rank);
    const pir_type *type = pir_type_with_json_extras(
        module->ctx, pir_type_tensor(module->ctx, old->dtype, shape->dims, shape->rank),
        old->json_extras);
    PIR_EACH_OP (op, &module->body)
        if (pir_op_has(op, PIR_INPUT) && pir_op_binding(op) == pir_op_binding(first))
            types[pir_result(op, 0)->index] = type;
    return type != NULL;
}

bool pir_module_set_shapes(pir_module *module, const pir_input_shape *shapes, size_t count)
{
    const pir_type **types = pir_module_verify(module)
                                 ? pir_alloc(module->ctx, module->value_limit, sizeof *types)
                                 : NULL;
    bool changed = false;
    bool ok = types != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = request_shape(module, &shapes[i], types);
    ok = ok && pir_retype(module, false, types, &changed);
    free(types);
    return ok;
}
