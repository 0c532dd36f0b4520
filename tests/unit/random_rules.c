/* Calls the rewriter at random, from every place and with every kind of argument. A run must
 * either report an error and fail, or leave a module that verifies. */
#include "fixture.h"
#include "programs.h"

enum {
    NUM_SEEDS = 10000,
    MAX_OPS = 256,
    PARAMETER = 3,  /* its place in `ops` */
    MAX_CALLS = 24, /* in one run */
};

typedef struct player {
    uint64_t seed;
    pir_op *ops[MAX_OPS]; /* all that it has seen: erased ones, drafts and another module's too */
    size_t num_ops;
    int calls_left;
    bool has_failed;
} player;

#define BRANCH(result, first, second)                                                              \
    "(%" result ") = \"pd_op.if\" (%go) {} -> " T " {\n" first "} else {\n" second "}\n"
#define START                                                                                      \
    DATA("x")                                                                                      \
    "(%go) = \"pd_op.data\" () {name:\"go\"} : () -> tensor<b>\n" WEIGHT                           \
    "(%k) = \"pd_op.full\" () {dtype:int64,shape:[2],value:1} : () -> tensor<2xi64>\n"
#define CHAIN UNARY("a", "exp", "x") UNARY("b", "assign", "a") BINARY("c", "add", "b", "w")
#define LOOP                                                                                       \
    "(%l) = \"pd_op.while\" (cond=%go, inputs=%c) {\n^%arg\n" UNARY(                               \
        "n", "exp", "arg") "() = \"cf.yield\" (%go, %n) {} : (tensor<b>, " T ") ->\n}\n"

static const char *const programs[] = {
    START CHAIN UNARY("d", "tanh", "a"),
    START CHAIN UNARY("d", "relu_", "c") UNARY("e", "bernoulli", "d") OUTPUT("e") OUTPUT("b"),
    START CHAIN BRANCH("d", UNARY("s", "sin", "c") YIELD("s"), UNARY("t", "cos", "a") YIELD("t"))
        UNARY("e", "exp", "a") OUTPUT("e"),
    START CHAIN LOOP OUTPUT("l"),
};

static player *player_of(const pir_rewriter *rw)
{
    return pir_rewriter_pass(rw)->user;
}

static size_t below(player *p, size_t limit)
{
    p->seed = p->seed * 6364136223846793005U + 1442695040888963407U;
    return (p->seed >> 33) % limit;
}

static pir_walk_step remember(pir_op *op, void *user)
{
    player *p = user;
    if (op && p->num_ops < MAX_OPS)
        p->ops[p->num_ops++] = op;
    return PIR_WALK_ON;
}

/* Recent ones are likelier. */
static pir_op *any_op(player *p)
{
    size_t back = below(p, below(p, 2) ? p->num_ops : 4);
    return below(p, 16) ? p->ops[p->num_ops - 1 - back] : NULL;
}

static pir_value *any_value(player *p, const pir_op *near)
{
    if (below(p, 2))
        return pir_op_operand(near, 0);
    pir_op *op = any_op(p);
    pir_block *block = pir_region_first_block(pir_op_region(op, 0));
    return pir_block_num_args(block) ? pir_block_arg(block, 0) : pir_op_result(op, 0);
}

static void look(pir_rewriter *rw, const pir_op *other, const pir_value *value)
{
    player *p = player_of(rw);
    pir_analysis *a = pir_rewriter_analysis(rw);
    int64_t ints[2];
    size_t count = 0;
    pir_rewriter_producer(rw, value, below(p, 2) ? "pd_op.exp" : NULL);
    pir_rewriter_look_through(rw, other, below(p, 3));
    pir_rewriter_written_since(rw, value, other);
    pir_rewriter_type(rw, value);
    assert_non_null(pir_rewriter_abstract(rw, value));
    pir_rewriter_splat(rw, value, below(p, 4) ? &(double){0} : NULL);
    pir_rewriter_ints(rw, value, below(p, 4) ? ints : NULL, 2, &count);
    pir_rewriter_ints(rw, value, ints, 2, NULL);
    pir_rewriter_weight(rw, value);
    pir_analysis_may_alias(a, value, any_value(p, other));
    pir_analysis_writer_between(a, value, other, any_op(p));
    if (!below(p, 4))
        pir_rewriter_decline(rw, "for fun");
    if (!below(p, 50))
        pir_rewriter_option(rw, NULL);
    if (!below(p, 50))
        pir_rewriter_decline(rw, NULL);
}

static void build(pir_rewriter *rw, pir_op *other, pir_value *value)
{
    player *p = player_of(rw);
    pir_builder *b = pir_rewriter_builder(rw);
    const pir_type *type = pir_value_type(value);
    pir_value *like = pir_op_result(below(p, 4) ? p->ops[PARAMETER] : other, 0);
    size_t kind = below(p, 16);
    if (kind == 0 && pir_op_block(other))
        pir_builder_insert_before(b, other);
    else if (kind == 1 && pir_op_block(other))
        pir_builder_insert_after(b, other);
    else if (kind == 2)
        value = pir_rewriter_add_weight(rw, like, below(p, 4) ? "new" : NULL, type,
                                        below(p, 4) ? (double[2]){0} : NULL);
    else if (kind < 6)
        value = pir_op_result(pir_builder_clone(b, other), 0);
    else if (value)
        value = pir_pd_unary(b, kind == 6 ? "pd_op.relu_" : "pd_op.assign", value);
    remember(pir_value_op(value), p);
}

