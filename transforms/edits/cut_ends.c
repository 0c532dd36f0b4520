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

static bool add_end(pir_cutter *c, pir_op *op, pir_value *value, const char *name, pir_traits role)
{
    pir_end end = {0};
    if (!make_end(op, value, name, role, &end))
        return false;
    const void *key = role == PIR_INPUT ? (const void *)end.value : end.op;
    pir_ends *ends = role == PIR_INPUT ? &c->inputs : &c->outputs;
    if (pir_is_listed(c, key))
        return PIR_EDIT_FAIL(c->module, "%s is listed twice; leave one out", name);
    return pir_list(c, key) && pir_list(c, end.op) && PIR_PUSH(c->module->ctx, ends, end);
}

static bool add_ends(pir_cutter *c, const char *name, pir_traits role)
{
    const pir_module *module = c->module;
    pir_op *bound = pir_find_bound(module, name, role);
    bound = bound ? bound : pir_find_bound(module, name, PIR_INPUT | PIR_OUTPUT);
    if (bound)
        return add_end(c, bound, NULL, name, role);
    size_t count = 0;
    pir_value **values = pir_module_find_values(module, name, &count);
    bool ok = values != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = values[i]->is_arg
                 ? PIR_EDIT_FAIL(module, "%s is an argument of the program, which cannot be cut at",
                                 name)
                 : add_end(c, pir_defining_op(values[i]), values[i], name, role);
    free(values);
    return ok;
}

static int compare_outputs(const void *a, const void *b)
{
    return pir_compare_outputs(((const pir_end *)a)->op, ((const pir_end *)b)->op);
}

/* The fetch ops by column, then the shadow outputs. */
static bool find_present_outputs(pir_cutter *c)
{
    const pir_module *module = c->module;
    pir_ends *ends = &c->outputs;
    PIR_EACH_OP (op, &module->body)
        if (pir_op_has(op, PIR_OUTPUT) && !pir_sets_parameter(op) &&
            !(pir_list(c, op) &&
              PIR_PUSH(module->ctx, ends,
                       end_of_output(op, pir_attr_span(pir_op_binding(op)).data))))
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
        ok = add_ends(c, cut->inputs[i], PIR_INPUT);
    for (size_t i = 0; ok && i < cut->num_outputs; i++)
        ok = add_ends(c, cut->outputs[i], PIR_OUTPUT);
    return ok && (cut->num_outputs || find_present_outputs(c));
}
