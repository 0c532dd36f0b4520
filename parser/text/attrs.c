/* Parses attribute values. Text does not say a number's kind, so that comes from the op's row. */
#include "parser/text/parser.h"
#include "support/number.h"

#include <math.h>

static const pir_attr_slot no_slot = {.kind = PIR_ATTR_OPAQUE};

/* Until 2024, values carried their kind. */
static const pir_attr_slot old_prefixes[] = {
    {"(Int32)", PIR_ATTR_I32},
    {"(Int64)", PIR_ATTR_I64},
    {"(Index)", PIR_ATTR_INDEX},
    {"(Float)", PIR_ATTR_F32},
    {"(Double)", PIR_ATTR_F64},
    {"(Complex64)", PIR_ATTR_C64},
    {"(Complex128)", PIR_ATTR_C128},
    {"(pd_op.IntArray)", PIR_ATTR_INT_ARRAY},
    {"(pd_op.DataType)", PIR_ATTR_DTYPE},
    {"(pd_op.Place)", PIR_ATTR_PLACE},
    {"(pd_op.DataLayout)", PIR_ATTR_LAYOUT},
};

static bool is_listed(pir_span word, const char *list)
{
    for (pir_span rest = pir_span_of(list); rest.len;)
        if (pir_span_equal(word, pir_span_split(&rest, ' ')))
            return true;
    return false;
}

static pir_attr_kind kind_of_word(pir_span word)
{
    pir_dtype dtype = PIR_UNDEFINED;
    if (pir_dtype_from_name(word, &dtype) || is_listed(word, "uint16 uint32 uint64 pstring"))
        return PIR_ATTR_DTYPE;
    if (pir_is_layout(word))
        return PIR_ATTR_LAYOUT;
    return pir_span_starts_with(word, "Place(") ? PIR_ATTR_PLACE : PIR_ATTR_OPAQUE;
}

/* A Scalar is usually a float, but the text may show that this one was wider. */
static const pir_attr *make_single(pir_context *ctx, pir_span word, double real, bool is_scalar)
{
    int64_t integer = 0;
    double single = 0;
    if (!pir_parse_real(word, true, &single))
        return pir_attr_f64(ctx, real);
    if (is_scalar && fabs(real) >= 1e6 && pir_parse_int(word, &integer))
        return pir_attr_i64(ctx, integer);
    if (is_scalar && isfinite(real) && single != real &&
        (single == 0 || pir_exact_digits(real, false) > pir_exact_digits(single, true)))
        return pir_attr_f64(ctx, real);
    return pir_attr_f32(ctx, (float)single);
}

static const pir_attr *make_number(pir_context *ctx, pir_span word, double real,
                                   const pir_attr_slot *slot)
{
    if (slot->kind == PIR_ATTR_F32)
        return make_single(ctx, word, real, slot->is_scalar);
    if (pir_attr_kind_is_integer(slot->kind)) {
        int64_t integer = 0;
        bool is_whole = pir_parse_int(word, &integer);
        if (!is_whole && fabs(real) < 0x1p53 && real == trunc(real)) {
            integer = (int64_t)real;
            is_whole = true;
        }
        if (is_whole)
            return pir_attr_with_integer(
                ctx, integer == (int32_t)integer ? slot->kind : PIR_ATTR_I64, integer);
    }
    if (slot->kind == PIR_ATTR_F64 || slot->is_scalar)
        return pir_attr_f64(ctx, real);
    return pir_attr_number(ctx, word, real);
}

static bool read_complex(pir_span word, double *real, double *imag)
{
    const char *middle = pir_span_find(word, "imag:");
    size_t label = strlen("real:");
    return middle && pir_span_starts_with(word, "real:") &&
           pir_parse_real(pir_trim(pir_span_between(word.data + label, middle)), false, real) &&
           pir_parse_real(pir_span_between(middle + label, word.data + word.len), false, imag);
}

/* Anything without quotes or square brackets around it. */
static const pir_attr *parse_word(pir_lexer *lx, const pir_attr_slot *slot)
{
    pir_span word = {0};
    double real = 0;
    double imag = 0;
    bool is_plain =
        pir_is_letter(pir_peek(lx)) || pir_is_digit(pir_peek(lx)) || pir_peek(lx) == '-';
    bool is_complex = pir_span_starts_with(pir_rest(lx), "real:");
    if (!pir_take_balanced(lx, is_plain && !is_complex ? ",}] \t" : ",}]", &word))
        return NULL;
    if (!word.len) {
        pir_expected(lx, "the attribute's value");
        return NULL;
    }
    if (pir_span_is(word, "true") || pir_span_is(word, "false"))
        return pir_attr_bool(lx->ctx, word.data[0] == 't');
    if (pir_parse_real(word, false, &real))
        return make_number(lx->ctx, word, real, slot);
    if (read_complex(word, &real, &imag))
        return pir_attr_with_real(lx->ctx, slot->kind == PIR_ATTR_C64 ? slot->kind : PIR_ATTR_C128,
                                  real, imag);
    if (pir_span_is(word, "<#AttrNull>"))
        return pir_attr_null(lx->ctx);
    return pir_attr_with_text(lx->ctx, kind_of_word(word), word, NULL);
}

static bool starts_with_one_of(pir_span text, const char *list)
{
    for (pir_span rest = pir_span_of(list); rest.len;) {
        pir_span word = pir_span_split(&rest, ' ');
        if (text.len >= word.len && pir_span_equal((pir_span){text.data, word.len}, word))
            return true;
    }
    return false;
}

