/* Cuts a program to given inputs and outputs. */
#include "transforms/edits/cut.h"

#include "analysis/liveness.h"
#include "transforms/edits/copies.h"

#include <stdio.h>

static bool refresh_aliasing(pir_cutter *c)
{
    pir_aliasing_free(&c->aliasing);
    return pir_aliasing_find(&c->aliasing, c->module);
}

static pir_op *build(pir_cutter *c, pir_op *before, const char *name, pir_value *operand,
                     const pir_type *type, const pir_named_attr *attrs, size_t num_attrs)
{
    c->builder.before = before;
    return pir_builder_add(
        &c->builder, &(pir_op_spec){name, &operand, operand != NULL, attrs, num_attrs, &type, 1});
}

static pir_value *build_copy(pir_cutter *c, pir_op *before, pir_value *value)
{
    c->builder.before = before;
    return pir_pd_copy(&c->builder, value);
}

static bool find_names(pir_cutter *c)
{
    PIR_EACH_NESTED_OP (op, c->module) {
        pir_span name = pir_attr_span(pir_op_binding(op));
        const pir_op *earlier = pir_op_binding(op) ? pir_map_get(&c->names, name) : NULL;
        if (pir_op_binding(op) && (!earlier || pir_op_has(earlier, PIR_OUTPUT)) &&
            !pir_map_set(c->module->ctx, &c->names, name, op))
            return false;
    }
    return true;
}

/* PREFIX_N for the first N from `number` on that no input, parameter or remaining output has. */
static const pir_attr *fresh_name(const pir_cutter *c, const char *prefix, size_t number)
{
    char name[64];
    for (;; number++) {
        snprintf(name, sizeof name, "%s_%zu", prefix, number);
        if (!pir_map_get(&c->names, pir_span_of(name)))
            return pir_attr_string(c->module->ctx, name);
    }
}

/* Returns `op`, which may be NULL, unless it fails. */
static pir_op *note_name(pir_cutter *c, pir_op *op)
{
    return op && pir_op_binding(op) &&
                   pir_map_set(c->module->ctx, &c->names, pir_attr_span(pir_op_binding(op)), op)
               ? op
               : NULL;
}

static const pir_op *writer_from(const pir_cutter *c, const pir_value *value, const pir_op *first)
{
    return first ? pir_writer_during(&c->aliasing, value, pir_time_of(&c->aliasing, first),
                                     PIR_END_OF_RUN)
                 : NULL;
}

/* Outputs */

/* Paddle Inference needs a copy of a value that is written later, or whose variable has a name
 * already. */
static bool copy_outputs_where_needed(pir_cutter *c)
{
    bool *named = pir_alloc(c->module->ctx, c->module->value_limit, sizeof *named);
    bool ok = named != NULL;
    for (size_t i = 0; ok && i < c->outputs.count; i++) {
        pir_end *end = &c->outputs.items[i];
        bool *is_named = &named[pir_variable_of(end->value)->index];
        if (writer_from(c, end->value, end->seen_before) || *is_named ||
            pir_is_alias_of_given(end->value))
            ok = (end->value = build_copy(c, end->seen_before, end->value)) != NULL;
        else
            *is_named = true;
    }
    free(named);
    return ok;
}

static void drop_other_outputs(pir_cutter *c)
{
    for (pir_op *op = c->module->body.first, *next; op; op = next) {
        next = op->next;
        if (!pir_op_has(op, PIR_OUTPUT))
            continue;
        if (op->num_results && pir_result(op, 0)->first_use)
            pir_value_replace_all_uses(pir_result(op, 0), pir_operand(op, 0));
        if (!pir_is_listed(c, op))
            pir_op_drop(op);
    }
}

static bool is_in_place(const pir_cutter *c, size_t column)
{
    const pir_end *end = &c->outputs.items[column];
    const pir_op *next = column + 1 < c->outputs.count ? end[1].op : NULL;
    int64_t present = -1;
    return pir_op_is(end->op, PIR_PD_FETCH) && pir_operand(end->op, 0) == end->value &&
           end->op->next == next && pir_attr_as_int(pir_op_attr(end->op, "col"), &present) &&
           (size_t)present == column;
}

static bool add_fetch(pir_cutter *c, size_t column)
{
    pir_context *ctx = c->module->ctx;
    pir_end *end = &c->outputs.items[column];
    const pir_attr *name = end->op ? pir_op_binding(end->op) : NULL;
    const pir_op *namesake = name ? pir_map_get(&c->names, pir_attr_span(name)) : NULL;
    if (namesake && !pir_op_has(namesake, PIR_OUTPUT))
        return pir_op_error(end->op,
                            "has the name '%s' of an input or a parameter, which a fetch "
                            "must not; name the value as %%N",
                            name->text);
    int64_t flags[] = {true, pir_value_mark(end->value, PIR_STOP_GRADIENT) != PIR_FLAG_OFF};
    pir_named_attr attrs[] = {
        {"name", name ? name : fresh_name(c, "fetch_name", column)},
        {"col", pir_attr_i32(ctx, (int32_t)column)},
        {"persistable", pir_attr_integers(ctx, PIR_ATTR_BOOL, &flags[0], 1)},
        {"stop_gradient", pir_attr_integers(ctx, PIR_ATTR_BOOL, &flags[1], 1)},
    };
    if (!note_name(c, build(c, NULL, "pd_op.fetch", end->value, end->value->type, attrs,
                            PIR_COUNT_OF(attrs))))
        return false;
    if (end->op)
        pir_op_drop(end->op);
    return true;
}

