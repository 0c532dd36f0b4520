#include "compare/proof/pairing.h"

#include "compare/proof/aliases.h"
#include "pirkit/diff.h"

/* A value is fixed if it is the same in every run: it comes from constants and parameters alone,
 * and nothing writes it. */
typedef struct fixity {
    bool is_fixed;
    bool reads_lost;         /* a parameter that the other program does not have */
    const pir_op *parameter; /* the first that it comes from, or NULL */
} fixity;

typedef struct pairer {
    pir_pairing *pairing;
    const pir_raised *programs;
    pir_aliases aliases[2];
    fixity *values[2];
} pairer;

static pir_span name_of(const pir_op *parameter)
{
    return pir_attr_span(pir_op_binding(parameter));
}

static fixity fixity_of(const pairer *p, int side, const pir_op *op)
{
    fixity sum = {pir_op_has(op, PIR_PURE) && !pir_num_regions(op)};
    if (pir_op_has(op, PIR_PARAMETER))
        return (fixity){true, !pir_map_get(&p->aliases[!side].given, name_of(op)), op};
    for (size_t i = 0; i < op->num_operands; i++) {
        fixity operand = pir_operand(op, i) ? p->values[side][pir_operand(op, i)->index] : sum;
        sum.is_fixed &= operand.is_fixed;
        sum.reads_lost |= operand.reads_lost;
        sum.parameter = sum.parameter ? sum.parameter : operand.parameter;
    }
    return sum;
}

static void find_fixed_values(pairer *p, int side)
{
    PIR_EACH_NESTED_OP (op, p->programs[side].module) {
        fixity own = fixity_of(p, side, op);
        for (size_t i = 0; i < op->num_results; i++)
            if (!pir_alias_set_info(&p->aliases[side], pir_result(op, i))->has_writes)
                p->values[side][pir_result(op, i)->index] = own;
    }
}

/* A weight that is at hand needs no trust. One with an ordinary name that takes the place of others
 * is more likely another weight than a fold of theirs. */
static bool may_be_fold(const pairer *p, const pir_value *before, const pir_value *after)
{
    const pir_op *op = pir_defining_op(after);
    fixity replaced = p->values[0][before->index];
    return op && pir_op_has(op, PIR_PARAMETER) && replaced.is_fixed &&
           !pir_map_get(&p->aliases[0].given, name_of(op)) &&
           !pir_map_get(&p->programs[1].module->weights, name_of(op)) &&
           (!replaced.reads_lost || !pir_has_weight(op) ||
            pir_span_starts_with(name_of(op), "constant_folding@"));
}

/* A pass may well change the weights that an op reads, so fixed values pair only as folds. */
static void pair_values(pairer *p, const pir_value *before, const pir_value *after, bool is_sure)
{
    pir_counterpart *known = before && after ? &p->pairing->counterparts[after->index] : NULL;
    if (!known || known->is_folded || (known->value && (known->is_sure || !is_sure)) ||
        !pir_span_equal(before->type->text, after->type->text))
        return;
    bool is_folded = may_be_fold(p, before, after);
    if (is_folded || !p->values[1][after->index].is_fixed)
        *known = (pir_counterpart){before, is_sure, is_folded};
    p->pairing->has_folds |= is_folded;
}

static void pair_ops(pairer *p, const pir_change *change)
{
    const pir_op *before = change->before;
    const pir_op *after = change->after;
    pir_raised_op old = pir_raised_op_of(&p->programs[0], before);
    pir_raised_op new = pir_raised_op_of(&p->programs[1], after);
    bool stays = change->kind != PIR_CHANGED;
    bool is_changed = !stays || old.name != new.name || old.kernel != new.kernel;
    p->pairing->ops[0][before->index] = (pir_paired_op){after, stays, is_changed};
    p->pairing->ops[1][after->index] = (pir_paired_op){before, stays, is_changed};
    for (size_t i = 0; i < after->num_operands; i++)
        pair_values(p, pir_op_operand(before, i), pir_operand(after, i), stays);
    for (size_t i = 0; stays && after->num_operands && i < after->num_results; i++)
        pair_values(p, pir_op_result(before, i), pir_result(after, i), false);
}

