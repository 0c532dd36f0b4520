/* Builds x[subscripts] from a flip, a slice, a strided slice, gathers and an unsqueeze, in that
 * order. Paddle's strided_slice does not clamp as NumPy does, so it is left only the steps. */
#include "dialects/builders/shorthand.h"

typedef struct plan {
    pir_ints flipped;
    pir_ints sliced; /* each with a start and an end */
    pir_size starts[PIR_MAX_RANK];
    pir_size ends[PIR_MAX_RANK];
    pir_ints dropped;
    /* These axes count without the dropped ones. */
    pir_ints strided;
    pir_ints steps;
    pir_ints gathered;
    pir_size indices[PIR_MAX_RANK];
    /* And these, as in the result. */
    pir_ints inserted;
} plan;

static void push(pir_ints *list, int64_t item)
{
    list->items[list->count++] = item;
}

static void plan_slice(plan *p, int64_t axis, pir_size start, pir_size end)
{
    p->starts[p->sliced.count] = start;
    p->ends[p->sliced.count] = end;
    push(&p->sliced, axis);
}

/* Where a bound lies once its axis is flipped. */
static pir_size mirror(pir_builder *b, pir_size bound)
{
    if (!bound.value)
        return (pir_size){-1 - bound.number};
    pir_value *last = pir_size_argument(b, (pir_size){-1});
    return (pir_size){.value = pir_pd_subtract(b, last, pir_size_argument(b, bound))};
}

static void plan_range(pir_builder *b, plan *p, int64_t axis, const pir_subscript *range)
{
    pir_size start = {0};
    pir_size end = {PIR_TO_THE_END};
    int64_t step = range->step < -PIR_TO_THE_END ? PIR_TO_THE_END : llabs(range->step);
    if (range->step < 0)
        push(&p->flipped, axis);
    if (range->start)
        start = range->step < 0 ? mirror(b, *range->start) : *range->start;
    if (range->end)
        end = range->step < 0 ? mirror(b, *range->end) : *range->end;
    if (range->start || range->end)
        plan_slice(p, axis, start, end);
    if (step > 1) {
        push(&p->strided, axis - (int64_t)p->dropped.count);
        push(&p->steps, step < PIR_TO_THE_END ? step : PIR_TO_THE_END);
    }
}

static void plan_pick(pir_builder *b, plan *p, const pir_type *type, int64_t axis,
                      const pir_size *index)
{
    if (!pir_has_argument(b, index, "an index"))
        return;
    int64_t at = index->number;
    int64_t size = type->dims[axis] < 0 ? PIR_TO_THE_END : type->dims[axis];
    if (index->value && index->value->type->rank) {
        pir_builder_fail(b, "an index is one integer without dimensions, not %s; gather takes more",
                         index->value->type->text.data);
    } else if (index->value) {
        p->indices[p->gathered.count] = *index;
        push(&p->gathered, axis - (int64_t)p->dropped.count);
    } else if (at < -size || at >= size) {
        pir_builder_fail(b, "%s has no index %lld on its axis %lld", type->text.data, (long long)at,
                         (long long)axis);
    } else {
        plan_slice(p, axis, *index, (pir_size){at == -1 ? PIR_TO_THE_END : at + 1});
        push(&p->dropped, axis);
    }
}

/* Sets `spare` to the number of axes that no subscript names. */
static bool fits(pir_builder *b, const pir_type *type, const pir_subscript *subscripts,
                 size_t count, int64_t *spare)
{
    size_t counts[PIR_SUBSCRIPT_ELLIPSIS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        if ((unsigned)subscripts[i].kind >= PIR_COUNT_OF(counts))
            return pir_builder_fail(b, "subscript %zu is of no known kind", i);
        counts[subscripts[i].kind]++;
    }
    size_t named = counts[PIR_SUBSCRIPT_RANGE] + counts[PIR_SUBSCRIPT_AT];
    *spare = (int64_t)type->rank - (int64_t)named;
    if (type->kind != PIR_TYPE_TENSOR || *spare < 0)
        pir_builder_fail(b, "%s cannot take subscripts for %zu axes", type->text.data, named);
    else if (counts[PIR_SUBSCRIPT_ELLIPSIS] > 1 || counts[PIR_SUBSCRIPT_NEW_AXIS] > PIR_MAX_RANK)
        pir_builder_fail(b, "subscripts have at most one ellipsis and %d new axes", PIR_MAX_RANK);
    return !b->failed;
}

