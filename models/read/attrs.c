/* Reads attribute values. */
#include "models/read/reader.h"
#include "support/number.h"

#include <math.h>

static bool read_double(pir_json_reader *r, const pir_json *parent, const pir_json *node,
                        double *number)
{
    return pir_json_need(r, parent, node, PIR_JSON_NUMBER, "D") &&
           (pir_parse_real(node->text, false, number) ||
            pir_json_error(r, node, "this number is out of range"));
}

/* Paddle writes "NaN" and reads only "NAN". */
static const pir_attr *read_non_finite(pir_json_reader *r, const pir_json *word, pir_attr_kind kind)
{
    if (pir_span_is(word->text, "NaN") || pir_span_is(word->text, "NAN"))
        return pir_attr_with_real(r->ctx, kind, NAN, 0);
    if (pir_span_is(word->text, "INF") || pir_span_is(word->text, "-INF"))
        return pir_attr_with_real(r->ctx, kind, word->text.len == 3 ? INFINITY : -INFINITY, 0);
    pir_json_error(r, word, "expected \"INF\", \"-INF\" or \"NAN\"");
    return NULL;
}

/* `real` and `imag` are children of `parent`, or NULL. */
static const pir_attr *read_number(pir_json_reader *r, pir_attr_kind kind, const pir_json *parent,
                                   const pir_json *real, const pir_json *imag)
{
    int64_t integer = 0;
    double parts[2] = {0};
    if (kind == PIR_ATTR_BOOL) {
        if (real && (real->kind == PIR_JSON_TRUE || real->kind == PIR_JSON_FALSE))
            return pir_attr_bool(r->ctx, real->kind == PIR_JSON_TRUE);
        pir_json_error(r, real ? real : parent, "expected true or false");
        return NULL;
    }
    if (pir_attr_kind_is_integer(kind)) {
        bool ok = pir_json_int(r, parent, real, &integer) &&
                  (kind != PIR_ATTR_I32 || integer == (int32_t)integer ||
                   pir_json_error(r, real, "this integer does not fit in 32 bits"));
        return ok ? pir_attr_with_integer(r->ctx, kind, integer) : NULL;
    }
    bool ok = read_double(r, parent, real, &parts[0]) &&
              (!pir_attr_kind_is_complex(kind) || read_double(r, parent, imag, &parts[1]));
    return ok ? pir_attr_with_real(r->ctx, kind, parts[0], parts[1]) : NULL;
}

/* Paddle loads a Scalar, such as ["float32",1.5], as the plain attribute of that kind. */
static const pir_attr *read_scalar(pir_json_reader *r, const pir_json *node)
{
    static const struct {
        const char *dtype;
        pir_attr_kind kind;
    } kinds[] = {
        {"bool", PIR_ATTR_BOOL},       {"int32", PIR_ATTR_I32},   {"int64", PIR_ATTR_I64},
        {"float32", PIR_ATTR_F32},     {"float64", PIR_ATTR_F64}, {"complex64", PIR_ATTR_C64},
        {"complex128", PIR_ATTR_C128},
    };
    const pir_json *fields = pir_json_member(node, "D");
    const pir_json *dtype = pir_json_item(fields, 0);
    for (size_t i = 0; dtype && i < PIR_COUNT_OF(kinds); i++)
        if (pir_span_is(dtype->text, kinds[i].dtype))
            return read_number(r, kinds[i].kind, fields, pir_json_item(fields, 1),
                               pir_json_item(fields, 2));
    pir_json_error(r, node, "expected a Scalar such as [\"float32\",1.5]");
    return NULL;
}

static const pir_attr *read_list(pir_json_reader *r, const pir_json *node, pir_attr_kind kind,
                                 int depth)
{
    const pir_json *list = pir_json_need_member(r, node, "D", PIR_JSON_ARRAY);
    size_t first = r->items.count;
    if (!list || (depth == PIR_MAX_NESTING &&
                  !pir_json_error(r, node, "attributes nest deeper than the limit of %d", depth)))
        return NULL;
    PIR_EACH_CHILD (child, list) {
        const pir_attr *item = kind == PIR_ATTR_ARRAY
                                   ? pir_json_attr(r, child, depth + 1)
                                   : read_number(r, PIR_ATTR_I64, list, child, NULL);
        if (!item || !PIR_PUSH(r->ctx, &r->items, item))
            return NULL;
    }
    r->items.count = first;
    return pir_attr_with_items(r->ctx, kind, list->count ? r->items.items + first : NULL,
                               list->count);
}

static const pir_attr *finish_text(pir_json_reader *r, pir_attr_kind kind, const char *json_extras)
{
    if (!pir_buffer_finish(&r->text))
        return NULL;
    return pir_attr_with_text(r->ctx, kind, (pir_span){r->text.data, r->text.len}, json_extras);
}

static bool ends_word(char c)
{
    return !pir_is_letter(c) && !pir_is_digit(c);
}

