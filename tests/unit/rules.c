/* Rules in text, from C. tests/lit/rules has their syntax and meaning. */
#include "fixture.h"

#define TYPES " {} : (tensor<4xf32>) -> tensor<4xf32>\n"
#define TO_ABS "rule to-abs { (%y) = \"pd_op.sin\" (%x) } => { (%y) = \"pd_op.abs\" (%x) }\n"
#define TO_EXP "rule to-exp { (%y) = \"pd_op.cos\" (%x) } => { (%y) = \"pd_op.exp\" (%x) }\n"

static const char program[] =
    "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> tensor<4xf32>\n"
    "(%s) = \"pd_op.sin\" (%x)" TYPES
    "(%y) = \"pd_op.fetch\" (%s) {col:0,name:\"y\"} : (tensor<4xf32>) -> tensor<4xf32>\n";

static pir_rules *rules_of(pir_context *ctx, const char *name, const char *text)
{
    pir_rules *rules = pir_rules_parse(ctx, name, text, strlen(text));
    assert_non_null(rules);
    return rules;
}

static bool run_pass(fixture *f, const pir_pass *pass, const char *spelling)
{
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    pir_pass_manager_set_remarks(pm, true);
    bool ok = pir_pass_manager_register(pm, pass) && pir_pass_manager_add(pm, spelling) &&
              pir_pass_manager_run(pm, f->module);
    pir_pass_manager_destroy(pm);
    return ok;
}

static void run_rules(fixture *f, const pir_rules *rules)
{
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    const pir_pass *pass = pir_pass_manager_register_rules(pm, rules);
    assert_non_null(pass);
    assert_true(pir_pass_manager_add(pm, pass->name) && pir_pass_manager_run(pm, f->module));
    pir_pass_manager_destroy(pm);
}

static void the_text_is_copied_and_read_no_further_than_len(void **state)
{
    fixture *f = *state;
    char text[] = TO_EXP TO_ABS "nonsense";
    pir_rules *rules = pir_rules_parse(f->ctx, "a", text, strlen(TO_EXP TO_ABS));
    memset(text, 0, sizeof text);
    parse(f, program);
    run_rules(f, rules);
    assert_string_equal(pir_op_name(op_at(f, 1)), "pd_op.abs");

    assert_int_equal(pir_rules_count(rules), 2);
    assert_null(pir_rules_name(rules, 2));
    const char *name = pir_rules_name(rules, 1);
    pir_rules_destroy(rules);
    assert_string_equal(name, "to-abs");
}

/* Each is in a buffer of its own size, so that a sanitizer sees a read past its end. */
static void every_start_of_a_rule_is_one_error(void **state)
{
    fixture *f = *state;
    const char *text =
        "inexact rule r { (%y) = \"pd_op.scale\" [id:1] (%x, ...) {bias:$b, scale:1} "
        ": (tensor<4xf32>) -> tensor<4xf32> where -$b <= 1e+3 || shape(%x)[0] == "
        "[1] else \"no\" } => { (%y) = \"pd_op.pow\" (%x) {y:$b / 2} }";
    for (size_t len = 1; len < strlen(text); len++) {
        char *start = memcpy(malloc(len), text, len);
        assert_null(pir_rules_parse(f->ctx, "a", start, len));
        assert_one_error(f, "1: ");
        free(start);
    }
    pir_rules_destroy(rules_of(f->ctx, "a", text));
}

static void a_file_loads(void **state)
{
    fixture *f = *state;
    pir_rules *rules = pir_rules_load(f->ctx, TEST_DATA "/../fuzz/seeds.rules");
    assert_string_equal(pir_rules_name(rules, 0), "linear");
    assert_non_null(pir_context_op_def(f->ctx, "my.mix"));
    pir_rules_destroy(rules);

    assert_null(pir_rules_load(f->ctx, "absent.rules"));
    assert_one_error(f, "No such file");
}

static void null_is_no_rules(void **state)
{
    fixture *f = *state;
    pir_rules_destroy(NULL);
    assert_int_equal(pir_rules_count(NULL), 0);
    assert_null(pir_rules_name(NULL, 0));

    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    pir_rules *empty = pir_rules_parse(f->ctx, NULL, NULL, 0);
    assert_null(pir_pass_manager_register_rules(pm, NULL));
    assert_string_equal(pir_pass_manager_register_rules(pm, empty)->name, "<rules>");
    assert_int_equal(f->num_errors, 0);
    pir_pass_manager_destroy(pm);
    pir_rules_destroy(empty);
}

