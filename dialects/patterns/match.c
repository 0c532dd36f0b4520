/* Starts at one op, and binds the rest one by one: as the definition of a value that is bound, or
 * else as its user. It backtracks over the subject's choices and the order of commutative operands.
 */
#include "dialects/patterns/match.h"

#include "ir/diagnostic.h"

enum {
    MAX_STEPS = 4096,
    MAX_USERS_TRIED = 64,
};

static bool fail(pir_match *m, pir_miss miss)
{
    if (miss.progress >= m->miss.progress)
        m->miss = miss;
    return false;
}

/* One op. `depth` counts the ops that are bound, this one included. */

typedef struct attempt {
    pir_match *m;
    size_t index;
    pir_node node;
    size_t depth;
} attempt;

static bool reject(const attempt *a, pir_miss_kind kind, const char *name)
{
    return fail(a->m, (pir_miss){kind, 2 * a->depth + 1, a->index, name, a->node.op});
}

/* A size of -1 in the pattern stands for any. */
static bool has_type(pir_subject *s, const void *value, const pir_type *wanted)
{
    if (wanted->kind != PIR_TYPE_TENSOR && wanted->kind != PIR_TYPE_VECTOR) {
        const pir_type *type = s->recorded_type(s, value);
        return type && pir_span_equal(type->text, wanted->text);
    }
    const pir_abstract *abstract = s->abstract(s, value);
    bool has = pir_confirms(abstract, wanted) && abstract->dtype == wanted->dtype;
    for (size_t i = 0; has && i < wanted->num_elements; i++)
        has = abstract->elements[i]->dtype == wanted->elements[i]->dtype;
    return has;
}

static bool bind_value(const attempt *a, int number, const void *value)
{
    pir_match *m = a->m;
    const pir_pattern_value *wanted = &m->pattern->values[number];
    if (m->values[number])
        return m->values[number] == value || reject(a, PIR_OTHER_VALUE, wanted->name);
    m->values[number] = value;
    m->value_depths[number] = (uint8_t)a->depth;
    return !wanted->type || has_type(m->subject, value, wanted->type) ||
           fail(m,
                (pir_miss){PIR_OTHER_TYPE, 2 * a->depth + 1, a->index, wanted->name, NULL, value});
}

static bool reject_operand(const attempt *a, size_t index)
{
    return reject(a, PIR_OTHER_OPERANDS, pir_slot_at(a->node.op->info->sig->operands, index)->name);
}

static bool is_given_as_attr(const pir_pattern_op *wanted, size_t operand)
{
    for (size_t i = 0; i < wanted->num_attrs; i++)
        if (wanted->attrs[i].operand == (int)operand)
            return true;
    return false;
}

/* As for pir_pd_build, an operand that is given as an attribute takes no place in the list. Past
 * its end, a Scalar or IntArray is free, like any attribute that is not listed. */
static bool bind_operands(const attempt *a, bool swapped)
{
    const pir_pattern_op *wanted = &a->m->pattern->left[a->index];
    const pir_op *op = a->node.op;
    pir_subject *s = a->m->subject;
    size_t taken = 0;
    for (size_t i = 0; i < op->num_operands; i++) {
        if (is_given_as_attr(wanted, i))
            continue;
        if (taken < wanted->num_operands) {
            int number = wanted->operands[taken++];
            const void *value = s->operand(s, a->node, i ^ swapped);
            if ((number == PIR_NONE) != !value &&
                (value || !a->m->pattern->values[number].is_optional))
                return reject_operand(a, i);
            if (value && !bind_value(a, number, value))
                return false;
            continue;
        }
        pir_slot_kind kind = pir_slot_at(op->info->sig->operands, i)->kind;
        if (!wanted->is_open && pir_operand(op, i) && kind != PIR_SLOT_SCALAR &&
            kind != PIR_SLOT_INT_ARRAY)
            return reject_operand(a, i);
    }
    return taken == wanted->num_operands || reject(a, PIR_OTHER_OPERANDS, NULL);
}

static bool bind_attr(const attempt *a, const pir_pattern_attr *wanted)
{
    pir_match *m = a->m;
    pir_binding found = {0};
    if (wanted->operand == PIR_NONE) {
        found.attr = pir_op_attr_or_default(a->node.op, wanted->name);
    } else {
        found.operand = m->subject->operand(m->subject, a->node, (size_t)wanted->operand);
        found.is_list =
            a->node.op->info->sig->operands.items[wanted->operand].kind == PIR_SLOT_INT_ARRAY;
    }
    if (!found.attr && !found.operand)
        return false;
    int number = wanted->value->kind == PIR_EXPR_VARIABLE ? wanted->value->number : PIR_NONE;
    if (number == PIR_NONE || m->variable_depths[number])
        return pir_binding_equals(m, found, wanted->value);
    m->variables[number] = found;
    m->variable_depths[number] = (uint8_t)a->depth;
    return true;
}

static bool bind_op(const attempt *a, bool swapped)
{
    const pir_pattern_op *wanted = &a->m->pattern->left[a->index];
    pir_subject *s = a->m->subject;
    if (wanted->num_results > a->node.op->num_results)
        return reject(a, PIR_FEWER_RESULTS, NULL);
    if (!bind_operands(a, swapped))
        return false;
    for (size_t i = 0; i < wanted->num_results; i++)
        if (!bind_value(a, wanted->first_result + (int)i, s->result(s, a->node, i)))
            return false;
    for (size_t i = 0; i < wanted->num_attrs; i++)
        if (!bind_attr(a, &wanted->attrs[i]))
            return reject(a, PIR_OTHER_ATTRIBUTE, wanted->attrs[i].name);
    return true;
}

