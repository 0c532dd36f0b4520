#include "analysis/buffers.h"

#include "dialects/paddle_passes.h"

typedef struct pending_write {
    const pir_value *value;
    pir_write write;
} pending_write;

typedef struct finder {
    pir_buffers *buffers;
    pir_context *ctx;
    uint32_t time;
    PIR_VECTOR(pending_write) writes; /* in order of time; they are filed once classes are final */
    PIR_VECTOR(const pir_op *) outputs;
    PIR_VECTOR(const pir_op *) sharers;
    pir_table bound; /* ops that name an input or a parameter, by that name */
} finder;

static void flag_value(const pir_buffers *buffers, const pir_value *value, unsigned flags)
{
    buffers->values.items[value->index].own_flags |= flags;
}

static void note_read(const pir_buffers *buffers, const pir_value *value, uint32_t time)
{
    pir_buffer_facts *facts = pir_buffer_of(buffers, value);
    if (time > facts->last_read)
        facts->last_read = time;
}

static void read_at_end(const pir_buffers *buffers, const pir_value *value, unsigned flags)
{
    note_read(buffers, value, PIR_END_OF_RUN);
    pir_buffer_of(buffers, value)->flags |= flags;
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

static void unite(const pir_buffers *buffers, const pir_value *a, const pir_value *b)
{
    if (!a || !b)
        return;
    pir_buffer_facts *first = pir_buffer_of(buffers, a);
    pir_buffer_facts *second = pir_buffer_of(buffers, b);
    if (first == second)
        return;
    pir_buffer_facts *root = first < second ? first : second;
    pir_buffer_facts *other = first < second ? second : first;
    other->parent = (uint32_t)(root - buffers->values.items) + 1;
    root->flags |= other->flags;
    if (other->last_read > root->last_read)
        root->last_read = other->last_read;
    if (root->writes && other->writes)
        merge_writes(&buffers->writes.items[root->writes - 1],
                     &buffers->writes.items[other->writes - 1]);
    else
        root->writes |= other->writes;
}

static void link_values(const pir_buffers *buffers, const pir_value *a, const pir_value *b)
{
    if (!a || !b)
        return;
    flag_value(buffers, a, PIR_IS_LINKED);
    flag_value(buffers, b, PIR_IS_LINKED);
    unite(buffers, a, b);
}

/* One past the last value that the slot stands for. */
static size_t slot_end(pir_slots slots, size_t slot, size_t count)
{
    return slots.items[slot].variadic ? count : slot + 1;
}

static void follow_link(const pir_buffers *buffers, const pir_op *op, pir_link link)
{
    const pir_signature *sig = op->info->sig;
    for (size_t r = link.result; r < slot_end(sig->results, link.result, op->num_results); r++) {
        /* After the first result has joined all operands, the rest need only join it. */
        const pir_value *result = pir_result(op, r);
        if (r > link.result) {
            link_values(buffers, result, result - 1);
            continue;
        }
        size_t end = slot_end(sig->operands, link.operand, op->num_operands);
        for (size_t i = link.operand; i < end; i++) {
            link_values(buffers, result, pir_operand(op, i));
        }
    }
}

static void link_all(const pir_buffers *buffers, const pir_op *op)
{
    const pir_value *any = op->num_results ? pir_result(op, 0) : NULL;
    for (size_t i = 0; i < op->num_operands; i++) {
        any = any ? any : pir_operand(op, i);
        link_values(buffers, any, pir_operand(op, i));
    }
    for (size_t i = 1; i < op->num_results; i++)
        link_values(buffers, any, pir_result(op, i));
}

static void note_operands(const pir_buffers *buffers, const pir_op *op, uint32_t time)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i))
            note_read(buffers, pir_operand(op, i), time);
    for (size_t i = 0; i < op->info->sig->num_links; i++)
        follow_link(buffers, op, op->info->sig->links[i]);
    if (pir_op_has(op, PIR_ALIASES_ALL))
        link_all(buffers, op);
}

static bool note_write(finder *f, const pir_value *value, const pir_op *op)
{
    return !value || PIR_PUSH(f->ctx, &f->writes, (pending_write){value, {f->time, op}});
}

/* A loop frees its operands, which counts as a write. */
static bool note_writes(finder *f, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (!operand || !pir_op_writes_operand(op, i))
            continue;
        if (pir_op_has(op, PIR_LOOP))
            flag_value(f->buffers, operand, PIR_IS_LOOP_OPERAND);
        else
            pir_buffer_of(f->buffers, operand)->flags |= PIR_WRITTEN_IN_PLACE;
        if (!note_write(f, operand, op))
            return false;
    }
    return true;
}

/* Bindings */

static uint64_t hash_name(const pir_attr *name)
{
    return pir_hash(&name, sizeof name, 0);
}

static bool is_bound_to(const void *op, const void *name)
{
    return pir_op_binding(op) == name;
}

static const pir_op *op_bound_to(const finder *f, const pir_attr *name)
{
    return name ? pir_table_find(&f->bound, hash_name(name), is_bound_to, name) : NULL;
}

