/* Arguments that the setters, accessors and constructors refuse. */
#include "fixture.h"

static const char program[] = "(%x) = \"t.a\" () {k:[1]} : () -> f32\n"
                              "(%y) = \"t.b\" (%x) {} : (f32) -> f32 {\n"
                              "    (%z) = \"t.c\" (%arg_0 {}) {} : (f32) -> f32\n"
                              "}\n";

/* Holds `call` to one error, and to no change. */
#define REFUSED(call, error)                                                                       \
    do {                                                                                           \
        uint64_t revision = pir_module_revision(f->module);                                        \
        assert_false(call);                                                                        \
        assert_one_error(f, error);                                                                \
        assert_int_equal(pir_module_revision(f->module), revision);                                \
    } while (0)

static void accessors_take_null_and_any_index(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *a = op_at(f, 0);
    assert_null(pir_op_region(a, 0));
    assert_null(pir_op_attr_at(a, 1).name);
    assert_null(pir_op_attr(a, NULL));
    assert_null(pir_attr_item(pir_op_attr(a, "k"), 1));
    assert_null(pir_block_arg(pir_op_block(a), 0));
    assert_null(pir_type_element(pir_value_type(pir_op_result(a, 0)), 0));
    assert_null(pir_type_text(pir_value_type(pir_op_operand(a, 0))));
    assert_null(pir_op_name(pir_block_first_op(pir_region_first_block(NULL))));
    assert_null(pir_use_op(pir_value_first_use(NULL)));
    assert_int_equal(pir_dtype_size((pir_dtype)99), 0);
    assert_false(pir_dtype_holds(PIR_F32, (pir_dtype)99));
    assert_false(pir_op_erase(NULL) || pir_value_set_type(NULL, NULL) || pir_block_erase(NULL));
    assert_string_equal(f->diagnostics, "");
}

static void edits_check_indices_and_names(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *b = op_at(f, 1);
    pir_block *body = pir_op_block(b);
    const pir_type *type = pir_type_null(f->ctx);
    const pir_attr *attr = pir_attr_bool(f->ctx, true);
    REFUSED(pir_op_set_operand(b, 1, NULL), "2: t.b has 1 operand, so the index 1 is past the end");
    REFUSED(pir_op_insert_operand(b, 2, NULL), "the index 2 is past");
    REFUSED(pir_op_erase_operand(b, 1), "the index 1 is past");
    REFUSED(pir_op_set_operands(b, NULL, 1), "operands that is NULL");
    REFUSED(pir_op_set_operands(b, (pir_value *[]){NULL}, PIR_MAX_OPERANDS + 1), "limit of 65535");
    REFUSED(pir_op_insert_result(b, 2, type), "has 1 result, so the index 2");
    REFUSED(pir_op_erase_result(b, 1), "has 1 result, so the index 1");
    REFUSED(pir_block_insert_arg(body, 1, type, NULL), "the module's body takes 0 arguments, so");
    REFUSED(pir_block_erase_arg(body, 0), "the index 0 is past");
    REFUSED(pir_block_erase(body), "the module's body cannot be erased");
    REFUSED(pir_block_add_arg(body, type, "a,b"), "keyword 'a,b': text cannot spell");
    REFUSED(pir_op_set_attr(b, "a:b", attr), "attribute 'a:b': text cannot spell");
    REFUSED(pir_op_set_attr(b, NULL, attr), "whose name is NULL");
    REFUSED(pir_op_remove_attr(b, NULL), "whose name is NULL");
    REFUSED(pir_value_set_type(pir_op_result(b, 0), NULL), "its result 0 a type that is NULL");
    REFUSED(pir_op_set_location(b, (pir_location){NULL, UINT32_MAX}), "out of range");
    REFUSED(pir_block_walk(body, PIR_PRE_ORDER, NULL, NULL), "a function that is NULL");
    REFUSED(pir_module_set_weight(f->module, "w", pir_type_parse(f->ctx, "tensor<2xf32>"), NULL),
            "the data of the weight w is NULL");
}

static void edits_refuse_what_is_erased(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *b = op_at(f, 1);
    pir_block *inside = pir_region_first_block(pir_op_region(b, 0));
    pir_value *x = pir_op_operand(b, 0);
    pir_op_erase(b);
    pir_op *a = op_at(f, 0);
    REFUSED(pir_op_erase(b), "2: t.b has been erased");
    REFUSED(pir_op_set_operand(b, 0, x), "t.b has been erased");
    REFUSED(pir_op_move(b, pir_op_block(a), NULL), "t.b has been erased");
    REFUSED(pir_region_add_block(pir_op_region(b, 0)), "t.b has been erased");
    REFUSED(pir_op_to_string(b, NULL, NULL), "t.b has been erased");
    REFUSED(pir_op_move(a, inside, NULL), "cannot move into a block that has been erased");
    REFUSED(pir_op_insert_operand(a, 0, pir_block_arg(inside, 0)),
            "operand 0 that has been erased");
    REFUSED(pir_value_replace_all_uses(x, pir_op_result(b, 0)),
            "a replacement that has been erased");
    REFUSED(pir_value_set_type(pir_block_arg(inside, 0), pir_value_type(x)), "has been erased");
}

