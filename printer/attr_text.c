#include "printer/attr_text.h"

#include "ir/type.h"
#include "support/number.h"

/* Paddle escapes the quote and nothing else. */
static void put_string(pir_buffer *out, pir_span text)
{
    pir_put_char(out, '"');
    for (const char *quote; (quote = memchr(text.data, '"', text.len));) {
        pir_put_span(out, pir_span_between(text.data, quote));
        pir_put(out, "\\\"");
        text = pir_span_between(quote + 1, text.data + text.len);
    }
    pir_put_span(out, text);
    pir_put_char(out, '"');
}

static void put_real(pir_buffer *out, const pir_attr *attr, double number, bool paddle_floats)
{
    bool single = attr->kind == PIR_ATTR_F32 || attr->kind == PIR_ATTR_C64;
    pir_put_real(out, number, paddle_floats ? 6 : pir_exact_digits(number, single));
}

void pir_put_attr(pir_buffer *out, const pir_attr *attr, bool paddle_floats)
{
    switch (attr->kind) {
    case PIR_ATTR_NULL:
        pir_put(out, "<#AttrNull>");
        break;
    case PIR_ATTR_BOOL:
        pir_put(out, attr->integer ? "true" : "false");
        break;
    case PIR_ATTR_I32:
    case PIR_ATTR_I64:
    case PIR_ATTR_INDEX:
        pir_put_int(out, attr->integer);
        break;
    case PIR_ATTR_F32:
    case PIR_ATTR_F64:
        put_real(out, attr, attr->real, paddle_floats);
        break;
    case PIR_ATTR_C64:
    case PIR_ATTR_C128:
        pir_put(out, "real:");
        put_real(out, attr, attr->real, paddle_floats);
        pir_put(out, " imag:");
        put_real(out, attr, attr->imag, paddle_floats);
        break;
    case PIR_ATTR_STRING:
    case PIR_ATTR_TENSOR_NAME:
        put_string(out, pir_attr_span(attr));
        break;
    case PIR_ATTR_ARRAY:
    case PIR_ATTR_INT_ARRAY:
        pir_put_char(out, '[');
        for (size_t i = 0; i < attr->size; i++) {
            pir_put(out, i ? "," : "");
            pir_put_attr(out, attr->items[i], paddle_floats);
        }
        pir_put_char(out, ']');
        break;
    case PIR_ATTR_TYPE:
        pir_put_span(out, attr->type->text);
        break;
    default:
        pir_put_span(out, pir_attr_span(attr));
    }
}
