#include "analysis/aliasing.h"

#include "dialects/paddle_passes.h"
#include "dialects/regions.h"

typedef struct pending_write {
    const pir_value *value;
    pir_write write;
} pending_write;

typedef struct walker {
    pir_aliasing *aliasing;
    pir_context *ctx;
    uint32_t time;
    PIR_VECTOR(pending_write)
    writes; /* in order of time; they are filed once alias sets are final */
    PIR_VECTOR(const pir_op *) outputs;
    PIR_VECTOR(const pir_op *) sharers;
    const pir_op **bound; /* ops that name an input or a parameter, by the index of that name */
} walker;

static inline bool set_time(pir_context *ctx, pir_times *times, const pir_op *op, uint32_t time)
{
    if (time == pir_time_in(times, op))
        return true;
    if (!PIR_RESERVE(ctx, times, (size_t)op->index + 1))
        return false;
    times->items[op->index] = time;
    return true;
}

static void flag_value(const pir_aliasing *aliasing, const pir_value *value, unsigned flags)
{
    aliasing->values.items[value->index].own_flags |= flags;
}

static void note_read(const pir_aliasing *aliasing, const pir_value *value, uint32_t time)
{
    pir_alias_set *set = pir_alias_set_of(aliasing, value);
    if (time > set->last_read)
        set->last_read = time;
}

static void read_at_end(const pir_aliasing *aliasing, const pir_value *value, unsigned flags)
{
    note_read(aliasing, value, PIR_END_OF_RUN);
    pir_alias_set_of(aliasing, value)->flags |= flags;
}

static void forget_order(pir_writes *writes)
{
    free(writes->sorted.items);
    memset(&writes->sorted, 0, sizeof writes->sorted);
}

/* Merging two lists again and again would take quadratic time, so only their range is kept. */
static void merge_writes(pir_writes *into, pir_writes *from)
{
    if (from->first.time < into->first.time)
        into->first = from->first;
    if (from->last.time > into->last.time)
        into->last = from->last;
    forget_order(into);
    forget_order(from);
}

static void unite(const pir_aliasing *aliasing, const pir_value *a, const pir_value *b)
{
    if (!a || !b)
        return;
    pir_alias_set *first = pir_alias_set_of(aliasing, a);
    pir_alias_set *second = pir_alias_set_of(aliasing, b);
    if (first == second)
        return;
    pir_alias_set *root = first < second ? first : second;
    pir_alias_set *other = first < second ? second : first;
    const pir_alias_set *all = aliasing->values.items;
    if (other->last_read > root->last_read)
        root->last_read = other->last_read;
    pir_writes *first_writes = pir_writes_to(aliasing, root);
    pir_writes *more_writes = pir_writes_to(aliasing, other);
    if (first_writes && more_writes)
        merge_writes(first_writes, more_writes);
    else if (more_writes)
        aliasing->writes_at.items[root - all] = aliasing->writes_at.items[other - all];
    root->flags |= other->flags;
    other->flags = PIR_HAS_PARENT;
    other->parent = (uint32_t)(root - all);
}

static void link_values(const pir_aliasing *aliasing, const pir_value *a, const pir_value *b)
{
    if (!a || !b)
        return;
    flag_value(aliasing, a, PIR_IS_LINKED);
    flag_value(aliasing, b, PIR_IS_LINKED);
    unite(aliasing, a, b);
}

/* One past the last value that the slot stands for. */
static size_t slot_end(pir_slots slots, size_t slot, size_t count)
{
    return slots.items[slot].variadic ? count : slot + 1;
}

static void follow_link(const pir_aliasing *aliasing, const pir_op *op, pir_link link)
{
    const pir_signature *sig = op->info->sig;
    for (size_t r = link.result; r < slot_end(sig->results, link.result, op->num_results); r++) {
        /* After the first result has joined all operands, the rest need only join it. */
        const pir_value *result = pir_result(op, r);
        if (r > link.result) {
            link_values(aliasing, result, result - 1);
            continue;
        }
        size_t end = slot_end(sig->operands, link.operand, op->num_operands);
        for (size_t i = link.operand; i < end; i++) {
            link_values(aliasing, result, pir_operand(op, i));
        }
    }
}

