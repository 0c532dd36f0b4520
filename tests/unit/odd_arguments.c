/* A typed builder refuses an odd argument with one error. */
#include "fixture.h"

#define REFUSED(call, why)                                                                         \
    do {                                                                                           \
        pir_builder *b = pir_builder_create(f->module);                                            \
        call;                                                                                      \
        assert_false(pir_builder_ok(b));                                                           \
        assert_one_error(f, why);                                                                  \
        pir_builder_destroy(b);                                                                    \
    } while (0)

static const int64_t many[PIR_MAX_RANK + 1] = {0};

static void null_is_no_name_and_no_list(void **state)
{
    fixture *f = *state;
    pir_value *x = pir_pd_data(f->b, "x", PIR_F32, DIMS(1, 2, 4, 4));
    pir_named_attr nameless = {NULL, pir_attr_i32(f->ctx, 0)};
    REFUSED(pir_pd_data(b, NULL, PIR_F32, NULL, 0), "is NULL");
    REFUSED(pir_pd_parameter(b, NULL, PIR_F32, NULL, 0, NULL), "is NULL");
    REFUSED(pir_pd_fetch(b, x, NULL), "is NULL");
    REFUSED(pir_pd_pool2d(b, x, NULL, 2, 2, 0), "is NULL");
    REFUSED(pir_pd_unary(b, NULL, x), "no name");
    REFUSED(pir_pd_build(b, NULL), "no name");
    REFUSED(pir_pd_build(b, &((pir_op_spec){"pd_op.sum", &x, 1, &nameless, 1})), "no name");
    REFUSED(pir_builder_add(b, &((pir_op_spec){"pd_op.relu", &x, 1, .num_results = 1})), "no type");
    REFUSED(pir_pd_data(b, "y", PIR_F32, NULL, 2), "is NULL");
    REFUSED(pir_pd_reshape(b, x, NULL, 2), "is NULL");
    REFUSED(pir_pd_concat(b, NULL, 2, 0), "NULL for a list");
    REFUSED(pir_pd_int_list(b, NULL, 2), "is NULL");
    REFUSED(pir_pd_expand(b, x, NULL, 2), "is NULL");
    REFUSED(pir_pd_full_by(b, PIR_F32, NULL, 2, 0), "is NULL");
    REFUSED(pir_pd_index(b, x, NULL, 2), "is NULL");
    REFUSED(pir_pd_index(b, x, &(pir_subscript){PIR_SUBSCRIPT_AT}, 1), "is NULL");
    REFUSED(pir_pd_interpolate(b, x, NULL), "is NULL");
    REFUSED(pir_pd_interpolate(b, x, &(pir_interpolation){NULL}), "is NULL");
    REFUSED(pir_pd_interpolate(b, x, &(pir_interpolation){"linear"}), "either sizes or scales");
    REFUSED(pir_pd_while(b, pir_pd_full(b, PIR_BOOL, NULL, 0, 1), NULL, NULL, 1), "is NULL");
    REFUSED(pir_pd_else(b, pir_pd_if(b, pir_pd_full(b, PIR_BOOL, NULL, 0, 1), 1), NULL), "is NULL");
}

