/* Inference rules that users register. */
#include "fixture.h"

/* What the rule is to answer, and what it was last asked. */
typedef struct script {
    const pir_type *results[2];
    const char *misfit;
    const pir_type *operands[2];
    size_t calls;
} script;

static void follow_script(const pir_inference *in)
{
    script *s = in->user;
    s->calls++;
    for (size_t i = 0; i < in->num_operands; i++)
        s->operands[i] = in->operands[i];
    for (size_t i = 0; i < in->num_results; i++)
        in->results[i] = s->results[i];
    if (s->misfit)
        pir_inference_misfit(in, "%s", s->misfit);
}

static void register_op(fixture *f, script *s, const char *results)
{
    pir_op_def def = {"my.op", "x:tensor y:any?", NULL, results, .effect = "pure", .infer = "mine"};
    assert_true(pir_context_register_inference(f->ctx, "mine", follow_script, s));
    assert_true(pir_context_register_op(f->ctx, &def));
}

static const pir_type *type(fixture *f, const char *text)
{
    const pir_type *parsed = pir_type_parse(f->ctx, text);
    assert_non_null(parsed);
    return parsed;
}

/* With a builder of its own, since one that has failed stays so. */
static pir_op *build(fixture *f)
{
    pir_builder *b = pir_builder_create(f->module);
    if (!op_at(f, 0))
        pir_pd_data(b, "x", PIR_F32, DIMS(PIR_DYNAMIC, 4));
    pir_value *x = pir_op_result(op_at(f, 0), 0);
    pir_op *op = pir_pd_build(b, &(pir_op_spec){"my.op", &x, 1});
    pir_builder_destroy(b);
    return op;
}

static const char program[] =
    "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> tensor<-1x4xf32>\n"
    "(%h) = \"my.handle\" () {} : () -> my.handle\n"
    "(%y) = \"my.op\" (%x, %h) {} : (tensor<-1x4xf32>, my.handle) -> tensor<3xf32>\n"
    "(%s) = \"pd_op.shape64\" (%y) {} : (tensor<3xf32>) -> tensor<1xi64>\n"
    "(%t) = \"pd_op.abs\" (%s) {} : (tensor<1xi64>) -> tensor<1xi64>\n"
    "(%f) = \"pd_op.fetch\" (%t) {col:0,name:\"t\"} : (tensor<1xi64>) -> tensor<1xi64>\n";

static bool folds_the_shape(fixture *f)
{
    parse(f, program);
    assert_true(pir_module_run_passes(f->module, "constant_folding_pass,dce"));
    return !strstr(printed(f), "shape64");
}

static void names_are_checked_and_belong_to_one_context(void **state)
{
    fixture *f = *state;
    const char *const bad[] = {NULL, "", "-", "a b"};
    for (size_t i = 0; i < PIR_COUNT_OF(bad); i++) {
        assert_false(pir_context_register_inference(f->ctx, bad[i], follow_script, NULL));
        assert_one_error(f, "a name without spaces");
    }
    assert_false(pir_context_register_inference(f->ctx, "mine", NULL, NULL));
    assert_one_error(f, "needs a function");
    assert_false(pir_context_register_inference(f->ctx, "same", follow_script, NULL));
    assert_one_error(f, "'same': the name is already in use");
    register_op(f, NULL, "out:tensor");
    assert_false(pir_context_register_inference(f->ctx, "mine", follow_script, NULL));
    assert_one_error(f, "'mine': the name is already in use");

    pir_context *other = pir_context_create();
    assert_false(pir_context_register_op(other, pir_context_op_def(f->ctx, "my.op")));
    pir_context_destroy(other);
}

static void builders_take_each_answer(void **state)
{
    fixture *f = *state;
    script s = {{type(f, "tensor<-1xi64>"), type(f, "vec[tensor<2xf32>,tensor<f16>]")}};
    register_op(f, &s, "out:tensor rest:vector");
    pir_op *op = build(f);
    assert_ptr_equal(s.operands[0], type(f, "tensor<-1x4xf32>"));
    assert_null(s.operands[1]);
    assert_ptr_equal(pir_value_type(pir_op_result(op, 0)), s.results[0]);
    assert_ptr_equal(pir_value_type(pir_op_result(op, 1)), s.results[1]);

    s.results[1] = NULL;
    assert_null(build(f));
    assert_one_error(f, "give its result types");
    s.misfit = "100% wrong";
    assert_null(build(f));
    assert_one_error(f, "cannot take tensor<-1x4xf32>: 100% wrong");
}

