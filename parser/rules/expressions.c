/* Parses conditions and computed attributes, by precedence climbing. */
#include "parser/rules/parser.h"
#include "support/number.h"

enum {
    MAX_EXPR_DEPTH = 50,
    MAX_EXPRS = 2000, /* in one rule, which bounds the evaluator's recursion */
    UNARY_LEVEL = 4,
};

/* A longer one comes before its own start. */
static const struct {
    const char *text;
    pir_expr_kind kind;
    int level;
} operators[] = {
    {"||", PIR_EXPR_OR, 0},      {"==", PIR_EXPR_EQUAL, 1},   {"!=", PIR_EXPR_UNEQUAL, 1},
    {"~=", PIR_EXPR_NEAR, 1},    {"<=", PIR_EXPR_AT_MOST, 1}, {">=", PIR_EXPR_AT_LEAST, 1},
    {"<", PIR_EXPR_LESS, 1},     {">", PIR_EXPR_GREATER, 1},  {"+", PIR_EXPR_ADD, 2},
    {"-", PIR_EXPR_SUBTRACT, 2}, {"*", PIR_EXPR_MULTIPLY, 3}, {"/", PIR_EXPR_DIVIDE, 3},
};

static const struct {
    const char *name;
    pir_expr_kind kind;
    int num_arguments;
} functions[] = {
    {"rank", PIR_EXPR_RANK, 1},
    {"shape", PIR_EXPR_SHAPE, 1},
    {"dtype", PIR_EXPR_DTYPE, 1},
    {"value", PIR_EXPR_CONSTANT, 1},
    {"is_float", PIR_EXPR_IS_FLOAT, 1},
    {"is_integer", PIR_EXPR_IS_INTEGER, 1},
    {"is_complex", PIR_EXPR_IS_COMPLEX, 1},
    {"holds", PIR_EXPR_HOLDS, 2},
    {"fits", PIR_EXPR_FITS, 2},
    {"len", PIR_EXPR_LENGTH, 1},
    {"has", PIR_EXPR_HAS, 2},
};

pir_expr *pir_new_expr(pir_rule_parser *ps, pir_expr_kind kind)
{
    if (++ps->num_exprs > MAX_EXPRS) {
        pir_error_at(&ps->lx, ps->lx.p,
                     "the rule's expressions have more parts than the limit of %d", MAX_EXPRS);
        return NULL;
    }
    pir_expr *expr = pir_arena_alloc(&ps->rules->arena, sizeof *expr);
    if (expr)
        expr->kind = kind;
    return expr;
}

static pir_expr *literal(pir_rule_parser *ps, const pir_attr *attr)
{
    pir_expr *expr = attr ? pir_new_expr(ps, PIR_EXPR_LITERAL) : NULL;
    if (expr)
        expr->literal = attr;
    return expr;
}

static pir_expr *combine(pir_rule_parser *ps, pir_expr_kind kind, pir_expr *first, pir_expr *second)
{
    pir_expr *expr = first && second ? pir_new_expr(ps, kind) : NULL;
    if (expr) {
        expr->first = first;
        first->next = second == first ? NULL : second;
    }
    return expr;
}

static pir_expr *parse_number(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *start = lx->p;
    int64_t whole = 0;
    double real = 0;
    pir_take_word(lx);
    if ((lx->p[-1] | ' ') == 'e' && lx->p + 1 < lx->end && (*lx->p == '-' || *lx->p == '+') &&
        pir_is_digit(lx->p[1])) {
        lx->p++;
        pir_take_word(lx);
    }
    pir_span text = pir_span_between(start, lx->p);
    if (pir_parse_int(text, &whole))
        return literal(ps, pir_attr_i64(lx->ctx, whole));
    if (pir_parse_real(text, false, &real))
        return literal(ps, pir_attr_f64(lx->ctx, real));
    pir_error_at(lx, start, "'%.*s' is not a number", PIR_SPAN_ARGS(text));
    return NULL;
}

