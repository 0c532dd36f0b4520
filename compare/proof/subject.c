/* Terms as the subject of a match. A value is a normal form, and any result that has that normal
 * form defines it. */
#include "compare/proof/run.h"

enum {
    MAX_SOURCES = 16, /* that are tried for one value */
};

static const pir_term *nth_of(const pir_term_list *list, size_t nth)
{
    for (; list && nth; nth--)
        list = list->next;
    return list ? list->term : NULL;
}

static pir_node node_of(const pir_term *result)
{
    return (pir_node){result ? result->maker : NULL, result};
}

static pir_node definition(pir_subject *s, const void *value, size_t nth, size_t *position)
{
    const pir_term *term = value;
    const pir_term *source = term->kind == PIR_TERM_GIVEN && !nth ? term
                             : nth < MAX_SOURCES                  ? nth_of(term->sources, nth)
                                                                  : NULL;
    (void)s;
    *position = source && source->kind == PIR_TERM_RESULT ? source->number : 0;
    return node_of(source);
}

static pir_node user(pir_subject *s, const void *value, size_t nth)
{
    (void)s;
    return node_of(nth_of(((const pir_term *)value)->users, nth));
}

static const void *operand(pir_subject *s, pir_node node, size_t index)
{
    const pir_term *part = pir_call_of(node.handle)->parts[index];
    (void)s;
    return part->kind == PIR_TERM_START ? NULL : part;
}

static const void *result(pir_subject *s, pir_node node, size_t index)
{
    const pir_term *raw = node.op->num_results == 1
                              ? node.handle
                              : pir_raw_result(((pir_term_subject *)s)->run, node.op,
                                               pir_call_of(node.handle), index);
    return raw->normal ? pir_unsigned(raw->normal) : raw;
}

static const pir_abstract *abstract(pir_subject *s, const void *value)
{
    (void)s;
    return pir_term_abstract(pir_unsigned(value));
}

static const pir_type *recorded_type(pir_subject *s, const void *value)
{
    (void)s;
    return pir_unsigned(value)->type;
}

static pir_dtype dtype(pir_subject *s, const void *value)
{
    const pir_term *term = pir_unsigned(value);
    pir_dtype cast_to = PIR_UNDEFINED;
    if (abstract(s, term)->kind == PIR_TYPE_TENSOR)
        return term->abstract->dtype;
    if (term->kind == PIR_TERM_OP && pir_op_is(term->maker, PIR_PD_CAST) &&
        pir_attr_as_dtype(pir_op_attr(term->maker, "dtype"), &cast_to))
        return cast_to;
    return term->type && term->type->kind == PIR_TYPE_TENSOR ? term->type->dtype : PIR_UNDEFINED;
}

static bool splat(pir_subject *s, const void *value, double *number)
{
    *number = abstract(s, value)->splat;
    return abstract(s, value)->is_splat;
}

static bool ints(pir_subject *s, const void *value, pir_ints *list)
{
    const pir_abstract *known = abstract(s, value);
    if (!pir_has_constant_data(known) || known->num_data > PIR_MAX_INTS ||
        pir_dtypes[known->dtype].family != PIR_FAMILY_INTEGER)
        return false;
    list->count = known->num_data;
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = known->data[i].factor;
    return true;
}

/* Uses decide whether a rewrite pays, never whether it is right. */
static bool has_one_use(pir_subject *s, const void *value)
{
    (void)s, (void)value;
    return true;
}

void pir_index_result(pir_run *run, const pir_term *raw, size_t index)
{
    const pir_term *call = pir_call_of(raw);
    if (!raw->clears_signs)
        pir_prepend_term(run->terms, &((pir_term *)pir_unsigned(raw->normal))->sources, raw);
    for (size_t i = 0; !index && run->task->theory->given.count && i < call->num_parts; i++)
        if (!i || call->parts[i] != call->parts[i - 1])
            pir_prepend_term(run->terms, &((pir_term *)call->parts[i])->users, raw);
}

void pir_start_term_subject(pir_term_subject *s, pir_run *run)
{
    *s = (pir_term_subject){{definition, user, operand, result, abstract, dtype, recorded_type,
                             splat, ints, has_one_use},
                            run};
}