/* The parameter that the op applies to its first operand, as a layer does; or NULL. */
static const pir_op *weight_of(const pairer *p, int side, const pir_op *op)
{
    const pir_value *x = pir_op_operand(op, 0);
    const pir_value *weight = pir_op_operand(op, 1);
    fixity of_weight = x && weight ? p->values[side][weight->index] : (fixity){0};
    return of_weight.is_fixed && !p->values[side][x->index].is_fixed ? of_weight.parameter : NULL;
}

/* Between two fusions in a row no op stays, but the layers still have their weights. */
static bool pair_layers(pairer *p)
{
    pir_context *ctx = p->programs[0].module->ctx;
    pir_map inputs = {0};
    bool ok = true;
    PIR_EACH_NESTED_OP (op, p->programs[0].module)
        if (p->pairing->ops[0][op->index].is_changed && weight_of(p, 0, op))
            ok = ok && pir_map_set(ctx, &inputs, name_of(weight_of(p, 0, op)), pir_operand(op, 0));
    PIR_EACH_NESTED_OP (op, p->programs[1].module)
        if (weight_of(p, 1, op))
            pair_values(p, pir_map_get(&inputs, name_of(weight_of(p, 1, op))), pir_operand(op, 0),
                        false);
    pir_map_free(&inputs);
    return ok;
}

/* A diff takes two names that were made from the clock for one. */
static void pair_parameters(pairer *p, int side)
{
    PIR_EACH_NESTED_OP (op, p->programs[side].module) {
        if (!pir_op_has(op, PIR_PARAMETER) || !op->num_results)
            continue;
        const pir_value *namesake = pir_map_get(&p->aliases[!side].given, name_of(op));
        bool stays =
            namesake && pir_span_equal(namesake->type->text, pir_result(op, 0)->type->text);
        p->pairing->ops[side][op->index] =
            (pir_paired_op){namesake ? pir_defining_op(namesake) : NULL, stays, !stays};
    }
}

static bool pair_by_diff(pairer *p)
{
    pir_diff *diff = pir_diff_create(p->programs[0].module, p->programs[1].module);
    size_t count = 0;
    const pir_change *changes = diff ? pir_diff_changes(diff, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const pir_change *c = &changes[i];
        if (c->before && c->after)
            pair_ops(p, c);
        else
            p->pairing->ops[!c->before][(c->before ? c->before : c->after)->index].is_changed =
                true;
    }
    pair_parameters(p, 0);
    pair_parameters(p, 1);
    bool ok = diff != NULL;
    pir_diff_destroy(diff);
    return ok;
}

bool pir_pair_programs(pir_pairing *pairing, const pir_raised programs[2])
{
    pairer p = {pairing, programs};
    pir_context *ctx = programs[0].module->ctx;
    bool ok = (pairing->counterparts =
                   pir_alloc(ctx, programs[1].module->value_limit, sizeof *pairing->counterparts));
    for (int side = 0; ok && side < 2; side++) {
        const pir_module *module = programs[side].module;
        ok = pir_aliases_find(&p.aliases[side], module) &&
             (p.values[side] = pir_alloc(ctx, module->value_limit, sizeof *p.values[side])) &&
             (pairing->ops[side] = pir_alloc(ctx, module->op_limit, sizeof *pairing->ops[side]));
    }
    for (int side = 0; ok && side < 2; side++)
        find_fixed_values(&p, side);
    ok = ok && pair_by_diff(&p) && pair_layers(&p);
    for (int side = 0; side < 2; side++) {
        pir_aliases_free(&p.aliases[side]);
        free(p.values[side]);
    }
    return ok;
}

void pir_pairing_free(pir_pairing *pairing)
{
    free(pairing->counterparts);
    free(pairing->ops[0]);
    free(pairing->ops[1]);
}
