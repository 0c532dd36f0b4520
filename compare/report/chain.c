/* Finds the step that goes on from where another ended. It need not be the next: a log may hold
 * several programs, and a report may leave passes out. */
#include "compare/report/report.h"

uint64_t pir_outline_of(const pir_module *module)
{
    uint64_t hash = module->num_ops;
    PIR_EACH_NESTED_OP (op, module) {
        hash = pir_hash(op->info->name.data, op->info->name.len, hash + op->num_operands);
        for (size_t i = 0; i < op->num_results; i++)
            hash = pir_hash(pir_result(op, i)->type->text.data, pir_result(op, i)->type->text.len,
                            hash);
    }
    return hash;
}

static pir_span key_of(const uint64_t *outline)
{
    return (pir_span){(const char *)outline, sizeof *outline};
}

pir_step_link *pir_link_steps(pir_context *ctx, const pir_step_report *report)
{
    pir_step_link *links = pir_alloc(ctx, report->num_steps, sizeof *links);
    pir_map ends = {0}; /* the latest link that ends in an outline, if none goes on from it */
    bool ok = links != NULL;
    for (size_t i = 0; ok && i < report->num_steps; i++) {
        pir_step_link *link = &links[i];
        if (pir_step_is_idle(&report->steps[i]))
            continue;
        pir_report_step step;
        if (!(ok = pir_load_step(report, i, &step)))
            break;
        link->step = &report->steps[i];
        for (int side = 0; side < 2; side++)
            link->outlines[side] = pir_outline_of(pir_diff_module(step.diff, side));
        link->previous = pir_map_get(&ends, key_of(&link->outlines[0]));
        if (link->previous)
            link->previous->next = link;
        ok = pir_map_set(ctx, &ends, key_of(&link->outlines[0]), NULL) &&
             pir_map_set(ctx, &ends, key_of(&link->outlines[1]), link);
    }
    pir_map_free(&ends);
    if (!ok)
        free(links);
    return ok ? links : NULL;
}
