#include "analysis/shapes.h"

#include "dialects/evaluate/evaluate.h"
#include "dialects/regions.h"

enum {
    /* Each sweep of a loop, or of a program that resizes its buffers, finds more dimensions that
     * vary. After this many, all do. */
    MAX_SWEEPS = 6,
};

static bool visit_block(pir_shapes *shapes, const pir_block *block);

/* Values */

static pir_value_shape *shape_of(const pir_shapes *shapes, const pir_value *value)
{
    return &shapes->values.items[value->index];
}

static pir_value_shape *alias_set_shape(const pir_shapes *shapes, const pir_value *value)
{
    const pir_aliasing *aliasing = shapes->aliasing;
    return &shapes->values.items[pir_alias_set_of(aliasing, value) - aliasing->values.items];
}

/* What outlives the run may have been written by the run before. */
static bool is_overwritten(const pir_aliasing *aliasing, const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    if (!pir_is_ever_written(aliasing, value))
        return false;
    if (!op || pir_op_has(op, PIR_INPUT | PIR_PARAMETER))
        return true;
    const pir_op *loop = pir_outermost_loop(op, NULL);
    return pir_writer_during(aliasing, value, pir_time_of(aliasing, loop ? loop : op) + 1,
                             PIR_END_OF_RUN);
}

static bool define(pir_shapes *shapes, const pir_value *value, const pir_abstract *abstract)
{
    pir_value_shape *shape = shape_of(shapes, value);
    shape->abstract =
        shapes->typing ? shapes->typing->define(shapes->typing, value, abstract) : abstract;
    shape->is_overwritten = is_overwritten(shapes->aliasing, value);
    shape->varying = shape->is_overwritten ? alias_set_shape(shapes, value)->resized : 0;
    return shape->abstract != NULL;
}

const pir_abstract *pir_abstract_of(pir_shapes *shapes, const pir_value *value)
{
    const pir_value_shape *shape =
        value && value->index < shapes->values.capacity ? shape_of(shapes, value) : NULL;
    if (!shape || !shape->abstract)
        return &pir_unknown;
    return shape->is_overwritten ? pir_widen(&shapes->symbols, shape->abstract, shape->varying)
                                 : shape->abstract;
}

/* A value keeps its contents until its first write, as a grid does that is then scaled in place. */
static const pir_abstract *abstract_read_by(pir_shapes *shapes, const pir_value *value,
                                            const pir_op *reader)
{
    const pir_value_shape *shape =
        value->index < shapes->values.capacity ? shape_of(shapes, value) : NULL;
    const pir_op *source = pir_defining_op(value);
    bool is_intact = shape && shape->is_overwritten && shape->abstract->bytes && source &&
                     !pir_op_has(source, PIR_PARAMETER) && !reader->block->region &&
                     !pir_is_shared(shapes->aliasing, value) &&
                     !pir_writer_between(shapes->aliasing, value, source, reader);
    return is_intact ? shape->abstract : pir_abstract_of(shapes, value);
}

/* Writes */

static void note_resizing(pir_shapes *shapes, const pir_value *value, uint32_t mask)
{
    uint32_t *resized = &alias_set_shape(shapes, value)->resized;
    shapes->any_resized |= (mask & ~*resized) != 0;
    *resized |= mask;
}

/* An op that changes state, such as an optimiser, leaves its sizes alone. */
static void note_writes(pir_shapes *shapes, const pir_op *op, const pir_abstract *const *operands)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        if (!operands[i] || !pir_op_writes_operand(op, i) || pir_op_has(op, PIR_STATEFUL))
            continue;
        const pir_value *result = pir_result_written_over(op, i);
        if (result)
            note_resizing(shapes, pir_operand(op, i),
                          pir_differing_dims(operands[i], shape_of(shapes, result)->abstract));
        else if (!shapes->typing)
            note_resizing(shapes, pir_operand(op, i), PIR_ALL_DIFFER);
    }
}

