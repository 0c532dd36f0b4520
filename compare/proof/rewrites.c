/* Finds the rewrites of a step. The ops of one are those that changed, joined by their values up to
 * where both programs have the same term again. */
#include "compare/proof/summaries.h"

/* Conditions */

static bool is_live(const pir_run *run, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (run->faults.values[pir_result(op, i)->index].is_needed)
            return true;
    return !pir_op_has(op, PIR_PURE | PIR_PARAMETER) || !run->aliases.has_outputs;
}

/* An op that stays counts only if its new operands lead to a value of the other program, as when a
 * fused op takes in a residual. Otherwise it only passes a difference on. */
static bool rounds_otherwise(const pir_run *run, int side, const pir_op *op)
{
    const pir_term *call = run->ops[op->index].rounded;
    if (!call)
        return false;
    if (run->task->pairing->ops[side][op->index].stays)
        return !call->ops[!side] &&
               pir_unsigned(run->values[pir_result(op, 0)->index].computed)->ops[!side];
    /* A definition may undo the caller's rule, and so give both programs this very term. */
    return !call->ops[!side] || call->normal == call;
}

static unsigned conditions_of(const pir_comparison *c, int side, const pir_op *op)
{
    const pir_run *run = &c->runs[side];
    const pir_pairing *pairing = run->task->pairing;
    const pir_run_op *state = &run->ops[op->index];
    const pir_term *kernel = state->kernel;
    bool is_fold =
        side && op->num_results && pairing->counterparts[pir_result(op, 0)->index].is_folded;
    if (!is_live(run, op))
        return 0;
    return (rounds_otherwise(run, side, op) ? PIR_IF_ROUNDING : 0) |
           (is_fold ? PIR_IF_CONSTANTS : 0) |
           (kernel && !kernel->ops[!side] && kernel->parts[0]->has_kernel ? PIR_IF_KERNELS : 0);
}

unsigned pir_conditions_of_changes(const pir_comparison *c)
{
    unsigned conditions = 0;
    for (int side = 0; side < 2; side++)
        PIR_EACH_NESTED_OP (op, c->runs[side].module)
            conditions |= conditions_of(c, side, op);
    return conditions;
}

/* Joining */

typedef struct node {
    struct node *parent;
    struct node *next_alike; /* of the earlier program's that give one term */
    bool is_member;
    bool is_boundary;  /* the other program has one of its results */
    bool is_unmatched; /* or only a counterpart of one, with another term */
    bool is_taken;     /* of a constant: by the rewrite of its first reader */
    uint32_t rewrite;  /* at a root: its number, from 1 */
} node;

typedef struct suspicion {
    pir_finding finding;
    node *at;
} suspicion;

typedef struct lister {
    pir_comparison *c;
    pir_context *ctx;
    const pir_task *task;
    node *nodes[2]; /* by op index */
    PIR_VECTOR(suspicion) doubts;
    pir_found_rewrites rewrites;
} lister;

static node *node_of(const lister *l, int side, const pir_op *op)
{
    return op ? &l->nodes[side][op->index] : NULL;
}

static node *root_of(node *n)
{
    for (; n->parent; n = n->parent)
        n->parent = n->parent->parent ? n->parent->parent : n->parent;
    return n;
}

static void join(node *a, node *b)
{
    if (root_of(a) != root_of(b))
        root_of(b)->parent = root_of(a);
}

static bool is_member(const node *n)
{
    return n && n->is_member;
}

static bool is_write_back(const lister *l, int side, const pir_op *op)
{
    return pir_raised_op_of(&l->task->programs[side], op).is_write_back;
}

static const pir_term *term_of(const lister *l, int side, const pir_value *value)
{
    const pir_term *term = l->c->runs[side].values[value->index].contents;
    term = term ? pir_unsigned(term) : NULL;
    return term && term->kind == PIR_TERM_DETACHED ? term->parts[0] : term;
}

/* An output is known by its name, and any other op by each of its results. */
static const pir_term *key_of(const lister *l, int side, const pir_op *op, size_t index)
{
    if (!node_of(l, side, op)->is_member || is_write_back(l, side, op))
        return NULL;
    if (pir_op_has(op, PIR_OUTPUT))
        return index ? NULL : pir_name_term(&l->c->runs[side], op);
    return index < op->num_results ? term_of(l, side, pir_result(op, index)) : NULL;
}

/* Each later op takes one earlier op with its term, so that equal constants stay apart. */
static bool join_across(lister *l)
{
    size_t limit =
        l->c->terms.count + l->c->runs[0].module->num_ops + l->c->runs[1].module->num_ops;
    node **alike = pir_alloc(l->ctx, limit, sizeof *alike); /* by the serial of a term */
    const pir_term *key = NULL;
    if (!alike)
        return false;
    PIR_EACH_NESTED_OP (op, l->c->runs[0].module) {
        for (size_t i = 0; (key = key_of(l, 0, op, i)); i++) {
            node_of(l, 0, op)->next_alike = i ? node_of(l, 0, op)->next_alike : alike[key->serial];
            alike[key->serial] = node_of(l, 0, op);
        }
    }
    PIR_EACH_NESTED_OP (op, l->c->runs[1].module) {
        for (size_t i = 0; (key = key_of(l, 1, op, i)); i++) {
            node *partner = node_of(l, 0, l->task->pairing->ops[1][op->index].partner);
            node *earlier = alike[key->serial];
            if (!earlier)
                continue;
            bool is_twin =
                partner && key_of(l, 0, l->task->pairing->ops[1][op->index].partner, i) == key;
            alike[key->serial] = i || is_twin ? earlier : earlier->next_alike;
            earlier = is_twin ? partner : earlier;
            join(earlier, node_of(l, 1, op));
            earlier->is_boundary = node_of(l, 1, op)->is_boundary = true;
        }
    }
    free(alike);
    return true;
}

