/* Cutting a program to its inputs and outputs, whose parts share this state. */
#ifndef PIR_TRANSFORMS_EDITS_CUT_H
#define PIR_TRANSFORMS_EDITS_CUT_H

#include "analysis/aliasing.h"
#include "ir/builder.h"
#include "pirkit/model.h"
#include "transforms/edits/names.h"

/* An input or output to be. */
typedef struct pir_end {
    const char *spelling; /* as the user named it */
    pir_value *value;
    pir_op *op;          /* the input or output op that it has already, or NULL */
    pir_op *seen_before; /* an output is the value as this op finds it; at the end, if NULL */
} pir_end;

typedef PIR_VECTOR(pir_end) pir_ends;

typedef struct pir_cutter {
    pir_module *module;
    pir_builder builder;
    pir_aliasing aliasing;
    pir_ends inputs;
    pir_ends outputs;
    pir_map listed; /* by address: the ops of those ends, and the values of the inputs */
    pir_map names;  /* an op that has each: an input or a parameter, if any has */
} pir_cutter;

static inline bool pir_is_listed(const pir_cutter *c, const void *address)
{
    return pir_map_get(&c->listed, (pir_span){(const char *)&address, sizeof address});
}

/* Accepts NULL. */
static inline bool pir_list(pir_cutter *c, const void *address)
{
    return !address || pir_map_set(c->module->ctx, &c->listed,
                                   (pir_span){(const char *)&address, sizeof address}, c);
}

/* Fills in c->inputs and c->outputs. */
bool pir_find_ends(pir_cutter *c, const pir_cut *cut);

#endif
