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
    expect(f, pir_op_result(pir_pd_split(b, x, 3, -1), 2), "tensor<-1x4x2xf32>");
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
    assert_refused(f, (pir_op_spec){"pd_op.transpose", &x, 1}, "'perm'");
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &word, 1}, "axis");
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &far, 1}, "axis 2");
    assert_refused(f, (pir_op_spec){"pd_op.sofmax", &x, 1}, "pd_op.softmax");
    assert_refused(f, (pir_op_spec){"pd_op.add", &x, 1}, "operand");
    assert_refused(f, (pir_op_spec){"pd_op.add", mixed, 2}, "float64");
    pir_value *batches[] = {input(f->b, "a", DIMS(4, 2, 2)), input(f->b, "b", DIMS(1, 2, 2))};
    assert_refused(f, (pir_op_spec){"pd_op.bmm", batches, 2}, "does not broadcast");
    assert_refused(f, (pir_op_spec){"pd_op.det", &x, 1}, "result types");
}

static void an_error_shows_the_signature(void **state)
{
    fixture *f = *state;
    pir_value *x = input(f->b, "x", DIMS(2, 3));
    pir_named_attr word = {"axis", pir_attr_string(f->ctx, "last")};
    pir_named_attr far = {"axis", pir_attr_i32(f->ctx, 2)};
    const char *note = "is pd_op.softmax (x:tensor<f32,f64>) {axis:i32=-1} -> (out:tensor)";
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &word, 1}, note);
    assert_refused(f, (pir_op_spec){"pd_op.softmax", &x, 1, &far, 1}, note);
}

static void what_is_left_out_gets_its_default(void **state)
{
    fixture *f = *state;
    pir_value *x = input(f->b, "x", DIMS(2, 3));
    pir_op *sum = pir_pd_build(f->b, &(pir_op_spec){"pd_op.sum", &x, 1});
    assert_string_equal(pir_type_text(pir_value_type(pir_op_result(sum, 0))), "tensor<f32>");
    assert_ptr_equal(pir_op_attr(sum, "keepdim"), pir_attr_bool(f->ctx, false));

    const pir_type *type = pir_type_tensor(f->ctx, PIR_I32, DIMS(-1, 5));
    pir_named_attr name = {"name", pir_attr_string(f->ctx, "y")};
    pir_op *data = pir_builder_add(f->b, &(pir_op_spec){"pd_op.data", NULL, 0, &name, 1, &type, 1});
    assert_ptr_equal(pir_op_attr(data, "shape"), pir_attr_int_array(f->ctx, DIMS(-1, 5)));
    assert_ptr_equal(pir_op_attr(data, "dtype"), pir_attr_dtype(f->ctx, PIR_I32));
    assert_ptr_equal(pir_op_attr(data, "place"), pir_attr_place(f->ctx, "undefined:0"));
}

static void a_missing_kernel_is_refused_unless_for_another_device(void **state)
{
    fixture *f = *state;
    pir_value *half = pir_pd_data(f->b, "half", PIR_F16, DIMS(2));
    pir_value *x = pir_pd_data(f->b, "x", PIR_I32, DIMS(2));
    expect(f, pir_pd_relu(f->b, half), "tensor<2xf16>");
    assert_refused(f, (pir_op_spec){"pd_op.relu", &x, 1}, "no kernel for int32");
}

static void expect_fused(fixture *f, pir_op_spec spec, const char *first, const char *last)
{
    pir_op *op = pir_pd_build(f->b, &spec);
    expect(f, pir_op_result(op, 0), first);
    assert_string_equal(
        pir_type_text(pir_value_type(pir_op_result(op, pir_op_num_results(op) - 1))),
        last ? last : first);
    assert_int_equal(pir_op_effect(op), PIR_EFFECT_PURE);
}

