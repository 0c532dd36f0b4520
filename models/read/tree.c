#include "models/read/tree.h"

#include "support/json_string.h"

#include <setjmp.h>
#include <yajl/yajl_parse.h>

enum {
    /* A region is six levels of JSON, and an attribute in an array two. */
    MAX_JSON_DEPTH = 8 * PIR_MAX_NESTING + 32,
    MAX_KEYS = 64, /* that are checked for repeats; no object of a model has ten */
    MAX_PIECE = 1 << 20,
};

typedef struct builder {
    pir_lexer lx;
    pir_json_visit_fn *visit;
    pir_json_skip_fn *skip;
    void *user;
    const char *piece; /* that yajl has been given last */
    const char *after_forgotten;
    yajl_handle parser;
    pir_arena arena; /* for yajl, and for strings that had escapes */
    jmp_buf out_of_memory;
    PIR_VECTOR(pir_json) nodes;
    pir_span key;
    size_t depth;
    size_t open[MAX_JSON_DEPTH];
    uint64_t keys_met[MAX_JSON_DEPTH]; /* in each open object, a bit for the hash of each */
} builder;

const pir_json *pir_json_item(const pir_json *array, size_t index)
{
    if (array && array->kind == PIR_JSON_ARRAY)
        PIR_EACH_CHILD (child, array)
            if (index-- == 0)
                return child;
    return NULL;
}

static void put_child(pir_buffer *out, const pir_json *parent, const pir_json *child, bool is_first)
{
    pir_put(out, is_first ? "" : ",");
    if (parent->kind == PIR_JSON_OBJECT) {
        pir_put_json_string(out, child->key);
        pir_put_char(out, ':');
    }
    pir_put_json(out, child);
}

void pir_put_json(pir_buffer *out, const pir_json *node)
{
    static const char *const literals[] = {"null", "false", "true"};
    if (node->kind <= PIR_JSON_TRUE) {
        pir_put(out, literals[node->kind]);
    } else if (node->kind == PIR_JSON_NUMBER) {
        pir_put_span(out, node->text);
    } else if (node->kind == PIR_JSON_STRING) {
        pir_put_json_string(out, node->text);
    } else {
        const pir_json *tag = pir_json_member(node, "#");
        size_t done = 0;
        pir_put_char(out, node->kind == PIR_JSON_ARRAY ? '[' : '{');
        if (tag)
            put_child(out, node, tag, done++ == 0);
        PIR_EACH_CHILD (child, node)
            if (child != tag)
                put_child(out, node, child, done++ == 0);
        pir_put_char(out, node->kind == PIR_JSON_ARRAY ? ']' : '}');
    }
}

/* yajl does not check its allocations, so a failed one jumps out. All it has is in the arena. */
static void *allocate(void *user, size_t size)
{
    builder *b = user;
    size_t *memory = pir_arena_alloc(&b->arena, sizeof size + size);
    if (!memory)
        longjmp(b->out_of_memory, 1);
    *memory = size;
    return memory + 1;
}

static void *reallocate(void *user, void *old, size_t size)
{
    void *grown = allocate(user, size);
    size_t old_size = old ? ((size_t *)old)[-1] : 0;
    return old ? memcpy(grown, old, old_size < size ? old_size : size) : grown;
}

static void keep(void *user, void *old)
{
    (void)user, (void)old;
}

static const char *last_byte_read(const builder *b)
{
    size_t count = yajl_get_bytes_consumed(b->parser);
    return b->piece + count - (count > 0);
}

static bool report(builder *b, const char *at, const char *message)
{
    pir_advance_to(&b->lx, at);
    return pir_error_at(&b->lx, at, "%s", message);
}

/* Whether the escape at `p`, which yajl has checked, is \uD followed by one of `digits`. */
static bool is_surrogate(const char *p, const char *digits)
{
    return p[0] == '\\' && p[1] == 'u' && (p[2] == 'd' || p[2] == 'D') && strchr(digits, p[3]);
}

/* yajl would turn half a pair into some other character. */
static bool has_whole_surrogates(builder *b, const char *close)
{
    const char *p = close - 1;
    while (p > b->lx.p && (*p != '"' || p[-1] == '\\'))
        p--;
    for (; (p = pir_find(p, close, '\\')) < close; p += 2) {
        if (is_surrogate(p, "89abAB") && is_surrogate(p + 6, "cdefCDEF"))
            p += 6;
        else if (is_surrogate(p, "89abABcdefCDEF"))
            return report(b, p, "this is not valid JSON: the escape is half of a surrogate pair");
    }
    return true;
}

/* Text with escapes, or that spans two pieces, is in yajl's own buffer, which it will reuse. */
static inline pir_span lasting(builder *b, const void *text, size_t len)
{
    if ((uintptr_t)text >= (uintptr_t)b->lx.p && (uintptr_t)text < (uintptr_t)b->lx.end)
        return (pir_span){text, len};
    bool is_whole = has_whole_surrogates(b, last_byte_read(b));
    return (pir_span){is_whole ? pir_arena_copy(&b->arena, text, len) : NULL, len};
}

static int add_node(builder *b, pir_json_kind kind, pir_span text)
{
    if (b->depth)
        b->nodes.items[b->open[b->depth - 1]].count++;
    return text.data &&
           PIR_PUSH(b->lx.ctx, &b->nodes, (pir_json){kind, 0, 1, b->key, text, last_byte_read(b)});
}

static int on_null(void *b)
{
    return add_node(b, PIR_JSON_NULL, pir_span_of(""));
}

