#include "models/write/values.h"

#include "support/json_string.h"
#include "support/number.h"

#include <math.h>

#define USUAL_LAYOUT "\"NCHW\",[],0"

const char *pir_put_json_text(pir_buffer *out, pir_span text)
{
    return pir_put_json_string(out, text) ? NULL : "it holds text that is not UTF-8";
}

/* Types */

static void put_element(pir_buffer *out, pir_dtype dtype)
{
    pir_put(out, "{\"#\":\"0.t_");
    pir_put(out, pir_element_tag(dtype));
    pir_put(out, "\"}");
}

static void put_tensor(pir_buffer *out, const pir_type *type)
{
    pir_put(out, "{\"#\":\"0.t_dtensor\",\"D\":[");
    put_element(out, type->dtype);
    pir_put(out, ",[");
    for (size_t i = 0; i < type->rank; i++) {
        pir_put(out, i ? "," : "");
        pir_put_int(out, type->dims[i]);
    }
    pir_put(out, "],");
    pir_put(out, type->json_extras ? type->json_extras : USUAL_LAYOUT);
    pir_put(out, "]}");
}

/* Of the types that came as text, these say enough. Paddle finds an array's shape when it runs. */
static const char *put_opaque_type(pir_buffer *out, pir_span text)
{
    pir_span rest = text;
    pir_dtype dtype = PIR_UNDEFINED;
    if (pir_span_is(text, "cf.stack") || pir_span_is(text, "cf.inlet") ||
        pir_span_is(text, "cf.outlet")) {
        pir_put_format(out, "{\"#\":\"2.t_%s\"}", text.data + strlen("cf."));
        return NULL;
    }
    if (!pir_span_is(pir_span_split(&rest, '<'), "pd_op.tensor_array") ||
        !pir_dtype_from_element(pir_span_split(&rest, '>'), &dtype))
        return "its text does not say all that a model needs of this type";
    pir_put(out, "{\"#\":\"1.t_dense_tensor_array\",\"D\":[");
    put_element(out, dtype);
    pir_put(out, ",[],\"NCHW\"]}");
    return NULL;
}

const char *pir_put_json_type(pir_buffer *out, const pir_type *type)
{
    const char *fault = NULL;
    switch (type->kind) {
    case PIR_TYPE_NULL:
        pir_put(out, "{\"#\":\"NULL\"}");
        break;
    case PIR_TYPE_SCALAR:
        put_element(out, type->dtype);
        break;
    case PIR_TYPE_TENSOR:
        put_tensor(out, type);
        break;
    case PIR_TYPE_VECTOR:
        pir_put(out, "{\"#\":\"0.t_vec\",\"D\":[");
        for (size_t i = 0; !fault && i < type->num_elements; i++) {
            pir_put(out, i ? "," : "");
            fault = pir_put_json_type(out, type->elements[i]);
        }
        pir_put(out, "]}");
        break;
    case PIR_TYPE_OPAQUE:
        if (!type->json_extras)
            return put_opaque_type(out, type->text);
        pir_put(out, type->json_extras);
    }
    return fault;
}

/* Attributes */

/* A whole number ends in ".0", so that it reads as a float. */
static void put_double(pir_buffer *out, double number)
{
    bool is_whole = number == trunc(number) && fabs(number) < 1e17;
    pir_put_real(out, number, is_whole ? 17 : pir_exact_digits(number, false));
    pir_put(out, is_whole ? ".0" : "");
}

static const char *put_place(pir_buffer *out, pir_span text)
{
    int64_t id = 0;
    pir_span_split(&text, '(');
    pir_span rest = pir_span_split(&text, ')');
    pir_span device = pir_span_split(&rest, ':');
    if (rest.len && !pir_parse_int(rest, &id))
        return "the number of its device is not an integer";
    size_t kind = 0;
    while (kind < PIR_NUM_PLACES - 1 &&
           !(pir_place_kinds[kind].name && pir_span_is(device, pir_place_kinds[kind].name)))
        kind++;
    pir_put_format(out, "[%zu,%lld,", kind, (long long)id);
    const char *fault =
        pir_put_json_text(out, kind == PIR_NUM_PLACES - 1 ? device : pir_span_of(""));
    pir_put_char(out, ']');
    return fault;
}

static const char *put_list(pir_buffer *out, const pir_attr *list)
{
    const char *fault = NULL;
    pir_put_char(out, '[');
    for (size_t i = 0; !fault && i < list->size; i++) {
        pir_put(out, i ? "," : "");
        if (list->kind == PIR_ATTR_INT_ARRAY)
            pir_put_int(out, list->items[i]->integer);
        else
            fault = pir_put_json_attr(out, list->items[i]);
    }
    pir_put_char(out, ']');
    return fault;
}

static const char *put_data(pir_buffer *out, const pir_attr *attr)
{
    if (attr->kind == PIR_ATTR_BOOL) {
        pir_put(out, attr->integer ? "true" : "false");
    } else if (pir_attr_kind_is_integer(attr->kind)) {
        pir_put_int(out, attr->integer);
    } else if (pir_attr_kind_is_real(attr->kind)) {
        put_double(out, attr->real);
    } else if (pir_attr_kind_is_complex(attr->kind)) {
        if (!isfinite(attr->real) || !isfinite(attr->imag))
            return "models have no spelling for a complex infinity or NaN";
        pir_put_char(out, '[');
        put_double(out, attr->real);
        pir_put_char(out, ',');
        put_double(out, attr->imag);
        pir_put_char(out, ']');
    } else if (pir_attr_kind_is_list(attr->kind)) {
        return put_list(out, attr);
    } else if (attr->kind == PIR_ATTR_TYPE) {
        return pir_put_json_type(out, attr->type);
    } else if (attr->kind == PIR_ATTR_PLACE) {
        return put_place(out, pir_attr_span(attr));
    } else if (attr->kind == PIR_ATTR_DTYPE && strcmp(attr->text, "Undefined") == 0) {
        pir_put(out, "\"Undefined(ALL_DTYPE)\"");
    } else {
        return pir_put_json_text(out, pir_attr_span(attr));
    }
    return NULL;
}

const char *pir_put_json_attr(pir_buffer *out, const pir_attr *attr)
{
    const char *fault = NULL;
    if ((attr->kind == PIR_ATTR_OPAQUE || attr->kind == PIR_ATTR_PLACE) && attr->json_extras) {
        pir_put(out, attr->json_extras);
        return NULL;
    }
    if (!pir_attr_tags[attr->kind])
        return "neither its text nor the op table says what kind of value it is";
    pir_put(out, "{\"#\":\"");
    pir_put(out, pir_attr_tags[attr->kind]);
    if (attr->kind == PIR_ATTR_NULL) {
        pir_put_char(out, '"');
    } else if (pir_attr_kind_is_real(attr->kind) && !isfinite(attr->real)) {
        /* Paddle writes "NaN", but reads only this. */
        pir_put_format(out, "\",\"VD\":\"%s\"",
                       isnan(attr->real) ? "NAN"
                       : attr->real < 0  ? "-INF"
                                         : "INF");
    } else {
        pir_put(out, "\",\"D\":");
        fault = put_data(out, attr);
    }
    pir_put_char(out, '}');
    return fault;
}
