/* Several calls of the library as one, where the cost of a call from Python would show. */
#ifndef PIRKIT_PYTHON_GLUE_H
#define PIRKIT_PYTHON_GLUE_H

#include "pirkit/pirkit.h"

/* As pir_pd_build, with the fields of its spec. */
pir_op *glue_build(pir_builder *b, const char *name, pir_value *const *operands,
                   size_t num_operands, const pir_named_attr *attrs, size_t num_attrs,
                   const pir_type *const *result_types, size_t num_results);

/* As pir_write_file, for contents that are at hand. */
bool glue_write_file(pir_context *ctx, const char *path, const char *data, size_t size);

/* Lists a block's ops, and if `nested` those inside them after each, and returns their number.
 * `ops` may be NULL. */
size_t glue_list_ops(pir_block *block, bool nested, pir_op **ops);

/* Each returns their number, which is 0 if the op is erased. */
size_t glue_list_operands(const pir_op *op, pir_value *values[PIR_MAX_OPERANDS]);
size_t glue_list_results(const pir_op *op, pir_value *values[PIR_MAX_OPERANDS]);

#endif
