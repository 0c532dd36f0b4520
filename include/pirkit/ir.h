/* Modules, regions, blocks, ops and values. A module owns all that is in it, and the
 * handle of what is erased from it stays safe to pass until it is destroyed.
 *
 * An accessor that is given NULL, or an index past the end, returns NULL, 0 or false. An edit
 * refuses such an index, and what is erased or of another module or context; after a failure the
 * module is as it was. An edit to NULL fails without a diagnostic. Edits may pass through states
 * that do not verify. */
#ifndef PIRKIT_IR_H
#define PIRKIT_IR_H

#include "pirkit/attributes.h"
#include "pirkit/context.h"

PIR_BEGIN_DECLS

/* Modules */

/* Returns an empty program. The caller owns it and destroys it before `ctx`. */
pir_module *pir_module_create(pir_context *ctx);
/* Returns a copy that the caller owns. It borrows the data of `module`'s weights, so destroy it
 * first if there are any. */
pir_module *pir_module_clone(const pir_module *module);
/* Frees the module and invalidates its ops and values. Accepts NULL. */
void pir_module_destroy(pir_module *module);

pir_context *pir_module_context(const pir_module *module);
pir_block *pir_module_body(const pir_module *module);
/* Its version, if it was read from a JSON model; 0 for any other module. */
int pir_module_format_version(const pir_module *module);
/* Nested ops included. */
size_t pir_module_num_ops(const pir_module *module);
/* A number that grows with every edit. */
uint64_t pir_module_revision(const pir_module *module);
/* Above the index of every value that the module has held so far. */
size_t pir_module_value_limit(const pir_module *module);

/* Checks dominance, scope, terminators, the types that control flow passes on, and against the
 * op table both built ops and edited ones that matched it before. Reports the first fault. */
bool pir_module_verify(const pir_module *module);

typedef enum pir_walk_order {
    PIR_PRE_ORDER,  /* an op, then the ops inside it */
    PIR_POST_ORDER, /* the ops inside, then the op */
} pir_walk_order;

typedef enum pir_walk_step {
    PIR_WALK_ON,
    PIR_WALK_SKIP, /* in pre-order, leave out the ops inside this one */
    PIR_WALK_STOP,
} pir_walk_step;

typedef pir_walk_step pir_walk_fn(pir_op *op, void *user);

/* Visits the ops of `block` and those inside them; returns false if `visit` stopped it. `visit`
 * may erase any op, and move the one that it is given. If it moves or adds others, the walk may
 * miss some or meet them twice. */
bool pir_block_walk(pir_block *block, pir_walk_order order, pir_walk_fn *visit, void *user);

/* Weights */

/* The data of one parameter: little-endian, row-major, and not always aligned. */
typedef struct pir_weight {
    const char *name;
    const pir_type *type;
    const void *data;
    size_t size;
} pir_weight;

/* Returns the weight of the parameter `name`, or NULL if it is not at hand. */
const pir_weight *pir_module_weight(const pir_module *module, const char *name);
/* Whether the data of any weight is the module's own, and not borrowed from an original. */
bool pir_module_owns_weights(const pir_module *module);
/* Gives the parameter `name` a copy of `data`, which holds one tensor of the static `type`. */
bool pir_module_set_weight(pir_module *module, const char *name, const pir_type *type,
                           const void *data);

/* Regions and blocks */

pir_op *pir_region_op(const pir_region *region);
pir_block *pir_region_first_block(const pir_region *region);
pir_block *pir_region_add_block(pir_region *region);
/* Moves the blocks of `source`, with their arguments, to the end of `region`. */
bool pir_region_take_body(pir_region *region, pir_region *source);

/* The next block of the same region, or NULL. */
pir_block *pir_block_next(const pir_block *block);
/* The op that holds the block; NULL for a module's body. */
pir_op *pir_block_parent(const pir_block *block);
/* NULL for a module's body. */
pir_region *pir_block_region(const pir_block *block);
pir_module *pir_block_module(const pir_block *block);
/* Whether `block` is `outer` or lies inside it. */
bool pir_block_is_within(const pir_block *block, const pir_block *outer);
pir_op *pir_block_first_op(const pir_block *block);
pir_op *pir_block_last_op(const pir_block *block);
/* Erases a region's block with all inside it. Fails if a value in it is used outside. */
bool pir_block_erase(pir_block *block);
/* By itself, or with an op around it. */
bool pir_block_is_erased(const pir_block *block);

/* Adds an argument: a keyword argument if `keyword` is not NULL. */
pir_value *pir_block_add_arg(pir_block *block, const pir_type *type, const char *keyword);
/* The same, at `index`. The other arguments keep their handles. */
pir_value *pir_block_insert_arg(pir_block *block, size_t index, const pir_type *type,
                                const char *keyword);
/* Fails if the argument is still used. */
bool pir_block_erase_arg(pir_block *block, size_t index);
/* Keyword arguments included. */
size_t pir_block_num_args(const pir_block *block);
pir_value *pir_block_arg(const pir_block *block, size_t index);

/* Ops */

