#include "analysis/lookahead.h"

#include "dialects/paddle_passes.h"

enum {
    FETCHED = 1 << 0, /* merged with another such, one of them loses its name */
    FRAGILE = 1 << 1, /* its op must not be merged: it draws, or a write is beside it or held off */
    CONSTANT = 1 << 2, /* it may be computed once, and kept as a weight */
    SETTLED = 1 << 3,  /* it is so already, or nothing would go wrong if it were */
    SHARED = 1 << 4,   /* merged with it, a value would share its buffer */
    MAX_USES_CHECKED = 64,
    MAX_STEPS_UNDONE = 100000,
};

/* An op's name and attributes, and the classes of its operands, are known by their hash alone. */
typedef struct pir_spelling {
    uint64_t hash;
    const pir_op *op; /* NULL once it is taken back */
} spelling;

typedef struct saved_value {
    const pir_value *value;
    pir_lookalike was;
} saved_value;

/* The consequences of one replacement, with all that it takes to undo them. */
typedef struct trial {
    pir_lookahead *look;
    PIR_VECTOR(const pir_op *) users; /* whose operands have changed */
    PIR_VECTOR(saved_value) saved;
    PIR_VECTOR(spelling *) spelt;
    size_t steps;
    pir_reason hazard;
    bool is_given; /* the program has these classes already, so nothing is a hazard */
    bool has_pair;
    bool failed;
} trial;

/* Classes */

const pir_value *pir_lookahead_class(const pir_lookahead *look, const pir_value *value)
{
    while (value && pir_lookalike_of(look, value)->parent)
        value = pir_lookalike_of(look, value)->parent;
    return value;
}

static unsigned flags_of(const pir_lookahead *look, const pir_value *value)
{
    return pir_lookalike_of(look, pir_lookahead_class(look, value))->flags;
}

/* Those that all its operands have. */
static unsigned flags_of_operands(const pir_lookahead *look, const pir_op *op)
{
    unsigned flags = ~0U;
    for (size_t i = 0; i < op->num_operands; i++)
        flags &= pir_operand(op, i) ? flags_of(look, pir_operand(op, i)) : flags;
    return flags;
}

static const pir_value *next_of(const pir_lookahead *look, const pir_value *value)
{
    return pir_lookalike_of(look, value)->next ? pir_lookalike_of(look, value)->next : value;
}

static pir_lookalike *change(trial *t, const pir_value *value)
{
    pir_lookalike *entry = pir_lookalike_of(t->look, value);
    t->failed |= !t->is_given &&
                 !PIR_PUSH(t->look->symbols.arena.ctx, &t->saved, (saved_value){value, *entry});
    return entry;
}

static void raise_hazard(trial *t, pir_reason hazard)
{
    if (!t->is_given && !t->hazard)
        t->hazard = hazard;
}

/* Once much work has been undone, long trials are refused, which keeps the time linear. */
static bool take_step(trial *t)
{
    const pir_lookahead *look = t->look;
    if (++t->steps > MAX_USES_CHECKED &&
        look->steps_undone > MAX_STEPS_UNDONE + 8 * look->aliasing->module->num_ops)
        raise_hazard(t, PIR_REASON_PADDLE_MERGES);
    return !t->hazard;
}

static bool is_disturbed(const pir_aliasing *aliasing, const pir_value *value)
{
    return pir_alias_set_of(aliasing, value)->flags & (PIR_WRITTEN_IN_PLACE | PIR_SHARED);
}

/* A weight is never filled again, and Paddle crashes on folding an `if`. */
static void revisit_users(trial *t, const pir_value *root, bool becomes_constant)
{
    const pir_value *member = root;
    while (!t->is_given && take_step(t)) {
        if (becomes_constant && member->first_use && is_disturbed(t->look->aliasing, member))
            raise_hazard(t, PIR_REASON_PADDLE_FOLDS);
        for (const pir_use *use = member->first_use; use && take_step(t); use = use->next) {
            if (becomes_constant && pir_op_has(use->op, PIR_BRANCH | PIR_WRITES) &&
                flags_of_operands(t->look, use->op) & CONSTANT)
                raise_hazard(t, PIR_REASON_PADDLE_FOLDS);
            if (becomes_constant && pir_op_has(use->op, PIR_TERMINATOR))
                pir_alias_set_of(t->look->aliasing, member)->flags |= PIR_MAY_BE_WEIGHT;
            t->failed |= !PIR_PUSH(t->look->symbols.arena.ctx, &t->users, use->op);
        }
        if ((member = next_of(t->look, member)) == root)
            break;
    }
}

static void make_constant(trial *t, const pir_value *root)
{
    if (t->is_given || pir_lookalike_of(t->look, root)->flags & SETTLED)
        return;
    change(t, root)->flags |= CONSTANT | SETTLED;
    revisit_users(t, root, true);
}

