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

static void assert_pass_refused(fixture *f, const pir_pass *pass, const char *passes,
                                const char *why)
{
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    parse(f, INPUT "(%y) = \"pd_op.relu\" (%x) {}" SIGNATURE FETCH("%y"));
    assert_false(pir_pass_manager_register(pm, pass) && pir_pass_manager_add(pm, passes) &&
                 pir_pass_manager_run(pm, f->module));
    assert_contains(f->diagnostics, why);
    f->diagnostics[0] = '\0';
    pir_pass_manager_destroy(pm);
}

static void run_pass(fixture *f, const pir_pass *pass, const char *passes)
{
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    assert_true(pir_pass_manager_register(pm, pass) && pir_pass_manager_add(pm, passes) &&
                pir_pass_manager_run(pm, f->module));
    pir_pass_manager_destroy(pm);
}

static void a_mistyped_root_or_option_is_refused(void **state)
{
    pir_rule rule = {"rule", "pd_op.rleu", lower_twice};
    pir_pass pass = {"pass", .rules = &rule, .num_rules = 1};
    assert_pass_refused(*state, &pass, "pass", "did you mean pd_op.relu?");
    rule.root = "pd_op.relu";
    assert_pass_refused(*state, &pass, "pass", "pass: rule reads the option 'on'");
}

static pir_rewrite count_op(pir_rewriter *rw, pir_op *op)
{
    (void)op;
    *(int *)pir_rewriter_state(rw) += *(int *)pir_rewriter_rule(rw)->user;
    return PIR_NO_MATCH;
}

static bool begin_counting(pir_rewriter *rw)
{
    sprintf(strchr(pir_rewriter_pass(rw)->user, '\0'), "%d-", *(int *)pir_rewriter_state(rw));
    return true;
}

static void end_counting(pir_rewriter *rw)
{
    sprintf(strchr(pir_rewriter_pass(rw)->user, '\0'), "%d ", *(int *)pir_rewriter_state(rw));
}

static void each_run_has_fresh_state_a_start_and_an_end(void **state)
{
    char trace[40] = "";
    int weights[] = {1, 10};
    pir_rule rules[] = {{"any", NULL, count_op, .user = &weights[0]},
                        {"ends", NULL, count_op, PIR_INPUT | PIR_OUTPUT, &weights[1]}};
    pir_pass pass = {"count",
                     .rules = rules,
                     .num_rules = 2,
                     .user = trace,
                     .state_size = sizeof(int),
                     .begin = begin_counting,
                     .end = end_counting};
    parse(*state, INPUT "(%y) = \"pd_op.relu\" (%x) {}" SIGNATURE FETCH("%y"));
    run_pass(*state, &pass, "count,count");
    assert_string_equal(trace, "0-23 0-23 ");
}

static pir_rewrite keep_options(pir_rewriter *rw, pir_module *module)
{
    const pir_pass *pass = pir_rewriter_pass(rw);
    for (size_t i = 0; module && i < pass->num_options; i++)
        ((const pir_attr **)pass->user)[i] = pir_rewriter_option_attr(rw, pass->options[i].name);
    return PIR_NO_MATCH;
}

static void options_come_in_every_kind(void **state)
{
    fixture *f = *state;
    const pir_attr *got[3];
    pir_pass_option options[] = {{"loud", 0, "", PIR_OPTION_FLAG},
                                 {"file", 0, "", PIR_OPTION_TEXT, "a.txt"},
                                 {"perm", 0, "", PIR_OPTION_ATTR, "-1"}};
    pir_pass pass = {"p", .options = options, .num_options = 3, .run = keep_options, .user = got};
    int64_t ints[3];
    size_t count = 0;
    run_pass(f, &pass, "p");
    assert_ptr_equal(got[0], pir_attr_bool(f->ctx, false));
    assert_string_equal(pir_attr_text(got[1], NULL), "a.txt");
    assert_true(pir_attr_as_int(got[2], ints) && ints[0] == -1);
    run_pass(f, &pass, "p{loud,file=\"my {file}, 2\" perm=[0,2,1]},dce");
    assert_ptr_equal(got[0], pir_attr_bool(f->ctx, true));
    assert_string_equal(pir_attr_text(got[1], NULL), "my {file}, 2");
    assert_true(pir_attr_as_ints(got[2], ints, 3, &count) && count == 3 && ints[1] == 2);
    assert_pass_refused(f, &pass, "p{loud=yes}", "takes 1, 0, true or false, not 'yes'");
    assert_pass_refused(f, &pass, "p{file=\"a}", "no closing brace");
}

/* It builds, applies a rule to what it built, and builds again. */
static pir_rewrite build_and_lower(pir_rewriter *rw, pir_module *module)
{
    pir_builder *b = pir_rewriter_builder(rw);
    pir_value *y = pir_op_result(pir_block_first_op(pir_module_body(module)), 0);
    const pir_type *type = pir_value_type(y);
    pir_op *op = pir_builder_add(b, &(pir_op_spec){"my.twice", &y, 1, NULL, 0, &type, 1});
    y = pir_pd_relu(b, pir_op_result(op, 0));
    assert_int_equal(pir_rewriter_try(rw, &lowering, op), PIR_REWRITTEN);
    assert_int_equal(pir_rewriter_apply(rw, &lowering, 1), PIR_NO_MATCH);
    return pir_pd_fetch(b, y, "y") ? PIR_REWRITTEN : PIR_FAILED;
}

