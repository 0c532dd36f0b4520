/* Rows that users add or override. */
#include "fixture.h"

#define X "x:tensor"
#define OUT "out:tensor"

static void faulty_rows_are_refused(void **state)
{
    static const struct {
        pir_op_def def;
        const char *why;
    } cases[] = {
        {{NULL}, "needs a name"},
        {{"a b"}, "needs a name"},
        {{"pd_op.fetch", X}, "its row is fixed"},
        {{"m.a", X, NULL, OUT, .infer = "saem"}, "no inference rule 'saem'"},
        {{"m.a", X " " X}, "'x' twice"},
        {{"m.a", X, "x:i32"}, "'x' twice"},
        {{"m.a", X, NULL, OUT " " OUT}, "'out' twice"},
        {{"m.a", "x:tensor<f33>"}, "'f33'"},
        {{"m.a", "x:tensor<f32"}, "'<'"},
        {{"m.a", X, NULL, OUT, "out<-y"}, "'y'"},
        {{"m.a", X, "on:bool", .effect = "random-unless(on&!of)"}, "'of'"},
        {{"m.a", X, "on:bool", .views = "*", .effect = "unknown-unless(on)"}, "name each view"},

        {{"m.a", NULL, "a:i32=1.5"}, "'1.5' as the default of 'a'"},
        {{"m.a", NULL, "a:i32=4000000000"}, "default"},
        {{"m.a", NULL, "a:bool=1"}, "default"},
        {{"m.a", NULL, "a:f32="}, "default"},
        {{"m.a", NULL, "a:i64[]=1"}, "default"},
        {{"m.a", NULL, "a:i64[]=["}, "default"},
        {{"m.a", NULL, "a:i64[]=[1,]"}, "default"},
        {{"m.a", NULL, "a:DataType=f32"}, "default"},
        {{"m.a", NULL, "a:DataType=type|"}, "default"},
        {{"m.a", NULL, "a:i32=type"}, "default"},
        {{"m.a", NULL, "a:any=1"}, "default"},
        {{"m.a", "x:tensor=1"}, "default"},
        {{"m.a", "x:Scalar=[1]"}, "default"},
        {{"m.a", "x:IntArray=1"}, "default"},

        {{"m.a", X, NULL, OUT, .traits = "packs"}, "built-in ops only"},
        {{"m.a", X, NULL, OUT, .effect = "pure", .traits = "copy reshape"}, "exclude each other"},
        {{"m.a", NULL, "v:f32", OUT, .effect = "pure", .traits = "constant"}, "name an attribute"},
        {{"m.a", NULL, "v:str", OUT, .effect = "io", .traits = "input"}, "name an attribute"},
        {{"m.a", X, "v:f32", OUT, .traits = "total(v)"}, "name an attribute"},
        {{"m.a", NULL, "v:i32", OUT, .effect = "io", .traits = "input(v)"}, "is a str"},
        {{"m.a", X, NULL, OUT, .effect = "io", .traits = "copy"}, "a copy or a reshape"},
        {{"m.a", X "?", NULL, OUT, .effect = "pure", .traits = "reshape"}, "a copy or a reshape"},
        {{"m.a", X, NULL, OUT, .effect = "pure", .traits = "convolution"}, "a convolution is"},
        {{"m.a", X, NULL, OUT, .traits = "transposed"}, "only a convolution"},
        {{"m.a", X, NULL, OUT, .traits = "commutative"}, "a commutative op"},
        {{"m.a", X, "v:f32", OUT, .effect = "pure", .traits = "constant(v)"}, "a constant is"},
        {{"m.a", NULL, "v:str", .effect = "reads", .traits = "parameter(v)"}, "has one result"},
        {{"m.a", NULL, "v:str", OUT, .effect = "pure", .traits = "input(v)"}, "an input has"},
        {{"m.a", X, "v:str", .effect = "pure", .traits = "output(v)"}, "an output reads"},
        {{"m.a", X, "v:str", .effect = "io", .traits = "output(v) snapshot"}, "a snapshot is"},
        {{"m.a", X, NULL, OUT, .traits = "terminator"}, "a terminator has"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < PIR_COUNT_OF(cases); i++) {
        assert_false(pir_context_register_op(f->ctx, &cases[i].def));
        assert_one_error(f, cases[i].why);
    }
    assert_null(pir_context_op_def(f->ctx, "m.a"));
}

static void defaults_are_read_back(void **state)
{
    fixture *f = *state;
    pir_context *ctx = f->ctx;
    pir_op_def def = {"m.a", X " k:Scalar=2 p:Scalar=0.5 to:IntArray=[1,-1]",
                      "a:f32=0.1 b:str= c:i32[]=[3,4] d:DataType=type|int8 e:Place=gpu:1 g:bool"};
    const pir_named_attr wanted[] = {
        {"k", pir_attr_i32(ctx, 2)},
        {"p", pir_attr_f64(ctx, 0.5)},
        {"to", pir_attr_int_array(ctx, DIMS(1, -1))},
        {"a", pir_attr_f32(ctx, 0.1F)},
        {"b", pir_attr_string(ctx, "")},
        {"c", pir_attr_integers(ctx, PIR_ATTR_I32, DIMS(3, 4))},
        {"d", pir_attr_dtype(ctx, PIR_I8)},
        {"e", pir_attr_place(ctx, "gpu:1")},
        {"g", NULL},
        {"h", NULL},
    };
    assert_true(pir_context_register_op(ctx, &def));
    for (size_t i = 0; i < PIR_COUNT_OF(wanted); i++)
        assert_ptr_equal(pir_context_op_default(ctx, "m.a", wanted[i].name), wanted[i].value);
    assert_ptr_equal(pir_context_op_default(ctx, "pd_op.conv2d", "groups"), pir_attr_i32(ctx, 1));
    assert_null(pir_context_op_default(ctx, "m.none", "a"));
}

static const char *optimised(fixture *f, const char *text)
{
    parse(f, text);
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    assert_true(pir_pass_manager_add(pm, "O") && pir_pass_manager_run(pm, f->module));
    pir_pass_manager_destroy(pm);
    return printed(f);
}

#define T "tensor<2xi64>"
#define DATA "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> " T "\n"
#define OP(result, name, operand)                                                                  \
    "(" result ") = \"" name "\" (" operand ") {} : (" T ") -> " T "\n"
#define FETCH(value) "(%y) = \"pd_op.fetch\" (" value ") {name:\"y\",col:0} : (" T ") -> " T "\n"

static void an_override_takes_the_place_of_the_row(void **state)
{
    fixture *f = *state;
    pir_op_def kept = *pir_context_op_def(f->ctx, "pd_op.abs");
    kept.effect = "io";
    assert_true(pir_context_register_op(f->ctx, &kept));
    const char *text =
        optimised(f, DATA OP("%a", "pd_op.abs", "%x") OP("%b", "pd_op.sign", "%x") FETCH("%x"));
    assert_contains(text, "pd_op.abs");
    assert_null(strstr(text, "pd_op.sign"));

    assert_false(pir_context_register_op(f->ctx, &kept));
    assert_one_error(f, "already in use");
}

static void an_override_with_other_attributes_is_opaque(void **state)
{
    fixture *f = *state;
    pir_op_def def = *pir_context_op_def(f->ctx, "pd_op.cast");
    def.attributes = "dtype:DataType=int64 plus:i32=1";
    assert_true(pir_context_register_op(f->ctx, &def));
    assert_contains(
        optimised(f, DATA OP("%a", "pd_op.cast", "%x") OP("%b", "pd_op.abs", "%a") FETCH("%b")),
        "pd_op.cast");
}

static void contents_are_followed_through_traits(void **state)
{
    static const pir_op_def defs[] = {
        {"m.list", NULL, "items:i64[]", OUT, .effect = "pure", .traits = "constant(items)"},
        {"m.flat", X, NULL, OUT, .effect = "pure", .traits = "reshape"},
        {"m.twin", X, NULL, OUT, .effect = "pure", .traits = "copy"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < PIR_COUNT_OF(defs); i++)
        assert_true(pir_context_register_op(f->ctx, &defs[i]));
    const char *text = optimised(
        f, "(%a) = \"m.list\" () {items:[3,4]} : () -> tensor<1x2xi64>\n"
           "(%b) = \"m.flat\" (%a) {} : (tensor<1x2xi64>) -> " T
           "\n" OP("%c", "m.twin", "%b") "(%d) = \"pd_op.multiply\" (%c, %c) {} : (" T ", " T
                                         ") -> " T "\n" OP("%e", "pd_op.abs", "%d") FETCH("%e"));
    assert_contains(text, "value:[9,16]");
}

static void a_condition_may_lift_an_unknown_effect(void **state)
{
    fixture *f = *state;
    pir_op_def def = {"m.a", X, "parts:i32[]=[]", OUT, .effect = "unknown-unless(!parts)"};
    assert_true(pir_context_register_op(f->ctx, &def));
    parse(f, DATA OP("%a", "m.a", "%x") "(%b) = \"m.a\" (%x) {parts:[1]} : (" T ") -> " T "\n");
    assert_int_equal(pir_op_effect(op_at(f, 1)), PIR_EFFECT_PURE);
    assert_false(pir_op_traits(op_at(f, 1)) & (PIR_WRITES_ALL | PIR_ALIASES_ALL));
    assert_true(pir_op_writes_operand(op_at(f, 2), 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(faulty_rows_are_refused),
        TEST(defaults_are_read_back),
        TEST(an_override_takes_the_place_of_the_row),
        TEST(an_override_with_other_attributes_is_opaque),
        TEST(contents_are_followed_through_traits),
        TEST(a_condition_may_lift_an_unknown_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
