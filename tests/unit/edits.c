/* Changing the shape of ops, blocks and regions. */
#include "fixture.h"

static const char program[] =
    "(%x, %y) = \"t.a\" () {stop_gradient:[true,false]} : () -> f32, i32\n"
    "(%z) = \"t.b\" [id:7] (%x, %y) {k:1} : (f32, i32) -> f32 {\n"
    "    (%w) = \"t.c\" (%y) {} : (i32) -> f32\n"
    "}\n"
    "() = \"t.d\" (%z) {} : (f32) ->\n";

static const char relu[] = "(%x) = \"test.x\" () {} : () -> tensor<2xf32>\n"
                           "(%v) = \"test.v\" () {} : () -> vec[]\n"
                           "(%y) = \"pd_op.relu\" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>\n";

static pir_value *result_at(const fixture *f, size_t op, size_t index)
{
    return pir_op_result(op_at(f, op), index);
}

static pir_block *body_of(const pir_op *op)
{
    return pir_region_first_block(pir_op_region(op, 0));
}

static void operands_come_and_go_under_one_handle(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *d = op_at(f, 2);
    pir_value *x = result_at(f, 0, 0);
    assert_true(pir_op_insert_operand(d, 0, x));
    assert_true(pir_op_insert_operand(d, 1, NULL));
    assert_true(pir_op_insert_operand(d, 3, result_at(f, 0, 1)));
    assert_contains(printed(f), "\"t.d\" (%0, <<NULL VALUE>>, %2, %1)");
    assert_true(pir_op_erase_operand(d, 1));
    assert_contains(printed(f), "\"t.d\" (%0, %2, %1)");
    pir_use *use = pir_value_first_use(result_at(f, 1, 0));
    assert_ptr_equal(pir_use_op(use), d);
    assert_int_equal(pir_use_position(use), 1);

    assert_true(pir_op_set_operands(d, (pir_value *[]){x, x, x, x, x, x}, 6));
    assert_null(pir_value_first_use(result_at(f, 1, 0)));
    assert_true(pir_op_set_operands(d, NULL, 0));
    assert_true(pir_value_has_one_use(x));
}

static void other_results_take_a_new_op_that_keeps_the_rest(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *old = op_at(f, 1);
    pir_region *region = pir_op_region(old, 0);
    pir_builder_insert_before(f->b, old);
    pir_op *b = pir_op_insert_result(old, 0, pir_type_scalar(f->ctx, PIR_I8));
    assert_true(pir_op_is_erased(old) && pir_value_is_erased(pir_op_result(old, 0)));
    assert_ptr_equal(pir_region_op(region), b);
    assert_int_equal(pir_op_location(b).line, 2);
    assert_contains(printed(f), "(%2, %3) = \"t.b\" [id:7] (%0, %1) {k:1} : (f32, i32) -> i8, f32");
    assert_contains(printed(f), "\"t.d\" (%3)");
    assert_ptr_equal(pir_op_next(pir_builder_add(f->b, &(pir_op_spec){"t.e"})), b);

    assert_null(pir_op_erase_result(b, 1));
    assert_one_error(f, "2: t.b cannot lose its result 1 while that is used");
    assert_non_null(pir_op_erase_result(b, 0));
    assert_contains(printed(f), "\"t.d\" (%2)");
    assert_int_equal(pir_module_num_ops(f->module), 5);
    assert_true(pir_module_verify(f->module));
}

static void marks_stay_with_their_results(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *a = pir_op_insert_result(op_at(f, 0), 0, pir_type_null(f->ctx));
    assert_contains(printed(f), "stop_gradient:[false,true,false]");
    pir_op_erase_result(a, 0);
    assert_contains(printed(f), "stop_gradient:[true,false]");
}

static void arguments_keep_their_handles(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_block *block = body_of(op_at(f, 1));
    const pir_type *type = pir_type_scalar(f->ctx, PIR_F32);
    pir_value *last = pir_block_add_arg(block, type, NULL);
    pir_value *first = pir_block_insert_arg(block, 0, type, "k");
    assert_int_equal(pir_value_position(last), 1);
    assert_true(pir_op_set_operand(pir_block_first_op(block), 0, last));
    assert_false(pir_block_erase_arg(block, 1));
    assert_one_error(f, "t.b has a block that cannot lose its argument 1 while that is used");
    assert_true(pir_block_erase_arg(block, 0));
    assert_true(pir_value_is_erased(first));
    assert_ptr_equal(pir_block_arg(block, pir_value_position(last)), last);
}

