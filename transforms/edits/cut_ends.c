/* Works out which values a cut's names stand for. */
#include "transforms/edits/cut.h"

/* A `fetch` gives the value as it is there; another output, as it is when the run ends. */
static pir_end end_of_output(pir_op *op, const char *spelling)
{
    return (pir_end){spelling, pir_operand(op, 0), op, pir_op_has(op, PIR_SNAPSHOT) ? op : NULL};
}

static bool is_for_training_only(const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    return value->position && pir_op_has(op, PIR_PURE) &&
           (pir_op_is(op, PIR_PD_DROPOUT) || pir_op_is(op, PIR_PD_BATCH_NORM) ||
            pir_op_is(op, PIR_PD_BATCH_NORM_));
}

/* `value` is NULL if `op` is an input or an output that was named. */
static bool make_end(pir_op *op, pir_value *value, const char *name, pir_traits role, pir_end *end)
{
    if (op->block->region)
        return pir_op_error(op,
                            "is inside %s, so the program cannot be cut at %s; name a value "
                            "at the top level",
                            pir_op_name(pir_op_parent(op)), name);
    if (role == PIR_OUTPUT && value && is_for_training_only(value))
        return pir_op_error(op, "does not fill %s in test mode; name its first result", name);
    *end = pir_op_has(op, PIR_OUTPUT)
               ? end_of_output(op, name)
               : (pir_end){name, value ? value : pir_result(op, 0), op, op->next};
    end->op = pir_op_has(op, role) ? op : NULL;
    if (role == PIR_INPUT && end->value->is_arg)
        return pir_op_error(op, "gives an argument of the program, so %s cannot become an input",
                            name);
    return end->value->type->kind == PIR_TYPE_TENSOR ||
           pir_op_error(op, "gives a %s as %s, but inputs and outputs are tensors",
                        end->value->type->text.data, name);
}

static bool add_end(pir_op *op, pir_value *value, const char *name, pir_traits role, pir_ends *ends)
{
    pir_end end = {0};
    if (!make_end(op, value, name, role, &end))
        return false;
    for (size_t i = 0; i < ends->count; i++)
        if (role == PIR_INPUT ? ends->items[i].value == end.value
                              : end.op && ends->items[i].op == end.op)
            return PIR_EDIT_FAIL(pir_op_module(op), "%s is listed twice; leave one out", name);
    return PIR_PUSH(pir_op_context(op), ends, end);
}

static bool add_ends(const pir_module *module, const char *name, pir_traits role, pir_ends *ends)
{
    pir_op *bound = pir_find_bound(module, name, role);
    bound = bound ? bound : pir_find_bound(module, name, PIR_INPUT | PIR_OUTPUT);
    if (bound)
        return add_end(bound, NULL, name, role, ends);
    size_t count = 0;
    pir_value **values = pir_module_find_values(module, name, &count);
    bool ok = values != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = values[i]->is_arg
                 ? PIR_EDIT_FAIL(module, "%s is an argument of the program, which cannot be cut at",
                                 name)
                 : add_end(pir_defining_op(values[i]), values[i], name, role, ends);
    free(values);
    return ok;
}

static int compare_outputs(const void *a, const void *b)
{
    return pir_compare_outputs(((const pir_end *)a)->op, ((const pir_end *)b)->op);
}

/* The fetch ops by column, then the shadow outputs. */
static bool find_present_outputs(const pir_module *module, pir_ends *ends)
{
    PIR_EACH_OP (op, &module->body)
        if (pir_op_has(op, PIR_OUTPUT) && !pir_sets_parameter(op) &&
            !PIR_PUSH(module->ctx, ends, end_of_output(op, pir_attr_span(pir_op_binding(op)).data)))
            return false;
    if (!ends->count)
        return PIR_EDIT_FAIL(module, "the program has no output; name some with --outputs");
    qsort(ends->items, ends->count, sizeof *ends->items, compare_outputs);
    return true;
}

bool pir_find_ends(pir_cutter *c, const pir_cut *cut)
{
    bool ok = true;
    for (size_t i = 0; ok && i < cut->num_inputs; i++)
        ok = add_ends(c->module, cut->inputs[i], PIR_INPUT, &c->inputs);
    for (size_t i = 0; ok && i < cut->num_outputs; i++)
        ok = add_ends(c->module, cut->outputs[i], PIR_OUTPUT, &c->outputs);
    return ok && (cut->num_outputs || find_present_outputs(c->module, &c->outputs));
}