static const pir_abstract *result_abstract(const pir_shapes *shapes, const pir_infer *in,
                                           size_t index)
{
    const pir_op *op = in->op;
    for (size_t i = 0; pir_op_has(op, PIR_STATEFUL) && i < op->num_operands; i++)
        if (in->operands[i] && pir_result_written_over(op, i) == pir_result(op, index) &&
            pir_operand(op, i)->type == pir_result(op, index)->type)
            return pir_without_contents(in->symbols, in->operands[i]);
    if (!shapes->typing && pir_op_is_a(op, PIR_PARAMETER) && pir_has_weight(op))
        return pir_with_weight(in->symbols, pir_confirmed_result(in, index), pir_result(op, index),
                               pir_module_weight(pir_op_module(op), pir_op_bound_name(op)));
    if (!shapes->typing)
        return pir_confirmed_result(in, index);
    return in->outcome == PIR_INFERRED && in->results[index] ? in->results[index] : &pir_unknown;
}

static bool visit_plain(pir_shapes *shapes, const pir_op *op)
{
    if (!PIR_RESERVE(shapes->symbols.arena.ctx, &shapes->scratch,
                     (size_t)op->num_operands + op->num_results + 1))
        return false;
    const pir_abstract **abstracts = shapes->scratch.items;
    for (size_t i = 0; i < op->num_operands; i++)
        abstracts[i] = pir_operand(op, i) ? abstract_read_by(shapes, pir_operand(op, i), op) : NULL;
    pir_infer in = {&shapes->symbols, op, abstracts, abstracts + op->num_operands,
                    .is_exact = !shapes->typing};
    pir_infer_op(&in);
    if (in.outcome == PIR_MISFIT && shapes->typing && !shapes->muted && !pir_op_has(op, PIR_INPUT))
        return pir_report_misfit(&in);
    for (size_t i = 0; i < op->num_results; i++)
        if (!define(shapes, pir_result(op, i), result_abstract(shapes, &in, i)))
            return false;
    if (pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL))
        note_writes(shapes, op, abstracts);
    return true;
}

/* Control flow */

/* Whether `block` is a branch that a constant condition rules out. */
static bool cannot_run(pir_shapes *shapes, const pir_op *op, const pir_block *block)
{
    const pir_abstract *condition =
        pir_op_has(op, PIR_BRANCH) ? pir_abstract_of(shapes, pir_operand(op, 0)) : NULL;
    return condition && condition->is_splat &&
           (condition->splat != 0) != (block->region == pir_op_region(op, 0));
}

static const pir_abstract *join_branches(pir_shapes *shapes, const pir_op *op, size_t index)
{
    const pir_abstract *joined = NULL;
    PIR_EACH_BLOCK (block, op) {
        if (cannot_run(shapes, op, block))
            continue;
        const pir_abstract *abstract =
            pir_abstract_of(shapes, pir_flow_through(op, block, index).yielded);
        joined = pir_widen(&shapes->symbols, abstract,
                           joined ? pir_differing_dims(joined, abstract) : 0);
    }
    bool is_known = pir_op_has(op, PIR_FORWARDS_YIELD);
    return joined && is_known ? joined : &pir_unknown;
}

static bool visit_branches(pir_shapes *shapes, const pir_op *op)
{
    PIR_EACH_BLOCK (block, op) {
        bool is_muted = shapes->unsettled || cannot_run(shapes, op, block);
        for (size_t i = 0; i < block->num_args; i++)
            if (!define(shapes, block->args[i], &pir_unknown))
                return false;
        shapes->muted += is_muted;
        bool ok = visit_block(shapes, block);
        shapes->muted -= is_muted;
        if (!ok)
            return false;
    }
    for (size_t i = 0; i < op->num_operands; i++)
        if (!shapes->typing && pir_operand(op, i) && pir_op_writes_operand(op, i))
            note_resizing(shapes, pir_operand(op, i), PIR_ALL_DIFFER);
    for (size_t i = 0; i < op->num_results; i++)
        if (!define(shapes, pir_result(op, i), join_branches(shapes, op, i)))
            return false;
    return true;
}

/* Defines `value`, the flow's argument or its result, with the sizes that all rounds share. */
static bool define_carried(pir_shapes *shapes, pir_region_flow flow, const pir_value *value)
{
    const pir_abstract *first = pir_abstract_of(shapes, flow.init);
    return define(shapes, value,
                  pir_widen(&shapes->symbols, first, shape_of(shapes, flow.arg)->carried));
}