static void fused_ops_need_only_what_differs(void **state)
{
    fixture *f = *state;
    pir_value *x = input(f->b, "x", DIMS(-1, 3, 4));
    pir_value *bias = input(f->b, "bias", DIMS(8));
    pir_value *scale = input(f->b, "scale", DIMS(4));
    pir_value *linear[] = {x, input(f->b, "w", DIMS(4, 8)), bias};
    pir_value *flipped[] = {input(f->b, "a", DIMS(4, 5)), input(f->b, "b", DIMS(8, 4)), bias};
    pir_value *conv[] = {input(f->b, "image", DIMS(1, 3, 6, 6)), input(f->b, "k", DIMS(8, 3, 3, 3)),
                         bias};
    pir_value *skip[] = {x, x, scale, scale};
    pir_named_attr rows = {"in_num_col_dims", pir_attr_i32(f->ctx, 2)};
    pir_named_attr gelu[] = {{"activation", pir_attr_string(f->ctx, "gelu")},
                             {"trans_x", pir_attr_bool(f->ctx, true)},
                             {"trans_y", pir_attr_bool(f->ctx, true)}};
    pir_named_attr norm[] = {{"epsilon", pir_attr_f32(f->ctx, 1e-5F)},
                             {"begin_norm_axis", pir_attr_i32(f->ctx, 2)}};
    const char *gemm = "pd_op.fused_gemm_epilogue";
    expect_fused(f, (pir_op_spec){"pd_op.fc", linear, 3, &rows, 1}, "tensor<-1x3x8xf32>", NULL);
    expect_fused(f, (pir_op_spec){gemm, linear, 3}, "tensor<-1x3x8xf32>", "<<NULL TYPE>>");
    expect_fused(f, (pir_op_spec){gemm, flipped, 3, gelu, 3}, "tensor<5x8xf32>", NULL);
    expect_fused(f, (pir_op_spec){"pd_op.fused_conv2d_add_act", conv, 3}, "tensor<1x8x4x4xf32>",
                 "vec[]");
    expect_fused(f, (pir_op_spec){"pd_op.skip_layernorm", skip, 4, norm, 2}, "tensor<-1x3x4xf32>",
                 NULL);
    pir_value *heads = input(f->b, "heads", DIMS(2, 4, 3, 1, 8));
    expect_fused(f, (pir_op_spec){"pd_op.self_dp_attention", &heads, 1}, "tensor<2x4x1x8xf32>",
                 NULL);
    assert_refused(f, (pir_op_spec){"pd_op.fc", linear, 3}, "12 does not match 4");
    assert_true(pir_module_write_json(f->module, count_bytes, &(size_t){0}));
}

static void expect_ports(pir_port *(*list)(const pir_module *, size_t *), const fixture *f,
                         const char *first, const char *second, const pir_value *value)
{
    size_t count = 0;
    pir_port *ports = list(f->module, &count);
    assert_int_equal(count, 2);
    assert_string_equal(ports[0].name, first);
    assert_string_equal(ports[1].name, second);
    assert_ptr_equal(ports[0].value, value);
    free(ports);
}

static void ends_are_listed_in_paddles_order(void **state)
{
    fixture *f = *state;
    pir_value *z = input(f->b, "z", DIMS(2));
    pir_value *x = input(f->b, "x", DIMS(2));
    pir_pd_parameter(f->b, "w", PIR_F32, DIMS(2), NULL);
    pir_value *bias = pir_pd_parameter(f->b, "bias", PIR_F32, DIMS(2), NULL);
    pir_op *late = pir_pd_fetch(f->b, z, "late");
    pir_pd_fetch(f->b, x, "early");
    pir_op_set_attr(late, "col", pir_attr_i32(f->ctx, 2));
    expect_ports(pir_module_inputs, f, "z", "x", z);
    expect_ports(pir_module_outputs, f, "early", "late", x);
    expect_ports(pir_module_weights, f, "bias", "w", bias);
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
        TEST(an_error_shows_the_signature),
        TEST(what_is_left_out_gets_its_default),
        TEST(a_missing_kernel_is_refused_unless_for_another_device),
        TEST(fused_ops_need_only_what_differs),
        TEST(ends_are_listed_in_paddles_order),
        TEST(numbers_take_the_kind_in_the_row),
        TEST(branches_must_agree),
        TEST(a_name_is_given_once),
    };
    model_path = argc > 1 ? argv[1] : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
