/* Proofs in a report: for the terminal, and as JSON. */
#include "compare/report/report.h"
#include "ir/diagnostic.h"

enum {
    MAX_LINES_SHOWN = 6,
};

static void put_verdict(pir_buffer *out, bool is_doubted, unsigned conditions, bool colour)
{
    pir_change_kind like = is_doubted ? PIR_REMOVED : conditions ? PIR_CHANGED : PIR_ADDED;
    const char *separator = " if ";
    pir_put_format(out, "%s%s", colour ? pir_change_colours[like] : "",
                   is_doubted ? "not proved" : "proved");
    for (unsigned bit = 1; bit <= conditions; bit *= 2) {
        if (conditions & bit) {
            pir_put_format(out, "%s%s", separator, pir_condition_name(bit));
            separator = ", ";
        }
    }
    pir_put(out, colour ? "\033[0m" : "");
}

static bool is_doubted(const pir_proof *proof)
{
    return !proof || (!proof->proved && !proof->conditions);
}

void pir_put_short_verdict(pir_buffer *out, const pir_proof *proof)
{
    pir_put(out, is_doubted(proof) ? "; NOT PROVED" : "; ");
    if (!is_doubted(proof))
        put_verdict(out, false, proof->conditions, false);
}

static void put_lines(pir_buffer *out, const pir_proof_rewrite *rewrite)
{
    for (size_t i = 0; rewrite->lines[0] && i < rewrite->count && i < MAX_LINES_SHOWN; i++)
        pir_put_format(out, ", %s%u",
                       i                    ? ""
                       : rewrite->count > 1 ? "lines "
                                            : "line ",
                       rewrite->lines[i]);
    if (rewrite->lines[0] && rewrite->count > MAX_LINES_SHOWN)
        pir_put_format(out, " and %zu more", rewrite->count - MAX_LINES_SHOWN);
}

static void put_rewrite(pir_buffer *out, const pir_proof_rewrite *rewrite)
{
    pir_put_format(out, "%zu time%s ", rewrite->count, pir_plural(rewrite->count));
    pir_put_visible(out, pir_span_of(rewrite->summary));
}

/* Without their verdicts, more of them are alike. Summaries are interned. */
static void put_rewrites(pir_buffer *out, const pir_proof *proof)
{
    for (size_t i = 0; i < proof->num_rewrites; i++) {
        pir_proof_rewrite all = {proof->rewrites[i].summary};
        size_t first = 0;
        while (proof->rewrites[first].summary != all.summary)
            first++;
        if (first < i)
            continue;
        for (size_t k = i; k < proof->num_rewrites; k++)
            all.count += proof->rewrites[k].summary == all.summary ? proof->rewrites[k].count : 0;
        pir_put(out, "\n  ");
        put_rewrite(out, &all);
    }
}

static bool have_one_cause(const pir_proof *a, const pir_proof *b)
{
    return a->cause == b->cause && a->ops[0].op == b->ops[0].op && a->ops[1].op == b->ops[1].op;
}

/* A reason that the step's own line gives is not repeated. */
static void put_judged_rewrite(pir_buffer *out, const pir_proof *proof,
                               const pir_proof_rewrite *rewrite, bool colour)
{
    put_rewrite(out, rewrite);
    pir_put(out, ": ");
    put_verdict(out, rewrite->doubt, rewrite->conditions, colour);
    if (rewrite->doubt)
        put_lines(out, rewrite);
    if (rewrite->doubt && !have_one_cause(proof, rewrite->doubt)) {
        pir_put(out, ": ");
        pir_put_visible(out, pir_span_of(rewrite->doubt->reason));
    }
}

static void put_step_verdict(pir_buffer *out, const pir_proof *proof, bool colour)
{
    pir_put(out, ": ");
    put_verdict(out, is_doubted(proof), proof ? proof->conditions : 0, colour);
    if (proof && is_doubted(proof)) {
        pir_put(out, ": ");
        pir_put_visible(out, pir_span_of(proof->reason));
    }
    for (size_t i = 0; proof && i < proof->num_rules; i++)
        pir_put_format(out, "%s%s",
                       i                      ? ", "
                       : proof->num_rules > 1 ? ", by the rules "
                                              : ", by the rule ",
                       proof->rules[i]);
}

void pir_put_proofs(pir_buffer *out, const pir_step_report *report, pir_report_form form)
{
    bool judges = form != PIR_REPORT_REWRITES;
    size_t folded = 0;
    for (size_t i = 0; i < report->num_steps; i++) {
        const pir_report_step *step = &report->steps[i];
        const pir_proof *proof = step->proof;
        bool proved = proof && proof->proved;
        if ((proved || !judges) && pir_step_is_idle(step) && report->num_steps > 1) {
            folded++;
            continue;
        }
        pir_put_step_name(out, step);
        if (judges)
            put_step_verdict(out, proof, report->colour);
        if (proof && !judges)
            put_rewrites(out, proof);
        for (size_t k = 0;
             judges && proof && (!proved || form != PIR_REPORT_PROOFS) && k < proof->num_rewrites;
             k++) {
            pir_put(out, "\n  ");
            put_judged_rewrite(out, proof, &proof->rewrites[k], report->colour);
        }
        pir_put_char(out, '\n');
    }
    pir_put_ending(out, report, folded);
}

