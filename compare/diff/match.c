/* Decides which op of the later program each op of the earlier one became. Each stage pairs ops
 * that the stages before it left, and keeps their order. */
#include "compare/diff/diff.h"

enum {
    MAX_USERS_CHECKED = 16,
};

typedef enum key_kind {
    BY_ID,
    BY_DATA_FLOW, /* the op itself, and all that it is computed from */
    BY_CONTENTS,  /* its name, attributes and types */
    BY_STEM,      /* its name, but for the dialect, lowering or working in place */
    NUM_KEY_KINDS,
} key_kind;

typedef struct matcher {
    pir_diff *diff;
    uint64_t *keys[NUM_KEY_KINDS][2]; /* by item */
    uint64_t *flows;                  /* by item, of the side being hashed */
    uint64_t *dict_hashes;            /* by dictionary index; 0 until known */
    pir_buffer scratch;
} matcher;

/* Keys */

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return pir_hash(&word, sizeof word, hash);
}

static uint64_t hash_attr(matcher *m, int side, pir_named_attr attr, uint64_t seed)
{
    m->scratch.len = 0;
    pir_put_comparable(&m->scratch, m->diff, side, attr);
    return pir_hash(m->scratch.data, m->scratch.failed ? 0 : m->scratch.len, seed);
}

/* A dictionary that both sides have is spelt alike on both. */
static uint64_t hash_dict(matcher *m, int side, const pir_dict *dict)
{
    uint64_t *hash = &m->dict_hashes[dict->index];
    if (*hash)
        return *hash;
    for (const pir_named_attr *e = dict->entries; e < dict->entries + dict->count; e++)
        if (e->value && pir_attr_counts(e->name))
            *hash = hash_attr(m, side, *e, *hash);
    return *hash |= 1;
}

static uint64_t hash_place(const pir_op *op)
{
    pir_span stem = pir_stem_of(op);
    uint64_t hash = pir_hash(stem.data, stem.len, 0);
    for (; op->block->region; op = pir_op_parent(op))
        hash = mix(hash, op->block->region->position);
    return hash;
}

/* The hash of data flow takes only inherent attributes, so that it stays when equivalent ops merge.
 */
static void hash_op(matcher *m, int side, uint32_t item)
{
    const pir_diff_side *s = &m->diff->sides[side];
    const pir_op *op = s->ops[item];
    bool is_loop = pir_op_has(op, PIR_LOOP);
    uint64_t stem = hash_place(op);
    uint64_t place = pir_hash(op->info->name.data, op->info->name.len, stem);
    uint64_t name_attr =
        op->attrs.name_attr ? hash_attr(m, side, (pir_named_attr){"", op->attrs.name_attr}, 0) : 0;
    uint64_t contents =
        is_loop ? place : mix(place, hash_dict(m, side, op->attrs.dict)) + name_attr;
    uint64_t flow = mix(place, hash_dict(m, side, op->attrs.dict->inherent));
    flow += pir_op_has(op, PIR_PARAMETER) ? name_attr : 0;
    for (size_t i = 0; !is_loop && i < op->num_results; i++)
        contents = pir_hash(pir_result(op, i)->type->text.data, pir_result(op, i)->type->text.len,
                            contents);
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *value = pir_operand(op, i);
        const pir_op *source = value ? pir_defining_op(value) : NULL;
        flow = mix(flow, (source ? m->flows[s->items[source->index]] : 0) +
                             (value ? value->position : 0));
    }
    m->flows[item] = flow;
    m->keys[BY_ID][side][item] = (uint64_t)(pir_op_id(op) + 1);
    m->keys[BY_DATA_FLOW][side][item] = mix(flow, contents) | 1;
    m->keys[BY_CONTENTS][side][item] = contents | 1;
    m->keys[BY_STEM][side][item] = stem | 1;
}

/* Stages */

static pir_aligner aligner(const matcher *m, key_kind kind)
{
    const pir_diff *diff = m->diff;
    return (pir_aligner){
        diff->ctx, {m->keys[kind][0], m->keys[kind][1]}, {diff->partners[0], diff->partners[1]}};
}

static pir_gap everything(const pir_diff *diff)
{
    return (pir_gap){{0, 0}, {diff->sides[0].count, diff->sides[1].count}};
}

static bool align_unique(const matcher *m, key_kind kind, bool in_order)
{
    pir_aligner a = aligner(m, kind);
    return pir_align_unique(&a, everything(m->diff), in_order);
}

static bool align_gaps(const matcher *m, key_kind kind)
{
    pir_aligner a = aligner(m, kind);
    return pir_align_gaps(&a, everything(m->diff));
}

static void unpair(pir_diff *diff, uint32_t item)
{
    diff->partners[1][diff->partners[0][item]] = PIR_UNMATCHED;
    diff->partners[0][item] = PIR_UNMATCHED;
}

/* Ids of two runs mean nothing to each other, which shows as one id on ops of two names. Where they
 * do hold, an op with an id is matched by nothing else, unless it is renamed. */
static bool match_by_id(matcher *m, bool *trusted)
{
    pir_diff *diff = m->diff;
    size_t alike = 0;
    size_t unlike = 0;
    if (diff->sides[0].module->last_id >= 0 && !align_unique(m, BY_ID, true))
        return false;
    for (uint32_t i = 0; i < diff->sides[0].count; i++) {
        const pir_op *partner = pir_partner_of(diff, 0, diff->sides[0].ops[i]);
        if (partner)
            ++*(partner->info->base == diff->sides[0].ops[i]->info->base ? &alike : &unlike);
    }
    *trusted = alike && !unlike;
    for (uint32_t i = 0; !*trusted && i < diff->sides[0].count; i++)
        if (diff->partners[0][i] != PIR_UNMATCHED)
            unpair(diff, i);
    for (int side = 0; *trusted && side < 2; side++)
        for (uint32_t i = 0; i < diff->sides[side].count; i++)
            for (int kind = BY_DATA_FLOW; m->keys[BY_ID][side][i] && kind < BY_STEM; kind++)
                m->keys[kind][side][i] = 0;
    return true;
}

