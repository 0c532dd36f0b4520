#include "dialects/annotations.h"

/* An op has an array with a flag for each result; an argument has the flag itself. */
pir_flag pir_value_mark(const pir_value *value, pir_mark mark)
{
    const pir_dict *dict =
        value->is_arg ? pir_as_arg(value)->attrs : pir_defining_op(value)->attrs.dict;
    const pir_attr *flags = dict ? dict->cached[mark] : NULL;
    if (flags && flags->kind == PIR_ATTR_ARRAY)
        flags = value->position < flags->size ? flags->items[value->position] : NULL;
    if (!flags || flags->kind != PIR_ATTR_BOOL)
        return PIR_FLAG_ABSENT;
    return flags->integer ? PIR_FLAG_ON : PIR_FLAG_OFF;
}

bool pir_value_is_persistable(const pir_value *value)
{
    return pir_value_mark(value, PIR_PERSISTABLE) == PIR_FLAG_ON;
}

static bool is_constant(const pir_value *value)
{
    const pir_op *op = pir_defining_op(value);
    return op && pir_op_has(op, PIR_PURE) && op->num_operands == 0;
}

bool pir_value_carries_gradient(const pir_value *value)
{
    pir_dtype_family family = pir_type_family(value->type);
    return family != PIR_FAMILY_BOOL && family != PIR_FAMILY_INTEGER &&
           pir_value_mark(value, PIR_STOP_GRADIENT) == PIR_FLAG_OFF && !is_constant(value);
}