static void join(trial *t, const pir_value *a, const pir_value *b)
{
    const pir_lookahead *look = t->look;
    const pir_value *small = pir_lookahead_class(look, a);
    const pir_value *large = pir_lookahead_class(look, b);
    if (small == large)
        return;
    if (pir_lookalike_of(look, small)->others > pir_lookalike_of(look, large)->others) {
        small = large;
        large = pir_lookahead_class(look, a);
    }
    if (flags_of(look, small) & flags_of(look, large) & FETCHED)
        raise_hazard(t, PIR_REASON_PADDLE_MERGES);
    if ((flags_of(look, small) | flags_of(look, large)) & CONSTANT) {
        make_constant(t, small);
        make_constant(t, large);
    }
    revisit_users(t, small, false);

    const pir_value *after_small = next_of(look, small);
    const pir_value *after_large = next_of(look, large);
    pir_lookalike *from = change(t, small);
    pir_lookalike *into = change(t, large);
    from->parent = large;
    from->next = after_large;
    into->next = after_small;
    into->others += from->others + 1;
    into->flags |= from->flags;
}

/* Ops */

typedef struct spelling_key {
    uint64_t hash;
    pir_lookalike *newest; /* of the classes of the operands; NULL without any */
} spelling_key;

static spelling_key key_of(const pir_lookahead *look, const pir_op *op)
{
    const void *head[] = {op->info, op->attrs.dict->inherent};
    uint64_t seed = pir_hash(head, sizeof head, op->num_results);
    bool in_order = !pir_seems_commutative(op);
    spelling_key key = {seed};
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *root = pir_lookahead_class(look, pir_operand(op, i));
        key.hash += pir_hash(&root, sizeof root, seed + in_order * i);
        if (root && (!key.newest || pir_lookalike_of(look, root) > key.newest))
            key.newest = pir_lookalike_of(look, root);
    }
    return key;
}

static bool is_in_force(const void *item, const void *key)
{
    (void)key;
    return ((const spelling *)item)->op != NULL;
}

static spelling *spelling_of(const pir_lookahead *look, spelling_key key)
{
    spelling *first = key.newest ? key.newest->spelling : NULL;
    if (key.newest && (!first || (first->hash == key.hash && first->op)))
        return first;
    return pir_table_find(&look->spellings, key.hash, is_in_force, NULL);
}

static void add_spelling(trial *t, spelling_key key, const pir_op *op)
{
    pir_arena *arena = &t->look->symbols.arena;
    spelling *added = pir_arena_alloc(arena, sizeof *added);
    if (added)
        *added = (spelling){key.hash, op};
    if (key.newest && !key.newest->spelling)
        key.newest->spelling = added;
    else
        t->failed |= !pir_table_add(arena->ctx, &t->look->spellings, key.hash, added);
    t->failed |= !added || (!t->is_given && !PIR_PUSH(arena->ctx, &t->spelt, added));
}

/* One vector for both would not keep inplace_pass off an element that is read in between. */
static bool has_reader_between(const pir_aliasing *aliasing, const pir_op *combine,
                               const pir_op *other)
{
    uint32_t times[] = {pir_time_of(aliasing, combine), pir_time_of(aliasing, other)};
    size_t count = 0;
    for (size_t i = 0; combine->block && i < combine->num_operands; i++) {
        const pir_value *element = pir_operand(combine, i);
        for (const pir_use *use = element ? element->first_use : NULL; use; use = use->next) {
            uint32_t time = pir_time_of(aliasing, use->op);
            if (count++ == MAX_USES_CHECKED || ((time > times[0]) != (time > times[1]) &&
                                                pir_op_is_a(use->op, PIR_HAS_INPLACE_FORM)))
                return true;
        }
    }
    return false;
}

/* A loop frees the elements of a vector from outside it. */
static bool enters_loop(const pir_op *inner, const pir_op *outer)
{
    return inner->block && outer->block && pir_block_is_within(inner->block, outer->block) &&
           pir_outermost_loop(inner, outer->block);
}

static bool merge_would_differ(const pir_lookahead *look, const pir_op *op,
                               const pir_op *equivalent)
{
    if (pir_op_is_a(op, PIR_PACKS))
        return enters_loop(op, equivalent) || enters_loop(equivalent, op) ||
               has_reader_between(look->aliasing, op, equivalent) ||
               has_reader_between(look->aliasing, equivalent, op);
    return pir_only_seems_commutative(op) && equivalent->block &&
           pir_lookahead_class(look, pir_operand(op, 0)) !=
               pir_lookahead_class(look, pir_operand(equivalent, 0));
}