static pir_expr *parse_string(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *start = lx->p + 1;
    const char *end = pir_find_either(start, lx->end, '"', '\n');
    if (end == lx->end || *end != '"') {
        pir_error_at(lx, lx->p, "this string does not end on its line");
        return NULL;
    }
    lx->p = end + 1;
    return literal(
        ps, pir_attr_with_text(lx->ctx, PIR_ATTR_STRING, pir_span_between(start, end), NULL));
}

static pir_expr *parse_list_call(pir_rule_parser *ps, pir_expr_kind kind, int num_arguments)
{
    pir_lexer *lx = &ps->lx;
    pir_expr *list = pir_expect(lx, '(', "'('") ? pir_parse_expr(ps) : NULL;
    pir_expr *last = list;
    if (list && num_arguments == 2)
        last = pir_expect(lx, ',', "',' and a number") ? pir_parse_expr(ps) : NULL;
    return last && pir_expect(lx, ')', "')'") ? combine(ps, kind, list, last) : NULL;
}

static pir_expr *parse_call(pir_rule_parser *ps, pir_expr_kind kind, int num_values)
{
    pir_lexer *lx = &ps->lx;
    if (kind < PIR_EXPR_RANK)
        return parse_list_call(ps, kind, num_values);
    pir_expr *call = pir_expect(lx, '(', "'('") ? pir_new_expr(ps, kind) : NULL;
    pir_expr **link = call ? &call->first : NULL;
    for (int i = 0; call && i < num_values; i++, link = &(*link)->next) {
        const char *at =
            !i || pir_expect(lx, ',', "',' and a second value") ? pir_rest(lx).data : NULL;
        if (!at || !(*link = pir_new_expr(ps, PIR_EXPR_VALUE)) ||
            ((*link)->number = pir_parse_pattern_value(ps, false)) == PIR_NONE)
            return NULL;
        if (ps->on_right && (size_t)(*link)->number >= ps->pattern.num_left_values) {
            pir_error_at(lx, at, "only the values of the left side can be asked about");
            return NULL;
        }
    }
    return call && pir_expect(lx, ')', "')'") ? call : NULL;
}

static pir_expr *parse_word(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *at = lx->p;
    pir_span word = pir_take_word(lx);
    const char *name = pir_intern(lx->ctx, word);
    const char *nearest = name ? pir_closer_word(name, NULL, "one_use") : NULL;
    if (!name)
        return NULL;
    if (pir_span_is(word, "true") || pir_span_is(word, "false"))
        return literal(ps, pir_attr_bool(lx->ctx, word.data[0] == 't'));
    for (size_t i = 0; i < PIR_COUNT_OF(functions); i++) {
        if (pir_span_is(word, functions[i].name))
            return parse_call(ps, functions[i].kind, functions[i].num_arguments);
        nearest = pir_closer_word(name, nearest, functions[i].name);
    }
    for (int i = PIR_BOOL; i < PIR_NUM_DTYPES; i++) {
        if (pir_span_is(word, pir_dtypes[i].name) || pir_span_is(word, pir_dtypes[i].element))
            return literal(ps, pir_attr_dtype(lx->ctx, i));
        nearest = pir_closer_word(name, nearest, pir_dtypes[i].name);
    }
    if (pir_span_is(word, "one_use"))
        pir_error_at(lx, at, "one_use can only be a whole condition");
    else
        pir_unknown_name(lx, at, name, "is no function or element type", nearest);
    return NULL;
}

static pir_expr *parse_list(pir_rule_parser *ps)
{
    pir_expr *list = pir_new_expr(ps, PIR_EXPR_LIST);
    for (pir_expr **link = list ? &list->first : NULL; list && !pir_accept(&ps->lx, ']');
         link = &(*link)->next)
        if ((list->first && !pir_expect(&ps->lx, ',', "',' or ']'")) ||
            !(*link = pir_parse_expr(ps)))
            return NULL;
    return list;
}

