#include "glue.h"

pir_op *glue_build(pir_builder *b, const char *name, pir_value *const *operands,
                   size_t num_operands, const pir_named_attr *attrs, size_t num_attrs,
                   const pir_type *const *result_types, size_t num_results)
{
    return pir_pd_build(b, &(pir_op_spec){name, operands, num_operands, attrs, num_attrs,
                                          result_types, num_results});
}

typedef struct contents {
    const char *data;
    size_t size;
} contents;

static bool write_contents(pir_write_fn *write, void *sink, void *user)
{
    const contents *whole = user;
    return write(whole->data, whole->size, sink);
}

bool glue_write_file(pir_context *ctx, const char *path, const char *data, size_t size)
{
    return pir_write_file(ctx, path, write_contents, &(contents){data, size});
}

typedef struct listing {
    pir_op **ops;
    size_t count;
    pir_walk_step step;
} listing;

static pir_walk_step list_op(pir_op *op, void *user)
{
    listing *list = user;
    if (list->ops)
        list->ops[list->count] = op;
    list->count++;
    return list->step;
}

size_t glue_list_ops(pir_block *block, bool nested, pir_op **ops)
{
    listing list = {ops, 0, nested ? PIR_WALK_ON : PIR_WALK_SKIP};
    pir_block_walk(block, PIR_PRE_ORDER, list_op, &list);
    return list.count;
}

size_t glue_list_operands(const pir_op *op, pir_value *values[PIR_MAX_OPERANDS])
{
    size_t count = pir_op_is_erased(op) ? 0 : pir_op_num_operands(op);
    for (size_t i = 0; i < count; i++)
        values[i] = pir_op_operand(op, i);
    return count;
}

size_t glue_list_results(const pir_op *op, pir_value *values[PIR_MAX_OPERANDS])
{
    size_t count = pir_op_is_erased(op) ? 0 : pir_op_num_results(op);
    for (size_t i = 0; i < count; i++)
        values[i] = pir_op_result(op, i);
    return count;
}
