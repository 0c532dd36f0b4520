/* Holds the outcomes of two runs against each other. */
#include "compare/proof/equivalence.h"
#include "dialects/evaluate/evaluate.h"

static const pir_term *read_at_end(pir_comparison *c, int side, const pir_value *value)
{
    c->terms.side = side;
    return pir_run_read(&c->runs[side], value);
}

/* The functions that compare return whether they found no mismatch. */
static bool note_mismatch(pir_comparison *c, pir_proof proof)
{
    c->finding.proof = proof;
    return false;
}

static bool same_terms(pir_comparison *c, const pir_term *before, const pir_term *after,
                       pir_mismatch mismatch, const char *name)
{
    if (before == after || c->terms.failed)
        return true;
    note_mismatch(c, (pir_proof){.mismatch = mismatch, .name = name});
    pir_find_cause(&c->finding, c->runs->task, before, after);
    return false;
}

/* Inputs and outputs */

static int compare_columns(const void *a, const void *b)
{
    return pir_compare_outputs(*(const pir_op *const *)a, *(const pir_op *const *)b);
}

/* Paddle Inference names a parameter that nothing reads, only so that it is still loaded. */
static bool only_keeps_parameter(const pir_comparison *c, const pir_op *op)
{
    const pir_value *value = pir_op_operand(op, 0);
    const pir_op *source = value ? pir_defining_op(value) : NULL;
    return pir_op_is(op, PIR_BUILTIN_SHADOW_OUTPUT) &&
           !c->runs->task->pairing->ops[1][op->index].partner && source && pir_has_weight(source) &&
           pir_value_has_one_use(value) && strcmp(pir_port_name(op), pir_port_name(source)) == 0;
}

static bool list_ports(pir_comparison *c, int side)
{
    const pir_module *module = c->runs[side].module;
    pir_ports *outputs = &c->outputs[side];
    PIR_EACH_NESTED_OP (op, module)
        if ((pir_op_has(op, PIR_INPUT) && !PIR_PUSH(module->ctx, &c->inputs[side], op)) ||
            (pir_op_has(op, PIR_OUTPUT) && !op->block->region &&
             !(side && only_keeps_parameter(c, op)) && !PIR_PUSH(module->ctx, outputs, op)))
            return false;
    if (outputs->count)
        qsort(outputs->items, outputs->count, sizeof *outputs->items, compare_columns);
    return true;
}

/* Equal terms have equal types anyway. */
static bool has_stale_type(const pir_run *run, const pir_op *port)
{
    const pir_op *source =
        pir_op_has(port, PIR_OUTPUT) ? pir_defining_op(pir_operand(port, 0)) : NULL;
    return source && pir_has_stale_types(run, source);
}

static bool is_same_port(const pir_comparison *c, const pir_op *a, const pir_op *b)
{
    bool both_have_columns = pir_op_column(a) != INT64_MAX && pir_op_column(b) != INT64_MAX;
    return strcmp(pir_port_name(a), pir_port_name(b)) == 0 &&
           (pir_span_equal(pir_port_type(a)->text, pir_port_type(b)->text) ||
            has_stale_type(&c->runs[1], b)) &&
           pir_sets_parameter(a) == pir_sets_parameter(b) &&
           (!both_have_columns || pir_op_column(a) == pir_op_column(b));
}

static bool same_ports(pir_comparison *c, const pir_ports lists[2], pir_mismatch mismatch)
{
    for (size_t i = 0; i < lists[0].count || i < lists[1].count; i++) {
        const pir_op *before = i < lists[0].count ? lists[0].items[i] : NULL;
        const pir_op *after = i < lists[1].count ? lists[1].items[i] : NULL;
        if (!before || !after || !is_same_port(c, before, after))
            return note_mismatch(c, (pir_proof){.mismatch = mismatch,
                                                .cause = PIR_CAUSE_OTHER_SIGNATURE,
                                                .differs = true,
                                                .name = pir_port_name(before ? before : after),
                                                .position = i,
                                                .ops = {{before}, {after}}});
    }
    return true;
}