/* Inputs or parameters that have one name have one buffer. */
static bool note_binding(finder *f, const pir_op *op)
{
    if (!op->num_results)
        return true;
    const pir_value *value = pir_result(op, 0);
    bool is_input = pir_op_has(op, PIR_INPUT);
    flag_value(f->buffers, value, is_input ? PIR_IS_INPUT : PIR_IS_PARAMETER);
    read_at_end(f->buffers, value,
                PIR_OUTLIVES_RUN | (is_input ? PIR_HOLDS_INPUT : PIR_HOLDS_PARAMETER));

    const pir_attr *name = pir_op_binding(op);
    const pir_op *twin = op_bound_to(f, name);
    if (twin)
        link_values(f->buffers, pir_result(twin, 0), value);
    return twin || !name || pir_table_add(f->ctx, &f->bound, hash_name(name), (void *)op);
}

static pir_writes *writes_of(finder *f, const pir_value *value, pir_write first)
{
    pir_buffers *buffers = f->buffers;
    pir_buffer_facts *facts = pir_buffer_of(buffers, value);
    if (!facts->writes) {
        if (!PIR_PUSH(f->ctx, &buffers->writes, (pir_writes){first, first}))
            return NULL;
        facts->writes = (uint32_t)buffers->writes.count;
    }
    return &buffers->writes.items[facts->writes - 1];
}

/* An output that is named as an input or a parameter overwrites it, at a time that depends on the
 * runtime. A `fetch` only clashes with it. */
static bool note_output(finder *f, const pir_op *op)
{
    const pir_value *value = op->num_operands ? pir_operand(op, 0) : NULL;
    const pir_op *namesake = op_bound_to(f, pir_op_binding(op));
    bool is_fetch = pir_op_acts_as(op) == PIR_PD_FETCH;
    if (!value)
        return true;
    flag_value(f->buffers, value, PIR_IS_OUTPUT);
    read_at_end(f->buffers, value,
                PIR_HOLDS_OUTPUT | (!is_fetch || namesake ? PIR_OUTPUT_RENAMES : 0));
    if (!namesake || (is_fetch && pir_op_has(namesake, PIR_INPUT)) ||
        pir_result(namesake, 0) == value)
        return true;

    link_values(f->buffers, pir_result(namesake, 0), value);
    pir_writes always = {{1, op}, {PIR_END_OF_RUN, op}};
    pir_writes *writes = writes_of(f, value, always.first);
    if (writes)
        merge_writes(writes, &always);
    return writes != NULL;
}

/* Walking */

static bool visit_block(finder *f, const pir_block *block);

static void join_region(const pir_buffers *buffers, const pir_op *op, const pir_block *block)
{
    size_t skipped = pir_op_has(op, PIR_LOOP);
    const pir_op *yield =
        block->last && pir_op_has(block->last, PIR_TERMINATOR) ? block->last : NULL;
    for (size_t i = 0; i < op->num_results; i++)
        if (yield && skipped + i < yield->num_operands)
            unite(buffers, pir_result(op, i), pir_operand(yield, skipped + i));
    for (size_t i = 0; skipped && i < block->num_args && i < op->num_results; i++) {
        unite(buffers, block->args[i], pir_result(op, i));
        unite(buffers, block->args[i], pir_operand(op, skipped + i));
    }
    /* Nothing says what another op passes to its arguments. */
    for (size_t i = 0; !skipped && block->num_args && i < op->num_operands; i++)
        link_values(buffers, block->args[0], pir_operand(op, i));
    for (size_t i = 1; !skipped && i < block->num_args; i++)
        link_values(buffers, block->args[0], block->args[i]);
}

static bool visit_regions(finder *f, const pir_op *op)
{
    uint32_t begin = f->time;
    PIR_EACH_BLOCK (block, op) {
        if (!visit_block(f, block))
            return false;
        join_region(f->buffers, op, block);
    }
    f->time++;
    if (pir_op_repeats(op) && !pir_outermost_loop(op, NULL) &&
        !PIR_PUSH(f->ctx, &f->buffers->loops, (pir_op_time){begin, f->time}))
        return false;
    /* A loop writes each new condition over its first operand. */
    return !pir_op_has(op, PIR_LOOP) || note_write(f, pir_operand(op, 0), op);
}

/* What an unknown op returns may be some state of its own. */
static void note_results(const pir_buffers *buffers, const pir_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_op_has(op, PIR_WRITES_ALL) ||
            pir_value_persistable(pir_result(op, i)) == PIR_FLAG_ON)
            read_at_end(buffers, pir_result(op, i), PIR_OUTLIVES_RUN);
}

