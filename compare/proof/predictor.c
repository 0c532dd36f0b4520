/* Finds what Paddle Inference's default passes would get wrong. They go by how ops are written, and
 * know nothing of writes, of draws without a seed, or of effects inside a region. */
#include "compare/proof/run.h"
#include "dialects/paddle_passes.h"

enum {
    MAX_USES_CHECKED = 64,
};

static pir_value_faults *state_of(const pir_run *run, const pir_value *value)
{
    return &run->faults.values[value->index];
}

/* Dead code */

bool pir_is_needed(const pir_run *run, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (state_of(run, pir_result(op, i))->is_needed)
            return true;
    return pir_op_has(op, PIR_TERMINATOR) || !run->aliases.has_outputs ||
           (!pir_num_regions(op) && !pir_seems_pure(op));
}

void pir_find_needed(pir_run *run, const pir_block *block)
{
    for (const pir_op *op = block->last; op; op = op->prev) {
        if (!pir_is_needed(run, op))
            continue;
        PIR_EACH_BLOCK (inner, op)
            pir_find_needed(run, inner);
        for (size_t i = 0; i < op->num_operands; i++) {
            if (pir_operand(op, i))
                state_of(run, pir_operand(op, i))->is_needed = true;
            if (pir_overwrites(op, i) && !pir_op_has(op, PIR_LOOP))
                state_of(run, pir_alias_root(&run->aliases, pir_operand(op, i)))->keeps_write =
                    true;
        }
    }
}

static bool writes_outside(const pir_run *run, const pir_op *op)
{
    for (size_t i = 0; !pir_op_has(op, PIR_LOOP) && i < op->num_operands; i++)
        if (pir_overwrites(op, i) &&
            pir_value_block(pir_variable(&run->aliases, pir_operand(op, i))) != op->block)
            return true;
    return false;
}

static void note_dropping(pir_run *run, const pir_op *op, const pir_term *term)
{
    if (!pir_run_has_effect(op) && !writes_outside(run, op))
        return;
    for (const pir_op *outer = op; outer; outer = pir_op_parent(outer))
        if (!pir_is_needed(run, outer))
            pir_add_fault(run, (pir_fault){PIR_CAUSE_WOULD_DROP, op}, term, NULL);
}

/* Constants */

static bool is_parameter(const pir_value *value)
{
    return pir_defining_op(value) && pir_op_has(pir_defining_op(value), PIR_PARAMETER);
}

static const pir_op *folded_source(const pir_value *constant)
{
    const pir_op *source = pir_defining_op(constant);
    return pir_is_surely_folded(source) ? source : NULL;
}

/* It counts where `folded` may be folded, and once more where it is sure to be. NULL never is. */
static void add_fold_fault(pir_run *run, pir_fault fault, const pir_term *term,
                           const pir_op *folded)
{
    pir_add_fault(run, fault, term, NULL);
    fault.folded = folded;
    if (folded)
        pir_add_fault(run, fault, term, term);
}

/* A write to a constant lasts into the next run. If it is folded too, every other reader sees it.
 */
static void note_constant_operand(pir_run *run, const pir_op *op, size_t index,
                                  const pir_term *term)
{
    const pir_value *operand = pir_operand(op, index);
    const pir_op *folded = folded_source(operand);
    if (pir_overwrites(op, index) && !pir_op_has(op, PIR_LOOP)) {
        add_fold_fault(run, (pir_fault){PIR_CAUSE_WOULD_FOLD, op}, term, folded);
        pir_add_fault_per_read(run, (pir_fault){PIR_CAUSE_WOULD_FOLD, op}, term, operand);
    } else if (pir_alias_set_info(&run->aliases, operand)->is_shared) {
        add_fold_fault(run, (pir_fault){PIR_CAUSE_WOULD_FOLD, op, .shared = operand}, term, folded);
    }
}

static void note_yielded_constants(pir_run *run, const pir_op *yield, const pir_term *term)
{
    for (size_t i = 0; i < yield->num_operands; i++) {
        const pir_value *value = pir_operand(yield, i);
        if (value && state_of(run, value)->is_constant &&
            state_of(run, pir_alias_root(&run->aliases, value))->keeps_write)
            add_fold_fault(run, (pir_fault){PIR_CAUSE_WOULD_FOLD, yield},
                           pir_term_of(run->terms, (pir_term_head){PIR_TERM_RESULT}, term,
                                       pir_run_read(run, value), NULL),
                           folded_source(value));
    }
}

