#include "compare/proof/run.h"
#include "ir/builder.h"

enum {
    MAX_MATCHES = 8, /* of one rule at one op */
};

static const char identities[] = {
#include "identities.rules.inc"
};

static const char multiply_by_one[] = {
#include "multiply_by_one.rules.inc"
};

static const char steps[] = {
#include "steps.rules.inc"
};

static const char products[] = {
#include "products.rules.inc"
};

static const char convolutions[] = {
#include "convolutions.rules.inc"
};

static const char elementwise[] = {
#include "elementwise.rules.inc"
};

static const char norms[] = {
#include "norms.rules.inc"
};

static const char attention[] = {
#include "attention.rules.inc"
};

static const char algebra[] = {
#include "algebra.rules.inc"
};

/* In this order, since `steps` declares ops for the others, and the first rule to match wins. */
const char *const pir_definitions[] = {steps, products,  convolutions, elementwise,
                                       norms, attention, algebra,      NULL};

_Static_assert(2 + PIR_COUNT_OF(pir_definitions) <= PIR_MAX_THEORY_FILES, "room for every file");

/* The theory */

static bool add_lemmas(pir_context *ctx, pir_lemmas *lemmas, const pir_rules *rules)
{
    if (!rules || !pir_check_owner(ctx, "the file of rules", rules->arena.ctx))
        return false;
    for (size_t i = 0; i < rules->patterns.count; i++)
        if (!PIR_PUSH(ctx, lemmas, (pir_lemma){&rules->patterns.items[i]}))
            return false;
    return true;
}

static bool add_text(pir_theory *theory, pir_context *ctx, pir_lemmas *lemmas, const char *text)
{
    pir_rules *rules = pir_rules_parse(ctx, NULL, text, strlen(text));
    theory->files[theory->num_files++] = rules;
    return add_lemmas(ctx, lemmas, rules);
}

