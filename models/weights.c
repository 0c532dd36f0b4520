#include "models/weights.h"

#include "support/system.h"

enum {
    PIECE = 8 << 20,
};

bool pir_collect_weights(const pir_module *module, pir_weight_set *set)
{
    *set = (pir_weight_set){module};
    if (!pir_list_stored(module, false, &set->stored))
        return false;
    for (size_t i = 0; i < set->stored.count; i++) {
        pir_stored *stored = &set->stored.items[i];
        const pir_kept_weight *kept = pir_map_get(&module->weights, stored->name);
        const pir_type *declared = pir_result(stored->op, 0)->type;
        if (kept && !pir_weight_fits(declared, kept->weight.type))
            return pir_op_error(stored->op, "%s is a %s, but its weight is a %s", stored->name.data,
                                declared->text.data, kept->weight.type->text.data);
        if (kept)
            stored->record = *kept;
        else if (!set->missing)
            set->missing = stored;
    }
    return true;
}

/* Lets the pages of a mapped file go once they are written, so that memory does not fill. */
static void let_go(const pir_holding *file, const char *data, size_t size)
{
    size_t offset = (uintptr_t)data - (uintptr_t)file->data;
    size_t skipped = offset % PIR_HUGE_PAGE;
    if (file->is_mapped && offset < file->size)
        pir_drop_pages(data - skipped, skipped + size);
}

static bool write_record(const pir_module *module, const pir_stored *stored, pir_buffer *out)
{
    const pir_weight *weight = &stored->record.weight;
    if (stored->record.header.len)
        pir_put_span(out, stored->record.header);
    else if (!pir_put_record_header(out, weight->type))
        return pir_op_error(stored->op, "%s is a %s, which a file of weights cannot hold",
                            stored->name.data, weight->type->text.data);
    bool ok = pir_buffer_finish(out);
    for (size_t done = 0, size; ok && done < weight->size; done += size) {
        const char *piece = (const char *)weight->data + done;
        size = weight->size - done < PIECE ? weight->size - done : PIECE;
        ok = out->write(piece, size, out->user);
        let_go(&module->weights_file, piece, size);
    }
    return ok;
}

bool pir_write_weights(pir_write_fn *write, void *sink, void *set)
{
    const pir_weight_set *weights = set;
    pir_buffer out = {weights->module->ctx, write, sink};
    bool ok = true;
    for (size_t i = 0; ok && i < weights->stored.count; i++)
        ok = write_record(weights->module, &weights->stored.items[i], &out);
    pir_buffer_free(&out);
    return ok;
}

typedef struct comparison {
    int fd;
    bool differs;
} comparison;

static bool compare_with_file(const char *data, size_t size, void *user)
{
    comparison *c = user;
    char theirs[16 << 10];
    while (size && !c->differs) {
        ptrdiff_t got = pir_read_some(c->fd, theirs, size < sizeof theirs ? size : sizeof theirs);
        c->differs = got <= 0 || memcmp(data, theirs, (size_t)got) != 0;
        data += c->differs ? 0 : got;
        size -= c->differs ? 0 : (size_t)got;
    }
    return !c->differs;
}

bool pir_compare_weights(const pir_weight_set *set, const char *path, bool *same)
{
    char extra = 0;
    comparison c = {pir_open_input(path)};
    *same = false;
    if (c.fd < 0)
        return true;
    bool whole = pir_write_weights(compare_with_file, &c, (void *)set);
    *same = whole && pir_read_some(c.fd, &extra, 1) == 0;
    pir_close(c.fd);
    return whole || c.differs;
}
