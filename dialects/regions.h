/* How an op passes values into and out of its regions, like MLIR's RegionBranchOpInterface. */
#ifndef PIR_DIALECTS_REGIONS_H
#define PIR_DIALECTS_REGIONS_H

#include "ir/module.h"

/* The way of one value through a block. Any of the four is NULL where it is absent. */
typedef struct pir_region_flow {
    const pir_value *init;    /* of a loop: the operand that the first round starts with */
    const pir_value *arg;     /* of a loop: what a round knows it by */
    const pir_value *yielded; /* what the block gives to the next round, or to the result */
    const pir_value *result;
} pir_region_flow;

/* Whether the terminator's operand `index`, which is there, comes from outside its block or is one
 * that it has passed on already. */
static inline bool pir_yields_borrowed(const pir_op *yield, size_t index)
{
    const pir_value *value = pir_operand(yield, index);
    if (pir_value_block(value) != yield->block)
        return true;
    PIR_EACH_USE (use, value)
        if (use->op == yield && pir_use_position(use) < index)
            return true;
    return false;
}

static inline const pir_block *pir_loop_body(const pir_op *loop)
{
    return pir_op_block_from(loop, 0);
}

/* A loop's condition is its first operand, and its body's first yield, which it writes over that.
 */
static inline const pir_value *pir_loop_condition(const pir_op *loop)
{
    return pir_op_operand(loop, 0);
}

static inline const pir_value *pir_loop_next_condition(const pir_op *loop)
{
    return pir_op_operand(pir_block_yield(pir_loop_body(loop)), 0);
}

/* A loop that verifies carries one value for each of its results. */
static inline pir_region_flow pir_loop_flow(const pir_op *loop, size_t index)
{
    const pir_block *body = pir_loop_body(loop);
    return (pir_region_flow){pir_op_operand(loop, 1 + index), body->args[index],
                             pir_op_operand(pir_block_yield(body), 1 + index),
                             pir_result(loop, index)};
}

/* The flow to result `index` of any op, through `block`, which is one of its own or NULL. */
static inline pir_region_flow pir_flow_through(const pir_op *op, const pir_block *block,
                                               size_t index)
{
    if (pir_op_has(op, PIR_LOOP) && block && index < block->num_args)
        return pir_loop_flow(op, index);
    return (pir_region_flow){.yielded = pir_op_operand(pir_block_yield(block), index),
                             .result = pir_result(op, index)};
}

#endif
