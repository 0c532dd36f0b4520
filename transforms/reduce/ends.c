/* Gives a program that has lost ops the inputs and outputs that it needs. */
#include "dialects/builders/shorthand.h"
#include "pirkit/model.h"
#include "support/number.h"
#include "transforms/reduce/reduction.h"

#include <inttypes.h>
#include <stdio.h>

static const char input_prefix[] = "input_";
static const char output_prefix[] = "output_";

static void note_number(pir_shrinking *s, pir_span name, const char *prefix)
{
    int64_t number = 0;
    if (pir_span_starts_with(name, prefix) &&
        pir_parse_int(pir_span_between(name.data + strlen(prefix), name.data + name.len),
                      &number) &&
        number > s->last_number && number < INT32_MAX)
        s->last_number = number;
}

static const pir_attr *fresh_name(pir_shrinking *s, const char *prefix)
{
    char name[32];
    snprintf(name, sizeof name, "%s%" PRId64, prefix, ++s->last_number);
    return pir_attr_string(s->module->ctx, name);
}

static void note_name(pir_shrinking *s, const char *name)
{
    note_number(s, pir_span_of(name ? name : ""), input_prefix);
    note_number(s, pir_span_of(name ? name : ""), output_prefix);
}

bool pir_shrinking_start(pir_shrinking *s, const pir_module *best)
{
    *s = (pir_shrinking){pir_module_clone(best), .last_number = -1};
    if (!s->module)
        return false;
    s->num_values = s->module->value_limit;
    if (!(s->was_used = pir_alloc(best->ctx, s->num_values, sizeof *s->was_used)))
        return false;
    for (size_t i = 0; i < best->body.num_args; i++)
        note_name(s, pir_value_keyword(best->body.args[i]));
    PIR_EACH_NESTED_OP (op, s->module) {
        note_name(s, pir_op_bound_name(op));
        for (size_t i = 0; i < op->num_operands; i++)
            if (pir_operand(op, i))
                s->was_used[pir_operand(op, i)->index] = true;
    }
    return true;
}

void pir_shrinking_free(pir_shrinking *s)
{
    pir_module_destroy(s->module);
    free(s->was_used);
    free(s->inputs.items);
}

bool pir_is_plumbing(const pir_op *op)
{
    return pir_op_has(op, PIR_INPUT | PIR_PARAMETER | PIR_PACKS) ||
           (pir_op_has(op, PIR_CONSTANT) && !op->num_operands);
}

/* Inputs */

/* A lowered program has types of its own, which only an argument can have without a kernel. */
bool pir_turn_into_input(pir_shrinking *s, pir_value *value)
{
    pir_block *body = &s->module->body;
    pir_builder *b = &(pir_builder){body, body->first};
    const pir_op *op = pir_defining_op(value);
    bool is_lowered = op->info->base->traits & PIR_LOWERED;
    if (value->type->kind != (is_lowered ? PIR_TYPE_OPAQUE : PIR_TYPE_TENSOR))
        return false;
    const pir_attr *name = fresh_name(s, input_prefix);
    pir_value *input = !name        ? NULL
                       : is_lowered ? pir_block_add_arg(body, value->type, name->text)
                                    : RESULT("pd_op.data", ATTRS({"name", name}),
                                             .result_types = &value->type, .num_results = 1);
    if (!input)
        return false;
    pir_move_uses(value, input);
    return op->block != body ||
           PIR_PUSH(s->module->ctx, &s->inputs, (pir_new_input){name, value->index});
}

/* Outputs */

static bool add_fetch(pir_op *before, pir_value *value, const pir_attr *name, int *column)
{
    pir_builder *b = &(pir_builder){pir_value_block(value), before};
    int64_t own_column = (*column)++;
    return BUILD("pd_op.fetch", OPERANDS(value),
                 ATTRS({"name", name}, {"col", INT(own_column)}, {"persistable", FLAGS(true)}),
                 .result_types = &value->type, .num_results = 1);
}

static bool has_lost_uses(const pir_shrinking *s, const pir_value *value)
{
    return value->index < s->num_values && s->was_used[value->index] && !value->first_use;
}

/* That holds for a new input too. */
static bool is_left_over(const pir_shrinking *s, const pir_op *op)
{
    bool has_lost = false;
    for (size_t i = 0; i < op->num_results; i++)
        has_lost |=
            has_lost_uses(s, pir_result(op, i)) || pir_result(op, i)->index >= s->num_values;
    return has_lost && !pir_op_is_used(op) && !pir_op_has(op, PIR_OUTPUT);
}

static void erase_left_overs(const pir_shrinking *s, pir_block *block, bool erases_all)
{
    for (pir_op *op = block->last, *prev; op; op = prev) {
        prev = op->prev;
        if ((erases_all || pir_is_plumbing(op)) && is_left_over(s, op)) {
            pir_op_drop(op);
            continue;
        }
        PIR_EACH_BLOCK (inner, op)
            erase_left_overs(s, inner, erases_all);
    }
}

static bool erase_unused_arguments(const pir_shrinking *s)
{
    pir_block *body = &s->module->body;
    for (size_t i = body->num_args; i--;)
        if (!body->args[i]->first_use && !pir_block_erase_arg(body, i))
            return false;
    return true;
}

/* Paddle loses outputs if their columns have a gap. */
static bool close_columns(pir_module *module, int *num_columns)
{
    size_t count = 0;
    pir_port *outputs = pir_module_outputs(module, &count);
    bool ok = outputs != NULL;
    for (size_t i = 0; ok && i < count; i++)
        if (pir_op_is(outputs[i].op, PIR_PD_FETCH))
            ok = pir_op_set_attr(outputs[i].op, "col", pir_attr_i32(module->ctx, (*num_columns)++));
    free(outputs);
    return ok;
}

bool pir_mend_ends(pir_shrinking *s, bool erases_all)
{
    pir_block *body = &s->module->body;
    int column = 0;
    erase_left_overs(s, body, erases_all);
    bool ok = erase_unused_arguments(s) && close_columns(s->module, &column);
    for (pir_op *op = body->first; ok && op && !erases_all; op = op->next) {
        for (size_t i = 0; ok && i < op->num_results && !pir_op_has(op, PIR_OUTPUT); i++) {
            pir_value *value = pir_result(op, i);
            if (has_lost_uses(s, value) && value->type->kind == PIR_TYPE_TENSOR)
                ok = add_fetch(NULL, value, fresh_name(s, output_prefix), &column);
        }
    }
    return ok;
}

/* Each is fetched at once, before anything can write it. No op is erased, since one that the values
 * do not read may still write them. */
bool pir_fetch_only(pir_shrinking *s, const pir_new_input *inputs, size_t count)
{
    const pir_attr **names = pir_alloc(s->module->ctx, s->num_values, sizeof *names);
    bool ok = names != NULL;
    int column = 0;
    for (size_t i = 0; ok && i < count; i++)
        names[inputs[i].value] = inputs[i].name;
    for (pir_op *op = s->module->body.first, *next; ok && op; op = next) {
        next = op->next;
        bool is_output = pir_op_has(op, PIR_OUTPUT) && !pir_sets_parameter(op);
        for (size_t i = 0; ok && i < op->num_results; i++) {
            pir_value *value = is_output ? pir_operand(op, 0) : pir_result(op, i);
            if (names[pir_result(op, i)->index])
                ok = add_fetch(next, value, names[pir_result(op, i)->index], &column);
            if (is_output)
                pir_move_uses(pir_result(op, i), value);
        }
        if (is_output)
            pir_op_drop(op);
    }
    free(names);
    return ok;
}
