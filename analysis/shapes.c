/* Carries facts forward through a program. shape_values.c settles each value's. */
#include "analysis/shape_values.h"

enum {
    /* Each sweep of a loop, or of a program that resizes its buffers, finds more dimensions that
     * vary. After this many, all do. */
    MOST_SWEEPS = 4,
};

static bool visit_block(pir_shapes *shapes, const pir_block *block, const pir_type *const *inputs);

static bool any_operand_is_stale(const pir_shapes *shapes, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_is_stale(shapes, pir_operand(op, i)))
            return true;
    return shapes->goal == PIR_FOR_TYPING_AFRESH && !pir_op_has(op, PIR_PARAMETER | PIR_INPUT);
}

/* A write that leaves a buffer with other known sizes makes them unknown for all its values. */
static void note_resizing(pir_shapes *shapes, const pir_op *op)
{
    for (size_t i = 0; i < op->info->sig->num_links; i++) {
        pir_link link = op->info->sig->links[i];
        const pir_value *operand = pir_op_operand(op, link.operand);
        if (!link.writes || !operand || link.result >= op->num_results)
            continue;
        const pir_value *result = pir_result(op, link.result);
        if (result->type == operand->type &&
            pir_differing_dims(pir_shape_of(shapes, operand)->fact,
                               pir_shape_of(shapes, result)->fact, true)) {
            shapes->any_resized |= !pir_class_shape(shapes, operand)->is_resized;
            pir_class_shape(shapes, operand)->is_resized = true;
        }
    }
}

/* An optimiser and its kin update an operand in place, which keeps its shape. */
static const pir_fact *updated_state(pir_shapes *shapes, const pir_op *op, size_t result)
{
    for (size_t i = 0; pir_op_has(op, PIR_STATEFUL) && i < op->info->sig->num_links; i++) {
        pir_link link = op->info->sig->links[i];
        const pir_value *operand = link.result == result ? pir_operand(op, link.operand) : NULL;
        if (link.writes && operand && operand->type == pir_result(op, result)->type)
            return pir_without_contents(&shapes->symbols, pir_fact_of(shapes, operand));
    }
    return NULL;
}

static bool visit_plain(pir_shapes *shapes, const pir_op *op)
{
    if (!PIR_RESERVE(shapes->symbols.arena.ctx, &shapes->scratch,
                     (size_t)op->num_operands + op->num_results + 1))
        return false;
    const pir_fact **facts = shapes->scratch.items;
    for (size_t i = 0; i < op->num_operands; i++)
        facts[i] = pir_operand(op, i) ? pir_fact_of(shapes, pir_operand(op, i)) : NULL;
    pir_infer in = {&shapes->symbols, op, facts, facts + op->num_operands};
    pir_infer_op(&in);
    if (in.outcome == PIR_MISFIT && shapes->goal != PIR_FOR_FOLDING && !shapes->muted)
        return pir_report_misfit(&in);
    if (in.outcome == PIR_MISFIT && !shapes->muted)
        pir_note_misfit(shapes, op);

    bool is_stale = any_operand_is_stale(shapes, op);
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_fact *fact = in.outcome == PIR_INFERRED ? in.results[i] : NULL;
        if (!pir_settle(shapes, pir_result(op, i), fact ? fact : updated_state(shapes, op, i),
                        is_stale))
            return false;
    }
    if (pir_op_has(op, PIR_WRITES))
        note_resizing(shapes, op);
    return true;
}

/* An input or a parameter is what its type says. */
static bool visit_source(pir_shapes *shapes, const pir_value *value, const pir_type *const *inputs)
{
    const pir_type *type = inputs && inputs[value->index] ? inputs[value->index] : value->type;
    const pir_fact *fact = pir_fact_from_type(&shapes->symbols, type, false);
    return pir_settle(shapes, value, fact, pir_contradicts(fact, value->type));
}

/* Control flow */

static const pir_value *yielded(const pir_block *block, size_t index)
{
    return pir_op_operand(pir_block_yield(block), index);
}

/* Whether `block` is a branch that a constant condition rules out. */
static bool cannot_run(pir_shapes *shapes, const pir_op *op, const pir_block *block)
{
    const pir_fact *condition =
        pir_op_has(op, PIR_BRANCH) ? pir_fact_of(shapes, pir_operand(op, 0)) : NULL;
    return condition && condition->is_splat &&
           (condition->splat != 0) != (block->region == pir_op_region(op, 0));
}

static bool settle_branch_result(pir_shapes *shapes, const pir_op *op, size_t index)
{
    const pir_fact *joined = NULL;
    bool is_stale = any_operand_is_stale(shapes, op);
    bool is_known = pir_op_has(op, PIR_BRANCH) || pir_op_acts_as(op) == PIR_PD_PYLAYER;
    PIR_EACH_BLOCK (block, op) {
        const pir_value *value = yielded(block, index);
        is_stale |= value ? pir_is_stale(shapes, value) : shapes->any_stale;
        if (cannot_run(shapes, op, block))
            continue;
        const pir_fact *fact = value ? pir_fact_of(shapes, value) : &pir_no_fact;
        joined = pir_widen(shapes, fact, joined ? pir_differing_dims(joined, fact, false) : 0);
        is_known &= joined->kind != PIR_TYPE_OPAQUE;
    }
    return pir_settle(shapes, pir_result(op, index), is_known ? joined : NULL, is_stale);
}

