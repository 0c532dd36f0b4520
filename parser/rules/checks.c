/* Finds the mistakes in a rule that its syntax does not show. */
#include "parser/rules/parser.h"

static bool has_attr(const pir_pattern_op *op, const char *name)
{
    for (size_t i = 0; i < op->num_attrs; i++)
        if (op->attrs[i].name == name)
            return true;
    return false;
}

static bool check_operands(const pir_rule_parser *ps, const pir_pattern_op *op, const char *at)
{
    size_t taken = 0;
    for (size_t i = 0; i < op->row->operands.count; i++) {
        const pir_slot *slot = &op->row->operands.items[i];
        bool is_setting = slot->kind == PIR_SLOT_SCALAR || slot->kind == PIR_SLOT_INT_ARRAY;
        if (slot->variadic)
            return true;
        if (is_setting && has_attr(op, slot->name))
            continue;
        bool is_listed = taken < op->num_operands;
        bool is_free = !is_listed && !ps->on_right && (op->is_open || is_setting);
        if ((!is_listed || op->operands[taken++] == PIR_NONE) && !is_free && !slot->optional &&
            !(ps->on_right && slot->usual))
            return pir_error_at(&ps->lx, at, "%s lacks its operand '%s'", op->name, slot->name);
    }
    return taken == op->num_operands ||
           pir_error_at(&ps->lx, at, "%s is given %zu operands, but takes %zu", op->name,
                        op->num_operands, taken);
}

static bool check_results(const pir_rule_parser *ps, const pir_pattern_op *op, const char *at)
{
    pir_slots slots = op->row->results;
    if (op->num_results <= slots.count || (slots.count && slots.items[slots.count - 1].variadic))
        return slots.count <= PIR_MAX_PATTERN_VALUES ||
               pir_error_at(&ps->lx, at, "%s has too many results for a rule", op->name);
    return pir_error_at(&ps->lx, at, "%s is given %zu results, but has %u", op->name,
                        op->num_results, slots.count);
}

static bool check_buildable(const pir_rule_parser *ps, const pir_pattern_op *op, const char *at)
{
    const pir_signature *row = op->row;
    if (!(row->traits & (PIR_PURE | PIR_CONDITIONAL)) || row->traits & PIR_PARAMETER)
        return pir_error_at(&ps->lx, at, "%s has an effect, so a rule cannot build it", op->name);
    for (size_t i = 0; i < row->num_attrs; i++)
        if (!row->attrs[i].usual && !row->attrs[i].is_of_type &&
            !has_attr(op, row->attrs[i].name) &&
            (op->like == PIR_NONE ||
             !pir_signature_attr(ps->pattern.left[op->like].row, row->attrs[i].name)))
            return pir_error_at(&ps->lx, at, "%s needs its attribute '%s', which has no default",
                                op->name, row->attrs[i].name);
    return true;
}

bool pir_check_pattern_op(const pir_rule_parser *ps, const pir_pattern_op *op, const char *at)
{
    if (!op->row || (check_operands(ps, op, at) && check_results(ps, op, at) &&
                     (!ps->on_right || check_buildable(ps, op, at))))
        return true;
    pir_note_signature(ps->lx.ctx, op->location, op->row);
    return false;
}

/* The whole rule */

static bool reads(const pir_pattern_op *op, int number)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (op->operands[i] == number)
            return true;
    return false;
}

static bool defines(const pir_pattern_op *op, int number)
{
    return number >= op->first_result && number < op->first_result + (int)op->num_results;
}

static bool is_heir(const pir_pattern *p, int number)
{
    for (size_t i = 0; i < p->num_left_values; i++)
        if (p->values[i].heir == number)
            return true;
    return false;
}

/* Whether a result is read by a later op of its side, is replaced, or replaces one. */
static bool has_a_part(const pir_pattern *p, const pir_pattern_op *op, const pir_pattern_op *end)
{
    for (int number = op->first_result; defines(op, number); number++) {
        if (p->values[number].heir != PIR_NONE ||
            (end != p->left + p->num_left && is_heir(p, number)))
            return true;
        for (const pir_pattern_op *user = op + 1; user < end; user++)
            if (reads(user, number))
                return true;
    }
    return false;
}

