/* Parsing, printing and naming the parts of a module. */
#include "fixture.h"

static const char program[] =
    "(%x, %y) = \"t.a\" () {stop_gradient:[true,false]} : () -> f32, i32\n"
    "(%z) = \"t.b\" [id:7] (%x, %y) {k:1} : (f32, i32) -> f32 {\n"
    "    (%w) = \"t.c\" (%y) {} : (i32) -> f32\n"
    "}\n"
    "() = \"t.d\" (%z) {} : (f32) ->\n";

static void assert_text(char *text, const char *wanted)
{
    assert_string_equal(text, wanted);
    free(text);
}

static void parts_print_as_in_the_module(void **state)
{
    fixture *f = *state;
    parse(f, program);
    assert_text(pir_op_to_string(op_at(f, 1), NULL, NULL),
                "(%2) = \"t.b\" [id:7] (%0, %1) {k:1} : (f32, i32) -> f32\n{\n"
                "    (%3) = \"t.c\" (%1) {} : (i32) -> f32\n}\n\n");
    assert_text(pir_value_to_string(pir_op_result(op_at(f, 0), 1)), "%1");
    pir_value *unused = pir_block_add_arg(pir_module_body(f->module), pir_type_null(f->ctx), NULL);
    assert_text(pir_value_to_string(unused), "%arg_0");
    assert_text(pir_attr_to_string(pir_attr_c64(f->ctx, 1, 0.5F), NULL), "real:1 imag:0.5");
    assert_text(pir_attr_to_string(pir_attr_tensor_name(f->ctx, "w"), NULL), "\"w\"");
}

static void types_and_attributes_parse_alone(void **state)
{
    fixture *f = *state;
    pir_context *ctx = f->ctx;
    double real = 0;
    double imag = 0;
    assert_ptr_equal(pir_type_parse(ctx, " tensor<-1x3xf16> "),
                     pir_type_tensor(ctx, PIR_F16, DIMS(-1, 3)));
    assert_ptr_equal(pir_attr_parse(ctx, "NHWC"), pir_attr_layout(ctx, "NHWC"));
    assert_ptr_equal(pir_attr_parse(ctx, "(Int32)1"), pir_attr_i32(ctx, 1));
    assert_ptr_equal(pir_attr_parse(ctx, "\"a\\\",b\""), pir_attr_string(ctx, "a\",b"));
    assert_ptr_equal(pir_attr_parse(ctx, "real:1 imag:2"), pir_attr_c128(ctx, 1, 2));
    assert_true(pir_attr_as_complex(pir_attr_c128(ctx, 1, 2), &real, &imag) && real == 1 &&
                imag == 2);

    pir_op *op = pir_value_op(pir_pd_softmax(f->b, pir_pd_data(f->b, "x", PIR_F32, DIMS(2, 2)), 0));
    assert_true(pir_op_set_attr(op, "axis", pir_attr_parse(ctx, "1")));
    assert_ptr_equal(pir_op_attr(op, "axis"), pir_attr_i32(ctx, 1));
}

static void note_column(const pir_diagnostic *diagnostic, void *text)
{
    snprintf(text, 100, "%u: %s", diagnostic->location.column, diagnostic->message);
}

static void their_errors_have_a_column(void **state)
{
    pir_context *ctx = ((fixture *)*state)->ctx;
    char error[100] = "";
    pir_context_set_diag_handler(ctx, note_column, error);
    assert_null(pir_type_parse(ctx, "tensor<2xf32> x"));
    assert_string_equal(error, "15: expected nothing after the type, found 'x'");
    assert_null(pir_attr_parse(ctx, "[1,,2]"));
    assert_string_equal(error, "4: expected the attribute's value, found ','");
}

static void assert_name(const pir_op *op, const char *wanted)
{
    char name[64];
    assert_int_equal(pir_op_describe(op, name, sizeof name), strlen(wanted));
    assert_string_equal(name, wanted);
}

static void ops_of_a_model_keep_the_number_that_they_were_read_with(void **state)
{
    fixture *f = *state;
    pir_module *read = pir_module_load(f->ctx, TEST_DATA "/models/pylayer.json", NULL);
    pir_module *model = pir_module_clone(read);
    pir_op *fetch = pir_block_last_op(pir_module_body(model));
    pir_op *layer = pir_value_op(pir_op_operand(pir_op_prev(fetch), 0));
    assert_name(pir_block_last_op(pir_region_first_block(pir_op_region(layer, 0))),
                "cf.yield (after %6)");
    assert_name(pir_op_insert_result(pir_op_prev(layer), 0, pir_type_null(f->ctx)),
                "pd_op.add (%4, /Linear/)");
    pir_op_erase(fetch);
    assert_name(fetch, "pd_op.fetch (%9)");
    pir_op_set_location(layer, (pir_location){"a.c", 1, pir_op_location(layer).column});
    assert_name(layer, "pd_op.pylayer");
    pir_module_destroy(model);
    pir_module_destroy(read);

    parse(f, "(%0) = \"t.a\" () {struct_name:\"/A/\"} : () -> f32\n");
    assert_name(op_at(f, 0), "t.a");
}

static pir_walk_step hold_name_against_text(pir_op *op, void *num_stacks)
{
    char name[256];
    char *number = pir_value_to_string(pir_op_result(op, 0));
    pir_op_describe(op, name, sizeof name);
    if (number) {
        const char *found = strchr(name, '(') + 1;
        assert_int_equal(strcspn(found, ",)"), strlen(number));
        assert_memory_equal(found, number, strlen(number));
        *(int *)num_stacks += strstr(number, "stack") != NULL;
    }
    free(number);
    return PIR_WALK_ON;
}

static void those_numbers_are_the_printed_ones(void **state)
{
    fixture *f = *state;
    int num_stacks = 0;
    pir_module *text = pir_module_load(f->ctx, TEST_DATA "/dumps/while_backward.pir", NULL);
    assert_true(pir_module_save(text, "parts.json", NULL));
    pir_module *model = pir_module_load(f->ctx, "parts.json", NULL);
    pir_block_walk(pir_module_body(model), PIR_PRE_ORDER, hold_name_against_text, &num_stacks);
    assert_true(num_stacks > 0);
    pir_module_destroy(model);
    pir_module_destroy(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parts_print_as_in_the_module),
        TEST(types_and_attributes_parse_alone),
        TEST(their_errors_have_a_column),
        TEST(ops_of_a_model_keep_the_number_that_they_were_read_with),
        TEST(those_numbers_are_the_printed_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
