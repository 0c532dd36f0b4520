/* Finds where Paddle's inplace_pass may destroy a value. It lets the last reader of a name work in
 * place, whatever other names the buffer has. The executor then keeps the order of ops on one name,
 * but not that of ops on two names of a buffer. */
#include "compare/proof/run.h"
#include "dialects/paddle_passes.h"

enum {
    MAX_NAMES_CHECKED = 64,
    MAX_USES_CHECKED = 64,
};

/* What makes a fault worse. Each counts by itself, so that the milder fault does not excuse it. */
typedef enum aggravation {
    TYPES_FIT,   /* inplace_pass is not held off by them */
    NAMES_RACE,  /* the op races with one on another name of its variable */
    IS_BORROWED, /* inplace_pass is sure to have put the operand on a shared buffer */
} aggravation;

static void add_worse_fault(pir_run *run, pir_fault fault, const pir_term *term, aggravation how)
{
    pir_add_fault(run, fault, term, pir_number_term(run->terms, pir_const(how)));
}

/* The name that a variable had before the in-place op that gave it this one; or NULL. */
static const pir_value *earlier_name(const pir_value *value)
{
    const pir_op *source = pir_defining_op(value);
    return source && pir_op_has(source, PIR_WRITES) ? pir_earlier_in_variable(value) : NULL;
}

static bool is_read_after(const pir_run *run, const pir_value *value, const pir_op *op)
{
    const pir_op *reader = run->aliases.values[value->index].last_reader;
    return run->aliases.times[reader->index] > run->aliases.times[op->index];
}

static bool is_shared(const pir_run *run, const pir_value *value)
{
    return pir_alias_set_info(&run->aliases, value)->is_shared;
}

void pir_note_last_read(pir_run *run, const pir_op *op, const pir_value *value,
                        const pir_term *term)
{
    const pir_value_faults *state = pir_variable_faults(run, value);
    if (state->overwriter && state->overwriter != op)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, state->overwriter},
                      state->overwrite, term);
    bool is_merged = op->num_results && run->faults.values[pir_result(op, 0)->index].has_equivalent;
    bool comes_late =
        run->faults.values[pir_alias_root(&run->aliases, value)->index].may_be_overwritten &&
        !is_merged;
    if (run->faults.values[value->index].is_borrowed || comes_late)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_READS_SHARED, op}, term, term);
    if (is_shared(run, value))
        pir_add_fault(run, (pir_fault){PIR_CAUSE_READS_SHARED, op, .shared = value}, term, NULL);
}

/* Other readers may prevent it, unless Paddle Inference merges them into earlier ones. */
static bool may_overwrite(const pir_op *op, const pir_value *value)
{
    return !value->is_arg && !pir_is_given(value) && pir_value_block(value) == op->block &&
           pir_op_is_a(op, PIR_HAS_INPLACE_FORM);
}

bool pir_holds_off_overwrite(const pir_run *run, const pir_op *op, const pir_value *value)
{
    size_t count = 0;
    if (!is_shared(run, value) || (pir_value_block(value) == op->block &&
                                   run->aliases.values[value->index].last_reader != op))
        return false;
    PIR_EACH_USE (use, value)
        if (count++ == MAX_USES_CHECKED || (use->op != op && may_overwrite(use->op, value)))
            return true;
    return false;
}

/* The pass follows a chain of in-place ops back. It spares the value if any of its names is read
 * later, or in an inner region. */
static bool is_spared(const pir_run *run, const pir_op *op, const pir_value *value)
{
    for (int count = 0; value && count < MAX_NAMES_CHECKED; count++, value = earlier_name(value))
        if (run->aliases.values[value->index].is_read_inside || is_read_after(run, value, op))
            return true;
    return false;
}

/* Paddle Inference keeps a constant for the next run. */
static bool is_kept_elsewhere(const pir_run *run, const pir_op *op, const pir_value *value)
{
    const pir_value *variable = pir_variable(&run->aliases, value);
    return pir_value_block(variable) != op->block ||
           (variable != value && run->faults.values[variable->index].is_constant);
}

static bool has_other_name(const pir_run *run, const pir_op *op, const pir_value *value)
{
    const pir_value *variable = pir_variable(&run->aliases, value);
    return is_shared(run, value) || run->aliases.values[variable->index].has_two_names ||
           pir_is_given(variable) || pir_variable_faults(run, value)->output_op ||
           is_kept_elsewhere(run, op, value);
}

