/* Parses the attributes of an op in a rule, and holds them against its row. */
#include "ir/diagnostic.h"
#include "parser/rules/parser.h"
#include "pirkit/parse.h"

static bool is_setting(const pir_slot *slot)
{
    return slot->kind == PIR_SLOT_SCALAR || slot->kind == PIR_SLOT_INT_ARRAY;
}

/* Inputs and parameters have flags beyond their rows, which a piece of a dump shows. */
static bool find_in_row(const pir_lexer *lx, const char *at, const pir_pattern_op *op,
                        pir_pattern_attr *attr)
{
    const pir_signature *row = op->row;
    const char *nearest = NULL;
    attr->operand = PIR_NONE;
    if (!row || (attr->slot = pir_signature_attr(row, attr->name)) || row->traits & PIR_PARAMETER)
        return true;
    for (size_t i = 0; i < row->operands.count; i++) {
        if (is_setting(&row->operands.items[i]) && row->operands.items[i].name == attr->name) {
            attr->operand = (int)i;
            return true;
        }
        if (is_setting(&row->operands.items[i]))
            nearest = pir_closer_word(attr->name, nearest, row->operands.items[i].name);
    }
    for (const char *const *mark = lx->ctx->hooks->annotations; *mark; mark++)
        if (strcmp(*mark, attr->name) == 0)
            return true;
    for (size_t i = 0; i < row->num_attrs; i++)
        nearest = pir_closer_word(attr->name, nearest, row->attrs[i].name);
    pir_unknown_name(lx, at, attr->name, "is not an attribute of this op", nearest);
    pir_note_signature(lx->ctx, op->location, row);
    return false;
}

/* Whether the text asks for nothing that a match binds. */
static bool is_literal(pir_span text)
{
    bool quoted = false;
    for (size_t i = 0; i < text.len; i++) {
        quoted ^= text.data[i] == '"';
        if (!quoted && (text.data[i] == '$' || text.data[i] == '%'))
            return false;
    }
    return true;
}

/* The value at the cursor as a dump would mean it; NULL if it is none, as `1 / 3` is. */
static bool take_literal(pir_lexer *lx, const pir_attr **literal)
{
    pir_lexer ahead = *lx;
    pir_span text = {0};
    pir_diversion diversion = pir_divert_diagnostics(lx->ctx, NULL, NULL);
    const char *spelling = pir_take_balanced(&ahead, ",}", &text) && is_literal(text)
                               ? pir_intern(lx->ctx, text)
                               : NULL;
    *literal = spelling ? pir_attr_parse(lx->ctx, spelling) : NULL;
    if (*literal && (*literal)->kind == PIR_ATTR_OPAQUE && !pir_is_letter(text.data[0]))
        *literal = NULL;
    if (*literal)
        *lx = ahead;
    return pir_end_diversion(&diversion);
}

static bool fit_literal(const pir_lexer *lx, const char *at, const pir_pattern_op *op,
                        const pir_pattern_attr *attr, const pir_attr **literal)
{
    int64_t whole = 0;
    pir_attr_slot slot = {.kind = PIR_ATTR_OPAQUE};
    if (attr->slot)
        slot = *attr->slot;
    else if (attr->operand != PIR_NONE)
        slot.kind = op->row->operands.items[attr->operand].kind == PIR_SLOT_INT_ARRAY
                        ? PIR_ATTR_INT_ARRAY
                    : (*literal)->kind == PIR_ATTR_BOOL ? PIR_ATTR_BOOL
                    : pir_attr_as_int(*literal, &whole) ? PIR_ATTR_I64
                                                        : PIR_ATTR_F64;
    if (!(*literal = pir_attr_convert(lx->ctx, &slot, *literal)))
        return false;
    return pir_attr_fits(&slot, *literal) ||
           pir_error_at(lx, at, "%s takes %s%s as '%s'%s", op->name, pir_attr_kind_name(slot.kind),
                        slot.is_array ? "[]" : "", attr->name,
                        slot.kind == PIR_ATTR_STRING ? ", in quotes" : "");
}

static const pir_expr *parse_value(pir_rule_parser *ps, const pir_pattern_op *op,
                                   const pir_pattern_attr *attr)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    const pir_attr *literal = NULL;
    pir_expr *expr = NULL;
    if (!take_literal(lx, &literal))
        return NULL;
    if (literal) {
        if (fit_literal(lx, at, op, attr, &literal) && (expr = pir_new_expr(ps, PIR_EXPR_LITERAL)))
            expr->literal = literal;
        return expr;
    }
    if (ps->on_right)
        return pir_parse_expr(ps);
    if (pir_peek(lx) == '$' && (!(expr = pir_new_expr(ps, PIR_EXPR_VARIABLE)) ||
                                (expr->number = pir_parse_variable(ps, true)) == PIR_NONE))
        return NULL;
    if (expr && (pir_peek(lx) == ',' || pir_peek(lx) == '}'))
        return expr;
    pir_error_at(
        lx, at,
        "on the left, an attribute is a literal or one $variable; say more about it after `where`");
    return NULL;
}

static bool parse_attr(pir_rule_parser *ps, const pir_pattern_op *op, pir_pattern_attr *attrs)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    pir_pattern_attr *attr = &attrs[op->num_attrs];
    *attr = (pir_pattern_attr){pir_take_name(lx, "an attribute's name")};
    for (size_t i = 0; attr->name && i < op->num_attrs; i++)
        if (attrs[i].name == attr->name)
            return pir_error_at(lx, at, "the attribute '%s' is given twice", attr->name);
    return attr->name && find_in_row(lx, at, op, attr) && pir_expect(lx, ':', "':'") &&
           (attr->value = parse_value(ps, op, attr));
}

/* The cursor is after `...`. */
static bool parse_like(pir_rule_parser *ps, pir_pattern_op *op)
{
    const char *at = pir_rest(&ps->lx).data;
    int number = pir_parse_pattern_value(ps, false);
    if (number == PIR_NONE)
        return false;
    op->like = (size_t)number < ps->pattern.num_left_values ? ps->values[number].op : PIR_NONE;
    return op->like != PIR_NONE || pir_error_at(&ps->lx, at, "no op of the left side defines this");
}

bool pir_parse_pattern_attrs(pir_rule_parser *ps, pir_pattern_op *op)
{
    pir_lexer *lx = &ps->lx;
    pir_pattern_attr attrs[PIR_MAX_PATTERN_VARIABLES];
    op->like = PIR_NONE;
    if (!pir_accept(lx, '{'))
        return true;
    if (ps->on_right && pir_accept_text(lx, "...") &&
        (!parse_like(ps, op) || (pir_peek(lx) != '}' && !pir_expect(lx, ',', "',' or '}'"))))
        return false;
    for (; !pir_accept(lx, '}'); op->num_attrs++) {
        if (op->num_attrs == PIR_COUNT_OF(attrs))
            return pir_error_at(lx, lx->p, "more attributes than the limit of %zu",
                                PIR_COUNT_OF(attrs));
        if ((op->num_attrs && !pir_expect(lx, ',', "',' or '}'")) || !parse_attr(ps, op, attrs))
            return false;
    }
    return (op->attrs = pir_arena_copy(&ps->rules->arena, attrs, op->num_attrs * sizeof *attrs));
}
