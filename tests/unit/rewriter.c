/* Changes in place, to several ops at once and to fused ops: where each is made, and each guard. */
#include "fixture.h"
#include "programs.h"

typedef pir_rewrite rule_fn(pir_rewriter *rw, pir_op *op);

static pir_rewrite_event last;
static char ops_told[200];

static bool note_event(const pir_rewrite_event *event, void *user)
{
    (void)user;
    last = *event;
    ops_told[0] = '\0';
    for (size_t i = 0; i < event->num_built; i++)
        sprintf(strchr(ops_told, '\0'), "+%s", pir_op_name(event->built[i]));
    for (size_t i = 0; i < event->num_erased; i++)
        sprintf(strchr(ops_told, '\0'), "-%s", pir_op_name(event->erased[i]));
    return true;
}

/* Runs the rule, whose last try must end for the reason `wanted`. */
static void expect(fixture *f, pir_reason wanted, const char *root, rule_fn *apply,
                   const char *text)
{
    pir_rule rule = {"rule", root, apply};
    pir_pass pass = {"pass", .rules = &rule, .num_rules = 1};
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    parse(f, text);
    char *before = pir_module_to_string(f->module, NULL, NULL);
    last.op = NULL;
    bool ok = pir_pass_manager_register(pm, &pass) && pir_pass_manager_add(pm, "pass") &&
              pir_pass_manager_add_hooks(pm, &(pir_pass_hooks){.rewrite = note_event}) &&
              pir_pass_manager_run(pm, f->module);
    assert_string_equal(f->diagnostics, "");
    assert_true(ok && last.op);
    assert_string_equal(pir_reason_text(last.reason), pir_reason_text(wanted));
    assert_int_equal(strcmp(printed(f), before) == 0, wanted != PIR_NO_REASON);
    free(before);
    pir_pass_manager_destroy(pm);
}

/* In place */

static pir_rewrite end_write(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_modify(rw, op, &(pir_op_change){"pd_op.relu"});
}

#define EXP DATA("x") UNARY("a", "exp", "x")

static void a_write_that_only_its_result_sees_can_go(void **state)
{
    fixture *f = *state;
    expect(f, PIR_NO_REASON, "pd_op.relu_", end_write, EXP UNARY("b", "relu_", "a") OUTPUT("b"));
    assert_ptr_equal(last.op, op_at(f, 2));
    assert_string_equal(pir_op_name(last.op), "pd_op.relu");
    assert_string_equal(ops_told, "");
}

static void a_write_that_others_see_stays(void **state)
{
    static const char *const programs[] = {
        EXP UNARY("b", "relu_", "a") OUTPUT("a"),
        EXP OUTPUT("a") UNARY("b", "relu_", "a") UNARY("c", "exp", "b") OUTPUT("c"),
        EXP UNARY("t", "tanh_", "a") UNARY("b", "relu_", "t") BINARY("c", "add", "a", "b")
            OUTPUT("c"),
        DATA("x") UNARY("b", "relu_", "x") UNARY("c", "exp", "b") OUTPUT("c"),
        DATA("x") WITH("a", "pd_op.exp", "x", "persistable:[true]") UNARY("b", "relu_", "a")
            OUTPUT("b"),
    };
    for (size_t i = 0; i < PIR_COUNT_OF(programs); i++)
        expect(*state, PIR_REASON_EFFECT, "pd_op.relu_", end_write, programs[i]);
}

static pir_rewrite start_write(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_modify(rw, op, &(pir_op_change){"pd_op.relu_"});
}

static pir_rewrite mark(pir_rewriter *rw, pir_op *op)
{
    pir_context *ctx = pir_rewriter_context(rw);
    pir_named_attr attr = {"persistable", pir_attr_integers(ctx, PIR_ATTR_BOOL, DIMS(1))};
    if (pir_op_is_a(op, PIR_OUTPUT))
        attr = (pir_named_attr){"name", pir_attr_string(ctx, "other")};
    return pir_rewriter_modify(rw, op, &(pir_op_change){.attrs = &attr, .num_attrs = 1});
}