static void unbind(pir_match *m, size_t depth)
{
    for (size_t i = 0; i < m->pattern->num_left_values; i++)
        if (m->values[i] && m->value_depths[i] == depth)
            m->values[i] = NULL;
    for (size_t i = 0; i < m->pattern->num_variables; i++)
        if (m->variable_depths[i] == depth)
            m->variable_depths[i] = 0;
}

static bool may_swap(const pir_op *op)
{
    return pir_op_has(op, PIR_COMMUTATIVE) && op->num_operands == 2 &&
           pir_operand(op, 0)->type->dtype == pir_operand(op, 1)->type->dtype;
}

/* The rest */

static bool match_rest(pir_match *m, size_t depth);

/* Two ops of the pattern may be one op, unless both are replaced. */
static bool is_taken(const pir_match *m, size_t index, pir_node node)
{
    uint64_t roots = m->pattern->roots;
    for (size_t i = 0; roots >> index & 1 && i < m->pattern->num_left; i++)
        if (roots >> i & 1 && m->nodes[i].handle == node.handle)
            return true;
    return false;
}

static bool match_op(pir_match *m, size_t index, pir_node node, size_t depth)
{
    attempt a = {m, index, node, depth + 1};
    if (++m->steps > MAX_STEPS || is_taken(m, index, node))
        return false;
    m->nodes[index] = node;
    for (int swapped = 0; !swapped || (swapped == 1 && may_swap(node.op)); swapped++) {
        if (bind_op(&a, swapped) && match_rest(m, a.depth))
            return true;
        unbind(m, a.depth);
    }
    m->nodes[index] = (pir_node){0};
    return false;
}

static bool match_definition(pir_match *m, int number, size_t depth)
{
    size_t index = (size_t)m->pattern->values[number].op;
    const pir_pattern_op *wanted = &m->pattern->left[index];
    pir_subject *s = m->subject;
    const pir_op *first = NULL;
    size_t position = 0;
    pir_node node;
    for (size_t nth = 0; (node = s->definition(s, m->values[number], nth, &position)).op; nth++) {
        first = first ? first : node.op;
        if (pir_is_named_by(wanted, node.op) && wanted->first_result + (int)position == number &&
            match_op(m, index, node, depth))
            return true;
    }
    return fail(m, (pir_miss){PIR_OTHER_DEFINITION, 2 * depth + 2, index,
                              m->pattern->values[number].name, first});
}

static bool match_user(pir_match *m, size_t index, int number, size_t depth)
{
    pir_subject *s = m->subject;
    pir_node node;
    for (size_t nth = 0; nth < MAX_USERS_TRIED && (node = s->user(s, m->values[number], nth)).op;
         nth++)
        if (pir_is_named_by(&m->pattern->left[index], node.op) && match_op(m, index, node, depth))
            return true;
    return fail(
        m, (pir_miss){PIR_NO_SUCH_USER, 2 * depth + 2, index, m->pattern->values[number].name});
}

static bool conditions_hold(pir_match *m, size_t depth)
{
    for (size_t i = 0; i < m->pattern->num_conditions; i++)
        if (!pir_holds(m, m->pattern->conditions[i].test))
            return fail(m, (pir_miss){PIR_FALSE_CONDITION, 2 * depth + 2 + i, i});
    return true;
}

static bool match_rest(pir_match *m, size_t depth)
{
    const pir_pattern *p = m->pattern;
    if (depth == p->num_left)
        return conditions_hold(m, depth) && !m->to_skip--;
    for (int i = (int)p->num_left_values; i--;)
        if (m->values[i] && p->values[i].op != PIR_NONE && !m->nodes[p->values[i].op].op)
            return match_definition(m, i, depth);
    for (size_t i = 0; i < p->num_left; i++)
        for (size_t k = 0; !m->nodes[i].op && k < p->left[i].num_operands; k++)
            if (p->left[i].operands[k] != PIR_NONE && m->values[p->left[i].operands[k]])
                return match_user(m, i, p->left[i].operands[k], depth);
    return false;
}

bool pir_match_at(pir_match *m, size_t root, pir_node node, size_t nth)
{
    const pir_pattern *p = m->pattern;
    m->to_skip = nth;
    m->miss = (pir_miss){PIR_OTHER_OPERANDS, 0, root};
    m->steps = 0;
    for (size_t i = 0; i < p->num_left; i++)
        m->nodes[i] = (pir_node){0};
    for (size_t i = 0; i < p->num_left_values; i++)
        m->values[i] = NULL;
    for (size_t i = 0; i < p->num_variables; i++)
        m->variable_depths[i] = 0;
    return match_op(m, root, node, 0);
}

bool pir_report_endless(const pir_pattern *pattern)
{
    pir_context *ctx = pattern->rules->arena.ctx;
    const pir_quotable *outer = ctx->quotable;
    ctx->quotable = &pattern->rules->source;
    pir_report(ctx, PIR_ERROR, pattern->location,
               "the rule %s rewrites for ever: what it builds leads back to its left side; add a "
               "condition that its result fails, or drop the rule that undoes it",
               pattern->name);
    ctx->quotable = outer;
    return false;
}