static void rules_of_another_context_are_refused(void **state)
{
    fixture *f = *state;
    pir_proof proof;
    pir_context *other = pir_context_create();
    pir_rules *rules = rules_of(other, "a", TO_ABS);
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    assert_null(pir_pass_manager_register_rules(pm, rules));
    assert_one_error(f, "another context");

    parse(f, program);
    pir_module *copy = pir_module_clone(f->module);
    assert_false(pir_prove_with_rules(f->module, copy, (const pir_rules *[]){rules}, 1, &proof));
    assert_one_error(f, "another context");
    pir_module_destroy(copy);
    pir_pass_manager_destroy(pm);
    pir_rules_destroy(rules);
    pir_context_destroy(other);
}

static void each_file_gets_a_name_that_a_list_can_hold(void **state)
{
    static const char *const names[][2] = {
        {"dir/a.rules", "a.rules"}, {"a.rules", "a.rules-2"}, {"cse", "cse-2"},
        {"a b,c{", "a_b_c_"},       {"dir/", "-1"},
    };
    fixture *f = *state;
    pir_rules *rules[PIR_COUNT_OF(names)];
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    for (size_t i = 0; i < PIR_COUNT_OF(names); i++) {
        rules[i] = rules_of(f->ctx, names[i][0], TO_ABS);
        assert_string_equal(pir_pass_manager_register_rules(pm, rules[i])->name, names[i][1]);
        assert_true(pir_pass_manager_add(pm, names[i][1]));
    }
    pir_pass_manager_destroy(pm);
    for (size_t i = 0; i < PIR_COUNT_OF(names); i++)
        pir_rules_destroy(rules[i]);
}

static void a_pass_in_c_tells_only_of_conditions_with_a_reason(void **state)
{
    fixture *f = *state;
    pir_pass pass = {
        .name = "mine",
        .summary = "",
        .rules_text =
            "rule quiet { (%y) = \"pd_op.sin\" (%x) where false } => { (%y) = %x }\n"
            "rule loud { (%y) = \"pd_op.sin\" (%x) where false else \"no\" } => { (%y) = %x }\n"
            "rule fires { (%y) = \"pd_op.sin\" (%x) } => { (%y) = \"pd_op.abs\" (%x) }",
    };
    parse(f, program);
    assert_true(run_pass(f, &pass, "mine"));
    assert_string_equal(f->diagnostics, "2: mine: loud declined pd_op.sin: no\n"
                                        "2: mine: fires fired on pd_op.sin\n");
    assert_string_equal(pir_op_name(op_at(f, 1)), "pd_op.abs");
}

static void bad_rules_text_fails_its_pass(void **state)
{
    fixture *f = *state;
    pir_pass pass = {.name = "mine", .summary = "", .rules_text = TO_ABS "rule"};
    parse(f, program);
    assert_false(run_pass(f, &pass, "mine"));
    assert_one_error(f, "2: expected the rule's name");
    assert_string_equal(pir_op_name(op_at(f, 1)), "pd_op.sin");
}

static void a_proof_names_the_rules_that_it_needs(void **state)
{
    fixture *f = *state;
    pir_proof proof;
    pir_rules *idle = rules_of(f->ctx, "a", TO_EXP);
    pir_rules *exact = rules_of(f->ctx, "b", TO_ABS);
    pir_rules *inexact = rules_of(f->ctx, "c", "inexact " TO_ABS);
    const pir_rules *all[] = {inexact, idle, exact};
    parse(f, program);
    pir_module *before = pir_module_clone(f->module);
    run_rules(f, exact);

    assert_true(pir_prove_with_rules(before, f->module, NULL, 0, &proof));
    assert_false(proof.proved);
    assert_true(pir_prove_with_rules(before, f->module, all, 2, &proof));
    assert_false(proof.proved);
    assert_int_equal(proof.conditions, PIR_IF_ROUNDING);
    assert_string_equal(proof.rules[0], "to-abs");
    assert_true(pir_prove_with_rules(before, f->module, all + 1, 2, &proof));
    pir_rules_destroy(inexact);
    pir_rules_destroy(exact);
    pir_rules_destroy(idle);
    assert_true(proof.proved);
    assert_int_equal(proof.num_rules, 1);
    assert_string_equal(proof.rules[0], "to-abs");
    pir_module_destroy(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_text_is_copied_and_read_no_further_than_len),
        TEST(every_start_of_a_rule_is_one_error),
        TEST(a_file_loads),
        TEST(null_is_no_rules),
        TEST(rules_of_another_context_are_refused),
        TEST(each_file_gets_a_name_that_a_list_can_hold),
        TEST(a_pass_in_c_tells_only_of_conditions_with_a_reason),
        TEST(bad_rules_text_fails_its_pass),
        TEST(a_proof_names_the_rules_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