static void a_run_function_builds_and_applies_rules(void **state)
{
    fixture *f = *state;
    assert_true(pir_context_register_op(f->ctx, &twice));
    parse(f, INPUT);
    run_pass(f, &(pir_pass){"p", .options = &on, .num_options = 1, .run = build_and_lower}, "p");
    assert_contains(printed(f), "(%1) = \"pd_op.add\" (%0, %0)");
    assert_contains(printed(f), "(%3) = \"pd_op.fetch\" (%2)");
}

static pir_rewrite replace_without_a_rule(pir_rewriter *rw, pir_module *module)
{
    pir_op *relu = pir_op_next(pir_block_first_op(pir_module_body(module)));
    return pir_rewriter_replace(rw, relu, pir_op_operand(relu, 0));
}

static pir_rewrite misuse(pir_rewriter *rw, pir_op *op)
{
    pir_value *x = pir_op_operand(op, 0);
    pir_builder *b = pir_rewriter_builder(rw);
    switch (*(const char *)pir_rewriter_rule(rw)->user) {
    case 'a':
        return pir_rewriter_apply(rw, &lowering, 1);
    case 'e':
        return pir_rewriter_replace(rw, op, pir_pd_unary(b, "pd_op.relu_", x));
    case 'm':
        pir_builder_insert_before(b, pir_value_op(x));
        return pir_rewriter_replace(rw, op, pir_pd_full(b, PIR_F32, DIMS(2), 0));
    case 'o':
        return pir_rewriter_erase(rw, pir_op_next(op));
    case 'r':
        return pir_rewriter_modify(rw, op, &(pir_op_change){"pd_op.add"});
    case 's':
        return pir_rewriter_modify(rw, op, &(pir_op_change){"pd_op.relu"});
    default:
        pir_rewriter_replace(rw, op, x);
        return pir_rewriter_replace(rw, op, x);
    }
}

static void a_wrong_use_of_the_rewriter_is_an_error(void **state)
{
    static const char *const cases[] = {"a applies rules from inside a rule",
                                        "e builds pd_op.relu_, which has an effect",
                                        "m builds elsewhere",
                                        "o changes an op other than",
                                        "r makes a pd_op.add that has 1 operand",
                                        "s is rewritten without end",
                                        "t has changed the program already"};
    for (size_t i = 0; i < PIR_COUNT_OF(cases); i++) {
        pir_rule rule = {"rule", "pd_op.relu", misuse, .user = (void *)cases[i]};
        assert_pass_refused(*state, &(pir_pass){"p", .rules = &rule, .num_rules = 1}, "p",
                            cases[i] + 2);
    }
    assert_pass_refused(*state, &(pir_pass){"p", .run = replace_without_a_rule}, "p",
                        "outside a rule");
}

/* Folds scale(conv2d(x, 5) + 7) with the factor 3 and the bias 2, and checks the new weights. */
static void assert_folded(fixture *f, bool bias_last, float wanted_bias)
{
    parse(f, "{\n}\n");
    pir_builder *b = f->b;
    pir_value *x = pir_pd_data(b, "x", PIR_F32, DIMS(1, 1, 2, 2));
    pir_value *w = pir_pd_parameter(b, "w", PIR_F32, DIMS(1, 1, 1, 1), &(float){5});
    pir_value *bias = pir_pd_parameter(b, "b", PIR_F32, DIMS(1, 1, 1, 1), &(float){7});
    pir_value *y = pir_pd_scale(b, pir_pd_add(b, pir_pd_conv2d(b, x, w, 1, 0, 1), bias), 3, 2);
    pir_op *fetch = pir_pd_fetch(b, y, "y");
    pir_op_set_attr(pir_value_op(y), "bias_after_scale", pir_attr_bool(f->ctx, bias_last));
    assert_true(pir_module_run_passes(f->module, "conv2d_bn_fuse_pass"));

    const pir_op *add = pir_value_op(pir_op_operand(fetch, 0));
    const pir_op *readers[] = {pir_value_op(pir_op_operand(add, 0)), add};
    for (size_t i = 0; i < 2; i++) {
        const char *name = pir_op_bound_name(pir_value_op(pir_op_operand(readers[i], 1)));
        assert_memory_equal(pir_module_weight(f->module, name)->data,
                            &(float){i ? wanted_bias : 5 * 3}, sizeof(float));
    }
}

static void a_scale_is_folded_with_its_bias_on_the_right_side(void **state)
{
    assert_folded(*state, true, 7 * 3 + 2);
    assert_folded(*state, false, (7 + 2) * 3);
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
        TEST(a_mistyped_root_or_option_is_refused),
        TEST(each_run_has_fresh_state_a_start_and_an_end),
        TEST(options_come_in_every_kind),
        TEST(a_run_function_builds_and_applies_rules),
        TEST(a_wrong_use_of_the_rewriter_is_an_error),
        TEST(a_scale_is_folded_with_its_bias_on_the_right_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
