/* Names of values, their scopes, and the types that their uses state. */
#include "parser/text/parser.h"

enum {
    OUT_OF_SCOPE = 1 << 0,
    UNTYPED = 1 << 1,
};

bool pir_parse_value_name(pir_text_parser *ps, pir_value_name *name)
{
    pir_lexer *lx = &ps->lx;
    if (!pir_expect(lx, '%', "a value such as %0"))
        return false;
    const char *first = lx->p;
    const char *p = first;
    size_t number = 0;
    for (; p < lx->end && pir_is_digit(*p) && number < ps->number_limit; p++)
        number = 10 * number + (size_t)(*p - '0');
    const char *after_digits = p;
    while (p < lx->end && !pir_ends_value_name(*p))
        p++;
    if (p == first)
        return pir_error_at(lx, first - 1, "expected a number or a name after '%%'");
    bool is_number = p == after_digits && number < ps->number_limit;
    *name = (pir_value_name){pir_span_between(first - 1, p), is_number ? number : SIZE_MAX};
    lx->p = p;
    return true;
}

static pir_value *look_up(const pir_text_parser *ps, pir_value_name name)
{
    if (name.number == SIZE_MAX)
        return pir_map_get(&ps->named, name.text);
    return name.number < ps->numbered.capacity ? ps->numbered.items[name.number] : NULL;
}

static uint8_t *state_of(const pir_text_parser *ps, const pir_value *value)
{
    return &ps->value_states.items[value->index];
}

/* Adds a note to the error just reported, and returns false. */
static bool note_definition(const pir_text_parser *ps, pir_value_name name, const pir_value *value)
{
    if (!value->is_arg)
        pir_report(ps->lx.ctx, PIR_NOTE, pir_op_location(pir_defining_op(value)),
                   "%.*s is defined here", PIR_SPAN_ARGS(name.text));
    return false;
}

bool pir_define_value(pir_text_parser *ps, pir_value_name name, pir_value *value, bool untyped)
{
    pir_context *ctx = ps->lx.ctx;
    const pir_value *earlier = look_up(ps, name);
    /* Where an excerpt hides the end of a region, its op's results pass for inputs until then. */
    if (earlier && !(*state_of(ps, earlier) & OUT_OF_SCOPE) &&
        !(ps->elided_line && earlier->is_arg)) {
        pir_error_at(&ps->lx, name.text.data, "%.*s is defined twice", PIR_SPAN_ARGS(name.text));
        return note_definition(ps, name, earlier);
    }
    if (!PIR_RESERVE(ctx, &ps->value_states, (size_t)value->index + 1))
        return false;
    *state_of(ps, value) = untyped ? UNTYPED : 0;
    if (name.number == SIZE_MAX)
        return pir_map_set(ctx, &ps->named, name.text, value);
    if (!PIR_RESERVE(ctx, &ps->numbered, name.number + 1))
        return false;
    ps->numbered.items[name.number] = value;
    return true;
}

void pir_end_scope(pir_text_parser *ps, const pir_block *block)
{
    for (size_t i = 0; i < block->num_args; i++)
        *state_of(ps, block->args[i]) |= OUT_OF_SCOPE;
    PIR_EACH_OP (op, block)
        for (size_t i = 0; i < op->num_results; i++)
            *state_of(ps, pir_result(op, i)) |= OUT_OF_SCOPE;
}

static pir_value *declare_arg(pir_text_parser *ps, pir_value_name name, pir_block *block,
                              const pir_type *guess, const char *keyword)
{
    const pir_type *type = guess ? guess : pir_type_null(ps->lx.ctx);
    pir_value *arg = type ? pir_block_add_arg(block, type, keyword) : NULL;
    if (!arg || !pir_define_value(ps, name, arg, true))
        return NULL;
    if (pir_peek(&ps->lx) == '{' && !(pir_as_arg(arg)->attrs = pir_parse_arg_attrs(ps)))
        return NULL;
    return arg;
}

pir_value *pir_parse_arg(pir_text_parser *ps, pir_block *block, const pir_type *guess,
                         bool is_keyword)
{
    pir_value_name name;
    if (!pir_parse_value_name(ps, &name))
        return NULL;
    if (!is_keyword)
        return declare_arg(ps, name, block, guess, NULL);
    if (!pir_span_starts_with(name.text, "%kwarg_")) {
        pir_error_at(&ps->lx, name.text.data, "a keyword argument is named %%kwarg_NAME");
        return NULL;
    }
    size_t skipped = strlen("%kwarg_");
    const char *keyword =
        pir_intern(ps->lx.ctx, (pir_span){name.text.data + skipped, name.text.len - skipped});
    return keyword ? declare_arg(ps, name, block, guess, keyword) : NULL;
}

