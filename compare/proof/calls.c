/* Makes the terms of an op and of its results. */
#include "compare/proof/run.h"

/* Heads */

static const char *spell_attrs(pir_run *run, const pir_dict *inherent)
{
    pir_buffer out = {.ctx = run->module->ctx};
    for (size_t i = 0; i < inherent->count; i++) {
        pir_put_rounded(&out, run->rounding, run->module, inherent->entries[i]);
        pir_put_char(&out, '\n');
    }
    const char *text =
        pir_buffer_finish(&out) ? pir_intern(out.ctx, (pir_span){out.data, out.len}) : NULL;
    run->terms->failed |= !text;
    pir_buffer_free(&out);
    return text ? text : "";
}

/* Equal for attributes that count as equal. */
static const void *attrs_key(pir_run *run, const pir_dict *inherent)
{
    if (!run->rounding->model)
        return inherent;
    if (!PIR_RESERVE(run->module->ctx, &run->attr_texts, (size_t)inherent->index + 1)) {
        run->terms->failed = true;
        return NULL;
    }
    const char **text = &run->attr_texts.items[inherent->index];
    if (!*text)
        *text = spell_attrs(run, inherent);
    return *text;
}

/* An attribute that is left out has its default. */
static pir_attrs full_attrs(pir_run *run, const pir_op *op)
{
    if (pir_op_has(op, PIR_OPAQUE))
        return op->attrs;
    pir_attrs attrs = pir_op_full_attrs(op);
    if (attrs.dict)
        return attrs;
    run->terms->failed = true;
    return op->attrs;
}

pir_term_head pir_run_head(pir_run *run, const pir_op *op)
{
    return (pir_term_head){
        PIR_TERM_OP,
        op,
        op->num_results,
        {op->info->name.data, attrs_key(run, full_attrs(run, op).dict->inherent)}};
}

const char *pir_run_type_key(pir_run *run, const pir_type *type)
{
    const char *text = pir_intern(run->module->ctx, type->text);
    run->terms->failed |= !text;
    return text;
}

/* Operands */

static bool has_signed_zero(const pir_value *value)
{
    pir_dtype_family family = pir_type_family(value->type);
    return family != PIR_FAMILY_BOOL && family != PIR_FAMILY_INTEGER;
}

/* Branch cuts make any op on complex numbers an observer. */
static pir_zero_sign sign_mark(const pir_op *op, size_t operand)
{
    pir_zero_sign mark = pir_slot_at(op->info->sig->operands, operand)->zero_sign;
    if (!pir_operand(op, operand) || !has_signed_zero(pir_operand(op, operand)))
        return PIR_ERASES_SIGN;
    for (size_t i = 0; mark == PIR_PASSES_SIGN && i < op->num_results; i++)
        if (pir_type_family(pir_result(op, i)->type) == PIR_FAMILY_COMPLEX)
            mark = PIR_OBSERVES_SIGN;
    return mark;
}

/* The op's operand that stands at `index` in its term. Those of a commutative op are in the order
 * in which their terms were made. */
static size_t canonical_index(pir_run *run, const pir_op *op, size_t index)
{
    bool swaps = pir_op_has(op, PIR_COMMUTATIVE) && op->num_operands == 2 &&
                 pir_operand(op, 0)->type->dtype == pir_operand(op, 1)->type->dtype &&
                 pir_unsigned(pir_run_read(run, pir_operand(op, 0)))->serial >
                     pir_unsigned(pir_run_read(run, pir_operand(op, 1)))->serial;
    return swaps ? 1 - index : index;
}

