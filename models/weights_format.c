#include "models/weights_format.h"

#include "ir/diagnostic.h"
#include "parser/unreadable.h"

enum {
    DTYPE_FIELD = 0x08,
    DIM_FIELD = 0x10,
};

/* Paddle's VarType, plus one. */
static const uint8_t type_codes[PIR_NUM_DTYPES] = {
    [PIR_BOOL] = 1, [PIR_I16] = 2,   [PIR_I32] = 3,       [PIR_I64] = 4,     [PIR_F16] = 5,
    [PIR_F32] = 6,  [PIR_F64] = 7,   [PIR_U8] = 21,       [PIR_I8] = 22,     [PIR_BF16] = 23,
    [PIR_C64] = 24, [PIR_C128] = 25, [PIR_F8E4M3FN] = 33, [PIR_F8E5M2] = 34,
};

/* Reading */

static bool take(pir_span *rest, uint64_t size, pir_span *taken)
{
    if (size > rest->len)
        return false;
    *taken = (pir_span){rest->data, size};
    *rest = (pir_span){rest->data + size, rest->len - size};
    return true;
}

static bool take_integer(pir_span *rest, size_t size, uint64_t *number)
{
    pir_span bytes;
    if (!take(rest, size, &bytes))
        return false;
    for (*number = 0; size--;)
        *number = *number << 8 | (uint8_t)bytes.data[size];
    return true;
}

static bool take_varint(pir_span *rest, uint64_t *number)
{
    uint64_t byte = 0x80;
    *number = 0;
    for (int shift = 0; byte & 0x80; shift += 7) {
        if (shift > 63 || !take_integer(rest, 1, &byte))
            return false;
        *number |= (byte & 0x7F) << shift;
    }
    return true;
}

static bool take_description(pir_span *rest, pir_span *description)
{
    uint64_t version = 0;
    uint64_t levels = 0;
    uint64_t size = 0;
    if (!take_integer(rest, 4, &version) || version || !take_integer(rest, 8, &levels))
        return false;
    for (; levels; levels--)
        if (!take_integer(rest, 8, &size) || !take(rest, size, description))
            return false;
    return take_integer(rest, 4, &version) && !version && take_integer(rest, 4, &size) &&
           take(rest, size, description);
}

static bool decode_description(pir_span text, pir_dtype *dtype, pir_ints *dims)
{
    *dtype = PIR_UNDEFINED;
    dims->count = 0;
    for (uint64_t field, number; text.len;) {
        if (!take_varint(&text, &field) || !take_varint(&text, &number))
            return false;
        if (field == DIM_FIELD && dims->count < PIR_MAX_RANK)
            dims->items[dims->count++] = (int64_t)number;
        else if (field != DTYPE_FIELD)
            return false;
        for (int i = 0; field == DTYPE_FIELD && i < PIR_NUM_DTYPES; i++)
            if (type_codes[i] && type_codes[i] - 1U == number)
                *dtype = i;
    }
    return *dtype != PIR_UNDEFINED;
}

typedef PIR_VECTOR(pir_kept_weight) record_list;

static bool read_record(pir_context *ctx, const char *path, pir_span file, pir_span *rest,
                        record_list *records)
{
    const char *start = rest->data;
    pir_span description;
    pir_span data;
    pir_dtype dtype = PIR_UNDEFINED;
    pir_ints dims;
    if (start == file.data && pir_wrapping_of(file))
        return PIR_FAIL(ctx, (pir_location){path}, "%s", pir_wrapping_of(file));
    if (!take_description(rest, &description) || !decode_description(description, &dtype, &dims))
        return PIR_FAIL(ctx, (pir_location){path},
                        "record %zu, at byte %td, is cut short or is not a tensor",
                        records->count + 1, start - file.data);
    const pir_type *type = pir_type_tensor(ctx, dtype, dims.items, dims.count);
    if (!type)
        return false;
    int64_t size = pir_type_numel(type);
    if (size < 0 || PIR_MUL_OVERFLOWS(size, pir_dtype_size(dtype), &size) ||
        !take(rest, (uint64_t)size, &data))
        return PIR_FAIL(ctx, (pir_location){path},
                        "record %zu, at byte %td, is cut short: %zu bytes do not hold a %s",
                        records->count + 1, start - file.data, rest->len, type->text.data);
    return PIR_PUSH(
        ctx, records,
        (pir_kept_weight){{NULL, type, data.data, data.len}, pir_span_between(start, data.data)});
}

