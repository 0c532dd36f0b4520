/* What the forms of one op share: pd_op.add, pd_op.add_, onednn_op.add and add(phi_kernel). */
#include "compare/diff/diff.h"

pir_span pir_unlowered_name(const pir_op *op)
{
    bool in_place = false;
    pir_span name = op->info->base->traits & PIR_LOWERED
                        ? pir_op_context(op)->hooks->lowered_from(op, &in_place)
                        : (pir_span){0};
    return name.len ? name : op->info->name;
}

pir_span pir_stem_of(const pir_op *op)
{
    pir_span stem = pir_unlowered_name(op);
    const char *dot = memchr(stem.data, '.', stem.len);
    if (dot)
        stem = pir_span_between(dot + 1, stem.data + stem.len);
    stem = stem.len ? pir_span_split(&stem, '(') : stem;
    stem.len -= stem.len && stem.data[stem.len - 1] == '_';
    return stem;
}

bool pir_op_goes_by(const pir_op *op, const char *name)
{
    pir_span unlowered = pir_unlowered_name(op);
    const char *dot = memchr(unlowered.data, '.', unlowered.len);
    return pir_span_is(op->info->name, name) || pir_span_is(unlowered, name) ||
           pir_span_is(pir_stem_of(op), name) ||
           (dot && pir_span_is(pir_span_between(dot + 1, unlowered.data + unlowered.len), name));
}