/* Paddle's executor takes a `fetch` where it stands, and Paddle Inference when the run ends. */
static bool same_outputs(pir_comparison *c)
{
    for (size_t i = 0; i < c->outputs[0].count; i++) {
        const pir_term *at_end[2];
        const pir_term *there[2];
        for (int side = 0; side < 2; side++) {
            const pir_op *op = c->outputs[side].items[i];
            at_end[side] = pir_unsigned(read_at_end(c, side, pir_operand(op, 0)));
            there[side] = op->num_results
                              ? pir_unsigned(c->runs[side].values[pir_result(op, 0)->index].fetched)
                              : at_end[side];
        }
        const char *name = pir_port_name(c->outputs[0].items[i]);
        if (!same_terms(c, there[0], there[1], PIR_MISMATCH_OUTPUT, name) ||
            !same_terms(c, at_end[0], at_end[1], PIR_MISMATCH_OUTPUT, name))
            return false;
    }
    return true;
}

/* What outlives the run */

typedef struct term_pair {
    const pir_term *key;
    const pir_term *value;
} term_pair;

static bool has_key(const void *item, const void *key)
{
    return ((const term_pair *)item)->key == key;
}

static const term_pair *find_pair(const pir_table *table, const pir_term *key)
{
    return pir_table_find(table, pir_hash(&key->serial, sizeof key->serial, 0), has_key, key);
}

static void add_pair(pir_comparison *c, pir_table *table, const pir_term *key,
                     const pir_term *value)
{
    if (c->terms.failed || find_pair(table, key))
        return;
    term_pair *pair = pir_arena_copy(&c->terms.arena, &(term_pair){key, value}, sizeof *pair);
    c->terms.failed = !pir_table_add(c->terms.arena.ctx, table,
                                     pir_hash(&key->serial, sizeof key->serial, 0), pair);
}

typedef bool value_fn(pir_comparison *c, int side, const pir_value *value, pir_table *table);

static bool each_value(pir_comparison *c, int side, value_fn *visit, pir_table *table)
{
    const pir_module *module = c->runs[side].module;
    for (size_t i = 0; i < module->body.num_args; i++)
        if (!visit(c, side, module->body.args[i], table))
            return false;
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; i < op->num_results; i++)
            if (!visit(c, side, pir_result(op, i), table))
                return false;
    return true;
}

static bool record_given(pir_comparison *c, int side, const pir_value *value, pir_table *table)
{
    if (pir_is_given(value))
        add_pair(c, table, c->runs[side].values[value->index].contents,
                 read_at_end(c, side, value));
    return true;
}

static bool record_contents(pir_comparison *c, int side, const pir_value *value, pir_table *table)
{
    add_pair(c, table, pir_unsigned(read_at_end(c, side, value)), NULL);
    return true;
}

static bool check_given(pir_comparison *c, int side, const pir_value *value, pir_table *others)
{
    if (!pir_is_given(value))
        return true;
    const pir_term *first = c->runs[side].values[value->index].contents;
    const term_pair *other = find_pair(others, first);
    const pir_term *last[2];
    last[side] = read_at_end(c, side, value);
    last[!side] = other ? other->value : first;
    return same_terms(c, last[0], last[1], PIR_MISMATCH_FINAL_STATE, first->keys[0]);
}

/* A program without outputs has its unused results for them. */
static bool check_kept(pir_comparison *c, int side, const pir_value *value, pir_table *others)
{
    const pir_op *op = pir_defining_op(value);
    if (pir_is_given(value) || pir_op_has(op, PIR_OUTPUT))
        return true;
    bool is_result = !c->runs[side].aliases.has_outputs && !value->first_use && !op->block->region;
    if ((!is_result && !pir_value_is_persistable(value)) ||
        find_pair(others, pir_unsigned(read_at_end(c, side, value))) || c->terms.failed)
        return true;
    pir_cause cause = is_result ? PIR_CAUSE_UNUSED_RESULT : PIR_CAUSE_PERSISTABLE_RESULT;
    return note_mismatch(
        c, (pir_proof){.mismatch = PIR_MISMATCH_LOST_RESULT, .cause = cause, .ops[0].op = op});
}

