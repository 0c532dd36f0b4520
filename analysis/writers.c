/* Who may write a buffer, and when. */
#include "analysis/aliasing.h"

const pir_op *pir_outermost_loop(const pir_op *op, const pir_block *within)
{
    const pir_op *loop = NULL;
    while (op->block != within && (op = pir_op_parent(op)))
        if (pir_op_repeats(op))
            loop = op;
    return loop;
}

const pir_op *pir_writer_during(const pir_aliasing *aliasing, const pir_value *value, uint32_t from,
                                uint32_t to)
{
    const pir_writes *writes = pir_writes_to(aliasing, pir_alias_set_of(aliasing, value));
    if (!writes || from > to || from > writes->last.time || to < writes->first.time)
        return NULL;
    if (!writes->sorted.count)
        return from <= writes->first.time ? writes->first.op : writes->last.op;

    const pir_write *write = writes->sorted.items;
    for (size_t count = writes->sorted.count; count;) {
        size_t half = count / 2;
        bool is_early = write[half].time < from;
        write += is_early ? half + 1 : 0;
        count = is_early ? count - half - 1 : half;
    }
    return write->time <= to ? write->op : NULL;
}

/* If only `later` is in a loop, all of that loop runs between the two. An added op shares its time
 * with the op that it was put before, which may write. */
const pir_op *pir_writer_between(const pir_aliasing *aliasing, const pir_value *value,
                                 const pir_op *earlier, const pir_op *later)
{
    if (!pir_is_ever_written(aliasing, value))
        return NULL;
    const pir_op *loop = pir_outermost_loop(later, earlier->block);
    uint32_t to = loop ? pir_end_of(aliasing, loop) : pir_time_of(aliasing, later) - 1;
    uint32_t from = pir_time_of(aliasing, earlier) + (earlier->index < aliasing->first_added);
    return pir_writer_during(aliasing, value, from, to);
}
