/* Types, attributes, and changing a module by hand. */
#include "fixture.h"

#include <math.h>

static const char program[] = "(%x) = \"t.a\" () {k:1} : () -> f32\n"
                              "(%y) = \"t.b\" (%x, %x) {} : (f32, f32) -> f32 {\n"
                              "    (%z) = \"t.c\" (%x) {} : (f32) -> f32\n"
                              "}\n"
                              "(%w) = \"t.d\" [id:7] () {} : () -> f32\n";

static void types_are_interned(void **state)
{
    fixture *f = *state;
    const pir_type *type = pir_type_tensor(f->ctx, PIR_F16, DIMS(PIR_DYNAMIC, 3));
    assert_ptr_equal(type, pir_type_tensor(f->ctx, PIR_F16, DIMS(PIR_DYNAMIC, 3)));
    assert_string_equal(pir_type_text(type), "tensor<-1x3xf16>");
    assert_int_equal(pir_type_get_kind(type), PIR_TYPE_TENSOR);
    assert_int_equal(pir_type_dtype(type), PIR_F16);
    assert_int_equal(pir_type_dims(type)[pir_type_rank(type) - 1], 3);

    const pir_type *pair = pir_type_vector(f->ctx, (const pir_type *[]){type, type}, 2);
    assert_int_equal(pir_type_num_elements(pair), 2);
    assert_ptr_equal(pir_type_element(pair, 1), type);
}

static void sizes_cannot_overflow(void **state)
{
    fixture *f = *state;
    assert_int_equal(pir_type_numel(pir_type_tensor(f->ctx, PIR_F32, DIMS(2, 3))), 6);
    assert_int_equal(pir_type_numel(pir_type_tensor(f->ctx, PIR_F32, DIMS(INT64_MAX, 2))),
                     PIR_DYNAMIC);
    assert_null(pir_type_tensor(f->ctx, PIR_F32, (int64_t[PIR_MAX_RANK + 1]){0}, PIR_MAX_RANK + 1));
    assert_one_error(f, "the limit is 32");
}

static void attributes_are_interned_bit_for_bit(void **state)
{
    pir_context *ctx = ((fixture *)*state)->ctx;
    assert_ptr_equal(pir_attr_f64(ctx, NAN), pir_attr_f64(ctx, NAN));
    assert_ptr_not_equal(pir_attr_f64(ctx, 0.0), pir_attr_f64(ctx, -0.0));
    assert_ptr_not_equal(pir_attr_i32(ctx, 1), pir_attr_i64(ctx, 1));

    const pir_attr *list = pir_attr_int_array(ctx, DIMS(4, INT64_MIN));
    int64_t last = 0;
    assert_int_equal(pir_attr_get_kind(list), PIR_ATTR_INT_ARRAY);
    assert_true(pir_attr_as_int(pir_attr_item(list, pir_attr_num_items(list) - 1), &last));
    assert_true(last == INT64_MIN);
    assert_false(pir_attr_as_int(pir_attr_string(ctx, "4"), &last));
    assert_string_equal(pir_attr_text(pir_attr_place(ctx, "gpu:0"), NULL), "Place(gpu:0)");
    assert_ptr_equal(pir_attr_as_type(pir_attr_type(ctx, pir_type_null(ctx))), pir_type_null(ctx));
}

/* Notes the last letter of each name, and stops at the letter that `user` starts with. */
static pir_walk_step note_letter(pir_op *op, void *user)
{
    char *letters = user;
    char letter = pir_op_name(op)[2];
    letters[strlen(letters)] = letter;
    if (letters[0] == '-' && pir_op_num_regions(op))
        return PIR_WALK_SKIP;
    return letter == letters[0] ? PIR_WALK_STOP : PIR_WALK_ON;
}

static void assert_walk(const fixture *f, pir_walk_order order, const char *wanted)
{
    char letters[8] = {wanted[0]};
    bool finished = pir_block_walk(pir_module_body(f->module), order, note_letter, letters);
    assert_string_equal(letters, wanted);
    assert_int_equal(finished, wanted[0] < 'a');
}

static void walks_in_both_orders(void **state)
{
    parse(*state, program);
    assert_walk(*state, PIR_PRE_ORDER, ".abcd");
    assert_walk(*state, PIR_POST_ORDER, ".acbd");
    assert_walk(*state, PIR_PRE_ORDER, "-abd");
    assert_walk(*state, PIR_PRE_ORDER, "cabc");
}

