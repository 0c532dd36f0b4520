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

static void run(fixture *f, const pir_pass *pass)
{
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    last.op = NULL;
    bool ok = pir_pass_manager_register(pm, pass) && pir_pass_manager_add(pm, "pass") &&
              pir_pass_manager_add_hooks(pm, &(pir_pass_hooks){.rewrite = note_event}) &&
              pir_pass_manager_run(pm, f->module);
    pir_pass_manager_destroy(pm);
    assert_string_equal(f->diagnostics, "");
    assert_true(ok);
}

/* Runs the rule, whose last try must end for the reason `wanted`. */
static void expect(fixture *f, pir_reason wanted, const char *root, rule_fn *apply,
                   const char *text)
{
    parse(f, text);
    char *before = pir_module_to_string(f->module, NULL, NULL);
    run(f, &(pir_pass){"pass", .rules = &(pir_rule){"rule", root, apply}, .num_rules = 1});
    assert_non_null(last.op);
    assert_string_equal(pir_reason_text(last.reason), pir_reason_text(wanted));
    assert_int_equal(strcmp(printed(f), before) == 0, wanted != PIR_NO_REASON);
    free(before);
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

static pir_rewrite train_or_reorder(pir_rewriter *rw, pir_op *op)
{
    pir_context *ctx = pir_rewriter_context(rw);
    pir_named_attr attr = {"stop_gradient", pir_attr_integers(ctx, PIR_ATTR_BOOL, DIMS(0))};
    if (pir_op_is_a(op, PIR_OUTPUT))
        attr = (pir_named_attr){"col", pir_attr_parse(ctx, "7")};
    return pir_rewriter_modify(rw, op, &(pir_op_change){.attrs = &attr, .num_attrs = 1});
}

static void a_change_adds_no_effect_and_keeps_names_and_marks(void **state)
{
    const char *text = EXP UNARY("b", "relu", "a") OUTPUT("b");
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu", start_write, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu", mark, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.fetch", mark, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.relu", train_or_reorder, text);
    expect(*state, PIR_REASON_EFFECT, "pd_op.fetch", train_or_reorder, text);
}

static pir_rewrite erase_if_it_cannot_write(pir_rewriter *rw, pir_op *op)
{
    pir_rewriter_decline(rw, "an earlier reason");
    assert_int_equal(start_write(rw, op), PIR_NO_MATCH);
    assert_int_equal(pir_rewriter_reason(rw), PIR_REASON_EFFECT);
    assert_true(pir_value_has_one_use(pir_op_operand(op, 0)));
    pir_pd_relu(pir_rewriter_builder(rw), pir_op_operand(op, 0));
    return pir_rewriter_erase(rw, op);
}

