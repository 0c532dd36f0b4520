/* Holds the outcomes of two runs against each other. */
#include "compare/proof/equivalence.h"

typedef PIR_VECTOR(const pir_op *) op_list;

typedef struct comparison {
    pir_run runs[2];
    op_list inputs[2];
    op_list outputs[2];
    pir_mismatch *mismatch;
    pir_rounding rounding;
    pir_terms terms;
} comparison;

static const pir_term *read_at_end(comparison *c, int side, const pir_value *value)
{
    c->terms.side = side;
    return pir_run_read(&c->runs[side], value);
}

static bool note_mismatch(comparison *c)
{
    c->mismatch->exists = true;
    return false;
}

/* The functions that compare return whether they found no mismatch. */
static bool same_terms(comparison *c, const pir_term *before, const pir_term *after,
                       const char *what, const char *name)
{
    if (before == after || c->terms.failed)
        return true;
    pir_put(&c->mismatch->text, what);
    if (name)
        pir_put_format(&c->mismatch->text, " '%.200s'", name);
    pir_put(&c->mismatch->text, " may differ");
    pir_explain_difference(c->mismatch, before, after);
    return note_mismatch(c);
}

/* Inputs and outputs */

static const char *name_of(const pir_op *op)
{
    return pir_attr_span(pir_op_binding(op)).data;
}

static int compare_columns(const void *a, const void *b)
{
    return pir_compare_outputs(*(const pir_op *const *)a, *(const pir_op *const *)b);
}

static bool list_ends(comparison *c, int side)
{
    const pir_module *module = c->runs[side].module;
    op_list *outputs = &c->outputs[side];
    PIR_EACH_NESTED_OP (op, module)
        if ((pir_op_has(op, PIR_INPUT) && !PIR_PUSH(module->ctx, &c->inputs[side], op)) ||
            (pir_op_has(op, PIR_OUTPUT) && !op->block->region &&
             !PIR_PUSH(module->ctx, outputs, op)))
            return false;
    if (outputs->count)
        qsort(outputs->items, outputs->count, sizeof *outputs->items, compare_columns);
    return true;
}

static const pir_type *type_of_end(const pir_op *op)
{
    return (pir_op_has(op, PIR_INPUT) ? pir_result(op, 0) : pir_operand(op, 0))->type;
}

static bool is_same_end(const pir_op *a, const pir_op *b)
{
    bool both_have_columns = pir_op_column(a) != INT64_MAX && pir_op_column(b) != INT64_MAX;
    return strcmp(name_of(a), name_of(b)) == 0 &&
           pir_span_equal(type_of_end(a)->text, type_of_end(b)->text) &&
           pir_sets_parameter(a) == pir_sets_parameter(b) &&
           (!both_have_columns || pir_op_column(a) == pir_op_column(b));
}

static void put_end(pir_buffer *text, const op_list *list, size_t index)
{
    if (index < list->count)
        pir_put_format(text, "'%.200s', of type %.200s", name_of(list->items[index]),
                       type_of_end(list->items[index])->text.data);
    else
        pir_put(text, "missing");
}

static bool same_ends(comparison *c, const op_list *lists, const char *what)
{
    for (size_t i = 0; i < lists[0].count || i < lists[1].count; i++) {
        if (i < lists[0].count && i < lists[1].count &&
            is_same_end(lists[0].items[i], lists[1].items[i]))
            continue;
        pir_put_format(&c->mismatch->text, "%s %zu is not the same: it was ", what, i);
        put_end(&c->mismatch->text, &lists[0], i);
        pir_put(&c->mismatch->text, ", and is ");
        put_end(&c->mismatch->text, &lists[1], i);
        return note_mismatch(c);
    }
    return true;
}

/* Paddle's executor takes a `fetch` where it stands, and Paddle Inference when the run ends. */
static bool same_outputs(comparison *c)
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
        const char *name = name_of(c->outputs[0].items[i]);
        if (!same_terms(c, there[0], there[1], "output", name) ||
            !same_terms(c, at_end[0], at_end[1], "output", name))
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

static void add_pair(comparison *c, pir_table *table, const pir_term *key, const pir_term *value)
{
    if (c->terms.failed || find_pair(table, key))
        return;
    term_pair *pair = pir_arena_copy(&c->terms.arena, &(term_pair){key, value}, sizeof *pair);
    c->terms.failed = !pir_table_add(c->terms.arena.ctx, table,
                                     pir_hash(&key->serial, sizeof key->serial, 0), pair);
}

