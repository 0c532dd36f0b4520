/* Says in words why two terms differ. */
#include "compare/proof/equivalence.h"

static const char *const side_names[] = {"earlier", "later"};

/* A model is one line. */
void pir_put_op_mention(pir_mismatch *mismatch, int side, const pir_op *op)
{
    bool has_line = op->line && !op->block->module->provenance.format_version;
    bool has_name = op->num_results;
    pir_put_format(&mismatch->text, "%.200s%s", pir_op_name(op), has_line || has_name ? " (" : "");
    if (has_name)
        pir_put_value(&mismatch->text, &mismatch->numberings[side], pir_result(op, 0));
    if (has_line)
        pir_put_format(&mismatch->text, "%sline %u", has_name ? ", " : "", op->line);
    pir_put(&mismatch->text, has_line || has_name ? ")" : "");
}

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

static void explain_write(pir_mismatch *mismatch, int side, const pir_term *term,
                          const pir_op *readers[2])
{
    const pir_op *writer = origin_of(term, side);
    pir_put_format(&mismatch->text, "in the %s program, ", side_names[side]);
    pir_put_value(&mismatch->text, &mismatch->numberings[side], written_value(term, side));
    pir_put(&mismatch->text, " is written");
    if (writer) {
        pir_put(&mismatch->text, " by ");
        pir_put_op_mention(mismatch, side, writer);
    }
    pir_put(&mismatch->text, " before ");
    if (readers[side])
        pir_put_op_mention(mismatch, side, readers[side]);
    else
        pir_put(&mismatch->text, "the caller");
    pir_put_format(&mismatch->text, " reads it; in the %s, ", side_names[!side]);
    if (readers[!side])
        pir_put_op_mention(mismatch, !side, readers[!side]);
    else
        pir_put(&mismatch->text, "the caller");
    pir_put(&mismatch->text, " does not see that write");
}

static void put_origin(pir_mismatch *mismatch, int side, const pir_term *term)
{
    const pir_op *op = origin_of(term, side);
    if (op)
        pir_put_op_mention(mismatch, side, op);
    else
        pir_put(&mismatch->text, term->kind == PIR_TERM_START ? "nothing" : "an argument");
}

static void put_source(pir_mismatch *mismatch, int side, const pir_term *term)
{
    pir_put_format(&mismatch->text, "the %s program has ", side_names[side]);
    put_origin(mismatch, side, term);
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

void pir_explain_difference(pir_mismatch *mismatch, const pir_term *before, const pir_term *after)
{
    const pir_op *readers[2] = {NULL, NULL};
    while (before != after && pir_have_same_head(before, after)) {
        if (before->kind == PIR_TERM_OP) {
            readers[0] = before->ops[0];
            readers[1] = after->ops[1];
        }
        if (!step_into_difference(&before, &after))
            break;
    }
    pir_put(&mismatch->text, ": ");
    const pir_term *both[] = {before, after};
    int side = 0;
    if (either_is(PIR_TERM_DETACHED, both, &side)) {
        pir_put_format(&mismatch->text, "in the %s program, ", side_names[side]);
        put_origin(mismatch, side, both[side]);
        pir_put(&mismatch->text, " stops a gradient");
    } else if (either_is(PIR_TERM_SIGNED, both, &side) || either_is(PIR_TERM_SIGNS, both, &side)) {
        pir_put(&mismatch->text, "a zero may have another sign");
        if (readers[1]) {
            pir_put(&mismatch->text, " when the later program's ");
            pir_put_op_mention(mismatch, 1, readers[1]);
            pir_put(&mismatch->text, " reads it");
        }
    } else if (written_value(before, 0) || written_value(after, 1)) {
        side = !written_value(before, 0);
        explain_write(mismatch, side, both[side], readers);
    } else if (before->kind == PIR_TERM_GIVEN && after->kind == PIR_TERM_GIVEN &&
               before->keys[0] == after->keys[0] && before->keys[1] == after->keys[1] &&
               before->keys[0]) {
        pir_put_format(&mismatch->text, "the weights of '%.200s' differ",
                       (const char *)before->keys[0]);
    } else {
        put_source(mismatch, 0, before);
        pir_put(&mismatch->text, " where ");
        put_source(mismatch, 1, after);
        if (before->kind == PIR_TERM_OP && after->kind == PIR_TERM_OP &&
            before->keys[0] == after->keys[0] && before->keys[1] != after->keys[1])
            pir_put(&mismatch->text, ", with other attributes");
        else if (before->kind == PIR_TERM_CONSTANT && after->kind == PIR_TERM_CONSTANT)
            pir_put(&mismatch->text, ", with other contents");
    }
}