/* How many users of `after` were users of `before`, in the same operand. */
static int count_shared_users(const pir_diff *diff, const pir_op *before, const pir_op *after)
{
    int shared = 0;
    int checked = 0;
    for (size_t i = 0; i < after->num_results && i < before->num_results; i++) {
        for (const pir_use *use = pir_result(after, i)->first_use;
             use && checked++ < MAX_USERS_CHECKED; use = use->next) {
            const pir_op *user = pir_partner_of(diff, 1, use->op);
            size_t position = pir_use_position(use);
            shared += user && position < user->num_operands &&
                      pir_operand(user, position) == pir_result(before, i);
        }
    }
    return shared;
}

/* What a user of `after` read in the earlier program. */
static const pir_op *former_source(const pir_diff *diff, const pir_op *after)
{
    const pir_use *use = NULL;
    for (size_t i = 0; !use && i < after->num_results; i++)
        use = pir_result(after, i)->first_use;
    const pir_op *user = use ? pir_partner_of(diff, 1, use->op) : NULL;
    const pir_value *read = user && pir_use_position(use) < user->num_operands
                                ? pir_operand(user, pir_use_position(use))
                                : NULL;
    return read ? pir_defining_op(read) : NULL;
}

/* Of equal ops the earliest was taken. Its users may show that it was a later one. */
static void follow_users(const matcher *m)
{
    pir_diff *diff = m->diff;
    const pir_diff_side *earlier = &diff->sides[0];
    uint32_t limit = earlier->count;
    for (uint32_t item = diff->sides[1].count; item--;) {
        const pir_op *op = diff->sides[1].ops[item];
        uint32_t taken = diff->partners[1][item];
        if (taken == PIR_UNMATCHED)
            continue;
        const pir_op *source = former_source(diff, op);
        uint32_t better = source ? earlier->items[source->index] : taken;
        uint64_t key = m->keys[BY_CONTENTS][1][item];
        if (better > taken && better < limit && key && m->keys[BY_CONTENTS][0][better] == key &&
            !count_shared_users(diff, earlier->ops[taken], op)) {
            unpair(diff, taken);
            pir_pair_up(diff->partners, better, item);
        }
        limit = diff->partners[1][item];
    }
}

static bool share_a_neighbour(const pir_diff *diff, const pir_op *before, const pir_op *after)
{
    for (size_t i = 0; i < before->num_operands && i < after->num_operands; i++)
        if (pir_operand(before, i) &&
            pir_values_correspond(diff, pir_operand(before, i), pir_operand(after, i)))
            return true;
    return count_shared_users(diff, before, after) ||
           (!pir_op_is_used(before) && !pir_op_is_used(after));
}

/* Two ops that share only their stem and their place are one op if data flow agrees. */
static bool are_one_op(const matcher *m, bool by_id, uint32_t first, uint32_t second)
{
    const pir_op *before = m->diff->sides[0].ops[first];
    const pir_op *after = m->diff->sides[1].ops[second];
    bool has_id = by_id && (m->keys[BY_ID][0][first] || m->keys[BY_ID][1][second]);
    if (has_id && before->info->base == after->info->base)
        return m->keys[BY_ID][0][first] == m->keys[BY_ID][1][second];
    return (!has_id && m->keys[BY_CONTENTS][0][first] == m->keys[BY_CONTENTS][1][second]) ||
           share_a_neighbour(m->diff, before, after);
}

static bool match_by_stem(const matcher *m, bool by_id)
{
    pir_diff *diff = m->diff;
    if (!align_gaps(m, BY_STEM))
        return false;
    for (uint32_t i = 0; i < diff->sides[0].count; i++)
        if (diff->partners[0][i] != PIR_UNMATCHED && !are_one_op(m, by_id, i, diff->partners[0][i]))
            unpair(diff, i);
    return true;
}

static bool match_moved_ops(const matcher *m, bool by_id)
{
    pir_diff *diff = m->diff;
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < diff->sides[side].count; i++)
            diff->sides[side].has_moved[i] = diff->partners[side][i] == PIR_UNMATCHED;
    return (!by_id || align_unique(m, BY_ID, false)) && align_unique(m, BY_DATA_FLOW, false);
}

static bool run_stages(matcher *m)
{
    bool by_id = false;
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < m->diff->sides[side].count; i++)
            hash_op(m, side, i);
    if (m->scratch.failed || !match_by_id(m, &by_id) ||
        (!by_id && !align_unique(m, BY_DATA_FLOW, true)) || !align_gaps(m, BY_CONTENTS))
        return false;
    follow_users(m);
    return match_by_stem(m, by_id) && match_moved_ops(m, by_id);
}

bool pir_match_ops(pir_diff *diff)
{
    size_t most = diff->sides[diff->sides[1].count > diff->sides[0].count].count;
    uint64_t *words =
        pir_alloc(diff->ctx, (2 * NUM_KEY_KINDS + 1) * most + diff->ctx->num_dicts, sizeof *words);
    if (!words)
        return false;
    matcher m = {diff, .flows = words, .scratch.ctx = diff->ctx};
    for (size_t i = 0; i < (size_t)2 * NUM_KEY_KINDS; i++)
        m.keys[i / 2][i % 2] = words + (i + 1) * most;
    m.dict_hashes = words + (2 * NUM_KEY_KINDS + 1) * most;
    bool ok = run_stages(&m);
    pir_buffer_free(&m.scratch);
    free(words);
    return ok;
}
