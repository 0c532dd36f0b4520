/* Random edits. Each returns false if it was refused. */
#include "editor.h"

static bool edit_operands(editor *e, pir_op *op)
{
    size_t count = pir_op_num_operands(op);
    size_t index = any_index(e, count);
    pir_value *values[] = {value_for(e, op), value_for(e, op), value_for(e, op)};
    switch (below(e, 6)) {
    case 0:
        return pir_op_insert_operand(op, any_index(e, count + 1), values[0]);
    case 1:
        return pir_op_erase_operand(op, index);
    case 2:
        return pir_op_set_operands(op, values, below(e, 4));
    default:
        return pir_op_set_operand(op, index, values[0]);
    }
}

static bool edit_results(editor *e, pir_op *op)
{
    size_t index = any_index(e, pir_op_num_results(op) + 1);
    return below(e, 2) ? pir_op_insert_result(op, index, any_type(e))
                       : pir_op_erase_result(op, index);
}

static bool edit_attrs(editor *e, pir_op *op)
{
    pir_named_attr attr = any_attr(e, op);
    return below(e, 5) ? pir_op_set_attr(op, attr.name, attr.value)
                       : pir_op_remove_attr(op, attr.name);
}

static bool edit_value(editor *e, pir_op *op)
{
    pir_value *value = any_value(e);
    if (below(e, 3))
        return pir_value_set_type(value, any_type(e));
    return pir_value_replace_all_uses(value, value_for(e, value ? pir_value_op(value) : op));
}

static bool edit_place(editor *e, pir_op *op)
{
    pir_op *before = any_op(e);
    switch (below(e, 6)) {
    case 0:
        return pir_op_erase(op);
    case 1:
        return pir_op_set_location(op, below(e, 2) ? pir_op_location(before)
                                                   : (pir_location){"a.c", 1});
    case 2:
        return pir_op_move(op, any_block(e), rarely(e) ? before : NULL);
    default:
        return pir_op_move(op, pir_op_block(before), before);
    }
}

static bool edit_block(editor *e, pir_op *op)
{
    pir_block *block = any_block(e);
    pir_region *region = pir_op_region(op, any_index(e, pir_op_num_regions(op)));
    size_t index = any_index(e, pir_block_num_args(block) + 1);
    const char *keyword = below(e, 2) ? any_name(e) : NULL;
    switch (below(e, 7)) {
    case 0:
        return pir_op_add_region(op);
    case 1:
        return pir_region_add_block(region ? region : pir_block_region(block));
    case 2:
        return pir_region_take_body(region ? region : pir_block_region(any_block(e)),
                                    pir_block_region(block));
    case 3:
        return pir_block_erase(block);
    case 4:
        return pir_block_erase_arg(block, index);
    default:
        return pir_block_insert_arg(block, index, any_type(e), keyword);
    }
}

/* Gives an op one more result, and its blocks what goes with that: no single edit would verify. */
static bool carry_more(editor *e, pir_op *op)
{
    op = pir_block_parent(any_block(e));
    pir_value *value = value_for(e, op);
    const pir_type *type = below(e, 4) ? pir_value_type(value) : any_type(e);
    bool is_loop = pir_op_is_a(op, PIR_LOOP);
    if (is_loop)
        pir_op_insert_operand(op, pir_op_num_operands(op), value);
    for (size_t i = 0; i < pir_op_num_regions(op); i++) {
        pir_block *block = pir_region_first_block(pir_op_region(op, i));
        pir_op *yield = pir_block_last_op(block);
        pir_value *arg = is_loop ? pir_block_add_arg(block, type, NULL) : value;
        pir_op_insert_operand(yield, pir_op_num_operands(yield), arg);
    }
    pir_op_insert_result(op, pir_op_num_results(op), type);
    return true;
}

static bool edit_weight(editor *e, pir_op *op)
{
    static const char zeros[4096];
    const char *name = op && pir_op_bound_name(op) ? pir_op_bound_name(op) : any_name(e);
    const pir_type *type = any_type(e);
    return pir_type_numel(type) <= (int64_t)sizeof zeros / 16 &&
           pir_module_set_weight(e->module, name, type, rarely(e) ? NULL : zeros);
}

