#include "printer/neighbourhood.h"

typedef struct search {
    uint32_t *distances;
    PIR_VECTOR(const pir_op *) queue;
} search;

bool pir_is_drawn_inside_users(const pir_op *op)
{
    return op && pir_op_has(op, PIR_CONSTANT | PIR_PARAMETER) && !op->num_operands &&
           pir_op_is_used(op);
}

static bool reach(search *s, const pir_op *op, uint32_t distance)
{
    if (!op || s->distances[op->index] || pir_is_drawn_inside_users(op))
        return true;
    s->distances[op->index] = distance;
    return PIR_PUSH(pir_op_context(op), &s->queue, op);
}

static bool reach_users(search *s, const pir_value *value, uint32_t distance)
{
    PIR_EACH_USE (use, value)
        if (!reach(s, use->op, distance))
            return false;
    return true;
}

uint32_t *pir_find_distances(const pir_module *module, const pir_graph_options *options)
{
    search s = {pir_alloc(module->ctx, module->op_limit, sizeof *s.distances)};
    bool ok = s.distances != NULL;
    for (size_t i = 0; ok && i < options->num_around; i++)
        ok = reach(&s, pir_defining_op(options->around[i]), 1) &&
             reach_users(&s, options->around[i], 1);
    for (size_t next = 0; ok && next < s.queue.count; next++) {
        const pir_op *op = s.queue.items[next];
        uint32_t distance = s.distances[op->index];
        if (distance > options->radius)
            break;
        for (size_t i = 0; ok && i < op->num_operands; i++)
            ok = reach(&s, pir_value_op(pir_operand(op, i)), distance + 1);
        for (size_t i = 0; ok && i < op->num_results; i++)
            ok = reach_users(&s, pir_result(op, i), distance + 1);
    }
    free(s.queue.items);
    if (!ok)
        free(s.distances);
    return ok ? s.distances : NULL;
}
