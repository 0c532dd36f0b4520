/* A short cut for the commonest line: an op with one result and tensor operands, with numbered
 * values, spaced as Paddle prints it. On anything else it steps back and leaves the line to ops.c,
 * so it changes the time that parsing takes and nothing else. */
#include "parser/text/parser.h"

enum {
    MAX_OPERANDS = 8,
};

/* The lexer's cursor lives in memory, where each character read might change it. This does not. */
typedef struct cursor {
    const char *p;
    const char *end;
} cursor;

typedef struct plain_op {
    pir_value_name name;
    pir_last_use *last; /* of its op's name */
    const pir_op_info *info;
    pir_attrs attrs;
    const pir_type *type;
    size_t num_operands;
    pir_value *operands[MAX_OPERANDS];
} plain_op;

static inline bool take_span(cursor *c, pir_span text)
{
    if ((size_t)(c->end - c->p) < text.len || !pir_same_bytes(c->p, text.data, text.len))
        return false;
    c->p += text.len;
    return true;
}

static inline bool take(cursor *c, const char *text)
{
    return take_span(c, pir_span_of(text));
}

static inline bool take_number(cursor *c, size_t limit, size_t *number)
{
    const char *first = c->p;
    size_t n = 0;
    for (; c->p < c->end && pir_is_digit(*c->p) && n < limit; c->p++)
        n = 10 * n + (size_t)(*c->p - '0');
    *number = n;
    return c->p > first && n < limit;
}

static inline bool take_operands(const pir_text_parser *ps, cursor *c, plain_op *op)
{
    for (op->num_operands = 0; !take(c, ") "); op->num_operands++) {
        size_t number = 0;
        if (op->num_operands == MAX_OPERANDS ||
            !(op->num_operands ? take(c, ", %") : take(c, "%")) ||
            !take_number(c, ps->numbered.capacity, &number))
            return false;
        pir_value *value = op->operands[op->num_operands] = ps->numbered.items[number];
        if (!value || ps->value_states.items[value->index] || value->type->kind != PIR_TYPE_TENSOR)
            return false;
    }
    return c->p < c->end && *c->p == '{';
}

/* Whether the attributes are those of the last op of this name, but for the name attribute. */
static inline bool take_last_attrs(cursor *c, const pir_known_dict *known, pir_span *name_attr)
{
    if (!known || !take_span(c, known->text.head))
        return false;
    if (!known->text.tail.len)
        return true;
    *name_attr = pir_span_between(c->p, pir_find_any(c->p, c->end, '"', '\\', '\n'));
    c->p += name_attr->len;
    return take_span(c, known->text.tail);
}

static inline bool take_operand_types(cursor *c, const plain_op *op)
{
    if (!take(c, " : ("))
        return false;
    for (size_t i = 0; i < op->num_operands; i++)
        if ((i && !take(c, ", ")) || !take_span(c, op->operands[i]->type->text))
            return false;
    return take(c, ") -> ");
}

static pir_shortcut read_head(pir_text_parser *ps, plain_op *op)
{
    pir_lexer *lx = &ps->lx;
    cursor c = {lx->p, lx->end};
    if (!take(&c, "(%") || !take_number(&c, ps->number_limit, &op->name.number))
        return PIR_NO_SHORTCUT;
    op->name.text = pir_span_between(lx->p + 1, c.p);
    if (!take(&c, ") = \""))
        return PIR_NO_SHORTCUT;
    const pir_op_info *likely =
        ps->last_uses.capacity ? ps->last_uses.items[ps->last_name].follower : NULL;
    cursor guess = c;
    bool is_likely = likely && take_span(&guess, likely->name) && take(&guess, "\"");
    pir_span name =
        is_likely ? likely->name : pir_span_between(c.p, pir_find_either(c.p, c.end, '"', '\n'));
    c.p += name.len;
    if (!take(&c, "\" (") || !take_operands(ps, &c, op))
        return PIR_NO_SHORTCUT;
    if (!(op->info = is_likely ? likely : pir_op_info_named(lx->ctx, name)) ||
        !PIR_RESERVE(lx->ctx, &ps->last_uses, (size_t)op->info->index + 1))
        return PIR_SHORTCUT_FAILED;
    ps->last_uses.items[ps->last_name].follower = op->info;
    ps->last_name = op->info->index;
    op->last = &ps->last_uses.items[op->info->index];
    lx->p = c.p;
    return op->info->traits & PIR_LOOP ? PIR_NO_SHORTCUT : PIR_SHORTCUT_TAKEN;
}

static pir_shortcut read_rest(pir_text_parser *ps, plain_op *op)
{
    pir_lexer *lx = &ps->lx;
    cursor c = {lx->p, lx->end};
    pir_span name_attr = {0};
    if (take_last_attrs(&c, op->last->attrs, &name_attr)) {
        op->attrs = pir_known_attrs(ps, op->last->attrs, name_attr);
    } else {
        op->attrs = pir_parse_op_attrs(ps, op->info->row, &op->last->attrs);
        c.p = lx->p;
    }
    if (!op->attrs.dict)
        return PIR_SHORTCUT_FAILED;
    if (!take_operand_types(&c, op))
        return PIR_NO_SHORTCUT;
    lx->p = c.p;
    if (!(op->type = pir_parse_likely_type(ps, op->num_operands ? op->operands[0] : NULL)))
        return PIR_SHORTCUT_FAILED;
    return op->type->kind == PIR_TYPE_TENSOR && pir_peek(lx) != '{' ? PIR_SHORTCUT_TAKEN
                                                                    : PIR_NO_SHORTCUT;
}

/* Plain ops that agree in name, attributes and number of operands are classified alike. */
static bool classify(pir_op *op, pir_last_use *last)
{
    if (last->dict == op->attrs.dict && last->num_operands == op->num_operands) {
        op->info = last->info;
        return true;
    }
    if (!pir_op_classify(op))
        return false;
    *last = (pir_last_use){last->attrs, op->attrs.dict, op->info, op->num_operands, last->follower};
    return true;
}

pir_shortcut pir_parse_plain_op(pir_text_parser *ps, pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    const char *start = lx->p;
    const char *line_start = lx->line_start;
    pir_location location = {lx->file, lx->line, (uint32_t)(start - line_start) + 1};
    plain_op plain;
    pir_shortcut outcome = read_head(ps, &plain);
    if (outcome != PIR_SHORTCUT_TAKEN || (outcome = read_rest(ps, &plain)) != PIR_SHORTCUT_TAKEN) {
        lx->p = start;
        lx->line_start = line_start;
        lx->line = location.line;
        return outcome;
    }
    pir_op *op = pir_op_create(block, NULL, plain.info, plain.num_operands, 1, location);
    if (!op)
        return PIR_SHORTCUT_FAILED;
    for (size_t i = 0; i < plain.num_operands; i++)
        pir_use_attach(pir_operand_use(op, i), plain.operands[i]);
    op->attrs = plain.attrs;
    pir_result(op, 0)->type = plain.type;
    return classify(op, plain.last) && pir_define_value(ps, plain.name, pir_result(op, 0), false)
               ? PIR_SHORTCUT_TAKEN
               : PIR_SHORTCUT_FAILED;
}
