/* Finds why two terms differ. */
#include "compare/proof/equivalence.h"

/* The op behind a chain's last write, or behind any term. */
static const pir_op *origin_of(const pir_term *term, int side)
{
    while (term->kind == PIR_TERM_READ || (term->kind == PIR_TERM_CHOICE && !term->ops[side]))
        term = term->parts[0];
    return term->ops[side];
}

/* The value that a write left the term in, or NULL. */
static const pir_value *written_value(const pir_term *term, int side)
{
    const pir_op *op = origin_of(term, side);
    if (term->kind == PIR_TERM_READ)
        return term->values[side];
    for (size_t i = 0; op && !pir_num_regions(op) && i < op->num_operands; i++)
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

/* Goes down to where the two terms part. `readers` get the last ops that were alike. */
static void descend(const pir_term *both[2], pir_proof_op readers[2])
{
    while (both[0] != both[1] && pir_have_same_head(both[0], both[1])) {
        for (int side = 0; both[0]->kind == PIR_TERM_OP && side < 2; side++)
            readers[side].op = both[side]->ops[side];
        if (!step_into_difference(&both[0], &both[1]))
            break;
    }
}

static pir_proof_op source_of(const pir_term *term, int side)
{
    const pir_op *op = origin_of(term, side);
    return (pir_proof_op){op, .is_argument = !op && term->kind != PIR_TERM_START};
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

void pir_find_cause(pir_finding *finding, const pir_term *before, const pir_term *after)
{
    pir_proof *proof = finding->proof;
    const pir_term *both[] = {before, after};
    int side = 0;
    descend(both, proof->ops);
    if (either_is(PIR_TERM_DETACHED, both, &side)) {
        proof->cause = PIR_CAUSE_STOPPED_GRADIENT;
    } else if (either_is(PIR_TERM_SIGNED, both, &side) || either_is(PIR_TERM_SIGNS, both, &side)) {
        proof->cause = PIR_CAUSE_ZERO_SIGN;
        return;
    } else if (written_value(both[0], 0) || written_value(both[1], 1)) {
        proof->cause = PIR_CAUSE_UNSEEN_WRITE;
        side = !written_value(both[0], 0);
        proof->in_later = side;
        proof->writer.op = origin_of(both[side], side);
        finding->written = written_value(both[side], side);
        return;
    } else {
        proof->cause = cause_in_sources(both[0], both[1]);
        side = both[0]->carries_gradient;
    }
    proof->in_later = proof->cause == PIR_CAUSE_STOPPED_GRADIENT && side;
    proof->ops[0] = source_of(both[0], 0);
    proof->ops[1] = source_of(both[1], 1);
}
