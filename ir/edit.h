/* What the public setters share. Each check reports why it fails, unless the op or block that it is
 * given is NULL, which leaves no context to report to. */
#ifndef PIR_IR_EDIT_H
#define PIR_IR_EDIT_H

#include "ir/diagnostic.h"
#include "ir/module.h"

/* Reports an error at the op that holds the block, or at the module's file, and returns false. */
bool pir_block_error(const pir_block *block, const char *format, ...) PIR_PRINTF(2, 3);

static inline bool pir_check_op(const pir_op *op)
{
    return op && (op->block || pir_op_error(op, "has been erased"));
}

bool pir_check_block(const pir_block *block);
bool pir_check_value(const pir_value *value);
/* That `index` is below `limit`, for an op that has `count` of `noun`. */
bool pir_check_index(const pir_op *op, const char *noun, size_t index, size_t count, size_t limit);
bool pir_check_attr(const pir_op *op, pir_named_attr attr);

/* Each returns what is wrong, such as "is NULL", or else NULL. */
const char *pir_type_fault(const pir_context *ctx, const pir_type *type);

static inline const char *pir_value_fault(const pir_module *module, const pir_value *value)
{
    const pir_block *home = value ? pir_home_of(value) : NULL;
    if (!home)
        return value ? "has been erased" : "is NULL";
    return home->module != module ? "belongs to another module" : NULL;
}

/* Classifies an op again after an edit. If it matched its row before, the verifier will insist. */
bool pir_reclassify(pir_op *op);

/* How many regions lie around the block. */
size_t pir_block_depth(const pir_block *block);
/* Whether `block` lies inside `op`. */
bool pir_op_encloses(const pir_op *op, const pir_block *block);
/* Whether `block`, and all inside it, would be within the limit at `depth`. */
bool pir_block_fits_at(const pir_block *block, size_t depth);
/* Reports that they would not, and returns false. */
bool pir_nests_too_deep(const pir_op *op);
/* An op that reads a value from inside `block` and is outside it, and outside `spared` too unless
 * that is NULL; or NULL. */
const pir_op *pir_block_outer_user(const pir_block *block, const pir_op *spared);

/* An array in an arena is full when its count is 0 or a power of two. Returns it with room for one
 * more. */
static inline void *pir_with_room(pir_arena *arena, void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    void *grown = pir_arena_alloc(arena, (count ? 2 * count : 1) * size);
    return grown && count ? memcpy(grown, items, count * size) : grown;
}

#endif