/* A rewrite that loses its last op has the term of the op before that. */
static void join_counterparts(lister *l, const pir_op *op)
{
    const pir_value *result = pir_op_result(op, 0);
    const pir_value *other = result ? l->task->pairing->counterparts[result->index].value : NULL;
    node *earlier = other ? node_of(l, 0, pir_defining_op(other)) : NULL;
    if (is_member(node_of(l, 1, op)) && is_member(earlier) && !earlier->is_boundary) {
        join(earlier, node_of(l, 1, op));
        earlier->is_boundary = earlier->is_unmatched = true;
    }
}

static void join_within(lister *l, int side, const pir_op *op)
{
    node *own = node_of(l, side, op);
    node *partner = node_of(l, !side, l->task->pairing->ops[side][op->index].partner);
    if (is_write_back(l, side, op)) {
        join(node_of(l, side, pir_defining_op(pir_operand(op, 0))), own);
        own->is_boundary = true;
        return;
    }
    if (is_member(partner) && !partner->is_boundary && !own->is_boundary)
        join(partner, own);
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_op *source = pir_operand(op, i) ? pir_defining_op(pir_operand(op, i)) : NULL;
        node *inner = node_of(l, side, source);
        if (is_member(inner) && !inner->is_boundary && !inner->is_taken) {
            join(inner, own);
            inner->is_taken = !source->num_operands;
        }
    }
}

/* Doubts */

static bool is_inner(const node *n)
{
    return is_member(n) && !n->is_boundary;
}

/* It goes to a rewrite that makes a value which the other program does not have, or else to
 * `reader`, which may be NULL. */
static bool add_doubt(lister *l, pir_finding finding, const pir_op *reader)
{
    const pir_proof *proof = &finding.proof;
    node *writer = node_of(l, proof->in_later, proof->writer.op);
    node *earlier = node_of(l, 0, proof->ops[0].op);
    node *later = node_of(l, 1, proof->ops[1].op);
    bool is_unmatched = is_member(earlier) && (is_inner(earlier) || earlier->is_unmatched);
    node *at = is_member(writer)                               ? writer
               : is_inner(later) || proof->ops[1].op == reader ? later
               : is_unmatched                                  ? earlier
               : reader                                        ? node_of(l, 1, reader)
                                                               : later;
    at = at ? at : earlier;
    return !at || PIR_PUSH(l->ctx, &l->doubts, (suspicion){finding, at});
}

static bool find_doubts(lister *l)
{
    const pir_run *later = &l->c->runs[1];
    PIR_EACH_NESTED_OP (op, later->module) {
        for (size_t i = 0; i < op->num_results; i++) {
            const pir_run_value *v = &later->values[pir_result(op, i)->index];
            pir_finding finding = {.proof.mismatch = PIR_MISMATCH_VALUE};
            if (!v->doubted)
                continue;
            pir_find_cause(&finding, l->task, v->contents, v->doubted);
            if (!add_doubt(l, finding, op))
                return false;
        }
    }
    return l->c->finding.proof.proved || add_doubt(l, l->c->finding, NULL);
}

/* Listing */

static pir_found_rewrite *rewrite_at(lister *l, node *n)
{
    node *root = root_of(n);
    if (!root->rewrite && PIR_PUSH(l->ctx, &l->rewrites, (pir_found_rewrite){0}))
        root->rewrite = (uint32_t)l->rewrites.count;
    return root->rewrite ? &l->rewrites.items[root->rewrite - 1] : NULL;
}

static bool gather(lister *l)
{
    for (size_t i = 0; i < l->doubts.count; i++)
        l->doubts.items[i].at->is_member = true;
    for (int side = 0; side < 2; side++) {
        PIR_EACH_NESTED_OP (op, l->c->runs[side].module) {
            if (!node_of(l, side, op)->is_member)
                continue;
            pir_found_rewrite *r = rewrite_at(l, node_of(l, side, op));
            if (!r)
                return false;
            pir_add_to_side(&l->task->programs[side], &r->sides[side], op);
            r->conditions |= conditions_of(l->c, side, op);
        }
    }
    for (size_t i = l->doubts.count; i--;)
        l->rewrites.items[root_of(l->doubts.items[i].at)->rewrite - 1].doubt =
            &l->doubts.items[i].finding;
    return true;
}

bool pir_list_rewrites(pir_comparison *c, pir_describer *d, pir_proof *proof)
{
    lister l = {c, c->runs->module->ctx, c->runs->task};
    bool ok = (l.nodes[0] = pir_alloc(l.ctx, c->runs[0].module->op_limit, sizeof(node))) &&
              (l.nodes[1] = pir_alloc(l.ctx, c->runs[1].module->op_limit, sizeof(node)));
    for (int side = 0; ok && side < 2; side++)
        PIR_EACH_NESTED_OP (op, c->runs[side].module)
            node_of(&l, side, op)->is_member = l.task->pairing->ops[side][op->index].is_changed;
    ok = ok && join_across(&l);
    if (ok && l.task->resumes)
        PIR_EACH_NESTED_OP (op, c->runs[1].module)
            join_counterparts(&l, op);
    for (int side = 0; ok && side < 2; side++)
        PIR_EACH_NESTED_OP (op, c->runs[side].module)
            if (node_of(&l, side, op)->is_member)
                join_within(&l, side, op);
    ok = ok && find_doubts(&l) && gather(&l) && pir_group_rewrites(l.task, &l.rewrites, d, proof) &&
         !c->terms.failed;
    free(l.nodes[0]);
    free(l.nodes[1]);
    free(l.doubts.items);
    free(l.rewrites.items);
    return ok;
}