static bool same_final_state(pir_comparison *c)
{
    pir_table given[2] = {0};
    pir_table contents = {0};
    each_value(c, 0, record_given, &given[0]);
    each_value(c, 1, record_given, &given[1]);
    each_value(c, 1, record_contents, &contents);
    bool same = c->terms.failed || (each_value(c, 0, check_given, &given[1]) &&
                                    each_value(c, 1, check_given, &given[0]) &&
                                    each_value(c, 0, check_kept, &contents));
    pir_table_free(&given[0]);
    pir_table_free(&given[1]);
    pir_table_free(&contents);
    return same;
}

static bool no_new_fault(pir_comparison *c)
{
    const pir_fault *fault = pir_new_fault(&c->runs[1]);
    return !fault || note_mismatch(c, (pir_proof){.mismatch = PIR_MISMATCH_NEW_FAULT,
                                                  .cause = fault->cause,
                                                  .ops[1].op = fault->op});
}

static const pir_term *effects_of(const pir_run *run)
{
    return pir_cell_term(run, pir_run_effects(run));
}

static bool same_behaviour(pir_comparison *c)
{
    return same_ports(c, c->inputs, PIR_MISMATCH_INPUTS) &&
           same_ports(c, c->outputs, PIR_MISMATCH_OUTPUTS) && same_outputs(c) &&
           same_terms(c, effects_of(&c->runs[0]), effects_of(&c->runs[1]), PIR_MISMATCH_EFFECTS,
                      NULL) &&
           same_final_state(c) && no_new_fault(c);
}

/* Identities */

static size_t place_of_identity(pir_proof *proof, const char *name)
{
    size_t i = 0;
    while (i < proof->num_identities && strcmp(proof->identities[i], name) != 0)
        i++;
    if (i == proof->num_identities && i < PIR_MAX_IDENTITIES)
        proof->identities[proof->num_identities++] = name;
    return i;
}

/* One that applies to as many ops on each side has no part in the step. */
static void list_identities(const pir_comparison *c, pir_proof *proof)
{
    int64_t surplus[PIR_MAX_IDENTITIES + 1] = {0};
    size_t kept = 0;
    for (int side = 0; side < 2; side++)
        PIR_EACH_NESTED_OP (op, c->runs[side].module)
            if (c->runs[side].ops[op->index].identity)
                surplus[place_of_identity(proof, c->runs[side].ops[op->index].identity)] +=
                    side ? -1 : 1;
    for (size_t i = 0; i < proof->num_identities; i++)
        if (surplus[i])
            proof->identities[kept++] = proof->identities[i];
    proof->num_identities = kept;
}

bool pir_compare_programs(pir_comparison *c, const pir_task *task)
{
    pir_context *ctx = task->programs->module->ctx;
    *c = (pir_comparison){.terms = {.arena.ctx = ctx, .symbols.arena.ctx = ctx}};
    pir_run common = {&c->terms, .rounding = &c->rounding, .task = task, .drafts = &c->drafts};
    bool ok = pir_rounding_start(&c->rounding, task->programs[0].module, task->programs[1].module);
    /* Beside a text, a model's lists of numbers count only to six digits. */
    c->terms.symbols.budget = c->rounding.model ? 0 : 2 * PIR_EVALUATION_BUDGET;
    ok = ok && pir_run_programs(c->runs, common) && list_ports(c, 0) && list_ports(c, 1);
    if (ok && same_behaviour(c)) {
        c->finding.proof.proved = true;
        list_identities(c, &c->finding.proof);
    }
    return ok && !c->terms.failed && !c->terms.symbols.failed;
}

void pir_comparison_free(pir_comparison *c)
{
    for (int side = 0; side < 2; side++) {
        pir_run_free(&c->runs[side]);
        free(c->inputs[side].items);
        free(c->outputs[side].items);
    }
    pir_rounding_free(&c->rounding);
    pir_terms_free(&c->terms);
    pir_module_destroy(c->drafts.module);
    free(c->drafts.terms.items);
    memset(c, 0, sizeof *c);
}
