/* Parses a file of rules. */
#include "parser/rules/parser.h"
#include "pirkit/parse.h"

static bool parse_side(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    bool has_conditions = false;
    if (!pir_expect(lx, '{', "'{'"))
        return false;
    while (!pir_accept(lx, '}')) {
        bool ok = false;
        if (!ps->on_right && pir_accept_word(lx, "where"))
            ok = has_conditions = pir_parse_conditions(ps);
        else if (pir_peek(lx) == '(' && !has_conditions)
            ok = pir_parse_statement(ps);
        else
            pir_expected(lx, has_conditions ? "',' and another condition, or '}'"
                             : ps->on_right ? "an op such as (%y) = ..., or '}'"
                                            : "an op such as (%y) = ..., `where`, or '}'");
        if (!ok)
            return false;
    }
    return true;
}

static const void *kept(pir_rule_parser *ps, const void *items, size_t size, bool *ok)
{
    const void *copy = pir_arena_copy(&ps->rules->arena, items, size);
    *ok &= copy != NULL;
    return copy;
}

static bool keep_pattern(pir_rule_parser *ps)
{
    pir_pattern p = ps->pattern;
    bool ok = true;
    p.num_conditions = ps->conditions.count;
    p.conditions = kept(ps, ps->conditions.items, p.num_conditions * sizeof *p.conditions, &ok);
    p.left = kept(ps, p.left, p.num_left * sizeof *p.left, &ok);
    p.right = kept(ps, p.right, p.num_right * sizeof *p.right, &ok);
    p.values = kept(ps, p.values, p.num_values * sizeof *p.values, &ok);
    return ok && PIR_PUSH(ps->lx.ctx, &ps->rules->patterns, p);
}

static bool parse_rule(pir_rule_parser *ps, bool is_inexact)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    pir_pattern *p = &ps->pattern;
    *p = (pir_pattern){ps->rules,           NULL,
                       pir_locate(lx, at),  is_inexact,
                       .left = ps->ops[0],  .right = ps->ops[1],
                       .values = ps->values};
    ps->on_right = false;
    ps->num_exprs = 0;
    ps->conditions.count = 0;
    if (!(p->name = pir_take_name(lx, "the rule's name")))
        return false;
    p->moves_zero_sign = pir_accept_word(lx, "up_to_zero_sign");
    if (!parse_side(ps) || (!pir_accept_text(lx, "=>") && !pir_expected(lx, "'=>'")))
        return false;
    ps->on_right = true;
    p->num_left_values = p->num_values;
    return parse_side(ps) && pir_check_pattern(ps, at) && keep_pattern(ps);
}

static bool parse_item(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    if (pir_accept_word(lx, "op"))
        return pir_parse_declaration(lx);
    bool is_inexact = pir_accept_word(lx, "inexact");
    if (pir_accept_word(lx, "rule"))
        return parse_rule(ps, is_inexact);
    if (pir_span_starts_with(pir_rest(lx), "\xFF\xFE") ||
        pir_span_starts_with(pir_rest(lx), "\xFE\xFF"))
        return pir_error_at(lx, lx->p, "this file is in UTF-16; save it as UTF-8");
    return pir_expected(lx, is_inexact ? "`rule`" : "`rule`, `inexact rule` or `op`");
}

/* The parser is large, and little of it needs to start zeroed. */
static bool parse_all(pir_rules *rules)
{
    pir_context *ctx = rules->arena.ctx;
    const pir_quotable *outer = ctx->quotable;
    pir_rule_parser ps;
    ps.lx = pir_lexer_start(ctx, rules->source.text, rules->source.name, 1);
    ps.rules = rules;
    ps.depth = 0;
    memset(&ps.conditions, 0, sizeof ps.conditions);
    ctx->quotable = &rules->source;
    bool ok = true;
    while (ok && pir_rest(&ps.lx).len)
        ok = parse_item(&ps);
    ctx->quotable = outer;
    free(ps.conditions.items);
    return ok;
}

pir_rules *pir_rules_parse(pir_context *ctx, const char *name, const char *text, size_t len)
{
    pir_rules *rules = pir_alloc(ctx, 1, sizeof *rules);
    if (!rules)
        return NULL;
    rules->arena.ctx = ctx;
    rules->source = (pir_quotable){pir_intern(ctx, pir_span_of(name ? name : "<rules>")),
                                   {pir_arena_copy(&rules->arena, text, len), len},
                                   1};
    if (rules->source.name && rules->source.text.data && parse_all(rules))
        return rules;
    pir_rules_destroy(rules);
    return NULL;
}

pir_rules *pir_rules_load(pir_context *ctx, const char *path)
{
    size_t len = 0;
    pir_source *source = pir_source_open(ctx, path);
    const char *text = source ? pir_source_text(source, &len) : NULL;
    pir_rules *rules = source ? pir_rules_parse(ctx, pir_source_name(source), text, len) : NULL;
    pir_source_destroy(source);
    return rules;
}

void pir_rules_destroy(pir_rules *rules)
{
    if (!rules)
        return;
    free(rules->patterns.items);
    pir_arena_free(&rules->arena);
    free(rules);
}

size_t pir_rules_count(const pir_rules *rules)
{
    return rules ? rules->patterns.count : 0;
}

const char *pir_rules_name(const pir_rules *rules, size_t index)
{
    return index < pir_rules_count(rules) ? rules->patterns.items[index].name : NULL;
}
