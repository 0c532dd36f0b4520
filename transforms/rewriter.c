/* What rules call before they change anything: their pass, and what they may see of producers. */
#include "transforms/rewriter.h"

#include "dialects/constants.h"
#include "support/number.h"

pir_module *pir_rewriter_module(const pir_rewriter *rw)
{
    return rw->module;
}

pir_context *pir_rewriter_context(const pir_rewriter *rw)
{
    return rw->module->ctx;
}

const pir_pass *pir_rewriter_pass(const pir_rewriter *rw)
{
    return rw->step->pass;
}

const pir_rule *pir_rewriter_rule(const pir_rewriter *rw)
{
    return rw->attempt.rule;
}

void *pir_rewriter_state(const pir_rewriter *rw)
{
    return rw->state;
}

pir_analysis *pir_rewriter_analysis(pir_rewriter *rw)
{
    return &rw->analysis;
}

pir_builder *pir_rewriter_builder(pir_rewriter *rw)
{
    return &rw->builder;
}

pir_rewrite pir_rewriter_refuse(pir_rewriter *rw, const char *format, ...)
{
    char fault[PIR_MAX_MESSAGE];
    va_list args;
    va_start(args, format);
    pir_vformat(fault, sizeof fault, format, args);
    va_end(args);
    const pir_rule *rule = rw->attempt.rule;
    pir_builder_fail(&rw->builder, "%s%s%s %s", rw->step->pass->name, rule ? ": " : "",
                     rule ? rule->name : "", fault);
    return PIR_FAILED;
}

const pir_attr *pir_rewriter_option_attr(const pir_rewriter *rw, const char *name)
{
    const pir_pass *pass = rw->step->pass;
    for (size_t i = 0; name && i < pass->num_options; i++)
        if (strcmp(pass->options[i].name, name) == 0)
            return rw->step->options[i];
    pir_rewriter_refuse((pir_rewriter *)rw, "reads the option '%s', which is not declared",
                        name ? name : "");
    return NULL;
}

double pir_rewriter_option(const pir_rewriter *rw, const char *name)
{
    double number = 0;
    const pir_attr *attr = pir_rewriter_option_attr(rw, name);
    if (attr && !pir_attr_as_double(attr, &number))
        pir_rewriter_refuse((pir_rewriter *)rw, "reads the option '%s' as a number", name);
    return number;
}

/* Declining */

pir_rewrite pir_rewriter_decline(pir_rewriter *rw, const char *format, ...)
{
    va_list args;
    if (!format)
        return pir_rewriter_refuse(rw, "declines without a reason");
    va_start(args, format);
    if (rw->is_watched && !rw->attempt.hazard.kind)
        pir_vformat(rw->explanation, sizeof rw->explanation, format, args);
    va_end(args);
    return pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_RULE});
}

pir_rewrite pir_rewriter_decline_for(pir_rewriter *rw, pir_hazard hazard)
{
    if (rw->attempt.op && !rw->attempt.hazard.kind)
        rw->attempt.hazard = hazard;
    return pir_rewriter_no_match(rw);
}

pir_reason pir_rewriter_reason(const pir_rewriter *rw)
{
    return rw->attempt.hazard.kind;
}

/* Looking */

const pir_op *pir_writer_from_here(const pir_rewriter *rw, const pir_value *value,
                                   const pir_op *other)
{
    const pir_aliasing *aliasing = &rw->analysis.aliasing;
    const pir_op *here = rw->attempt.op;
    if (!value)
        return NULL;
    return pir_time_of(aliasing, other) <= pir_time_of(aliasing, here)
               ? pir_writer_between(aliasing, value, other, here)
               : pir_writer_between(aliasing, value, here, other);
}

bool pir_rewriter_written_since(pir_rewriter *rw, const pir_value *value, const pir_op *earlier)
{
    pir_analysis *a = &rw->analysis;
    if (!value || pir_is_draft(rw, earlier) || !pir_analysis_may_be_written(a, value))
        return false;
    if (!pir_analysis_knows(a, value) || !pir_analysis_knows_op(a, earlier) ||
        !pir_analysis_knows_op(a, rw->attempt.op))
        return true;
    const pir_op *writer = pir_writer_from_here(rw, value, earlier);
    if (writer)
        pir_rewriter_decline_for(rw, (pir_hazard){PIR_REASON_WRITTEN_BETWEEN, writer, earlier});
    return writer != NULL;
}

pir_op *pir_rewriter_producer(pir_rewriter *rw, const pir_value *value, const char *name)
{
    pir_op *op = value ? pir_defining_op(value) : NULL;
    if (!op || pir_op_has(op, PIR_OPAQUE) || (name && strcmp(op->info->name.data, name) != 0))
        return NULL;
    return pir_rewriter_written_since(rw, value, op) ? NULL : op;
}

pir_value *pir_rewriter_look_through(pir_rewriter *rw, const pir_op *producer, size_t operand)
{
    pir_value *value = pir_op_operand(producer, operand);
    if (!value || pir_op_writes_operand(producer, operand))
        return NULL;
    if (pir_is_draft(rw, producer))
        return value;
    if (pir_rewriter_written_since(rw, value, producer))
        return NULL;
    const pir_op *user = rw->attempt.op ? rw->attempt.op : producer;
    pir_reason hazard = pir_bypass_hazard(&rw->analysis.aliasing, user, producer, value);
    if (hazard)
        pir_rewriter_decline_for(rw, (pir_hazard){hazard});
    return hazard ? NULL : value;
}

const pir_abstract *pir_rewriter_abstract(pir_rewriter *rw, const pir_value *value)
{
    return pir_analysis_abstract(&rw->analysis, value);
}

const pir_type *pir_rewriter_type(pir_rewriter *rw, const pir_value *value)
{
    return pir_analysis_type(&rw->analysis, value);
}

bool pir_rewriter_splat(pir_rewriter *rw, const pir_value *value, double *number)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    return op && number && value->type && pir_constant_splat(op, value->type->dtype, number) &&
           !pir_rewriter_written_since(rw, value, op);
}

bool pir_rewriter_ints(pir_rewriter *rw, const pir_value *value, int64_t *values, size_t capacity,
                       size_t *count)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    pir_ints ints;
    if (!op || !count || (capacity && !values) || !value->type ||
        !pir_constant_ints(op, value->type->dtype, pir_type_numel(value->type), &ints) ||
        ints.count > capacity || pir_rewriter_written_since(rw, value, op))
        return false;
    for (*count = 0; *count < ints.count; ++*count)
        values[*count] = ints.items[*count];
    return true;
}