static bool visit_op(finder *f, const pir_op *op)
{
    uint32_t begin = ++f->time;
    f->buffers->traits |= op->info->traits;
    f->buffers->num_delicate +=
        pir_op_is(op, PIR_BUILTIN_COMBINE) || pir_only_seems_commutative(op);
    note_operands(f->buffers, op, begin);
    if (op->attrs.dict->persistable || pir_op_has(op, PIR_WRITES_ALL))
        note_results(f->buffers, op);
    bool ok = (!pir_op_has(op, PIR_WRITES | PIR_WRITES_ALL | PIR_LOOP) || note_writes(f, op)) &&
              (!pir_op_has(op, PIR_INPUT | PIR_PARAMETER) || note_binding(f, op)) &&
              (!pir_op_has(op, PIR_OUTPUT) || PIR_PUSH(f->ctx, &f->outputs, op)) &&
              (!pir_op_may_share(op) || PIR_PUSH(f->ctx, &f->sharers, op)) &&
              (!pir_num_regions(op) || visit_regions(f, op));
    f->buffers->times.items[op->index] = (pir_op_time){begin, f->time};
    return ok;
}

static bool visit_block(finder *f, const pir_block *block)
{
    bool is_loop_body = block->region && pir_op_has(block->region->op, PIR_LOOP);
    for (size_t i = 0; !is_loop_body && i < block->num_args; i++) {
        flag_value(f->buffers, block->args[i], PIR_IS_INPUT);
        read_at_end(f->buffers, block->args[i], PIR_HOLDS_INPUT | PIR_OUTLIVES_RUN);
    }
    PIR_EACH_OP (op, block)
        if (!visit_op(f, op))
            return false;
    return true;
}

static bool file_writes(finder *f)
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

static void note_unused_results(const pir_buffers *buffers)
{
    PIR_EACH_OP (op, &buffers->module->body) {
        for (size_t i = 0; i < op->num_results; i++) {
            if (!pir_result(op, i)->first_use) {
                flag_value(buffers, pir_result(op, i), PIR_IS_RESULT);
                read_at_end(buffers, pir_result(op, i), 0);
            }
        }
    }
}

static bool make_room(pir_buffers *buffers)
{
    const pir_module *module = buffers->module;
    return PIR_RESERVE(module->ctx, &buffers->values, module->value_limit) &&
           PIR_RESERVE(module->ctx, &buffers->times, module->op_limit);
}

static bool has_trained_op(const pir_module *module)
{
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; op->num_operands && i < op->num_results; i++)
            if (pir_value_stop_gradient(pir_result(op, i)) == PIR_FLAG_OFF)
                return true;
    return false;
}

bool pir_buffers_find(pir_buffers *buffers, const pir_module *module)
{
    *buffers = (pir_buffers){module};
    finder f = {buffers, module->ctx};
    bool ok = make_room(buffers) && visit_block(&f, &module->body) && file_writes(&f);
    for (size_t i = 0; ok && i < f.outputs.count; i++)
        ok = note_output(&f, f.outputs.items[i]);
    buffers->num_outputs = f.outputs.count;
    if (ok && !buffers->num_outputs)
        note_unused_results(buffers);
    for (size_t i = 0; ok && i < f.sharers.count; i++)
        ok = pir_note_sharing(buffers, f.sharers.items[i]);
    ok = ok && (!buffers->has_sharing || pir_spread_sharing(buffers));
    buffers->trains_with_writes =
        buffers->traits & (PIR_WRITES | PIR_WRITES_ALL) && has_trained_op(module);
    free(f.sharers.items);
    free(f.writes.items);
    free(f.outputs.items);
    pir_table_free(&f.bound);
    if (!ok)
        pir_buffers_free(buffers);
    return ok;
}

void pir_buffers_free(pir_buffers *buffers)
{
    for (size_t i = 0; i < buffers->writes.count; i++)
        free(buffers->writes.items[i].sorted.items);
    free(buffers->writes.items);
    free(buffers->values.items);
    free(buffers->times.items);
    free(buffers->loops.items);
    free(buffers->sole_sharers.items);
    *buffers = (pir_buffers){0};
}

bool pir_buffers_add_op(pir_buffers *buffers, const pir_op *op, const pir_op *next)
{
    if (!make_room(buffers))
        return false;
    uint32_t time = pir_time_of(buffers, next);
    buffers->times.items[op->index] = (pir_op_time){time, time};
    note_operands(buffers, op, time);
    if (pir_op_may_share(op) && !pir_note_sharing(buffers, op))
        return false;
    if (pir_op_has(op, PIR_PARAMETER))
        read_at_end(buffers, pir_result(op, 0), PIR_OUTLIVES_RUN);
    buffers->signs_known &= op->num_operands == 0;
    return true;
}

void pir_buffers_replace(pir_buffers *buffers, const pir_value *replaced, const pir_value *value)
{
    unsigned gained =
        pir_buffer_of(buffers, replaced)->flags & ~pir_buffer_of(buffers, value)->flags;
    if (gained & PIR_SIGN_OBSERVED && pir_type_family(value->type) >= PIR_FAMILY_FLOAT)
        buffers->signs_known = false;
    flag_value(buffers, value, buffers->values.items[replaced->index].own_flags);
    unite(buffers, replaced, value);
}