static const pir_attr *read_place(pir_json_reader *r, const pir_json *node)
{
    const pir_json *fields = pir_json_need_member(r, node, "D", PIR_JSON_ARRAY);
    int64_t kind = 0;
    int64_t id = 0;
    if (!fields || !pir_json_int(r, fields, pir_json_item(fields, 0), &kind) ||
        !pir_json_int(r, fields, pir_json_item(fields, 1), &id) ||
        !pir_json_need(r, fields, pir_json_item(fields, 2), PIR_JSON_STRING, "device") ||
        !pir_json_is_name(r, pir_json_item(fields, 2), ends_word))
        return NULL;
    if (kind < 0 || kind >= PIR_NUM_PLACES || !pir_place_kinds[kind].name) {
        pir_json_error(r, fields, "%lld is not a kind of place", (long long)kind);
        return NULL;
    }
    pir_place_kind place = pir_place_kinds[kind];
    pir_span device = pir_json_item(fields, 2)->text;
    bool text_says_all = (place.has_id || id == 0) && !device.len;
    const char *json_extras = NULL;
    if (!text_says_all && !(json_extras = pir_json_start_opaque(r, node, NULL)))
        return NULL;
    r->text.len = 0;
    pir_put(&r->text, "Place(");
    pir_put_span(&r->text, place.name[0] ? pir_span_of(place.name) : device);
    if (place.has_id) {
        pir_put_char(&r->text, ':');
        pir_put_int(&r->text, id);
    }
    pir_put_char(&r->text, ')');
    return finish_text(r, PIR_ATTR_PLACE, json_extras);
}

static const pir_attr *read_word(pir_json_reader *r, const pir_json *node, pir_attr_kind kind)
{
    const pir_json *word = pir_json_need_member(r, node, "D", PIR_JSON_STRING);
    if (word && kind == PIR_ATTR_DTYPE && pir_span_is(word->text, "Undefined(ALL_DTYPE)"))
        return pir_attr_dtype(r->ctx, PIR_UNDEFINED);
    bool is_quoted = kind == PIR_ATTR_STRING || kind == PIR_ATTR_TENSOR_NAME;
    if (word && !is_quoted && !pir_span_is(word->text, "Undefined(AnyLayout)") &&
        (!pir_json_is_name(r, word, ends_word) ||
         (!word->text.len && !pir_json_error(r, word, "this name is empty"))))
        return NULL;
    return word ? pir_attr_with_text(r->ctx, kind, word->text, NULL) : NULL;
}

static const pir_attr *read_opaque(pir_json_reader *r, const pir_json *node, const pir_json *tag)
{
    bool is_op_dist = pir_span_is(tag->text, "4.a_op_dist");
    const char *json_extras = pir_json_start_opaque(r, node, is_op_dist ? NULL : tag);
    if (is_op_dist)
        pir_put_op_dist(&r->text, node);
    return json_extras ? finish_text(r, PIR_ATTR_OPAQUE, json_extras) : NULL;
}

static pir_attr_kind kind_of_tag(pir_span tag)
{
    for (int kind = 0; kind < PIR_ATTR_OPAQUE; kind++)
        if (pir_attr_tags[kind] && pir_span_is(tag, pir_attr_tags[kind]))
            return kind;
    return PIR_ATTR_OPAQUE;
}

const pir_attr *pir_json_attr(pir_json_reader *r, const pir_json *node, int depth)
{
    const pir_json *tag = pir_json_need_member(r, node, "#", PIR_JSON_STRING);
    if (!tag)
        return NULL;
    const pir_json *data = pir_json_member(node, "D");
    pir_attr_kind kind = kind_of_tag(tag->text);
    switch (kind) {
    case PIR_ATTR_NULL:
        return pir_attr_null(r->ctx);
    case PIR_ATTR_C64:
    case PIR_ATTR_C128:
        return read_number(r, kind, node, pir_json_item(data, 0), pir_json_item(data, 1));
    case PIR_ATTR_STRING:
    case PIR_ATTR_TENSOR_NAME:
    case PIR_ATTR_DTYPE:
    case PIR_ATTR_LAYOUT:
        return read_word(r, node, kind);
    case PIR_ATTR_ARRAY:
    case PIR_ATTR_INT_ARRAY:
        return read_list(r, node, kind, depth);
    case PIR_ATTR_PLACE:
        return read_place(r, node);
    case PIR_ATTR_TYPE:
        data = pir_json_need_member(r, node, "D", PIR_JSON_OBJECT);
        return pir_attr_type(r->ctx, pir_json_type(r, data, depth));
    case PIR_ATTR_OPAQUE:
        return pir_span_is(tag->text, "1.a_scalar") ? read_scalar(r, node)
                                                    : read_opaque(r, node, tag);
    default:
        if (pir_attr_kind_is_real(kind) && pir_json_member(node, "VD"))
            return read_non_finite(r, pir_json_member(node, "VD"), kind);
        return read_number(r, kind, node, data, NULL);
    }
}
