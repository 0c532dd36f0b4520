#include "transforms/edits/retype.h"

#include "analysis/lookahead.h"
#include "analysis/recorded_types.h"
#include "dialects/paddle_passes.h"
#include "ir/diagnostic.h"

enum {
    MAX_NAMES_CHECKED = 64, /* past these, a buffer counts as shared */
};

typedef struct retyping {
    pir_typing typing; /* first, so that `define` finds the rest */
    pir_shapes shapes;
    pir_lookahead lookahead; /* started if any buffer is shared */
    const pir_type **types;
    bool *has_changed; /* by value index: it, or something that it is computed from */
    pir_reshape_hook *hook;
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

static bool follows_change(const retyping *r, const pir_value *value)
{
    const pir_op *op = pir_owner_of(value);
    PIR_EACH_BLOCK (block, op)
        if (reads_change(r, pir_block_yield(block)))
            return true;
    return r->afresh || reads_change(r, op);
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

/* The operand that inplace_pass may put `value` on, if their types fit; or NULL. */
static const pir_value *inplace_operand(const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    const pir_value *operand = op && !value->position && pir_op_is_a(op, PIR_HAS_INPLACE_FORM)
                                   ? pir_op_operand(op, 0)
                                   : NULL;
    return operand && !pir_is_spared(operand) ? operand : NULL;
}

/* Also once Paddle has merged equal ops, and has put values on their operands. */
static bool may_be_shared(const retyping *r, const pir_value *value)
{
    for (int count = 0; count < MAX_NAMES_CHECKED; count++) {
        if (pir_is_shared(r->shapes.aliasing, value) || pir_would_be_shared(&r->lookahead, value))
            return true;
        const pir_value *operand = inplace_operand(value);
        if (!operand || !pir_fits_in_place(pir_defining_op(value), operand->type, value->type))
            return false;
        value = operand;
    }
    return true;
}

/* Whether only the recorded types keep inplace_pass off a shared buffer, and the new would not. */
static bool lets_inplace_pass_in(retyping *r, const pir_value *value, const pir_abstract *abstract)
{
    const pir_op *op = pir_defining_op(value);
    const pir_value *operand = r->lookahead.aliasing ? inplace_operand(value) : NULL;
    if (!operand || pir_fits_in_place(op, operand->type, value->type) || !may_be_shared(r, operand))
        return false;
    pir_context *ctx = pir_op_context(op);
    const pir_type *from =
        pir_type_from_abstract(ctx, pir_abstract_of(&r->shapes, operand), operand->type);
    const pir_type *to = pir_type_from_abstract(ctx, abstract, value->type);
    r->shapes.symbols.failed |= !from || !to;
    return from && to && to->rank && pir_fits_in_place(op, from, to);
}

static const pir_abstract *define(pir_typing *typing, const pir_value *value,
                                  const pir_abstract *inferred)
{
    retyping *r = (retyping *)typing;
    pir_symbols *s = &r->shapes.symbols;
    const pir_type *recorded = value->type;
    const pir_op *op = pir_owner_of(value);
    bool is_given = !op || pir_op_has(op, PIR_INPUT | PIR_PARAMETER);
    bool is_stale = !is_given && follows_change(r, value);
    const pir_abstract *abstract = NULL;
    if (r->hook && pir_op_is(op, PIR_PD_RESHAPE) && !value->position)
        abstract = r->hook->reshape(r->hook, s, pir_defining_op(value),
                                    pir_abstract_of(&r->shapes, pir_operand(op, 0)),
                                    pir_abstract_of(&r->shapes, pir_operand(op, 1)));
    if (abstract) {
        is_stale = true;
    } else if (is_given) {
        abstract = pir_abstract_from_type(
            s, r->types[value->index] ? r->types[value->index] : recorded, false);
    } else if (pir_rule_applies(value, inferred, r->afresh)) {
        bool counts = !is_stale && !pir_is_of_loop(value) && !pir_conflicts(inferred, recorded);
        abstract = r->afresh ? inferred : pir_meet(s, inferred, recorded, counts);
    } else if (is_stale && states_opaque_sizes(recorded)) {
        pir_op_error(op, "has a value of the type %s, whose sizes cannot be inferred",
                     recorded->text.data);
        return NULL;
    } else {
        abstract = pir_abstract_from_type(
            s, recorded, is_stale || (pir_is_of_loop(value) && !pir_op_has(op, PIR_STATES_TYPES)));
    }
    if (lets_inplace_pass_in(r, value, abstract))
        abstract = pir_widen(s, abstract, 1U << (abstract->rank - 1));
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
        if (op->has_extra)
            pir_extra(op)->trailer.len = 0;
        if (type && type->kind == PIR_TYPE_TENSOR && pir_op_attr(op, "shape") &&
            !pir_op_set_attr(op, "shape", pir_attr_int_array(module->ctx, type->dims, type->rank)))
            return false;
        if (pir_op_attr(op, "sym_shape_str") && !pir_op_remove_attr(op, "sym_shape_str"))
            return false;
    }
    return true;
}

static bool infer(retyping *r, const pir_module *module, pir_aliasing *aliasing)
{
    r->has_changed = pir_alloc(module->ctx, module->value_limit, sizeof *r->has_changed);
    return r->has_changed && pir_aliasing_find(aliasing, module) &&
           (!aliasing->has_sharing || pir_lookahead_start(&r->lookahead, aliasing)) &&
           pir_shapes_find(&r->shapes, aliasing, &r->typing);
}

static void free_retyping(retyping *r, pir_aliasing *aliasing)
{
    free(r->has_changed);
    pir_shapes_free(&r->shapes);
    pir_lookahead_free(&r->lookahead);
    pir_aliasing_free(aliasing);
}

bool pir_try_types(const pir_module *module, const pir_type **types, pir_reshape_hook *hook)
{
    pir_aliasing aliasing = {0};
    retyping r = {{define}, .types = types, .hook = hook};
    bool ok = infer(&r, module, &aliasing);
    free_retyping(&r, &aliasing);
    return ok;
}

bool pir_retype(pir_module *module, bool afresh, const pir_type **types)
{
    pir_aliasing aliasing = {0};
    retyping r = {{define}, .types = types, .afresh = afresh};
    bool ok = infer(&r, module, &aliasing);
    r.any_changed = false;
    ok = ok && pir_each_value(module, find_type, &r) &&
         (!r.any_changed || (conditions_fit(&r, module) && pir_each_value(module, set_type, &r) &&
                             update_notes(module)));
    free_retyping(&r, &aliasing);
    return ok;
}

bool pir_module_infer_types(pir_module *module, bool afresh)
{
    const pir_type **types = module->is_verified || pir_module_verify(module)
                                 ? pir_alloc(module->ctx, module->value_limit, sizeof *types)
                                 : NULL;
    bool ok = types && pir_retype(module, afresh, types) && pir_warn_of_element_types(module);
    free(types);
    return ok;
}
