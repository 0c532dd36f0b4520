/* The reductions that shrink inputs and weights. */
#include "dialects/ends.h"
#include "transforms/edits/retype.h"
#include "transforms/reduce/reduction.h"

/* The tensor that an input or a parameter gives; NULL for any other op. */
static const pir_type *given_type(const pir_op *op)
{
    bool is_given = pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && op->num_results;
    const pir_type *type = is_given ? pir_result(op, 0)->type : NULL;
    return type && type->kind == PIR_TYPE_TENSOR ? type : NULL;
}

static bool has_size(const pir_part *parts, size_t count, const pir_op *op, size_t axis)
{
    for (size_t i = 0; i < count; i++)
        if (parts[i].size == given_type(op)->dims[axis] &&
            (!parts[i].op || (parts[i].op == op && parts[i].axis == axis)))
            return true;
    return false;
}

/* Sizes that are equal mostly have to stay so. Each axis of an input may still shrink alone. */
static bool list_sizes(const pir_module *module, pir_parts *parts)
{
    for (int is_alone = 0; is_alone < 2; is_alone++) {
        PIR_EACH_NESTED_OP (op, module) {
            const pir_type *type = given_type(op);
            for (size_t axis = 0; type && axis < type->rank; axis++) {
                pir_part part = {is_alone ? op : NULL, .axis = axis, .size = type->dims[axis]};
                bool is_new = is_alone ? pir_op_has(op, PIR_INPUT)
                                       : !has_size(parts->items, parts->count, op, axis);
                if (part.size > 1 && is_new && !PIR_PUSH(module->ctx, parts, part))
                    return false;
            }
        }
    }
    return true;
}

/* The elements whose indices all fit `type`. */
static bool crop_weight(pir_module *module, const pir_weight *weight, const pir_type *type)
{
    size_t count = (size_t)pir_type_numel(type);
    size_t size = pir_dtype_size(type->dtype);
    char *data = weight->type->rank == type->rank && pir_type_numel(type) >= 0
                     ? pir_alloc(module->ctx, count, size)
                     : NULL;
    for (size_t i = 0; data && i < count; i++) {
        size_t offset = 0;
        for (size_t axis = type->rank, rest = i, stride = size; axis--;) {
            offset += rest % (size_t)type->dims[axis] * stride;
            rest /= (size_t)type->dims[axis];
            stride *= (size_t)weight->type->dims[axis];
        }
        memcpy(data + i * size, (const char *)weight->data + offset, size);
    }
    bool ok = data && pir_module_set_weight(module, weight->name, type, data);
    free(data);
    return ok;
}

static bool shrink_given(pir_op *op, const pir_part *parts, size_t count, bool halves,
                         const pir_type **types)
{
    pir_module *module = pir_op_module(op);
    const pir_type *old = given_type(op);
    int64_t dims[PIR_MAX_RANK];
    for (size_t i = 0; i < old->rank; i++)
        dims[i] = !has_size(parts, count, op, i) ? old->dims[i]
                  : halves                       ? old->dims[i] - old->dims[i] / 2
                                                 : 1;
    const pir_type *type = pir_type_with_json_extras(
        module->ctx, pir_type_tensor(module->ctx, old->dtype, dims, old->rank), old->json_extras);
    const pir_weight *weight = pir_module_weight(module, pir_op_bound_name(op));
    types[pir_result(op, 0)->index] = type;
    return type && (type == old || !weight || crop_weight(module, weight, type));
}

static bool shrink(pir_shrinking *s, const pir_part *parts, size_t count, bool halves)
{
    const pir_type **types = pir_alloc(s->module->ctx, s->num_values, sizeof *types);
    bool ok = types != NULL;
    for (pir_op *op = s->module->body.first; ok && op; op = pir_op_step(op, NULL))
        ok = !given_type(op) || shrink_given(op, parts, count, halves, types);
    ok = ok && pir_retype(s->module, false, types);
    free(types);
    return ok;
}

static bool make_one(pir_shrinking *s, const pir_part *parts, size_t count)
{
    return shrink(s, parts, count, false);
}

static bool halve(pir_shrinking *s, const pir_part *parts, size_t count)
{
    return shrink(s, parts, count, true);
}

const pir_reduction pir_make_sizes_one = {"make sizes 1", list_sizes, make_one};
const pir_reduction pir_halve_sizes = {"halve sizes", list_sizes, halve};
