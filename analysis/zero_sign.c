#include "analysis/zero_sign.h"

enum {
    /* A sweep carries a fact once round a loop. After this many, every sign counts as observed. */
    MAX_SWEEPS = 8,
};

static bool has_signed_zero(const pir_type *type)
{
    pir_dtype_family family = pir_type_family(type);
    return family != PIR_FAMILY_BOOL && family != PIR_FAMILY_INTEGER;
}

static bool is_complex(const pir_type *type)
{
    return pir_type_family(type) == PIR_FAMILY_COMPLEX;
}

static bool is_observed(const pir_aliasing *aliasing, const pir_value *value)
{
    return pir_alias_set_of(aliasing, value)->flags & PIR_SIGN_OBSERVED;
}

/* An op without results, such as a yield, passes signs on through the buffers that it shares.
 * Branch cuts make any op on complex numbers an observer. */
static bool sweep_op(const pir_aliasing *aliasing, const pir_op *op)
{
    bool may_be_complex = aliasing->module->ctx->has_complex_types;
    bool result_observed = false;
    bool changed = false;
    for (size_t i = 0; i < op->num_results; i++)
        result_observed |= is_observed(aliasing, pir_result(op, i)) ||
                           (may_be_complex && is_complex(pir_result(op, i)->type));
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        pir_zero_sign mark = pir_slot_at(op->info->sig->operands, i)->zero_sign;
        if (operand &&
            (mark == PIR_OBSERVES_SIGN || (mark == PIR_PASSES_SIGN && result_observed)) &&
            has_signed_zero(operand->type) && !is_observed(aliasing, operand)) {
            pir_alias_set_of(aliasing, operand)->flags |= PIR_SIGN_OBSERVED;
            changed = true;
        }
    }
    return changed;
}

static bool sweep_block(const pir_aliasing *aliasing, const pir_block *block)
{
    bool changed = false;
    for (const pir_op *op = block->last; op; op = pir_prev(op)) {
        PIR_EACH_BLOCK (inner, op)
            changed |= sweep_block(aliasing, inner);
        changed |= sweep_op(aliasing, op);
    }
    return changed;
}

static void set_everywhere(pir_aliasing *aliasing, bool observed)
{
    for (size_t i = 0; i < aliasing->values.capacity; i++) {
        uint16_t *flags = &aliasing->values.items[i].flags;
        *flags = observed ? *flags | PIR_SIGN_OBSERVED : *flags & ~PIR_SIGN_OBSERVED;
    }
}

/* Without writes and loops, data flows forward only, and one sweep finds all. */
static void find_observed_signs(pir_aliasing *aliasing)
{
    bool flows_back = aliasing->writes.count || aliasing->loops.count;
    set_everywhere(aliasing, false);
    for (int sweeps = 1; sweep_block(aliasing, &aliasing->module->body) && flows_back; sweeps++)
        if (sweeps == MAX_SWEEPS)
            set_everywhere(aliasing, true);
    aliasing->signs_known = true;
}

bool pir_sign_is_observed(pir_aliasing *aliasing, const pir_value *value)
{
    if (!aliasing->signs_known &&
        (aliasing->observes_signs || aliasing->module->ctx->has_complex_types))
        find_observed_signs(aliasing);
    return is_observed(aliasing, value) || is_complex(value->type);
}

bool pir_may_be_negative_zero(const pir_aliasing *aliasing, const pir_value *value,
                              const pir_op *reader)
{
    const pir_op *op = pir_defining_op(value);
    return has_signed_zero(value->type) &&
           (!op || !pir_op_has(op, PIR_NO_NEGATIVE_ZERO) || is_complex(value->type) ||
            pir_writer_between(aliasing, value, op, reader));
}
