/* Reads the lists that hold an op's attributes. */
#include "models/read/reader.h"

static bool add_entry(pir_json_reader *r, pir_span name, const pir_attr *value)
{
    const char *interned = value ? pir_intern(r->ctx, name) : NULL;
    return interned && PIR_PUSH(r->ctx, &r->entries, (pir_named_attr){interned, value});
}

static bool read_entry(pir_json_reader *r, const pir_json *entry)
{
    const pir_json *name = pir_json_need_member(r, entry, "N", PIR_JSON_STRING);
    const pir_json *value = name ? pir_json_need_member(r, entry, "AT", PIR_JSON_OBJECT) : NULL;
    if (value && (!name->text.len || !pir_is_letter(name->text.data[0])) &&
        !pir_span_starts_with(name->text, "@"))
        return pir_json_error(r, name, "an attribute's name starts with a letter");
    return value && pir_json_is_name(r, name, pir_ends_attr_name) &&
           add_entry(r, name->text, pir_json_attr(r, value, 0));
}

/* A list that is not there is empty. */
static bool read_entries(pir_json_reader *r, const pir_json *op, const char *key)
{
    const pir_json *list = pir_json_member(op, key);
    if (!list || !pir_json_need(r, op, list, PIR_JSON_ARRAY, key))
        return !list;
    PIR_EACH_CHILD (entry, list)
        if (!read_entry(r, entry))
            return false;
    return true;
}

static bool read_parameter_flags(pir_json_reader *r, const pir_json *list,
                                 const pir_parameter_flag *flags)
{
    for (size_t i = 0; i < PIR_NUM_PARAMETER_FLAGS; i++) {
        int64_t number = 0;
        if (!pir_json_int(r, list, pir_json_item(list, i), &number))
            return false;
        const pir_attr *flag = pir_attr_bool(r->ctx, number);
        if (!add_entry(r, pir_span_of(flags[i].name), pir_attr_array(r->ctx, &flag, 1)))
            return false;
    }
    return true;
}

static bool read_parameter_entries(pir_json_reader *r, const pir_json *op)
{
    const pir_json *fields = pir_json_need_member(r, op, "A", PIR_JSON_ARRAY);
    const pir_json *name = pir_json_item(fields, PIR_NUM_PARAMETER_FLAGS);
    const pir_json *more = pir_json_member(op, "OA");
    return fields && pir_json_need(r, fields, name, PIR_JSON_STRING, "name") &&
           read_parameter_flags(r, fields, pir_parameter_flags[0]) &&
           (!more || read_parameter_flags(r, more, pir_parameter_flags[1])) &&
           add_entry(r, pir_span_of("parameter_name"),
                     pir_attr_with_text(r->ctx, PIR_ATTR_STRING, name->text, NULL)) &&
           read_entries(r, op, "DA") && read_entries(r, op, "QA");
}

pir_attrs pir_json_op_attrs(pir_json_reader *r, const pir_json *op, bool is_parameter)
{
    r->entries.count = 0;
    if (is_parameter ? !read_parameter_entries(r, op)
                     : !read_entries(r, op, "A") || !read_entries(r, op, "OA"))
        return (pir_attrs){0};
    const char *repeated = pir_sort_attrs(r->entries.items, r->entries.count);
    if (r->entries.count > PIR_MAX_OPERANDS)
        pir_json_error(r, op, "more attributes than the limit of %d", PIR_MAX_OPERANDS);
    else if (repeated)
        pir_json_error(r, op, "the attribute '%s' is given twice", repeated);
    else
        return pir_attrs_intern(r->ctx, r->entries.items, r->entries.count);
    return (pir_attrs){0};
}
