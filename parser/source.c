/* Brings files into memory. */
#include "parser/source.h"

#include "ir/diagnostic.h"
#include "support/system.h"

#include <errno.h>

enum {
    RELEASE_STEP = 1 << 20,
    READ_STEP = 64 << 10,
};

pir_source *pir_source_create(pir_context *ctx, const char *name, const char *text, size_t len,
                              uint32_t first_line)
{
    name = pir_intern(ctx, pir_span_of(name));
    pir_source *source = name ? pir_alloc(ctx, 1, sizeof *source) : NULL;
    if (source)
        *source = (pir_source){ctx, {name, {len ? text : "", len}, first_line}};
    return source;
}

void pir_source_destroy(pir_source *source)
{
    if (source && source->holding.release)
        source->holding.release(source->holding.data, source->holding.size);
    free(source);
}

static void free_text(void *data, size_t size)
{
    (void)size;
    free(data);
}

static bool cannot_read(const pir_source *source)
{
    return PIR_FAIL(source->ctx, ((pir_location){source->quotable.name}), "cannot read: %s",
                    strerror(errno));
}

static bool read_stream(pir_source *source, int file)
{
    pir_buffer text = {.ctx = source->ctx};
    ptrdiff_t got = 1;
    while (got > 0 && pir_buffer_make_room(&text, READ_STEP))
        if ((got = pir_read_some(file, text.data + text.len, text.capacity - text.len)) > 0)
            text.len += (size_t)got;
    source->holding = (pir_holding){text.data, text.len, free_text};
    return !text.failed && (got == 0 || cannot_read(source));
}

static bool load(pir_source *source, int file, bool may_map)
{
    size_t size = 0;
    if (file < 0 || !pir_size_of_file(file, &size))
        return cannot_read(source);
    if (!may_map || !size)
        return read_stream(source, file);
    void *data = pir_map_file(file, size);
    if (!data)
        return cannot_read(source);
    source->holding = (pir_holding){data, size, pir_unmap, .is_mapped = true};
    return true;
}

/* Standard input is never mapped, since its reading position may not be its start. */
pir_source *pir_source_load(pir_context *ctx, const char *path, bool may_map)
{
    bool is_stdin = strcmp(path, "-") == 0;
    pir_source *source = pir_source_create(ctx, is_stdin ? "<stdin>" : path, NULL, 0, 1);
    if (!source)
        return NULL;
    int file = pir_open_input(path);
    bool ok = load(source, file, may_map && !is_stdin);
    if (file >= 0)
        pir_close(file);
    if (!ok) {
        pir_source_destroy(source);
        return NULL;
    }
    source->quotable.text = (pir_span){source->holding.data, source->holding.size};
    return source;
}

pir_source *pir_source_open(pir_context *ctx, const char *path)
{
    return pir_source_load(ctx, path, true);
}

void pir_source_set_excerpt(pir_source *source, bool is_excerpt)
{
    source->is_excerpt = is_excerpt;
}

const char *pir_source_name(const pir_source *source)
{
    return source->quotable.name;
}

const char *pir_source_text(const pir_source *source, size_t *len)
{
    *len = source->quotable.text.len;
    return source->quotable.text.data;
}

void pir_source_release(pir_source *source, const char *upto)
{
    size_t done = (size_t)(upto - source->quotable.text.data) / RELEASE_STEP * RELEASE_STEP;
    if (!source->holding.is_mapped || done == source->released)
        return;
    size_t from = done < source->released ? done : source->released;
    size_t to = done < source->released ? source->holding.size : done;
    pir_drop_pages((char *)source->holding.data + from, to - from);
    source->released = done;
}
