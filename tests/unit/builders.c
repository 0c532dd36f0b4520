/* The typed builders. With an argument, it saves the model that uses them all, for Paddle to run.
 */
#include "fixture.h"

static const char *model_path;

static pir_value *input(pir_builder *b, const char *name, const int64_t *dims, size_t rank)
{
    return pir_pd_data(b, name, PIR_F32, dims, rank);
}

static void expect(fixture *f, pir_value *value, const char *type)
{
    char name[24];
    assert_string_equal(f->diagnostics, "");
    assert_string_equal(pir_type_text(pir_value_type(value)), type);
    snprintf(name, sizeof name, "y%zu", pir_module_num_ops(f->module));
    pir_pd_fetch(f->b, value, name);
}

static void build_tensor_ops(fixture *f, pir_builder *b)
{
    pir_value *x = input(b, "x", DIMS(-1, 4, 6));
    pir_value *row = pir_pd_full(b, PIR_F32, DIMS(6), 0.5);
    pir_value *ids = pir_pd_full(b, PIR_I64, DIMS(5), 1);
    pir_value *both[] = {x, x};
    pir_value *y = pir_pd_divide(b, pir_pd_subtract(b, pir_pd_multiply(b, x, row), x), row);
    expect(f, pir_pd_gelu(b, pir_pd_binary(b, "pd_op.maximum", y, row), true),
           "tensor<-1x4x6xf32>");
    expect(f, pir_pd_where(b, pir_pd_less_than(b, x, row), x, y), "tensor<-1x4x6xf32>");
    expect(f, pir_pd_cast(b, row, PIR_I32), "tensor<6xi32>");
    expect(f, pir_pd_reshape(b, x, DIMS(0, 2, -1)), "tensor<-1x2x12xf32>");
    expect(f, pir_pd_transpose(b, x, DIMS(2, 0, 1)), "tensor<6x-1x4xf32>");
    expect(f, pir_pd_flatten(b, x, 1, -1), "tensor<-1x24xf32>");
    expect(f, pir_pd_squeeze(b, pir_pd_slice(b, x, 1, 2, 3), 1), "tensor<-1x6xf32>");
    expect(f, pir_pd_unsqueeze(b, row, 0), "tensor<1x6xf32>");
    expect(f, pir_pd_gather(b, x, ids, 2), "tensor<-1x4x5xf32>");
    expect(f, pir_pd_concat(b, both, 2, 1), "tensor<-1x8x6xf32>");
    expect(f, pir_pd_stack(b, both, 2, -1), "tensor<-1x4x6x2xf32>");
    expect(f, pir_op_result(pir_pd_split(b, x, 3, 2), 2), "tensor<-1x4x2xf32>");
    expect(f, pir_pd_sum(b, x, NULL, 0, false), "tensor<f32>");
    expect(f, pir_pd_mean(b, x, DIMS(0), true), "tensor<1x4x6xf32>");
    expect(f, pir_pd_max(b, x, DIMS(0, -1), false), "tensor<4xf32>");
    expect(f, pir_pd_unary(b, "pd_op.add_n", pir_pd_list(b, both, 2)), "tensor<-1x4x6xf32>");
    expect(f, pir_pd_layer_norm(b, x, row, NULL, 2, 1e-5F), "tensor<-1x4x6xf32>");
    expect(f, pir_pd_matmul(b, x, x, true, false), "tensor<-1x6x6xf32>");
    expect(f, pir_pd_embedding(b, ids, input(b, "table", DIMS(9, 3))), "tensor<5x3xf32>");
}

static void build_image_ops(fixture *f, pir_builder *b)
{
    pir_value *filter = pir_pd_parameter(b, "filter", PIR_F32, DIMS(2, 3, 3, 3), (float[54]){1, 2});
    pir_value *ones = pir_pd_full(b, PIR_F32, DIMS(2), 1);
    pir_value *y = pir_pd_conv2d(b, input(b, "image", DIMS(-1, 3, 16, 16)), filter, 2, 1, 1);
    y = pir_pd_relu(b, pir_pd_batch_norm(b, y, ones, ones, ones, NULL, 1e-5F));
    expect(f, pir_pd_pool2d(b, y, "max", 2, 2, 0), "tensor<-1x2x4x4xf32>");
}

