/* Takes ops through a `concat` of any number of pieces, which rules in text cannot state. An op on
 * joined tensors is the join of that op on each piece, and a `split` gives the pieces back. */
#include "compare/proof/run.h"
#include "ir/builder.h"
#include "ir/diagnostic.h"
#include "pirkit/pd.h"

enum {
    MAX_PIECES = 32,
    MAX_OPERANDS = 3,
    MAX_ATTRS = 4,
};

typedef struct join {
    const pir_term *const *pieces;
    size_t count; /* 0 if the term is no join */
    const pir_term *axis;
    size_t from_end; /* that axis, where the last is 0 */
} join;

static join join_of(const pir_term *term)
{
    term = pir_unsigned(term);
    if (term->kind != PIR_TERM_OP || !pir_op_is(term->maker, PIR_PD_CONCAT))
        return (join){0};
    const pir_term *list = pir_call_of(pir_unsigned(term->parts[0]));
    const pir_abstract *whole = pir_term_abstract(term);
    const pir_abstract *axis = pir_term_abstract(term->parts[1]);
    int64_t place = axis->is_splat && whole->kind == PIR_TYPE_TENSOR
                        ? pir_wrap_axis((int64_t)axis->splat, whole->rank)
                        : -1;
    if (list->kind != PIR_TERM_OP || !pir_op_is_a(list->maker, PIR_PACKS) || place < 0 ||
        list->num_parts > MAX_PIECES)
        return (join){0};
    for (size_t i = 0; i < list->num_parts; i++)
        if (pir_term_abstract(list->parts[i])->rank != whole->rank)
            return (join){0};
    return (join){list->parts, list->num_parts, term->parts[1], whole->rank - 1 - (size_t)place};
}

static pir_sym width_of(join j, size_t piece)
{
    const pir_abstract *abstract = pir_term_abstract(j.pieces[piece]);
    return abstract->dims[abstract->rank - 1 - j.from_end];
}

static bool are_cut_alike(join a, join b)
{
    bool alike = a.count == b.count && a.from_end == b.from_end;
    for (size_t i = 0; alike && i < a.count; i++)
        alike = pir_sym_equal(width_of(a, i), width_of(b, i));
    return alike;
}

static const pir_term *piece_of_split(const pir_term *vector, size_t index)
{
    const pir_term *split = pir_call_of(vector);
    const pir_abstract *pieces = pir_term_abstract(vector);
    if (split->kind != PIR_TERM_OP ||
        (!pir_op_is(split->maker, PIR_PD_SPLIT) && !pir_op_is(split->maker, PIR_PD_SPLIT_WITH_NUM)))
        return NULL;
    join j = join_of(split->parts[0]);
    bool fits = pieces->kind == PIR_TYPE_VECTOR && pieces->rank == j.count && index < j.count;
    for (size_t i = 0; fits && i < j.count; i++)
        fits = !pir_differing_dims(pieces->elements[i], pir_term_abstract(j.pieces[i]));
    return fits ? j.pieces[index] : NULL;
}

/* Fills in which operands are taken piece by piece. Returns one of them, or none. */
static join find_joins(const pir_op *op, const pir_term *call, join joins[MAX_OPERANDS])
{
    bool transposes = true;
    if (pir_op_is(op, PIR_PD_MATMUL)) {
        joins[1] = join_of(call->parts[1]);
        pir_attr_as_bool(pir_op_attr_or_default(op, "transpose_y"), &transposes);
        bool has_columns = !joins[1].from_end && pir_term_abstract(call->parts[1])->rank == 2;
        return has_columns && !transposes ? joins[1] : (join){0};
    }
    for (size_t i = 0; pir_op_has(op, PIR_ELEMENTWISE) && i < op->num_operands; i++) {
        if (pir_slot_at(op->info->sig->operands, i)->kind != PIR_SLOT_TENSOR)
            continue;
        joins[i] = join_of(call->parts[i]);
        if (!are_cut_alike(joins[0], joins[i]))
            return (join){0};
    }
    return joins[0];
}

static pir_value *build_piece(pir_run *run, pir_builder *b, const pir_op *op, const pir_term *call,
                              const join *joins, size_t piece)
{
    const pir_signature *row = op->info->sig;
    pir_value *operands[MAX_OPERANDS];
    pir_named_attr attrs[MAX_ATTRS];
    for (size_t i = 0; i < op->num_operands; i++)
        operands[i] =
            pir_draft_of(run, b, joins[i].count ? joins[i].pieces[piece] : call->parts[i]);
    for (size_t i = 0; i < row->num_attrs; i++)
        attrs[i] =
            (pir_named_attr){row->attrs[i].name, pir_op_attr_or_default(op, row->attrs[i].name)};
    pir_op_spec spec = {pir_op_name(op), operands, op->num_operands, attrs, row->num_attrs};
    return pir_op_result(pir_pd_build(b, &spec), 0);
}

static const pir_term *piece_by_piece(pir_run *run, const pir_op *op, const pir_term *call)
{
    join joins[MAX_OPERANDS] = {0};
    bool is_small = op->num_operands <= MAX_OPERANDS && op->info->sig->num_attrs <= MAX_ATTRS;
    join j = is_small ? find_joins(op, call, joins) : (join){0};
    pir_builder b;
    if (!j.count || pir_has_foreign_attr(op->info->sig, op->attrs) || !pir_start_drafting(run, &b))
        return NULL;
    const pir_op *before = b.block->last;
    pir_value *pieces[MAX_PIECES];
    pir_diversion diversion = pir_divert_diagnostics(run->module->ctx, NULL, NULL);
    for (size_t i = 0; i < j.count; i++)
        pieces[i] = build_piece(run, &b, op, call, joins, i);
    pir_op *list = pir_pd_build(&b, &(pir_op_spec){"builtin.combine", pieces, j.count});
    bool keeps_rank = pir_term_abstract(call)->rank == pir_term_abstract(j.pieces[0])->rank;
    pir_value *operands[] = {pir_op_result(list, 0),
                             keeps_rank && !b.failed ? pir_draft_of(run, &b, j.axis) : NULL};
    pir_named_attr axis = {"axis", pir_attr_i32(run->module->ctx, -1 - (int32_t)j.from_end)};
    pir_op *joined = pir_pd_build(
        &b, &(pir_op_spec){"pd_op.concat", operands, 1 + keeps_rank, &axis, !keeps_rank});
    run->terms->failed |= !pir_end_diversion(&diversion);
    return joined ? pir_run_drafts(run, before, pir_result(joined, 0), NULL, NULL) : NULL;
}

pir_normal pir_joined_form(pir_run *run, const pir_op *op, const pir_term *result, size_t index)
{
    const pir_term *call = pir_call_of(result);
    const pir_term *term = pir_op_is(op, PIR_BUILTIN_SPLIT)
                               ? piece_of_split(pir_unsigned(call->parts[0]), index)
                               : piece_by_piece(run, op, call);
    return (pir_normal){term, .rounds = true};
}