static bool set_outputs(pir_cutter *c)
{
    if (!refresh_aliasing(c) || !copy_outputs_where_needed(c))
        return false;
    drop_other_outputs(c);
    if (!find_names(c))
        return false;
    bool all_in_place = true;
    for (size_t i = 0; i < c->outputs.count; i++)
        all_in_place &= is_in_place(c, i);
    for (size_t i = 0; !all_in_place && i < c->outputs.count; i++)
        if (!add_fetch(c, i))
            return false;
    return true;
}

/* Inputs */

static pir_op *build_input(pir_cutter *c, const pir_type *type, size_t number)
{
    pir_context *ctx = c->module->ctx;
    pir_named_attr attrs[] = {
        {"name", fresh_name(c, "input", number)},
        {"shape", pir_attr_int_array(ctx, type->dims, type->rank)},
        {"dtype", pir_attr_dtype(ctx, type->dtype)},
        {"place", pir_attr_place(ctx, "undefined:0")},
        {"stop_gradient", pir_attr_integers(ctx, PIR_ATTR_BOOL, (int64_t[]){true}, 1)},
    };
    pir_op *op = note_name(
        c, build(c, c->module->body.first, "pd_op.data", NULL, type, attrs, PIR_COUNT_OF(attrs)));
    return pir_list(c, op) ? op : NULL;
}

/* The program must not write into the caller's tensor, so it gets a copy if it would. */
static bool feed(pir_cutter *c, pir_end *end, size_t number)
{
    pir_op *next = pir_defining_op(end->value)->next;
    /* Earlier inputs have only parted alias sets, so what was not written still is not. */
    if (writer_from(c, end->value, next) && !refresh_aliasing(c))
        return false;
    bool is_written = writer_from(c, end->value, next) != NULL;
    pir_value *fed = pir_op_result(end->op = build_input(c, end->value->type, number), 0);
    if (!fed || (is_written && !(fed = build_copy(c, next, fed))))
        return false;
    pir_value_replace_all_uses(end->value, fed);
    if (!is_written || !refresh_aliasing(c))
        return !is_written;
    const pir_op *writer = writer_from(c, end->value, next);
    return !writer || pir_op_error(writer,
                                   "writes %s through another value, so that cannot become "
                                   "an input; cut at a later value",
                                   end->spelling);
}

static bool set_inputs(pir_cutter *c)
{
    if (c->inputs.count && !refresh_aliasing(c))
        return false;
    for (size_t i = 0; i < c->inputs.count; i++)
        if (!c->inputs.items[i].op && !feed(c, &c->inputs.items[i], i))
            return false;
    for (size_t i = c->inputs.count; i--;)
        pir_op_move(c->inputs.items[i].op, &c->module->body, c->module->body.first);
    return true;
}

static bool drop_dead_ops(pir_cutter *c)
{
    pir_op_list dead = {0};
    bool ok = refresh_aliasing(c) && pir_find_dead_ops(&c->aliasing, NULL, PIR_OUTPUTS_ONLY, &dead);
    for (size_t i = 0; ok && i < dead.count; i++) {
        if (!pir_op_has(dead.items[i], PIR_INPUT) || !pir_is_listed(c, dead.items[i]))
            pir_op_drop(dead.items[i]);
    }
    free(dead.items);
    return ok;
}

static bool check_inputs(const pir_cutter *c)
{
    PIR_EACH_NESTED_OP (op, c->module) {
        const char *name =
            pir_op_has(op, PIR_INPUT) ? pir_attr_span(pir_op_binding(op)).data : NULL;
        if (name && !pir_is_listed(c, op) && !pir_module_weight(c->module, name))
            return pir_op_error(op,
                                "gives the input '%s', which the outputs still need; add it to "
                                "--inputs, or cut at every value that depends on it",
                                name);
    }
    return true;
}

bool pir_module_cut(pir_module *module, const pir_cut *cut)
{
    if (!module->num_ops)
        return PIR_EDIT_FAIL(module,
                             "program must not be empty. at least one operator is required!");
    uint64_t revision = module->revision;
    pir_cutter c = {module, {&module->body}};
    bool ok = pir_module_verify(module) && pir_find_ends(&c, cut) && set_outputs(&c) &&
              set_inputs(&c) && drop_dead_ops(&c) && (!cut->num_inputs || check_inputs(&c)) &&
              (module->revision == revision || pir_add_needed_copies(module));
    pir_aliasing_free(&c.aliasing);
    pir_map_free(&c.listed);
    pir_map_free(&c.names);
    free(c.inputs.items);
    free(c.outputs.items);
    return ok && pir_module_verify(module);
}
