#include "ir/numbering.h"

bool pir_numbering_start(pir_numbering *n, const pir_module *module)
{
    *n = (pir_numbering){pir_alloc(module->ctx, module->value_limit, sizeof *n->numbers)};
    return n->numbers != NULL;
}

void pir_number_results(pir_numbering *n, const pir_op *op)
{
    bool is_stack = pir_op_has(op, PIR_NUMBERED_BY_NAME);
    n->num_stacks += is_stack;
    for (size_t i = 0; i < op->num_results; i++)
        n->numbers[pir_result(op, i)->index] = is_stack ? n->num_stacks : ++n->num_results;
}

bool pir_number_arg(pir_numbering *n, const pir_value *value)
{
    if (!value || !value->is_arg || pir_as_arg(value)->keyword || n->numbers[value->index])
        return false;
    n->numbers[value->index] = ++n->num_args;
    return true;
}

bool pir_numbering_of(pir_numbering *n, const pir_module *module)
{
    if (!pir_numbering_start(n, module))
        return false;
    PIR_EACH_NESTED_OP (op, module) {
        pir_number_results(n, op);
        for (size_t i = 0; i < op->num_operands; i++)
            pir_number_arg(n, pir_operand(op, i));
        const pir_block *body = pir_has_loop_form(op) ? pir_op_block_from(op, 0) : NULL;
        for (size_t i = 0; body && i < body->num_args; i++)
            pir_number_arg(n, body->args[i]);
    }
    return true;
}

void pir_numbering_free(pir_numbering *n)
{
    free(n->numbers);
    n->numbers = NULL;
}

void pir_put_value(pir_buffer *out, const pir_numbering *n, const pir_value *value)
{
    if (!value) {
        pir_put(out, "<<NULL VALUE>>");
        return;
    }
    const pir_op *op = pir_defining_op(value);
    if (!op && pir_as_arg(value)->keyword) {
        pir_put_format(out, "%%kwarg_%s", pir_as_arg(value)->keyword);
        return;
    }
    pir_put_char(out, '%');
    if (!op)
        pir_put(out, "arg_");
    else if (pir_op_has(op, PIR_NUMBERED_BY_NAME))
        pir_put_format(out, "%s_", pir_slot_at(op->info->sig->results, value->position)->name);
    pir_put_int(out, (int64_t)n->numbers[value->index] - 1);
}
