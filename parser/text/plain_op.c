/* A short cut for the commonest line: an op with one result and tensor operands, with numbered
 * values, spaced as Paddle prints it. On anything else it steps back and leaves the line to ops.c,
 * so it changes the time that parsing takes and nothing else. */
#include "parser/text/parser.h"

enum {
    MAX_OPERANDS = 8,
};

typedef struct plain_op {
    pir_value_name name;
    pir_guess *guess; /* whose name is the op's */
    pir_attrs attrs;
    const pir_type *type;
    size_t num_operands;
    pir_value *operands[MAX_OPERANDS];
} plain_op;

static inline bool take_operands(const pir_text_parser *ps, pir_cursor *c, plain_op *op)
{
    for (op->num_operands = 0; !pir_skip(c, ") "); op->num_operands++) {
        size_t number = 0;
        if (op->num_operands == MAX_OPERANDS ||
            !(op->num_operands ? pir_skip(c, ", %") : pir_skip(c, "%")) ||
            !pir_take_short(c, ps->numbered.capacity, &number))
            return false;
        pir_value *value = op->operands[op->num_operands] = ps->numbered.items[number];
        if (!value || ps->value_states.items[value->index] || value->type->kind != PIR_TYPE_TENSOR)
            return false;
    }
    return c->p < c->end && *c->p == '{';
}

/* Whether the attributes are the `known` ones, but for the name attribute. */
static inline bool take_known_attrs(pir_text_parser *ps, pir_cursor *c, const pir_known_dict *known,
                                    pir_attrs *attrs)
{
    if (!known || !pir_skip_span(c, known->text.head))
        return false;
    pir_span name_attr = ps->last_name_attr;
    pir_cursor after = *c;
    if (known->text.tail.len && (!name_attr.data || !pir_skip_span(&after, name_attr) ||
                                 !pir_skip_span(&after, known->text.tail))) {
        after.p = pir_find_any(c->p, c->end, '"', '\\', '\n');
        name_attr = pir_span_between(c->p, after.p);
        if (!pir_skip_span(&after, known->text.tail))
            return false;
    }
    *c = after;
    *attrs = pir_known_attrs(ps, known, name_attr);
    return true;
}

static inline bool take_operand_types(pir_cursor *c, const plain_op *op)
{
    if (!pir_skip(c, " : ("))
        return false;
    for (size_t i = 0; i < op->num_operands; i++)
        if ((i && !pir_skip(c, ", ")) || !pir_skip_span(c, op->operands[i]->type->text))
            return false;
    return pir_skip(c, ") -> ");
}

static pir_shortcut read_head(pir_text_parser *ps, plain_op *op)
{
    pir_lexer *lx = &ps->lx;
    pir_cursor c = {lx->p, lx->end};
    if (!pir_skip(&c, "(%") || !pir_take_short(&c, ps->number_limit, &op->name.number))
        return PIR_NO_SHORTCUT;
    op->name.text = pir_span_between(lx->p + 1, c.p);
    if (!pir_skip(&c, ") = \""))
        return PIR_NO_SHORTCUT;
    pir_guess *guess = op->guess = &ps->guesses[ps->history];
    const char *name = c.p;
    if (!guess->named || !pir_skip_span(&c, guess->named->name) || !pir_skip(&c, "\" (")) {
        const char *close = c.p = pir_find_either(name, c.end, '"', '\n');
        if (!pir_skip(&c, "\" ("))
            return PIR_NO_SHORTCUT;
        *guess = (pir_guess){pir_op_info_named(lx->ctx, pir_span_between(name, close))};
        if (!guess->named)
            return PIR_SHORTCUT_FAILED;
    }
    ps->history = (ps->history << 3 ^ guess->named->index) % PIR_NUM_GUESSES;
    if (guess->named->traits & PIR_LOOP || !take_operands(ps, &c, op))
        return PIR_NO_SHORTCUT;
    lx->p = c.p;
    return PIR_SHORTCUT_TAKEN;
}

/* Steps on to the next line's first character, and returns whether that starts an op. */
static inline bool take_line_break(pir_lexer *lx)
{
    pir_cursor c = {lx->p, lx->end};
    if (!pir_skip(&c, "\n    ("))
        return false;
    lx->line++;
    lx->line_start = lx->p + 1;
    lx->p = c.p - 1;
    return true;
}

static pir_shortcut read_rest(pir_text_parser *ps, plain_op *op)
{
    pir_lexer *lx = &ps->lx;
    pir_cursor c = {lx->p, lx->end};
    if (!take_known_attrs(ps, &c, op->guess->attrs, &op->attrs)) {
        op->attrs = pir_parse_op_attrs(ps, op->guess->named->row, &op->guess->attrs);
        c.p = lx->p;
    }
    if (!op->attrs.dict)
        return PIR_SHORTCUT_FAILED;
    if (!take_operand_types(&c, op))
        return PIR_NO_SHORTCUT;
    bool keeps_type = op->num_operands && pir_skip_span(&c, op->operands[0]->type->text);
    lx->p = c.p;
    if (!(op->type = keeps_type ? op->operands[0]->type : pir_parse_type(ps)))
        return PIR_SHORTCUT_FAILED;
    return op->type->kind == PIR_TYPE_TENSOR && (take_line_break(lx) || pir_peek(lx) != '{')
               ? PIR_SHORTCUT_TAKEN
               : PIR_NO_SHORTCUT;
}

/* Plain ops that agree in name, attributes and number of operands are classified alike. */
static bool classify(pir_op *op, pir_guess *guess)
{
    if (guess->dict == op->attrs.dict && guess->num_operands == op->num_operands) {
        op->info = guess->classified;
        return true;
    }
    if (!pir_op_classify(op))
        return false;
    *guess = (pir_guess){guess->named, guess->attrs, op->info, op->attrs.dict, op->num_operands};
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
    pir_op *op = pir_op_create(block, NULL, plain.guess->named, plain.num_operands, 1, location);
    if (!op)
        return PIR_SHORTCUT_FAILED;
    for (size_t i = 0; i < plain.num_operands; i++)
        pir_use_attach(pir_operand_use(op, i), plain.operands[i]);
    pir_result(op, 0)->type = plain.type;
    return pir_give_attrs(ps, op, plain.attrs) && classify(op, plain.guess) &&
                   pir_leave_for_verifier(ps, op) &&
                   pir_define_value(ps, plain.name, pir_result(op, 0), false)
               ? PIR_SHORTCUT_TAKEN
               : PIR_SHORTCUT_FAILED;
}
