/* Algebra that rules in text cannot state, as it holds for any elementwise op or number of pieces.
 * An op on joined tensors is the join of that op on each piece, a `split` gives the pieces back,
 * and elements are moved before a function is applied to each. */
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

/* The drafts run wherever the op that they replace does. */
typedef struct origin {
    pir_terms *terms;
    pir_term *call;
} origin;

static void note_draft(const pir_op *op, const pir_term *call, void *user)
{
    origin *o = user;
    (void)op;
    pir_prepend_term(o->terms, &o->call->implied, call);
}

static const pir_term *run_in_place_of(pir_run *run, const pir_term *call, const pir_op *before,
                                       const pir_value *wanted)
{
    origin o = {run->terms, (pir_term *)call};
    return wanted ? pir_run_drafts(run, before, wanted, note_draft, &o) : NULL;
}

static bool can_rebuild(const pir_op *op)
{
    return op->num_operands <= MAX_OPERANDS && op->info->sig->num_attrs <= MAX_ATTRS &&
           !pir_has_foreign_attr(op->info->sig, op->attrs);
}

/* Builds the op again, on its own operands where `operands` has NULL. */
static pir_value *rebuild(pir_run *run, pir_builder *b, const pir_op *op, const pir_term *call,
                          pir_value *operands[MAX_OPERANDS])
{
    const pir_signature *row = op->info->sig;
    pir_named_attr attrs[MAX_ATTRS];
    for (size_t i = 0; i < op->num_operands; i++)
        operands[i] = operands[i] ? operands[i] : pir_draft_of(run, b, call->parts[i]);
    for (size_t i = 0; i < row->num_attrs; i++)
        attrs[i] =
            (pir_named_attr){row->attrs[i].name, pir_op_attr_or_default(op, row->attrs[i].name)};
    pir_op_spec spec = {pir_op_name(op), operands, op->num_operands, attrs, row->num_attrs};
    return pir_op_result(pir_pd_build(b, &spec), 0);
}

static pir_value *build_piece(pir_run *run, pir_builder *b, const pir_op *op, const pir_term *call,
                              const join *joins, size_t piece)
{
    pir_value *operands[MAX_OPERANDS] = {0};
    for (size_t i = 0; i < op->num_operands; i++)
        operands[i] = joins[i].count ? pir_draft_of(run, b, joins[i].pieces[piece]) : NULL;
    return rebuild(run, b, op, call, operands);
}

static const pir_term *piece_by_piece(pir_run *run, const pir_op *op, const pir_term *call)
{
    join joins[MAX_OPERANDS] = {0};
    join j = can_rebuild(op) ? find_joins(op, call, joins) : (join){0};
    pir_builder b;
    if (!j.count || !pir_start_drafting(run, &b))
        return NULL;
    const pir_op *before = b.block->last;
    pir_value *pieces[MAX_PIECES];
    pir_diversion diversion = pir_divert_diagnostics(run->module->ctx, NULL, NULL);
    for (size_t i = 0; i < j.count; i++)
        pieces[i] = build_piece(run, &b, op, call, joins, i);
    pir_value *list = pir_pd_list(&b, pieces, j.count);
    bool keeps_rank = pir_term_abstract(call)->rank == pir_term_abstract(j.pieces[0])->rank;
    pir_value *operands[] = {list, keeps_rank && !b.failed ? pir_draft_of(run, &b, j.axis) : NULL};
    pir_named_attr axis = {"axis", pir_attr_i32(run->module->ctx, -1 - (int32_t)j.from_end)};
    pir_op *joined = pir_pd_build(
        &b, &(pir_op_spec){"pd_op.concat", operands, 1 + keeps_rank, &axis, !keeps_rank});
    run->terms->failed |= !pir_end_diversion(&diversion);
    return run_in_place_of(run, call, before, pir_op_result(joined, 0));
}

