/* Reads types. What their text would not say, they keep as JSON extras. */
#include "models/read/reader.h"

static bool element_of(pir_span tag, pir_dtype *dtype)
{
    if (!pir_span_starts_with(tag, "0.t_"))
        return false;
    for (int i = PIR_NUM_DTYPES; i--;) {
        if (pir_span_is((pir_span){tag.data + 4, tag.len - 4}, pir_element_tag(i))) {
            *dtype = i;
            return true;
        }
    }
    return false;
}

/* The tensor that the first two fields give: an element type and dimensions. */
static const pir_type *read_shape(pir_json_reader *r, const pir_json *node)
{
    const pir_json *fields = pir_json_need_member(r, node, "D", PIR_JSON_ARRAY);
    if (!fields)
        return NULL;
    const pir_json *tag = pir_json_member(pir_json_item(fields, 0), "#");
    pir_dtype dtype = PIR_UNDEFINED;
    if (!tag || !element_of(tag->text, &dtype)) {
        pir_json_error(r, fields, "expected an element type such as \"0.t_f32\" first");
        return NULL;
    }
    const pir_json *list =
        pir_json_need(r, fields, pir_json_item(fields, 1), PIR_JSON_ARRAY, "dims");
    if (!list || (list->count > PIR_MAX_RANK &&
                  !pir_json_error(r, list, "more dimensions than the limit of %d", PIR_MAX_RANK)))
        return NULL;
    int64_t dims[PIR_MAX_RANK];
    size_t rank = 0;
    PIR_EACH_CHILD (dim, list)
        if (!pir_json_int(r, list, dim, &dims[rank++]))
            return NULL;
    return pir_type_tensor(r->ctx, dtype, dims, rank);
}

/* Its JSON extras are the fields after the dimensions, where they are not the usual ones. */
static const pir_type *read_dense(pir_json_reader *r, const pir_json *node)
{
    const pir_type *type = read_shape(r, node);
    const pir_json *fields = pir_json_member(node, "D");
    if (!type || (fields->count != 5 && !pir_json_error(r, fields, "a tensor type has 5 fields")))
        return NULL;
    const pir_json *layout = pir_json_item(fields, 2);
    const pir_json *levels = layout + layout->extent;
    const pir_json *offset = levels + levels->extent;
    if (pir_span_is(layout->text, "NCHW") && levels->kind == PIR_JSON_ARRAY && !levels->count &&
        pir_span_is(offset->text, "0"))
        return type;
    r->json_extras.len = 0;
    for (const pir_json *field = layout; field <= offset; field += field->extent) {
        pir_put(&r->json_extras, field == layout ? "" : ",");
        pir_put_json(&r->json_extras, field);
    }
    return pir_buffer_finish(&r->json_extras)
               ? pir_type_with_json_extras(r->ctx, type, r->json_extras.data)
               : NULL;
}

static const pir_type *read_vector(pir_json_reader *r, const pir_json *node, int depth)
{
    const pir_json *list = pir_json_need_member(r, node, "D", PIR_JSON_ARRAY);
    size_t first = r->types.count;
    if (!list || (depth == PIR_MAX_NESTING &&
                  !pir_json_error(r, node, "types nest deeper than the limit of %d", depth)))
        return NULL;
    PIR_EACH_CHILD (child, list) {
        const pir_type *element = pir_json_type(r, child, depth + 1);
        if (!element || !PIR_PUSH(r->ctx, &r->types, element))
            return NULL;
    }
    r->types.count = first;
    return pir_type_vector(r->ctx, list->count ? r->types.items + first : NULL, list->count);
}

/* What stands between a tensor type's angle brackets. */
static void put_shape(pir_buffer *out, const pir_type *tensor)
{
    size_t skipped = strlen("tensor<");
    pir_put_bytes(out, tensor->text.data + skipped, tensor->text.len - skipped - 1);
}

/* Puts the text of a type that we hold only as text; nothing for an unknown tag. */
static bool spell(pir_json_reader *r, const pir_json *node, pir_span tag)
{
    static const struct {
        const char *tag;
        const char *text;
    } spellings[] = {
        {"2.t_stack", "cf.stack"},
        {"2.t_inlet", "cf.inlet"},
        {"2.t_outlet", "cf.outlet"},
        {"1.t_sparse_csr_tensor", "pd_op."},
        {"1.t_dense_tensor_array", "pd_op.tensor_array<"},
        {"1.t_selected_rows", "pd_op.selectedrows<"},
        {"1.t_sparse_coo_tensor", "pd_op.sparsecootensor<"},
        {"4.t_dist_dtensor", "pd_dist.tensor<"},
    };
    const char *text = NULL;
    for (size_t i = 0; i < PIR_COUNT_OF(spellings); i++)
        text = pir_span_is(tag, spellings[i].tag) ? spellings[i].text : text;
    if (!text)
        return true;
    r->text.len = 0;
    pir_put(&r->text, text);
    if (!strchr(text, '<'))
        return true;

    const pir_json *fields = pir_json_member(node, "D");
    const pir_json *dense = pir_span_is(tag, "4.t_dist_dtensor") ? pir_json_item(fields, 0) : NULL;
    const pir_type *shape = read_shape(r, dense ? dense : node);
    if (!shape)
        return false;
    if (pir_span_is(tag, "1.t_dense_tensor_array"))
        pir_put(&r->text, pir_dtypes[shape->dtype].element);
    else
        put_shape(&r->text, shape);
    if (dense) {
        pir_put(&r->text, ", ");
        pir_put_tensor_dist(&r->text, pir_json_item(fields, 1));
    }
    pir_put_char(&r->text, '>');
    return true;
}

const pir_type *pir_json_type(pir_json_reader *r, const pir_json *node, int depth)
{
    const pir_json *tag = pir_json_need_member(r, node, "#", PIR_JSON_STRING);
    pir_dtype dtype = PIR_UNDEFINED;
    if (!tag)
        return NULL;
    if (pir_span_is(tag->text, "0.t_dtensor"))
        return read_dense(r, node);
    if (pir_span_is(tag->text, "0.t_vec"))
        return read_vector(r, node, depth);
    if (pir_span_is(tag->text, "NULL"))
        return pir_type_null(r->ctx);
    if (element_of(tag->text, &dtype))
        return pir_type_scalar(r->ctx, dtype);
    const char *json_extras = pir_json_start_opaque(r, node, tag);
    if (!json_extras || !spell(r, node, tag->text) || !pir_buffer_finish(&r->text))
        return NULL;
    return pir_type_with_json_extras(r->ctx, pir_type_opaque(r->ctx, r->text.data, r->text.len),
                                     json_extras);
}