/* Whether two equal ops must stay apart, for the sake of result `index`. */
static bool is_bad_pair(const pir_lookahead *look, const pir_op *op, const pir_op *equivalent,
                        size_t index)
{
    return (flags_of(look, pir_result(op, index)) | flags_of(look, pir_result(equivalent, index))) &
               FRAGILE ||
           (!pir_op_is_a(op, PIR_PACKS) && merge_would_differ(look, op, equivalent));
}

static void merge_ops(trial *t, const pir_op *op, const pir_op *equivalent)
{
    const pir_lookahead *look = t->look;
    for (size_t i = 0; i < op->num_results && i < equivalent->num_results; i++) {
        const pir_value *a = pir_result(op, i);
        const pir_value *b = pir_result(equivalent, i);
        unsigned flags = flags_of(look, a) | flags_of(look, b);
        if (t->is_given && op != equivalent && op->num_operands &&
            (flags_of(look, a) & flags_of(look, b) & FETCHED ||
             is_bad_pair(look, op, equivalent, i))) {
            pir_lookalike_of(look, a)->leads_to_pair = pir_lookalike_of(look, b)->leads_to_pair =
                true;
            t->has_pair = true;
        }
        if (!t->is_given && pir_lookahead_class(look, a) != pir_lookahead_class(look, b) &&
            (flags & FRAGILE || merge_would_differ(look, op, equivalent)))
            raise_hazard(t, PIR_REASON_PADDLE_MERGES);
        join(t, a, b);
    }
}

static bool reads_written(const pir_aliasing *aliasing, const pir_op *op)
{
    return pir_reads_set_with(aliasing, op, PIR_WRITTEN_IN_PLACE);
}

static void fold_if_constant(trial *t, const pir_op *op)
{
    unsigned flags =
        flags_of_operands(t->look, op) & (CONSTANT | (pir_is_surely_folded(op) ? SETTLED : 0));
    if (!(flags & CONSTANT))
        return;
    if (!t->is_given && !(flags_of(t->look, pir_result(op, 0)) & SETTLED) &&
        (pir_draws_unnoticed(op) || reads_written(t->look->aliasing, op) ||
         pir_may_belie_its_types(&t->look->symbols, op)))
        raise_hazard(t, PIR_REASON_PADDLE_FOLDS);
    t->failed |= t->look->symbols.failed;
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *root = pir_lookahead_class(t->look, pir_result(op, i));
        if (t->is_given)
            pir_lookalike_of(t->look, root)->flags |= flags;
        make_constant(t, root);
    }
}

static void visit(trial *t, const pir_op *op)
{
    pir_lookahead *look = t->look;
    if (!pir_seems_pure(op))
        return;
    fold_if_constant(t, op);
    spelling_key key = key_of(look, op);
    const spelling *known = spelling_of(look, key);
    if (known)
        merge_ops(t, op, known->op);
    else
        add_spelling(t, key, op);
}

/* The program as it stands */

static unsigned first_flags(const pir_aliasing *aliasing, const pir_op *op, const pir_value *result)
{
    bool is_fragile = pir_draws_unnoticed(op) || is_disturbed(aliasing, result) ||
                      reads_written(aliasing, op) || pir_is_last_reader_of_shared(aliasing, op);
    return (is_fragile ? FRAGILE : 0) | (pir_is_shared(aliasing, result) ? SHARED : 0) |
           (pir_op_has(op, PIR_PARAMETER) ? CONSTANT | SETTLED : 0) |
           (pir_value_has(aliasing, result, PIR_IS_OUTPUT) ? FETCHED : 0);
}

static void take_in(trial *t, const pir_op *op)
{
    pir_lookahead *look = t->look;
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_value *result = pir_result(op, i);
        pir_lookalike_of(look, pir_lookahead_class(look, result))->flags |=
            first_flags(look->aliasing, op, result);
    }
    for (size_t i = 0; pir_op_has(op, PIR_TERMINATOR) && i < op->num_operands; i++)
        if (pir_operand(op, i) && flags_of(look, pir_operand(op, i)) & CONSTANT)
            pir_alias_set_of(look->aliasing, pir_operand(op, i))->flags |= PIR_MAY_BE_WEIGHT;
    visit(t, op);
}

/* Keeping up */

static bool make_room(pir_lookahead *look)
{
    return PIR_RESERVE(look->symbols.arena.ctx, &look->values, look->aliasing->module->value_limit);
}

bool pir_lookahead_is_needed(const pir_aliasing *aliasing)
{
    return aliasing->num_outputs > 1 || aliasing->num_delicate > 1 || aliasing->has_sharing ||
           aliasing->traits & (PIR_WRITES | PIR_WRITES_ALL | PIR_RANDOM | PIR_BRANCH | PIR_LOOP);
}