/* The kernel makes a matrix of each piece, as `flatten` does only from the second axis on. */
static const pir_term *transpose_flatten_concat(pir_run *run, const pir_op *op,
                                                const pir_term *call)
{
    pir_context *ctx = run->module->ctx;
    const pir_term *list = pir_call_of(pir_unsigned(call->parts[0]));
    int64_t start = 0;
    pir_builder b;
    if (list->kind != PIR_TERM_OP || !pir_op_is_a(list->maker, PIR_PACKS) ||
        list->num_parts > MAX_PIECES || pir_has_foreign_attr(op->info->sig, op->attrs) ||
        !pir_attr_as_int(pir_op_attr(op, "flatten_axis"), &start) || start != 1 ||
        !pir_start_drafting(run, &b))
        return NULL;
    const pir_op *before = b.block->last;
    pir_value *pieces[MAX_PIECES];
    pir_named_attr perm = {"perm", pir_op_attr(op, "trans_axis")};
    pir_named_attr axis = {"axis", pir_op_attr(op, "concat_axis")};
    pir_diversion diversion = pir_divert_diagnostics(ctx, NULL, NULL);
    for (size_t i = 0; i < list->num_parts; i++) {
        pir_value *x = pir_draft_of(run, &b, list->parts[i]);
        pir_op *turned = pir_pd_build(&b, &(pir_op_spec){"pd_op.transpose", &x, 1, &perm, 1});
        pieces[i] = pir_pd_flatten(&b, pir_op_result(turned, 0), 1, -1);
    }
    pir_value *flat = pir_pd_list(&b, pieces, list->num_parts);
    pir_op *joined = pir_pd_build(&b, &(pir_op_spec){"pd_op.concat", &flat, 1, &axis, 1});
    run->terms->failed |= !pir_end_diversion(&diversion);
    return run_in_place_of(run, call, before, pir_op_result(joined, 0));
}

static bool is_function_of_each_element(const pir_term *term)
{
    const pir_op *op = term->maker;
    bool is = term->kind == PIR_TERM_OP && pir_op_is_a(op, PIR_ELEMENTWISE) && can_rebuild(op);
    for (size_t i = 1; is && i < op->num_operands; i++)
        is = pir_slot_at(op->info->sig->operands, i)->kind == PIR_SLOT_SCALAR;
    return is;
}

static const pir_term *move_first(pir_run *run, const pir_op *op, const pir_term *call)
{
    const pir_term *inner = pir_unsigned(call->parts[0]);
    pir_builder b;
    if (!is_function_of_each_element(inner) || !can_rebuild(op) || !pir_start_drafting(run, &b))
        return NULL;
    const pir_op *before = b.block->last;
    pir_diversion diversion = pir_divert_diagnostics(run->module->ctx, NULL, NULL);
    pir_value *x[MAX_OPERANDS] = {pir_draft_of(run, &b, inner->parts[0])};
    pir_value *moved[MAX_OPERANDS] = {rebuild(run, &b, op, call, x)};
    pir_value *result = moved[0] ? rebuild(run, &b, inner->maker, inner, moved) : NULL;
    run->terms->failed |= !pir_end_diversion(&diversion);
    return run_in_place_of(run, call, before, result);
}

static const pir_term *joined_term(pir_run *run, const pir_op *op, const pir_term *call,
                                   size_t index)
{
    if (pir_op_is(op, PIR_BUILTIN_SPLIT))
        return piece_of_split(pir_unsigned(call->parts[0]), index);
    if (pir_op_is(op, PIR_PD_FUSION_TRANSPOSE_FLATTEN_CONCAT))
        return transpose_flatten_concat(run, op, call);
    if (pir_op_is(op, PIR_PD_TRANSPOSE) || pir_op_is_a(op, PIR_RESHAPE))
        return move_first(run, op, call);
    return piece_by_piece(run, op, call);
}

pir_normal pir_joined_form(pir_run *run, const pir_op *op, const pir_term *result, size_t index)
{
    return (pir_normal){joined_term(run, op, pir_call_of(result), index), .rounds = true};
}
