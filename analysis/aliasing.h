/* Which values share a buffer, and when each buffer is written and read. Every guard against
 * in-place ops, loops and outputs rests on this alias analysis.
 *
 * It may say too much and never too little: values in one alias set *may* share a buffer, and
 * after rewrites it may still count reads and writes that are gone. */
#ifndef PIR_ANALYSIS_ALIASING_H
#define PIR_ANALYSIS_ALIASING_H

#include "dialects/ops.h"

/* Ops have times, from 1, in the order of printing. */
#define PIR_END_OF_RUN UINT32_MAX

typedef enum pir_alias_flag {
    PIR_HOLDS_INPUT = 1 << 0,
    PIR_HOLDS_OUTPUT = 1 << 1,
    /* An output renames its operand, which an input survives only under a `fetch` of another name.
     */
    PIR_OUTPUT_RENAMES = 1 << 2,
    PIR_OUTLIVES_RUN = 1 << 3,
    PIR_SHARED = 1 << 4,        /* see sharing.c */
    PIR_SIGN_OBSERVED = 1 << 5, /* see zero_sign.h */
    PIR_HOLDS_PARAMETER = 1 << 6,
    PIR_WRITTEN_IN_PLACE = 1 << 7, /* by an op other than a loop */
    PIR_MAY_BE_WEIGHT = 1 << 8,    /* a region yields a constant into it; see lookahead.h */
    PIR_WRITTEN = 1 << 9,
    PIR_IN_OUTER_VECTOR = 1 << 10, /* that is, one that a region takes from outside */
    PIR_WRITTEN_DEEP = 1 << 11,    /* see pir_is_deep_write */
    PIR_HAS_PARENT = 1 << 12,      /* it is no root, so the other flags mean nothing */
} pir_alias_flag;

typedef enum pir_value_flag {
    PIR_IS_INPUT = 1 << 0,
    PIR_IS_OUTPUT = 1 << 1,
    PIR_IS_LINKED =
        1 << 2, /* Paddle may hold it and another value of its alias set in one variable */
    PIR_IS_LOOP_OPERAND = 1 << 3,
    PIR_IS_RESULT = 1 << 4, /* unused, at the top level of a program without outputs */
    PIR_IS_PARAMETER = 1 << 5,
    PIR_IS_YIELDED = 1 << 6,
} pir_value_flag;

typedef struct pir_write {
    uint32_t time;
    const pir_op *op;
} pir_write;

/* Without `sorted`, every time from `first` to `last` counts as a write. */
typedef struct pir_writes {
    pir_write first;
    pir_write last;
    PIR_VECTOR(pir_write) sorted;
} pir_writes;

typedef struct pir_alias_set {
    union {
        uint32_t parent;    /* with PIR_HAS_PARENT: the index of another value of the alias set */
        uint32_t last_read; /* at the root */
    };
    uint16_t flags;     /* at the root: of pir_alias_flag */
    uint16_t own_flags; /* of pir_value_flag */
} pir_alias_set;

typedef struct pir_op_time {
    uint32_t begin;
    uint32_t end; /* after the ops inside it */
} pir_op_time;

typedef PIR_VECTOR(uint32_t) pir_times;

typedef struct pir_aliasing {
    const pir_module *module; /* NULL until they are found */
    PIR_VECTOR(pir_alias_set) values;
    /* These two are by op index, and 0 past their capacity. A program that has just been read, and
     * has no regions, needs neither. */
    pir_times delays; /* an op's time, less the usual one */
    pir_times ends;   /* of ops with regions */
    PIR_VECTOR(pir_writes) writes;
    PIR_VECTOR(uint32_t) writes_at;          /* by the index of a written root: one into `writes` */
    PIR_VECTOR(pir_op_time) loops;           /* the outermost ones, in order */
    PIR_VECTOR(const pir_op *) sole_sharers; /* by the index of a shared root; NULL if several */
    uint32_t first_added; /* the index of the first op that an update may have added */
    size_t num_outputs;
    size_t num_delicate; /* ops that go wrong when Paddle merges two: `combine`, `maximum` */
    pir_traits traits;   /* that any op has */
    bool has_sharing;
    bool has_deep_write;
    bool trains_with_writes; /* it has both gradients and in-place ops */
    bool observes_signs;     /* any op does */
    bool signs_known;
} pir_aliasing;

/* Leaves `aliasing` zeroed if it fails. */
bool pir_aliasing_find(pir_aliasing *aliasing, const pir_module *module);
void pir_aliasing_free(pir_aliasing *aliasing);

/* The entry at the root of `value`'s alias set. */
static inline pir_alias_set *pir_alias_set_of(const pir_aliasing *aliasing, const pir_value *value)
{
    pir_alias_set *all = aliasing->values.items;
    pir_alias_set *set = &all[value->index];
    while (set->flags & PIR_HAS_PARENT) {
        pir_alias_set *up = &all[set->parent];
        if (up->flags & PIR_HAS_PARENT)
            set->parent = up->parent;
        set = up;
    }
    return set;
}

static inline bool pir_value_has(const pir_aliasing *aliasing, const pir_value *value,
                                 unsigned flags)
{
    return aliasing->values.items[value->index].own_flags & flags;
}

