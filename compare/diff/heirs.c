/* Infers which op took over the work of each op that is gone. No dump says so, but data flow does:
 * who now gives a result to the op's users, and who now reads its operands. */
#include "compare/diff/diff.h"

enum {
    MAX_FOLDABLE_RUN = 16, /* of new ops between a weight and the fused op that reads it */
    MAX_OPERANDS_TRIED = 16,
};

/* What is known of the ops of one side that have no partner. */
typedef struct lone_ops {
    bool *is_foldable;      /* by item: computed from weights and constants alone */
    const pir_op **readers; /* by value index: one of them that reads it */
    bool *has_many;         /* by value index: another does too */
} lone_ops;

typedef struct finder {
    const pir_diff *diff;
    const pir_op **heirs;
    lone_ops sides[2];
} finder;

static bool is_lone(const finder *f, int side, const pir_op *op)
{
    return op && !pir_partner_of(f->diff, side, op);
}

static const pir_op *source_of(const pir_op *op, size_t index)
{
    return pir_operand(op, index) ? pir_defining_op(pir_operand(op, index)) : NULL;
}

static bool is_foldable(const finder *f, int side, const pir_op *op)
{
    return op && f->sides[side].is_foldable[pir_item_of(f->diff, side, op)];
}

static bool survey(finder *f, int side)
{
    const pir_diff_side *s = &f->diff->sides[side];
    lone_ops *lone = &f->sides[side];
    pir_context *ctx = f->diff->ctx;
    if (!(lone->is_foldable = pir_alloc(ctx, s->count, sizeof(bool))) ||
        !(lone->readers = pir_alloc(ctx, s->module->value_limit, sizeof *lone->readers)) ||
        !(lone->has_many = pir_alloc(ctx, s->module->value_limit, sizeof(bool))))
        return false;
    for (uint32_t item = 0; item < s->count; item++) {
        const pir_op *op = s->ops[item];
        bool foldable = op->num_operands || pir_op_has(op, PIR_PARAMETER) || !pir_op_binding(op);
        for (size_t i = 0; i < op->num_operands; i++) {
            const pir_value *value = pir_operand(op, i);
            foldable &= !value || is_foldable(f, side, pir_defining_op(value));
            if (!value || !is_lone(f, side, op))
                continue;
            lone->has_many[value->index] |=
                lone->readers[value->index] && lone->readers[value->index] != op;
            lone->readers[value->index] = op;
        }
        lone->is_foldable[item] = foldable;
    }
    return true;
}

/* The first evidence holds. */
static void offer(const finder *f, const pir_op *op, const pir_op *heir)
{
    if (is_lone(f, 0, op) && !f->heirs[op->index])
        f->heirs[op->index] = heir;
}

static bool have_one_stem(const pir_op *a, const pir_op *b)
{
    return pir_span_equal(pir_stem_of(a), pir_stem_of(b));
}

/* A user that changed, and now reads an old op of another kind, has taken in what lay between. */
static void offer_operands(const finder *f, const pir_op *before, const pir_op *after)
{
    for (size_t i = 0; i < before->num_operands && i < after->num_operands; i++) {
        const pir_op *old = source_of(before, i);
        const pir_op *new = source_of(after, i);
        if (!is_lone(f, 0, old))
            continue;
        bool took_it_in = pir_is_rewritten(f->diff, after) &&
                          !(new && (pir_is_rewritten(f->diff, new) || have_one_stem(old, new)));
        offer(f, old, took_it_in ? after : new);
    }
}

/* The new op that alone reads what `op` alone read. A fusion may first compute new weights from the
 * old, and then this is the op that takes those. */
static const pir_op *new_reader(const finder *f, const pir_op *op)
{
    for (size_t i = op->num_operands; i--;) {
        const pir_value *old = pir_operand(op, i);
        const pir_op *source = source_of(op, i);
        const pir_op *kept = source ? pir_partner_of(f->diff, 0, source) : NULL;
        if (!kept || old->position >= kept->num_results || f->sides[0].has_many[old->index])
            continue;
        uint32_t value = pir_result(kept, old->position)->index;
        const pir_op *reader = f->sides[1].has_many[value] ? NULL : f->sides[1].readers[value];
        for (int run = 0; is_foldable(f, 1, reader) && !is_foldable(f, 0, op); run++)
            reader = reader->num_results && run < MAX_FOLDABLE_RUN
                         ? f->sides[1].readers[pir_result(reader, 0)->index]
                         : NULL;
        if (reader)
            return reader;
    }
    return NULL;
}

/* Of two fusions in a row, the first gives the second a value of the type that `old` had. */
static const pir_op *earlier_fusion(const finder *f, const pir_value *old, const pir_op *heir)
{
    for (size_t i = 0; i < heir->num_operands && i < MAX_OPERANDS_TRIED; i++) {
        const pir_op *source = source_of(heir, i);
        if (is_lone(f, 1, source) &&
            pir_span_equal(pir_operand(heir, i)->type->text, old->type->text) &&
            is_foldable(f, 1, source) == is_foldable(f, 0, pir_defining_op(old)))
            return source;
    }
    return NULL;
}

/* The ops that fed `op` go with it into a new or changed op, unless they have their own heirs. */
static void pass_on(const finder *f, const pir_op *op, const pir_op *heir)
{
    bool same_operands = op->num_operands == heir->num_operands;
    if (same_operands && have_one_stem(op, heir))
        offer_operands(f, op, heir);
    if (!pir_is_rewritten(f->diff, heir))
        return;
    bool is_entrance = same_operands || new_reader(f, op) == heir;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_op *source = source_of(op, i);
        if (source && is_entrance)
            offer(f, source, earlier_fusion(f, pir_operand(op, i), heir));
        offer(f, source, heir);
    }
}

static void find_heirs(const finder *f)
{
    const pir_diff *diff = f->diff;
    const pir_diff_side *earlier = &diff->sides[0];
    for (uint32_t item = 0; item < earlier->count; item++)
        if (!is_lone(f, 0, earlier->ops[item]))
            offer_operands(f, earlier->ops[item], pir_partner_of(diff, 0, earlier->ops[item]));
    for (uint32_t item = 0; item < earlier->count; item++)
        if (is_lone(f, 0, earlier->ops[item]))
            offer(f, earlier->ops[item], new_reader(f, earlier->ops[item]));
    for (uint32_t item = earlier->count; item--;) {
        const pir_op *heir = f->heirs[earlier->ops[item]->index];
        if (heir)
            pass_on(f, earlier->ops[item], heir);
    }
}

const pir_op **pir_find_heirs(const pir_diff *diff)
{
    finder f = {diff, pir_alloc(diff->ctx, diff->sides[0].module->op_limit, sizeof *f.heirs)};
    bool ok = f.heirs && survey(&f, 0) && survey(&f, 1);
    if (ok)
        find_heirs(&f);
    else
        free(f.heirs);
    for (int side = 0; side < 2; side++) {
        free(f.sides[side].is_foldable);
        free(f.sides[side].readers);
        free(f.sides[side].has_many);
    }
    return ok ? f.heirs : NULL;
}
