/* A model repeats a few ops many times. An op whose bytes are those of one that has been parsed,
 * but for its name attribute, the numbers of its values and its types, is not parsed again. This
 * changes the time that reading takes and nothing else. */
#include "models/read/reader.h"

enum {
    MAX_VALUES = 8, /* operands, or results */
    MAX_REMEMBERED = 1 << 16,
    MAX_BYTES = 1 << 14, /* of an op */
};

/* An op's bytes, as Paddle orders them. The values stand between `head` and `tail`. */
typedef struct parts {
    pir_span head;
    pir_span name_attr; /* inside `head`; empty at its end if there is none */
    pir_span tail;
    size_t num_operands;
    size_t num_results;
    size_t operands[MAX_VALUES];
    size_t results[MAX_VALUES];
    const pir_type *types[MAX_VALUES];
} parts;

/* Moves on to just after `text`. It looks for the first character, which should be a rare one. */
static inline bool skip_past(pir_cursor *c, const char *text)
{
    const char *found = pir_span_find(pir_span_between(c->p, c->end), text);
    c->p = found ? found + strlen(text) : c->end;
    return found != NULL;
}

static inline bool take_id(const pir_json_reader *r, pir_cursor *c, size_t *id)
{
    if (!pir_skip(c, "{\"%\":"))
        return false;
    *id = 0;
    return pir_skip(c, "0") || pir_take_short(c, r->id_limit, id);
}

static bool take_operands(const pir_json_reader *r, pir_cursor *c, parts *op)
{
    for (size_t *count = &op->num_operands; !pir_skip(c, "]"); ++*count)
        if (*count == MAX_VALUES || (*count && !pir_skip(c, ",")) ||
            !take_id(r, c, &op->operands[*count]) || !pir_skip(c, "}"))
            return false;
    return true;
}

/* A type that has not been parsed is left NULL. */
static bool take_result(const pir_json_reader *r, pir_cursor *c, parts *op)
{
    if (op->num_results == MAX_VALUES || !take_id(r, c, &op->results[op->num_results]) ||
        !pir_skip(c, ",\"TT\":"))
        return false;
    const char *type = c->p;
    if (!skip_past(c, "]}}"))
        return false;
    const pir_json_memo *memo =
        pir_json_find_memo(&r->known_types, pir_span_between(type, c->p - 1));
    op->types[op->num_results++] = memo ? memo->type : NULL;
    return true;
}

/* The string whose closing quote is at `close`, if each of its bytes stands for itself. */
static bool take_name_attr(const char *close, parts *op)
{
    const char *p = close;
    while (p > op->head.data && p[-1] != '"' && p[-1] != '\\' && (signed char)p[-1] >= ' ')
        p--;
    op->name_attr = pir_span_between(p, close);
    return p > op->head.data && p[-1] == '"';
}

static bool split_parameter(const pir_json_reader *r, pir_cursor *c, parts *op)
{
    if (!skip_past(c, "],"))
        return false;
    const char *close = c->p - strlen("\"],");
    if (*close != '"' || !skip_past(c, "O\":"))
        return false;
    op->head.len = (size_t)(c->p - op->head.data);
    return take_name_attr(close, op) && take_result(r, c, op);
}

static bool split_usual(const pir_json_reader *r, pir_cursor *c, parts *op)
{
    static const char after_name[] = "\"},\"N\":\"struct_name\"}],\"I\":[";
    if (!skip_past(c, "I\":["))
        return false;
    op->head.len = (size_t)(c->p - op->head.data);
    op->name_attr = (pir_span){c->p, 0};
    if ((pir_span_has_suffix(op->head, after_name) &&
         !take_name_attr(c->p - strlen(after_name), op)) ||
        !take_operands(r, c, op) || !pir_skip(c, ",\"O\":["))
        return false;
    while (c->p < c->end && *c->p != ']')
        if ((op->num_results && !pir_skip(c, ",")) || !take_result(r, c, op))
            return false;
    return true;
}

/* A wrong guess is harmless, since only an op that was split as it was parsed is remembered. */
static bool split(const pir_json_reader *r, const char *start, parts *op)
{
    pir_cursor c = {start, r->lx.end - start > MAX_BYTES ? start + MAX_BYTES : r->lx.end};
    op->head.data = start;
    op->num_operands = op->num_results = 0;
    if (!(pir_skip(&c, "{\"#\":\"p\"") ? split_parameter(r, &c, op) : split_usual(r, &c, op)))
        return false;
    const char *tail = c.p;
    if (!skip_past(&c, PIR_JSON_BETWEEN_OPS))
        return false;
    op->tail = pir_span_between(tail, c.p - strlen(PIR_JSON_BETWEEN_OPS) + strlen("]}"));
    return true;
}

static bool has_name_attr(const parts *op)
{
    return op->name_attr.data < op->head.data + op->head.len;
}

