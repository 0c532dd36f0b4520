/* Parses ops, blocks and programs. docs/text-format.md has the grammar. */
#include "parser/text/parser.h"

/* What stands before an op's operands. */
typedef struct op_head {
    pir_location location;
    const pir_op_info *info;
    int64_t id;
    size_t first; /* on ps->mentions, where its results are followed by its operands */
    size_t num_results;
} op_head;

bool pir_parser_nest(pir_text_parser *ps, const char *what)
{
    return ++ps->depth <= PIR_MAX_NESTING ||
           pir_error_at(&ps->lx, ps->lx.p - 1, "%s nest deeper than the limit of %d", what,
                        PIR_MAX_NESTING);
}

static bool parse_result_names(pir_text_parser *ps, op_head *head)
{
    pir_lexer *lx = &ps->lx;
    for (; !pir_accept(lx, ')'); head->num_results++) {
        pir_mention result = {0};
        if ((head->num_results && !pir_expect(lx, ',', "',' or ')'")) ||
            !pir_parse_value_name(ps, &result.name) || !PIR_PUSH(lx->ctx, &ps->mentions, result))
            return false;
    }
    return pir_expect(lx, '=', "'=' after the results");
}

/* Older dumps leave the quotes off some names. */
static const pir_op_info *parse_op_name(pir_lexer *lx)
{
    if (pir_is_letter(pir_peek(lx)))
        return pir_op_info_named(lx->ctx, pir_take_word(lx));
    if (!pir_expect(lx, '"', "the op's name in quotes"))
        return NULL;
    const char *start = lx->p;
    const char *close = pir_find_either(start, lx->end, '"', '\n');
    if (close == lx->end || *close != '"') {
        pir_error_at(lx, start - 1, "the op's name has no closing quote");
        return NULL;
    }
    lx->p = close + 1;
    return pir_op_info_named(lx->ctx, pir_span_between(start, close));
}

static bool parse_id(pir_lexer *lx, int64_t *id)
{
    if (!pir_accept(lx, '['))
        return true;
    const char *start = lx->p;
    if (!(pir_accept_text(lx, "id") || pir_expected(lx, "'id'")) || !pir_expect(lx, ':', "':'") ||
        !pir_take_int(lx, id))
        return false;
    if (*id < 0 || *id > INT64_MAX / 2)
        return pir_error_at(lx, start, "this id is out of range");
    return pir_expect(lx, ']', "']' after the id");
}

static bool parse_head(pir_text_parser *ps, op_head *head)
{
    pir_lexer *lx = &ps->lx;
    *head = (op_head){.location = pir_locate(lx, lx->p), .id = -1, .first = ps->mentions.count};
    return pir_check_whole(ps) &&
           pir_expect(lx, '(', "an op, which starts with its results in parentheses") &&
           parse_result_names(ps, head) && (head->info = parse_op_name(lx)) &&
           parse_id(lx, &head->id) && pir_expect(lx, '(', "'(' before the operands");
}

/* Through the closing parenthesis. */
static bool parse_operands(pir_text_parser *ps, pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    for (bool first = true; !pir_accept(lx, ')'); first = false)
        if ((!first && !pir_expect(lx, ',', "',' or ')'")) || !pir_parse_operand(ps, block))
            return false;
    return true;
}

static const pir_mention *operand_mention(const pir_text_parser *ps, const op_head *head, size_t i)
{
    return &ps->mentions.items[head->first + head->num_results + i];
}

static pir_op *create_op(pir_text_parser *ps, pir_block *block, const op_head *head)
{
    size_t num_operands = ps->mentions.count - head->first - head->num_results;
    pir_op *op =
        pir_op_create(block, NULL, head->info, num_operands, head->num_results, head->location);
    if (!op || (head->id >= 0 && !pir_op_need_extra(op)))
        return NULL;
    for (size_t i = 0; i < num_operands; i++)
        pir_use_attach(pir_operand_use(op, i), operand_mention(ps, head, i)->value);
    if (head->id >= 0)
        pir_extra(op)->id = head->id;
    if (head->id > ps->module->last_id)
        ps->module->last_id = head->id;
    return op;
}

