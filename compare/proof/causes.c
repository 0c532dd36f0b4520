/* Finds why two terms differ. */
#include "compare/proof/equivalence.h"

enum {
    MAX_DEPTH = 6,
};

/* The op behind a chain's last write, or behind any term. */
static const pir_op *origin_of(const pir_term *term, int side)
{
    while (term->kind == PIR_TERM_READ || (term->kind == PIR_TERM_CHOICE && !term->ops[side]))
        term = term->parts[0];
    return term->ops[side];
}

/* The first value that the op overwrites, or NULL. */
static const pir_value *written_value(const pir_op *op)
{
    for (size_t i = 0; !pir_num_regions(op) && i < op->num_operands; i++)
        if (pir_overwrites(op, i))
            return pir_operand(op, i);
    return NULL;
}

/* The first part of `a` that `b` has nowhere, with the first of `b`'s that `a` has not. */
static bool step_into_difference(const pir_term **a, const pir_term **b)
{
    const pir_term *const *left = (*a)->parts;
    const pir_term *const *right = (*b)->parts;
    if ((*a)->num_parts == 2 && (*a)->kind == PIR_TERM_OP &&
        (left[0] == right[1]) != (left[1] == right[0])) {
        bool shares_first = left[0] == right[1];
        *a = left[shares_first];
        *b = right[!shares_first];
        return true;
    }
    for (size_t i = 0; i < (*a)->num_parts; i++) {
        if (left[i] != right[i]) {
            if (left[i]->kind == PIR_TERM_NUMBER)
                return false;
            *a = left[i];
            *b = right[i];
            return true;
        }
    }
    return false;
}

static bool either_is(pir_term_kind kind, const pir_term *const both[2], int *side)
{
    *side = both[0]->kind != kind;
    return both[*side]->kind == kind;
}

static bool has_part(const pir_term *whole, const pir_term *part)
{
    for (size_t i = 0; i < whole->num_parts; i++)
        if (pir_unsigned(whole->parts[i]) == part)
            return true;
    return false;
}

static bool have_same_parts(const pir_term *a, const pir_term *b)
{
    bool same = a->num_parts == b->num_parts;
    for (size_t i = 0; same && i < a->num_parts; i++)
        same = has_part(b, pir_unsigned(a->parts[i])) && has_part(a, pir_unsigned(b->parts[i]));
    return same;
}

static bool are_swapped(const pir_term *a, const pir_term *b)
{
    return a->num_parts == 2 && a->parts[0] == b->parts[1] && a->parts[1] == b->parts[0];
}

/* Several differences may make up for each other. */
static bool differ_in_one_part(const pir_term *a, const pir_term *b)
{
    size_t count = 0;
    for (size_t i = 0; i < a->num_parts; i++)
        count += a->parts[i] != b->parts[i];
    return count == 1 ||
           (a->num_parts == 2 && (a->parts[0] == b->parts[1] || a->parts[1] == b->parts[0]));
}

/* Goes down to where the two terms part. `readers` get the last ops that were alike. Returns
 * whether nothing else differs on the way. */
static bool descend(const pir_term *both[2], pir_proof_op readers[2])
{
    bool is_only = true;
    while (both[0] != both[1] && pir_have_same_head(both[0], both[1])) {
        for (int side = 0; both[0]->kind == PIR_TERM_OP && side < 2; side++)
            readers[side].op = both[side]->ops[side];
        if (has_part(both[0], both[1]) || has_part(both[1], both[0]) ||
            are_swapped(both[0], both[1]))
            break;
        bool has_one = differ_in_one_part(both[0], both[1]);
        if (!step_into_difference(&both[0], &both[1]))
            break;
        is_only &= has_one;
    }
    return is_only;
}

/* A part of a definition that only the other program has spelt out belongs to its reader. */
static pir_proof_op source_of(const pir_term *term, int side, const pir_op *reader)
{
    const pir_term *call = pir_call_of(term);
    const pir_op *op = origin_of(term, side) || !term->ops[!side] || term->kind == PIR_TERM_GIVEN
                           ? origin_of(term, side)
                           : reader;
    /* The steps that definitions share have no names that a user knows. */
    const char *meaning = call->kind == PIR_TERM_OP && call->maker->info->code ? call->keys[0]
                          : call->kind == PIR_TERM_RESHAPE                     ? "pd_op.reshape"
                          : call->kind == PIR_TERM_TRANSPOSE                   ? "pd_op.transpose"
                          : call->kind == PIR_TERM_CONSTANT                    ? "a constant"
                                                                               : NULL;
    bool is_part = op && meaning && strcmp(meaning, pir_op_name(op)) != 0 &&
                   !pir_op_has(op, PIR_RESHAPE | PIR_CONSTANT | PIR_PARAMETER);
    return (pir_proof_op){op, .is_argument = !op && term->kind != PIR_TERM_START,
                          .meaning = is_part ? meaning : NULL};
}

