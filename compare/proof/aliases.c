#include "compare/proof/aliases.h"

#include "dialects/paddle_passes.h"

bool pir_is_given(const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    return op ? pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && pir_op_binding(op)
              : !pir_value_block(value)->region;
}

const pir_op *pir_list_behind(const pir_value *value)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    if (!op || !pir_op_is_a(op, PIR_PACKS))
        return NULL;
    for (size_t i = 0; i < op->num_operands; i++)
        if (!pir_operand(op, i) || pir_operand(op, i)->type->kind == PIR_TYPE_VECTOR)
            return NULL;
    return op;
}

pir_elements pir_elements_of(const pir_value *value)
{
    const pir_op *list = pir_list_behind(value);
    return (pir_elements){list, value, list ? list->num_operands : value != NULL};
}

bool pir_overwrites(const pir_op *op, size_t operand)
{
    return pir_operand(op, operand) && pir_op_writes_operand(op, operand) &&
           (!pir_op_has(op, PIR_LOOP) || operand == 0);
}

bool pir_body_reads(const pir_op *loop, const pir_value *value)
{
    PIR_EACH_USE (use, value)
        if (pir_block_is_within(use->op->block, pir_loop_body(loop)))
            return true;
    return false;
}

/* Alias sets */

const pir_value *pir_alias_root(const pir_aliases *aliases, const pir_value *value)
{
    for (pir_alias *at; (at = &aliases->values[value->index])->parent; value = at->parent)
        if (aliases->values[at->parent->index].parent)
            at->parent = aliases->values[at->parent->index].parent;
    return value;
}

static void join_one(const pir_aliases *aliases, const pir_value *a, const pir_value *b,
                     bool shares)
{
    a = pir_alias_root(aliases, a);
    b = pir_alias_root(aliases, b);
    pir_alias *root = &aliases->values[a->index];
    pir_alias *other = &aliases->values[b->index];
    root->is_shared |= shares || other->is_shared;
    root->has_writes |= other->has_writes;
    if (a != b)
        other->parent = a;
}

/* Without `shares`, the buffer of `old` is handed on to `value`. */
static void join(const pir_aliases *aliases, const pir_value *old, const pir_value *value,
                 bool shares)
{
    pir_elements elements = pir_elements_of(old);
    for (size_t i = 0; value && i < elements.count; i++)
        join_one(aliases, pir_element(elements, i), value, shares || elements.list);
}

/* Ops */

static const pir_value *element_named(const pir_op *op, size_t result)
{
    const pir_op *list = pir_op_is_a(op, PIR_UNPACKS) ? pir_list_behind(pir_operand(op, 0)) : NULL;
    int64_t index = (int64_t)result;
    if (list && pir_op_is(op, PIR_BUILTIN_SLICE) &&
        !pir_attr_as_int(pir_op_attr(op, "index"), &index))
        return NULL;
    return list && index >= 0 ? pir_op_operand(list, (size_t)index) : NULL;
}

static const pir_value *overwritten_by(const pir_op *op, size_t result)
{
    for (size_t i = 0; op->info->sig->num_links && i < op->num_operands; i++)
        if (pir_result_written_over(op, i) == pir_result(op, result))
            return pir_operand(op, i);
    return NULL;
}

/* A vector that an op made hands its elements on to its only user. */
static bool is_only_unpacking(const pir_op *op)
{
    return pir_op_is(op, PIR_BUILTIN_SPLIT) && pir_value_has_one_use(pir_operand(op, 0)) &&
           pir_value_block(pir_operand(op, 0)) == op->block;
}

static bool may_view(const pir_op *op, size_t result, size_t operand)
{
    const pir_signature *sig = op->info->sig;
    for (size_t i = 0; i < sig->num_links; i++)
        if (&sig->results.items[sig->links[i].result] == pir_slot_at(sig->results, result) &&
            &sig->operands.items[sig->links[i].operand] == pir_slot_at(sig->operands, operand))
            return true;
    return pir_op_has(op, PIR_ALIASES_ALL);
}

static bool note_result(pir_aliases *aliases, const pir_op *op, size_t index)
{
    const pir_value *result = pir_result(op, index);
    const pir_value *earlier = element_named(op, index);
    earlier = earlier ? earlier : overwritten_by(op, index);
    if (pir_is_given(result)) {
        pir_map_entry *first = pir_map_entry_for(pir_op_context(op), &aliases->given,
                                                 pir_attr_span(pir_op_binding(op)));
        if (!first)
            return false;
        earlier = first->value;
        first->value = first->value ? first->value : (void *)result;
    }
    bool is_renaming = earlier && !pir_list_behind(earlier);
    aliases->values[result->index].variable = is_renaming ? pir_variable(aliases, earlier) : result;
    if (is_renaming) {
        join(aliases, earlier, result, false);
        aliases->values[pir_variable(aliases, earlier)->index].has_two_names |=
            element_named(op, index) != NULL;
    }
    if ((is_renaming && !pir_op_has(op, PIR_ALIASES_ALL)) || pir_list_behind(result) ||
        pir_op_has(op, PIR_OUTPUT))
        return true;
    /* After the first result has joined all operands, the rest need only join it. */
    if (index && pir_op_has(op, PIR_ALIASES_ALL))
        join(aliases, result - 1, result, true);
    else if (op->info->sig->num_links || pir_op_has(op, PIR_ALIASES_ALL))
        for (size_t i = 0; i < op->num_operands; i++)
            if (may_view(op, index, i))
                join(aliases, pir_operand(op, i), result, !is_only_unpacking(op));
    return true;
}

