/* The inside of modules, regions, blocks, ops and values. */
#ifndef PIR_IR_MODULE_H
#define PIR_IR_MODULE_H

#include "ir/context.h"
#include "ir/op_info.h"
#include "ir/origin.h"
#include "ir/type.h"
#include "pirkit/ir.h"

struct pir_value {
    const pir_type *type;
    pir_use *first_use;
    uint32_t index; /* dense in the module, for side tables */
    uint32_t position : 31;
    uint32_t is_arg : 1;
};

typedef struct pir_arg {
    pir_value value;
    pir_block *block;
    const char *keyword;   /* interned; NULL unless it is a keyword argument */
    const pir_dict *attrs; /* NULL if it has none */
    bool is_erased;        /* from its block, which may live on */
} pir_arg;

struct pir_use {
    pir_value *value; /* NULL for an absent operand, which is on no list */
    pir_use *next;
    pir_use **link; /* the pointer to this use */
    pir_op *op;
};

/* What few ops have. */
typedef struct pir_op_extra {
    pir_region **regions;
    pir_use *operands; /* if they have outgrown the op */
    uint32_t operand_room;
    uint16_t num_regions;
    bool short_form;  /* was written without operand types, and prints so */
    bool omits_attrs; /* and without {} */
    int64_t id;       /* -1 if it has none */
    const char *file; /* if not the module's */
    pir_span trailer; /* its symbolic shapes, braces included */
} pir_op_extra;

/* Its results follow it in memory, and then its operands. */
struct pir_op {
    pir_op *next; /* once it is erased, the op that followed it then */
    union {
        pir_op *prev;
        pir_module *erased_from; /* takes its place once it is erased */
    };
    pir_block *block; /* NULL once it is erased; its memory lasts as long as the module */
    const pir_op_info *info;
    pir_attrs attrs;
    uint32_t index; /* dense in the module, for side tables */
    uint16_t num_results;
    uint16_t num_operands;
    uint32_t line : 29;
    uint32_t has_extra : 1;
    uint32_t has_outgrown : 1; /* its operands are in its extra */
    uint32_t must_match : 1;   /* its row, as it did before an edit */
    uint32_t column : 31;
    uint32_t built : 1; /* it was not read, so it must fit its row */
};

struct pir_block {
    pir_module *module;
    pir_region *region; /* NULL for the module's body */
    pir_block *next;
    pir_op *first;
    pir_op *last;
    pir_value **args;
    uint32_t num_args;
    bool is_erased;
};

struct pir_region {
    pir_op *op;
    pir_block *first;
    pir_block *last;
    uint32_t position; /* among its op's */
};

/* Memory that the module's weights point into, and how to give it back. */
typedef struct pir_holding {
    void *data;
    size_t size;
    void (*release)(void *data, size_t size);
    bool is_mapped; /* from a file, so its pages can be dropped and read again */
} pir_holding;

/* What a module was read from. Its readers write this, and its writers heed it. */
typedef struct pir_provenance {
    int format_version; /* of a model; 0 for text or a built module */
    int wanted_version; /* for those: of the model that they are to become; 0 for the newest */
    bool trainable;     /* a model's flag */
    bool from_log;
    const char *weights_path; /* interned; NULL if no file of weights was read */
} pir_provenance;

struct pir_module {
    pir_context *ctx;
    pir_arena arena;
    pir_block body;
    const char *file; /* interned; NULL if it was not read */

    PIR_VECTOR(pir_op_extra *) extras; /* by op index */
    size_t num_ops;
    uint32_t op_limit;    /* above every op's index */
    uint32_t value_limit; /* above every value's index */
    int64_t last_id;      /* -1 if the input had no ids */

    bool is_verified; /* and not changed since */
    uint64_t revision;
    /* While a rule is tried, the ops from this index on are its drafts, and edits to them are no
     * revision. Otherwise UINT32_MAX. */
    uint32_t first_draft;