static void build_growing_loop(fixture *f, pir_builder *b)
{
    pir_value *limit = pir_pd_full(b, PIR_F32, NULL, 0, 10);
    pir_value *list = pir_pd_full(b, PIR_F32, DIMS(1), 1);
    const pir_type *growing = pir_type_tensor(f->ctx, PIR_F32, DIMS(-1));
    pir_op *loop = pir_pd_while(b, pir_pd_full(b, PIR_BOOL, NULL, 0, 1), &list, &growing, 1);
    list =
        pir_pd_concat(b, (pir_value *[]){pir_pd_carried(loop, 0), pir_pd_carried(loop, 0)}, 2, 0);
    pir_pd_end_while(b, loop, pir_pd_less_than(b, pir_pd_sum(b, list, NULL, 0, false), limit),
                     &list);
    expect(f, pir_op_result(loop, 0), "tensor<-1xf32>");
}

static void every_builder_infers_its_type(void **state)
{
    fixture *f = *state;
    build_tensor_ops(f, f->b);
    build_image_ops(f, f->b);
    build_growing_loop(f, f->b);
    assert_true(pir_builder_ok(f->b) && pir_module_verify(f->module));
    assert_true(!model_path || pir_module_save(f->module, model_path, NULL));
}

static void a_chain_reports_its_first_fault_where_it_was_written(void **state)
{
    fixture *f = *state;
    pir_value *x = input(f->b, "x", DIMS(2, 3));
    pir_builder_set_location(f->b, "net.py", 12, 0);
    pir_value *y = pir_pd_matmul(f->b, x, x, false, false);
    pir_op *branch = pir_pd_if(f->b, pir_pd_reshape(f->b, y, DIMS(7)), 1);
    pir_pd_else(f->b, branch, &y);
    pir_pd_end_if(f->b, branch, &y);
    assert_null(pir_pd_fetch(f->b, pir_op_result(branch, 0), "y"));
    assert_false(pir_builder_ok(f->b));
    assert_contains(f->diagnostics, "tensor<2x3xf32>");
    assert_one_error(f, "12: pd_op.matmul");
    assert_int_equal(pir_module_num_ops(f->module), 1);
}

static void assert_refused(fixture *f, pir_op_spec spec, const char *why)
{
    pir_builder *b = pir_builder_create(f->module);
    assert_null(pir_pd_build(b, &spec));
    assert_one_error(f, why);
    pir_builder_destroy(b);
}

static void ops_must_fit_the_table(void **state)
{
    fixture *f = *state;
    pir_value *x = input(f->b, "x", DIMS(2, 3));
    pir_value *mixed[] = {x, pir_pd_cast(f->b, x, PIR_F64)};
    pir_named_attr word = {"axis", pir_attr_string(f->ctx, "last")};
    pir_named_attr far = {"axis", pir_attr_i32(f->ctx, 2)};
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1}, "axis");
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &word, 1}, "axis");
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &far, 1}, "axis 2");
    assert_refused(f, (pir_op_spec){"pd_op.sofmax", &x, 1}, "pd_op.softmax");
    assert_refused(f, (pir_op_spec){"pd_op.add", &x, 1}, "operand");
    assert_refused(f, (pir_op_spec){"pd_op.add", mixed, 2}, "float64");
    assert_refused(f, (pir_op_spec){"pd_op.det", &x, 1}, "result types");
}

static void numbers_take_the_kind_in_the_row(void **state)
{
    fixture *f = *state;
    pir_op *scale = pir_value_op(pir_pd_scale(f->b, input(f->b, "x", DIMS(2)), 1, 0.9));
    assert_ptr_equal(pir_op_attr(scale, "bias"), pir_attr_f32(f->ctx, 0.9F));
}

static void branches_must_agree(void **state)
{
    fixture *f = *state;
    pir_op *branch = pir_pd_if(f->b, pir_pd_data(f->b, "c", PIR_BOOL, NULL, 0), 1);
    pir_pd_else(f->b, branch, (pir_value *[]){pir_pd_full(f->b, PIR_F32, DIMS(2), 0)});
    pir_pd_end_if(f->b, branch, (pir_value *[]){pir_pd_full(f->b, PIR_I64, DIMS(2), 0)});
    assert_one_error(f, "tensor<2xi64>");
}

static void a_name_is_given_once(void **state)
{
    fixture *f = *state;
    input(f->b, "x", DIMS(2));
    assert_null(input(f->b, "x", DIMS(3)));
    assert_one_error(f, "'x'");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(every_builder_infers_its_type),
        TEST(a_chain_reports_its_first_fault_where_it_was_written),
        TEST(ops_must_fit_the_table),
        TEST(numbers_take_the_kind_in_the_row),
        TEST(branches_must_agree),
        TEST(a_name_is_given_once),
    };
    model_path = argc > 1 ? argv[1] : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