static pir_value *build_slice(pir_builder *b, pir_value *x, const plan *p)
{
    pir_ints is_known = {0};
    for (size_t i = 0; i < p->sliced.count; i++)
        push(&is_known, p->starts[i].value || p->ends[i].value ? -1 : 1);
    pir_value *starts = pir_pd_size_list(b, p->starts, p->sliced.count);
    pir_value *ends = pir_pd_size_list(b, p->ends, p->sliced.count);
    return RESULT("pd_op.slice", OPERANDS(x, starts, ends),
                  ATTRS({"axes", LIST(p->sliced.items, p->sliced.count)},
                        {"infer_flags", LIST(is_known.items, is_known.count)},
                        {"decrease_axis", LIST(p->dropped.items, p->dropped.count)}));
}

static pir_value *build_steps(pir_builder *b, pir_value *x, const plan *p)
{
    size_t count = p->strided.count;
    int64_t starts[PIR_MAX_RANK] = {0};
    int64_t ends[PIR_MAX_RANK];
    for (size_t i = 0; i < count; i++)
        ends[i] = PIR_TO_THE_END;
    return RESULT("pd_op.strided_slice", OPERANDS(x),
                  ATTRS({"axes", LIST(p->strided.items, count)}, {"starts", LIST(starts, count)},
                        {"ends", LIST(ends, count)}, {"strides", LIST(p->steps.items, count)}));
}

static pir_value *build_plan(pir_builder *b, pir_value *x, const plan *p)
{
    if (p->flipped.count)
        x = RESULT("pd_op.flip", OPERANDS(x),
                   ATTRS({"axis", LIST(p->flipped.items, p->flipped.count)}));
    if (p->sliced.count)
        x = build_slice(b, x, p);
    if (p->strided.count)
        x = build_steps(b, x, p);
    for (size_t i = p->gathered.count; i-- > 0;)
        x = pir_pd_gather(b, x, pir_size_argument(b, p->indices[i]), (int)p->gathered.items[i]);
    if (p->inserted.count)
        x = RESULT("pd_op.unsqueeze", OPERANDS(x),
                   ATTRS({"axis", LIST(p->inserted.items, p->inserted.count)}));
    return b->failed ? NULL : x;
}

pir_value *pir_pd_index(pir_builder *b, pir_value *x, const pir_subscript *subscripts, size_t count)
{
    int64_t spare = 0;
    if (!pir_has_argument(b, x, "the tensor to index") ||
        (count && !pir_has_argument(b, subscripts, "a list of subscripts")) ||
        !fits(b, x->type, subscripts, count, &spare))
        return NULL;
    plan p = {0};
    int64_t axis = 0;
    for (const pir_subscript *s = subscripts; count--; s++) {
        size_t gone = p.dropped.count + p.gathered.count;
        if (s->kind == PIR_SUBSCRIPT_RANGE)
            plan_range(b, &p, axis++, s);
        else if (s->kind == PIR_SUBSCRIPT_AT)
            plan_pick(b, &p, x->type, axis++, s->start);
        else if (s->kind == PIR_SUBSCRIPT_NEW_AXIS)
            push(&p.inserted, axis - (int64_t)gone + (int64_t)p.inserted.count);
        else
            axis += spare;
    }
    return build_plan(b, x, &p);
}