static pir_walk_step erase_on_the_way(pir_op *op, void *user)
{
    editor *e = user;
    assert_false(pir_op_is_erased(op));
    if (rarely(e))
        pir_op_erase(ONE_OF(e, pir_op *, op, pir_op_next(op), pir_block_parent(pir_op_block(op))));
    return PIR_WALK_ON;
}

static bool walk(editor *e, pir_op *op)
{
    (void)op;
    pir_walk_order order = (pir_walk_order)below(e, 3);
    return pir_block_walk(any_block(e), order, erase_on_the_way, e);
}

/* Mostly places the builder; else it stays wherever edits have left it. */
static void place_builder(editor *e, pir_op *op)
{
    if (!pir_builder_ok(e->b)) {
        pir_builder_destroy(e->b);
        e->b = pir_builder_create(e->module);
    }
    if (rarely(e))
        pir_builder_insert_at_end(e->b, any_block(e));
    else if (below(e, 8))
        (below(e, 4) ? pir_builder_insert_before : pir_builder_insert_after)(e->b, op);
}

/* Builds an op like one that is there, or one without a row. */
static bool build_any(editor *e, pir_op *op)
{
    place_builder(e, op);
    pir_op *like = any_op(e);
    if (!like || !below(e, 4))
        return pir_builder_clone(e->b, below(e, 2) ? pir_op_prev(op) : like);
    pir_value *operands[8];
    const pir_type *types[8];
    pir_named_attr attrs[32];
    pir_op_spec spec = {below(e, 4) ? pir_op_name(like)
                                    : ONE_OF(e, const char *, "test.op", "t.op", "t\"",
                                             "builtin.group", "cf.stack_create", "pd_op.pylayer"),
                        operands,
                        pir_op_num_operands(like) % 8,
                        attrs,
                        pir_op_num_attrs(like) % 32,
                        types,
                        pir_op_num_results(like) % 8,
                        rarely(e) ? 1 : pir_op_num_regions(like)};
    for (size_t i = 0; i < spec.num_operands; i++)
        operands[i] = value_for(e, op);
    for (size_t i = 0; i < spec.num_results; i++)
        types[i] = rarely(e) ? any_type(e) : pir_value_type(pir_op_result(like, i));
    for (size_t i = 0; i < spec.num_attrs; i++) {
        pir_named_attr attr = any_attr(e, like);
        attrs[i] = attr.name && rarely(e) ? attr : pir_op_attr_at(like, i);
    }
    if (below(e, 2))
        return pir_builder_add(e->b, &spec);
    spec.result_types = NULL;
    pir_pd_build(e->b, &spec);
    return true;
}