/* Whether the alias set of an operand has one of `flags`, of pir_alias_flag. */
static inline bool pir_reads_set_with(const pir_aliasing *aliasing, const pir_op *op,
                                      unsigned flags)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_alias_set_of(aliasing, pir_operand(op, i))->flags & flags)
            return true;
    return false;
}

/* Whether one of the op's results is a result of a program without outputs. */
static inline bool pir_op_gives_result(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; !aliasing->num_outputs && i < op->num_results; i++)
        if (pir_value_has(aliasing, pir_result(op, i), PIR_IS_RESULT))
            return true;
    return false;
}

static inline uint32_t pir_time_in(const pir_times *times, const pir_op *op)
{
    return op->index < times->capacity ? times->items[op->index] : 0;
}

static inline uint32_t pir_usual_time(const pir_aliasing *aliasing, const pir_op *op)
{
    return op->index < aliasing->first_added ? op->index + 1 : 0;
}

static inline uint32_t pir_time_of(const pir_aliasing *aliasing, const pir_op *op)
{
    return pir_usual_time(aliasing, op) + pir_time_in(&aliasing->delays, op);
}

/* The time after the ops inside it. */
static inline uint32_t pir_end_of(const pir_aliasing *aliasing, const pir_op *op)
{
    uint32_t end = pir_time_in(&aliasing->ends, op);
    return end ? end : pir_time_of(aliasing, op);
}

/* NULL if the alias set is never written. */
static inline pir_writes *pir_writes_to(const pir_aliasing *aliasing, const pir_alias_set *root)
{
    return root->flags & PIR_WRITTEN
               ? &aliasing->writes.items[aliasing->writes_at.items[root - aliasing->values.items]]
               : NULL;
}

/* Whether the op may run its regions more than once. */
static inline bool pir_op_repeats(const pir_op *op)
{
    return pir_num_regions(op) && !pir_op_has(op, PIR_BRANCH);
}

/* The outermost op that repeats around `op` and lies inside `within` (anywhere, if NULL). */
const pir_op *pir_outermost_loop(const pir_op *op, const pir_block *within);

/* An op that may write `value`'s buffer at a time from `from` to `to`, or NULL. */
const pir_op *pir_writer_during(const pir_aliasing *aliasing, const pir_value *value, uint32_t from,
                                uint32_t to);
/* An op that may write `value`'s buffer after `earlier` runs and before `later` does, or NULL. */
const pir_op *pir_writer_between(const pir_aliasing *aliasing, const pir_value *value,
                                 const pir_op *earlier, const pir_op *later);

static inline bool pir_is_ever_written(const pir_aliasing *aliasing, const pir_value *value)
{
    return pir_alias_set_of(aliasing, value)->flags & PIR_WRITTEN;
}

/* sharing.c */

/* Whether `op` can give a buffer a second name. */
static inline bool pir_op_may_share(const pir_op *op)
{
    return op->info->sig->num_links ||
           pir_op_has(op, PIR_ALIASES_ALL | PIR_TERMINATOR | PIR_READS_ACROSS | PIR_LOOP);
}

/* Sets PIR_SHARED and PIR_IS_YIELDED for one such op, once alias sets and times are known. */
bool pir_note_sharing(pir_aliasing *aliasing, const pir_op *op);
/* Then, for the results that inplace_pass may put on a shared buffer. */
bool pir_spread_sharing(pir_aliasing *aliasing);

static inline bool pir_is_shared(const pir_aliasing *aliasing, const pir_value *value)
{
    return pir_alias_set_of(aliasing, value)->flags & PIR_SHARED;
}

/* Whether it would still be shared without `op` and its yields. */
bool pir_is_shared_apart_from(const pir_aliasing *aliasing, const pir_value *value,
                              const pir_op *op);

/* Whether the new `op`, somewhere after `previous`, may stand between a vector and its user, where
 * inplace_pass could let it overwrite an element. */
bool pir_may_overwrite_element(const pir_op *op, const pir_op *previous);

/* inplace_pass spares inputs, parameters and arguments. */
static inline bool pir_is_spared(const pir_value *value)
{
    return value->is_arg || pir_op_has(pir_defining_op(value), PIR_INPUT | PIR_PARAMETER);
}

/* `sizes_count` says whether an op that reads only its sizes does. */
bool pir_may_be_read_after(const pir_aliasing *aliasing, const pir_value *value, const pir_op *op,
                           bool sizes_count);
/* `op` gives the operand's buffer a new name. Is the old one still needed? */
bool pir_outlasts(const pir_aliasing *aliasing, const pir_value *operand, const pir_op *op);
/* Whether, without the read by `op`, the shared `value` might be overwritten or freed too early. */
bool pir_read_protects(const pir_aliasing *aliasing, const pir_value *value, const pir_op *op);

/* Updates: a new op without writes or regions that stands just before `next`; and `value` taking
 * over the uses of `replaced`. */
bool pir_aliasing_add_op(pir_aliasing *aliasing, const pir_op *op, const pir_op *next);
void pir_aliasing_replace(pir_aliasing *aliasing, const pir_value *replaced,
                          const pir_value *value);

#endif