/* Lowered and distributed tensors are opaque to us, and are trusted. */
bool pir_weight_fits(const pir_type *declared, const pir_type *stored)
{
    bool fits = declared->dtype == stored->dtype && declared->rank == stored->rank;
    for (size_t i = 0; fits && i < stored->rank; i++)
        fits = declared->dims[i] < 0 || declared->dims[i] == stored->dims[i];
    return fits || declared->kind == PIR_TYPE_OPAQUE;
}

static bool pair_up(const pir_module *module, const char *path, const record_list *records,
                    pir_stored_list *list)
{
    if (!pir_list_stored(module, false, list))
        return false;
    size_t num_parameters = list->count;
    if (records->count > num_parameters && !pir_list_stored(module, true, list))
        return false;
    if (records->count != list->count)
        return PIR_FAIL(module->ctx, (pir_location){path},
                        "these weights do not fit the model: they have %zu record%s, and it has "
                        "%zu stored parameter%s",
                        records->count, pir_plural(records->count), num_parameters,
                        pir_plural(num_parameters));
    for (size_t i = 0; i < list->count; i++) {
        const pir_type *declared = pir_result(list->items[i].op, 0)->type;
        const pir_type *stored = records->items[i].weight.type;
        list->items[i].record = records->items[i];
        if (!pir_weight_fits(declared, stored))
            return PIR_FAIL(module->ctx, (pir_location){path},
                            "these weights do not fit the model: record %zu is a %s, and the "
                            "parameter %.*s is a %s",
                            i + 1, stored->text.data, PIR_SPAN_ARGS(list->items[i].name),
                            declared->text.data);
    }
    return true;
}

bool pir_match_records(const pir_module *module, const char *path, pir_span file,
                       pir_stored_list *list)
{
    record_list records = {0};
    bool ok = true;
    for (pir_span rest = file; ok && rest.len;)
        ok = read_record(module->ctx, path, file, &rest, &records);
    ok = ok && pair_up(module, path, &records, list);
    free(records.items);
    return ok;
}

bool pir_match_one_record(const char *path, pir_span file, pir_stored *stored)
{
    pir_context *ctx = pir_op_context(stored->op);
    const pir_type *declared = pir_result(stored->op, 0)->type;
    record_list records = {0};
    pir_span rest = file;
    bool ok = read_record(ctx, path, file, &rest, &records);
    if (ok)
        stored->record = records.items[0];
    free(records.items);
    if (!ok || (!rest.len && pir_weight_fits(declared, stored->record.weight.type)))
        return ok;
    return PIR_FAIL(ctx, (pir_location){path}, "this holds a %s%s, and the parameter is a %s",
                    stored->record.weight.type->text.data, rest.len ? " and more" : "",
                    declared->text.data);
}

/* Writing */

static char *encode_field(char *out, char field, uint64_t number)
{
    *out++ = field;
    for (; number > 0x7F; number >>= 7)
        *out++ = (char)(number | 0x80);
    *out++ = (char)number;
    return out;
}

bool pir_put_record_header(pir_buffer *out, const pir_type *type)
{
    char description[11 * (PIR_MAX_RANK + 1)];
    char *end = encode_field(description, DTYPE_FIELD, type_codes[type->dtype] - 1U);
    for (size_t i = 0; i < type->rank; i++)
        end = encode_field(end, DIM_FIELD, (uint64_t)type->dims[i]);
    size_t len = (size_t)(end - description);
    pir_put_repeated(out, '\0', 16); /* two versions, and no levels of detail */
    pir_put_bytes(out, (char[]){(char)len, (char)(len >> 8), 0, 0}, 4);
    pir_put_bytes(out, description, len);
    return type_codes[type->dtype] != 0;
}
