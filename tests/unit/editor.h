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

size_t below(editor *e, size_t limit);
void collect(handles *h, const pir_module *module);

typedef enum outcome {
    REFUSED, /* and the module must be as it was */
    TRIED,
} outcome;

/* Makes one edit, and sets `name` to its kind. */
outcome edit_at_random(editor *e, const char **name);

#endif
