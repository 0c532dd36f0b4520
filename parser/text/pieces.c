/* Parses a type or an attribute that stands alone. */
#include "ir/diagnostic.h"
#include "parser/text/parser.h"

/* Returns the type, or else the attribute, that is all of `text`. */
static const void *parse_piece(pir_context *ctx, const char *text, bool is_type)
{
    if (!text) {
        pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "the text to parse is NULL");
        return NULL;
    }
    const pir_quotable *outer = ctx->quotable;
    pir_quotable source = {is_type ? "<type>" : "<attribute>", pir_span_of(text), 1};
    pir_text_parser ps = {pir_lexer_start(ctx, source.text, source.name, 1), .string.ctx = ctx};
    ctx->quotable = &source;
    const void *piece = is_type ? (const void *)pir_parse_type(&ps) : pir_parse_attr(&ps);
    if (piece && pir_rest(&ps.lx).len) {
        pir_expected(&ps.lx, is_type ? "nothing after the type" : "nothing after the attribute");
        piece = NULL;
    }
    ctx->quotable = outer;
    pir_parser_free(&ps);
    return piece;
}

const pir_type *pir_type_parse(pir_context *ctx, const char *text)
{
    return parse_piece(ctx, text, true);
}

const pir_attr *pir_attr_parse(pir_context *ctx, const char *text)
{
    return parse_piece(ctx, text, false);
}
