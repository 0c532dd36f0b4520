/* Works out which values a cut's names stand for. */
#include "ir/numbering.h"
#include "support/number.h"
#include "transforms/edits/cut.h"

static pir_value *value_numbered(const pir_module *module, const pir_numbering *numbering,
                                 const char *name)
{
    int64_t number = 0;
    if (pir_parse_int(pir_span_of(name + 1), &number)) {
        PIR_EACH_NESTED_OP (op, module)
            for (size_t i = 0; !pir_op_has(op, PIR_NUMBERED_BY_NAME) && i < op->num_results; i++)
                if (numbering->numbers[pir_result(op, i)->index] - 1 == number)
                    return pir_result(op, i);
    }
    pir_report(module->ctx, PIR_ERROR, (pir_location){module->file},
               "there is no value %s; the program prints with %u values, numbered from %%0", name,
               numbering->num_results);
    return NULL;
}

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

static bool find_end(const pir_module *module, const pir_numbering *numbering, const char *name,
                     pir_traits role, pir_end *end)
{
    pir_op *op = pir_find_bound(module, name, role);
    pir_value *value = NULL;
    if (!op && name[0] == '%')
        op = (value = value_numbered(module, numbering, name)) ? pir_defining_op(value) : NULL;
    else if (!op)
        op = pir_need_bound(module, name, PIR_INPUT | PIR_OUTPUT);
    if (!op)
        return false;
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

static bool find_named_ends(const pir_module *module, const pir_numbering *numbering,
                            const char *const *names, size_t count, pir_traits role, pir_ends *ends)
{
    for (size_t i = 0; i < count; i++) {
        pir_end end = {0};
        if (!find_end(module, numbering, names[i], role, &end))
            return false;
        for (size_t j = 0; j < i; j++)
            if (role == PIR_INPUT ? ends->items[j].value == end.value
                                  : end.op && ends->items[j].op == end.op)
                return PIR_EDIT_FAIL(module, "%s is listed twice; leave one out", names[i]);
        if (!PIR_PUSH(module->ctx, ends, end))
            return false;
    }
    return true;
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
    pir_numbering numbering;
    bool ok = pir_numbering_of(&numbering, c->module) &&
              find_named_ends(c->module, &numbering, cut->inputs, cut->num_inputs, PIR_INPUT,
                              &c->inputs) &&
              (cut->num_outputs ? find_named_ends(c->module, &numbering, cut->outputs,
                                                  cut->num_outputs, PIR_OUTPUT, &c->outputs)
                                : find_present_outputs(c->module, &c->outputs));
    pir_numbering_free(&numbering);
    return ok;
}