static void a_change_adds_no_effect_and_keeps_names_and_marks(void **state)
{
    const char *text = EXP UNARY("b", "relu", "a") OUTPUT("b");
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu", start_write, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu", mark, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.fetch", mark, text);
}

/* op(assign(x)) -> op(x), without asking the rewriter what it may look through. */
static pir_rewrite skip_copy(pir_rewriter *rw, pir_op *op)
{
    pir_op *copy = pir_value_op(pir_op_operand(op, 0));
    pir_value *x = pir_op_operand(copy, 0);
    return pir_op_is_a(copy, PIR_COPY)
               ? pir_rewriter_modify(rw, op, &(pir_op_change){.operands = &x})
               : PIR_NO_MATCH;
}

static void an_op_with_an_effect_can_read_an_equal_value(void **state)
{
#define COPY EXP UNARY("b", "assign", "a")
    expect(*state, PIR_NO_REASON, "pd_op.bernoulli", skip_copy,
           COPY UNARY("c", "bernoulli", "b") OUTPUT("c"));
    assert_string_equal(ops_told, "-pd_op.assign");
    expect(*state, PIR_REASON_WRITTEN, "pd_op.bernoulli", skip_copy,
           COPY UNARY("w", "relu_", "a") UNARY("c", "bernoulli", "b") OUTPUT("c"));
    assert_string_equal(pir_op_name(last.writer), "pd_op.relu_");
    expect(*state, PIR_REASON_TWO_NAMES, "pd_op.fetch", skip_copy, COPY OUTPUT("a") OUTPUT("b"));
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu_", skip_copy,
           COPY UNARY("c", "relu_", "b") OUTPUT("c"));
}

/* Several at once */

static pir_op *find(pir_rewriter *rw, const char *name)
{
    pir_op *op = pir_block_first_op(pir_module_body(pir_rewriter_module(rw)));
    while (op && strcmp(pir_op_name(op), name) != 0)
        op = pir_op_next(op);
    return op;
}

/* sin(x), cos(y) -> my.both(x, y), which has two results. */
static pir_rewrite fuse_sin_and_cos(pir_rewriter *rw, pir_op *op)
{
    pir_op *ops[] = {find(rw, "pd_op.sin"), find(rw, "pd_op.cos")};
    pir_value *operands[] = {pir_op_operand(ops[0], 0), pir_op_operand(ops[1], 0)};
    pir_op *both = pir_pd_build(pir_rewriter_builder(rw), &(pir_op_spec){"my.both", operands, 2});
    pir_value *values[] = {pir_op_result(both, 0), pir_op_result(both, 1)};
    assert_true(op == ops[0] || op == ops[1]);
    return pir_rewriter_replace_ops(rw, ops, 2, values);
}

static int set_up_both(void **state)
{
    static const pir_op_def both = {
        "my.both",        "x:tensor y:tensor", NULL, "sin:tensor cos:tensor",
        .effect = "pure", .infer = "same"};
    return set_up(state) || !pir_context_register_op(((fixture *)*state)->ctx, &both);
}

#define SIN WITH("s", "pd_op.sin", "a", "stop_gradient:[false],struct_name:\"/Wave/\"")
#define COS WITH("c", "pd_op.cos", "a", "stop_gradient:[true]")
#define SUM BINARY("y", "add", "s", "c") OUTPUT("y")

static void two_ops_become_one_from_either(void **state)
{
    fixture *f = *state;
    for (uint32_t line = 3; line <= 4; line++) {
        expect(f, PIR_NO_REASON, line == 3 ? "pd_op.sin" : "pd_op.cos", fuse_sin_and_cos,
               EXP SIN COS SUM);
        assert_string_equal(ops_told, "+my.both-pd_op.cos-pd_op.sin");
        assert_contains(printed(f), "(%2, %3) = \"my.both\" (%1, %1) "
                                    "{stop_gradient:[false,true],struct_name:\"/Wave/\"}");
        assert_contains(printed(f), "\"pd_op.add\" (%2, %3)");
        assert_int_equal(pir_op_location(op_at(f, 2)).line, line);
    }
}