static int on_boolean(void *b, int value)
{
    return add_node(b, value ? PIR_JSON_TRUE : PIR_JSON_FALSE, pir_span_of(""));
}

static int on_number(void *b, const char *text, size_t len)
{
    return add_node(b, PIR_JSON_NUMBER, lasting(b, text, len));
}

static int on_string(void *b, const unsigned char *text, size_t len)
{
    return add_node(b, PIR_JSON_STRING, lasting(b, text, len));
}

/* Paddle would read the last of two members with one key, and we the first. */
static bool is_new_key(builder *b)
{
    uint64_t bit = UINT64_C(1) << (b->key.len ? (b->key.data[0] + 3 * b->key.len) & 63 : 0);
    bool may_repeat = b->keys_met[b->depth - 1] & bit;
    b->keys_met[b->depth - 1] |= bit;
    if (!may_repeat)
        return true;
    const pir_json *object = &b->nodes.items[b->open[b->depth - 1]];
    const pir_json *end = b->nodes.items + b->nodes.count;
    for (const pir_json *c = object + 1; object->count < MAX_KEYS && c < end; c += c->extent)
        if (pir_span_equal(c->key, b->key))
            return report(b, last_byte_read(b), "this key is given twice in one object");
    return true;
}

static int on_key(void *user, const unsigned char *text, size_t len)
{
    builder *b = user;
    b->key = lasting(b, text, len);
    return b->key.data && is_new_key(b);
}

static int open_node(builder *b, pir_json_kind kind)
{
    if (b->depth == MAX_JSON_DEPTH)
        return report(b, last_byte_read(b),
                      "the JSON nests deeper than any model within the limits");
    if (!add_node(b, kind, pir_span_of("")))
        return false;
    b->keys_met[b->depth] = 0;
    b->open[b->depth++] = b->nodes.count - 1;
    return true;
}

static int on_array(void *b)
{
    return open_node(b, PIR_JSON_ARRAY);
}

static int on_object(void *b)
{
    return open_node(b, PIR_JSON_OBJECT);
}

static int on_array_end(void *user)
{
    builder *b = user;
    size_t index = b->open[--b->depth];
    b->nodes.items[index].extent = b->nodes.count - index;
    return true;
}

static int on_object_end(void *user)
{
    builder *b = user;
    const pir_json *path[PIR_JSON_VISIT_DEPTH + 1];
    bool forget = false;
    on_array_end(b);
    pir_json *object = &b->nodes.items[b->open[b->depth]];
    object->size = (size_t)(last_byte_read(b) - object->at) + 1;
    if (b->depth > PIR_JSON_VISIT_DEPTH)
        return true;
    for (size_t i = 0; i <= b->depth; i++) {
        b->nodes.items[b->open[i]].extent = b->nodes.count - b->open[i];
        path[i] = &b->nodes.items[b->open[i]];
    }
    bool ok = b->visit(path, b->depth, &forget, b->user);
    if (forget) {
        b->nodes.count = b->open[b->depth];
        b->after_forgotten = object->at + object->size;
    }
    return ok;
}

static bool report_syntax_error(builder *b, const char *at)
{
    pir_span rest = pir_span_of((const char *)yajl_get_error(b->parser, 0, NULL, 0));
    pir_span_split(&rest, ':');
    pir_advance_to(&b->lx, at);
    return pir_error_at(&b->lx, at, "this is not valid JSON: %.*s", PIR_SPAN_ARGS(pir_trim(rest)));
}

/* A piece ends with an op, where one ends soon. */
static const char *end_of_piece(pir_cursor c)
{
    const char *limit = c.end - c.p > MAX_PIECE ? c.p + MAX_PIECE : c.end;
    const char *found = pir_span_find(pir_span_between(c.p, limit), PIR_JSON_BETWEEN_OPS);
    return found ? found + strlen("]}") : limit;
}

static yajl_status parse_pieces(builder *b)
{
    yajl_status status = yajl_status_ok;
    for (pir_cursor c = {b->lx.p, b->lx.end}; status == yajl_status_ok && c.p < c.end;) {
        b->piece = c.p;
        c.p = end_of_piece(c);
        status = yajl_parse(b->parser, (const unsigned char *)b->piece, (size_t)(c.p - b->piece));
        if (status == yajl_status_ok && c.p == b->after_forgotten && !b->skip(&c, b->user))
            status = yajl_status_client_canceled;
    }
    return status;
}

static bool run(builder *b)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_object_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_array_end,
    };
    if (setjmp(b->out_of_memory))
        return false;
    b->parser = yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, reallocate, keep, b}, b);
    yajl_status status = parse_pieces(b);
    if (status == yajl_status_error)
        return report_syntax_error(b, last_byte_read(b));
    if (status == yajl_status_ok && b->depth)
        return report(b, b->lx.end, "the model is cut short: its JSON ends here");
    return status == yajl_status_ok;
}

bool pir_json_parse(const pir_lexer *lx, pir_json_visit_fn *visit, pir_json_skip_fn *skip,
                    void *user)
{
    builder *b = pir_alloc(lx->ctx, 1, sizeof *b);
    if (!b)
        return false;
    b->lx = *lx;
    b->visit = visit;
    b->skip = skip;
    b->user = user;
    b->arena.ctx = lx->ctx;
    b->key = pir_span_of("");
    bool ok = run(b);
    pir_arena_free(&b->arena);
    free(b->nodes.items);
    free(b);
    return ok;
}
