#include "analysis/liveness.h"

enum {
    USED = 1 << 0, /* of a value: by a live op */
    READ = 1 << 1, /* of an alias set: by a live op that comes later */
};

typedef struct sweeper {
    const pir_aliasing *aliasing;
    const pir_lookahead *look;
    pir_needs needs;
    uint8_t *marks; /* by value index */
    pir_op_list *dead;
} sweeper;

static uint8_t *alias_set_marks(const sweeper *s, const pir_value *value)
{
    return &s->marks[pir_alias_set_of(s->aliasing, value) - s->aliasing->values.items];
}

static bool is_read_later(const sweeper *s, const pir_value *value)
{
    const pir_alias_set *set = pir_alias_set_of(s->aliasing, value);
    bool read_at_end = s->needs == PIR_OUTPUTS_ONLY ? set->flags & PIR_HOLDS_OUTPUT
                                                    : set->last_read == PIR_END_OF_RUN;
    return read_at_end || *alias_set_marks(s, value) & READ;
}

/* In a loop that stays, the next round may read any write. */
static bool changes_what_is_read(const sweeper *s, const pir_op *op, bool in_loop)
{
    if (!pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL | PIR_LOOP | PIR_STATEFUL))
        return false;
    bool changes_all = pir_op_has(op, PIR_STATEFUL) && !pir_op_has(op, PIR_WRITES);
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && (changes_all || pir_op_writes_operand(op, i)) &&
            (in_loop || is_read_later(s, pir_operand(op, i))))
            return true;
    return false;
}

static bool stays_for_itself(const sweeper *s, const pir_op *op)
{
    pir_reason hazard = pir_removal_hazard(s->aliasing, op);
    if (s->needs == PIR_OUTPUTS_ONLY)
        return pir_op_has(op, PIR_OUTPUT) || hazard == PIR_REASON_KEEPS_LOOP_OPERAND;
    return !pir_op_has(op, PIR_REMOVABLE) || pir_op_has(op, PIR_OPAQUE) || hazard;
}

static bool has_needed_effect(const sweeper *s, const pir_op *root, bool in_loop)
{
    for (const pir_op *op = root; op;
         op = op->has_extra || op != root ? pir_op_step(op, root) : NULL)
        if (stays_for_itself(s, op) || changes_what_is_read(s, op, in_loop))
            return true;
    return false;
}

static bool is_live(const sweeper *s, const pir_op *op, bool in_loop)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (s->marks[pir_result(op, i)->index] & USED)
            return true;
    return pir_op_has(op, PIR_TERMINATOR) || pir_op_gives_result(s->aliasing, op) ||
           has_needed_effect(s, op, in_loop) ||
           (s->needs != PIR_OUTPUTS_ONLY && pir_lookahead_holds_anchor(s->look, op));
}

static void mark_operands(const sweeper *s, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand) {
            s->marks[operand->index] |= USED;
            *alias_set_marks(s, operand) |= READ;
        }
    }
}

/* With `keep_all`, the block belongs to an op that passes leave as it is. */
static bool sweep(const sweeper *s, const pir_block *block, bool in_loop, bool keep_all)
{
    for (pir_op *op = block->last; op; op = pir_prev(op)) {
        if (!keep_all && !is_live(s, op, in_loop)) {
            if (!PIR_PUSH(block->module->ctx, s->dead, op))
                return false;
            continue;
        }
        PIR_EACH_BLOCK (inner, op)
            if (!sweep(s, inner, in_loop || pir_op_repeats(op),
                       keep_all || !pir_op_has(op, PIR_BRANCH | PIR_LOOP)))
                return false;
        mark_operands(s, op);
    }
    return true;
}

bool pir_find_dead_ops(const pir_aliasing *aliasing, const pir_lookahead *look, pir_needs needs,
                       pir_op_list *dead)
{
    const pir_module *module = aliasing->module;
    sweeper s = {aliasing, look, needs, pir_alloc(module->ctx, module->value_limit, 1), dead};
    bool ok = s.marks && sweep(&s, &module->body, false, false);
    free(s.marks);
    return ok;
}