    pir_provenance provenance;
    pir_origins origins; /* empty unless it is a model */
    pir_map weights;     /* of pir_kept_weight, by name */
    pir_holding weights_file;
    bool has_weights_in_arena;
    bool parameters_changed; /* since it was read: which there are, or their weights */
};

static inline pir_module *pir_op_module(const pir_op *op)
{
    return op->block ? op->block->module : op->erased_from;
}

/* Of an op that has one. */
static inline pir_op_extra *pir_extra(const pir_op *op)
{
    return pir_op_module(op)->extras.items[op->index];
}

static inline pir_value *pir_result(const pir_op *op, size_t index)
{
    return (pir_value *)(op + 1) + index;
}

static inline pir_use *pir_operand_use(const pir_op *op, size_t index)
{
    if (PIR_UNLIKELY(op->has_outgrown))
        return pir_extra(op)->operands + index;
    return (pir_use *)pir_result(op, op->num_results) + index;
}

static inline pir_value *pir_operand(const pir_op *op, size_t index)
{
    return pir_operand_use(op, index)->value;
}

/* NULL for a block argument. */
static inline pir_op *pir_defining_op(const pir_value *value)
{
    return value->is_arg ? NULL : (pir_op *)(value - value->position) - 1;
}

static inline pir_arg *pir_as_arg(const pir_value *value)
{
    return (pir_arg *)value;
}

/* The block that defines the value; NULL if it is erased. */
static inline pir_block *pir_home_of(const pir_value *value)
{
    if (!value->is_arg)
        return pir_defining_op(value)->block;
    const pir_arg *arg = pir_as_arg(value);
    return arg->is_erased || arg->block->is_erased ? NULL : arg->block;
}

static inline size_t pir_num_regions(const pir_op *op)
{
    return op->has_extra ? pir_extra(op)->num_regions : 0;
}

/* Whether the op has any of `traits`. */
static inline bool pir_op_has(const pir_op *op, pir_traits traits)
{
    return op->info->traits & traits;
}

static inline pir_context *pir_op_context(const pir_op *op)
{
    return pir_op_module(op)->ctx;
}

/* The op around `op`, or NULL at the top level. */
static inline pir_op *pir_op_parent(const pir_op *op)
{
    return op->block->region ? op->block->region->op : NULL;
}

/* The first block in region `region` of `op` or a later one. */
pir_block *pir_op_block_from(const pir_op *op, size_t region);
/* The block after `block` in its op, across regions. */
pir_block *pir_block_following(const pir_block *block);
/* The op after `op` in pre-order, not leaving `root`; NULL for `root` is the whole module. */
pir_op *pir_op_following(const pir_op *op, const pir_op *root);

/* Ops mostly lie in memory in their order, which a walk along their links would not exploit. Erased
 * ones leave gaps, so each step asks for as much memory further on as it passes over. */
PIR_PREFETCHER pir_prefetch_step(const pir_op *low, const pir_op *high, intptr_t distance)
{
    intptr_t size = (intptr_t)high - (intptr_t)low;
    pir_prefetch(low, distance);
    for (intptr_t done = PIR_PREFETCH_SIZE; done < size && size < PIR_PREFETCH_DISTANCE / 8;
         done += PIR_PREFETCH_SIZE)
        pir_prefetch(low, distance + done);
}

static inline pir_op *pir_next(const pir_op *op)
{
    pir_prefetch_step(op, op->next, PIR_PREFETCH_DISTANCE);
    return op->next;
}

static inline pir_op *pir_prev(const pir_op *op)
{
    pir_prefetch_step(op->prev, op, -PIR_PREFETCH_DISTANCE);
    return op->prev;
}

static inline pir_op *pir_op_step(const pir_op *op, const pir_op *root)
{
    return op->next && !op->has_extra && op != root ? pir_next(op) : pir_op_following(op, root);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): each declares its first argument */