static pir_expr *parse_atom(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    char first = pir_peek(lx);
    pir_expr *expr = NULL;
    if (pir_accept(lx, '('))
        return (expr = pir_parse_expr(ps)) && pir_expect(lx, ')', "')'") ? expr : NULL;
    if (pir_accept(lx, '['))
        return parse_list(ps);
    if (first == '$')
        return (expr = pir_new_expr(ps, PIR_EXPR_VARIABLE)) &&
                       (expr->number = pir_parse_variable(ps, false)) != PIR_NONE
                   ? expr
                   : NULL;
    if (first == '"')
        return parse_string(ps);
    if (pir_is_digit(first) || pir_is_letter(first))
        return pir_is_digit(first) ? parse_number(ps) : parse_word(ps);
    pir_expected(lx, first == '%' ? "a question about the value, as in value(%c) or rank(%x)"
                                  : "a number, a $variable or a function such as rank(%x)");
    return NULL;
}

static pir_expr *parse_level(pir_rule_parser *ps, int level);

static pir_expr *parse_unary(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    pir_expr *expr = NULL;
    if (pir_accept(lx, '!')) {
        expr = parse_level(ps, UNARY_LEVEL);
        return combine(ps, PIR_EXPR_NOT, expr, expr);
    }
    if (pir_accept(lx, '-')) {
        expr = parse_level(ps, UNARY_LEVEL);
        return combine(ps, PIR_EXPR_MULTIPLY, expr, literal(ps, pir_attr_i64(lx->ctx, -1)));
    }
    for (expr = parse_atom(ps); expr && pir_accept(lx, '[');) {
        expr = combine(ps, PIR_EXPR_ITEM, expr, pir_parse_expr(ps));
        expr = expr && pir_expect(lx, ']', "']'") ? expr : NULL;
    }
    return expr;
}

static pir_expr *parse_level(pir_rule_parser *ps, int level)
{
    if (++ps->depth > MAX_EXPR_DEPTH) {
        pir_error_at(&ps->lx, ps->lx.p, "this expression nests deeper than the limit of %d",
                     MAX_EXPR_DEPTH);
        return NULL;
    }
    pir_expr *expr = parse_unary(ps);
    for (size_t i = 0; expr && i < PIR_COUNT_OF(operators);) {
        if (operators[i].level < level || !pir_accept_text(&ps->lx, operators[i].text)) {
            i++;
            continue;
        }
        expr = combine(ps, operators[i].kind, expr, parse_level(ps, operators[i].level + 1));
        i = 0;
    }
    ps->depth--;
    return expr;
}

pir_expr *pir_parse_expr(pir_rule_parser *ps)
{
    return parse_level(ps, 0);
}

/* The cursor may have gone on over comments, which are no part of the condition. */
static const char *text_from(pir_context *ctx, const char *start, const char *end)
{
    pir_span text = pir_span_between(start, pir_find_either(start, end, '\n', '\r'));
    const char *comment = pir_span_find(text, "//");
    return pir_intern(ctx, pir_trim(comment ? pir_span_between(start, comment) : text));
}

static bool parse_condition(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *start = pir_rest(lx).data;
    pir_condition condition = {pir_locate(lx, start)};
    condition.test =
        pir_accept_word(lx, "one_use") ? parse_call(ps, PIR_EXPR_ONE_USE, 1) : pir_parse_expr(ps);
    if (!condition.test || !(condition.text = text_from(lx->ctx, start, lx->p)))
        return false;
    pir_expr_kind kind = condition.test->kind;
    if (pir_peek(lx) == '=' || pir_peek(lx) == '&')
        return pir_expected(lx, *lx->p == '=' ? "==" : "a comma between two conditions");
    if (kind == PIR_EXPR_LIST || (kind >= PIR_EXPR_ADD && kind <= PIR_EXPR_CONSTANT))
        return pir_error_at(lx, start, "this is neither true nor false; compare it with something");
    if (pir_accept_word(lx, "else")) {
        const pir_expr *reason =
            pir_peek(lx) == '"' || pir_expected(lx, "a reason in quotes") ? parse_string(ps) : NULL;
        if (!reason)
            return false;
        condition.reason = reason->literal->text;
    }
    return PIR_PUSH(lx->ctx, &ps->conditions, condition);
}

bool pir_parse_conditions(pir_rule_parser *ps)
{
    do {
        if (!parse_condition(ps))
            return false;
    } while (pir_accept(&ps->lx, ','));
    return true;
}
