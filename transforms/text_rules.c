#include "transforms/text_rules.h"

#include "dialects/paddle_passes.h"
#include "dialects/patterns/match.h"
#include "printer/attr_text.h"
#include "transforms/rewriter.h"

typedef struct text_rule {
    const pir_pattern *pattern;
    bool explains;
    /* A rule `(%y) = %x` of one op: which operand %x is, unless that depends on the match. */
    int forwarded;
} text_rule;

/* The program as a subject */

typedef struct program {
    pir_subject subject;
    pir_rewriter *rw;
} program;

static pir_rewriter *rewriter_of(pir_subject *s)
{
    return ((program *)s)->rw;
}

static pir_node definition(pir_subject *s, const void *value, size_t nth, size_t *position)
{
    const pir_op *op = nth ? NULL : pir_defining_op(value);
    (void)s;
    *position = ((const pir_value *)value)->position;
    return (pir_node){op, op};
}

/* Ops that are replaced together stand in one block. */
static pir_node user(pir_subject *s, const void *value, size_t nth)
{
    PIR_EACH_USE (use, (const pir_value *)value)
        if (use->op->block == rewriter_of(s)->attempt.op->block && !nth--)
            return (pir_node){use->op, use->op};
    return (pir_node){0};
}

static const void *operand(pir_subject *s, pir_node node, size_t index)
{
    (void)s;
    return pir_operand(node.op, index);
}

static const void *result(pir_subject *s, pir_node node, size_t index)
{
    (void)s;
    return pir_result(node.op, index);
}

static const pir_abstract *abstract(pir_subject *s, const void *value)
{
    return pir_rewriter_abstract(rewriter_of(s), value);
}

static const pir_type *recorded_type(pir_subject *s, const void *value)
{
    (void)s;
    return ((const pir_value *)value)->type;
}

/* Paddle picks a kernel by the recorded dtype, so in a program that runs it is right, unless a
 * write has changed it. */
static pir_dtype dtype(pir_subject *s, const void *value)
{
    pir_rewriter *rw = rewriter_of(s);
    const pir_type *type = recorded_type(s, value);
    if (type->kind != PIR_TYPE_TENSOR ||
        (pir_alias_set_of(&rw->analysis.aliasing, value)->flags & PIR_WRITTEN_IN_PLACE &&
         abstract(s, value)->kind == PIR_TYPE_OPAQUE))
        return PIR_UNDEFINED;
    return type->dtype;
}

static bool splat(pir_subject *s, const void *value, double *number)
{
    return pir_rewriter_splat(rewriter_of(s), value, number);
}

static bool ints(pir_subject *s, const void *value, pir_ints *list)
{
    return pir_type_family(recorded_type(s, value)) == PIR_FAMILY_INTEGER &&
           pir_rewriter_ints(rewriter_of(s), value, list->items, PIR_MAX_INTS, &list->count);
}

static bool has_one_use(pir_subject *s, const void *value)
{
    (void)s;
    return pir_value_has_one_use(value);
}

/* Why not */

static void put_found_attr(pir_buffer *out, const pir_miss *miss)
{
    const pir_attr *attr = pir_op_attr_or_default(miss->found, miss->name);
    pir_put_format(out, attr ? "%s is " : "%s is another constant, or none", miss->name);
    if (attr)
        pir_put_attr(out, attr, false);
}

static void put_other_operands(pir_buffer *out, const pir_miss *miss, const char *op_name)
{
    if (!miss->name)
        pir_put_format(out, "%s has fewer operands here", op_name);
    else if (pir_op_named_operand(miss->found, miss->name))
        pir_put_format(out, "%s has an operand '%s' here", op_name, miss->name);
    else
        pir_put_format(out, "%s lacks its operand '%s' here", op_name, miss->name);
}

static void put_miss(pir_buffer *out, const pir_match *m)
{
    const pir_miss *miss = &m->miss;
    const char *wanted =
        miss->kind == PIR_FALSE_CONDITION ? NULL : m->pattern->left[miss->index].name;
    switch (miss->kind) {
    case PIR_OTHER_DEFINITION:
        pir_put_format(out, "%s comes from %s, not from %s", miss->name,
                       miss->found ? pir_op_name(miss->found) : "an argument", wanted);
        break;
    case PIR_NO_SUCH_USER:
        pir_put_format(out, "no %s in this block reads %s", wanted, miss->name);
        break;
    case PIR_OTHER_OPERANDS:
        put_other_operands(out, miss, wanted);
        break;
    case PIR_FEWER_RESULTS:
        pir_put_format(out, "%s has fewer results here", wanted);
        break;
    case PIR_OTHER_VALUE:
        pir_put_format(out, "%s would be two different values", miss->name);
        break;
    case PIR_OTHER_ATTRIBUTE:
        put_found_attr(out, miss);
        break;
    case PIR_OTHER_TYPE:
        pir_put_format(out, "%s is not known to have that type; the program records %s", miss->name,
                       ((const pir_value *)miss->value)->type->text.data);
        break;
    case PIR_FALSE_CONDITION:
        pir_put_format(out, "%s is not known to hold", m->pattern->conditions[miss->index].text);
        break;
    }
}