#define PIR_EACH_OP(op, block) for (pir_op *op = (block)->first; op; op = pir_next(op))
#define PIR_EACH_BLOCK(block, op)                                                                  \
    for (pir_block *block = (op)->has_extra ? pir_op_block_from(op, 0) : NULL; block;              \
         block = pir_block_following(block))
#define PIR_EACH_USE(use, value) for (pir_use *use = (value)->first_use; use; use = use->next)
/* Every op of the module, in the order of printing. */
#define PIR_EACH_NESTED_OP(op, module)                                                             \
    for (pir_op *op = (module)->body.first; op; op = pir_op_step(op, NULL))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Making an op takes three steps: pir_op_create; setting its operands, result types, attributes
 * and regions; and pir_op_classify. It is inserted before `before`, or at the end of `block`. */
pir_op *pir_op_create(pir_block *block, pir_op *before, const pir_op_info *info,
                      size_t num_operands, size_t num_results, pir_location location);
/* Returns the op's extra, after making it if there was none. */
pir_op_extra *pir_op_need_extra(pir_op *op);
/* Adds a region without blocks to an op that is being made. */
pir_region *pir_op_create_region(pir_op *op);
/* Erases the op without checking for users. */
void pir_op_drop(pir_op *op);
/* The same for all in the block, which is then marked as erased. */
void pir_block_drop_contents(pir_block *block);
bool pir_op_is_used(const pir_op *op);
/* Inserts a copy of `op`. With `block` in another module, `op` reads no outer values. */
pir_op *pir_op_copy(const pir_op *op, pir_block *block, pir_op *before);

static inline void pir_use_attach(pir_use *use, pir_value *value)
{
    use->value = value;
    if (!value)
        return;
    use->next = value->first_use;
    use->link = &value->first_use;
    if (use->next)
        use->next->link = &use->next;
    value->first_use = use;
}

static inline void pir_use_detach(pir_use *use)
{
    if (!use->value)
        return;
    *use->link = use->next;
    if (use->next)
        use->next->link = use->link;
    use->value = NULL;
}

/* Gives the uses of `value` to another of the same type and module, without checks. */
void pir_move_uses(pir_value *value, pir_value *heir);

/* Whether it is a parsed op that is known to fit its row, and has no part in control flow. */
static inline bool pir_needs_no_check(const pir_op *op)
{
    return !op->built && !op->has_extra &&
           !pir_op_has(op, PIR_TERMINATOR | PIR_CHECKED | PIR_OPAQUE);
}

/* As pir_module_verify, for a module without regions or arguments whose reader has seen each value
 * defined before its uses. `ops` are all that need a check. */
bool pir_verify_straight_line(pir_module *module, pir_op *const *ops, size_t count);

/* The terminator that ends `block`, which may be NULL; or NULL. */
const pir_op *pir_block_yield(const pir_block *block);
/* Moves an argument of another block to the end of this one's. */
bool pir_block_take_arg(pir_block *block, pir_value *arg);

typedef struct pir_kept_weight {
    pir_weight weight;
    pir_span header; /* of the record that it was read from; empty for a new one */
} pir_kept_weight;

/* Records a weight without copying its data, which must last as long as the module. */
bool pir_module_borrow_weight(pir_module *module, pir_span name, pir_kept_weight kept);

/* Every edit calls this, with the op that it adds, changes or removes, or NULL for any other. */
static inline void pir_note_edit(pir_module *module, const pir_op *op)
{
    module->is_verified = false;
    module->revision += !op || op->index < module->first_draft;
}

/* The same for an op that comes, goes or changes its attributes, which may be a parameter. */
static inline void pir_note_change(const pir_op *op)
{
    pir_module *module = pir_op_module(op);
    pir_note_edit(module, op);
    if (pir_op_has(op, PIR_PARAMETER) && op->attrs.dict && op->num_results &&
        module->ctx->hooks->is_stored(op))
        module->parameters_changed = true;
}

#endif
