/* Tells from their text whether two dumps can be of one program. */
#include "parser/log/reader.h"

typedef enum name_kind {
    INPUT,
    OUTPUT,
    PARAMETER,
    NUM_KINDS,
} name_kind;

/* A lowered op keeps its name in an attribute, so these are found there too. */
static const struct {
    const char *op;
    const char *key;
    name_kind kind;
} named_ops[] = {
    {"\"pd_op.data\"", "name:\"", INPUT},
    {"\"pd_op.feed\"", "name:\"", INPUT},
    {"\"pd_op.fetch\"", "name:\"", OUTPUT},
    {"\"builtin.shadow_output\"", "output_name:\"", OUTPUT},
    {"\"builtin.parameter\"", "parameter_name:\"", PARAMETER},
};

static pir_span string_attr(pir_span line, const char *key)
{
    const char *end = line.data + line.len;
    for (const char *p = line.data; (p = pir_span_find(pir_span_between(p, end), key)); p++)
        if (p > line.data && !pir_is_letter(p[-1]))
            return pir_span_between(p + strlen(key), pir_find(p + strlen(key), end, '"'));
    return (pir_span){0};
}

/* The name that the line gives to an end of the program; empty if none. */
static pir_span name_on(pir_span line, name_kind *kind)
{
    line = pir_trim(line);
    *kind = INPUT;
    if (pir_span_starts_with(line, "^kw:"))
        line = pir_trim(pir_span_after(line, strlen("^kw:")));
    if (pir_span_starts_with(line, "%kwarg_"))
        return pir_span_between(line.data,
                                pir_find_either(line.data, line.data + line.len, ' ', ','));
    for (size_t i = 0; i < PIR_COUNT_OF(named_ops); i++) {
        *kind = named_ops[i].kind;
        if (pir_span_find(line, named_ops[i].op))
            return string_attr(line, named_ops[i].key);
    }
    return (pir_span){0};
}

static bool compare_names(pir_context *ctx, pir_span first, pir_span second, bool same_scope,
                          bool *share)
{
    pir_map names[NUM_KINDS] = {0};
    bool has[NUM_KINDS] = {0};
    bool shares[NUM_KINDS] = {0};
    name_kind kind = INPUT;
    bool ok = true;
    while (ok && first.len) {
        pir_span name = name_on(pir_span_split(&first, '\n'), &kind);
        ok = !name.len || pir_map_set(ctx, &names[kind], name, ctx);
    }
    while (ok && second.len) {
        pir_span name = name_on(pir_span_split(&second, '\n'), &kind);
        has[kind] |= name.len > 0;
        shares[kind] |= name.len && pir_map_get(&names[kind], name);
    }
    bool first_has_any = false;
    bool second_has_any = false;
    *share = true;
    for (kind = INPUT; kind < NUM_KINDS; kind++) {
        bool first_has = pir_map_first(&names[kind]) != NULL;
        *share &= !first_has || !has[kind] || shares[kind];
        first_has_any |= first_has;
        second_has_any |= has[kind];
        pir_map_free(&names[kind]);
    }
    *share &= first_has_any == second_has_any || same_scope;
    return ok;
}

bool pir_share_names(const pir_log *log, const pir_found_dump *a, const pir_found_dump *b,
                     bool *share)
{
    pir_dump_text first = {0};
    pir_dump_text second = {0};
    bool ok = pir_open_dump(log, a, &first) && pir_open_dump(log, b, &second) &&
              compare_names(log->source->ctx, first.text, second.text,
                            a->dump.scope == b->dump.scope, share);
    pir_close_dump(log, a, &first);
    pir_close_dump(log, b, &second);
    return ok;
}

bool pir_is_lowered(pir_span text)
{
    return memmem(text.data, text.len, "kernel_key:", strlen("kernel_key:")) ||
           memmem(text.data, text.len, "_kernel)\"", strlen("_kernel)\""));
}
