/* Spells the attributes of distributed programs as Paddle prints them. The model's own JSON is
 * what gets saved, so a field that is missing or odd only prints as empty. */
#include "models/read/reader.h"
#include "support/number.h"

static const pir_json *field(const pir_json *node, size_t index)
{
    return pir_json_item(pir_json_member(node, "D"), index);
}

static int64_t int_of(const pir_json *node)
{
    int64_t number = 0;
    return node && pir_parse_int(node->text, &number) ? number : -1;
}

static const pir_json *list_or_empty(const pir_json *node)
{
    static const pir_json empty = {PIR_JSON_ARRAY, 0, 1};
    return node && node->kind == PIR_JSON_ARRAY ? node : &empty;
}

static void put_ints(pir_buffer *out, const char *name_attr, const pir_json *list)
{
    list = list_or_empty(list);
    pir_put_format(out, "%s:[", name_attr);
    PIR_EACH_CHILD (item, list) {
        pir_put(out, item == list + 1 ? "" : ",");
        pir_put_int(out, int_of(item));
    }
    pir_put_char(out, ']');
}

static const char *reduction_of(const pir_json *partial)
{
    static const char *const names[] = {"SUM", "MAX", "MIN", "PROD", "AVG", "ANY", "ALL"};
    uint64_t kind = (uint64_t)int_of(pir_json_item(partial, 1));
    return kind < PIR_COUNT_OF(names) ? names[kind] : "";
}

static void put_placement(pir_buffer *out, int64_t axis, const pir_json *mapping,
                          const pir_json *partials)
{
    int dim = 0;
    PIR_EACH_CHILD (partial, partials) {
        if (int_of(pir_json_item(partial, 0)) == axis) {
            pir_put_format(out, "Partial(reduce_type=%s)", reduction_of(partial));
            return;
        }
    }
    PIR_EACH_CHILD (item, mapping) {
        if (int_of(item) == axis) {
            pir_put_format(out, "Shard(dim=%d)", dim);
            return;
        }
        dim++;
    }
    pir_put(out, "Replicate()");
}

void pir_put_tensor_dist(pir_buffer *out, const pir_json *node)
{
    const pir_json *mesh = field(node, 0);
    const pir_json *mapping = list_or_empty(field(node, 1));
    const pir_json *partials = list_or_empty(field(node, 2));
    put_ints(out, "mesh_shape", field(mesh, 0));
    put_ints(out, ",process_ids", field(mesh, 1));
    put_ints(out, ",dims_mappings", mapping);
    PIR_EACH_CHILD (partial, partials)
        pir_put_format(out, "%spartial(%lld,%s)", partial == partials + 1 ? ", " : ",",
                       (long long)int_of(pir_json_item(partial, 0)), reduction_of(partial));
    pir_put(out, ", placements:[");
    for (uint32_t axis = 0; axis < list_or_empty(field(mesh, 0))->count && axis < PIR_MAX_RANK;
         axis++) {
        pir_put(out, axis ? ", " : "");
        put_placement(out, axis, mapping, partials);
    }
    pir_put_char(out, ']');
}

static void put_value_dist(pir_buffer *out, const pir_json *node)
{
    const pir_json *tag = pir_json_member(node, "#");
    if (tag && pir_span_is(tag->text, "0.a_array")) {
        const pir_json *list = list_or_empty(pir_json_member(node, "D"));
        pir_put_char(out, '[');
        PIR_EACH_CHILD (item, list) {
            pir_put(out, item == list + 1 ? "" : ",");
            put_value_dist(out, item);
        }
        pir_put_char(out, ']');
        return;
    }
    pir_put_char(out, '{');
    if (field(node, 0))
        pir_put_tensor_dist(out, node);
    else
        pir_put(out, "null");
    pir_put_char(out, '}');
}

static void put_value_dists(pir_buffer *out, const char *name_attr, const pir_json *list)
{
    int index = 0;
    PIR_EACH_CHILD (item, list) {
        pir_put_format(out, ",%s(%d):", name_attr, index++);
        put_value_dist(out, item);
    }
}

void pir_put_op_dist(pir_buffer *out, const pir_json *node)
{
    put_ints(out, "{mesh:{shape", field(field(node, 0), 0));
    put_ints(out, ",process_ids", field(field(node, 0), 1));
    pir_put_char(out, '}');
    put_value_dists(out, "operand", list_or_empty(field(node, 1)));
    put_value_dists(out, "result", list_or_empty(field(node, 2)));
    pir_put_format(out, ",chunk_id:%lld}", (long long)int_of(field(node, 3)));
}