/* Frees `why`. */
static pir_rewrite decline_at(pir_rewriter *rw, pir_location line, pir_buffer *why)
{
    pir_rewrite outcome = pir_buffer_finish(why) ? pir_rewriter_decline(rw, "%s:%u: %s", line.file,
                                                                        line.line, why->data)
                                                 : PIR_FAILED;
    pir_buffer_free(why);
    return outcome;
}

static pir_rewrite explain(pir_rewriter *rw, const text_rule *rule, const pir_match *m)
{
    const pir_miss *miss = &m->miss;
    const pir_pattern *p = m->pattern;
    bool is_condition = miss->kind == PIR_FALSE_CONDITION;
    const char *reason = is_condition ? p->conditions[miss->index].reason : NULL;
    pir_buffer why = {.ctx = rw->module->ctx};
    if (!rule->explains && !reason)
        return PIR_NO_MATCH;
    if (!rule->explains || !rw->is_watched)
        return pir_rewriter_decline(rw, "%s", reason ? reason : "");
    if (reason)
        pir_put(&why, reason);
    else
        put_miss(&why, m);
    return decline_at(
        rw, is_condition ? p->conditions[miss->index].location : p->left[miss->index].location,
        &why);
}

/* Guards. The matcher has gone through ops without asking. */

/* The others may stand on either side of the current op, so no write at all is allowed. */
static pir_reason joint_hazard(pir_rewriter *rw, const pir_op *op)
{
    for (size_t i = 0; i < (size_t)op->num_operands + op->num_results; i++) {
        const pir_value *value =
            i < op->num_operands ? pir_operand(op, i) : pir_result(op, i - op->num_operands);
        if (value && pir_analysis_may_be_written(&rw->analysis, value))
            return PIR_REASON_WRITTEN;
    }
    bool differs = op->num_operands && !pir_op_has(op, PIR_PACKS) &&
                   pir_passes_gradient(op) != pir_passes_gradient(rw->attempt.op);
    return differs ? PIR_REASON_GRADIENT : PIR_NO_REASON;
}

static bool may_look_through(pir_rewriter *rw, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_rewriter_written_since(rw, pir_result(op, i), op))
            return false;
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && !pir_rewriter_look_through(rw, op, i))
            return false;
    return true;
}

static bool passes_guards(pir_rewriter *rw, const pir_match *m)
{
    for (size_t i = 0; i < m->pattern->num_left; i++) {
        const pir_op *op = m->nodes[i].op;
        pir_reason hazard =
            pir_has_several_roots(m->pattern) ? joint_hazard(rw, op) : PIR_NO_REASON;
        if (!hazard && op != rw->attempt.op && !may_look_through(rw, op))
            hazard = PIR_REASON_WRITTEN;
        if (hazard) {
            pir_rewriter_decline_for(rw, (pir_hazard){hazard});
            return false;
        }
    }
    return true;
}

/* Rewriting */

static pir_rewrite replace_roots(pir_rewriter *rw, const pir_match *m, pir_value *const *values)
{
    const pir_pattern *p = m->pattern;
    pir_op *ops[PIR_MAX_PATTERN_OPS];
    pir_value *heirs[PIR_MAX_PATTERN_VALUES];
    size_t num_ops = 0;
    size_t count = 0;
    for (size_t i = 0; i < p->num_left; i++) {
        const pir_op *op = m->nodes[i].op;
        if (!(p->roots >> i & 1))
            continue;
        if (count + op->num_results > PIR_COUNT_OF(heirs) || op->block != rw->attempt.op->block)
            return pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_ORDER});
        ops[num_ops++] = (pir_op *)op;
        for (size_t k = 0; k < op->num_results; k++) {
            int heir = k < p->left[i].num_results ? p->values[p->left[i].first_result + (int)k].heir
                                                  : PIR_NONE;
            heirs[count++] = heir == PIR_NONE ? NULL : values[heir];
        }
    }
    if (p->moves_zero_sign)
        return pir_rewriter_replace_up_to_zero_sign(rw, rw->attempt.op, count ? heirs[0] : NULL);
    return pir_rewriter_replace_ops(rw, ops, num_ops, heirs);
}