static void link_all(const pir_aliasing *aliasing, const pir_op *op)
{
    const pir_value *any = op->num_results ? pir_result(op, 0) : NULL;
    for (size_t i = 0; i < op->num_operands; i++) {
        any = any ? any : pir_operand(op, i);
        link_values(aliasing, any, pir_operand(op, i));
    }
    for (size_t i = 1; i < op->num_results; i++)
        link_values(aliasing, any, pir_result(op, i));
}

static void note_operands(const pir_aliasing *aliasing, const pir_op *op, uint32_t time)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i))
            note_read(aliasing, pir_operand(op, i), time);
    for (size_t i = 0; i < op->info->sig->num_links; i++)
        follow_link(aliasing, op, op->info->sig->links[i]);
    if (pir_op_has(op, PIR_ALIASES_ALL))
        link_all(aliasing, op);
}

static bool note_write(walker *f, const pir_value *value, const pir_op *op)
{
    return !value || PIR_PUSH(f->ctx, &f->writes, (pending_write){value, {f->time, op}});
}

/* A loop frees its operands, which counts as a write. */
static bool note_writes(walker *f, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (!operand || !pir_op_writes_operand(op, i))
            continue;
        if (pir_op_has(op, PIR_LOOP))
            flag_value(f->aliasing, operand, PIR_IS_LOOP_OPERAND);
        else
            pir_alias_set_of(f->aliasing, operand)->flags |= PIR_WRITTEN_IN_PLACE;
        if (pir_is_deep_write(op, operand)) {
            pir_alias_set_of(f->aliasing, operand)->flags |= PIR_WRITTEN_DEEP;
            f->aliasing->has_deep_write = true;
        }
        if (!note_write(f, operand, op))
            return false;
    }
    return true;
}

/* Bindings */

static const pir_op *op_bound_to(const walker *f, const pir_attr *name)
{
    return name ? f->bound[pir_name_index(name)] : NULL;
}

/* Inputs or parameters that have one name have one buffer. */
static void note_binding(walker *f, const pir_op *op)
{
    const pir_value *value = pir_result(op, 0);
    bool is_input = pir_op_has(op, PIR_INPUT);
    flag_value(f->aliasing, value, is_input ? PIR_IS_INPUT : PIR_IS_PARAMETER);
    read_at_end(f->aliasing, value,
                PIR_OUTLIVES_RUN | (is_input ? PIR_HOLDS_INPUT : PIR_HOLDS_PARAMETER));

    const pir_attr *name = pir_op_binding(op);
    const pir_op *equivalent = op_bound_to(f, name);
    if (equivalent)
        link_values(f->aliasing, pir_result(equivalent, 0), value);
    else if (name)
        f->bound[pir_name_index(name)] = op;
}

static pir_writes *writes_of(walker *f, const pir_value *value, pir_write first)
{
    pir_aliasing *aliasing = f->aliasing;
    pir_alias_set *set = pir_alias_set_of(aliasing, value);
    size_t index = (size_t)(set - aliasing->values.items);
    if (!(set->flags & PIR_WRITTEN)) {
        if (!PIR_RESERVE(f->ctx, &aliasing->writes_at, index + 1) ||
            !PIR_PUSH(f->ctx, &aliasing->writes, (pir_writes){first, first}))
            return NULL;
        aliasing->writes_at.items[index] = (uint32_t)aliasing->writes.count - 1;
        set->flags |= PIR_WRITTEN;
    }
    return pir_writes_to(aliasing, set);
}

/* An output that is named as an input or a parameter overwrites it, at a time that depends on the
 * runtime. A `fetch` only clashes with it. */
static bool note_output(walker *f, const pir_op *op)
{
    const pir_value *value = op->num_operands ? pir_operand(op, 0) : NULL;
    const pir_op *namesake = op_bound_to(f, pir_op_binding(op));
    bool is_fetch = pir_op_has(op, PIR_SNAPSHOT);
    if (!value)
        return true;
    flag_value(f->aliasing, value, PIR_IS_OUTPUT);
    read_at_end(f->aliasing, value,
                PIR_HOLDS_OUTPUT | (!is_fetch || namesake ? PIR_OUTPUT_RENAMES : 0));
    if (!namesake || (is_fetch && pir_op_has(namesake, PIR_INPUT)) ||
        pir_result(namesake, 0) == value)
        return true;

    link_values(f->aliasing, pir_result(namesake, 0), value);
    pir_writes always = {{1, op}, {PIR_END_OF_RUN, op}};
    pir_writes *writes = writes_of(f, value, always.first);
    if (writes)
        merge_writes(writes, &always);
    return writes != NULL;
}