/* An erased op's handle, name, location and attributes last as long as its module. */
bool pir_op_is_erased(const pir_op *op);
const char *pir_op_name(const pir_op *op);
pir_location pir_op_location(const pir_op *op);
/* The file is copied; NULL stands for the module's. The %N of pir_op_describe goes with the place.
 */
bool pir_op_set_location(pir_op *op, pir_location location);
/* The N of `[id:N]`, or -1 if the op has none. */
int64_t pir_op_id(const pir_op *op);
/* NULL if the op is erased. */
pir_block *pir_op_block(const pir_op *op);
pir_op *pir_op_next(const pir_op *op);
pir_op *pir_op_prev(const pir_op *op);
/* Whether `other` comes later in the same block. It steps through the ops after `op`. */
bool pir_op_is_before(const pir_op *op, const pir_op *other);

size_t pir_op_num_operands(const pir_op *op);
/* NULL if the operand is absent, there is no such operand, or `op` is NULL. */
pir_value *pir_op_operand(const pir_op *op, size_t index);
/* A NULL value makes the operand absent, here and below. */
bool pir_op_set_operand(pir_op *op, size_t index, pir_value *value);
/* These change the number of operands. The op keeps its handle, but its uses do not. */
bool pir_op_set_operands(pir_op *op, pir_value *const *values, size_t count);
bool pir_op_insert_operand(pir_op *op, size_t index, pir_value *value);
bool pir_op_erase_operand(pir_op *op, size_t index);

size_t pir_op_num_results(const pir_op *op);
/* NULL if there is no such result, or `op` is NULL. */
pir_value *pir_op_result(const pir_op *op, size_t index);
/* Each ERASES `op` and its results, and returns a new op in its place, with the same operands,
 * attributes, regions, id and location. The uses of the results that stay, and their items of
 * marks such as stop_gradient, go to the new op's; an inserted result's items are false. A result
 * that is still used cannot be erased. */
pir_op *pir_op_insert_result(pir_op *op, size_t index, const pir_type *type);
pir_op *pir_op_erase_result(pir_op *op, size_t index);

size_t pir_op_num_regions(const pir_op *op);
pir_region *pir_op_region(const pir_op *op, size_t index);
/* Adds a last region, without blocks. */
pir_region *pir_op_add_region(pir_op *op);

/* NULL if the op has no such attribute. */
const pir_attr *pir_op_attr(const pir_op *op, const char *name);
size_t pir_op_num_attrs(const pir_op *op);
/* Attributes are sorted by name. */
pir_named_attr pir_op_attr_at(const pir_op *op, size_t index);
/* Converts numbers to the kinds of the op's row, and strings to its data types and places. Fails
 * if `value` is NULL, or if text could not spell `name`. */
bool pir_op_set_attr(pir_op *op, const char *name, const pir_attr *value);
bool pir_op_remove_attr(pir_op *op, const char *name);

/* Moves `op` to before `before` in `block` of the same module; to the end if `before` is NULL.
 * Fails if that is inside `op`. An op is always in a block or erased: to set one aside, move it,
 * since nothing checks its place before the module is verified. */
bool pir_op_move(pir_op *op, pir_block *block, pir_op *before);
/* Erases the op with all inside it. Fails if a result, or a value inside it, is used outside. */
bool pir_op_erase(pir_op *op);

/* Writes the op's name in diagnostics, and returns its length, as snprintf does. In a JSON model
 * that is "pd_op.add (%2, /Neck/Fuse/)": the number that the op at its location had when the model
 * was read ("after %1" if it had no result), and its layer. Otherwise it is "pd_op.add". */
size_t pir_op_describe(const pir_op *op, char *text, size_t size);
/* Reports, at the op's location, that name, a space and the message. `op` may be erased. */
void pir_op_report(const pir_op *op, pir_severity severity, const char *format, ...)
    PIR_PRINTF(3, 4);
/* Reports an error so, and returns false. */
bool pir_op_error(const pir_op *op, const char *format, ...) PIR_PRINTF(2, 3);

/* Values */

const pir_type *pir_value_type(const pir_value *value);
bool pir_value_set_type(pir_value *value, const pir_type *type);
/* The op that defines the value; NULL for a block argument. */
pir_op *pir_value_op(const pir_value *value);
/* NULL if the value is erased. */
pir_block *pir_value_block(const pir_value *value);
bool pir_value_is_erased(const pir_value *value);
/* The value's place among its op's results or its block's arguments. */
size_t pir_value_position(const pir_value *value);
/* A small number that no other value of the module ever has, for side tables. */
size_t pir_value_index(const pir_value *value);
/* NULL unless the value is a keyword argument. */
const char *pir_value_keyword(const pir_value *value);

bool pir_value_has_one_use(const pir_value *value);
/* Uses come in no particular order. */
pir_use *pir_value_first_use(const pir_value *value);
pir_use *pir_use_next(const pir_use *use);
pir_op *pir_use_op(const pir_use *use);
/* Which operand of its op the use is. */
size_t pir_use_position(const pir_use *use);

/* Makes every user of `value` read `replacement`. It does not ask whether the program still
 * does the same: passes use the rewriter. */
bool pir_value_replace_all_uses(pir_value *value, pir_value *replacement);

PIR_END_DECLS

#endif
