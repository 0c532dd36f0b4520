/* What anyone can ask of an op's row, and of a module's analyses. */
#include "fixture.h"
#include "programs.h"

static pir_value *result_at(const fixture *f, size_t index)
{
    return pir_op_result(op_at(f, index), 0);
}

static void an_op_tells_its_effect_traits_and_operands(void **state)
{
    fixture *f = *state;
    parse(f,
          DATA("x") UNARY("a", "assign", "x") BINARY(
              "b", "add_", "a",
              "x") "(%c, %m) = \"pd_op.dropout\" (%b, <<NULL VALUE>>, %x) {is_test:true} : (" T
                   ", <<NULL TYPE>>, " T ") -> " T ", tensor<2xu8>\n" WITH("d", "my.op", "c", ""));
    assert_string_equal(pir_op_bound_name(op_at(f, 0)), "x");
    assert_true(pir_op_is_a(op_at(f, 1), PIR_COPY));
    assert_int_equal(pir_op_effect(op_at(f, 2)), PIR_EFFECT_INPLACE);
    assert_true(pir_op_writes_operand(op_at(f, 2), 0) && !pir_op_writes_operand(op_at(f, 2), 1));
    assert_ptr_equal(pir_op_named_operand(op_at(f, 2), "y"), result_at(f, 0));
    assert_null(pir_op_named_operand(op_at(f, 2), "z"));
    assert_ptr_equal(pir_op_definition(op_at(f, 3)), pir_context_op_def(f->ctx, "pd_op.dropout"));
    assert_ptr_equal(pir_op_named_result(op_at(f, 3), "mask"), pir_op_result(op_at(f, 3), 1));
    assert_int_equal(pir_op_effect(op_at(f, 3)), PIR_EFFECT_PURE);
    assert_true(pir_op_set_attr(op_at(f, 3), "is_test", pir_attr_bool(f->ctx, false)));
    assert_int_equal(pir_op_effect(op_at(f, 3)), PIR_EFFECT_RANDOM);
    assert_null(pir_op_definition(op_at(f, 4)));
    assert_true(pir_op_traits(op_at(f, 4)) & PIR_OPAQUE);
    assert_int_equal(pir_op_effect(op_at(f, 4)), PIR_EFFECT_UNKNOWN);
}

static void aliases_and_writes_follow_edits(void **state)
{
    fixture *f = *state;
    parse(f, DATA("x") UNARY("a", "exp", "x") UNARY("b", "relu_", "a") UNARY("c", "tanh", "a"));
    pir_analysis *a = pir_analysis_create(f->module);
    pir_value *exp = result_at(f, 1);
    pir_value *written = result_at(f, 2);
    assert_true(pir_analysis_may_alias(a, exp, written));
    assert_false(pir_analysis_may_alias(a, exp, result_at(f, 0)));
    assert_ptr_equal(pir_analysis_writer_between(a, exp, op_at(f, 1), op_at(f, 3)), op_at(f, 2));
    assert_null(pir_analysis_writer_between(a, exp, op_at(f, 1), op_at(f, 2)));
    assert_true(pir_analysis_may_be_written(a, exp));

    assert_true(pir_op_erase(op_at(f, 2)));
    assert_false(pir_analysis_may_be_written(a, exp));
    assert_true(pir_analysis_may_be_written(a, written) && pir_analysis_may_be_written(a, NULL));

    assert_true(pir_op_move(op_at(f, 0), pir_module_body(f->module), NULL));
    assert_true(pir_analysis_may_be_written(a, exp) && !pir_analysis_type(a, exp));
    assert_false(pir_analysis_ok(a));
    assert_one_error(f, "is defined after it");
    pir_analysis_destroy(a);
}

static void shapes_constants_and_weights_are_known(void **state)
{
    fixture *f = *state;
    pir_value *x = pir_pd_data(f->b, "x", PIR_F32, DIMS(PIR_DYNAMIC, 2));
    pir_value *w = pir_pd_parameter(f->b, "w", PIR_F32, DIMS(2), (float[]){3, 4});
    pir_value *y = pir_pd_add(f->b, x, w);
    pir_value *sizes = pir_pd_unary(f->b, "pd_op.shape64", y);
    pir_value *two = pir_pd_full(f->b, PIR_F32, DIMS(3), 2);
    pir_value *four = pir_pd_add(f->b, two, two);
    pir_analysis *a = pir_analysis_create(f->module);
    const pir_abstract *known = pir_analysis_abstract(a, sizes);
    assert_true(pir_sym_equal(known->data[0], pir_analysis_abstract(a, x)->dims[0]));
    assert_true(pir_sym_is(known->data[1], 2));
    assert_true(pir_analysis_abstract(a, four)->is_splat &&
                pir_analysis_abstract(a, four)->splat == 4);
    assert_ptr_equal(pir_analysis_weight(a, w), pir_module_weight(f->module, "w"));

    pir_value_set_type(y, pir_type_tensor(f->ctx, PIR_F32, DIMS(7, 2)));
    assert_string_equal(pir_type_text(pir_analysis_type(a, y)), "tensor<-1x2xf32>");
    pir_pd_unary(f->b, "pd_op.relu_", w);
    assert_null(pir_analysis_weight(a, w));
    pir_analysis_destroy(a);
}

static void a_loop_writes_its_condition_and_what_it_carries(void **state)
{
    fixture *f = *state;
    pir_value *go = pir_pd_full(f->b, PIR_BOOL, NULL, 0, 1);
    pir_value *x = pir_pd_data(f->b, "x", PIR_F32, DIMS(2));
    pir_op *loop = pir_pd_while(f->b, go, &x, NULL, 1);
    pir_value *inside = pir_pd_unary(f->b, "pd_op.relu_", pir_pd_carried(loop, 0));
    pir_value *ones = pir_pd_full(f->b, PIR_F32, DIMS(2), 1);
    pir_pd_end_while(f->b, loop, pir_pd_full(f->b, PIR_BOOL, NULL, 0, 0), &ones);
    pir_op *after = pir_pd_fetch(f->b, pir_op_result(loop, 0), "y");
    pir_analysis *a = pir_analysis_create(f->module);
    assert_ptr_equal(
        pir_analysis_writer_between(a, pir_op_operand(loop, 0), pir_value_op(inside), after), loop);
    assert_true(pir_analysis_may_alias(a, pir_op_operand(loop, 1), inside));
    /* The next round writes it, and Paddle Inference may have made it only once. */
    assert_false(pir_analysis_abstract(a, ones)->is_splat);
    pir_analysis_destroy(a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_loop_writes_its_condition_and_what_it_carries),
        TEST(an_op_tells_its_effect_traits_and_operands),
        TEST(aliases_and_writes_follow_edits),
        TEST(shapes_constants_and_weights_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
