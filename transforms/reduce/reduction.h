/* The ways to make a program smaller. Each lists the parts that it could take away, and takes away
 * any run of them. */
#ifndef PIR_TRANSFORMS_REDUCE_REDUCTION_H
#define PIR_TRANSFORMS_REDUCE_REDUCTION_H

#include "dialects/ops.h"

typedef struct pir_part {
    pir_op *op;       /* NULL for `size` wherever it stands */
    pir_block *block; /* of the op, to inline */
    const char *attr;
    size_t axis;
    int64_t size;
} pir_part;

typedef PIR_VECTOR(pir_part) pir_parts;

/* An input that stands for a value at the top level. */
typedef struct pir_new_input {
    const pir_attr *name;
    uint32_t value; /* its index, which is the same in every copy of one program */
} pir_new_input;

/* A copy of the best program, on its way to becoming a candidate. */
typedef struct pir_shrinking {
    pir_module *module;
    bool *was_used; /* by value index, below `num_values` */
    uint32_t num_values;
    int64_t last_number; /* in the name of an input or an output */
    PIR_VECTOR(pir_new_input) inputs;
} pir_shrinking;

typedef struct pir_reduction {
    const char *name;
    bool (*list)(const pir_module *module, pir_parts *parts);
    /* False if that gives no program; its errors are not the user's. */
    bool (*apply)(pir_shrinking *s, const pir_part *parts, size_t count);
} pir_reduction;

/* ops.c */
extern const pir_reduction pir_remove_ops, pir_bypass_ops, pir_inline_regions, pir_drop_outputs;
/* attrs.c */
extern const pir_reduction pir_drop_attrs;
/* sizes.c */
extern const pir_reduction pir_make_sizes_one, pir_halve_sizes;

/* ends.c */

/* Free `s` even after a failure. */
bool pir_shrinking_start(pir_shrinking *s, const pir_module *best);
void pir_shrinking_free(pir_shrinking *s);

/* Whether the op only serves others, and so goes when they do. */
bool pir_is_plumbing(const pir_op *op);
/* Gives the users of `value` a new input in its place. False if no input can have its type. */
bool pir_turn_into_input(pir_shrinking *s, pir_value *value);
/* Erases the ops that have lost their last use: all of them, or only plumbing. What else has lost
 * it becomes an output. */
bool pir_mend_ends(pir_shrinking *s, bool erases_all);
/* Makes the values of `inputs` the only outputs, under their names. */
bool pir_fetch_only(pir_shrinking *s, const pir_new_input *inputs, size_t count);

#endif
