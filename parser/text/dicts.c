/* Parses attribute dictionaries, most of them by recognising their text. */
#include "parser/text/parser.h"

enum {
    MAX_KNOWN_DICTS = 1 << 16, /* past that, the text evidently does not repeat */
    MAX_UNNAMED = 64,
};

static pir_span name_attr_of(const pir_dict_text *text)
{
    return pir_span_between(text->head.data + text->head.len, text->tail.data);
}

static bool follows(const char *start, const char *quote, const char *key)
{
    size_t len = strlen(key);
    return (size_t)(quote - start) > len && memcmp(quote - len, key, len) == 0;
}

/* Guesses the extent of the dictionary at the cursor. A wrong guess is harmless: only text that
 * the parser has read to the same end, with the same name attribute, is ever remembered. */
static bool guess_text(const pir_lexer *lx, pir_dict_text *text)
{
    pir_span name_attr = {0};
    const char *p = lx->p;
    while ((p = pir_find_either(p, lx->end, '"', '}')) < lx->end && *p == '"') {
        const char *close = pir_find_any(p + 1, lx->end, '"', '\\', '\n');
        if (close == lx->end || *close != '"')
            return false;
        if (!name_attr.data &&
            (follows(lx->p, p, "struct_name:") || follows(lx->p, p, "parameter_name:")))
            name_attr = pir_span_between(p + 1, close);
        p = close + 1;
    }
    if (p++ == lx->end)
        return false;
    text->head = pir_span_between(lx->p, name_attr.data ? name_attr.data : p);
    text->tail = pir_span_between(name_attr.data ? name_attr.data + name_attr.len : p, p);
    return true;
}

static bool has_text(const void *item, const void *key)
{
    const pir_dict_text *a = &((const pir_known_dict *)item)->text;
    const pir_dict_text *b = key;
    return a->row == b->row && pir_span_equal(a->head, b->head) && pir_span_equal(a->tail, b->tail);
}

static bool remember(pir_text_parser *ps, const pir_dict_text *text, uint64_t hash,
                     const pir_dict *dict)
{
    pir_known_dict *known = pir_arena_alloc(&ps->dict_keys, sizeof *known);
    const char *head = pir_arena_copy(&ps->dict_keys, text->head.data, text->head.len);
    const char *tail = pir_arena_copy(&ps->dict_keys, text->tail.data, text->tail.len);
    if (!known || !head || !tail)
        return false;
    *known = (pir_known_dict){{text->row, {head, text->head.len}, {tail, text->tail.len}}, dict};
    return pir_table_add(ps->lx.ctx, &ps->known_dicts, hash, known);
}

static const pir_attr stand_in = {PIR_ATTR_STRING, .text = ""};

/* Neighbouring ops mostly come from one layer, and share its name. */
pir_attrs pir_known_attrs(pir_text_parser *ps, const pir_known_dict *known, pir_span name_attr)
{
    if (!known->text.tail.len)
        return (pir_attrs){known->dict};
    if (name_attr.data != ps->last_name_attr.data)
        pir_expect_string(ps->lx.ctx, ps->last_name_attr = name_attr);
    return (pir_attrs){known->dict, &stand_in};
}

bool pir_name_ops(pir_text_parser *ps)
{
    const pir_attr *attr = NULL;
    for (size_t i = 0; i < ps->unnamed.count; i++) {
        const pir_unnamed_op *next = &ps->unnamed.items[i];
        if ((!i || next->name_attr.data != next[-1].name_attr.data) &&
            !(attr = pir_attr_with_text(ps->lx.ctx, PIR_ATTR_STRING, next->name_attr, NULL)))
            return false;
        next->op->attrs.name_attr = attr;
    }
    ps->unnamed.count = 0;
    return true;
}

bool pir_give_attrs(pir_text_parser *ps, pir_op *op, pir_attrs attrs)
{
    op->attrs = attrs;
    if (attrs.name_attr != &stand_in)
        return attrs.dict != NULL;
    return PIR_PUSH(ps->lx.ctx, &ps->unnamed, (pir_unnamed_op){op, ps->last_name_attr}) &&
           (ps->unnamed.count < MAX_UNNAMED || pir_name_ops(ps));
}

static pir_attrs parse_afresh(pir_text_parser *ps, const pir_signature *row)
{
    const char *start = ps->lx.p;
    if (!pir_parse_entries(ps, row))
        return (pir_attrs){0};
    const char *repeated = pir_sort_attrs(ps->entries.items, ps->entries.count);
    if (!repeated)
        return pir_attrs_intern(ps->lx.ctx, ps->entries.items, ps->entries.count);
    pir_error_at(&ps->lx, start, "the attribute '%s' is given twice", repeated);
    return (pir_attrs){0};
}

/* Whether the parser found the name attribute where the guess did, and nowhere else. */
static bool agrees(const pir_dict_text *text, pir_attrs attrs)
{
    if (!attrs.name_attr)
        return !text->tail.len;
    return text->tail.len && pir_span_equal(pir_attr_span(attrs.name_attr), name_attr_of(text)) &&
           !pir_span_find(text->tail, "_name:") &&
           !pir_span_find((pir_span){text->head.data, text->head.len - 2}, "_name:");
}

pir_attrs pir_parse_op_attrs(pir_text_parser *ps, const pir_signature *row,
                             const pir_known_dict **seen)
{
    pir_lexer *lx = &ps->lx;
    pir_dict_text text = {row};
    if (!guess_text(lx, &text))
        return parse_afresh(ps, row);

    const char *end = text.tail.data + text.tail.len;
    uint64_t hash = pir_hash(text.head.data, text.head.len, 0) + (uintptr_t)row / 8;
    if (text.tail.len)
        hash += pir_hash(text.tail.data, text.tail.len, 0);
    const pir_known_dict *known = pir_table_find(&ps->known_dicts, hash, has_text, &text);
    if (known) {
        lx->p = end;
        bool is_last =
            pir_span_equal(name_attr_of(&text), ps->last_name_attr) && ps->last_name_attr.data;
        return pir_known_attrs(ps, *seen = known,
                               is_last ? ps->last_name_attr : name_attr_of(&text));
    }

    uint32_t line = lx->line;
    pir_attrs attrs = parse_afresh(ps, row);
    if (attrs.dict && !known && lx->p == end && lx->line == line && agrees(&text, attrs) &&
        ps->known_dicts.count < MAX_KNOWN_DICTS && !remember(ps, &text, hash, attrs.dict))
        return (pir_attrs){0};
    return attrs;
}

const pir_dict *pir_parse_arg_attrs(pir_text_parser *ps)
{
    if (!pir_parse_entries(ps, NULL))
        return NULL;
    return pir_dict_intern(ps->lx.ctx, ps->entries.items, ps->entries.count);
}
