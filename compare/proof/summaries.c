#include "compare/proof/summaries.h"

typedef struct grouper {
    const pir_task *task;
    pir_context *ctx;
    pir_found_rewrites *rewrites;
} grouper;

static const char *name_of(const pir_raised *program, const pir_op *op)
{
    const char *name = pir_raised_op_of(program, op).name;
    bool is_usual = strncmp(name, "pd_op.", 6) == 0 || strncmp(name, "builtin.", 8) == 0;
    return is_usual ? strchr(name, '.') + 1 : name;
}

static bool is_setting(const pir_op *op)
{
    return pir_op_has(op, PIR_CONSTANT | PIR_PARAMETER | PIR_PACKS | PIR_UNPACKS);
}

/* Constants, parameters and vectors are named only where there is nothing else. */
void pir_add_to_side(const pir_raised *program, pir_rewrite_side *names, const pir_op *op)
{
    if (names->count && is_setting(names->ops[0]) != is_setting(op)) {
        if (is_setting(op))
            return;
        names->count = 0;
    }
    names->last = op;
    for (size_t i = 0; i < names->count; i++)
        if (name_of(program, names->ops[i]) == name_of(program, op))
            return;
    if (names->count <= PIR_MAX_REWRITE_NAMES)
        names->ops[names->count++] = op;
}

static void put_names(pir_buffer *out, const pir_raised *program, const pir_rewrite_side *names)
{
    for (size_t i = 0; i < names->count; i++)
        pir_put_format(out, "%s%.100s", i ? ", " : "",
                       i < PIR_MAX_REWRITE_NAMES ? name_of(program, names->ops[i]) : "...");
}

/* NULL unless the rewrite only gives one op another kernel. */
static const char *new_form(const grouper *g, const pir_found_rewrite *r)
{
    if (r->doubt || r->sides[0].count != 1 || r->sides[1].count != 1)
        return NULL;
    const pir_op *ops[] = {r->sides[0].ops[0], r->sides[1].ops[0]};
    const pir_raised *programs = g->task->programs;
    if (ops[0]->info->base != ops[1]->info->base ||
        pir_raised_op_of(&programs[0], ops[0]).kernel ==
            pir_raised_op_of(&programs[1], ops[1]).kernel ||
        !pir_raised_op_of(&programs[1], ops[1]).kernel)
        return NULL;
    return programs[1].is_lowered ? "its lowered form" : "its oneDNN form";
}

static void put_summary(pir_buffer *out, const grouper *g, const pir_found_rewrite *r)
{
    const pir_op *only = r->sides[0].count ? NULL : r->sides[1].last;
    const char *form = new_form(g, r);
    if (form) {
        pir_put_format(out, "an op to %s", form);
        return;
    }
    put_names(out, &g->task->programs[0], &r->sides[0]);
    if (r->sides[0].count == 1 && r->sides[1].count == 1 &&
        name_of(&g->task->programs[0], r->sides[0].last) ==
            name_of(&g->task->programs[1], r->sides[1].last)) {
        pir_put(out, " changed");
        return;
    }
    pir_put(out, r->sides[0].count && r->sides[1].count ? " to " : "");
    put_names(out, &g->task->programs[1], &r->sides[1]);
    pir_put(out, !r->sides[1].count                                 ? " removed"
                 : !only                                            ? ""
                 : g->task->pairing->ops[1][only->index].is_changed ? " added"
                                                                    : " rewired");
}

/* Rewrites with one key are alike. It starts with their summary, and a NUL. */
static void put_key(pir_buffer *out, const grouper *g, const pir_found_rewrite *r)
{
    const pir_proof *doubt = r->doubt ? &r->doubt->proof : NULL;
    put_summary(out, g, r);
    pir_put_char(out, '\0');
    pir_put_int(out, doubt ? -(int64_t)doubt->cause : r->conditions);
    for (int side = 0; doubt && side < 2; side++)
        pir_put_format(out, " %s %s", doubt->ops[side].op ? pir_op_name(doubt->ops[side].op) : "",
                       doubt->ops[side].meaning ? doubt->ops[side].meaning : "");
}

static uint32_t line_of(const grouper *g, const pir_found_rewrite *r)
{
    int side = r->sides[1].count != 0;
    return g->task->programs[side].module->provenance.format_version ? 0
                                                                     : r->sides[side].last->line;
}

static bool start_group(grouper *g, pir_describer *d, const pir_found_rewrite *r,
                        const char *summary, pir_proof_rewrite *group)
{
    pir_proof *doubt = r->doubt ? pir_arena_alloc(&g->ctx->arena, sizeof *doubt) : NULL;
    *group = (pir_proof_rewrite){pir_intern(g->ctx, pir_span_of(summary)), 1,
                                 .conditions = r->doubt ? 0 : r->conditions, .doubt = doubt};
    return group->summary && (!r->doubt || (doubt && pir_describe_finding(d, r->doubt, doubt)));
}

static bool list_lines(grouper *g, pir_proof_rewrite *groups, size_t count)
{
    uint32_t *lines = pir_arena_alloc(&g->ctx->arena, g->rewrites->count * sizeof *lines);
    for (size_t i = 0, first = 0; lines && i < count; i++) {
        groups[i].lines = lines + first;
        first += groups[i].count;
        groups[i].count = 0;
    }
    for (size_t i = 0; lines && i < g->rewrites->count; i++) {
        pir_proof_rewrite *group = &groups[g->rewrites->items[i].group];
        lines[(size_t)(group->lines - lines) + group->count++] = line_of(g, &g->rewrites->items[i]);
    }
    return lines != NULL;
}

bool pir_group_rewrites(const pir_task *task, pir_found_rewrites *rewrites, pir_describer *d,
                        pir_proof *proof)
{
    grouper *g = &(grouper){task, task->programs->module->ctx, rewrites};
    PIR_VECTOR(pir_proof_rewrite) groups = {0};
    pir_map firsts = {0};
    pir_buffer key = {.ctx = g->ctx};
    bool ok = true;
    for (size_t i = 0; ok && i < g->rewrites->count; i++) {
        pir_found_rewrite *r = &g->rewrites->items[i];
        r->conditions |= new_form(g, r) ? PIR_IF_KERNELS : 0;
        r->conditions &= proof->mismatch ? ~0U : proof->conditions;
        key.len = 0;
        put_key(&key, g, r);
        pir_map_entry *first =
            key.failed ? NULL : pir_map_entry_for(g->ctx, &firsts, (pir_span){key.data, key.len});
        if (!(ok = first))
            break;
        r->group = first->value ? ((const pir_found_rewrite *)first->value)->group : groups.count;
        first->value = r;
        pir_proof_rewrite group;
        if (r->group < groups.count)
            groups.items[r->group].count++;
        else
            ok = start_group(g, d, r, key.data, &group) && PIR_PUSH(g->ctx, &groups, group);
    }
    proof->num_rewrites = groups.count;
    ok = ok && (!groups.count ||
                (list_lines(g, groups.items, groups.count) &&
                 (proof->rewrites = pir_arena_copy(&g->ctx->arena, groups.items,
                                                   groups.count * sizeof *groups.items))));
    pir_buffer_free(&key);
    pir_map_free(&firsts);
    free(groups.items);
    return ok;
}
