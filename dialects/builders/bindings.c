/* The typed builders of inputs, parameters and outputs. */
#include "dialects/builders/shorthand.h"

/* Of the ops at the top level, those up to `last` are looked at. */
static bool is_free(pir_builder *b, const char *name, const pir_op *last)
{
    if (!pir_has_argument(b, name, "the name of an input, output or parameter"))
        return false;
    const pir_module *module = b->block->module;
    bool is_taken = pir_module_weight(module, name) != NULL;
    for (const pir_op *op = last ? module->body.first : NULL; op && !is_taken;
         op = op == last ? NULL : op->next)
        is_taken = pir_op_has(op, PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER) &&
                   pir_span_is(pir_attr_span(pir_op_binding(op)), name);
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
    if (!is_free(b, name, b->block->module->body.last))
        return NULL;
    const pir_type *type = pir_type_argument(b, dtype, dims, rank);
    b->knows_last_input = false;
    return add_at_top_level(b, &(pir_op_spec){"pd_op.data", ATTRS({"name", TEXT(name)}),
                                              .result_types = &type, .num_results = 1});
}

static const pir_op *last_input(pir_builder *b)
{
    if (!b->knows_last_input) {
        b->last_input = b->block->module->body.last;
        while (b->last_input && !pir_op_has(b->last_input, PIR_INPUT))
            b->last_input = b->last_input->prev;
    }
    b->knows_last_input = true;
    return b->last_input;
}

/* Parameters are many, so their names are held only against weights and inputs. */
pir_value *pir_pd_parameter(pir_builder *b, const char *name, pir_dtype dtype, const int64_t *dims,
                            size_t rank, const void *data)
{
    if (!is_free(b, name, last_input(b)))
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

/* Paddle loses outputs if their columns have a gap, or a later column is fetched earlier. */
static int next_column(pir_builder *b, const char *name)
{
    int count = 0;
    int64_t highest = -1;
    bool is_after_builder = false;
    PIR_EACH_OP (op, b->block) {
        int64_t column = 0;
        is_after_builder |= op == b->before;
        if (!pir_op_is(op, PIR_PD_FETCH))
            continue;
        if (is_after_builder)
            pir_builder_fail(b, "the output '%s' must be built after the other outputs", name);
        if (pir_attr_as_int(pir_op_attr(op, "col"), &column) && column > highest)
            highest = column;
        count++;
    }
    if (highest >= count)
        pir_builder_fail(b, "the outputs' columns have a gap; a cut to those outputs closes it");
    return count;
}

/* Paddle Inference lets a variable bear only one name. */
pir_op *pir_pd_fetch(pir_builder *b, pir_value *x, const char *name)
{
    if (!is_free(b, name, b->block->module->body.last))
        return NULL;
    if (b->block->region)
        return pir_builder_fail(b, "the output '%s' is inside a region; end that first", name);
    int column = next_column(b, name);
    bool is_named = x && pir_is_alias_of_given(x);
    PIR_EACH_OP (op, b->block)
        is_named |= x && pir_op_has(op, PIR_OUTPUT) && pir_operand(op, 0) &&
                    pir_variable_of(pir_operand(op, 0)) == pir_variable_of(x);
    x = is_named ? pir_pd_unary(b, "pd_op.assign", x) : x;
    return BUILD("pd_op.fetch", OPERANDS(x),
                 ATTRS({"name", TEXT(name)}, {"col", INT(column)}, {"persistable", FLAGS(true)}));
}
