/* Parses the lines of a rule's two sides. */
#include "ir/diagnostic.h"
#include "parser/rules/parser.h"
#include "pirkit/parse.h"

/* A line's results, which get their numbers once its operands are read. */
typedef struct result_list {
    size_t count;
    const char *names[PIR_MAX_PATTERN_OPS];
    const char *places[PIR_MAX_PATTERN_OPS];
} result_list;

static bool parse_results(pir_lexer *lx, result_list *results)
{
    results->count = 0;
    pir_accept(lx, '(');
    do {
        if (results->count == PIR_COUNT_OF(results->names))
            return pir_error_at(lx, lx->p, "more results than the limit of %zu", results->count);
        results->places[results->count] = pir_rest(lx).data;
        if ((pir_peek(lx) != '%' && !pir_expected(lx, "a result, such as %y")) ||
            !(results->names[results->count++] = pir_take_name(lx, "a name after %")))
            return false;
    } while (pir_accept(lx, ','));
    return pir_expect(lx, ')', "',' or ')'") && pir_expect(lx, '=', "'='");
}

/* The name */

static bool refuse_op_name(const pir_lexer *lx, const char *at, const char *name)
{
    const char *nearest = NULL;
    const char *dot = strchr(name, '.');
    for (size_t i = 1; i < PIR_NUM_OP_CODES; i++) {
        const char *known = pir_op_rows[i].name;
        if (!dot && strcmp(strchr(known, '.') + 1, name) == 0)
            return pir_unknown_name(lx, at, name, "lacks its dialect", known);
        nearest = pir_closer_word(name, nearest, known);
    }
    for (size_t i = 0; i < lx->ctx->op_names.capacity; i++) {
        const pir_op_info *info = lx->ctx->op_names.slots[i].item;
        nearest = info && info->row ? pir_closer_word(name, nearest, info->name.data) : nearest;
    }
    return pir_unknown_name(lx, at, name,
                            nearest ? "is not in the op table"
                                    : "is not in the op table; declare it above, with `op`",
                            nearest);
}

static bool find_row(const pir_lexer *lx, const char *at, pir_pattern_op *op)
{
    unsigned code = PIR_NO_CODE;
    if (!pir_context_op_def(lx->ctx, op->name))
        return refuse_op_name(lx, at, op->name);
    const pir_op_info *info = pir_op_info_named(lx->ctx, pir_span_of(op->name));
    /* An override with another signature is opaque. Rules are written for the built-in row. */
    const pir_op_def *builtin =
        info && info->traits & PIR_OPAQUE ? lx->ctx->hooks->find_row(op->name, &code) : NULL;
    op->row = builtin ? pir_signature_decode(lx->ctx, builtin, code) : info ? info->row : NULL;
    if (op->row && op->row->traits & PIR_CHECKED)
        return pir_error_at(lx, at,
                            "%s has regions, so a rule in text cannot name it; rules work "
                            "inside them",
                            op->name);
    return op->row != NULL;
}

static bool parse_name(pir_rule_parser *ps, pir_pattern_op *op)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    if (pir_accept(lx, '"'))
        return (op->name = pir_take_name(lx, "an op's name")) && pir_expect(lx, '"', "'\"'") &&
               find_row(lx, at, op) && (pir_peek(lx) != '[' || pir_take_bracketed(lx));
    if (!(op->name = pir_take_name(lx, "an op's name in quotes")))
        return false;
    op->traits = ps->on_right ? 0 : pir_trait_named(op->name);
    return op->traits || pir_error_at(lx, at, "an op's name goes in quotes%s",
                                      ps->on_right ? "" : ", and this is no trait such as reshape");
}

/* Operands and types */

static bool parse_operand(pir_rule_parser *ps, int *number)
{
    const char *at = pir_rest(&ps->lx).data;
    *number = PIR_NONE;
    if (pir_accept_text(&ps->lx, "<<NULL VALUE>>"))
        return true;
    size_t num_known = ps->pattern.num_values;
    if ((*number = pir_parse_pattern_value(ps, !ps->on_right)) == PIR_NONE)
        return false;
    pir_pattern_value *value = &ps->values[*number];
    if (!ps->on_right && (value->is_optional |= pir_accept(&ps->lx, '?')) &&
        (size_t)*number < num_known)
        return pir_error_at(&ps->lx, at, "%s may be absent, so the left side can have it only once",
                            value->name);
    if (ps->on_right && ps->values[*number].heir != PIR_NONE)
        *number = ps->values[*number].heir;
    else if (ps->on_right)
        ps->right_reads[*number] = at;
    return true;
}

static bool parse_operands(pir_rule_parser *ps, pir_pattern_op *op)
{
    pir_lexer *lx = &ps->lx;
    int operands[PIR_MAX_PATTERN_OPS];
    if (!pir_expect(lx, '(', "'(' and the operands"))
        return false;
    while (!pir_accept(lx, ')')) {
        if (op->is_open || op->num_operands == PIR_COUNT_OF(operands))
            return pir_expected(lx, "')'");
        if (op->num_operands && !pir_expect(lx, ',', "',' or ')'"))
            return false;
        op->is_open = !ps->on_right && pir_accept_text(lx, "...");
        if (!op->is_open && !parse_operand(ps, &operands[op->num_operands++]))
            return false;
    }
    op->operands = pir_arena_copy(&ps->rules->arena, operands, op->num_operands * sizeof *operands);
    return op->operands != NULL;
}