static void ops_are_not_joined_across_a_use_a_definition_or_a_write(void **state)
{
    expect(*state, PIR_REASON_ORDER, "pd_op.cos", fuse_sin_and_cos, EXP SIN OUTPUT("s") COS SUM);
    expect(*state, PIR_REASON_ORDER, "pd_op.cos", fuse_sin_and_cos,
           EXP SIN UNARY("c", "cos", "s") SUM);
    expect(*state, PIR_REASON_ORDER, "pd_op.sin", fuse_sin_and_cos,
           EXP SIN UNARY("t", "tanh", "a") UNARY("c", "cos", "t") SUM);
    for (int i = 0; i < 2; i++)
        expect(*state, PIR_REASON_WRITTEN, i ? "pd_op.sin" : "pd_op.cos", fuse_sin_and_cos,
               EXP SIN UNARY("w", "relu_", "a") COS SUM);
    expect(*state, PIR_REASON_PERSISTABLE, "pd_op.sin", fuse_sin_and_cos,
           EXP SIN WITH("c", "pd_op.cos", "a", "persistable:[true]") SUM);
}

/* One op */

static pir_rewrite use_the_sum(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_replace(rw, op, pir_op_result(find(rw, "pd_op.add"), 0));
}

static pir_rewrite erase(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_erase(rw, op);
}

static void a_replacement_comes_first_and_what_is_erased_is_unneeded(void **state)
{
    expect(*state, PIR_REASON_ORDER, "pd_op.cos", use_the_sum, EXP SIN COS SUM);
    expect(*state, PIR_NO_REASON, "pd_op.cos", erase, EXP COS OUTPUT("x"));
    assert_string_equal(ops_told, "-pd_op.cos-pd_op.exp");
    assert_true(pir_op_is_erased(last.op));
    expect(*state, PIR_REASON_USED, "pd_op.cos", erase, EXP COS OUTPUT("c"));
    expect(*state, PIR_REASON_USED, "pd_op.cos", erase, EXP COS);
}

/* add(matmul(x, w), b) -> fc(x, w, b) */
static pir_rewrite fuse_fc(pir_rewriter *rw, pir_op *add)
{
    pir_op *matmul = pir_rewriter_producer(rw, pir_op_operand(add, 0), "pd_op.matmul");
    pir_value *operands[] = {pir_rewriter_look_through(rw, matmul, 0),
                             pir_rewriter_look_through(rw, matmul, 1), pir_op_operand(add, 1)};
    pir_op *fc = pir_pd_build(pir_rewriter_builder(rw), &(pir_op_spec){"pd_op.fc", operands, 3});
    return pir_rewriter_replace_with_op(rw, add, fc);
}

static void a_rule_builds_one_of_paddles_fused_ops(void **state)
{
#define M "tensor<2x2xf32>"
    expect(*state, PIR_NO_REASON, "pd_op.add", fuse_fc,
           DATA("b") "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> " M "\n"
                     "(%p) = \"pd_op.matmul\" (%x, %x) {} : (" M ", " M ") -> " M "\n"
                     "(%y) = \"pd_op.add\" (%p, %b) {} : (" M ", " T ") -> " M "\n");
    assert_string_equal(ops_told, "+pd_op.fc-pd_op.add-pd_op.matmul");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_write_that_only_its_result_sees_can_go),
        TEST(a_write_that_others_see_stays),
        TEST(a_change_adds_no_effect_and_keeps_names_and_marks),
        TEST(an_op_with_an_effect_can_read_an_equal_value),
        cmocka_unit_test_setup_teardown(two_ops_become_one_from_either, set_up_both, tear_down),
        cmocka_unit_test_setup_teardown(ops_are_not_joined_across_a_use_a_definition_or_a_write,
                                        set_up_both, tear_down),
        TEST(a_replacement_comes_first_and_what_is_erased_is_unneeded),
        TEST(a_rule_builds_one_of_paddles_fused_ops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