static void a_declined_change_or_an_unused_draft_hinders_no_other(void **state)
{
    expect(*state, PIR_NO_REASON, "pd_op.relu", erase_if_it_cannot_write,
           EXP UNARY("b", "relu", "a") OUTPUT("x"));
    assert_string_equal(ops_told, "-pd_op.relu-pd_op.exp");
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

/* op(..., x) -> op(..., assign(x)), unless x is a copy already. */
static pir_rewrite copy_last(pir_rewriter *rw, pir_op *op)
{
    pir_value *operands[] = {pir_op_operand(op, 0), pir_op_operand(op, 1)};
    pir_value **x = &operands[pir_op_num_operands(op) - 1];
    if (pir_op_is_a(pir_value_op(*x), PIR_COPY))
        return PIR_NO_MATCH;
    *x = pir_pd_copy(pir_rewriter_builder(rw), *x);
    return pir_rewriter_modify(rw, op, &(pir_op_change){.operands = operands});
}

static void no_op_is_built_that_paddle_would_fold_or_merge_across_a_write(void **state)
{
    expect(*state, PIR_NO_REASON, "pd_op.fetch", copy_last, WEIGHT OUTPUT("w"));
    expect(*state, PIR_REASON_PADDLE_FOLDS, "pd_op.fetch", copy_last,
           WEIGHT UNARY("b", "tanh_", "w") OUTPUT("w"));
    expect(*state, PIR_REASON_PADDLE_MERGES, "pd_op.relu_", end_write,
           EXP UNARY("r", "relu", "a") UNARY("t", "tanh_", "a") UNARY("b", "relu_", "a")
               BINARY("y", "add", "r", "b") OUTPUT("y"));
}

static void an_output_stays_on_a_value_that_is_written_later(void **state)
{
    expect(*state, PIR_REASON_WRITTEN, "builtin.shadow_output", copy_last,
           EXP "() = \"builtin.shadow_output\" (%a) {output_name:\"y\"} : (" T
               ") ->\n" UNARY("b", "tanh_", "a"));
}

static pir_rewrite read_the_next(pir_rewriter *rw, pir_op *op)
{
    pir_value *x = pir_op_result(pir_op_next(op), 0);
    return pir_rewriter_modify(rw, op, &(pir_op_change){.operands = &x});
}

static void a_new_operand_comes_first_and_leaves_loops_alone(void **state)
{
#define GO "(%go) = \"pd_op.data\" () {name:\"go\"} : () -> tensor<b>\n"
#define DRAW_IN_LOOP(x)                                                                            \
    "(%l) = \"pd_op.while\" (cond=%go, inputs=%a) {\n^%arg\n" UNARY(                               \
        "n", "bernoulli", x) "() = \"cf.yield\" (%go, %n) {} : (tensor<b>, " T ") ->\n}\n"
    expect(*state, PIR_REASON_ORDER, "pd_op.bernoulli", read_the_next,
           EXP UNARY("b", "bernoulli", "a") UNARY("c", "assign", "a") OUTPUT("b"));
    expect(*state, PIR_REASON_KEEPS_LOOP_OPERAND, "pd_op.bernoulli", copy_last,
           EXP GO DRAW_IN_LOOP("a") OUTPUT("l"));
    expect(*state, PIR_REASON_EFFECT, "pd_op.bernoulli", copy_last,
           EXP GO DRAW_IN_LOOP("arg") OUTPUT("l"));
}

static pir_rewrite skip_copies(pir_rewriter *rw, pir_op *op)
{
    pir_value *operands[] = {pir_op_operand(op, 0), pir_op_operand(op, 1)};
    for (size_t i = 0; i < 2; i++) {
        pir_op *copy = pir_rewriter_producer(rw, operands[i], "pd_op.assign");
        if (copy && (operands[i] = pir_rewriter_look_through(rw, copy, 0)))
            return pir_rewriter_modify(rw, op, &(pir_op_change){.operands = operands});
    }
    return PIR_NO_MATCH;
}

static void a_changed_op_is_kept_apart_from_its_mirror_image(void **state)
{
    pir_rule rule = {"rule", "pd_op.maximum", skip_copies};
    parse(*state, COPY BINARY("m", "maximum", "b", "x") BINARY("n", "maximum", "x", "b")
                      BINARY("y", "divide", "m", "n") OUTPUT("y"));
    run(*state, &(pir_pass){"pass", .rules = &rule, .num_rules = 1});
    assert_int_equal(last.reason, PIR_REASON_PADDLE_MERGES);
}

/* Asks, once the copy stands before the add_, whether what it copied has been written since. */
static pir_rewrite copy_and_look_back(pir_rewriter *rw, pir_op *op)
{
    if (!pir_op_is_a(op, PIR_OUTPUT))
        return copy_last(rw, op);
    const pir_op *copy = pir_op_prev(pir_op_prev(op));
    assert_true(pir_op_is_a(copy, PIR_COPY));
    assert_true(pir_rewriter_written_since(rw, pir_op_operand(op, 0), copy));
    return PIR_NO_MATCH;
}

static void what_is_built_before_a_write_counts_as_before_it(void **state)
{
    pir_rule rule = {"rule", "pd_op.add_ pd_op.fetch", copy_and_look_back};
    parse(*state, EXP BINARY("b", "add_", "a", "x") OUTPUT("a"));
    run(*state, &(pir_pass){"pass", .rules = &rule, .num_rules = 1});
    assert_int_equal(last.reason, PIR_REASON_WRITTEN_BETWEEN);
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

#define IF(first)                                                                                  \
    GO "(%i) = \"pd_op.if\" (%go) {} -> " T " {\n" first "} else {\n" UNARY("e", "abs", "x")       \
        YIELD("e") "}\n"

/* flip(flip(x)) -> x, as one change to both. */
static pir_rewrite drop_both(pir_rewriter *rw, pir_op *op)
{
    pir_op *inner = pir_rewriter_producer(rw, pir_op_operand(op, 0), "pd_op.flip");
    pir_value *x = inner ? pir_pd_copy(pir_rewriter_builder(rw), pir_op_operand(inner, 0)) : NULL;
    return pir_rewriter_replace_ops(rw, (pir_op *[]){inner, op}, 2, (pir_value *[]){NULL, x});
}

static void a_chain_is_replaced_within_a_block_and_keeps_its_stops(void **state)
{
#define FLIP(result, x, stop) WITH(result, "pd_op.flip", x, "axis:[0],stop_gradient:[" stop "]")
#define TRAINED DATA("x") WITH("a", "pd_op.exp", "x", "stop_gradient:[false]")
    expect(*state, PIR_NO_REASON, "pd_op.flip", drop_both,
           TRAINED FLIP("b", "a", "false") FLIP("c", "b", "false") OUTPUT("c"));
    assert_string_equal(ops_told, "+pd_op.assign-pd_op.flip-pd_op.flip");
    expect(*state, PIR_REASON_GRADIENT, "pd_op.flip", drop_both,
           TRAINED FLIP("b", "a", "true") FLIP("c", "b", "false") OUTPUT("c"));
    expect(*state, PIR_REASON_USED, "pd_op.flip", drop_both,
           EXP FLIP("b", "a", "true") FLIP("c", "b", "true") OUTPUT("b") OUTPUT("c"));
    expect(*state, PIR_REASON_ORDER, "pd_op.flip", drop_both,
           EXP FLIP("b", "a", "true") IF(FLIP("c", "b", "true") YIELD("c")) OUTPUT("i"));
}

static pir_rewrite look_ahead(pir_rewriter *rw, pir_op *op)
{
    (void)op;
    assert_null(pir_rewriter_look_through(rw, find(rw, "pd_op.cos"), 0));
    return PIR_NO_MATCH;
}

/* Erases an unused sin, and replaces a later cos by the first. */
static pir_rewrite reuse_cos(pir_rewriter *rw, pir_op *op)
{
    pir_op *ops[] = {op, pir_op_next(pir_op_next(op))};
    return pir_rewriter_replace_ops(rw, ops, 2,
                                    (pir_value *[]){NULL, pir_op_result(pir_op_prev(op), 0)});
}

static void a_write_before_a_later_op_is_seen(void **state)
{
    expect(*state, PIR_REASON_WRITTEN_BETWEEN, "pd_op.sin", look_ahead,
           EXP SIN UNARY("w", "relu_", "a") COS SUM);
    expect(*state, PIR_REASON_WRITTEN, "pd_op.sin", reuse_cos,
           EXP UNARY("first", "cos", "a") UNARY("s", "sin", "a") UNARY("w", "relu_", "first")
               UNARY("c", "cos", "a") OUTPUT("c"));
}

/* sin(a), tanh(cos(a)) -> my.both(a, a), and tanh of its second result. */
static pir_rewrite fuse_and_go_on(pir_rewriter *rw, pir_op *op)
{
    pir_builder *b = pir_rewriter_builder(rw);
    pir_value *a = pir_op_operand(op, 0);
    pir_op *both = pir_pd_build(b, &(pir_op_spec){"my.both", (pir_value *[]){a, a}, 2});
    pir_value *values[] = {pir_op_result(both, 0),
                           pir_pd_unary(b, "pd_op.tanh", pir_op_result(both, 1))};
    return pir_rewriter_replace_ops(rw, (pir_op *[]){op, pir_op_next(pir_op_next(op))}, 2, values);
}

static void a_gradient_goes_through_each_result_that_feeds_a_replacement(void **state)
{
    expect(*state, PIR_NO_REASON, "pd_op.sin", fuse_and_go_on,
           TRAINED SIN WITH("k", "pd_op.cos", "a", "stop_gradient:[false]")
               WITH("c", "pd_op.tanh", "k", "stop_gradient:[false]") SUM);
    assert_contains(printed(*state), "\"my.both\" (%1, %1) {stop_gradient:[false,false]");
}

#define V "vec[" T "]"
#define PACK "(%v) = \"builtin.combine\" (%a) {} : (" T ") -> " V "\n"
#define ADD_N "(%c) = \"pd_op.add_n\" (%v) {} : (" V ") -> " T "\n"

/* Builds the op again, and the one after it too; or before it, for a cos. */
static pir_rewrite rebuild_two(pir_rewriter *rw, pir_op *op)
{
    pir_op *ops[] = {op, op == find(rw, "pd_op.cos") ? pir_op_prev(op) : pir_op_next(op)};
    pir_value *values[2];
    if (op == find(rw, "pd_op.full"))
        ops[1] = find(rw, "pd_op.sin");
    for (size_t i = 0; i < 2; i++)
        values[i] = pir_op_result(pir_builder_clone(pir_rewriter_builder(rw), ops[i]), 0);
    return pir_rewriter_replace_ops(rw, ops, 2, values);
}

static void nothing_comes_between_a_vector_and_its_user(void **state)
{
#define SINE UNARY("s", "sin", "a")
#define FULL "(%k) = \"pd_op.full\" () {dtype:float32,shape:[2],value:1} : () -> " T "\n"
    expect(*state, PIR_REASON_SHARED, "pd_op.sin", rebuild_two, EXP SINE PACK ADD_N SUM);
    expect(*state, PIR_REASON_SHARED, "pd_op.cos", rebuild_two,
           EXP PACK ADD_N UNARY("s", "cos", "x") SUM);
    expect(*state, PIR_REASON_SHARED, "pd_op.full", rebuild_two, EXP PACK FULL ADD_N SINE SUM);
}

static void no_read_of_a_shared_buffer_moves(void **state)
{
#define VIEW(x) UNARY("view", "share_data", x)
#define ABS_COS UNARY("c", "abs", "a") UNARY("s", "cos", "x") SUM
    expect(*state, PIR_REASON_SHARED, "pd_op.cos", rebuild_two,
           EXP UNARY("twin", "exp", "x") VIEW("twin") ABS_COS);
    expect(*state, PIR_REASON_SHARED, "pd_op.abs", skip_copy,
           COPY VIEW("a") UNARY("c", "abs", "b") OUTPUT("c"));
}

/* Replaces the op and the one before: the first by nothing, and the second by its own operand. */
static pir_rewrite drop_two(pir_rewriter *rw, pir_op *op)
{
    return pir_rewriter_replace_ops(rw, (pir_op *[]){pir_op_prev(op), op}, 2,
                                    (pir_value *[]){NULL, pir_op_operand(op, 0)});
}

static void what_goes_with_an_op_is_unneeded_and_has_no_effect(void **state)
{
#define COPY_OF(x) UNARY("c", "assign", x) UNARY("y", "tanh", "c")
    expect(*state, PIR_NO_REASON, "pd_op.assign", drop_two, EXP COPY_OF("x") OUTPUT("y"));
    expect(*state, PIR_REASON_USED, "pd_op.assign", drop_two, EXP COPY_OF("x"));
    expect(*state, PIR_REASON_ORDER, "pd_op.assign", drop_two, EXP COPY_OF("a") OUTPUT("y"));
    expect(*state, PIR_REASON_EFFECT, "pd_op.assign", drop_two,
           EXP UNARY("b", "relu_", "a") COPY_OF("x") OUTPUT("y"));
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
    expect(*state, PIR_REASON_PADDLE_DROPS, "pd_op.relu_", erase,
           EXP UNARY("b", "bernoulli", "a") UNARY("c", "relu_", "b") OUTPUT("x"));
}

static void a_trained_vector_stays_unpacked_while_its_producer_stays(void **state)
{
#define UNPACK(result, v) "(%" result ") = \"builtin.split\" (%" v ") {} : (" V ") -> " T "\n"
    expect(*state, PIR_REASON_KEEPS_BACKWARD, "builtin.split", erase,
           EXP PACK "(%y, %p, %q) = \"pd_op.einsum\" (%v) {equation:\"a->a\",stop_gradient:[false,"
                    "false,false]} : (" V ") -> " T ", " V ", " V "\n" UNPACK("b", "p")
                        UNPACK("c", "q") OUTPUT("x"));
}

static pir_rewrite ask_after_building(pir_rewriter *rw, pir_op *op)
{
    pir_value *x = pir_op_operand(op, 0);
    pir_value *copy = x;
    for (int i = 0; i < 1000; i++)
        copy = pir_pd_copy(pir_rewriter_builder(rw), copy);
    assert_ptr_equal(pir_rewriter_type(rw, x), pir_value_type(x));
    assert_null(pir_rewriter_type(rw, copy));
    return pir_rewriter_decline(rw, "it only asks");
}

static void sizes_can_be_asked_for_after_building(void **state)
{
    expect(*state, PIR_REASON_RULE, "pd_op.cos", ask_after_building, EXP COS);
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
        TEST(a_declined_change_or_an_unused_draft_hinders_no_other),
        TEST(no_op_is_built_that_paddle_would_fold_or_merge_across_a_write),
        TEST(what_is_built_before_a_write_counts_as_before_it),
        TEST(a_chain_is_replaced_within_a_block_and_keeps_its_stops),
        TEST(an_output_stays_on_a_value_that_is_written_later),
        TEST(nothing_comes_between_a_vector_and_its_user),
        TEST(a_new_operand_comes_first_and_leaves_loops_alone),
        TEST(a_changed_op_is_kept_apart_from_its_mirror_image),
        TEST(no_read_of_a_shared_buffer_moves),
        TEST(what_goes_with_an_op_is_unneeded_and_has_no_effect),
        TEST(a_write_before_a_later_op_is_seen),
        cmocka_unit_test_setup_teardown(
            a_gradient_goes_through_each_result_that_feeds_a_replacement, set_up_both, tear_down),
        TEST(a_trained_vector_stays_unpacked_while_its_producer_stays),
        TEST(sizes_can_be_asked_for_after_building),
        TEST(a_rule_builds_one_of_paddles_fused_ops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