/* In a program any spelling is a type of some dialect. In a rule, one like this is a slip. */
static bool is_like_tensor(pir_context *ctx, pir_span text)
{
    const char *head = pir_intern(ctx, pir_span_split(&text, '<'));
    return !head || pir_closer_word(head, NULL, "tensor");
}

static bool parse_type_of(pir_rule_parser *ps, int number, bool is_kept)
{
    pir_lexer *lx = &ps->lx;
    const char *at = pir_rest(lx).data;
    pir_span text = {0};
    if (!pir_take_balanced(lx, ",) \t\r}", &text))
        return false;
    pir_diversion diversion = pir_divert_diagnostics(lx->ctx, NULL, NULL);
    const char *spelling = pir_intern(lx->ctx, text);
    const pir_type *type = spelling ? pir_type_parse(lx->ctx, spelling) : NULL;
    if (!pir_end_diversion(&diversion))
        return false;
    if (type && type->kind == PIR_TYPE_OPAQUE && is_like_tensor(lx->ctx, text))
        type = NULL;
    if (type && is_kept && number != PIR_NONE)
        ps->values[number].type = type;
    return type || pir_error_at(lx, at, "expected a type, such as tensor<-1x4xf32>");
}

/* Either half of `: (operands) -> results` may be left out. */
static bool parse_types(pir_rule_parser *ps, const pir_pattern_op *op)
{
    pir_lexer *lx = &ps->lx;
    if (pir_accept(lx, ':')) {
        if (!pir_expect(lx, '(', "'(' and the operands' types"))
            return false;
        for (size_t i = 0; i < op->num_operands; i++)
            if ((i && !pir_expect(lx, ',', "',' and a type for each operand")) ||
                !parse_type_of(ps, op->operands[i], !ps->on_right))
                return false;
        if (!pir_expect(lx, ')', "')' after a type for each operand"))
            return false;
    }
    bool has_results = pir_accept_text(lx, "->");
    for (size_t i = 0; has_results && i < op->num_results; i++)
        if ((i && !pir_expect(lx, ',', "',' and a type for each result")) ||
            !parse_type_of(ps, op->first_result + (int)i, true))
            return false;
    return true;
}

/* Definitions */

static bool define_on_left(pir_rule_parser *ps, const char *name, const char *at)
{
    int old = pir_find_pattern_value(ps, name);
    if (old != PIR_NONE)
        return pir_error_at(&ps->lx, at,
                            ps->values[old].op == PIR_NONE ? "%s is read before this defines it"
                                                           : "%s is defined twice",
                            name);
    int number = pir_add_pattern_value(ps, name, at);
    if (number != PIR_NONE)
        ps->values[number].op = (int)ps->pattern.num_left;
    return number != PIR_NONE;
}

/* `old` is the value that had the name until now. */
static bool replace_value(pir_rule_parser *ps, int old, int heir, const char *at)
{
    pir_pattern_value *value = &ps->values[old];
    if ((size_t)old >= ps->pattern.num_left_values || value->heir != PIR_NONE)
        return pir_error_at(&ps->lx, at, "%s is defined twice", value->name);
    if (value->op == PIR_NONE)
        return pir_error_at(&ps->lx, at,
                            "%s is not computed by the left side, so it cannot be replaced",
                            value->name);
    if (ps->right_reads[old])
        return pir_error_at(&ps->lx, ps->right_reads[old],
                            "%s is replaced, so the right side cannot read the old one",
                            value->name);
    value->heir = heir;
    ps->pattern.roots |= (uint64_t)1 << value->op;
    return true;
}

static bool define_results(pir_rule_parser *ps, pir_pattern_op *op, const result_list *results)
{
    op->first_result = (int)ps->pattern.num_values;
    op->num_results = results->count;
    for (size_t i = 0; i < results->count; i++) {
        const char *name = results->names[i];
        const char *at = results->places[i];
        int old = pir_find_pattern_value(ps, name);
        if (!ps->on_right
                ? !define_on_left(ps, name, at)
                : pir_add_pattern_value(ps, name, at) == PIR_NONE ||
                      (old != PIR_NONE && !replace_value(ps, old, op->first_result + (int)i, at)))
            return false;
    }
    return true;
}

/* `(%y) = %x` */
static bool parse_forwarding(pir_rule_parser *ps, const result_list *results)
{
    const char *at = results->places[0];
    int old = pir_find_pattern_value(ps, results->names[0]);
    int heir = PIR_NONE;
    if (!ps->on_right || results->count != 1)
        return pir_error_at(&ps->lx, ps->lx.p, "only on the right can one value stand for another");
    if (old == PIR_NONE)
        return pir_error_at(&ps->lx, at, "%s is no value of the left side", results->names[0]);
    return parse_operand(ps, &heir) && replace_value(ps, old, heir, at);
}

bool pir_parse_statement(pir_rule_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    size_t *count = ps->on_right ? &ps->pattern.num_right : &ps->pattern.num_left;
    result_list results;
    if (!parse_results(lx, &results))
        return false;
    if (pir_peek(lx) == '%')
        return parse_forwarding(ps, &results);
    if (*count == PIR_MAX_PATTERN_OPS)
        return pir_error_at(lx, lx->p, "more ops on one side than the limit of %zu", *count);
    pir_pattern_op *op = &ps->ops[ps->on_right][*count];
    const char *at = lx->p;
    *op = (pir_pattern_op){pir_locate(lx, at)};
    bool ok = parse_name(ps, op) && parse_operands(ps, op) && pir_parse_pattern_attrs(ps, op) &&
              define_results(ps, op, &results) && parse_types(ps, op) &&
              pir_check_pattern_op(ps, op, at);
    ++*count;
    return ok;
}