static void edit(player *p, pir_op *op, pir_value *value)
{
    pir_op *place = any_op(p);
    size_t kind = below(p, 4);
    if (kind == 0)
        pir_op_move(op, pir_op_block(place), place);
    else if (kind == 1)
        pir_op_set_operand(op, 0, value);
    else if (kind == 2 || pir_value_replace_all_uses(pir_op_result(op, 0), value))
        pir_op_erase(op);
}

static pir_rewrite modify(pir_rewriter *rw, pir_op *op, pir_value *const *values)
{
    static const char *const names[] = {NULL, NULL, NULL, "pd_op.relu", "pd_op.relu_", "my.op", ""};
    player *p = player_of(rw);
    pir_named_attr attr = {below(p, 8) ? "note" : NULL};
    attr.value = below(p, 2) ? pir_attr_bool(pir_rewriter_context(rw), true) : NULL;
    pir_op_change change = {names[below(p, PIR_COUNT_OF(names))]};
    change.operands = below(p, 2) ? values : NULL;
    change.attrs = below(p, 8) ? &attr : NULL;
    change.num_attrs = below(p, 2);
    return pir_rewriter_modify(rw, op, below(p, 16) ? &change : NULL);
}

static pir_rewrite change(pir_rewriter *rw, pir_op *op, pir_op *other, pir_value *value)
{
    player *p = player_of(rw);
    pir_value *values[] = {value, any_value(p, other)};
    switch (below(p, 9)) {
    case 0:
        return pir_rewriter_replace(rw, op, value);
    case 1:
        return pir_rewriter_replace_up_to_zero_sign(rw, op, value);
    case 2:
        return pir_rewriter_replace_all(rw, op, below(p, 4) ? values : NULL);
    case 3:
        return pir_rewriter_replace_with_op(rw, op, other);
    case 4:
        return pir_rewriter_replace_ops(rw, below(p, 16) ? (pir_op *[]){op, other} : NULL, 2,
                                        values);
    case 5:
        other = below(p, 4) ? op : other;
        return pir_rewriter_inline(rw, op, pir_region_first_block(pir_op_region(other, 0)));
    case 6:
        return pir_rewriter_erase(rw, op);
    default:
        return modify(rw, op, values);
    }
}

static pir_rewrite play(pir_rewriter *rw, pir_op *op);

static pir_rewrite run_rules(pir_rewriter *rw, pir_op *op)
{
    static const pir_rule rules[] = {{"play", NULL, play}, {"nothing"}};
    player *p = player_of(rw);
    const pir_rule *rule = below(p, 32) ? &rules[!below(p, 32)] : NULL;
    size_t kind = below(p, 8);
    if (kind == 0)
        return pir_rewriter_erase_dead(rw, (pir_needs)below(p, 2));
    return kind < 4 ? pir_rewriter_apply(rw, rule, 1) : pir_rewriter_try(rw, rule, op);
}

/* Makes a few calls, mostly of those that fit its place, and ignores their failures. */
static pir_rewrite play(pir_rewriter *rw, pir_op *op)
{
    player *p = player_of(rw);
    for (; p->calls_left > 0 && below(p, 5) > 1; p->calls_left--) {
        pir_op *other = any_op(p);
        pir_value *value = any_value(p, op);
        pir_op *target = op && below(p, 16) ? op : any_op(p);
        size_t kind = below(p, 16);
        if (kind < 3)
            look(rw, other, value);
        else if (kind < (op ? 8 : 4))
            build(rw, other, value);
        else if (kind == 8)
            edit(p, below(p, 2) ? target : other, value);
        else if (!op == !below(p, 32))
            p->has_failed |= change(rw, target, other, value) == PIR_FAILED;
        else
            p->has_failed |= run_rules(rw, other) == PIR_FAILED;
    }
    return PIR_NO_MATCH;
}

static pir_rewrite run(pir_rewriter *rw, pir_module *module)
{
    (void)module;
    return play(rw, NULL);
}

static bool begin(pir_rewriter *rw)
{
    return play(rw, NULL) != PIR_FAILED;
}

static void end(pir_rewriter *rw)
{
    play(rw, NULL);
}

static bool play_seed(fixture *f, uint64_t seed)
{
    const char *text = programs[seed % PIR_COUNT_OF(programs)];
    player p = {seed, .calls_left = MAX_CALLS};
    pir_pass pass = {"pass", .run = run, .user = &p, .begin = begin, .end = end};
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    pir_module *foreign = pir_module_parse(f->ctx, programs[0], strlen(programs[0]));
    f->num_errors = 0;
    f->diagnostics[0] = '\0';
    parse(f, text);
    pir_module_set_weight(f->module, "w", pir_type_parse(f->ctx, T), (float[2]){0});
    remember(pir_block_last_op(pir_module_body(foreign)), &p);
    pir_block_walk(pir_module_body(f->module), PIR_PRE_ORDER, remember, &p);
    pir_pass_manager_set_remarks(pm, below(&p, 2));
    assert_true(pir_pass_manager_register(pm, &pass) && pir_pass_manager_add(pm, "pass,O"));

    bool ok = pir_pass_manager_run(pm, f->module);
    if (ok ? p.has_failed || !pir_module_verify(f->module) : !f->num_errors)
        fail_msg("seed %llu: ok %d after\n%s", (unsigned long long)seed, ok, f->diagnostics);
    pir_pass_manager_destroy(pm);
    pir_module_destroy(foreign);
    return ok;
}

static void no_use_of_the_rewriter_crashes_or_fails_in_silence(void **state)
{
    size_t num_ok = 0;
    for (uint64_t seed = 0; seed < NUM_SEEDS; seed++)
        num_ok += play_seed(*state, seed);
    assert_in_range(num_ok, NUM_SEEDS / 10, NUM_SEEDS - NUM_SEEDS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_use_of_the_rewriter_crashes_or_fails_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