static pir_value *build_value(editor *e, pir_value *x, pir_value *y)
{
    pir_builder *b = e->b;
    pir_ints ints = any_ints(e);
    int axis = (int)any_int(e);
    int size = (int)any_int(e);
    switch (below(e, 27)) {
    case 0:
        return pir_pd_binary(
            b, ONE_OF(e, const char *, "pd_op.add", "pd_op.add_", "pd_op.assign_out_"), x, y);
    case 1:
        return pir_pd_unary(b, ONE_OF(e, const char *, "pd_op.relu_", "pd_op.shape64", "pd_op.exp"),
                            x);
    case 2:
        return pir_pd_data(b, any_name(e), PIR_F32, ints.items, ints.count);
    case 3:
        return pir_pd_parameter(b, any_name(e), PIR_F32, DIMS(2), (float[]){1, 2});
    case 4:
        return pir_pd_full(b, any_dtype(e), ints.items, ints.count, axis);
    case 5:
        return pir_pd_int_list(b, ints.items, ints.count);
    case 6:
        return pir_pd_copy(b, x);
    case 7:
        return pir_pd_list(b, (pir_value *[]){x, y}, below(e, 3));
    case 8:
        return pir_pd_scale(b, x, 1, 0);
    case 9:
        return pir_pd_cast(b, x, any_dtype(e));
    case 10:
        return pir_pd_where(b, pir_pd_less_than(b, x, y), x, y);
    case 11:
        return pir_pd_reshape(b, x, ints.items, ints.count);
    case 12:
        return pir_pd_transpose(b, x, ints.items, ints.count);
    case 13:
        return pir_pd_flatten(b, x, axis, size);
    case 14:
        return pir_pd_squeeze(b, pir_pd_unsqueeze(b, x, axis), size);
    case 15:
        return pir_pd_slice(b, x, axis, size, any_int(e));
    case 16:
        return pir_pd_gather(b, x, y, axis);
    case 17:
        return (size & 1 ? pir_pd_concat : pir_pd_stack)(b, (pir_value *[]){x, y}, below(e, 3),
                                                         axis);
    case 18:
        return pir_op_result(pir_pd_split(b, x, size % 64, axis), 0);
    case 19:
        return (size & 1 ? pir_pd_sum : pir_pd_max)(b, x, ints.items, ints.count, axis & 1);
    case 20:
        return pir_pd_matmul(b, x, y, axis & 1, size & 1);
    case 21:
        return pir_pd_softmax(b, x, axis);
    case 22:
        return pir_pd_embedding(b, x, y);
    case 23:
        return pir_pd_conv2d(b, x, y, size, axis, (int)any_int(e));
    case 24:
        return pir_pd_pool2d(b, x, "max", size, axis, (int)any_int(e));
    case 25:
        return pir_pd_batch_norm(b, x, y, y, NULL, y, 1e-5F);
    default:
        return pir_pd_layer_norm(b, x, y, NULL, axis, 1e-5F);
    }
}

static bool build_typed(editor *e, pir_op *op)
{
    place_builder(e, op);
    pir_value *x = value_for(e, op);
    pir_value *value = build_value(e, x, below(e, 2) ? x : value_for(e, op));
    if (value && below(e, 2))
        pir_op_set_operand(op, below(e, pir_op_num_operands(op)), value);
    else if (value)
        pir_pd_fetch(e->b, value, any_name(e));
    return true;
}

static bool build_control_flow(editor *e, pir_op *op)
{
    place_builder(e, op);
    pir_value *x = value_for(e, op);
    pir_value *condition =
        rarely(e) ? any_value(e) : pir_pd_full(e->b, PIR_BOOL, NULL, 0, (double)below(e, 2));
    bool is_loop = below(e, 2);
    pir_op *built =
        is_loop ? pir_pd_while(e->b, condition, &x, NULL, 1) : pir_pd_if(e->b, condition, 1);
    if (is_loop) {
        pir_pd_end_while(e->b, built, condition, (pir_value *[]){pir_pd_carried(built, 0)});
    } else {
        pir_pd_else(e->b, built, &x);
        pir_pd_end_if(e->b, built, (pir_value *[]){below(e, 2) ? x : value_for(e, op)});
    }
    pir_op_set_operand(op, 0, pir_builder_ok(e->b) ? pir_op_result(built, 0) : x);
    return true;
}

#define EDIT(function)                                                                             \
    {                                                                                              \
#function, function                                                                        \
    }

outcome edit_at_random(editor *e, const char **name)
{
    static const struct {
        const char *name;
        bool (*run)(editor *, pir_op *);
    } edits[] = {
        EDIT(edit_operands), EDIT(edit_operands), EDIT(edit_results), EDIT(edit_attrs),
        EDIT(edit_attrs),    EDIT(edit_value),    EDIT(edit_value),   EDIT(edit_place),
        EDIT(edit_block),    EDIT(edit_block),    EDIT(carry_more),   EDIT(edit_weight),
        EDIT(walk),          EDIT(build_any),     EDIT(build_typed),  EDIT(build_control_flow)};
    size_t index = below(e, PIR_COUNT_OF(edits));
    collect(&e->live, e->module);
    *name = edits[index].name;
    return edits[index].run(e, any_op(e)) ? TRIED : REFUSED;
}