static void edits_refuse_what_is_foreign(void **state)
{
    fixture *f = *state;
    parse(f, program);
    pir_op *b = op_at(f, 1);
    pir_context *ctx = pir_context_create();
    pir_module *other = pir_module_clone(f->module);
    pir_op *twin = pir_block_last_op(pir_module_body(other));
    const pir_type *type = pir_type_null(ctx);
    const pir_attr *attr = pir_attr_string(ctx, "s");
    REFUSED(pir_op_set_operand(b, 0, pir_op_operand(twin, 0)), "belongs to another module");
    REFUSED(pir_value_replace_all_uses(pir_op_operand(b, 0), pir_op_operand(twin, 0)),
            "another module");
    REFUSED(pir_region_take_body(pir_op_region(b, 0), pir_op_region(twin, 0)), "of its module");
    REFUSED(pir_value_set_type(pir_op_result(b, 0), type), "belongs to another context");
    REFUSED(pir_op_insert_result(b, 0, type), "belongs to another context");
    REFUSED(pir_op_set_attr(b, "k", attr), "a value of another context");
    REFUSED(pir_type_vector(f->ctx, &type, 1), "belongs to another context");
    REFUSED(pir_attr_array(f->ctx, &attr, 1), "belongs to another context");
    REFUSED(pir_attr_type(f->ctx, type), "belongs to another context");
    pir_module_destroy(other);
    pir_context_destroy(ctx);
}

/* Either the builder or the verifier may be the one. */
static void assert_never_verifies(fixture *f, const pir_op_spec *spec, const char *error)
{
    parse(f, program);
    assert_false(pir_builder_add(f->b, spec) && pir_module_verify(f->module));
    assert_one_error(f, error);
}

static void built_ops_have_no_foreign_parts_or_odd_names(void **state)
{
    fixture *f = *state;
    pir_context *ctx = pir_context_create();
    const pir_type *type = pir_type_null(ctx);
    pir_named_attr attrs[] = {{"k", pir_attr_i32(ctx, 1)},
                              {"struct_name", pir_attr_string(ctx, "s")},
                              {"//", pir_attr_i32(f->ctx, 1)}};
    assert_never_verifies(f, &(pir_op_spec){"t\"e"}, "text cannot spell");
    assert_never_verifies(f, &(pir_op_spec){"t.e", .result_types = &type, 1}, "another context");
    assert_never_verifies(f, &(pir_op_spec){"t.e", .attrs = &attrs[0], 1}, "another context");
    assert_never_verifies(f, &(pir_op_spec){"t.e", .attrs = &attrs[1], 1}, "another context");
    assert_never_verifies(f, &(pir_op_spec){"t.e", .attrs = &attrs[2], 1}, "text cannot spell");
    pir_context_destroy(ctx);
}

static void constructors_check_their_arguments(void **state)
{
    fixture *f = *state;
    pir_context *ctx = f->ctx;
    REFUSED(pir_type_scalar(ctx, (pir_dtype)99), "99 is not a pir_dtype");
    REFUSED(pir_type_tensor(ctx, (pir_dtype)-1, NULL, 0), "-1 is not a pir_dtype");
    REFUSED(pir_type_tensor(ctx, PIR_F32, NULL, 2),
            "a list of dimensions is NULL, but its count is 2");
    REFUSED(pir_type_opaque(ctx, "", 0), "needs a text");
    REFUSED(pir_type_parse(ctx, NULL), "is NULL");
    REFUSED(pir_attr_dtype(ctx, (pir_dtype)99), "99 is not a pir_dtype");
    REFUSED(pir_attr_string(ctx, NULL), "is NULL");
    REFUSED(pir_attr_place(ctx, "cpu)"), "'cpu)' is not a device");
    REFUSED(pir_attr_layout(ctx, "nchw"), "'nchw' is not a layout");
    REFUSED(pir_attr_integers(ctx, PIR_ATTR_STRING, DIMS(1)),
            "is not the kind of a bool or an integer");
    const pir_attr *nest = pir_attr_bool(ctx, true);
    for (size_t i = 0; i < PIR_MAX_NESTING; i++)
        nest = pir_attr_array(ctx, &nest, 1);
    REFUSED(pir_attr_array(ctx, &nest, 1), "attributes nest deeper than the limit of 200");
}

static void a_log_has_no_dump_past_its_end(void **state)
{
    fixture *f = *state;
    size_t earlier = 0;
    pir_source *source = pir_source_create(f->ctx, "log", program, strlen(program), 1);
    pir_log *log = pir_log_read(source);
    assert_non_null(pir_log_dump(log, 0));
    assert_null(pir_log_dump(log, 1));
    assert_null(pir_log_step_to(log, 1));
    assert_false(pir_log_same_dumps(log, 1, 1) || pir_log_gap_before(log, 1, &earlier));
    REFUSED(pir_log_parse(log, 1), "the log has 1 dump, so the index 1 is past the end");
    pir_log_destroy(log);
    pir_source_destroy(source);
}

static void model_edits_refuse_what_would_not_verify(void **state)
{
    fixture *f = *state;
    parse(f,
          "^kw:\n%kwarg_k {}\n"
          "(%0) = \"pd_op.data\" () {name:\"go\"} : () -> tensor<1xb>\n"
          "() = \"pd_op.if\" (%0) {} -> {\n} else {\n}\n"
          "(%1) = \"pd_op.fetch\" (%kwarg_k) {col:0,name:\"y\"} : (tensor<f32>) -> tensor<f32>\n");
    REFUSED(pir_module_set_shapes(f->module, &(pir_input_shape){"go", DIMS(2)}, 1),
            "pd_op.if needs one bool as its condition, not tensor<2xb>");
    REFUSED(pir_module_cut(f->module, &(pir_cut){(const char *[]){"y"}, 1}),
            "gives an argument of the program, so y cannot become an input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(accessors_take_null_and_any_index),
        TEST(edits_check_indices_and_names),
        TEST(edits_refuse_what_is_erased),
        TEST(edits_refuse_what_is_foreign),
        TEST(built_ops_have_no_foreign_parts_or_odd_names),
        TEST(constructors_check_their_arguments),
        TEST(a_log_has_no_dump_past_its_end),
        TEST(model_edits_refuse_what_would_not_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