bool pir_lookahead_start(pir_lookahead *look, const pir_aliasing *aliasing)
{
    const pir_module *module = aliasing->module;
    if (look->aliasing)
        return true;
    *look = (pir_lookahead){aliasing, .symbols.arena.ctx = module->ctx};
    trial t = {look, .is_given = true, .failed = !make_room(look)};
    for (const pir_op *op = module->body.first; op && !t.failed; op = pir_op_step(op, NULL))
        take_in(&t, op);
    if (t.failed) {
        pir_lookahead_free(look);
        return false;
    }
    pir_find_anchors(look, t.has_pair);
    return true;
}

bool pir_lookahead_add_op(pir_lookahead *look, const pir_op *op)
{
    if (!look->aliasing)
        return true;
    trial t = {look, .is_given = true};
    if (!make_room(look))
        return false;
    take_in(&t, op);
    for (size_t i = 0; i < op->num_results; i++)
        pir_lookalike_of(look, pir_result(op, i))->anchors = pir_anchors_read_by(look, op);
    return !t.failed;
}

pir_reason pir_lookahead_new_op_hazard(const pir_lookahead *look, const pir_op *op,
                                       const pir_op *replaced)
{
    if (!op->num_operands || !pir_seems_pure(op))
        return PIR_NO_REASON;
    if (flags_of_operands(look, op) & CONSTANT && reads_written(look->aliasing, op))
        return PIR_REASON_PADDLE_FOLDS;
    const spelling *known = spelling_of(look, key_of(look, op));
    const pir_op *equivalent = known ? known->op : op;
    return equivalent != op && equivalent != replaced && is_bad_pair(look, op, equivalent, 0)
               ? PIR_REASON_PADDLE_MERGES
               : PIR_NO_REASON;
}

void pir_lookahead_take_over(pir_lookahead *look, const pir_op *copy, const pir_op *op)
{
    spelling *known = spelling_of(look, key_of(look, copy));
    if (known && known->op == copy)
        known->op = op;
}

bool pir_keeps_vector_unfolded(const pir_lookahead *look, const pir_op *op)
{
    for (size_t i = 0; look->aliasing->traits & PIR_WRITES && i < op->num_operands; i++) {
        const pir_value *vector = pir_operand(op, i);
        if (vector && vector->type->kind == PIR_TYPE_VECTOR && flags_of(look, vector) & CONSTANT &&
            (!pir_value_has_one_use(vector) ||
             pir_lookalike_of(look, pir_lookahead_class(look, vector))->others))
            return true;
    }
    return false;
}

bool pir_would_be_shared(const pir_lookahead *look, const pir_value *value)
{
    return flags_of(look, value) & SHARED && !pir_is_shared(look->aliasing, value);
}

/* It folds a write to a constant too, under the eyes of earlier readers. One to what a region
 * yields lasts into the next run. */
static bool would_write_weight(const pir_lookahead *look, const pir_value *result,
                               const pir_value *value)
{
    const pir_aliasing *aliasing = look->aliasing;
    bool has_other_readers = value->first_use && (!pir_value_has_one_use(value) ||
                                                  pir_defining_op(result)->num_results > 1);
    return pir_alias_set_of(aliasing, result)->flags & PIR_WRITTEN_IN_PLACE &&
           (pir_alias_set_of(aliasing, value)->flags & PIR_MAY_BE_WEIGHT ||
            (flags_of(look, value) & CONSTANT && has_other_readers));
}

bool pir_lookahead_replace(pir_lookahead *look, const pir_value *result, const pir_value *value,
                           pir_reason *hazard)
{
    trial t = {look};
    if (!look->aliasing)
        return true;
    if (!pir_num_regions(pir_defining_op(result)) &&
        pir_lookalike_of(look, result)->anchors & ~pir_lookalike_of(look, value)->anchors)
        t.hazard = PIR_REASON_PADDLE_DROPS;
    if (pir_lookahead_class(look, result) != pir_lookahead_class(look, value) &&
        (pir_would_be_shared(look, result) || pir_would_be_shared(look, value)))
        t.hazard = PIR_REASON_PADDLE_MERGES;
    if (would_write_weight(look, result, value))
        t.hazard = PIR_REASON_PADDLE_FOLDS;
    join(&t, result, value);
    while (t.users.count && !t.hazard && !t.failed)
        visit(&t, t.users.items[--t.users.count]);
    look->steps_undone += t.hazard ? t.steps : 0;
    for (size_t i = t.saved.count; t.hazard && i--;)
        *pir_lookalike_of(look, t.saved.items[i].value) = t.saved.items[i].was;
    for (size_t i = 0; t.hazard && i < t.spelt.count; i++)
        t.spelt.items[i]->op = NULL;
    free(t.users.items);
    free(t.saved.items);
    free(t.spelt.items);
    *hazard = t.hazard;
    return !t.failed;
}

void pir_lookahead_free(pir_lookahead *look)
{
    free(look->values.items);
    pir_table_free(&look->spellings);
    pir_symbols_free(&look->symbols);
    *look = (pir_lookahead){0};
}