static bool check_right_op(const pir_rule_parser *ps, const pir_pattern_op *op)
{
    const pir_pattern *p = &ps->pattern;
    const char *name = p->values[op->first_result].name;
    const char *nearest = NULL;
    for (size_t i = 0; i < p->num_left_values; i++)
        nearest = p->values[i].op == PIR_NONE ? nearest
                                              : pir_closer_word(name, nearest, p->values[i].name);
    if (!has_a_part(p, op, p->right + p->num_right))
        return pir_unknown_name(&ps->lx, ps->first_mentions[op->first_result], name,
                                "is never read, and replaces no value of the left side", nearest);
    for (int number = op->first_result; !op->row->infer && defines(op, number); number++)
        if (!p->values[number].type && !is_heir(p, number))
            return pir_error_at(&ps->lx, ps->first_mentions[number],
                                "%s has no inference rule, so let %s replace a value of the left "
                                "side, or give the types, as in -> tensor<-1x4xf32>",
                                op->name, p->values[number].name);
    for (size_t i = op->num_results; !op->row->infer && i < op->row->results.count; i++)
        if (!op->row->results.items[i].optional && !op->row->results.items[i].variadic)
            return pir_error_at(&ps->lx, ps->first_mentions[op->first_result],
                                "%s has no inference rule, so list its result '%s' too, and let it "
                                "replace a value of the left side or give its type",
                                op->name, op->row->results.items[i].name);
    return true;
}

static bool share_a_value(const pir_pattern_op *a, const pir_pattern_op *b)
{
    for (size_t i = 0; i < a->num_operands; i++)
        if (a->operands[i] != PIR_NONE && (reads(b, a->operands[i]) || defines(b, a->operands[i])))
            return true;
    return false;
}

/* The matcher goes from op to op through their values. */
static const pir_pattern_op *first_unconnected(const pir_pattern *p)
{
    uint64_t reached = 1;
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        for (size_t i = 0; i < p->num_left; i++)
            for (size_t j = 0; reached >> i & 1 && j < p->num_left; j++)
                if (share_a_value(&p->left[i], &p->left[j]) ||
                    share_a_value(&p->left[j], &p->left[i]))
                    reached |= (uint64_t)1 << j;
    }
    for (size_t i = 0; i < p->num_left; i++)
        if (!(reached >> i & 1))
            return &p->left[i];
    return NULL;
}

bool pir_check_pattern(const pir_rule_parser *ps, const char *at)
{
    const pir_pattern *p = &ps->pattern;
    for (size_t i = 0; i < p->num_right; i++)
        if (!check_right_op(ps, &p->right[i]))
            return false;
    for (size_t i = 0; i < p->num_left_values; i++)
        if (p->values[i].is_optional && (is_heir(p, (int)i) || p->values[i].op != PIR_NONE))
            return pir_error_at(&ps->lx, ps->first_mentions[i],
                                "%s may be absent, so it can only be an operand",
                                p->values[i].name);
    if (!p->roots)
        return pir_error_at(
            &ps->lx, at,
            "the rule replaces nothing: its right side must define again a value of the left");
    for (const pir_pattern_op *op = p->left; op < p->left + p->num_left; op++)
        if (!has_a_part(p, op, p->left + p->num_left))
            return pir_error_at(&ps->lx, ps->first_mentions[op->first_result],
                                "%s is not read by the left side, nor defined again by the right",
                                p->values[op->first_result].name);
    const pir_pattern_op *apart = first_unconnected(p);
    if (apart)
        return pir_error_at(
            &ps->lx, ps->first_mentions[apart->first_result],
            "this op shares no value with the first, so they cannot be found together");
    size_t num_replaced = 0;
    for (size_t i = 0; i < p->num_left_values; i++)
        num_replaced += p->values[i].heir != PIR_NONE;
    return !p->moves_zero_sign ||
           (num_replaced == 1 &&
            p->values[p->left[p->num_left - 1].first_result].heir != PIR_NONE) ||
           pir_error_at(
               &ps->lx, at,
               "a rule that is up_to_zero_sign replaces just the first result of its last op");
}
