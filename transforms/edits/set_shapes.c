/* Sets the shapes of inputs. A size that becomes dynamic must be free all through the program. */
#include "dialects/builders/shorthand.h"
#include "transforms/edits/names.h"
#include "transforms/edits/retype.h"

typedef struct request {
    const pir_input_shape *shapes;
    size_t count;
} request;

/* A size to try in place of one that was fixed and is freed; PIR_DYNAMIC leaves it free. */
typedef int64_t stand_in_fn(int64_t old);

static int64_t left_free(int64_t old)
{
    (void)old;
    return PIR_DYNAMIC;
}

/* These keep what the old size divides by, as far as they can. */
static int64_t doubled(int64_t old)
{
    return old > 0 && old < INT32_MAX ? 2 * old : 2;
}

static int64_t halved(int64_t old)
{
    return old > 1 ? old / 2 : doubled(old);
}

static const pir_op *input_for(const pir_module *module, const pir_input_shape *shape)
{
    const pir_op *first = pir_need_bound(module, shape->name, PIR_INPUT);
    const pir_type *old = first ? pir_result(first, 0)->type : NULL;
    bool ok = first != NULL;
    for (size_t i = 0; ok && i < shape->rank; i++)
        if (shape->dims[i] < PIR_DYNAMIC)
            ok = PIR_EDIT_FAIL(module, "the shape for '%s' has a size below -1", shape->name);
    if (ok && (old->kind != PIR_TYPE_TENSOR || first->block->region))
        ok = pir_op_error(first,
                          "is not a plain tensor at the top level, so its shape cannot be set");
    if (ok && old->rank != shape->rank)
        ok = pir_op_error(first, "gives '%s' as a %s, with %u dimensions; the new shape has %zu",
                          shape->name, old->text.data, old->rank, shape->rank);
    return ok ? first : NULL;
}

/* Returns the inputs' new types by value index, for the caller to free(). */
static const pir_type **new_types(const pir_module *module, request wanted, stand_in_fn *stand_in,
                                  bool *frees)
{
    const pir_type **types = pir_alloc(module->ctx, module->value_limit, sizeof *types);
    for (size_t i = 0; types && i < wanted.count; i++) {
        const pir_op *first = input_for(module, &wanted.shapes[i]);
        const pir_type *type = first ? pir_result(first, 0)->type : NULL;
        int64_t dims[PIR_MAX_RANK];
        for (size_t axis = 0; type && axis < type->rank; axis++) {
            bool is_freed = wanted.shapes[i].dims[axis] < 0 && type->dims[axis] >= 0;
            dims[axis] = is_freed ? stand_in(type->dims[axis]) : wanted.shapes[i].dims[axis];
            *frees |= is_freed;
        }
        if (type)
            type = pir_type_with_json_extras(
                module->ctx, pir_type_tensor(module->ctx, type->dtype, dims, type->rank),
                type->json_extras);
        if (!type) {
            free(types);
            return NULL;
        }
        PIR_EACH_OP (op, &module->body)
            if (pir_op_has(op, PIR_INPUT) && pir_op_binding(op) == pir_op_binding(first))
                types[pir_result(op, 0)->index] = type;
    }
    return types;
}

/* Freeing the shapes of reshapes */

/* The one axis of `type` that has this size, and `before` elements before it; or SIZE_MAX. */
static size_t only_axis_at(const pir_type *type, int64_t before, int64_t size)
{
    size_t found = SIZE_MAX;
    int64_t product = 1;
    for (size_t i = 0; i < type->rank && type->dims[i] > 0 && product <= before; i++) {
        if (product == before && type->dims[i] == size && found != SIZE_MAX)
            return SIZE_MAX;
        found = product == before && type->dims[i] == size ? i : found;
        if (PIR_MUL_OVERFLOWS(product, type->dims[i], &product))
            break;
    }
    return found;
}

/* Where axis `axis` of the operand goes in the result, if that is certain; or SIZE_MAX. */
static size_t axis_after(const pir_op *reshape, size_t axis)
{
    const pir_type *x = pir_operand(reshape, 0)->type;
    int64_t before = 1;
    for (size_t i = 0; i < axis; i++)
        if (x->dims[i] < 0 || PIR_MUL_OVERFLOWS(before, x->dims[i], &before))
            return SIZE_MAX;
    return only_axis_at(x, before, x->dims[axis]) == axis
               ? only_axis_at(pir_result(reshape, 0)->type, before, x->dims[axis])
               : SIZE_MAX;
}

typedef struct freed_reshape {
    pir_op *op;
    pir_ints shape;
} freed_reshape;

typedef struct freeing {
    pir_reshape_hook hook; /* first, so that it finds the rest */
    PIR_VECTOR(freed_reshape) reshapes;
    bool failed;
} freeing;

/* A 0 copies a size from the same axis. Otherwise the shape's one -1 has to move there. */
static bool open_axis(pir_ints *shape, const pir_type *result, size_t from, size_t to,
                      size_t *moved)
{
    if (shape->items[to] == -1 || from == to) {
        *moved = shape->items[to] == -1 ? to : *moved;
        shape->items[to] = shape->items[to] == -1 ? -1 : 0;
        return true;
    }
    for (size_t i = 0; i < shape->count; i++) {
        if (shape->items[i] == -1 && (result->dims[i] < 1 || i == *moved))
            return false;
        shape->items[i] = shape->items[i] == -1 ? result->dims[i] : shape->items[i];
    }
    shape->items[ *moved = to] = -1;
    return true;
}

