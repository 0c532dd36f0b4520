/* Finds the values that a user names: by a name, a number, a layer or a kind of op. */
#include "ir/numbering.h"
#include "pirkit/model.h"
#include "support/number.h"
#include "transforms/edits/names.h"

static const char operands_prefix[] = "operands:";

typedef struct selection {
    const pir_module *module;
    bool *is_chosen; /* by op index */
    bool *varies;    /* by value index: it depends on an input, and is not listed yet */
    PIR_VECTOR(pir_value *) values;
} selection;

static pir_value *value_numbered(const pir_module *module, const char *name)
{
    pir_numbering numbering;
    pir_value *found = NULL;
    int64_t number = -1;
    bool ok = pir_numbering_of(&numbering, module);
    pir_parse_int(pir_span_of(name + 1), &number);
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; ok && !pir_op_has(op, PIR_NUMBERED_BY_NAME) && i < op->num_results; i++)
            if (numbering.numbers[pir_result(op, i)->index] - 1 == number)
                found = pir_result(op, i);
    if (ok && !found)
        pir_report(module->ctx, PIR_ERROR, (pir_location){module->file},
                   "there is no value %s; the program prints with %u values, numbered from %%0",
                   name, numbering.num_results);
    pir_numbering_free(&numbering);
    return found;
}

/* Choosing ops at the top level */

static bool is_of_kind(const pir_op *op, pir_span kind)
{
    pir_span name = op->info->name;
    if (!memchr(kind.data, '.', kind.len))
        pir_span_split(&name, '.');
    return pir_span_equal(name, kind);
}

/* KIND, KIND:N or KIND:last. Returns how many ops are of that kind. */
static size_t choose_kind(selection *s, pir_span name, bool *is_found)
{
    pir_span kind = pir_span_split(&name, ':');
    size_t count = 0;
    int64_t wanted = 0;
    PIR_EACH_OP (op, &s->module->body)
        count += is_of_kind(op, kind);
    if (pir_span_is(name, "last"))
        wanted = (int64_t)count;
    else if (name.len && !pir_parse_int(name, &wanted))
        return 0;
    int64_t number = 0;
    PIR_EACH_OP (op, &s->module->body)
        if (is_of_kind(op, kind) && (++number == wanted || !name.len))
            *is_found = s->is_chosen[op->index] = true;
    return count;
}

/* `layer` is some whole parts of a path such as /Detector/Neck/Conv2D_3/. */
static bool is_in_layer(const pir_op *op, pir_span layer)
{
    pir_span path = pir_attr_span(pir_op_attr(op, "struct_name"));
    for (size_t at = 0; layer.len && at + layer.len <= path.len; at++) {
        size_t end = at + layer.len;
        if (memcmp(path.data + at, layer.data, layer.len) == 0 &&
            (!at || path.data[at - 1] == '/') && (end == path.len || path.data[end] == '/'))
            return true;
    }
    return false;
}

static bool choose_layer(selection *s, pir_span layer)
{
    bool is_found = false;
    if (pir_span_starts_with(layer, "/"))
        pir_span_split(&layer, '/');
    layer.len -= layer.len && layer.data[layer.len - 1] == '/';
    PIR_EACH_OP (op, &s->module->body)
        is_found |= s->is_chosen[op->index] = is_in_layer(op, layer);
    return is_found;
}

/* The likeliest layer or kind of op, or NULL. */
static const char *nearest_name(const pir_module *module, const char *name)
{
    const char *nearest = NULL;
    PIR_EACH_OP (op, &module->body) {
        const char *dot = strchr(pir_op_name(op), '.');
        nearest = pir_closer_word(name, nearest, dot ? dot + 1 : pir_op_name(op));
        for (pir_span path = pir_attr_span(pir_op_attr(op, "struct_name")); path.len;) {
            const char *part = pir_intern(module->ctx, pir_span_split(&path, '/'));
            nearest = part && part[0] ? pir_closer_word(name, nearest, part) : nearest;
        }
    }
    return nearest;
}