static bool parse_operand_types(pir_text_parser *ps, const pir_op *op, const op_head *head)
{
    pir_lexer *lx = &ps->lx;
    if (!pir_expect(lx, '(', "'(' before the operand types"))
        return false;
    for (size_t i = 0; i < op->num_operands; i++)
        if ((i && !pir_expect(lx, ',', "',' and a type for the next operand")) ||
            !pir_parse_operand_type(ps, operand_mention(ps, head, i)))
            return false;
    return pir_expect(lx, ')', "')', since every operand has its type");
}

static bool parse_result_types(pir_text_parser *ps, pir_op *op)
{
    pir_lexer *lx = &ps->lx;
    if (!pir_accept_text(lx, "->"))
        return pir_expected(lx, "'->' before the result types");
    for (size_t i = 0; i < op->num_results; i++)
        if ((i && !pir_expect(lx, ',', "',' and a type for the next result")) ||
            !(pir_result(op, i)->type =
                  pir_parse_likely_type(ps, op->num_operands ? pir_operand(op, 0) : NULL)))
            return false;
    return true;
}

static bool parse_keyword_args(pir_text_parser *ps, pir_block *block)
{
    if (!pir_accept_text(&ps->lx, "^kw:"))
        return true;
    while (pir_peek(&ps->lx) == '%') {
        if (!pir_parse_arg(ps, block, NULL, true))
            return false;
        pir_accept(&ps->lx, ','); /* until 2024 */
    }
    return true;
}

static bool parse_op(pir_text_parser *ps, pir_block *block);

static bool parse_excerpt_ops(pir_text_parser *ps, pir_block *block)
{
    while (pir_find_next_op(ps, block))
        if (!parse_op(ps, block))
            return false;
    return true;
}

/* Up to a closing brace or the end of the input. */
static bool parse_ops(pir_text_parser *ps, pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    if (!parse_keyword_args(ps, block))
        return false;
    if (ps->source->is_excerpt)
        return parse_excerpt_ops(ps, block);
    while (pir_peek(lx) != '}' && lx->p < lx->end) {
        pir_prefetch(lx->p, PIR_PREFETCH_DISTANCE);
        pir_shortcut shortcut = pir_parse_plain_op(ps, block);
        if (shortcut == PIR_SHORTCUT_FAILED ||
            (shortcut == PIR_NO_SHORTCUT && !parse_op(ps, block)))
            return false;
        if (ps->module->op_limit % 4096 == 0 && !lx->has_erased)
            pir_source_release(ps->source, lx->p);
    }
    return true;
}

static pir_block *open_region(pir_text_parser *ps, pir_op *op)
{
    if (!pir_expect(&ps->lx, '{', "'{' and the op's body") || !pir_parser_nest(ps, "regions"))
        return NULL;
    ps->has_regions = true;
    return pir_region_add_block(pir_op_create_region(op));
}

/* The ops before it end only at a brace or with the input. */
static bool expect_closing_brace(pir_lexer *lx)
{
    return pir_accept(lx, '}') ||
           pir_error_at(lx, pir_end_of_text(lx),
                        "expected '}', but the input ends here" PIR_TRY_EXCERPT);
}

static bool finish_region(pir_text_parser *ps, pir_block *block)
{
    if (!block || !parse_ops(ps, block))
        return false;
    if (ps->source->is_excerpt)
        pir_skip_closing_brace(ps, block);
    else if (!expect_closing_brace(&ps->lx))
        return false;
    pir_end_scope(ps, block);
    ps->depth--;
    return true;
}

static bool starts_line(const pir_lexer *lx)
{
    return !pir_trim(pir_span_between(lx->line_start, lx->p)).len;
}

/* A trailer, `{ (shape[..], ..) }` or `{  }`, holds no op. The empty one is on its op's line,
 * unless it was wrapped. An empty region has a line for each brace, or its op's trailer after it.
 */
static bool at_trailer(pir_text_parser *ps)
{
    uint32_t line = ps->lx.line;
    if (pir_peek(&ps->lx) != '{')
        return false;
    pir_lexer ahead = ps->lx;
    ahead.p++;
    if (pir_accept(&ahead, '}')) {
        bool has_own_lines = ahead.line != ps->lx.line && starts_line(&ps->lx);
        return ahead.line == line ||
               (ps->has_trailers && !has_own_lines && pir_peek(&ahead) != '{');
    }
    return pir_accept(&ahead, '(') &&
           (pir_accept(&ahead, ')') ? pir_peek(&ahead) != '=' : pir_peek(&ahead) != '%');
}