bool pir_add_unseen_arg(pir_text_parser *ps, pir_block *block, const pir_value *like)
{
    const pir_type *type = like ? like->type : pir_type_null(ps->lx.ctx);
    const pir_value *arg = type ? pir_block_add_arg(block, type, NULL) : NULL;
    return arg && PIR_RESERVE(ps->lx.ctx, &ps->value_states, (size_t)arg->index + 1);
}

/* What an excerpt reads from outside itself keeps its name, as in %kwarg_12. */
static pir_value *declare_input(pir_text_parser *ps, pir_value_name name)
{
    size_t skipped = pir_span_starts_with(name.text, "%kwarg_") ? strlen("%kwarg_") : 1;
    const char *keyword = pir_intern(ps->lx.ctx, pir_span_after(name.text, skipped));
    return keyword ? declare_arg(ps, name, &ps->module->body, NULL, keyword) : NULL;
}

/* As against a name that someone has typed, and may have misspelt. */
static bool is_paddles(pir_value_name name)
{
    return (name.text.len && pir_is_digit(name.text.data[name.text.len - 1])) ||
           pir_span_starts_with(name.text, "%kwarg_");
}

/* Outside `while`, a block argument is declared by its first mention, which has attributes. The
 * blocks of `if` take none, so it belongs to the nearest other. */
static pir_value *declare_mentioned_arg(pir_text_parser *ps, pir_value_name name, pir_block *block)
{
    while (block->region && pir_op_has(block->region->op, PIR_BRANCH | PIR_LOOP))
        block = block->region->op->block;
    return declare_arg(ps, name, block, NULL, NULL);
}

/* Such an argument may turn out to belong further out, when a block beside its first reads it. */
static bool move_arg_out(pir_text_parser *ps, pir_value *arg, const pir_block *reader)
{
    pir_block *home = pir_value_block(arg);
    pir_block *outer = home;
    while (outer->region && (!pir_block_is_within(reader, outer) ||
                             pir_op_has(outer->region->op, PIR_BRANCH | PIR_LOOP)))
        outer = outer->region->op->block;
    if (!home->region || pir_op_has(home->region->op, PIR_LOOP) || pir_as_arg(arg)->keyword ||
        !pir_block_take_arg(outer, arg))
        return false;
    *state_of(ps, arg) &= ~OUT_OF_SCOPE;
    return true;
}

static pir_value *resolve(pir_text_parser *ps, pir_value_name name, pir_block *block)
{
    pir_value *value = look_up(ps, name);
    if (value && !(*state_of(ps, value) & OUT_OF_SCOPE))
        return value;
    if (pir_peek(&ps->lx) == '{')
        return declare_mentioned_arg(ps, name, block);
    if (value && value->is_arg && move_arg_out(ps, value, block))
        return value;
    if (!value && ps->source->is_excerpt)
        return declare_input(ps, name);
    pir_error_at(&ps->lx, name.text.data, "%.*s is %s%s", PIR_SPAN_ARGS(name.text),
                 value ? "used outside the region that defines it" : "not defined before this use",
                 !value && is_paddles(name) ? PIR_TRY_EXCERPT : "");
    if (value)
        note_definition(ps, name, value);
    return NULL;
}

bool pir_parse_operand(pir_text_parser *ps, pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    pir_mention operand = {0};
    if (pir_peek(lx) == '<' && pir_accept_text(lx, "<<NULL VALUE>>"))
        operand.name.text = pir_span_between(lx->p - strlen("<<NULL VALUE>>"), lx->p);
    else if (!pir_parse_value_name(ps, &operand.name) ||
             !(operand.value = resolve(ps, operand.name, block)))
        return false;
    return PIR_PUSH(lx->ctx, &ps->mentions, operand);
}

bool pir_parse_operand_type(pir_text_parser *ps, const pir_mention *operand)
{
    pir_value *value = operand->value;
    const pir_type *type = pir_parse_likely_type(ps, value);
    if (!type)
        return false;
    if (!value)
        return type->kind == PIR_TYPE_NULL ||
               pir_error_at(&ps->lx, operand->name.text.data,
                            "an absent operand has the type <<NULL TYPE>>, not %s",
                            type->text.data);
    if (*state_of(ps, value) & UNTYPED) {
        *state_of(ps, value) &= ~UNTYPED;
        value->type = type;
    }
    if (type == value->type)
        return true;
    pir_error_at(&ps->lx, operand->name.text.data, "%.*s is used as %.*s but defined as %.*s",
                 PIR_SPAN_ARGS(operand->name.text), PIR_SPAN_ARGS(type->text),
                 PIR_SPAN_ARGS(value->type->text));
    return note_definition(ps, operand->name, value);
}