static size_t count_uses(const pir_value *value)
{
    size_t count = 0;
    for (pir_use *use = pir_value_first_use(value); use; use = pir_use_next(use), count++)
        assert_ptr_equal(pir_op_operand(pir_use_op(use), pir_use_position(use)), value);
    return count;
}

static void uses_follow_edits(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *a = op_at(f, 0);
    pir_op *d = op_at(f, 2);
    assert_int_equal(count_uses(pir_op_result(a, 0)), 3);
    assert_false(pir_op_erase(a));
    assert_one_error(f, "a result is used");

    pir_value_replace_all_uses(pir_op_result(a, 0), pir_op_result(d, 0));
    assert_true(pir_op_erase(a));
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "2: t.b");

    assert_true(pir_op_move(d, pir_op_block(d), pir_op_prev(d)));
    assert_true(pir_module_verify(f->module));
    pir_op_set_operand(op_at(f, 1), 1, NULL);
    assert_int_equal(count_uses(pir_op_result(d, 0)), 2);
    assert_true(pir_op_erase(op_at(f, 1)));
    assert_int_equal(count_uses(pir_op_result(d, 0)), 0);
    assert_int_equal(pir_module_num_ops(f->module), 1);
    assert_int_equal(pir_op_id(d), 7);
    assert_null(pir_op_operand(d, 0));
    assert_null(pir_op_result(d, 1));
}

static void an_op_cannot_move_into_itself(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *b = op_at(f, 1);
    pir_block *inside = pir_region_first_block(pir_op_region(b, 0));
    assert_ptr_equal(pir_block_parent(inside), b);
    assert_false(pir_op_move(b, inside, NULL));
    assert_one_error(f, "t.b");
}

static void a_value_stays_in_its_region(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *b = op_at(f, 1);
    pir_value *z = pir_op_result(pir_block_last_op(pir_region_first_block(pir_op_region(b, 0))), 0);
    assert_non_null(pir_builder_add(f->b, &(pir_op_spec){"t.e", &z, 1}));
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "t.e");
}

static void clones_are_independent(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_module *copy = pir_module_clone(f->module);
    char *before = pir_module_to_string(copy, NULL, NULL);
    assert_string_equal(before, printed(f));

    pir_builder_insert_after(f->b, op_at(f, 0));
    pir_op *equivalent = pir_builder_clone(f->b, op_at(f, 1));
    assert_ptr_equal(equivalent, op_at(f, 1));
    assert_int_equal(count_uses(pir_op_result(op_at(f, 0), 0)), 6);
    assert_int_equal(pir_module_num_ops(copy), 4);
    free(before);
    pir_module_destroy(copy);
}

static void attributes_stay_sorted_and_unshared(void **state)
{
    fixture *f = *state;
    parse(f, "() = \"t.a\" () {k:1} : () ->\n() = \"t.a\" () {k:1} : () ->\n");
    pir_op *op = op_at(f, 0);
    assert_true(pir_op_set_attr(op, "z", pir_attr_bool(f->ctx, true)));
    assert_true(pir_op_set_attr(op, "b", pir_attr_f32(f->ctx, 0.1F)));
    assert_true(pir_op_remove_attr(op, "k"));
    assert_string_equal(pir_op_attr_at(op, pir_op_num_attrs(op) - 1).name, "z");
    assert_contains(printed(f), "{b:0.1,z:true}");
    assert_contains(printed(f), "{k:1}");
}

static void blocks_take_arguments(void **state)
{
    fixture *f = *state;
    pir_block *body = pir_module_body(f->module);
    pir_value *x = pir_block_add_arg(body, pir_type_scalar(f->ctx, PIR_F32), "x");
    pir_value_set_type(x, pir_type_scalar(f->ctx, PIR_I32));
    pir_builder_add(f->b, &(pir_op_spec){"t.a", &x, 1});
    assert_ptr_equal(pir_block_arg(body, pir_block_num_args(body) - 1), x);
    assert_ptr_equal(pir_block_module(pir_value_block(x)), f->module);
    assert_null(pir_value_op(x));
    assert_string_equal(pir_value_keyword(x), "x");
    assert_contains(printed(f), "(%kwarg_x) {} : (i32)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(types_are_interned),
        TEST(sizes_cannot_overflow),
        TEST(attributes_are_interned_bit_for_bit),
        TEST(walks_in_both_orders),
        TEST(uses_follow_edits),
        TEST(an_op_cannot_move_into_itself),
        TEST(a_value_stays_in_its_region),
        TEST(clones_are_independent),
        TEST(attributes_stay_sorted_and_unshared),
        TEST(blocks_take_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
