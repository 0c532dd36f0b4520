#include "transforms/edits/retype.h"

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
    pir_shapes shapes;
    const pir_type **types;
    bool changed;
} retyping;

static bool find_type(pir_value *value, void *user)
{
    retyping *r = user;
    const pir_fact *fact = r->shapes.values.items[value->index].fact;
    r->types[value->index] = pir_type_from_fact(r->shapes.symbols.arena.ctx, fact, value->type);
    r->changed |= r->types[value->index] != value->type;
    return r->types[value->index] != NULL;
}

static bool set_type(pir_value *value, void *user)
{
    pir_value_set_type(value, ((retyping *)user)->types[value->index]);
    return true;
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

bool pir_retype(pir_module *module, pir_shapes_goal goal, const pir_type **types, bool *changed)
{
    pir_buffers buffers = {0};
    retyping r = {.types = types};
    bool ok = pir_buffers_find(&buffers, module) &&
              pir_shapes_find(&r.shapes, &buffers, goal, types) &&
              each_value(module, find_type, &r) &&
              (!r.changed || (each_value(module, set_type, &r) && update_notes(module)));
    pir_shapes_free(&r.shapes);
    pir_buffers_free(&buffers);
    *changed = r.changed;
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
    const pir_type *type = pir_type_with_hidden(
        module->ctx, pir_type_tensor(module->ctx, old->dtype, shape->dims, shape->rank),
        old->hidden);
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
    ok = ok && pir_retype(module, PIR_FOR_TYPING, types, &changed);
    free(types);
    return ok;
}
