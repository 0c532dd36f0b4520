/* Differences, narrowed reports and histories, through the API. */
#include "fixture.h"

#define T "tensor<4xf32>"
#define X "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> " T "\n"
#define OP(result, name, operand)                                                                  \
    "(%" result ") = \"" name "\" (%" operand ") {} : (" T ") -> " T "\n"
#define OUT(operand)                                                                               \
    "() = \"builtin.shadow_output\" (%" operand ") {output_name:\"y\"} : (" T ") ->\n"

enum {
    MAX_STEPS = 3,
};

typedef struct run {
    pir_module *modules[MAX_STEPS][2];
    pir_report_step steps[MAX_STEPS];
    pir_step_report report;
    char text[4096];
} run;

static void add_step(fixture *f, run *r, const char *pass, const char *before, const char *after)
{
    size_t i = r->report.num_steps++;
    r->modules[i][0] = pir_module_parse(f->ctx, before, strlen(before));
    r->modules[i][1] = pir_module_parse(f->ctx, after, strlen(after));
    assert_true(r->modules[i][0] && r->modules[i][1]);
    r->steps[i] =
        (pir_report_step){pass, .diff = pir_diff_create(r->modules[i][0], r->modules[i][1]),
                          .dumps = {2 * i + 1, 2 * i + 2}};
    assert_non_null(r->steps[i].diff);
    r->report.steps = r->steps;
}

static void end_run(run *r)
{
    for (size_t i = 0; i < r->report.num_steps; i++) {
        pir_diff_destroy((pir_diff *)r->steps[i].diff);
        pir_module_destroy(r->modules[i][0]);
        pir_module_destroy(r->modules[i][1]);
    }
}

static bool append(const char *data, size_t size, void *user)
{
    run *r = user;
    assert_true(strlen(r->text) + size < sizeof r->text);
    strncat(r->text, data, size);
    return true;
}

static bool trace(run *r, size_t dump, const char *value)
{
    r->text[0] = 0;
    return pir_write_trace(&r->report, dump, r->modules[(dump - 1) / 2][(dump - 1) % 2], value,
                           append, r);
}

static void a_rename_is_one_change_that_names_both_ops(void **state)
{
    run r = {0};
    size_t count = 0;
    add_step(*state, &r, "p", X OP("a", "pd_op.relu", "x") OUT("a"),
             X OP("a", "pd_op.relu_", "x") OUT("a"));
    const pir_change *changes = pir_diff_changes(r.steps[0].diff, &count);
    assert_int_equal(count, 3);
    assert_int_equal(changes[1].kind, PIR_CHANGED);
    assert_int_equal(changes[2].kind, PIR_UNCHANGED);
    assert_true(pir_diff_describe(r.steps[0].diff, &changes[1], append, &r));
    assert_string_equal(r.text, "renamed: pd_op.relu -> pd_op.relu_\n");
    end_run(&r);
}

static void a_history_passes_over_the_steps_of_another_program(void **state)
{
    run r = {0};
    add_step(*state, &r, "first", X OP("a", "t.a", "x") OUT("a"), X OP("a", "t.b", "x") OUT("a"));
    add_step(*state, &r, "other", X OP("a", "t.y", "x") OUT("a"), X OP("a", "t.z", "x") OUT("a"));
    add_step(*state, &r, "third", X OP("a", "t.b", "x") OUT("a"), X OP("a", "t.c", "x") OUT("a"));
    for (size_t i = 0; i < 4; i++) {
        assert_true(trace(&r, (size_t[]){1, 2, 5, 6}[i], "%1"));
        assert_contains(r.text, "at the start\n     (%1) = \"t.a\"");
        assert_contains(r.text, "at the end\n     (%1) = \"t.c\"");
        assert_null(strstr(r.text, "other"));
    }
    end_run(&r);
}

static void ops_replaced_in_a_row_keep_their_own_heirs(void **state)
{
    run r = {0};
    add_step(*state, &r, "p",
             X OP("a", "t.a", "x") OP("b", "t.b", "a") OP("c", "t.c", "b") OUT("c"),
             X OP("a", "t.d", "x") OP("b", "t.e", "a") OP("c", "t.f", "b") OUT("c"));
    const char *const heirs[][2] = {
        {"%1", "by %1 (t.d)"}, {"%2", "by %2 (t.e)"}, {"%3", "by %3 (t.f)"}};
    for (size_t i = 0; i < PIR_COUNT_OF(heirs); i++) {
        assert_true(trace(&r, 1, heirs[i][0]));
        assert_contains(r.text, heirs[i][1]);
    }
    end_run(&r);
}

static void a_history_follows_an_op_that_moves(void **state)
{
    run r = {0};
    add_step(*state, &r, "p",
             X OP("a", "t.a", "x") OP("b", "t.b", "x") OP("c", "t.c", "b") OUT("a"),
             X OP("b", "t.b", "x") OP("c", "t.c", "b") OP("a", "t.a", "x") OUT("a"));
    assert_true(trace(&r, 2, "%3"));
    assert_contains(r.text, "at the start\n     (%1) = \"t.a\"");
    assert_contains(r.text, "moved here");
    end_run(&r);
}

static void unknown_values_and_ops_are_errors_that_write_nothing(void **state)
{
    fixture *f = *state;
    run r = {0};
    add_step(f, &r, "p", X OP("a", "pd_op.tanh", "x"), X);
    assert_false(trace(&r, 2, "%1"));
    assert_one_error(f, "no op of dump 2 has the result '%1'");
    assert_false(trace(&r, 2, NULL));
    assert_one_error(f, "has the result ''");
    r.report.ops = (const char *[]){"pd_op.tanj"};
    r.report.num_ops = 1;
    assert_false(pir_write_report(f->ctx, &r.report, PIR_REPORT_STAT, append, &r));
    assert_one_error(f, "did you mean 'pd_op.tanh'?");
    assert_string_equal(r.text, "");
    end_run(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_rename_is_one_change_that_names_both_ops),
        TEST(a_history_passes_over_the_steps_of_another_program),
        TEST(ops_replaced_in_a_row_keep_their_own_heirs),
        TEST(a_history_follows_an_op_that_moves),
        TEST(unknown_values_and_ops_are_errors_that_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