static void note_folding(pir_run *run, const pir_op *op, const pir_term *term)
{
    bool all_constant = true;
    bool reads_written = false;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (!operand || is_parameter(operand)) {
            reads_written |= operand && pir_alias_set_info(&run->aliases, operand)->has_writes;
            continue;
        }
        all_constant &= state_of(run, operand)->is_constant;
        if (state_of(run, operand)->is_constant)
            note_constant_operand(run, op, i, term);
    }
    all_constant &= pir_seems_pure(op) || pir_op_has(op, PIR_BRANCH | PIR_WRITES);
    if (all_constant && (pir_op_has(op, PIR_BRANCH | PIR_WRITES) || pir_draws_unnoticed(op) ||
                         reads_written || pir_may_belie_its_types(&run->terms->symbols, op)))
        add_fold_fault(run, (pir_fault){PIR_CAUSE_WOULD_FOLD, op}, term, op);
    for (size_t i = 0; all_constant && pir_seems_pure(op) && i < op->num_results; i++)
        state_of(run, pir_result(op, i))->is_constant = true;
}

/* It does not fold the users of a vector that has several. */
static bool has_several_users(const pir_run *run, const pir_value *value)
{
    return value->type->kind == PIR_TYPE_VECTOR &&
           (state_of(run, value)->has_twin || !pir_value_has_one_use(value));
}

bool pir_reads_sure_constants(const pir_run *run, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && !is_parameter(operand) &&
            (!state_of(run, operand)->is_surely_constant || has_several_users(run, operand)))
            return false;
    }
    return true;
}

void pir_find_sure_constants(pir_run *run)
{
    PIR_EACH_NESTED_OP (op, run->module)
        if (pir_is_surely_folded(op) && state_of(run, pir_result(op, 0))->is_constant)
            state_of(run, pir_result(op, 0))->is_surely_constant =
                pir_reads_sure_constants(run, op);
}

/* Equal ops */

static const pir_term *spelling_of(pir_run *run, const pir_value *value)
{
    if (value && state_of(run, value)->spelling)
        return state_of(run, value)->spelling;
    pir_term_head head = {PIR_TERM_SPELLING, NULL, 0, {value}};
    return pir_term_of(run->terms, head, NULL, NULL, NULL);
}

static const pir_term *spell(pir_run *run, const pir_op *op)
{
    pir_terms *terms = run->terms;
    size_t first = terms->stack.count;
    bool swaps =
        pir_seems_commutative(op) && op->num_operands == 2 &&
        spelling_of(run, pir_operand(op, 0))->serial > spelling_of(run, pir_operand(op, 1))->serial;
    for (size_t i = 0; i < op->num_operands; i++)
        pir_push_part(terms, spelling_of(run, pir_operand(op, swaps ? 1 - i : i)));
    pir_term_head head = {PIR_TERM_SPELLING, op, terms->side, {op->info, op->attrs.dict->inherent}};
    return pir_pop_term(terms, head, first);
}

static bool must_stay_apart(const pir_run *run, const pir_op *op, const pir_op *equivalent)
{
    for (size_t i = 0; i < op->num_results && i < equivalent->num_results; i++) {
        const pir_value *a = pir_result(op, i);
        const pir_value *b = pir_result(equivalent, i);
        if (pir_unsigned(run->values[a->index].computed) !=
                pir_unsigned(run->values[b->index].computed) ||
            pir_alias_set_info(&run->aliases, a)->is_shared ||
            pir_alias_set_info(&run->aliases, b)->is_shared)
            return true;
    }
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand &&
            (pir_holds_off_overwrite(run, op, operand) ||
             (pir_op_is_a(op, PIR_PACKS) && pir_variable_faults(run, operand)->inplace_read >
                                                run->aliases.times[equivalent->index])))
            return true;
    }
    return false;
}

/* It merges nothing that is computed from an op with an effect, or from a value that is written,
 * yielded or named. */
static void note_sparing(const pir_run *run, const pir_op *op)
{
    bool is_spared = !pir_seems_pure(op);
    for (size_t i = 0; i < op->num_operands; i++)
        is_spared |= pir_operand(op, i) && state_of(run, pir_operand(op, i))->is_spared;
    for (size_t i = 0; i < op->num_results; i++)
        PIR_EACH_USE (use, pir_result(op, i))
            is_spared |= pir_op_writes_operand(use->op, pir_use_position(use)) ||
                         pir_op_has(use->op, PIR_TERMINATOR) ||
                         pir_op_is(use->op, PIR_BUILTIN_SHADOW_OUTPUT);
    for (size_t i = 0; i < op->num_results; i++)
        state_of(run, pir_result(op, i))->is_spared = is_spared;
}