typedef bool value_fn(comparison *c, int side, const pir_value *value, pir_table *table);

static bool each_value(comparison *c, int side, value_fn *visit, pir_table *table)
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

static bool file_given(comparison *c, int side, const pir_value *value, pir_table *table)
{
    if (pir_is_given(value))
        add_pair(c, table, c->runs[side].values[value->index].contents,
                 read_at_end(c, side, value));
    return true;
}

static bool file_contents(comparison *c, int side, const pir_value *value, pir_table *table)
{
    add_pair(c, table, pir_unsigned(read_at_end(c, side, value)), NULL);
    return true;
}

static bool check_given(comparison *c, int side, const pir_value *value, pir_table *others)
{
    if (!pir_is_given(value))
        return true;
    const pir_term *first = c->runs[side].values[value->index].contents;
    const term_pair *other = find_pair(others, first);
    const pir_term *last[2];
    last[side] = read_at_end(c, side, value);
    last[!side] = other ? other->value : first;
    return same_terms(c, last[0], last[1], "what the run leaves in",
                      first->keys[0] ? first->keys[0] : "an argument");
}

/* A program without outputs has its unused results for them. */
static bool check_kept(comparison *c, int side, const pir_value *value, pir_table *others)
{
    const pir_op *op = pir_defining_op(value);
    if (pir_is_given(value) || pir_op_has(op, PIR_OUTPUT))
        return true;
    bool is_result = !c->runs[side].aliases.has_outputs && !value->first_use && !op->block->region;
    if ((!is_result && !pir_value_is_persistable(value)) ||
        find_pair(others, pir_unsigned(read_at_end(c, side, value))) || c->terms.failed)
        return true;
    pir_put_format(&c->mismatch->text, "the later program may lack the %s result of ",
                   is_result ? "unused" : "persistable");
    pir_put_op_mention(c->mismatch, side, op);
    return note_mismatch(c);
}

static bool same_remains(comparison *c)
{
    pir_table given[2] = {0};
    pir_table contents = {0};
    each_value(c, 0, file_given, &given[0]);
    each_value(c, 1, file_given, &given[1]);
    each_value(c, 1, file_contents, &contents);
    bool same = c->terms.failed || (each_value(c, 0, check_given, &given[1]) &&
                                    each_value(c, 1, check_given, &given[0]) &&
                                    each_value(c, 0, check_kept, &contents));
    pir_table_free(&given[0]);
    pir_table_free(&given[1]);
    pir_table_free(&contents);
    return same;
}

static bool no_new_fault(comparison *c)
{
    const pir_fault *fault = pir_new_fault(&c->runs[1]);
    if (!fault)
        return true;
    pir_put(&c->mismatch->text, "in the later program, ");
    pir_put_op_mention(c->mismatch, 1, fault->op);
    pir_put_format(&c->mismatch->text, " %s", pir_fault_text(fault->kind));
    return note_mismatch(c);
}

static const pir_term *effects_of(const pir_run *run)
{
    return pir_cell_term(run, pir_run_effects(run));
}

bool pir_compare_programs(const pir_module *before, const pir_module *after, pir_mismatch *mismatch)
{
    comparison c = {.terms = {.arena.ctx = before->ctx, .symbols.arena.ctx = before->ctx},
                    .mismatch = mismatch};
    bool ok = pir_rounding_start(&c.rounding, before, after) &&
              pir_run_programs(c.runs, &c.terms, &c.rounding, before, after) && list_ends(&c, 0) &&
              list_ends(&c, 1);
    if (ok && same_ends(&c, c.inputs, "input") && same_ends(&c, c.outputs, "output") &&
        same_outputs(&c) &&
        same_terms(&c, effects_of(&c.runs[0]), effects_of(&c.runs[1]),
                   "the draws and other effects", NULL) &&
        same_remains(&c))
        no_new_fault(&c);
    ok = ok && !c.terms.failed && !c.terms.symbols.failed;
    for (int side = 0; side < 2; side++) {
        pir_run_free(&c.runs[side]);
        free(c.inputs[side].items);
        free(c.outputs[side].items);
    }
    pir_rounding_free(&c.rounding);
    pir_terms_free(&c.terms);
    return ok;
}
