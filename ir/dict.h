/* Attribute dictionaries, interned like their values.
 *
 * Most ops differ from many others only in one string, such as the name of their layer. That
 * string, the name attribute, is kept beside the dictionary, whose entry for it has a NULL value. A
 * million ops then share a few thousand dictionaries, and readers and writers can cache their text.
 */
#ifndef PIR_IR_DICT_H
#define PIR_IR_DICT_H

#include "ir/attr.h"

enum {
    PIR_NUM_CACHED_ATTRS = 2,
};

typedef struct pir_dict {
    uint32_t index; /* dense in the context, for side tables */
    uint32_t count;
    const struct pir_dict *inherent;              /* the entries that are not annotations */
    const pir_attr *cached[PIR_NUM_CACHED_ATTRS]; /* of the names that the dialects often read */
    bool is_distributed;
    bool is_faulty; /* text cannot spell a name, or a value is of another context */
    const struct pir_signature *fits; /* the row that it last proved to fit */
    bool is_complete;                 /* for that row */
    pir_named_attr entries[];         /* their names are interned */
} pir_dict;

typedef struct pir_attrs {
    const pir_dict *dict; /* NULL after a failure */
    const pir_attr *name_attr;
} pir_attrs;

/* Interns an op's attributes, whose names are distinct and interned and whose values are not
 * NULL. Sorts and overwrites `entries`. */
pir_attrs pir_attrs_intern(pir_context *ctx, pir_named_attr *entries, size_t count);
/* `attrs` with `name` set to `value`, or without it if `value` is NULL. */
pir_attrs pir_attrs_with(pir_context *ctx, pir_attrs attrs, const char *name,
                         const pir_attr *value);
/* Interns entries as they are, unsorted and without a name attribute, as block arguments have them.
 */
const pir_dict *pir_dict_intern(pir_context *ctx, const pir_named_attr *entries, size_t count);

/* Sorts `entries` by name, and returns a name that occurs twice, or NULL. */
const char *pir_sort_attrs(pir_named_attr *entries, size_t count);

static inline pir_named_attr pir_attrs_at(pir_attrs attrs, size_t index)
{
    pir_named_attr entry = attrs.dict->entries[index];
    return (pir_named_attr){entry.name, entry.value ? entry.value : attrs.name_attr};
}

const pir_attr *pir_attrs_get(pir_attrs attrs, const char *name);

#endif