/* Walking */

static bool visit_block(walker *f, const pir_block *block);

static void join_region(const pir_aliasing *aliasing, const pir_op *op, const pir_block *block)
{
    for (size_t i = 0; i < op->num_results; i++) {
        pir_region_flow flow = pir_flow_through(op, block, i);
        unite(aliasing, flow.result, flow.yielded);
        unite(aliasing, flow.arg, flow.result);
        unite(aliasing, flow.arg, flow.init);
    }
    if (pir_op_has(op, PIR_LOOP))
        return;
    /* Nothing says what another op passes to its arguments. */
    for (size_t i = 0; block->num_args && i < op->num_operands; i++)
        link_values(aliasing, block->args[0], pir_operand(op, i));
    for (size_t i = 1; i < block->num_args; i++)
        link_values(aliasing, block->args[0], block->args[i]);
}

static bool visit_regions(walker *f, const pir_op *op)
{
    uint32_t begin = f->time;
    PIR_EACH_BLOCK (block, op) {
        if (!visit_block(f, block))
            return false;
        join_region(f->aliasing, op, block);
    }
    if (!set_time(f->ctx, &f->aliasing->ends, op, ++f->time))
        return false;
    if (pir_op_repeats(op) && !pir_outermost_loop(op, NULL) &&
        !PIR_PUSH(f->ctx, &f->aliasing->loops, (pir_op_time){begin, f->time}))
        return false;
    /* A loop writes each new condition over its first operand. */
    return !pir_op_has(op, PIR_LOOP) || note_write(f, pir_loop_condition(op), op);
}

/* What an unknown op returns may be some state of its own. */
static void note_results(const pir_aliasing *aliasing, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_op_has(op, PIR_WRITES_ALL) || pir_value_is_persistable(pir_result(op, i)))
            read_at_end(aliasing, pir_result(op, i), PIR_OUTLIVES_RUN);
}

static bool visit_op(walker *f, const pir_op *op)
{
    uint32_t begin = ++f->time;
    f->aliasing->traits |= op->info->traits;
    f->aliasing->observes_signs |= op->info->sig->observes_sign;
    f->aliasing->num_delicate += pir_op_is_a(op, PIR_PACKS) || pir_only_seems_commutative(op);
    note_operands(f->aliasing, op, begin);
    if (pir_op_has_mark(op, PIR_PERSISTABLE) || pir_op_has(op, PIR_WRITES_ALL))
        note_results(f->aliasing, op);
    if (pir_op_has(op, PIR_INPUT | PIR_PARAMETER) && op->num_results)
        note_binding(f, op);
    return set_time(f->ctx, &f->aliasing->delays, op, begin - pir_usual_time(f->aliasing, op)) &&
           (!pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL | PIR_LOOP) || note_writes(f, op)) &&
           (!pir_op_has(op, PIR_OUTPUT) || PIR_PUSH(f->ctx, &f->outputs, op)) &&
           (!pir_op_may_share(op) || PIR_PUSH(f->ctx, &f->sharers, op)) &&
           (!pir_num_regions(op) || visit_regions(f, op));
}

static bool visit_block(walker *f, const pir_block *block)
{
    bool is_loop_body = block->region && pir_op_has(block->region->op, PIR_LOOP);
    for (size_t i = 0; !is_loop_body && i < block->num_args; i++) {
        flag_value(f->aliasing, block->args[i], PIR_IS_INPUT);
        read_at_end(f->aliasing, block->args[i], PIR_HOLDS_INPUT | PIR_OUTLIVES_RUN);
    }
    PIR_EACH_OP (op, block)
        if (!visit_op(f, op))
            return false;
    return true;
}

