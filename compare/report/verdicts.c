/* Proofs in a report: for the terminal, and as JSON. */
#include "compare/report/report.h"

void pir_put_short_verdict(pir_buffer *out, const pir_proof *proof)
{
    pir_put(out, proof->proved ? "; proved" : "; NOT PROVED");
}

void pir_put_proofs(pir_buffer *out, const pir_step_report *report)
{
    size_t folded = 0;
    for (size_t i = 0; i < report->num_steps; i++) {
        const pir_report_step *step = &report->steps[i];
        bool proved = step->proof && step->proof->proved;
        if (proved && pir_step_is_idle(step) && report->num_steps > 1) {
            folded++;
            continue;
        }
        pir_put_step_name(out, step);
        pir_put_format(out, ": %s%s%s",
                       report->colour ? pir_change_colours[proved ? PIR_ADDED : PIR_REMOVED] : "",
                       proved ? "proved" : "not proved", report->colour ? "\033[0m" : "");
        if (!proved && step->proof) {
            pir_put(out, ": ");
            pir_put_plain(out, pir_span_of(step->proof->reason));
        }
        for (size_t k = 0; step->proof && k < step->proof->num_rules; k++)
            pir_put_format(out, "%s%s",
                           k                            ? ", "
                           : step->proof->num_rules > 1 ? ", by the rules "
                                                        : ", by the rule ",
                           step->proof->rules[k]);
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
    if (proof->cause == PIR_CAUSE_OTHER_SIGNATURE)
        pir_put_format(out, ",\"position\":%zu", proof->position);
    if (proof->cause == PIR_CAUSE_UNSEEN_WRITE || proof->cause == PIR_CAUSE_STOPPED_GRADIENT)
        pir_put_member(out, ",\"in\":", proof->in_later ? "later" : "earlier");
    if (proof->cause == PIR_CAUSE_UNSEEN_WRITE) {
        put_proof_op(out, "writer", &proof->writer);
        pir_put_member(out, ",\"written\":", proof->written);
    }
    pir_put_char(out, '}');
}

static void put_names(pir_buffer *out, const char *key, const char *const *names, size_t count)
{
    pir_put_format(out, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        pir_put_member(out, i ? "," : "", names[i]);
    pir_put_char(out, ']');
}

void pir_put_proof_json(pir_buffer *out, const pir_proof *proof)
{
    if (proof->proved) {
        pir_put(out, ",\"proved\":true,\"reason\":null");
        put_names(out, "identities", proof->identities, proof->num_identities);
    } else {
        pir_put_member(out, ",\"proved\":false,\"reason\":", proof->reason);
        put_mismatch(out, proof);
    }
    if (proof->num_rules)
        put_names(out, "rules", proof->rules, proof->num_rules);
}