/* A tensor's distribution has commas between its fields and no brackets around them, and a list of
 * placements has spaces after its commas. Both are kept as they came. */
static bool at_distribution(pir_lexer *lx)
{
    pir_span rest = pir_rest(lx);
    return pir_span_starts_with(rest, "mesh_shape:") ||
           (rest.len > 1 && pir_is_letter(rest.data[1]) && rest.data[0] == '[' &&
            starts_with_one_of(rest, "[Shard( [Replicate( [Partial("));
}

static const pir_attr *parse_distribution(pir_lexer *lx)
{
    const char *start = lx->p;
    pir_span field = {0};
    while (pir_take_balanced(lx, ",}]", &field)) {
        pir_lexer ahead = *lx;
        if (*start == '[' || !pir_accept(&ahead, ',') ||
            !starts_with_one_of(pir_rest(&ahead),
                                "process_ids: dim_names: dims_mappings: partial( placements:")) {
            pir_span text = pir_span_between(start, field.data + field.len);
            pir_note_kept_text(lx, text);
            return pir_attr_with_text(lx->ctx, PIR_ATTR_OPAQUE, text, NULL);
        }
        *lx = ahead;
    }
    return NULL;
}

static const pir_attr *parse_value(pir_text_parser *ps, const pir_attr_slot *slot);

static const pir_attr *parse_list_rest(pir_text_parser *ps, const pir_attr_slot *slot)
{
    pir_lexer *lx = &ps->lx;
    bool is_int_array = slot->kind == PIR_ATTR_INT_ARRAY;
    pir_attr_slot item_slot = slot->is_array ? *slot : no_slot;
    item_slot.kind = is_int_array ? PIR_ATTR_I64 : item_slot.kind;
    item_slot.is_array = false;

    size_t first = ps->items.count;
    if (!pir_parser_nest(ps, "attributes"))
        return NULL;
    while (!pir_accept(lx, ']')) {
        if (ps->items.count > first && !pir_expect(lx, ',', "',' or ']'"))
            return NULL;
        const pir_attr *item = parse_value(ps, &item_slot);
        if (!item || !PIR_PUSH(lx->ctx, &ps->items, item))
            return NULL;
        is_int_array &= item->kind == PIR_ATTR_I64;
    }
    size_t count = ps->items.count - first;
    ps->items.count = first;
    ps->depth--;
    return pir_attr_with_items(lx->ctx, is_int_array ? PIR_ATTR_INT_ARRAY : PIR_ATTR_ARRAY,
                               count ? ps->items.items + first : NULL, count);
}

static bool at_type(pir_lexer *lx)
{
    static const char *const starts[] = {"tensor<", "builtin.tensor<", "pd_op.tensor<", "vec["};
    for (size_t i = 0; i < PIR_COUNT_OF(starts); i++)
        if (pir_span_starts_with(pir_rest(lx), starts[i]))
            return true;
    return false;
}

static const pir_attr *parse_value(pir_text_parser *ps, const pir_attr_slot *slot)
{
    pir_lexer *lx = &ps->lx;
    for (size_t i = 0; pir_peek(lx) == '(' && i < PIR_COUNT_OF(old_prefixes); i++)
        if (pir_accept_text(lx, old_prefixes[i].name) && slot->kind == PIR_ATTR_OPAQUE)
            slot = &old_prefixes[i];

    pir_span text = {0};
    if (pir_peek(lx) == '"')
        return pir_take_string(lx, &ps->string, &text)
                   ? pir_attr_with_text(lx->ctx, PIR_ATTR_STRING, text, NULL)
                   : NULL;
    if (at_distribution(lx))
        return parse_distribution(lx);
    if (pir_accept(lx, '['))
        return parse_list_rest(ps, slot);
    if (at_type(lx))
        return pir_attr_type(lx->ctx, pir_parse_type(ps));
    return parse_word(lx, slot);
}

const pir_attr *pir_parse_attr(pir_text_parser *ps)
{
    return parse_value(ps, &no_slot);
}

static bool parse_entry(pir_text_parser *ps, const pir_signature *row)
{
    pir_lexer *lx = &ps->lx;
    const char *start = pir_rest(lx).data;
    while (lx->p < lx->end && !pir_ends_attr_name(*lx->p))
        lx->p++;
    if (lx->p == start)
        return pir_expected(lx, "an attribute's name");
    if (ps->entries.count == PIR_MAX_OPERANDS)
        return pir_error_at(lx, start, "more attributes than the limit of %d", PIR_MAX_OPERANDS);
    const char *name = pir_intern(lx->ctx, pir_span_between(start, lx->p));
    if (!name || !pir_expect(lx, ':', "':' after the attribute's name"))
        return false;
    const pir_attr_slot *slot = pir_signature_attr(row, name);
    const pir_attr *value = parse_value(ps, slot ? slot : &no_slot);
    return value && PIR_PUSH(lx->ctx, &ps->entries, (pir_named_attr){name, value});
}

bool pir_parse_entries(pir_text_parser *ps, const pir_signature *row)
{
    pir_lexer *lx = &ps->lx;
    int regions = ps->depth;
    ps->depth = 0;
    ps->entries.count = 0;
    if (!pir_expect(lx, '{', "'{'"))
        return false;
    while (!pir_accept(lx, '}'))
        if ((ps->entries.count && !pir_expect(lx, ',', "',' or '}'")) || !parse_entry(ps, row))
            return false;
    ps->depth = regions;
    return true;
}
