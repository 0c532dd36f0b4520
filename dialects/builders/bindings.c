/* The typed builders of inputs, parameters and outputs. */
#include "dialects/builders/shorthand.h"

static bool is_free(pir_builder *b, const char *name, pir_traits traits)
{
    if (!pir_has_argument(b, name, "the name of an input, output or parameter"))
        return false;
    const pir_module *module = b->block->module;
    bool is_taken = pir_module_weight(module, name) != NULL;
    for (const pir_op *op = traits ? module->body.first : NULL; op && !is_taken; op = op->next)
        is_taken = pir_op_has(op, traits) && pir_span_is(pir_attr_span(pir_op_binding(op)), name);
    if (is_taken)
        pir_builder_fail(b, "an input, output or parameter is already named '%s'", name);
    return !b->failed;
}

/* Paddle looks for inputs and parameters only at the top level. */
static pir_builder at_top_level(const pir_builder *b)
{
    pir_builder outer = *b;
    while (outer.block->region && !outer.failed)
        pir_builder_insert_before(&outer, outer.block->region->op);
    return outer;
}

static pir_value *add_at_top_level(pir_builder *b, const pir_op_spec *spec)
{
    pir_builder outer = at_top_level(b);
    pir_op *op = pir_pd_build(&outer, spec);
    b->failed = outer.failed;
    return pir_op_result(op, 0);
}

pir_value *pir_pd_data(pir_builder *b, const char *name, pir_dtype dtype, const int64_t *dims,
                       size_t rank)
{
    if (!is_free(b, name, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER))
        return NULL;
    const pir_type *type = pir_type_argument(b, dtype, dims, rank);
    return add_at_top_level(b, &(pir_op_spec){"pd_op.data", ATTRS({"name", TEXT(name)}),
                                              .result_types = &type, .num_results = 1});
}

/* Parameters are many, so their names are held only against each other's weights. */
pir_value *pir_pd_parameter(pir_builder *b, const char *name, pir_dtype dtype, const int64_t *dims,
                            size_t rank, const void *data)
{
    if (!is_free(b, name, 0))
        return NULL;
    const pir_type *type = pir_type_argument(b, dtype, dims, rank);
    if (type && pir_type_numel(type) < 0)
        return pir_builder_fail(b, "the parameter '%s' needs a known size, not %s", name,
                                type->text.data);
    b->failed = !type || (data && !pir_module_set_weight(b->block->module, name, type, data));
    return add_at_top_level(
        b, &(pir_op_spec){"builtin.parameter",
                          ATTRS({"parameter_name", TEXT(name)}, {"is_distributed", FLAGS(false)},
                                {"is_parameter", FLAGS(true)}, {"need_clip", FLAGS(true)},
                                {"persistable", FLAGS(true)}, {"stop_gradient", FLAGS(false)},
                                {"trainable", FLAGS(true)}),
                          .result_types = &type, .num_results = 1});
}

/* Paddle Inference lets a variable bear only one name. */
pir_op *pir_pd_fetch(pir_builder *b, pir_value *x, const char *name)
{
    if (!is_free(b, name, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER))
        return NULL;
    if (b->block->region)
        return pir_builder_fail(b, "the output '%s' is inside a region; end that first", name);
    int column = 0;
    bool is_named = x && pir_is_alias_of_given(x);
    PIR_EACH_OP (op, b->block) {
        column += pir_op_is(op, PIR_PD_FETCH);
        is_named |= x && pir_op_has(op, PIR_OUTPUT) && pir_operand(op, 0) &&
                    pir_variable_of(pir_operand(op, 0)) == pir_variable_of(x);
    }
    x = is_named ? pir_pd_unary(b, "pd_op.assign", x) : x;
    return BUILD("pd_op.fetch", OPERANDS(x),
                 ATTRS({"name", TEXT(name)}, {"col", INT(column)}, {"persistable", FLAGS(true)}));
}
