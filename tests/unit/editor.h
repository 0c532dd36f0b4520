/* Makes random calls to the public API, on a module and with handles that may be unfit. */
#ifndef PIR_TESTS_EDITOR_H
#define PIR_TESTS_EDITOR_H

#include "fixture.h"

enum {
    POOL_SIZE = 1024,
};

typedef struct pool {
    void *items[POOL_SIZE];
    size_t count;
} pool;

typedef struct handles {
    pool ops;
    pool values;
    pool blocks;
} handles;

typedef struct editor {
    uint64_t random;
    pir_context *ctx;
    pir_context *other_ctx;
    pir_module *module;
    pir_builder *b;
    handles live;
    handles stale; /* as some module was once: perhaps erased since, perhaps another module's */
} editor;

/* editor_picks.c */

#define ONE_OF(e, type, ...)                                                                       \
    ((type[]){__VA_ARGS__})[below(e, PIR_COUNT_OF(((type[]){__VA_ARGS__})))]

size_t below(editor *e, size_t limit);
void collect(handles *h, const pir_module *module);
bool rarely(editor *e);
pir_op *any_op(editor *e);
pir_value *any_value(editor *e);
pir_block *any_block(editor *e);
/* Mostly one that `op` can see, so that more edits verify. */
pir_value *value_for(editor *e, const pir_op *op);
size_t any_index(editor *e, size_t count);
int64_t any_int(editor *e);
pir_ints any_ints(editor *e);
pir_dtype any_dtype(editor *e);
const char *any_name(editor *e);
const pir_type *any_type(editor *e);
pir_named_attr any_attr(editor *e, const pir_op *op);

/* editor.c */

typedef enum outcome {
    REFUSED, /* and the module must be as it was */
    TRIED,
} outcome;

/* Makes one edit, and sets `name` to its kind. */
outcome edit_at_random(editor *e, const char **name);

#endif
