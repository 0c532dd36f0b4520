#include "compare/report/report.h"

const char *const pir_change_names[PIR_NUM_CHANGE_KINDS] = {"unchanged", "removed", "added",
                                                            "changed", "rewired"};

bool pir_count_by_name(pir_context *ctx, const pir_report_step *step, pir_name_counts *counts)
{
    size_t num_changes = 0;
    const pir_change *changes = step->diff ? pir_diff_changes(step->diff, &num_changes) : NULL;
    uint32_t *places = pir_alloc(ctx, ctx->num_op_infos, sizeof *places);
    bool ok = places != NULL;
    counts->count = 0;
    for (size_t i = 0; ok && i < num_changes; i++) {
        const pir_op_info *info = pir_changed_op(&changes[i])->info->base;
        if (changes[i].kind == PIR_UNCHANGED)
            continue;
        if (!places[info->index] && (ok = PIR_PUSH(ctx, counts, (pir_name_count){info->name.data})))
            places[info->index] = (uint32_t)counts->count;
        if (ok)
            counts->items[places[info->index] - 1].counts[changes[i].kind]++;
    }
    free(places);
    return ok;
}

bool pir_listing_of(pir_listing *listing, const pir_module *module)
{
    *listing = (pir_listing){{.ctx = module->ctx},
                             pir_alloc(module->ctx, module->op_limit, sizeof(pir_text_range))};
    if (listing->ranges)
        pir_put_module(&listing->text, module, NULL, listing->ranges);
    return listing->ranges && pir_buffer_finish(&listing->text);
}

void pir_listing_free(pir_listing *listing)
{
    pir_buffer_free(&listing->text);
    free(listing->ranges);
}

pir_span pir_listing_lines(const pir_listing *listing, const pir_op *op)
{
    const char *text = listing->text.data;
    const pir_op *next = pir_op_step(op, NULL);
    size_t begin = listing->ranges[op->index].begin;
    size_t end = next ? listing->ranges[next->index].begin : listing->text.len - strlen("}\n");
    while (text[begin - 1] == ' ')
        begin--;
    while (text[end - 1] == ' ' || text[end - 1] == '\n')
        end--;
    return (pir_span){text + begin, end - begin};
}

static bool append(const char *data, size_t size, void *out)
{
    pir_put_bytes(out, data, size);
    return true;
}

void pir_put_description(pir_buffer *out, const pir_diff *diff, const pir_change *change)
{
    if (change && change->before && change->after &&
        (change->kind == PIR_ADDED || change->kind == PIR_REMOVED))
        pir_put(out, change->kind == PIR_ADDED ? "moved here\n" : "moved away\n");
    if (!change || change->kind != PIR_REMOVED)
        out->failed |= !pir_diff_describe(diff, change, append, out);
}

bool pir_write_report(pir_context *ctx, const pir_step_report *report, pir_report_form form,
                      pir_write_fn *write, void *user)
{
    pir_buffer out = {ctx, write, user};
    if (form == PIR_REPORT_JSON) {
        pir_put_report_json(&out, report, false);
        pir_put_char(&out, '\n');
    } else if (form == PIR_REPORT_HTML) {
        pir_put_report_page(&out, report);
    } else if (form == PIR_REPORT_PROOFS || form >= PIR_REPORT_REWRITES) {
        pir_put_proofs(&out, report, form);
    } else {
        pir_put_summary(&out, report, form == PIR_REPORT_STAT);
    }
    for (size_t i = 0; form == PIR_REPORT_FULL && i < report->num_steps; i++)
        if (!pir_step_is_idle(&report->steps[i]))
            pir_put_unified(&out, &report->steps[i], report->colour);
    return pir_buffer_close(&out);
}