/* What spares two ops is easily lost, so they count as a fault either way, and twice without it. */
static void add_merge_fault(pir_run *run, const pir_op *op, const pir_term *term,
                            const pir_value *a, const pir_value *b)
{
    pir_add_fault(run, (pir_fault){PIR_CAUSE_WOULD_MERGE, op}, term, NULL);
    if (!state_of(run, a)->is_spared && !state_of(run, b)->is_spared)
        pir_add_fault(run, (pir_fault){PIR_CAUSE_WOULD_MERGE, op}, term, term);
}

/* Whether an op in a region reads it other than through a vector. */
static bool is_read_directly_inside(const pir_value *value)
{
    size_t count = 0;
    for (const pir_use *use = value->first_use; use && count++ < MAX_USES_CHECKED; use = use->next)
        if (use->op->block != pir_value_block(value) && !pir_op_is_a(use->op, PIR_PACKS))
            return true;
    return false;
}

/* A loop frees the elements of a vector from outside it. */
static void note_vector_in_loop(pir_run *run, const pir_op *op, const pir_op *equivalent,
                                const pir_term *term)
{
    bool enters_loop = false;
    if (!pir_op_is_a(op, PIR_PACKS) || !pir_block_is_within(op->block, equivalent->block))
        return;
    for (const pir_op *inner = op; inner->block != equivalent->block; inner = pir_op_parent(inner))
        enters_loop |= pir_op_has(pir_op_parent(inner), PIR_LOOP);
    for (size_t i = 0; enters_loop && i < op->num_operands; i++)
        if (pir_operand(op, i) && !is_read_directly_inside(pir_operand(op, i)))
            pir_add_fault(run, (pir_fault){PIR_CAUSE_WOULD_MERGE, op}, term,
                          pir_number_term(run->terms, pir_const((int64_t)i)));
}

static void note_merging(pir_run *run, const pir_op *op, const pir_term *term)
{
    const pir_term *spelling = spell(run, op);
    const pir_op *equivalent = spelling->ops[run->terms->side];
    state_of(run, pir_result(op, 0))->has_equivalent = equivalent != op;
    if (equivalent && equivalent != op && equivalent->num_results)
        state_of(run, pir_result(op, 0))->has_twin =
            state_of(run, pir_result(equivalent, 0))->has_twin = true;
    if (equivalent)
        note_vector_in_loop(run, op, equivalent, term);
    if (equivalent && equivalent != op && must_stay_apart(run, op, equivalent))
        add_merge_fault(run, op, term, pir_result(op, 0), pir_result(equivalent, 0));
    for (size_t i = 0;
         equivalent && equivalent != op && i < op->num_results && i < equivalent->num_results; i++)
        if (pir_alias_set_info(&run->aliases, pir_result(equivalent, i))->is_shared ||
            run->aliases.values[pir_result(equivalent, i)->index].has_two_names)
            state_of(run, pir_result(op, i))->is_borrowed = true;
    for (size_t i = 0; i < op->num_results; i++)
        state_of(run, pir_result(op, i))->spelling = pir_term_of(
            run->terms, (pir_term_head){PIR_TERM_RESULT, NULL, i}, spelling, NULL, NULL);
}

static void note_fetch(pir_run *run, const pir_op *op)
{
    pir_term_head head = {PIR_TERM_SPELLING, op, run->terms->side};
    const pir_term *fetched =
        pir_term_of(run->terms, head, spelling_of(run, pir_operand(op, 0)), NULL, NULL);
    const pir_op *equivalent = fetched->ops[run->terms->side];
    if (equivalent && equivalent != op)
        add_merge_fault(run, op, pir_name_term(run, op), pir_operand(op, 0),
                        pir_operand(equivalent, 0));
}

void pir_note_predictor(pir_run *run, const pir_op *op, const pir_term *term)
{
    if (pir_op_has(op, PIR_TERMINATOR))
        note_yielded_constants(run, op, term);
    if (pir_op_has(op, PIR_TERMINATOR) || run->terms->failed)
        return;
    note_folding(run, op, term);
    note_sparing(run, op);
    if (!pir_num_regions(op))
        note_dropping(run, op, term);
    if (pir_seems_pure(op) && !pir_num_regions(op))
        note_merging(run, op, term);
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_could_be_target(op, i) &&
            spelling_of(run, pir_operand(op, i)) == spelling_of(run, pir_operand(op, 0)))
            add_merge_fault(run, op, term, pir_operand(op, 0), pir_operand(op, i));
    if (pir_is_fetch(op))
        note_fetch(run, op);
}
