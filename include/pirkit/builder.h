/* The builder, which creates ops at an insertion point.
 *
 * After its first failure a builder makes nothing and reports nothing more, so a chain of calls
 * needs one check, pir_builder_ok, at its end. pir_builder_recover lets it go on. */
#ifndef PIRKIT_BUILDER_H
#define PIRKIT_BUILDER_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

typedef struct pir_builder pir_builder;

/* Returns a builder that appends to the module's body. The caller destroys it. */
pir_builder *pir_builder_create(pir_module *module);
/* Accepts NULL. */
void pir_builder_destroy(pir_builder *b);

bool pir_builder_ok(const pir_builder *b);
/* Forgets a failure, and erases the unused ops that were built just before the insertion point
 * since the location was last set: what is left of the caller's one statement. */
void pir_builder_recover(pir_builder *b);
pir_context *pir_builder_context(const pir_builder *b);

void pir_builder_insert_at_end(pir_builder *b, pir_block *block);
void pir_builder_insert_before(pir_builder *b, pir_op *op);
void pir_builder_insert_after(pir_builder *b, pir_op *op);

/* Sets the place in the caller's own source that later ops and diagnostics carry. `file` is
 * copied. */
void pir_builder_set_location(pir_builder *b, const char *file, uint32_t line, uint32_t column);
/* Sets the struct_name of later ops, such as "/Encoder/Attention/"; NULL for none. It is copied. */
void pir_builder_set_layer(pir_builder *b, const char *layer);

typedef struct pir_op_spec {
    const char *name;
    pir_value *const *operands; /* NULL for an absent one */
    size_t num_operands;
    const pir_named_attr *attrs;
    size_t num_attrs;
    const pir_type *const *result_types;
    size_t num_results;
    size_t num_regions; /* each starts with one empty block */
} pir_op_spec;

/* Creates an op with the given result types. An op of the table must fit its row and have every
 * attribute there; they are converted as by pir_op_set_attr. */
pir_op *pir_builder_add(pir_builder *b, const pir_op_spec *spec);

/* Inserts a copy of `op`, and of all inside it, that reads the same outer values. */
pir_op *pir_builder_clone(pir_builder *b, const pir_op *op);

PIR_END_DECLS

#endif