static void types_are_checked(void **state)
{
    fixture *f = *state;
    pir_value *x = pir_pd_data(f->b, "x", PIR_F32, DIMS(2));
    const pir_attr *cpu = pir_attr_place(f->ctx, "cpu");
    const pir_type *open = pir_type_tensor(f->ctx, PIR_I64, DIMS(-1));
    const pir_type *one = pir_type_tensor(f->ctx, PIR_I32, DIMS(1));
    REFUSED(pir_pd_cast(b, x, (pir_dtype)99), "99 is not an element type");
    REFUSED(pir_pd_data(b, "y", (pir_dtype)-1, NULL, 0), "not an element type");
    REFUSED(pir_pd_full(b, PIR_UNDEFINED, NULL, 0, 1), "not an element type");
    REFUSED(pir_pd_parameter(b, "w", (pir_dtype)99, NULL, 0, many), "not an element type");
    REFUSED(pir_pd_data(b, "y", PIR_F32, many, PIR_COUNT_OF(many)), "the limit is");
    REFUSED(pir_pd_sum(b, x, many, SIZE_MAX, false), "the limit is");
    REFUSED(pir_pd_list(b, &x, SIZE_MAX), "the limit of");
    REFUSED(pir_pd_int_list(b, many, SIZE_MAX), "known size");
    REFUSED(pir_pd_data(b, "y", PIR_F32, DIMS(-2)), "cannot have -2");
    REFUSED(pir_pd_splat(b, NULL, 1, cpu), "is NULL");
    REFUSED(pir_pd_splat(b, open, 1, cpu), "known size");
    REFUSED(pir_pd_splat(b, pir_type_null(f->ctx), 1, cpu), "known size");
    REFUSED(pir_pd_splat(b, one, 1, NULL), "'place'");
    REFUSED(pir_pd_ints(b, open, many, cpu), "known size");
    REFUSED(pir_pd_ints(b, one, (int64_t[]){1LL << 40}, cpu), "the element 1099511627776");
}

static void refuse_value(fixture *f, pir_value *good, pir_value *bad)
{
    pir_value *both[] = {good, bad};
    REFUSED(pir_pd_copy(b, bad), "");
    REFUSED(pir_pd_scale(b, bad, 2, 0), "");
    REFUSED(pir_pd_add(b, good, bad), "");
    REFUSED(pir_pd_where(b, pir_pd_less_than(b, good, good), good, bad), "");
    REFUSED(pir_pd_where(b, bad, good, good), "");
    REFUSED(pir_pd_concat(b, both, 2, 0), "");
    REFUSED(pir_pd_split(b, bad, 2, -1), "");
    REFUSED(pir_pd_slice(b, bad, -1, 0, 1), "");
    REFUSED(pir_pd_layer_norm(b, bad, NULL, NULL, -1, 1e-5F), "");
    REFUSED(pir_pd_clip(b, bad, 0, 1), "");
    REFUSED(pir_pd_convolution(b, bad, good, NULL, NULL), "");
    REFUSED(pir_pd_reshape_by(b, bad, &(pir_size){4}, 1), "");
    REFUSED(pir_pd_index(b, bad, &(pir_subscript){.step = 2}, 1), "");
    REFUSED(pir_pd_fetch(b, bad, "y"), "");
    REFUSED(pir_pd_if(b, bad, 0), "");
    REFUSED(pir_pd_while(b, pir_pd_full(b, PIR_BOOL, NULL, 0, 1), both, NULL, 2), "");
}

static void values_are_checked(void **state)
{
    fixture *f = *state;
    pir_value *x = pir_pd_data(f->b, "x", PIR_F32, DIMS(2, 2));
    pir_value *erased = pir_pd_relu(f->b, x);
    const pir_type *none = pir_type_null(f->ctx);
    pir_op *untyped = pir_builder_add(f->b, &(pir_op_spec){"m.a", .result_types = &none, 1});
    assert_true(pir_op_erase(pir_value_op(erased)));
    refuse_value(f, x, NULL);
    refuse_value(f, x, erased);
    refuse_value(f, x, pir_op_result(untyped, 0));
    assert_true(pir_module_verify(f->module));
}

static void a_builder_recovers_without_the_ops_of_its_last_statement(void **state)
{
    fixture *f = *state;
    pir_value *x = pir_pd_relu(f->b, pir_pd_data(f->b, "x", PIR_F32, DIMS(2, 2)));
    pir_builder_set_location(f->b, "model.lua", 2, 1);
    assert_null(pir_pd_reshape(f->b, pir_pd_relu(f->b, x), DIMS(5)));
    assert_int_equal(f->num_errors, 1);
    pir_builder_recover(f->b);
    assert_ptr_equal(pir_block_last_op(pir_module_body(f->module)), pir_value_op(x));
    assert_non_null(pir_pd_reshape(f->b, x, DIMS(4)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(null_is_no_name_and_no_list),
        TEST(types_are_checked),
        TEST(values_are_checked),
        TEST(a_builder_recovers_without_the_ops_of_its_last_statement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