/* Whether both are the input or the parameter of one name and type. */
static bool are_namesakes(const pir_term *a, const pir_term *b)
{
    return a->kind == PIR_TERM_GIVEN && b->kind == PIR_TERM_GIVEN && a->keys[0] &&
           a->keys[0] == b->keys[0] && a->keys[1] == b->keys[1];
}

static pir_cause cause_in_sources(const pir_term *a, const pir_term *b)
{
    if (are_namesakes(a, b))
        return a->carries_gradient == b->carries_gradient ? PIR_CAUSE_OTHER_WEIGHTS
                                                          : PIR_CAUSE_STOPPED_GRADIENT;
    if (a->kind == PIR_TERM_OP && b->kind == PIR_TERM_OP && a->keys[0] == b->keys[0] &&
        a->keys[1] != b->keys[1])
        return PIR_CAUSE_OTHER_ATTRIBUTES;
    return a->kind == PIR_TERM_CONSTANT && b->kind == PIR_TERM_CONSTANT ? PIR_CAUSE_OTHER_CONTENTS
                                                                        : PIR_CAUSE_OTHER_OP;
}

/* Whether they really differ */

static bool is_elementwise(const pir_term *term)
{
    return term->kind == PIR_TERM_OP && pir_op_has(term->maker, PIR_ELEMENTWISE);
}

/* Whether it can be any real number, so that two functions of it differ where their graphs do. */
static bool is_unbounded(const pir_term *term, int depth)
{
    term = pir_unsigned(term);
    if (term->kind == PIR_TERM_GIVEN || term->kind == PIR_TERM_VARIABLE)
        return true;
    const pir_op *op = term->kind == PIR_TERM_OP ? term->maker : NULL;
    bool is_linear = term->kind == PIR_TERM_RESHAPE || term->kind == PIR_TERM_TRANSPOSE ||
                     pir_op_is_a(op, PIR_CONVOLUTION) || pir_op_is(op, PIR_PD_MATMUL) ||
                     pir_op_is(op, PIR_PD_ADD) || pir_op_is(op, PIR_PD_SUBTRACT) ||
                     pir_op_is(op, PIR_PD_SCALE);
    for (size_t i = 0; is_linear && depth < MAX_DEPTH && i < term->num_parts && i < 2; i++)
        if (is_unbounded(term->parts[i], depth + 1))
            return true;
    return false;
}

/* The prover knows when these leave such a value as it is. */
static bool alters(const pir_term *outer, const pir_term *inner)
{
    return (outer->kind == PIR_TERM_TRANSPOSE ||
            (is_elementwise(outer) && is_unbounded(inner, 0))) &&
           has_part(outer, inner) && (outer->num_parts < 2 || outer->parts[0] != outer->parts[1]);
}

static bool are_other_functions(const pir_term *a, const pir_term *b)
{
    return is_elementwise(a) && is_elementwise(b) && a->keys[0] != b->keys[0] &&
           have_same_parts(a, b) &&
           (a->num_parts < 2 ? is_unbounded(a->parts[0], 0) : a->parts[0] != a->parts[1]);
}

/* A tensor that is broadcast along other axes. */
static bool is_placed_otherwise(const pir_term *a, const pir_term *b)
{
    const pir_abstract *x = pir_term_abstract(a);
    const pir_abstract *y = pir_term_abstract(b);
    if ((a->kind == PIR_TERM_RESHAPE ? a->parts[0] : a) !=
        (b->kind == PIR_TERM_RESHAPE ? b->parts[0] : b))
        return false;
    for (size_t i = 1; i <= x->rank && i <= y->rank; i++)
        if (pir_is_const(x->dims[x->rank - i]) && pir_is_const(y->dims[y->rank - i]) &&
            !pir_sym_equal(x->dims[x->rank - i], y->dims[y->rank - i]))
            return true;
    return false;
}

/* Another name or number may say the same, as the axes -1 and 1 may, but another real does not. */
static bool find_other_attribute(pir_proof *proof, const pir_op *a, const pir_op *b)
{
    const pir_signature *row = pir_op_has(a, PIR_OPAQUE) ? NULL : a->info->row;
    for (size_t i = 0; row && i < row->num_attrs; i++) {
        const pir_attr_slot *slot = &row->attrs[i];
        if (pir_op_attr_or_default(a, slot->name) != pir_op_attr_or_default(b, slot->name)) {
            proof->attribute = slot->name;
            return slot->kind == PIR_ATTR_F32 || slot->kind == PIR_ATTR_F64;
        }
    }
    return false;
}