bool pir_theory_start(pir_theory *theory, pir_context *ctx, const pir_rules *const *files,
                      size_t count)
{
    bool ok = pir_check_list(ctx, "files of rules", files, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_lemmas(ctx, &theory->given, files[i]);
    for (size_t i = 0; i < theory->given.count; i++)
        theory->given.items[i].is_off = true;
    return ok && add_text(theory, ctx, &theory->builtin, identities) &&
           add_text(theory, ctx, &theory->builtin, multiply_by_one);
}

bool pir_theory_add_definitions(pir_theory *theory, pir_context *ctx)
{
    for (size_t i = 0; pir_definitions[i]; i++)
        if (!add_text(theory, ctx, &theory->definitions, pir_definitions[i]))
            return false;
    return true;
}

void pir_theory_free(pir_theory *theory)
{
    for (size_t i = 0; i < theory->num_files; i++)
        pir_rules_destroy(theory->files[i]);
    free(theory->given.items);
    free(theory->builtin.items);
    free(theory->definitions.items);
}

/* Right sides */

/* A match, whose value `current` is the result that is being put in normal form. */
typedef struct application {
    pir_run *run;
    pir_match m;
    int current;
    pir_term *call;       /* of that result */
    bool is_definition;   /* so it holds whatever types Paddle has recorded */
    const pir_term *form; /* that an earlier match of the rule gave it, or NULL */
    pir_value *values[PIR_MAX_PATTERN_VALUES];
} application;

/* The value of the left side that `value` replaces, or PIR_NONE. */
static int replaced_by(const application *a, const pir_value *value)
{
    const pir_pattern *p = a->m.pattern;
    for (int i = 0; i < (int)p->num_left_values; i++)
        if (p->values[i].heir != PIR_NONE && a->values[p->values[i].heir] == value)
            return i;
    return PIR_NONE;
}

/* Where a rule replaces several ops, all but the last have their normal forms by now. So there
 * the right side takes the form of the left. A later match takes that of the first. */
static void note_draft(const pir_op *op, const pir_term *call, void *user)
{
    application *a = user;
    const pir_pattern_value *values = a->m.pattern->values;
    for (size_t i = 0; i < op->num_results; i++) {
        pir_term *raw = pir_raw_result(a->run, op, call, i);
        int old = replaced_by(a, pir_result(op, i));
        if (old != PIR_NONE && values[old].op != values[a->current].op && !raw->normal)
            raw->normal = a->m.values[old];
        else if (old == a->current && !raw->normal)
            raw->normal = a->form;
    }
    pir_prepend_term(a->run->terms, &a->call->implied, call);
}

/* NULL if the right side does not fit here. */
static const pir_term *run_right_side(application *a)
{
    pir_run *run = a->run;
    const pir_pattern *p = a->m.pattern;
    const pir_type *types[PIR_MAX_PATTERN_VALUES];
    pir_buffer why = {.ctx = run->module->ctx};
    pir_builder b;
    if (!pir_start_drafting(run, &b))
        return NULL;
    for (size_t i = 0; i < p->num_left_values; i++) {
        int op = p->values[i].op;
        a->values[i] = a->m.values[i] ? pir_draft_of(run, &b, a->m.values[i]) : NULL;
        types[i] = op == PIR_NONE
                       ? NULL
                       : pir_result(a->m.nodes[op].op, i - (size_t)p->left[op].first_result)->type;
    }
    const pir_op *before = b.block->last;
    bool built = !run->terms->failed &&
                 pir_instantiate(&a->m, &b, a->values, types, !a->is_definition, &why);
    pir_buffer_free(&why);
    run->terms->failed |= b.failed;
    return built ? pir_run_drafts(run, before, a->values[p->values[a->current].heir], note_draft, a)
                 : NULL;
}

/* Matching */

/* A definition cannot speak for a setting that its op's row does not know. */
static bool has_foreign_attr(const pir_match *m)
{
    for (size_t i = 0; i < m->pattern->num_left; i++) {
        const pir_op *op = m->nodes[i].op;
        if (!pir_op_has(op, PIR_RESHAPE) && pir_has_foreign_attr(op->info->sig, op->attrs))
            return true;
    }
    return false;
}

/* The term that replaces result `index` of the op `root` of the pattern, or NULL. */
static const pir_term *apply(pir_run *run, const pir_pattern *p, bool is_definition, size_t root,
                             const pir_term *result, size_t index)
{
    pir_term_subject subject;
    application a;
    pir_start_term_subject(&subject, run);
    pir_node node = {result->maker, result};
    a.run = run;
    a.form = NULL;
    a.call = (pir_term *)pir_call_of(result);
    a.is_definition = is_definition;
    a.m.pattern = p;
    a.m.subject = &subject.subject;
    a.m.tolerance = 0;
    a.current = p->left[root].first_result + (int)index;
    int heir = index < p->left[root].num_results ? p->values[a.current].heir : PIR_NONE;
    if (heir == PIR_NONE || !pir_match_at(&a.m, root, node, 0) ||
        (is_definition && has_foreign_attr(&a.m)))
        return NULL;
    const pir_term *built = p->num_right ? run_right_side(&a) : NULL;
    a.form = (size_t)heir < p->num_left_values ? a.m.values[heir] : built;
    /* The compiler may have taken commutative operands the other way round. */
    for (size_t nth = 1; built && nth < MAX_MATCHES && pir_match_at(&a.m, root, node, nth); nth++)
        run_right_side(&a);
    return a.form;
}

pir_normal pir_apply_lemmas(pir_run *run, pir_lemmas *lemmas, const pir_term *result, size_t index)
{
    for (size_t i = 0; i < lemmas->count && !run->terms->failed; i++) {
        pir_lemma *lemma = &lemmas->items[i];
        const pir_pattern *p = lemma->pattern;
        for (size_t root = 0; !lemma->is_off && root < p->num_left; root++) {
            const pir_term *term =
                pir_is_named_by(&p->left[root], result->maker) &&
                        (!p->is_inexact || run->task->is_inexact)
                    ? apply(run, p, lemmas == &run->task->theory->definitions, root, result, index)
                    : NULL;
            lemma->has_fired |= term != NULL;
            if (term)
                return (pir_normal){term, p->is_inexact ? NULL : p->name, p->moves_zero_sign,
                                    p->is_inexact};
        }
    }
    return (pir_normal){0};
}
