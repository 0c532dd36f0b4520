/* The names in a rule: of its values and its variables. */
#include "parser/rules/parser.h"

static bool continues_name(char c)
{
    return pir_is_letter(c) || pir_is_digit(c);
}

bool pir_accept_word(pir_lexer *lx, const char *word)
{
    pir_span rest = pir_rest(lx);
    size_t len = strlen(word);
    return (rest.len <= len || !continues_name(rest.data[len])) && pir_accept_text(lx, word);
}

const char *pir_take_name(pir_lexer *lx, const char *what)
{
    const char *start = pir_rest(lx).data;
    bool has_sign = pir_peek(lx) == '%' || pir_peek(lx) == '$';
    const char *end = start + has_sign;
    while (end < lx->end && (continues_name(*end) || (!has_sign && (*end == '-' || *end == '.'))))
        end++;
    if (end == start + has_sign) {
        pir_expected(lx, what);
        return NULL;
    }
    lx->p = end;
    return pir_intern(lx->ctx, pir_span_between(start, end));
}

bool pir_unknown_name(const pir_lexer *lx, const char *at, const char *name, const char *what,
                      const char *nearest)
{
    return pir_error_at(lx, at, "%.200s %s%s%s%s", name, what, nearest ? "; did you mean " : "",
                        nearest ? nearest : "", nearest ? "?" : "");
}

int pir_find_pattern_value(const pir_rule_parser *ps, const char *name)
{
    int number = (int)ps->pattern.num_values - 1;
    while (number != PIR_NONE && ps->values[number].name != name)
        number--;
    return number;
}

int pir_add_pattern_value(pir_rule_parser *ps, const char *name, const char *at)
{
    size_t number = ps->pattern.num_values;
    if (number == PIR_MAX_PATTERN_VALUES) {
        pir_error_at(&ps->lx, at, "the rule has more values than the limit of %d",
                     PIR_MAX_PATTERN_VALUES);
        return PIR_NONE;
    }
    ps->values[number] = (pir_pattern_value){name, PIR_NONE, NULL, PIR_NONE};
    ps->first_mentions[number] = at;
    ps->right_reads[number] = NULL;
    return (int)ps->pattern.num_values++;
}

int pir_parse_pattern_value(pir_rule_parser *ps, bool binds)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    const char *name = pir_peek(lx) == '%' || pir_expected(lx, "a value, such as %x")
                           ? pir_take_name(lx, "a name after %")
                           : NULL;
    int number = name ? pir_find_pattern_value(ps, name) : PIR_NONE;
    if (!name || number != PIR_NONE)
        return number;
    if (binds)
        return pir_add_pattern_value(ps, name, at);
    const char *nearest = NULL;
    for (size_t i = 0; i < ps->pattern.num_values; i++)
        nearest = pir_closer_word(name, nearest, ps->values[i].name);
    pir_unknown_name(lx, at, name, "is not bound by the lines above", nearest);
    return PIR_NONE;
}

int pir_parse_variable(pir_rule_parser *ps, bool binds)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    const char *name = pir_take_name(lx, "a name after $");
    const char *nearest = NULL;
    size_t *count = &ps->pattern.num_variables;
    if (!name)
        return PIR_NONE;
    for (size_t i = 0; i < *count; i++) {
        if (ps->variables[i] == name)
            return (int)i;
        nearest = pir_closer_word(name, nearest, ps->variables[i]);
    }
    if (binds && *count < PIR_MAX_PATTERN_VARIABLES) {
        ps->variables[*count] = name;
        return (int)(*count)++;
    }
    if (binds)
        pir_error_at(lx, at, "the rule has more variables than the limit of %d",
                     PIR_MAX_PATTERN_VARIABLES);
    else
        pir_unknown_name(lx, at, name, "is not bound by an attribute on the left", nearest);
    return PIR_NONE;
}
