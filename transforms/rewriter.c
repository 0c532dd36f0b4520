/* What rules call: their options, and what they may see of producers. */
#include "transforms/rewriter.h"

#include "dialects/constants.h"

#include <stdio.h>

pir_module *pir_rewriter_module(const pir_rewriter *rw)
{
    return rw->module;
}

double pir_rewriter_option(const pir_rewriter *rw, const char *name)
{
    for (size_t i = 0; i < rw->pass->num_options; i++)
        if (strcmp(rw->pass->options[i].name, name) == 0)
            return rw->options[i];
    return 0;
}

pir_builder *pir_rewriter_builder(pir_rewriter *rw)
{
    return &rw->builder;
}

pir_rewrite pir_rewriter_decline(pir_rewriter *rw, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (rw->remarks && !rw->declined)
        vsnprintf(rw->reason, sizeof rw->reason, format, args);
    va_end(args);
    rw->declined = true;
    return PIR_NO_MATCH;
}

pir_rewrite pir_rewriter_decline_for(pir_rewriter *rw, pir_hazard hazard)
{
    if (!hazard.writer)
        return pir_rewriter_decline(rw, "%s", pir_hazard_reason(hazard.kind));
    return pir_rewriter_decline(rw, "%s, by %s on line %u", pir_hazard_reason(hazard.kind),
                                pir_op_name(hazard.writer), hazard.writer->line);
}

/* Looking */

bool pir_rewriter_written_since(pir_rewriter *rw, const pir_value *value, const pir_op *earlier)
{
    if (pir_rewriter_is_new(rw, earlier))
        return false;
    const pir_op *writer = pir_writer_between(&rw->aliasing, value, earlier, rw->op);
    if (writer)
        pir_rewriter_decline(rw, "%s on line %u writes a value between %s on line %u and here",
                             pir_op_name(writer), writer->line, pir_op_name(earlier),
                             earlier->line);
    return writer != NULL;
}

pir_op *pir_rewriter_producer(pir_rewriter *rw, const pir_value *value, const char *name)
{
    pir_op *op = value ? pir_defining_op(value) : NULL;
    if (!op || pir_op_has(op, PIR_OPAQUE) || (name && !pir_span_is(op->info->name, name)))
        return NULL;
    return pir_rewriter_written_since(rw, value, op) ? NULL : op;
}

pir_op *pir_rewriter_producer_of(pir_rewriter *rw, const pir_value *value, pir_op_code code)
{
    return value && pir_op_is(pir_defining_op(value), code) ? pir_rewriter_producer(rw, value, NULL)
                                                            : NULL;
}

pir_value *pir_rewriter_look_through(pir_rewriter *rw, const pir_op *producer, size_t operand)
{
    pir_value *value =
        producer && operand < producer->num_operands ? pir_operand(producer, operand) : NULL;
    if (!value || pir_op_writes_operand(producer, operand))
        return NULL;
    if (pir_rewriter_is_new(rw, producer))
        return value;
    if (pir_rewriter_written_since(rw, value, producer))
        return NULL;
    pir_hazard_kind hazard = pir_bypass_hazard(&rw->aliasing, rw->op, producer, value);
    if (hazard)
        pir_rewriter_decline_for(rw, (pir_hazard){hazard});
    return hazard ? NULL : value;
}

bool pir_rewriter_splat(pir_rewriter *rw, const pir_value *value, double *number)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    return op && pir_constant_splat(op, value->type->dtype, number) &&
           !pir_rewriter_written_since(rw, value, op);
}

bool pir_rewriter_list(pir_rewriter *rw, const pir_value *value, pir_ints *ints)
{
    const pir_op *op = value ? pir_defining_op(value) : NULL;
    return op && pir_constant_ints(op, value->type->dtype, pir_type_numel(value->type), ints) &&
           !pir_rewriter_written_since(rw, value, op);
}

bool pir_rewriter_ints(pir_rewriter *rw, const pir_value *value, int64_t *values, size_t capacity,
                       size_t *count)
{
    pir_ints ints;
    if (!pir_rewriter_list(rw, value, &ints) || ints.count > capacity)
        return false;
    for (*count = 0; *count < ints.count; ++*count)
        values[*count] = ints.items[*count];
    return true;
}

const pir_abstract *pir_rewriter_abstract(pir_rewriter *rw, const pir_value *value)
{
    if (!rw->shapes.aliasing && !rw->builder.failed)
        rw->builder.failed = !pir_shapes_find(&rw->shapes, &rw->aliasing, NULL);
    const pir_abstract *abstract =
        rw->builder.failed ? &pir_unknown : pir_abstract_of(&rw->shapes, value);
    rw->builder.failed |= rw->shapes.symbols.failed;
    return abstract;
}

const pir_type *pir_rewriter_type(pir_rewriter *rw, const pir_value *value)
{
    const pir_abstract *abstract = pir_rewriter_abstract(rw, value);
    if (!value || abstract->kind == PIR_TYPE_OPAQUE)
        return NULL;
    const pir_type *type = pir_type_from_abstract(rw->module->ctx, abstract, value->type);
    rw->builder.failed |= !type;
    return type;
}

pir_value *pir_rewriter_rebuild(pir_rewriter *rw, const pir_op *like, size_t index,
                                pir_value *value)
{
    pir_op *op = value ? pir_builder_clone(&rw->builder, like) : NULL;
    if (op)
        pir_op_set_operand(op, index, value);
    return pir_op_result(op, 0);
}
