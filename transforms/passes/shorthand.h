/* Short ways to ask the public API what rules ask most. */
#ifndef PIR_TRANSFORMS_PASSES_SHORTHAND_H
#define PIR_TRANSFORMS_PASSES_SHORTHAND_H

#include <pirkit/pirkit.h>
#include <string.h>

/* `op` may be NULL. */
static inline bool is_named(const pir_op *op, const char *name)
{
    return op && strcmp(pir_op_name(op), name) == 0;
}

static inline const pir_type *result_type(const pir_op *op)
{
    return pir_value_type(pir_op_result(op, 0));
}

static inline pir_dtype dtype_of(const pir_value *value)
{
    return pir_type_dtype(pir_value_type(value));
}

static inline pir_dtype_family family_of(const pir_value *value)
{
    return pir_dtype_get_family(dtype_of(value));
}

static inline size_t rank_of(const pir_value *value)
{
    return pir_type_rank(pir_value_type(value));
}

static inline bool constant_operand(pir_rewriter *rw, const pir_op *op, size_t index,
                                    pir_ints *ints)
{
    return pir_rewriter_ints(rw, pir_op_operand(op, index), ints->items, PIR_MAX_INTS,
                             &ints->count);
}

/* A new op like `like`, with `value` for its operand `index`; its first result. */
static inline pir_value *rebuild(pir_rewriter *rw, const pir_op *like, size_t index,
                                 pir_value *value)
{
    pir_op *op = value ? pir_builder_clone(pir_rewriter_builder(rw), like) : NULL;
    return op && pir_op_set_operand(op, index, value) ? pir_op_result(op, 0) : NULL;
}

#endif