static bool file_writes(walker *f)
{
    for (size_t i = 0; i < f->writes.count; i++) {
        pir_write write = f->writes.items[i].write;
        pir_writes *writes = writes_of(f, f->writes.items[i].value, write);
        if (!writes || !PIR_PUSH(f->ctx, &writes->sorted, write))
            return false;
        writes->last = write;
    }
    return true;
}

static void note_unused_results(const pir_aliasing *aliasing)
{
    PIR_EACH_OP (op, &aliasing->module->body) {
        for (size_t i = 0; i < op->num_results; i++) {
            if (!pir_result(op, i)->first_use) {
                flag_value(aliasing, pir_result(op, i), PIR_IS_RESULT);
                read_at_end(aliasing, pir_result(op, i), 0);
            }
        }
    }
}

static bool make_room(pir_aliasing *aliasing)
{
    const pir_module *module = aliasing->module;
    return PIR_RESERVE(module->ctx, &aliasing->values, module->value_limit);
}

static bool has_trained_op(const pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; op->num_operands && i < op->num_results; i++)
            if (pir_value_mark(pir_result(op, i), PIR_STOP_GRADIENT) == PIR_FLAG_OFF)
                return true;
    return false;
}

bool pir_aliasing_find(pir_aliasing *aliasing, const pir_module *module)
{
    *aliasing = (pir_aliasing){module, .first_added = module->op_limit};
    walker f = {aliasing, module->ctx};
    f.bound = pir_alloc(f.ctx, f.ctx->attrs.count + 1, sizeof *f.bound);
    bool ok = f.bound && make_room(aliasing) && visit_block(&f, &module->body) && file_writes(&f);
    for (size_t i = 0; ok && i < f.outputs.count; i++)
        ok = note_output(&f, f.outputs.items[i]);
    aliasing->num_outputs = f.outputs.count;
    if (ok && !aliasing->num_outputs)
        note_unused_results(aliasing);
    for (size_t i = 0; ok && i < f.sharers.count; i++)
        ok = pir_note_sharing(aliasing, f.sharers.items[i]);
    ok = ok && (!aliasing->has_sharing || pir_spread_sharing(aliasing));
    aliasing->trains_with_writes =
        aliasing->traits & (PIR_WRITES | PIR_WRITES_ALL) && has_trained_op(module);
    free(f.sharers.items);
    free(f.writes.items);
    free(f.outputs.items);
    free(f.bound);
    if (!ok)
        pir_aliasing_free(aliasing);
    return ok;
}

void pir_aliasing_free(pir_aliasing *aliasing)
{
    for (size_t i = 0; i < aliasing->writes.count; i++)
        free(aliasing->writes.items[i].sorted.items);
    free(aliasing->writes.items);
    free(aliasing->values.items);
    free(aliasing->delays.items);
    free(aliasing->ends.items);
    free(aliasing->writes_at.items);
    free(aliasing->loops.items);
    free(aliasing->sole_sharers.items);
    *aliasing = (pir_aliasing){0};
}

bool pir_aliasing_add_op(pir_aliasing *aliasing, const pir_op *op, const pir_op *next)
{
    uint32_t time = pir_time_of(aliasing, next);
    if (!make_room(aliasing) || !set_time(aliasing->module->ctx, &aliasing->delays, op,
                                          time - pir_usual_time(aliasing, op)))
        return false;
    note_operands(aliasing, op, time);
    if (pir_op_may_share(op) && !pir_note_sharing(aliasing, op))
        return false;
    if (pir_op_has(op, PIR_PARAMETER))
        read_at_end(aliasing, pir_result(op, 0), PIR_OUTLIVES_RUN);
    aliasing->observes_signs |= op->info->sig->observes_sign;
    aliasing->signs_known &= op->num_operands == 0;
    return true;
}

void pir_aliasing_replace(pir_aliasing *aliasing, const pir_value *replaced, const pir_value *value)
{
    unsigned gained =
        pir_alias_set_of(aliasing, replaced)->flags & ~pir_alias_set_of(aliasing, value)->flags;
    if (gained & PIR_SIGN_OBSERVED && pir_type_family(value->type) >= PIR_FAMILY_FLOAT)
        aliasing->signs_known = false;
    flag_value(aliasing, value, aliasing->values.items[replaced->index].own_flags);
    unite(aliasing, replaced, value);
}