/* Empty if memory ran out. */
static pir_span key_of(pir_json_reader *r, const parts *op)
{
    uint32_t places[] = {(uint32_t)(op->name_attr.data - op->head.data), (uint32_t)op->tail.len};
    r->key.len = 0;
    pir_put_bytes(&r->key, (const char *)places, sizeof places);
    pir_put_span(&r->key, pir_span_between(op->head.data, op->name_attr.data));
    pir_put_span(&r->key, pir_span_between(op->name_attr.data + op->name_attr.len,
                                           op->head.data + op->head.len));
    pir_put_span(&r->key, op->tail);
    return (pir_span){r->key.data, r->key.failed ? 0 : r->key.len};
}

/* Remembering */

/* Whether the parser found the name attribute where the split did. */
static bool agrees_on_name(const parts *split, const pir_json *node, const pir_op *op)
{
    const pir_json *list = pir_json_member(node, "A");
    bool is_parameter = !pir_json_member(node, "I");
    const pir_json *item =
        list ? pir_json_item(list, is_parameter ? PIR_NUM_PARAMETER_FLAGS : list->count - 1) : NULL;
    const pir_json *name = is_parameter ? item : pir_json_member(pir_json_member(item, "AT"), "D");
    return name && name->text.data == split->name_attr.data &&
           !pir_attrs_get((pir_attrs){op->attrs.dict},
                          is_parameter ? "parameter_name" : "struct_name");
}

static bool agrees(const parts *split, const pir_json *node, const pir_op *op)
{
    const char *values = split->head.data + split->head.len;
    const pir_json *operands = pir_json_member(node, "I");
    bool is_parameter = pir_span_starts_with(split->head, "{\"#\":\"p\"");
    for (size_t i = 0; i < split->num_results; i++)
        if (!split->types[i])
            return false;
    return split->tail.data + split->tail.len == node->at + node->size &&
           is_parameter == !operands &&
           is_parameter == pir_span_is(pir_json_member(node, "#")->text, "p") &&
           (operands ? operands->at + 1 : pir_json_member(node, "O")->at) == values &&
           !pir_json_member(node, "regions") &&
           (!has_name_attr(split) || agrees_on_name(split, node, op));
}

bool pir_json_remember_op(pir_json_reader *r, const pir_json *node, const pir_op *op)
{
    parts found;
    if (r->known_ops.count == MAX_REMEMBERED ||
        !pir_span_starts_with((pir_span){node->at, node->size}, "{\"#\":\"") ||
        !split(r, node->at, &found) || !agrees(&found, node, op))
        return true;
    pir_span key = key_of(r, &found);
    pir_json_memo *memo = key.len ? pir_json_memo_of(r, &r->known_ops, key) : NULL;
    if (memo) {
        memo->named = op->info->base;
        memo->attrs = op->attrs;
    }
    return memo != NULL;
}

/* Repeating */

static pir_value *value_numbered(const pir_json_reader *r, size_t id)
{
    return id < r->results.capacity ? r->results.items[id] : NULL;
}

/* If not, the parser is to say what is wrong. */
static bool has_sound_values(const pir_json_reader *r, const parts *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (op->operands[i] && !value_numbered(r, op->operands[i]))
            return false;
    for (size_t i = 0; i < op->num_results; i++)
        if (!op->types[i] || op->results[i] <= (i ? op->results[i - 1] : 0) ||
            value_numbered(r, op->results[i]))
            return false;
    return true;
}

static bool create(pir_json_reader *r, const parts *found, const pir_json_memo *memo)
{
    size_t count = found->num_results;
    r->info = memo->named;
    pir_op *op =
        pir_json_create_op(r, found->head.data, &r->module->body, found->num_operands, count);
    r->info = NULL;
    r->op = NULL;
    if (!op || (count && !PIR_RESERVE(r->ctx, &r->results, found->results[count - 1] + 1)))
        return false;
    op->attrs = memo->attrs;
    if (has_name_attr(found) && !(op->attrs.name_attr = pir_attr_with_text(r->ctx, PIR_ATTR_STRING,
                                                                           found->name_attr, NULL)))
        return false;
    for (size_t i = 0; i < found->num_operands; i++)
        pir_use_attach(pir_operand_use(op, i), value_numbered(r, found->operands[i]));
    for (size_t i = 0; i < count; i++) {
        pir_result(op, i)->type = found->types[i];
        r->results.items[found->results[i]] = pir_result(op, i);
    }
    return pir_json_complete_op(op);
}

pir_shortcut pir_json_read_repeat(pir_json_reader *r, pir_cursor *c)
{
    parts found;
    pir_prefetch(c->p, PIR_PREFETCH_DISTANCE);
    if (!pir_span_starts_with(pir_span_between(c->p, c->end), ",{\"#\":\"") ||
        !split(r, c->p + 1, &found) || !has_sound_values(r, &found))
        return PIR_NO_SHORTCUT;
    pir_span key = key_of(r, &found);
    const pir_json_memo *memo = key.len ? pir_json_find_memo(&r->known_ops, key) : NULL;
    if (!memo)
        return key.len ? PIR_NO_SHORTCUT : PIR_SHORTCUT_FAILED;
    c->p = found.tail.data + found.tail.len;
    return create(r, &found, memo) ? PIR_SHORTCUT_TAKEN : PIR_SHORTCUT_FAILED;
}
