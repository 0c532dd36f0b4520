/* A caller's own ops, rules, passes and hooks. */
#include "fixture.h"

#define SIGNATURE " : (tensor<2xf32>) -> tensor<2xf32>\n"
#define INPUT "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> tensor<2xf32>\n"
#define FETCH(value) "(%out) = \"pd_op.fetch\" (" value ") {col:0,name:\"y\"}" SIGNATURE

/* my.twice(x) -> x + x */
static pir_rewrite lower_twice(pir_rewriter *rw, pir_op *op)
{
    pir_value *x = pir_op_operand(op, 0);
    pir_value *sum = pir_pd_add(pir_rewriter_builder(rw), x, x);
    if (pir_rewriter_option(rw, "on") == 0)
        return pir_rewriter_decline(rw, "it is off");
    return pir_rewriter_replace(rw, op, sum);
}

static pir_rewrite move_first_op_last(pir_rewriter *rw, pir_module *module)
{
    pir_block *body = pir_module_body(pir_rewriter_module(rw));
    return pir_op_move(pir_block_first_op(pir_module_body(module)), body, NULL) ? PIR_REWRITTEN
                                                                                : PIR_FAILED;
}

static const pir_op_def twice = {"my.twice", "x:tensor", NULL, "out:tensor", .effect = "pure"};
static const pir_rule lowering = {"lower-twice", "my.twice", lower_twice};
static const pir_pass_option on = {"on", 1, "0 declines"};
static const pir_pass lower = {"lower", .options = &on, .num_options = 1, .rules = &lowering,
                               .num_rules = 1};
static const pir_pass breaker = {"breaker", .run = move_first_op_last};

static bool note_after(const pir_pass_event *event, void *trace)
{
    sprintf(strchr(trace, '\0'), "%s:%d ", event->spelling, event->changed);
    return true;
}

static void note_failure(const pir_pass_event *event, void *trace)
{
    sprintf(strchr(trace, '\0'), "%s:failed", event->pass->name);
}

static void assert_trace(fixture *f, const char *passes, const char *wanted)
{
    char trace[200] = "";
    assert_true(pir_context_register_op(f->ctx, &twice));
    parse(f, INPUT "(%y) = \"my.twice\" (%x) {}" SIGNATURE FETCH("%y"));
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    pir_pass_hooks hooks = {.after = note_after, .failed = note_failure, .user = trace};
    assert_true(pir_pass_manager_register(pm, &lower) && pir_pass_manager_register(pm, &breaker));
    assert_true(pir_pass_manager_add_hooks(pm, &hooks) && pir_pass_manager_add(pm, passes));
    assert_int_equal(pir_pass_manager_run(pm, f->module), !strstr(wanted, "failed"));
    assert_string_equal(trace, wanted);
    pir_pass_manager_destroy(pm);
}

static void a_rule_builds_and_replaces(void **state)
{
    assert_trace(*state, "lower,lower", "lower:1 lower:0 ");
    assert_contains(printed(*state), "(%1) = \"pd_op.add\" (%0, %0)");
}

static void a_rule_that_declines_leaves_nothing_behind(void **state)
{
    fixture *f = *state;
    assert_trace(f, "lower{on=0}", "lower{on=0}:0 ");
    assert_int_equal(pir_module_num_ops(f->module), 3);
}

static void the_verifier_stops_a_pass_that_breaks_the_program(void **state)
{
    assert_trace(*state, "breaker,lower", "breaker:failed");
    assert_contains(((fixture *)*state)->diagnostics, "breaker");
}

static void a_row_decides_what_passes_may_do(void **state)
{
    fixture *f = *state;
    pir_op_def bump = {"my.bump_", "x:tensor", NULL, "out:tensor", "out<-x", .effect = "pure"};
    assert_true(pir_context_register_op(f->ctx, &twice) && pir_context_register_op(f->ctx, &bump));
    parse(f, INPUT "(%a) = \"my.twice\" (%x) {}" SIGNATURE "(%b) = \"my.twice\" (%x) {}" SIGNATURE
                   "(%w) = \"my.bump_\" (%x) {}" SIGNATURE "(%c) = \"my.twice\" (%x) {}" SIGNATURE
                   "() = \"my.use\" (%c) {} : (tensor<2xf32>) ->\n"
                   "(%s) = \"pd_op.add\" (%a, %b) {} : (tensor<2xf32>, tensor<2xf32>) -> "
                   "tensor<2xf32>\n" FETCH("%s"));
    assert_true(pir_module_run_passes(f->module, "O"));
    assert_contains(printed(f), "(%3) = \"my.twice\"");
    assert_contains(printed(f), "\"pd_op.add\" (%1, %1)");
}

static void a_bad_row_is_refused(void **state)
{
    fixture *f = *state;
    assert_false(pir_context_register_op(f->ctx, &(pir_op_def){"my.a", "x:tenser"}));
    assert_one_error(f, "tenser");
    assert_false(pir_context_register_op(f->ctx, &(pir_op_def){"my.b", .writes = "out<-x"}));
    assert_one_error(f, "'out'");
    assert_false(pir_context_register_op(f->ctx, &(pir_op_def){"pd_op.if"}));
    assert_one_error(f, "pd_op.if");
}

static void a_root_that_can_match_nothing_is_refused(void **state)
{
    fixture *f = *state;
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    pir_rule rule = {"rule", "relu", lower_twice};
    pir_pass pass = {"pass", .rules = &rule, .num_rules = 1};
    assert_false(pir_pass_manager_register(pm, &pass));
    assert_one_error(f, "'relu'");
    rule.root = "pd_op.relu,pd_op.abs";
    assert_false(pir_pass_manager_register(pm, &pass));
    assert_one_error(f, "between spaces");
    pir_pass_manager_destroy(pm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_rule_builds_and_replaces),
        TEST(a_rule_that_declines_leaves_nothing_behind),
        TEST(the_verifier_stops_a_pass_that_breaks_the_program),
        TEST(a_row_decides_what_passes_may_do),
        TEST(a_bad_row_is_refused),
        TEST(a_root_that_can_match_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
