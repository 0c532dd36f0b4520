/* Parses types. */
#include "parser/text/parser.h"

static bool starts_dimension(char c)
{
    return pir_is_digit(c) || c == '-';
}

/* The cursor is after `tensor<`. A tensor of an element that we do not know is opaque. */
static const pir_type *parse_tensor_rest(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *start = lx->p - strlen("tensor<");
    int64_t dims[PIR_MAX_RANK];
    size_t rank = 0;
    for (; starts_dimension(pir_peek(lx)); rank++) {
        if (rank == PIR_MAX_RANK) {
            pir_error_at(lx, lx->p, "more dimensions than the limit of %d", PIR_MAX_RANK);
            return NULL;
        }
        if (!pir_take_int(lx, &dims[rank]) || !pir_expect(lx, 'x', "'x' after a dimension"))
            return NULL;
    }
    if (!pir_is_letter(pir_peek(lx)) || pir_peek(lx) == 'x') {
        pir_expected(lx, "a dimension (-1 if unknown) or an element type such as f32");
        return NULL;
    }
    pir_dtype dtype = PIR_UNDEFINED;
    bool is_known = pir_dtype_from_element(pir_take_word(lx), &dtype);
    if (!pir_expect(lx, '>', "'>' at the end of the tensor type"))
        return NULL;
    if (is_known)
        return pir_type_tensor(lx->ctx, dtype, dims, rank);
    pir_note_kept_text(lx, pir_span_between(start, lx->p));
    return pir_type_opaque(lx->ctx, start, (size_t)(lx->p - start));
}

static bool is_spelled(const void *type, const void *text)
{
    pir_prefetch_line(type, sizeof(pir_type) + PIR_CACHE_LINE / 2); /* Its text is there. */
    return pir_span_equal(((const pir_type *)type)->text, *(const pir_span *)text);
}

static const pir_type *parse_tensor(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    const char *start = lx->p - strlen("tensor<");
    const char *close = pir_find(lx->p, lx->end, '>');
    pir_span text = pir_span_between(start, close + (close < lx->end));
    uint64_t hash = pir_hash(text.data, text.len, 0);
    const pir_type *type = pir_table_find(&ps->known_types, hash, is_spelled, &text);
    if (type) {
        lx->p = close + 1;
        return type;
    }
    type = parse_tensor_rest(ps);
    if (!type || !is_spelled(type, &text))
        return type;
    return pir_table_add(lx->ctx, &ps->known_types, hash, (void *)type) ? type : NULL;
}

static const pir_type *parse_vector_rest(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    size_t first = ps->types.count;
    if (!pir_parser_nest(ps, "types"))
        return NULL;
    while (!pir_accept(lx, ']')) {
        if (ps->types.count > first && !pir_expect(lx, ',', "',' or ']'"))
            return NULL;
        const pir_type *element = pir_parse_type(ps);
        if (!element || !PIR_PUSH(lx->ctx, &ps->types, element))
            return NULL;
    }
    size_t count = ps->types.count - first;
    ps->types.count = first;
    ps->depth--;
    return pir_type_vector(lx->ctx, count ? ps->types.items + first : NULL, count);
}

/* Other dialects' types have a dot in their name, or something in angle brackets. */
static const pir_type *parse_named_type(pir_lexer *lx)
{
    pir_dtype dtype = PIR_UNDEFINED;
    pir_span word = pir_take_word(lx);
    bool has_fields = lx->p < lx->end && *lx->p == '<';
    if (!has_fields && pir_dtype_from_element(word, &dtype))
        return pir_type_scalar(lx->ctx, dtype);
    if (!word.len || !pir_is_letter(word.data[0]) ||
        (!has_fields && !memchr(word.data, '.', word.len))) {
        lx->p = word.data;
        pir_expected(lx, "a type");
        return NULL;
    }
    if (has_fields && !pir_take_bracketed(lx))
        return NULL;
    return pir_type_opaque(lx->ctx, word.data, (size_t)(lx->p - word.data));
}

const pir_type *pir_parse_type(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    if (pir_accept_text(lx, "tensor<") || pir_accept_text(lx, "builtin.tensor<") ||
        pir_accept_text(lx, "pd_op.tensor<"))
        return parse_tensor(ps);
    if (pir_accept_text(lx, "vec["))
        return parse_vector_rest(ps);
    if (pir_accept_text(lx, "<<NULL TYPE>>"))
        return pir_type_null(lx->ctx);
    return parse_named_type(lx);
}