static bool choose_ops(selection *s, const char *name)
{
    bool is_found = false;
    size_t count = choose_kind(s, pir_span_of(name), &is_found);
    if (is_found || (!count && choose_layer(s, pir_span_of(name))))
        return true;
    if (count)
        return PIR_EDIT_FAIL(
            s->module, "there is no %s: the top level has %zu of that kind, from 1", name, count);
    const char *nearest = nearest_name(s->module, name);
    pir_need_bound(s->module, name, PIR_INPUT | PIR_OUTPUT);
    pir_report(s->module->ctx, PIR_NOTE, (pir_location){s->module->file},
               "no layer or op at the top level is named so either%s%s%s",
               nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
    return false;
}

/* The values at their border */

static void find_varying(const selection *s)
{
    for (size_t i = 0; i < s->module->body.num_args; i++)
        s->varies[s->module->body.args[i]->index] = true;
    PIR_EACH_OP (op, &s->module->body) {
        bool varies = pir_op_has(op, PIR_INPUT) || pir_num_regions(op);
        for (size_t i = 0; i < op->num_operands; i++)
            varies |= pir_operand(op, i) && s->varies[pir_operand(op, i)->index];
        for (size_t i = 0; i < op->num_results; i++)
            s->varies[pir_result(op, i)->index] = varies;
    }
}

/* What packs or unpacks a vector counts with the op that takes or gives it. */
static void choose_vector_ops(const selection *s)
{
    PIR_EACH_OP (op, &s->module->body) {
        for (size_t i = 0; i < op->num_operands; i++) {
            const pir_op *source = pir_value_op(pir_operand(op, i));
            if (pir_op_is_a(source, PIR_PACKS))
                s->is_chosen[source->index] |= s->is_chosen[op->index];
            if (source && pir_op_is_a(op, PIR_UNPACKS))
                s->is_chosen[op->index] |= s->is_chosen[source->index];
        }
    }
}

static const pir_op *at_top_level(const pir_op *op)
{
    while (op && op->block->region)
        op = pir_op_parent(op);
    return op;
}

static bool is_chosen(const selection *s, const pir_op *op)
{
    return op && s->is_chosen[at_top_level(op)->index];
}

static bool add_if_crossing(selection *s, pir_value *value, bool goes_in)
{
    bool crosses = false;
    if (!value || !s->varies[value->index] || value->type->kind != PIR_TYPE_TENSOR ||
        is_chosen(s, pir_defining_op(value)) == goes_in)
        return true;
    PIR_EACH_USE (use, value)
        crosses |= is_chosen(s, use->op) == goes_in;
    s->varies[value->index] = !crosses;
    return !crosses || PIR_PUSH(s->module->ctx, &s->values, value);
}

static bool add_border(selection *s, const char *name, bool goes_in)
{
    bool ok = true;
    find_varying(s);
    choose_vector_ops(s);
    PIR_EACH_NESTED_OP (op, s->module) {
        size_t count = !is_chosen(s, op) ? 0 : goes_in ? op->num_operands : op->num_results;
        for (size_t i = 0; ok && i < count; i++)
            ok = add_if_crossing(s, goes_in ? pir_operand(op, i) : pir_result(op, i), goes_in);
    }
    return ok && (s->values.count ||
                  PIR_EDIT_FAIL(s->module,
                                "no tensor that depends on an input goes %s %s; name values as %%N",
                                goes_in ? "into" : "out of", name));
}

static bool select_values(selection *s, const char *name)
{
    const pir_module *module = s->module;
    const pir_op *bound = pir_find_bound(module, name, PIR_INPUT | PIR_OUTPUT);
    if (bound || name[0] == '%') {
        pir_value *value = !bound                         ? value_numbered(module, name)
                           : pir_op_has(bound, PIR_INPUT) ? pir_op_result(bound, 0)
                                                          : pir_op_operand(bound, 0);
        return value && PIR_PUSH(module->ctx, &s->values, value);
    }
    bool goes_in = pir_span_starts_with(pir_span_of(name), operands_prefix);
    name += goes_in ? strlen(operands_prefix) : 0;
    return (s->is_chosen = pir_alloc(module->ctx, module->op_limit, sizeof *s->is_chosen)) &&
           (s->varies = pir_alloc(module->ctx, module->value_limit, sizeof *s->varies)) &&
           choose_ops(s, name) && add_border(s, name, goes_in);
}

pir_value **pir_module_find_values(const pir_module *module, const char *name, size_t *count)
{
    selection s = {module};
    bool ok = select_values(&s, name);
    *count = ok ? s.values.count : 0;
    free(s.is_chosen);
    free(s.varies);
    if (!ok)
        free(s.values.items);
    return ok ? s.values.items : NULL;
}