const pir_term *pir_run_call(pir_run *run, const pir_op *op)
{
    pir_terms *terms = run->terms;
    size_t first = terms->stack.count;
    for (size_t i = 0; i < op->num_operands; i++) {
        size_t operand = canonical_index(run, op, i);
        const pir_term *term = pir_run_read(run, pir_operand(op, operand));
        bool observes = sign_mark(op, operand) == PIR_OBSERVES_SIGN;
        run->num_observers +=
            observes && !run->drafts->depth && pir_unsigned(term)->kind != PIR_TERM_CONSTANT;
        pir_push_part(terms, observes ? term : pir_unsigned(term));
    }
    /* An op that may write one operand may see that through another. */
    for (size_t i = 0; pir_op_has(op, PIR_WRITES_ALL) && i < op->num_operands; i++)
        pir_push_part(terms, pir_buffer_term(run, pir_operand(op, i)));
    if (op->attrs.name_attr && pir_op_attr(op, "parameter_name"))
        pir_push_part(
            terms, pir_term_of(terms, (pir_term_head){PIR_TERM_GIVEN, op, 0, {op->attrs.name_attr}},
                               NULL, NULL, NULL));
    /* An op that is neither pure nor in place may read state that only effects change. */
    if (pir_run_has_effect(op) || !pir_op_has(op, PIR_PURE | PIR_OUTPUT | PIR_WRITES))
        pir_push_part(terms, pir_cell_term(run, pir_run_effects(run)));
    return pir_pop_term(terms, pir_run_head(run, op), first);
}

/* Results */

/* Attributes decide the results of an op with a rule. For any other, its types count too. */
pir_term *pir_raw_result(pir_run *run, const pir_op *op, const pir_term *call, size_t index)
{
    const pir_type *type = pir_result(op, index)->type;
    bool is_inferred = !pir_op_has(op, PIR_OPAQUE) && op->info->sig->infer &&
                       pir_op_would_match_def(op, full_attrs(run, op), NULL, 0);
    if (is_inferred && op->num_results == 1)
        return (pir_term *)call;
    pir_term_head head = {
        PIR_TERM_RESULT, op, index, {is_inferred ? NULL : pir_run_type_key(run, type)}};
    return pir_term_of(run->terms, head, call, NULL, NULL);
}

static void infer_results(pir_run *run, const pir_op *op, const pir_term *call)
{
    pir_symbols *symbols = &run->terms->symbols;
    size_t count = (size_t)op->num_operands + op->num_results;
    const pir_abstract **abstracts = pir_symbols_alloc(symbols, count * sizeof *abstracts);
    bool carries_gradient = false;
    if (!abstracts || run->terms->failed)
        return;
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_term *operand = pir_unsigned(call->parts[canonical_index(run, op, i)]);
        abstracts[i] = pir_operand(op, i) ? pir_term_abstract(operand) : NULL;
        carries_gradient |= operand->carries_gradient;
    }
    pir_infer in = {symbols, op, abstracts, abstracts + op->num_operands,
                    .is_exact = !run->task->is_inexact};
    pir_infer_op(&in);
    ((pir_term *)call)->is_misfit = in.outcome == PIR_MISFIT;
    for (size_t i = 0; i < op->num_results; i++) {
        pir_term *result = pir_raw_result(run, op, call, i);
        if (result->abstract)
            continue;
        result->abstract = pir_confirmed_result(&in, i);
        result->type = pir_result(op, i)->type;
        result->carries_gradient = carries_gradient && has_signed_zero(pir_result(op, i));
    }
}

/* With one such operand, the result's own term says how they came through. */
const pir_term *pir_run_passed_signs(pir_run *run, const pir_op *op, const pir_term *call)
{
    size_t first = run->terms->stack.count;
    const pir_term *last = NULL;
    size_t count = 0;
    pir_push_part(run->terms, call);
    for (size_t i = 0; i < op->num_operands; i++) {
        size_t operand = canonical_index(run, op, i);
        const pir_term *term = pir_run_read(run, pir_operand(op, operand));
        if (sign_mark(op, operand) != PIR_PASSES_SIGN || term->kind == PIR_TERM_CONSTANT)
            continue;
        last = pir_signs(term) ? pir_signs(term) : last;
        pir_push_part(run->terms, term);
        count++;
    }
    if (last && count > 1)
        return pir_pop_term(run->terms, (pir_term_head){PIR_TERM_SIGNS, op}, first);
    run->terms->stack.count = first;
    return last;
}

