/* The inside of the context, and the hooks through which it learns of dialects. */
#ifndef PIR_IR_CONTEXT_H
#define PIR_IR_CONTEXT_H

#include "ir/signature.h"
#include "support/map.h"
#include "support/memory.h"

typedef struct pir_dialect_hooks {
    /* Returns the row of the op `name` and sets its code, or returns NULL. */
    const pir_op_def *(*find_row)(const char *name, unsigned *code);
    /* Returns the row that stands in for an op without one. */
    const pir_op_def *(*stand_in_row)(const char *name);
    /* Checks what a row cannot say. Called on ops whose row has the trait `checked`. */
    bool (*verify)(const pir_op *op);
    /* The name of the op that a lowered op stands for, and whether it works in place. */
    pir_span (*lowered_from)(const pir_op *op, bool *in_place);
    /* Whether an op with the trait `parameter` has a weight in the model's file. */
    bool (*is_stored)(const pir_op *op);

    /* Each list ends in NULL. */
    const char *const *annotations;           /* attributes that do not bear on an op's results */
    const char *const *name_attrs;            /* see dict.h */
    const char *cached[PIR_NUM_CACHED_ATTRS]; /* likewise; each has a flag a result */
    const char *layer_attr;                   /* names the layer that an op came from */
    const char *distributed_attr;             /* makes an op opaque */
    const char *distributed_type;             /* so does a type that starts with this */
} pir_dialect_hooks;

/* Text that diagnostics can quote while it is being read. */
typedef struct pir_quotable {
    const char *name; /* interned */
    pir_span text;
    uint32_t first_line;
} pir_quotable;

struct pir_context {
    pir_arena arena;
    const pir_dialect_hooks *hooks;

    pir_table types;
    bool has_complex_types; /* which spares a sweep over ops a look at each type */
    pir_table attrs;
    pir_table dicts;
    pir_table op_names;
    uint32_t num_dicts;
    uint32_t num_op_infos;
    const pir_signature *unknown; /* of an op that does not fit its row */
    pir_map inference_rules;      /* that users registered, by name */

    struct pir_loaded_plugin *plugins;
    void (*unload_plugins)(pir_context *ctx); /* NULL until one is loaded */

    pir_diag_handler *handler;
    void *handler_user;
    const pir_quotable *quotable;
    uint32_t times_out_of_memory;
};

pir_context *pir_context_create_with(const pir_dialect_hooks *hooks);

/* Returns the context's one copy of `text`, with a NUL after it. */
const char *pir_intern(pir_context *ctx, pir_span text);

/* Each reports an error if it fails: that `items` is there unless `count` is 0, and that `owner`,
 * the context of a type or an attribute, is `ctx`. */
bool pir_check_list(pir_context *ctx, const char *of_what, const void *items, size_t count);
bool pir_check_owner(pir_context *ctx, const char *what, const pir_context *owner);

#endif