static void an_optional_result_may_be_left_out(void **state)
{
    fixture *f = *state;
    script s = {{type(f, "tensor<2xf32>")}};
    register_op(f, &s, "out:tensor mask:tensor?");
    assert_ptr_equal(pir_value_type(pir_op_result(build(f), 1)), pir_type_null(f->ctx));
}

static void a_rule_sees_new_sizes_and_opaque_operands(void **state)
{
    fixture *f = *state;
    script s = {{type(f, "tensor<7xf32>")}};
    register_op(f, &s, "out:tensor");
    parse(f, program);
    assert_true(pir_module_set_shapes(f->module, &(pir_input_shape){"x", DIMS(5, 4)}, 1));
    assert_ptr_equal(s.operands[0], type(f, "tensor<5x4xf32>"));
    assert_ptr_equal(s.operands[1], type(f, "my.handle"));
    assert_ptr_equal(pir_value_type(pir_op_result(op_at(f, 2), 0)), s.results[0]);
}

static void a_rule_is_not_asked_about_an_unknown_rank(void **state)
{
    fixture *f = *state;
    script s = {0};
    register_op(f, &s, "out:tensor");
    parse(f, "(%x) = \"my.source\" () {} : () -> cpu_tensor<4xf32>\n"
             "(%y) = \"my.op\" (%x, %x) {} : (cpu_tensor<4xf32>, cpu_tensor<4xf32>) -> "
             "tensor<3xf32>\n");
    assert_true(pir_module_verify_types(f->module));
    assert_int_equal(s.calls, 0);
}

static void folds_trust_only_the_sizes_that_a_rule_gives(void **state)
{
    fixture *f = *state;
    script s = {{type(f, "tensor<3xf32>")}};
    register_op(f, &s, "out:tensor");
    assert_true(folds_the_shape(f));
    s.results[0] = type(f, "tensor<-1xf32>");
    assert_false(folds_the_shape(f));
    s.results[0] = NULL;
    assert_false(folds_the_shape(f));
    assert_true(pir_module_verify_types(f->module));
}

static void a_careless_rule_is_blamed_and_not_trusted(void **state)
{
    fixture *f = *state;
    pir_context *other = pir_context_create();
    const pir_type *wrong[] = {
        pir_type_tensor(other, PIR_F32, DIMS(3)),
        type(f, "f32"),
        type(f, "my.handle"),
        type(f, "vec[tensor<3xf32>]"),
        type(f, "vec[vec[f32]]"),
    };
    script s = {0};
    register_op(f, &s, "out:tensor");
    for (size_t i = 0; i < PIR_COUNT_OF(wrong); i++) {
        pir_proof proof;
        s.results[0] = wrong[i];
        assert_false(folds_the_shape(f));
        assert_true(pir_prove(f->module, f->module, &proof) && proof.proved);
        assert_false(pir_module_verify_types(f->module));
        assert_one_error(f, "rule 'mine' is at fault: for 'out' it gives");
        assert_false(pir_module_set_shapes(f->module, &(pir_input_shape){"x", DIMS(5, 4)}, 1));
        assert_one_error(f, "is at fault");
        assert_null(build(f));
        assert_one_error(f, i ? pir_type_text(wrong[i]) : "a type of another context");
    }
    pir_context_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_are_checked_and_belong_to_one_context),
        TEST(builders_take_each_answer),
        TEST(an_optional_result_may_be_left_out),
        TEST(a_rule_sees_new_sizes_and_opaque_operands),
        TEST(a_rule_is_not_asked_about_an_unknown_rank),
        TEST(folds_trust_only_the_sizes_that_a_rule_gives),
        TEST(a_careless_rule_is_blamed_and_not_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