static const pir_abstract *free_reshape(pir_reshape_hook *hook, pir_symbols *s, pir_op *op,
                                        const pir_abstract *x, const pir_abstract *shape)
{
    freeing *f = (freeing *)hook;
    const pir_type *old = pir_operand(op, 0)->type;
    const pir_type *result = pir_result(op, 0)->type;
    if (!pir_has_constant_data(shape) || !pir_has_form_of(x, old) ||
        result->rank != shape->num_data)
        return NULL;
    freed_reshape freed = {op, {shape->num_data}};
    pir_dims dims = pir_dims_of(pir_abstract_from_type(s, result, false));
    size_t moved = SIZE_MAX;
    bool changes = false;
    for (size_t i = 0; i < shape->num_data; i++)
        freed.shape.items[i] = shape->data[i].factor;
    for (size_t axis = 0; axis < old->rank; axis++) {
        if (old->dims[axis] < 0 || pir_sym_is(x->dims[axis], old->dims[axis]))
            continue;
        size_t to = pir_is_const(x->dims[axis]) ? SIZE_MAX : axis_after(op, axis);
        if (to == SIZE_MAX || !open_axis(&freed.shape, result, axis, to, &moved))
            return NULL;
        changes |= freed.shape.items[to] != shape->data[to].factor;
        dims.at[to] = x->dims[axis];
    }
    f->failed |= changes && !PIR_PUSH(pir_op_context(op), &f->reshapes, freed);
    return changes ? pir_abstract_tensor(s, x->dtype, &dims) : NULL;
}

/* Erases the old shape, and what only that needed. */
static void erase_unused(pir_op *op)
{
    if (!op || !pir_op_is_a(op, PIR_CONSTANT | PIR_PACKS) || !pir_op_has(op, PIR_PURE) ||
        !op->block || pir_op_is_used(op))
        return;
    while (op->num_operands) {
        pir_op *source = pir_value_op(pir_operand(op, op->num_operands - 1));
        pir_op_erase_operand(op, op->num_operands - 1);
        erase_unused(source);
    }
    pir_op_drop(op);
}

static bool give_shape(const freed_reshape *freed)
{
    pir_op *op = freed->op;
    pir_op *old = pir_defining_op(pir_operand(op, 1));
    pir_builder b = {op->block, op, pir_op_location(op)};
    pir_value *shape = pir_pd_int_list(&b, freed->shape.items, freed->shape.count);
    if (!shape || !pir_op_set_operand(op, 1, shape))
        return false;
    erase_unused(old);
    return true;
}

/* Setting */

/* The types stay. A loop's body is inferred several times, and its last shape is the one that
 * stays.
 */
static bool free_reshapes(pir_module *module, request wanted)
{
    bool frees = false;
    freeing f = {{free_reshape}};
    const pir_type **types = new_types(module, wanted, left_free, &frees);
    bool ok = types && pir_try_types(module, types, &f.hook) && !f.failed;
    for (size_t i = 0; ok && i < f.reshapes.count; i++)
        ok = give_shape(&f.reshapes.items[i]);
    free(f.reshapes.items);
    free(types);
    return ok && pir_module_verify(module);
}

static bool fits_with(const pir_module *module, request wanted, stand_in_fn *stand_in)
{
    bool frees = false;
    const pir_type **types = new_types(module, wanted, stand_in, &frees);
    bool fits = types && pir_try_types(module, types, NULL);
    free(types);
    return fits;
}

/* Inference takes a dynamic size for whatever an op needs. So a pin shows only with other numbers.
 */
static bool check_freedom(const pir_module *module, request wanted)
{
    pir_module *copy = pir_module_clone(module);
    bool ok = copy && free_reshapes(copy, wanted);
    pir_diversion diversion = pir_divert_diagnostics(module->ctx, NULL, NULL);
    bool fits_smaller = ok && fits_with(copy, wanted, halved);
    ok = pir_end_diversion(&diversion) && ok;
    if (ok && !fits_smaller && !(ok = fits_with(copy, wanted, doubled)))
        pir_report(
            module->ctx, PIR_NOTE, (pir_location){module->file},
            "that is with twice the sizes that were to become dynamic, so the model would run "
            "at its old ones only; export it again with them dynamic");
    pir_module_destroy(copy);
    return ok;
}

bool pir_module_set_shapes(pir_module *module, const pir_input_shape *shapes, size_t count)
{
    request wanted = {shapes, count};
    bool frees = false;
    const pir_type **types = module->is_verified || pir_module_verify(module)
                                 ? new_types(module, wanted, left_free, &frees)
                                 : NULL;
    if (types && frees) {
        free(types);
        types = check_freedom(module, wanted) && free_reshapes(module, wanted)
                    ? new_types(module, wanted, left_free, &frees)
                    : NULL;
    }
    bool ok = types && pir_retype(module, false, types);
    free(types);
    return ok;
}