static bool may_be_negative_zero(const pir_term *term)
{
    const pir_term *call = pir_call_of(term);
    return call->kind != PIR_TERM_OP || !pir_op_has(call->maker, PIR_NO_NEGATIVE_ZERO);
}

/* The operand that is the normal form, with its signs; NULL if none is. */
static const pir_term *operand_kept(pir_run *run, const pir_op *op, const pir_term *normal)
{
    for (size_t i = 0; i < op->num_operands && i < 2; i++) {
        const pir_term *operand = pir_run_read(run, pir_operand(op, i));
        if (pir_unsigned(operand) == pir_unsigned(normal))
            return operand;
    }
    return NULL;
}

static const pir_term *with_signs(pir_run *run, const pir_op *op, const pir_term *call,
                                  const pir_term *raw)
{
    const pir_term *normal = pir_unsigned(raw->normal);
    const pir_term *kept = normal == raw ? NULL : operand_kept(run, op, normal);
    if (normal->kind == PIR_TERM_CONSTANT)
        return normal;
    if (raw->clears_signs && may_be_negative_zero(normal))
        return pir_with_signs(
            run->terms, normal,
            pir_term_of(run->terms, (pir_term_head){PIR_TERM_SIGNS, op}, normal, NULL, NULL));
    if (kept)
        return kept;
    const pir_term *signs = pir_signs(raw->normal);
    return pir_with_signs(run->terms, normal, signs ? signs : pir_run_passed_signs(run, op, call));
}

/* The caller's rules come first, so that both of their sides get one form. */
static pir_normal first_normal_form(pir_run *run, const pir_op *op, const pir_term *raw,
                                    size_t index)
{
    pir_normal normal = pir_apply_lemmas(run, &run->task->theory->given, raw, index);
    if (!normal.term && (!index || pir_term_abstract(raw)->bytes))
        normal = pir_constant_form(run->terms, op, raw);
    if (!normal.term && !index)
        normal = pir_apply_lemmas(run, &run->task->theory->builtin, raw, index);
    if (!normal.term && run->task->is_inexact)
        normal = pir_joined_form(run, op, raw, index);
    if (!normal.term && run->task->is_inexact)
        normal = pir_apply_lemmas(run, &run->task->theory->definitions, raw, index);
    if (!normal.term && !index)
        normal = pir_layout_form(run->terms, op, raw);
    return normal.term ? normal : (pir_normal){raw};
}

/* Rules that lead back to `raw` find that it is its own normal form. */
static void normalize(pir_run *run, const pir_op *op, pir_term *raw, size_t index)
{
    pir_terms *terms = run->terms;
    const pir_op *outer = terms->matched;
    raw->normal = raw;
    if (!pir_op_has(op, PIR_PURE) || terms->failed || pir_call_of(raw)->is_misfit)
        return;
    terms->matched = outer ? outer : op;
    pir_normal normal = first_normal_form(run, op, raw, index);
    terms->matched = outer;
    raw->normal = normal.term;
    raw->identity = normal.identity;
    raw->clears_signs = normal.clears_signs && !run->task->is_inexact;
    raw->rounds = normal.rounds;
    pir_index_result(run, raw, index);
}

const pir_term *pir_run_result(pir_run *run, const pir_op *op, const pir_term *call, size_t index)
{
    pir_term *raw = pir_raw_result(run, op, call, index);
    if (!raw->abstract)
        infer_results(run, op, call);
    if (!raw->normal)
        normalize(run, op, raw, index);
    if (!index && !run->drafts->depth)
        run->ops[op->index].identity = raw->identity;
    if (!run->drafts->depth && raw->rounds)
        run->ops[op->index].rounded = call;
    if (!run->drafts->depth && !raw->normal->ops[run->terms->side])
        ((pir_term *)raw->normal)->ops[run->terms->side] = op;
    return has_signed_zero(pir_result(op, index)) ? with_signs(run, op, call, raw)
                                                  : pir_unsigned(raw->normal);
}