static void a_body_moves_to_another_region(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_region *source = pir_op_region(op_at(f, 1), 0);
    pir_block *block = pir_region_first_block(source);
    pir_region *region = pir_op_add_region(op_at(f, 2));
    for (size_t i = 0; i < 8; i++)
        pir_op_add_region(op_at(f, 2));
    assert_false(pir_region_take_body(pir_op_add_region(pir_block_first_op(block)), source));
    assert_one_error(f, "t.c cannot take the body that it lies in");

    assert_true(pir_region_take_body(region, source));
    assert_null(pir_region_first_block(source));
    assert_ptr_equal(pir_block_region(block), pir_op_region(op_at(f, 2), 0));
    assert_true(pir_module_verify(f->module));
    assert_true(pir_block_erase(block));
    assert_true(pir_block_is_erased(block));
    assert_null(pir_region_first_block(region));
    assert_int_equal(pir_module_num_ops(f->module), 3);

    pir_builder_insert_at_end(f->b, block);
    assert_null(pir_builder_add(f->b, &(pir_op_spec){"t.e"}));
    assert_one_error(f, "has been erased");
}

static void a_value_that_escapes_keeps_its_region(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_block *block = body_of(op_at(f, 1));
    pir_op_set_operand(op_at(f, 2), 0, pir_op_result(pir_block_first_op(block), 0));
    assert_false(pir_op_erase(op_at(f, 1)));
    assert_one_error(f,
                     "2: t.b cannot be erased while a value in it is used outside\n5: t.d uses it");
    assert_false(pir_block_erase(block));
    assert_one_error(f, "5: t.d uses it");
}

static void regions_never_nest_past_the_limit(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_block *deepest = NULL;
    for (size_t i = 0; i < PIR_MAX_NESTING; i++) {
        deepest = body_of(pir_builder_add(f->b, &(pir_op_spec){"t.e", .num_regions = 1}));
        pir_builder_insert_at_end(f->b, deepest);
    }
    pir_op *b = op_at(f, 1);
    pir_region *region = pir_op_add_region(pir_builder_add(f->b, &(pir_op_spec){"t.f"}));
    assert_null(pir_region_add_block(region));
    assert_one_error(f, "t.f would nest regions deeper than the limit of 200");
    assert_false(pir_region_take_body(region, pir_op_region(b, 0)));
    assert_one_error(f, "t.f would nest");
    assert_false(pir_op_move(b, deepest, NULL));
    assert_one_error(f, "t.b would nest");
    assert_true(pir_op_move(b, pir_op_block(pir_block_parent(deepest)), NULL));
}

static void ops_know_their_order_and_place(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *a = op_at(f, 0);
    pir_op *d = op_at(f, 2);
    assert_true(pir_op_is_before(a, d));
    assert_false(pir_op_is_before(d, a) || pir_op_is_before(a, a));
    assert_false(pir_op_is_before(a, pir_block_first_op(body_of(op_at(f, 1)))));

    char file[] = "net.py";
    assert_true(pir_op_set_location(d, (pir_location){file, 12, 3}));
    file[0] = '\0';
    assert_true(pir_op_erase(d));
    assert_string_equal(pir_op_location(d).file, "net.py");
    assert_null(pir_op_prev(d));
    pir_op_report(d, PIR_REMARK, "is %s", "gone");
    assert_string_equal(f->diagnostics, "12: t.d is gone\n");
}

static void assert_misfit(fixture *f, const char *error)
{
    assert_true(pir_op_traits(op_at(f, 2)) & PIR_OPAQUE);
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, error);
}