static bool parse_trailer(pir_text_parser *ps, pir_op *op)
{
    const char *start = ps->lx.p;
    if (!pir_take_bracketed(&ps->lx) || !pir_op_need_extra(op))
        return false;
    size_t len = (size_t)(ps->lx.p - start);
    ps->has_trailers = true;
    pir_extra(op)->trailer = (pir_span){pir_arena_copy(&ps->module->arena, start, len), len};
    return pir_extra(op)->trailer.data != NULL;
}

/* Parses the regions and the trailer that follow an op's line. */
static bool parse_tail(pir_text_parser *ps, pir_op *op)
{
    pir_lexer *lx = &ps->lx;
    bool is_short = op->has_extra && pir_extra(op)->short_form;
    for (;;) {
        if (at_trailer(ps))
            return parse_trailer(ps, op);
        if (is_short ? !pir_accept_text(lx, "else") : pir_peek(lx) != '{')
            return true;
        if (!finish_region(ps, open_region(ps, op)))
            return false;
    }
}

static bool parse_loop_args(pir_text_parser *ps, const pir_op *op, pir_block *body)
{
    pir_lexer *lx = &ps->lx;
    if (ps->source->is_excerpt && pir_peek(lx) != '^') {
        for (size_t i = 1; i < op->num_operands; i++)
            if (!pir_add_unseen_arg(ps, body, pir_operand(op, i)))
                return false;
        return true;
    }
    if ((pir_peek(lx) != '^' && !pir_check_whole(ps)) ||
        !pir_expect(lx, '^', "'^' and the loop's arguments"))
        return false;
    for (size_t i = 1; i > 1 ? pir_accept(lx, ',') : pir_peek(lx) == '%'; i++) {
        const pir_value *first = i < op->num_operands ? pir_operand(op, i) : NULL;
        if (!pir_parse_arg(ps, body, first ? first->type : NULL, false))
            return false;
    }
    return true;
}

/* `"pd_op.while" (cond=%0, inputs=%1, %2) { ^%arg_0, %arg_1 ... }` states no types. Arguments and
 * results take those of the operands, until a use says otherwise. */
static pir_op *parse_loop(pir_text_parser *ps, pir_block *block, const op_head *head)
{
    pir_lexer *lx = &ps->lx;
    bool ok = (pir_accept_text(lx, "cond") || pir_expected(lx, "'cond='")) &&
              pir_expect(lx, '=', "'='") && pir_parse_operand(ps, block) &&
              pir_expect(lx, ',', "', inputs='") &&
              (pir_accept_text(lx, "inputs") || pir_expected(lx, "'inputs='")) &&
              pir_expect(lx, '=', "'='") && parse_operands(ps, block);
    pir_op *op = ok ? create_op(ps, block, head) : NULL;
    pir_block *body = op ? open_region(ps, op) : NULL;
    if (!body || !(op->attrs = pir_attrs_intern(lx->ctx, NULL, 0)).dict ||
        !parse_loop_args(ps, op, body) || !finish_region(ps, body))
        return NULL;
    for (size_t i = 0; i < op->num_results; i++)
        if (!(pir_result(op, i)->type =
                  i < body->num_args ? body->args[i]->type : pir_type_null(lx->ctx)))
            return NULL;
    return op;
}

/* `if`, `pylayer` and CINN's groups state no operand types, and open a region on their line. */
static bool parse_short_form(pir_text_parser *ps, pir_op *op, bool has_attrs)
{
    if (!pir_span_starts_with(pir_rest(&ps->lx), "->"))
        return pir_expected(&ps->lx, "':' and the op's types");
    if (!pir_op_need_extra(op))
        return false;
    pir_extra(op)->short_form = true;
    pir_extra(op)->omits_attrs = !has_attrs && !pir_op_has(op, PIR_SHORT_FORM);
    return parse_result_types(ps, op) && finish_region(ps, open_region(ps, op));
}

