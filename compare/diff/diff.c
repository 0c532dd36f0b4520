#include "compare/diff/diff.h"

#include "ir/diagnostic.h"

static bool read_side(pir_diff *diff, int index, const pir_module *module)
{
    pir_diff_side *side = &diff->sides[index];
    side->module = module;
    if (!(side->ops = pir_alloc(diff->ctx, module->num_ops, sizeof *side->ops)) ||
        !(side->items = pir_alloc(diff->ctx, module->op_limit, sizeof *side->items)) ||
        !(side->has_moved = pir_alloc(diff->ctx, module->num_ops, sizeof *side->has_moved)) ||
        !(diff->partners[index] = pir_alloc(diff->ctx, module->num_ops, sizeof(uint32_t))))
        return false;
    PIR_EACH_NESTED_OP (op, module) {
        diff->partners[index][side->count] = PIR_UNMATCHED;
        side->items[op->index] = side->count;
        side->ops[side->count++] = op;
    }
    return pir_numbering_of(&side->numbering, module);
}

static bool add_change(pir_diff *diff, pir_change change)
{
    diff->counts[change.kind]++;
    if (change.kind == PIR_CHANGED || !change.before)
        diff->is_rewritten[pir_item_of(diff, 1, change.after)] = true;
    return PIR_PUSH(diff->ctx, &diff->changes, change);
}

static bool list_changes(pir_diff *diff, pir_buffer *scratch)
{
    const pir_diff_side *earlier = &diff->sides[0];
    const pir_diff_side *later = &diff->sides[1];
    if (!(diff->is_rewritten = pir_alloc(diff->ctx, later->count, sizeof(bool))))
        return false;
    for (uint32_t i = 0, j = 0; i < earlier->count || j < later->count;) {
        pir_change change;
        if (i < earlier->count && earlier->has_moved[i]) {
            change = (pir_change){PIR_REMOVED, earlier->ops[i],
                                  pir_partner_of(diff, 0, earlier->ops[i])};
            i++;
        } else if (later->has_moved[j]) {
            change = (pir_change){PIR_ADDED, pir_partner_of(diff, 1, later->ops[j]), later->ops[j]};
            j++;
        } else {
            change = (pir_change){PIR_UNCHANGED, earlier->ops[i++], later->ops[j++]};
            if (pir_compare_contents(diff, change.before, change.after, false, scratch, NULL))
                change.kind = PIR_CHANGED;
            else if (pir_compare_operands(diff, change.before, change.after, NULL))
                change.kind = PIR_REWIRED;
        }
        if (!add_change(diff, change))
            return false;
    }
    diff->counts[PIR_CHANGED] += pir_compare_program_args(diff, NULL);
    return !scratch->failed;
}

pir_diff *pir_diff_create(const pir_module *before, const pir_module *after)
{
    pir_context *ctx = before->ctx;
    if (after->ctx != ctx) {
        pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "the two programs belong to two contexts");
        return NULL;
    }
    pir_diff *diff = pir_alloc(ctx, 1, sizeof *diff);
    if (!diff)
        return NULL;
    diff->ctx = ctx;
    pir_buffer scratch = {.ctx = ctx};
    bool ok = pir_rounding_start(&diff->rounding, before, after) && read_side(diff, 0, before) &&
              read_side(diff, 1, after) && pir_match_ops(diff) && list_changes(diff, &scratch);
    pir_buffer_free(&scratch);
    if (!ok)
        pir_diff_destroy(diff);
    return ok ? diff : NULL;
}

void pir_diff_destroy(pir_diff *diff)
{
    if (!diff)
        return;
    for (int i = 0; i < 2; i++) {
        free(diff->sides[i].ops);
        free(diff->sides[i].items);
        free(diff->sides[i].has_moved);
        free(diff->partners[i]);
        pir_numbering_free(&diff->sides[i].numbering);
    }
    pir_rounding_free(&diff->rounding);
    free(diff->is_rewritten);
    free(diff->changes.items);
    free(diff);
}

const pir_change *pir_diff_changes(const pir_diff *diff, size_t *count)
{
    *count = diff->changes.count;
    return diff->changes.items;
}

const pir_module *pir_diff_module(const pir_diff *diff, bool later)
{
    return diff->sides[later].module;
}

size_t pir_diff_count(const pir_diff *diff, pir_change_kind kind)
{
    return diff->counts[kind];
}

bool pir_diff_is_empty(const pir_diff *diff)
{
    return !diff->counts[PIR_REMOVED] && !diff->counts[PIR_ADDED] && !diff->counts[PIR_CHANGED] &&
           !diff->counts[PIR_REWIRED];
}

void pir_put_differences(pir_buffer *out, const pir_diff *diff, const pir_change *change,
                         bool names_only)
{
    pir_buffer scratch = {.ctx = diff->ctx};
    if (!change) {
        pir_compare_program_args(diff, out);
    } else if (change->before && change->after) {
        pir_compare_contents(diff, change->before, change->after, names_only, &scratch, out);
        pir_compare_operands(diff, change->before, change->after, out);
    }
    out->failed |= scratch.failed;
    pir_buffer_free(&scratch);
}

bool pir_diff_describe(const pir_diff *diff, const pir_change *change, pir_write_fn *write,
                       void *user)
{
    pir_buffer out = {.ctx = diff->ctx};
    pir_put_differences(&out, diff, change, false);
    bool ok = !out.failed && (!out.len || write(out.data, out.len, user));
    pir_buffer_free(&out);
    return ok;
}
