#include "compare/rounding.h"

#include "printer/attr_text.h"

/* Replaces what `out` holds from `begin` on. */
static pir_span spell_at(pir_buffer *out, size_t begin, pir_named_attr attr, bool six_digits)
{
    out->len = begin;
    pir_put(out, attr.name);
    pir_put_char(out, ':');
    if (attr.value)
        pir_put_attr(out, attr.value, six_digits);
    return out->failed ? pir_span_of("") : (pir_span){out->data + begin, out->len - begin};
}

static bool list_spellings(pir_map *spellings, const pir_module *text)
{
    pir_buffer scratch = {.ctx = text->ctx};
    bool *is_listed = pir_alloc(text->ctx, text->ctx->num_dicts, sizeof *is_listed);
    bool ok = is_listed != NULL;
    for (const pir_op *op = text->body.first; ok && op; op = pir_op_step(op, NULL)) {
        const pir_dict *dict = op->attrs.dict;
        for (size_t i = 0; ok && !is_listed[dict->index] && i < dict->count; i++)
            ok = pir_map_set(text->ctx, spellings, spell_at(&scratch, 0, dict->entries[i], false),
                             (void *)op);
        is_listed[dict->index] = true;
    }
    free(is_listed);
    return pir_buffer_close(&scratch) && ok;
}

bool pir_rounding_start(pir_rounding *rounding, const pir_module *a, const pir_module *b)
{
    bool a_is_model = a->provenance.format_version;
    bool b_is_model = b->provenance.format_version;
    *rounding = (pir_rounding){0};
    if (a_is_model == b_is_model)
        return true;
    rounding->model = a_is_model ? a : b;
    return list_spellings(&rounding->in_text, a_is_model ? b : a);
}

void pir_rounding_free(pir_rounding *rounding)
{
    pir_map_free(&rounding->in_text);
}

void pir_put_rounded(pir_buffer *out, const pir_rounding *rounding, const pir_module *module,
                     pir_named_attr attr)
{
    size_t begin = out->len;
    pir_span in_full = spell_at(out, begin, attr, false);
    if (module == rounding->model && !pir_map_get(&rounding->in_text, in_full))
        spell_at(out, begin, attr, true);
}