static bool visit_branches(pir_shapes *shapes, const pir_op *op)
{
    PIR_EACH_BLOCK (block, op) {
        bool is_dead = cannot_run(shapes, op, block);
        for (size_t i = 0; i < block->num_args; i++)
            if (!pir_settle(shapes, block->args[i], NULL, shapes->any_stale))
                return false;
        shapes->muted += is_dead;
        bool ok = visit_block(shapes, block, NULL);
        shapes->muted -= is_dead;
        if (!ok)
            return false;
    }
    for (size_t i = 0; i < op->num_results; i++)
        if (!settle_branch_result(shapes, op, i))
            return false;
    return true;
}

/* Settles `value`, an argument or a result, as carried value `index` of the loop. */
static bool settle_carried(pir_shapes *shapes, const pir_op *loop, size_t index,
                           const pir_value *value)
{
    const pir_block *body = pir_op_block_from(loop, 0);
    const pir_value *first = pir_operand(loop, index + 1);
    const pir_value *next = yielded(body, index + 1);
    const pir_fact *fact = pir_widen(shapes, first ? pir_fact_of(shapes, first) : &pir_no_fact,
                                     pir_shape_of(shapes, body->args[index])->widened);
    bool is_stale =
        any_operand_is_stale(shapes, loop) || (next && pir_is_stale(shapes, next)) ||
        (pir_shape_of(shapes, body->args[index])->widened && pir_contradicts(fact, value->type));
    return pir_settle(shapes, value, fact->kind == PIR_TYPE_OPAQUE ? NULL : fact, is_stale);
}

/* Returns whether the body gave a carried value other dimensions than it started with. */
static bool widen_carried(pir_shapes *shapes, const pir_block *body, bool all)
{
    bool widened = false;
    for (size_t i = 0; i < body->num_args; i++) {
        pir_value_shape *arg = pir_shape_of(shapes, body->args[i]);
        const pir_value *next = yielded(body, i + 1);
        uint32_t differing =
            next ? pir_differing_dims(arg->fact, pir_fact_of(shapes, next), false) : 0;
        widened |=
            (differing & ~arg->widened) || (next && pir_is_stale(shapes, next) && !arg->is_stale);
        arg->widened |= all && differing != PIR_ALL_DIFFER ? PIR_ALL_DIFFER >> 1 : differing;
    }
    return widened;
}

static bool visit_loop(pir_shapes *shapes, const pir_op *loop)
{
    const pir_block *body = pir_op_block_from(loop, 0);
    for (int sweeps = 1;; sweeps++) {
        for (size_t i = 0; i < body->num_args; i++)
            if (!settle_carried(shapes, loop, i, body->args[i]))
                return false;
        if (!visit_block(shapes, body, NULL))
            return false;
        if (sweeps > MOST_SWEEPS || !widen_carried(shapes, body, sweeps == MOST_SWEEPS))
            break;
    }
    for (size_t i = 0; i < loop->num_results; i++)
        if (!settle_carried(shapes, loop, i, pir_result(loop, i)))
            return false;
    return true;
}

static bool visit_op(pir_shapes *shapes, const pir_op *op, const pir_type *const *inputs)
{
    if (pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && op->num_results)
        return visit_source(shapes, pir_result(op, 0), inputs);
    if (pir_op_has(op, PIR_LOOP))
        return visit_loop(shapes, op);
    return pir_num_regions(op) ? visit_branches(shapes, op) : visit_plain(shapes, op);
}

static bool visit_block(pir_shapes *shapes, const pir_block *block, const pir_type *const *inputs)
{
    for (size_t i = 0; !block->region && i < block->num_args; i++)
        if (!visit_source(shapes, block->args[i], inputs))
            return false;
    PIR_EACH_OP (op, block)
        if (!visit_op(shapes, op, inputs) || shapes->symbols.failed)
            return false;
    return true;
}

static bool make_room(pir_shapes *shapes)
{
    const pir_module *module = shapes->buffers->module;
    return PIR_RESERVE(module->ctx, &shapes->values, module->value_limit);
}

bool pir_shapes_find(pir_shapes *shapes, const pir_buffers *buffers, pir_shapes_goal goal,
                     const pir_type *const *input_types)
{
    const pir_module *module = buffers->module;
    *shapes = (pir_shapes){buffers, goal, .symbols.arena.ctx = module->ctx, .any_resized = true};
    bool ok = make_room(shapes);
    for (int sweeps = 0; ok && shapes->any_resized; sweeps++) {
        for (size_t i = 0; sweeps == MOST_SWEEPS && i < module->value_limit; i++)
            shapes->values.items[i].is_resized = true;
        shapes->any_resized = false;
        ok = visit_block(shapes, &module->body, input_types);
    }
    if (!ok)
        pir_shapes_free(shapes);
    return ok;
}

void pir_shapes_free(pir_shapes *shapes)
{
    pir_symbols_free(&shapes->symbols);
    free(shapes->values.items);
    free(shapes->scratch.items);
    *shapes = (pir_shapes){0};
}

bool pir_shapes_add_op(pir_shapes *shapes, const pir_op *op)
{
    return make_room(shapes) && visit_op(shapes, op, NULL) && !shapes->symbols.failed;
}