static pir_op *parse_usual(pir_text_parser *ps, pir_block *block, const op_head *head)
{
    pir_lexer *lx = &ps->lx;
    pir_op *op = parse_operands(ps, block) ? create_op(ps, block, head) : NULL;
    if (!op)
        return NULL;
    const pir_known_dict *seen = NULL;
    bool has_attrs = pir_peek(lx) == '{';
    pir_attrs attrs = has_attrs ? pir_parse_op_attrs(ps, head->info->row, &seen)
                                : pir_attrs_intern(lx->ctx, NULL, 0);
    if (!pir_give_attrs(ps, op, attrs))
        return NULL;
    bool ok = pir_accept(lx, ':') ? parse_operand_types(ps, op, head) && parse_result_types(ps, op)
                                  : parse_short_form(ps, op, has_attrs);
    return ok ? op : NULL;
}

static bool parse_op(pir_text_parser *ps, pir_block *block)
{
    op_head head;
    if (!parse_head(ps, &head))
        return false;
    bool is_loop = head.info->traits & PIR_LOOP;
    pir_op *op = is_loop ? parse_loop(ps, block, &head) : parse_usual(ps, block, &head);
    if (!op || !parse_tail(ps, op) || (ps->source->is_excerpt && !pir_complete_regions(op)) ||
        !pir_op_classify(op) || !pir_leave_for_verifier(ps, op))
        return false;
    for (size_t i = 0; i < head.num_results; i++)
        if (!pir_define_value(ps, ps->mentions.items[head.first + i].name, pir_result(op, i),
                              is_loop))
            return false;
    ps->mentions.count = head.first;
    return true;
}

static bool parse_excerpt(pir_text_parser *ps)
{
    if (!parse_ops(ps, &ps->module->body))
        return false;
    /* A value that was cut short has taken in the ops and braces after it. */
    if (ps->lx.kept_break.line) {
        pir_report(ps->lx.ctx, PIR_ERROR, ps->lx.kept_break,
                   "in an excerpt, a string or a bracket must close on its own line");
        return false;
    }
    pir_complete_excerpt(ps->module);
    return true;
}

static bool parse_program(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    bool has_braces = pir_accept(lx, '{');
    if (!parse_ops(ps, &ps->module->body) || (has_braces && !expect_closing_brace(lx)))
        return false;
    if (!has_braces && pir_peek(lx) == '}')
        return pir_error_at(lx, lx->p, "expected an op, found '}'" PIR_TRY_EXCERPT);
    return !pir_rest(lx).len || pir_expected(lx, "nothing after the last '}'");
}

void pir_parser_free(pir_text_parser *ps)
{
    free(ps->mentions.items);
    free(ps->types.items);
    free(ps->items.items);
    free(ps->entries.items);
    pir_buffer_free(&ps->string);
    pir_table_free(&ps->known_types);
    pir_table_free(&ps->known_dicts);
    pir_arena_free(&ps->dict_keys);
    free(ps->guesses);
    free(ps->to_check.items);
    free(ps->unnamed.items);
    free(ps->numbered.items);
    pir_map_free(&ps->named);
    free(ps->value_states.items);
}

pir_module *pir_parse_text(pir_source *source, pir_lexer lx)
{
    pir_module *module = pir_module_create(lx.ctx);
    if (!module)
        return NULL;
    module->file = lx.file;
    module->provenance.from_log = lx.has_erased;
    pir_text_parser ps = {lx, module, source, .string.ctx = lx.ctx, .dict_keys.ctx = lx.ctx};
    /* Numbers that are dense in the text index a table; it can never outgrow the text. */
    ps.number_limit = (size_t)(lx.end - lx.p) / 16 + 4096;

    lx.ctx->quotable = &source->quotable;
    ps.guesses = pir_alloc(lx.ctx, PIR_NUM_GUESSES, sizeof *ps.guesses);
    bool ok = ps.guesses && (source->is_excerpt ? parse_excerpt(&ps) : parse_program(&ps)) &&
              pir_name_ops(&ps);
    bool is_straight = !ps.has_regions && !module->body.num_args && !source->is_excerpt;
    ok = ok && (is_straight ? pir_verify_straight_line(module, ps.to_check.items, ps.to_check.count)
                            : pir_module_verify(module));
    pir_parser_free(&ps);
    pir_report_wrapping(&ps.lx, ok);
    lx.ctx->quotable = NULL;
    if (!ok)
        pir_module_destroy(module);
    return ok ? module : NULL;
}