static bool is_on_both_sides(const pir_term *term)
{
    return term->kind == PIR_TERM_CONSTANT || (term->kind == PIR_TERM_GIVEN && term->ops[0]);
}

static bool sources_differ(pir_proof *proof, const pir_term *a, const pir_term *b)
{
    if (proof->cause == PIR_CAUSE_OTHER_ATTRIBUTES)
        return find_other_attribute(proof, a->maker, b->maker) && have_same_parts(a, b);
    return proof->cause != PIR_CAUSE_OTHER_OP || alters(a, b) || alters(b, a) ||
           (is_on_both_sides(a) && is_on_both_sides(b)) || are_other_functions(a, b);
}

/* Writes */

/* The first of a chain of write-backs that ends in `term`, if it overwrites `other`; or NULL. */
static const pir_op *first_write_back(const pir_op *write, const pir_term *term,
                                      const pir_term *other, int side)
{
    for (const pir_term *call = pir_call_of(term); !has_part(call, other);) {
        size_t i = 0;
        write = pir_defining_op(pir_operand(write, 1));
        while (write && i < call->num_parts &&
               (!origin_of(call->parts[i], side) || origin_of(call->parts[i], side)->next != write))
            i++;
        if (!write || i == call->num_parts || !pir_op_is(write, PIR_PD_ASSIGN_OUT_))
            return NULL;
        call = pir_call_of(call->parts[i]);
    }
    return write;
}

/* The op whose write leaves `term` in a value that holds `other` in the other program; or NULL. */
static const pir_op *writer_of(const pir_task *task, const pir_term *term, const pir_term *other,
                               int side)
{
    const pir_op *op = origin_of(term, side);
    if (op && op->next && pir_raised_op_of(&task->programs[side], op->next).is_write_back)
        return first_write_back(op->next, term, other, side);
    if (!op || !written_value(op) || term->kind != PIR_TERM_RESULT || term->num_parts > 1)
        return op && written_value(op) ? op : NULL;
    return pir_op_has(op, PIR_WRITES_ALL) || pir_earlier_in_variable(pir_result(op, term->number))
               ? op
               : NULL;
}

static bool find_unseen_write(pir_finding *finding, const pir_task *task, const pir_term *both[2])
{
    pir_proof *proof = &finding->proof;
    for (int side = 0; side < 2; side++) {
        const pir_op *writer = writer_of(task, both[side], both[!side], side);
        bool is_read = both[side]->kind == PIR_TERM_READ;
        finding->written = is_read  ? both[side]->values[side]
                           : writer ? written_value(writer)
                                    : NULL;
        if (finding->written) {
            proof->cause = PIR_CAUSE_UNSEEN_WRITE;
            proof->in_later = side;
            proof->writer.op = is_read ? origin_of(both[side], side) : writer;
            proof->differs = !is_read && !pir_op_has(writer, PIR_WRITES_ALL);
            return true;
        }
    }
    return false;
}

void pir_find_cause(pir_finding *finding, const pir_task *task, const pir_term *before,
                    const pir_term *after)
{
    pir_proof *proof = &finding->proof;
    const pir_term *both[] = {before, after};
    int side = 0;
    bool is_only = descend(both, proof->ops);
    if (either_is(PIR_TERM_DETACHED, both, &side)) {
        proof->cause = PIR_CAUSE_STOPPED_GRADIENT;
        proof->differs = true;
    } else if (either_is(PIR_TERM_SIGNED, both, &side) || either_is(PIR_TERM_SIGNS, both, &side)) {
        proof->cause = PIR_CAUSE_ZERO_SIGN;
        return;
    } else if (find_unseen_write(finding, task, both)) {
        return;
    } else if (proof->ops[0].op && proof->ops[1].op && is_placed_otherwise(both[0], both[1])) {
        proof->cause = PIR_CAUSE_OTHER_AXES;
        proof->differs = is_only;
        return;
    } else {
        proof->cause = cause_in_sources(both[0], both[1]);
        proof->differs = sources_differ(proof, both[0], both[1]) && is_only;
        side = both[0]->carries_gradient;
    }
    proof->in_later = proof->cause == PIR_CAUSE_STOPPED_GRADIENT && side;
    for (side = 0; side < 2; side++)
        proof->ops[side] = source_of(both[side], side, proof->ops[side].op);
    const pir_op *ops[] = {proof->ops[0].op, proof->ops[1].op};
    if (proof->attribute && ops[0] && ops[1] && ops[0]->info == ops[1]->info)
        find_other_attribute(proof, ops[0], ops[1]);
}