static void an_edited_op_is_held_to_its_row(void **state)
{
    fixture *f = *state;
    parse(f, relu);
    pir_op_set_operand(op_at(f, 2), 0, NULL);
    assert_misfit(f, "pd_op.relu lacks its operand 'x'");
    pir_op_set_operand(op_at(f, 2), 0, result_at(f, 0, 0));
    assert_true(pir_op_is_a(op_at(f, 2), PIR_PURE) && pir_module_verify(f->module));

    pir_value_set_type(result_at(f, 0, 0), pir_value_type(result_at(f, 1, 0)));
    assert_misfit(f, "takes a tensor as 'x', not vec[]");
    parse(f, relu);
    pir_value_replace_all_uses(result_at(f, 0, 0), result_at(f, 1, 0));
    assert_misfit(f, "takes a tensor as 'x', not vec[]");
    parse(f, relu);
    pir_value_set_type(result_at(f, 2, 0), pir_value_type(result_at(f, 1, 0)));
    assert_misfit(f, "gives a tensor as 'out', not vec[]");
    parse(f, relu);
    pir_op_erase_operand(op_at(f, 2), 0);
    assert_misfit(f, "has 0 operands, but takes 1");
    parse(f, relu);
    pir_op_erase_result(op_at(f, 2), 0);
    assert_misfit(f, "has 0 results, but gives 1");
    parse(f, relu);
    pir_op_add_region(op_at(f, 2));
    assert_misfit(f, "takes no regions");
}

static void control_flow_takes_only_arguments_that_text_can_show(void **state)
{
    fixture *f = *state;
    pir_value *go = pir_pd_data(f->b, "go", PIR_BOOL, NULL, 0);
    const pir_type *type = pir_value_type(go);
    pir_op *branch = pir_pd_if(f->b, go, 0);
    pir_pd_else(f->b, branch, NULL);
    pir_pd_end_if(f->b, branch, NULL);
    pir_block_add_arg(body_of(branch), type, NULL);
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "pd_op.if has a block with an argument, but passes none");
    pir_block_erase_arg(body_of(branch), 0);

    pir_op *loop = pir_pd_while(f->b, go, &go, NULL, 1);
    pir_pd_end_while(f->b, loop, go, &go);
    pir_value_set_type(pir_op_result(loop, 0), pir_type_parse(f->ctx, "tensor<f32>"));
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "carries tensor<b> as argument 0, but gives it as tensor<f32>");
    pir_value_set_type(pir_block_arg(body_of(loop), 0), pir_type_null(f->ctx));
    pir_op_set_operand(pir_block_last_op(body_of(loop)), 1,
                       pir_pd_data(f->b, "x", PIR_F32, NULL, 0));
    pir_op *x = pir_value_op(pir_op_operand(pir_block_last_op(body_of(loop)), 1));
    pir_op_move(x, pir_op_block(loop), loop);
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "gives tensor<f32> for a value that pd_op.while starts as tensor<b>");
    pir_block_erase_arg(body_of(loop), 0);
    pir_block_add_arg(body_of(loop), type, "k");
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "has a keyword on its argument 0");

    pir_block_add_arg(body_of(branch), type, "k");
    pir_block_add_arg(pir_module_body(f->module), type, "k");
    assert_false(pir_module_verify(f->module));
    assert_one_error(f, "pd_op.if has a block that takes the keyword 'k', which is in use already");
}

static pir_walk_step erase_the_next(pir_op *op, void *count)
{
    ++*(int *)count;
    if (pir_op_next(op))
        pir_op_erase(pir_op_next(op));
    return PIR_WALK_ON;
}

static void a_walk_skips_what_its_visitor_erases(void **state)
{
    fixture *f = *state;
    int count = 0;
    parse(f, relu);
    assert_true(pir_block_walk(pir_module_body(f->module), PIR_POST_ORDER, erase_the_next, &count));
    assert_int_equal(count, 2);
}

static void a_use_before_its_definition_prints_and_clones(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op_move(op_at(f, 2), pir_module_body(f->module), op_at(f, 0));
    assert_contains(printed(f), "{\n    () = \"t.d\" (%2)");
    pir_module *copy = pir_module_clone(f->module);
    assert_true(pir_value_has_one_use(result_at(f, 2, 0)));
    char *text = pir_module_to_string(copy, NULL, NULL);
    assert_string_equal(text, printed(f));
    free(text);
    pir_module_destroy(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(operands_come_and_go_under_one_handle),
        TEST(other_results_take_a_new_op_that_keeps_the_rest),
        TEST(marks_stay_with_their_results),
        TEST(arguments_keep_their_handles),
        TEST(a_body_moves_to_another_region),
        TEST(a_value_that_escapes_keeps_its_region),
        TEST(regions_never_nest_past_the_limit),
        TEST(ops_know_their_order_and_place),
        TEST(an_edited_op_is_held_to_its_row),
        TEST(control_flow_takes_only_arguments_that_text_can_show),
        TEST(a_walk_skips_what_its_visitor_erases),
        TEST(a_use_before_its_definition_prints_and_clones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