/* JSON */

static void put_proof_op(pir_buffer *out, const char *key, const pir_proof_op *op)
{
    pir_put_format(out, ",\"%s\":", key);
    if (!op->name) {
        pir_put(out, "null");
        return;
    }
    pir_put_member(out, "{\"op\":", op->name);
    pir_put_member(out, ",\"result\":", op->result);
    if (op->meaning)
        pir_put_member(out, ",\"as\":", op->meaning);
    if (op->line)
        pir_put_format(out, ",\"line\":%u}", op->line);
    else
        pir_put(out, ",\"line\":null}");
}

static void put_mismatch(pir_buffer *out, const pir_proof *proof)
{
    pir_put_member(out, ",\"mismatch\":{\"kind\":", pir_mismatch_name(proof->mismatch));
    pir_put_member(out, ",\"cause\":", pir_cause_name(proof->cause));
    pir_put_member(out, ",\"name\":", proof->name);
    put_proof_op(out, "earlier", &proof->ops[0]);
    put_proof_op(out, "later", &proof->ops[1]);
    if (proof->attribute)
        pir_put_member(out, ",\"attribute\":", proof->attribute);
    if (proof->cause == PIR_CAUSE_OTHER_SIGNATURE)
        pir_put_format(out, ",\"position\":%zu", proof->position);
    if (proof->cause == PIR_CAUSE_UNSEEN_WRITE || proof->cause == PIR_CAUSE_STOPPED_GRADIENT)
        pir_put_member(out, ",\"in\":", proof->in_later ? "later" : "earlier");
    if (proof->cause == PIR_CAUSE_UNSEEN_WRITE) {
        put_proof_op(out, "writer", &proof->writer);
        pir_put_member(out, ",\"written\":", proof->written);
    }
    pir_put(out, proof->differs ? ",\"differs\":true}" : ",\"differs\":false}");
}

static void put_names(pir_buffer *out, const char *key, const char *const *names, size_t count)
{
    pir_put_format(out, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        pir_put_member(out, i ? "," : "", names[i]);
    pir_put_char(out, ']');
}

static void put_conditions(pir_buffer *out, bool is_doubted, unsigned conditions)
{
    const char *names[3];
    size_t count = 0;
    pir_put(out, is_doubted || conditions ? ",\"proved\":false" : ",\"proved\":true");
    for (unsigned bit = 1; bit <= PIR_ALL_CONDITIONS; bit *= 2)
        if (conditions & bit)
            names[count++] = pir_condition_name(bit);
    if (count)
        put_names(out, "proved_if", names, count);
}

static void put_rewrite_json(pir_buffer *out, const pir_proof *proof,
                             const pir_proof_rewrite *rewrite)
{
    pir_buffer text = {.ctx = out->ctx};
    put_judged_rewrite(&text, proof, rewrite, false);
    out->failed |= !pir_buffer_finish(&text);
    pir_put_member(out, "{\"summary\":", rewrite->summary);
    pir_put_member(out, ",\"text\":", text.failed ? NULL : text.data);
    pir_buffer_free(&text);
    pir_put_format(out, ",\"count\":%zu,\"lines\":[", rewrite->count);
    for (size_t i = 0; rewrite->lines[0] && i < rewrite->count; i++)
        pir_put_format(out, "%s%u", i ? "," : "", rewrite->lines[i]);
    pir_put_char(out, ']');
    put_conditions(out, rewrite->doubt, rewrite->conditions);
    if (rewrite->doubt)
        put_mismatch(out, rewrite->doubt);
    pir_put_char(out, '}');
}

void pir_put_proof_json(pir_buffer *out, const pir_proof *proof)
{
    put_conditions(out, is_doubted(proof), proof->conditions);
    pir_put_member(out, ",\"reason\":", is_doubted(proof) ? proof->reason : NULL);
    if (is_doubted(proof))
        put_mismatch(out, proof);
    else
        put_names(out, "identities", proof->identities, proof->num_identities);
    if (proof->num_rules)
        put_names(out, "rules", proof->rules, proof->num_rules);
    for (size_t i = 0; i < proof->num_rewrites; i++) {
        pir_put(out, i ? "," : ",\"rewrites\":[");
        put_rewrite_json(out, proof, &proof->rewrites[i]);
    }
    pir_put(out, proof->num_rewrites ? "]" : "");
}