static void note_overwriter(pir_run *run, const pir_op *op, size_t index, const pir_term *term)
{
    const pir_value *value = pir_operand(op, index);
    bool is_data = pir_slot_at(op->info->sig->operands, index)->kind == PIR_SLOT_TENSOR;
    bool is_chosen = is_data && !run->is_lowered && may_overwrite(op, value) &&
                     run->aliases.values[value->index].last_reader == op &&
                     !is_spared(run, op, value);
    pir_value_faults *state = pir_variable_faults(run, value);
    if (is_data && pir_op_is_a(op, PIR_HAS_INPLACE_FORM))
        state->inplace_read = run->aliases.times[op->index];
    if (is_chosen) {
        term = pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT, NULL, index}, term, term,
                           NULL);
        state->overwriter = op;
        state->overwrite = term;
    }
    /* A `reshape` in place harms nothing, but hands the buffer on. */
    bool is_borrowed = run->faults.values[value->index].is_borrowed;
    bool hands_on =
        is_chosen ? is_borrowed || has_other_name(run, op, value)
                  : !run->is_lowered && !index && may_overwrite(op, value) && is_shared(run, value);
    bool is_surely_borrowed = is_chosen && run->faults.values[value->index].is_surely_borrowed;
    if (hands_on && op->num_results) {
        pir_value_faults *result = &run->faults.values[pir_result(op, 0)->index];
        result->is_borrowed = true;
        result->is_surely_borrowed = is_surely_borrowed || (is_chosen && is_shared(run, value));
    }
    if (is_surely_borrowed)
        add_worse_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, op}, term, IS_BORROWED);
    if ((is_chosen && (is_borrowed || is_kept_elsewhere(run, op, value))) ||
        ((is_chosen || pir_overwrites(op, index)) && is_shared(run, value))) {
        run->faults.values[pir_alias_root(&run->aliases, value)->index].may_be_overwritten = true;
        pir_add_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, op}, term, NULL);
        /* It is worse if no merge is needed to share the buffer. */
        if (is_shared(run, value))
            pir_add_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, op}, term, term);
        if (is_chosen && op->num_results &&
            pir_fits_in_place(op, value->type, pir_result(op, 0)->type))
            add_worse_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, op}, term, TYPES_FIT);
    }
}

static bool has_earlier_name_read_after(const pir_run *run, const pir_value *value,
                                        const pir_op *op)
{
    for (int count = 0; (value = earlier_name(value)) && count < MAX_NAMES_CHECKED; count++)
        if (is_read_after(run, value, op))
            return true;
    return false;
}

/* A read through an earlier name races with a write through a later one, be that the program's or
 * inplace_pass's. */
static void note_race(pir_run *run, const pir_op *op, size_t index, const pir_term *term)
{
    const pir_value *value = pir_operand(op, index);
    pir_value_faults *state = &run->faults.values[value->index];
    if (state->later_name_from && state->later_name_from != op)
        add_worse_fault(run, (pir_fault){PIR_CAUSE_READS_SHARED, op}, term, NAMES_RACE);
    if (pir_overwrites(op, index) && !pir_op_has(op, PIR_LOOP) &&
        has_earlier_name_read_after(run, value, op))
        add_worse_fault(run, (pir_fault){PIR_CAUSE_OVERWRITES_SHARED, op}, term, NAMES_RACE);

    const pir_value *later = pir_op_has(op, PIR_WRITES) ? pir_result_written_over(op, index) : NULL;
    const pir_op *reader = later ? run->aliases.values[later->index].last_reader : NULL;
    if (reader && may_overwrite(reader, later))
        state->later_name_from = op;
}

bool pir_yields_shared(const pir_run *run, const pir_op *op, size_t index)
{
    const pir_value *value = pir_operand(op, index);
    const pir_value *variable = pir_variable(&run->aliases, value);
    for (size_t i = 0; i < index; i++)
        if (pir_operand(op, i) && pir_variable(&run->aliases, pir_operand(op, i)) == variable)
            return true;
    return pir_value_block(variable) != op->block || pir_is_given(variable);
}

void pir_note_overwrites(pir_run *run, const pir_op *op, const pir_term *term)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        pir_elements elements = pir_elements_of(pir_operand(op, i));
        for (size_t e = 0; e < elements.count; e++)
            pir_note_last_read(run, op, pir_element(elements, e), term);
    }
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *value = pir_operand(op, i);
        if (!value)
            continue;
        note_overwriter(run, op, i, term);
        if (!run->is_lowered)
            note_race(run, op, i, term);
        if (!run->is_lowered && pir_overwrites(op, i) && pir_is_deep_write(op, value))
            pir_note_deep_write(run, op, value, term);
        if (is_shared(run, value) && pir_op_has(op, PIR_TERMINATOR) &&
            pir_yields_shared(run, op, i))
            pir_add_fault(run, (pir_fault){PIR_CAUSE_YIELDS_SHARED, op, .shared = value}, term,
                          pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT, NULL, i},
                                      pir_unsigned(pir_run_read(run, value)), NULL, NULL));
    }
}