/* Returns whether the body gave a carried value other dimensions than it started with. */
static bool widen_carried(pir_shapes *shapes, const pir_op *loop, bool all)
{
    bool widened = false;
    for (size_t i = 0; i < loop->num_results; i++) {
        pir_region_flow flow = pir_loop_flow(loop, i);
        pir_value_shape *arg = shape_of(shapes, flow.arg);
        uint32_t differing =
            pir_differing_dims(arg->abstract, pir_abstract_of(shapes, flow.yielded));
        widened |= (differing & ~arg->carried) != 0;
        arg->carried |= differing;
    }
    for (size_t i = 0; widened && all && i < loop->num_results; i++)
        shape_of(shapes, pir_loop_flow(loop, i).arg)->carried = PIR_ALL_DIFFER;
    return widened;
}

static bool visit_round(pir_shapes *shapes, const pir_op *loop)
{
    for (size_t i = 0; i < loop->num_results; i++) {
        pir_region_flow flow = pir_loop_flow(loop, i);
        if (!define_carried(shapes, flow, flow.arg))
            return false;
    }
    return visit_block(shapes, pir_loop_body(loop));
}

/* A branch in the body may not fit the first round's sizes, so one more round looks for errors. */
static bool visit_loop(pir_shapes *shapes, const pir_op *loop)
{
    int sweeps = 0;
    shapes->unsettled++;
    do {
        if (!visit_round(shapes, loop))
            return false;
    } while (widen_carried(shapes, loop, ++sweeps == MAX_SWEEPS));
    if (!--shapes->unsettled && shapes->typing && !visit_round(shapes, loop))
        return false;
    for (size_t i = 0; i < loop->num_results; i++)
        if (!define_carried(shapes, pir_loop_flow(loop, i), pir_result(loop, i)))
            return false;
    return true;
}

static bool visit_block(pir_shapes *shapes, const pir_block *block)
{
    PIR_EACH_OP (op, block) {
        /* A rule's drafts are added once it asks to use them. */
        if (op->index >= block->module->first_draft)
            continue;
        bool ok = pir_op_has(op, PIR_LOOP) ? visit_loop(shapes, op)
                  : pir_num_regions(op)    ? visit_branches(shapes, op)
                                           : visit_plain(shapes, op);
        if (!ok || shapes->symbols.failed)
            return false;
    }
    return true;
}

static bool visit_module(pir_shapes *shapes)
{
    const pir_block *body = &shapes->aliasing->module->body;
    shapes->any_resized = false;
    shapes->symbols.budget = PIR_EVALUATION_BUDGET;
    for (size_t i = 0; i < body->num_args; i++)
        if (!define(shapes, body->args[i],
                    pir_abstract_from_type(&shapes->symbols, body->args[i]->type, false)))
            return false;
    return visit_block(shapes, body);
}

static bool make_room(pir_shapes *shapes)
{
    const pir_module *module = shapes->aliasing->module;
    return PIR_RESERVE(module->ctx, &shapes->values, module->value_limit);
}

bool pir_shapes_find(pir_shapes *shapes, const pir_aliasing *aliasing, pir_typing *typing)
{
    const pir_module *module = aliasing->module;
    *shapes = (pir_shapes){aliasing, typing, .symbols.arena.ctx = module->ctx, .any_resized = true};
    /* An op may not fit the sizes from before a write, so one more sweep looks for errors. */
    shapes->muted = typing && aliasing->traits & PIR_WRITES;
    bool ok = make_room(shapes);
    for (int sweeps = 0; ok && shapes->any_resized; sweeps++) {
        for (size_t i = 0; sweeps == MAX_SWEEPS && i < module->value_limit; i++)
            shapes->values.items[i].resized = PIR_ALL_DIFFER;
        ok = visit_module(shapes);
    }
    if (ok && shapes->muted) {
        shapes->muted = 0;
        ok = visit_module(shapes);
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
    return make_room(shapes) && visit_plain(shapes, op) && !shapes->symbols.failed;
}

void pir_shapes_replace(pir_shapes *shapes, const pir_value *replaced, const pir_value *value)
{
    shape_of(shapes, value)->is_overwritten |= shape_of(shapes, replaced)->is_overwritten;
    shape_of(shapes, value)->varying |= shape_of(shapes, replaced)->varying;
}