static void note_operands(const pir_aliases *aliases, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements elements = pir_elements_of(pir_operand(op, i));
        if (pir_operand(op, i)) {
            pir_alias *alias = &aliases->values[pir_operand(op, i)->index];
            if (!alias->num_reads++ || !pir_reads_only_sizes(op))
                alias->last_reader = op;
            alias->is_read_inside |= pir_value_block(pir_operand(op, i)) != op->block;
            pir_alias *variable = &aliases->values[alias->variable->index];
            variable->num_reads_by_any_name++;
            variable->is_read_inside_by_any_name |= alias->is_read_inside;
        }
        if (pir_could_be_target(op, i) &&
            pir_variable(aliases, pir_operand(op, i)) == pir_variable(aliases, pir_operand(op, 0)))
            join(aliases, pir_operand(op, 0), pir_operand(op, i), true);
        for (size_t e = 0; pir_overwrites(op, i) && e < elements.count; e++) {
            const pir_value *target = pir_element(elements, e);
            aliases->values[pir_variable(aliases, target)->index].is_written = true;
            aliases->values[pir_alias_root(aliases, target)->index].has_writes = true;
        }
    }
}

/* A variable of the block's own that is yielded once is handed on. */
static void note_yield(const pir_aliases *aliases, const pir_op *op, const pir_block *block)
{
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *value = pir_flow_through(op, block, i).yielded;
        if (!value)
            continue;
        const pir_value *variable = pir_variable(aliases, value);
        bool *is_handed_on = &aliases->values[variable->index].is_handed_on;
        join(aliases, value, pir_result(op, i),
             *is_handed_on || pir_value_block(variable) != block || pir_is_given(variable));
        *is_handed_on = true;
    }
}

/* A loop takes over the operands that it frees. */
static void note_carried(const pir_aliases *aliases, const pir_op *loop, pir_region_flow flow)
{
    if (flow.init) {
        const pir_value *variable = pir_variable(aliases, flow.init);
        bool *is_handed_on = &aliases->values[variable->index].is_handed_on;
        join(aliases, flow.init, flow.arg,
             *is_handed_on || pir_is_given(variable) || pir_body_reads(loop, flow.init));
        *is_handed_on = true;
    }
    join(aliases, flow.arg, flow.result, false);
}

/* Nothing says what an op other than a loop passes to its arguments. */
static void note_arguments(const pir_aliases *aliases, const pir_op *op, const pir_block *block)
{
    for (size_t i = 0; i < block->num_args; i++) {
        const pir_value *arg = block->args[i];
        aliases->values[arg->index].variable = arg;
        if (pir_op_has(op, PIR_LOOP))
            note_carried(aliases, op, pir_loop_flow(op, i));
        else if (i)
            join(aliases, block->args[0], arg, true);
        else
            for (size_t o = 0; o < op->num_operands; o++)
                join(aliases, pir_operand(op, o), arg, true);
    }
}

static bool visit_block(pir_aliases *aliases, const pir_block *block)
{
    PIR_EACH_OP (op, block) {
        aliases->times[op->index] = ++aliases->num_ops;
        aliases->has_outputs |= pir_op_has(op, PIR_OUTPUT);
        note_operands(aliases, op);
        PIR_EACH_BLOCK (inner, op) {
            note_arguments(aliases, op, inner);
            if (!visit_block(aliases, inner))
                return false;
            note_yield(aliases, op, inner);
        }
        for (size_t i = 0; i < op->num_results; i++)
            if (!note_result(aliases, op, i))
                return false;
    }
    return true;
}

bool pir_aliases_find(pir_aliases *aliases, const pir_module *module)
{
    *aliases = (pir_aliases){0};
    if (!(aliases->values = pir_alloc(module->ctx, module->value_limit, sizeof *aliases->values)) ||
        !(aliases->times = pir_alloc(module->ctx, module->op_limit, sizeof *aliases->times)))
        return false;
    for (size_t i = 0; i < module->body.num_args; i++)
        aliases->values[module->body.args[i]->index].variable = module->body.args[i];
    return visit_block(aliases, &module->body);
}

void pir_aliases_free(pir_aliases *aliases)
{
    free(aliases->values);
    free(aliases->times);
    pir_map_free(&aliases->given);
}