static pir_rewrite rewrite(pir_rewriter *rw, pir_match *m)
{
    const pir_pattern *p = m->pattern;
    pir_value *values[PIR_MAX_PATTERN_VALUES];
    const pir_type *types[PIR_MAX_PATTERN_VALUES];
    pir_buffer why = {.ctx = rw->module->ctx};
    if (!passes_guards(rw, m))
        return PIR_NO_MATCH;
    for (size_t i = 0; i < p->num_left_values; i++) {
        values[i] = (pir_value *)m->values[i];
        types[i] = values[i] ? values[i]->type : NULL;
    }
    if (p->num_right && !pir_instantiate(m, &rw->builder, values, types, true, &why))
        return rw->builder.failed ? (pir_buffer_free(&why), PIR_FAILED)
                                  : decline_at(rw, p->right[m->miss.index].location, &why);
    for (const pir_op *draft = rw->attempt.op->prev; pir_is_draft(rw, draft); draft = draft->prev)
        if (pir_has_effect(draft))
            return pir_rewriter_decline(rw, "the new %s would have an effect", pir_op_name(draft));
    return replace_roots(rw, m, values);
}

static double tolerance_of(const pir_rewriter *rw)
{
    const pir_pass *pass = rw->step->pass;
    double tolerance = 0;
    for (size_t i = 0; i < pass->num_options; i++)
        if (strcmp(pass->options[i].name, "tolerance") == 0)
            pir_attr_as_double(rw->step->options[i], &tolerance);
    return tolerance;
}

/* Most such ops change the type, and this spares their conditions the inference of every shape. */
static bool cannot_forward(const text_rule *rule, const pir_op *op)
{
    const pir_value *x = pir_op_operand(op, (size_t)rule->forwarded);
    return rule->forwarded != PIR_NONE && !rule->explains &&
           (!x || !op->num_results || x->type != pir_result(op, 0)->type);
}

static pir_rewrite apply_text_rule(pir_rewriter *rw, pir_op *op)
{
    const text_rule *rule = rw->attempt.rule->user;
    const pir_pattern *p = rule->pattern;
    if (cannot_forward(rule, op))
        return PIR_NO_MATCH;
    program subject = {{definition, user, operand, result, abstract, dtype, recorded_type, splat,
                        ints, has_one_use},
                       rw};
    pir_match m;
    m.pattern = p;
    m.subject = &subject.subject;
    m.tolerance = tolerance_of(rw);
    pir_rewrite outcome = PIR_NO_MATCH;
    for (size_t i = 0; outcome == PIR_NO_MATCH && i < p->num_left; i++)
        if (p->roots >> i & 1 && pir_is_named_by(&p->left[i], op))
            outcome = pir_match_at(&m, i, (pir_node){op, op}, 0) ? rewrite(rw, &m)
                                                                 : explain(rw, rule, &m);
    return outcome;
}

/* Wrapping */

static int forwarded_operand(const pir_pattern *p)
{
    const pir_pattern_op *op = p->left;
    bool is_fixed = p->num_left == 1 && op->num_operands && op->operands[0] != PIR_NONE &&
                    !(op->row && op->row->traits & PIR_COMMUTATIVE);
    return is_fixed && p->values[op->first_result].heir == op->operands[0] ? 0 : PIR_NONE;
}

/* With a trait among several roots, the rule is tried on every op. */
static bool set_roots(pir_arena *arena, const pir_pattern *p, pir_rule *rule)
{
    pir_buffer names = {.ctx = arena->ctx};
    for (size_t i = 0; i < p->num_left; i++) {
        if (p->roots >> i & 1 && p->left[i].row)
            pir_put_format(&names, "%s ", p->left[i].name);
        else if (p->roots >> i & 1)
            rule->traits |= p->left[i].traits;
    }
    bool ok = pir_buffer_finish(&names) &&
              (rule->traits || (rule->root = pir_arena_copy(arena, names.data, names.len)));
    rule->traits = names.len ? 0 : rule->traits;
    pir_buffer_free(&names);
    return ok;
}

bool pir_wrap_patterns(pir_arena *arena, const pir_rules *rules, bool explains, pir_rule *wrapped)
{
    for (size_t i = 0; i < rules->patterns.count; i++) {
        const pir_pattern *p = &rules->patterns.items[i];
        text_rule rule = {p, explains, forwarded_operand(p)};
        wrapped[i] = (pir_rule){p->name, .apply = apply_text_rule,
                                .user = pir_arena_copy(arena, &rule, sizeof rule)};
        if (!wrapped[i].user || !set_roots(arena, p, &wrapped[i]))
            return false;
    }
    return true;
}

const pir_pattern *pir_pattern_of(const pir_rule *rule)
{
    return rule->apply == apply_text_rule ? ((const text_rule *)rule->user)->pattern : NULL;
}
