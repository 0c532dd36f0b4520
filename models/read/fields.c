/* Takes fields out of the tree, and says what is missing. */
#include "ir/diagnostic.h"
#include "models/read/reader.h"
#include "support/number.h"

#include <stdio.h>

static void describe_op(const pir_json_reader *r, char *name, size_t size)
{
    uint32_t num_results = r->module->origins.num_results;
    if (r->op)
        pir_op_describe(r->op, name, size);
    else if (num_results)
        snprintf(name, size, "%.*s (after %%%u)", PIR_SPAN_ARGS(r->info->name), num_results - 1);
    else
        snprintf(name, size, "%.*s", PIR_SPAN_ARGS(r->info->name));
}

bool pir_json_error(pir_json_reader *r, const pir_json *node, const char *format, ...)
{
    char message[PIR_MAX_MESSAGE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (node->at > r->lx.p)
        pir_advance_to(&r->lx, node->at);
    if (!r->info)
        return pir_error_at(&r->lx, node->at, "%s", message);
    char name[PIR_MAX_MESSAGE];
    describe_op(r, name, sizeof name);
    return pir_error_at(&r->lx, node->at, "in %s: %s", name, message);
}

const pir_json *pir_json_need(pir_json_reader *r, const pir_json *parent, const pir_json *node,
                              pir_json_kind kind, const char *what)
{
    static const char *const names[] = {[PIR_JSON_NUMBER] = "a number",
                                        [PIR_JSON_STRING] = "a string",
                                        [PIR_JSON_ARRAY] = "a list",
                                        [PIR_JSON_OBJECT] = "an object"};
    if (node && node->kind == kind)
        return node;
    pir_json_error(r, node ? node : parent, "expected %s for \"%s\"%s", names[kind], what,
                   node ? "" : ", which is missing");
    return NULL;
}

static bool has_bytes(const void *item, const void *bytes)
{
    const pir_json_memo *memo = item;
    return pir_span_equal((pir_span){memo->bytes, memo->len}, *(const pir_span *)bytes);
}

const pir_json_memo *pir_json_find_memo(const pir_table *known, pir_span bytes)
{
    return pir_table_find(known, pir_hash(bytes.data, bytes.len, 0), has_bytes, &bytes);
}

pir_json_memo *pir_json_memo_of(pir_json_reader *r, pir_table *known, pir_span bytes)
{
    uint64_t hash = pir_hash(bytes.data, bytes.len, 0);
    pir_json_memo *memo = pir_table_find(known, hash, has_bytes, &bytes);
    if (memo || !(memo = pir_arena_alloc(&r->arena, sizeof *memo + bytes.len)))
        return memo;
    memcpy(memo->bytes, bytes.data, memo->len = bytes.len);
    return pir_table_add(r->ctx, known, hash, memo) ? memo : NULL;
}

bool pir_json_is_name(pir_json_reader *r, const pir_json *node, bool (*ends)(char))
{
    for (size_t i = 0; i < node->text.len; i++)
        if (ends(node->text.data[i]))
            return pir_json_error(r, node, "a name here cannot hold the character 0x%02X",
                                  (unsigned char)node->text.data[i]);
    return true;
}

bool pir_json_int(pir_json_reader *r, const pir_json *parent, const pir_json *node, int64_t *number)
{
    if (node && node->kind == PIR_JSON_NUMBER && pir_parse_int(node->text, number))
        return true;
    return pir_json_error(r, node ? node : parent, "expected an integer of at most 64 bits");
}

const char *pir_json_start_opaque(pir_json_reader *r, const pir_json *node, const pir_json *tag)
{
    r->text.len = 0;
    r->json_extras.len = 0;
    pir_put(&r->text, tag ? "json." : "");
    for (size_t i = 0; tag && i < tag->text.len; i++) {
        char c = tag->text.data[i];
        pir_put_char(&r->text, (char)(pir_is_letter(c) || pir_is_digit(c) ? c : '.'));
    }
    pir_put_json(&r->json_extras, node);
    return pir_buffer_finish(&r->json_extras) ? r->json_extras.data : NULL;
}
