/* Fails each allocation in turn. The library allocates only through calloc, which is wrapped. */
#include "fixture.h"
#include "programs.h"

#include <unistd.h>

static long countdown = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    return countdown-- == 0 ? NULL : __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef bool job_fn(pir_context *ctx, const char *path);

static void note_shortage(const pir_diagnostic *diagnostic, void *reported)
{
    *(bool *)reported |=
        diagnostic->severity == PIR_ERROR && strstr(diagnostic->message, "out of memory");
}

static void fail_each_allocation(job_fn *job, const char *path)
{
    for (long nth = 0;; nth++) {
        bool reported = false;
        countdown = nth;
        pir_context *ctx = pir_context_create();
        if (ctx)
            pir_context_set_diag_handler(ctx, note_shortage, &reported);
        bool ok = ctx && job(ctx, path);
        bool was_failed = countdown < 0;
        countdown = -1;
        pir_context_destroy(ctx);
        if (ok == was_failed || (ctx && reported != was_failed))
            fail_msg("%s, allocation %ld: ok %d, reported %d", path, nth, ok, reported);
        if (!was_failed) {
            assert_true(nth > 10);
            return;
        }
    }
}

static bool read_and_write(pir_context *ctx, const char *path)
{
    size_t size = 0;
    pir_module *module = pir_module_load(ctx, path, &(pir_load_options){.dump = PIR_LAST_DUMP});
    bool ok = module && pir_module_print(module, NULL, count_bytes, &size) &&
              pir_module_write_dot(module, count_bytes, &size) &&
              pir_module_write_checks(module, NULL, NULL, count_bytes, &size) &&
              pir_module_write_summary(module, count_bytes, &size);
    pir_module_destroy(module);
    return ok;
}

static bool read_excerpt(pir_context *ctx, const char *path)
{
    pir_module *module =
        pir_module_load(ctx, path, &(pir_load_options){.dump = PIR_LAST_DUMP, .excerpt = true});
    pir_module_destroy(module);
    return module;
}

static bool optimise_and_save(pir_context *ctx, const char *path)
{
    unlink("memory.json");
    pir_module *module = pir_module_load(ctx, path, NULL);
    bool ok = module &&
              pir_module_run_passes(module, "Ofast,infer_shapes_pass,normalize_program") &&
              pir_module_save(module, "memory.json", NULL);
    assert_int_equal(access("memory.json", F_OK) == 0, ok);
    pir_module_destroy(module);
    return ok;
}

static bool edit(pir_context *ctx, const char *path)
{
    pir_module *module = pir_module_load(ctx, path, NULL);
    bool ok =
        module && pir_module_rename(module, "x", "in") &&
        pir_module_set_shapes(module, &(pir_input_shape){"in", DIMS(5, 4)}, 1) &&
        pir_module_cut(module, &(pir_cut){(const char *[]){"%2"}, 1, (const char *[]){"%3"}, 1});
    pir_module_destroy(module);
    return ok;
}

static bool compare(pir_context *ctx, const char *path)
{
    pir_proof proof;
    size_t size = 0;
    pir_module *before = pir_module_load(ctx, path, NULL);
    pir_module *after = before ? pir_module_clone(before) : NULL;
    pir_diff *diff =
        after && pir_module_run_passes(after, "O") ? pir_diff_create(before, after) : NULL;
    pir_step_report report = {"title", &(pir_report_step){"O", NULL, diff, &proof, {1, 2}}, 1};
    bool ok = diff && pir_prove(before, after, &proof);
    for (pir_report_form form = PIR_REPORT_STAT; ok && form <= PIR_REPORT_HTML; form++)
        ok = pir_write_report(ctx, &report, form, count_bytes, &size);
    ok = ok && pir_write_trace(&report, 1, before, "%1", count_bytes, &size) &&
         pir_write_trace(&report, 2, after, "%1", count_bytes, &size);
    report.ops = (const char *[]){"data"};
    report.num_ops = 1;
    report.hide_attrs = true;
    ok = ok && pir_write_report(ctx, &report, PIR_REPORT_FULL, count_bytes, &size);
    pir_diff_destroy(diff);
    pir_module_destroy(after);
    pir_module_destroy(before);
    return ok;
}

/* Dumps 1 and 2 have a wrong fusion between them, and the rest right ones and a fold. */
static bool prove_on_conditions(pir_context *ctx, const char *path)
{
    pir_module *modules[3] = {0};
    pir_proof proofs[2];
    bool ok = true;
    for (size_t i = 0; ok && i < 3; i++)
        ok = (modules[i] = pir_module_load(
                  ctx, path, &(pir_load_options){.dump = i < 2 ? (int)i + 1 : PIR_LAST_DUMP}));
    ok = ok && pir_prove(modules[0], modules[1], &proofs[0]) &&
         pir_prove(modules[1], modules[2], &proofs[1]);
    if (ok) {
        assert_int_equal(proofs[0].cause, PIR_CAUSE_OTHER_AXES);
        assert_int_equal(proofs[1].conditions, PIR_ALL_CONDITIONS);
    }
    for (size_t i = 0; i < 3; i++)
        pir_module_destroy(modules[i]);
    return ok;
}

static const char rules_text[] =
    "op \"my.exp\" { operands: x:tensor; results: out:tensor; effect: pure }\n"
    "rule by-one {\n"
    "    (%y) = \"pd_op.scale\" (%x) {scale:$s, bias:0} -> tensor<-1x4xf32>\n"
    "    where $s == 1.0, dtype(%x) == float32 else \"not float\", shape(%x)[1] > 0\n"
    "} => { (%y) = \"pd_op.roll\" (%x) {shifts:[rank(%x) + 2], axis:[1]} }\n"
    "rule misses { (%y) = \"pd_op.exp\" (%x) where rank(%x) == 3 } => { (%y) = %x }\n"
    "rule misfits { (%y) = \"pd_op.exp\" (%x) } => { (%y) = \"pd_op.sum\" (%x) }\n"
    "rule own { (%y) = \"pd_op.exp\" (%x) } => { (%y) = \"my.exp\" (%x) }\n";

static bool apply_and_prove_rules(pir_context *ctx, const char *path)
{
    pir_proof proof;
    pir_rules *rules = pir_rules_parse(ctx, "a.rules", rules_text, strlen(rules_text));
    pir_module *before = rules ? pir_module_load(ctx, path, NULL) : NULL;
    pir_module *after = before ? pir_module_clone(before) : NULL;
    pir_pass_manager *pm = after ? pir_pass_manager_create(ctx) : NULL;
    if (pm)
        pir_pass_manager_set_remarks(pm, true);
    bool ok = pm && pir_pass_manager_register_rules(pm, rules) &&
              pir_pass_manager_add(pm, "a.rules") && pir_pass_manager_run(pm, after) &&
              pir_prove_with_rules(before, after, (const pir_rules *[]){rules}, 1, &proof);
    if (ok) {
        assert_true(proof.proved);
        assert_int_equal(proof.num_rules, 2);
    }
    pir_pass_manager_destroy(pm);
    pir_module_destroy(after);
    pir_module_destroy(before);
    pir_rules_destroy(rules);
    return ok;
}

static bool build(pir_context *ctx, const char *name)
{
    pir_module *module = pir_module_create(ctx);
    pir_builder *b = module ? pir_builder_create(module) : NULL;
    if (b) {
        pir_value *go = pir_pd_data(PIR_HERE(b), "go", PIR_BOOL, NULL, 0);
        pir_value *x = pir_pd_parameter(b, name, PIR_F32, DIMS(2, 2), (float[4]){1});
        pir_op *loop = pir_pd_while(b, go, &x, NULL, 1);
        pir_op *branch = pir_pd_if(b, go, 1);
        x = pir_op_result(pir_pd_split(b, pir_pd_reshape(b, x, DIMS(4, 1)), 2, 0), 0);
        pir_pd_else(b, branch, (pir_value *[]){pir_pd_concat(b, (pir_value *[]){x, x}, 2, 1)});
        pir_pd_end_if(b, branch, (pir_value *[]){pir_pd_scale(b, pir_pd_carried(loop, 0), 2, 0)});
        pir_pd_end_while(b, loop, go, (pir_value *[]){pir_op_result(branch, 0)});
        pir_pd_fetch(b, pir_op_result(loop, 0), "y");
    }
    bool ok = b && pir_builder_ok(b);
    pir_builder_destroy(b);
    pir_module_destroy(module);
    return ok;
}

static bool is_text(char *text)
{
    bool found = text != NULL;
    free(text);
    return found;
}

/* Does the `nth` edit to `*op`, which is an `add`. */
static bool edit_op(pir_context *ctx, pir_op **op, const pir_type *type, int nth)
{
    pir_value *x = pir_op_operand(*op, 0);
    pir_block *body = pir_op_block(*op);
    const pir_attr *attr = NULL;
    switch (nth) {
    case 0:
        return pir_op_insert_operand(*op, 1, x);
    case 1:
        return pir_op_erase_operand(*op, 0);
    case 2:
        return pir_op_set_operands(*op, (pir_value *[]){x, x, x, x, x, x, x}, 7);
    case 3:
        return pir_value_set_type(x, type);
    case 4:
        return pir_op_set_location(*op, (pir_location){"a.c", 1});
    case 5:
        return (*op = pir_op_insert_result(*op, 0, type));
    case 6:
        return (*op = pir_op_erase_result(*op, 0));
    case 7:
        return pir_op_add_region(*op);
    case 8:
        return pir_region_add_block(pir_op_region(*op, 0));
    case 9:
        return pir_block_insert_arg(body, 0, type, "k");
    case 10:
        return pir_value_replace_all_uses(pir_op_result(*op, 0), pir_block_arg(body, 0));
    case 11:
        return (attr = pir_attr_parse(ctx, "[\"s\",NCHW]")) && pir_op_set_attr(*op, "k", attr);
    default:
        return is_text(pir_op_to_string(*op, NULL, NULL)) && is_text(pir_value_to_string(x)) &&
               is_text(pir_attr_to_string(pir_op_attr(*op, "k"), NULL));
    }
}

static char *text_of(const pir_module *module)
{
    long paused = countdown;
    countdown = -1;
    char *text = pir_module_to_string(module, NULL, NULL);
    countdown = paused;
    return text;
}

static bool edit_by_hand(pir_context *ctx, const char *path)
{
    const pir_type *type = pir_type_parse(ctx, "vec[tensor<2xf32>]");
    pir_module *module = type ? pir_module_load(ctx, path, NULL) : NULL;
    pir_op *op = pir_block_first_op(pir_module_body(module));
    while (op && strcmp(pir_op_name(op), "pd_op.add") != 0)
        op = pir_op_next(op);
    bool ok = op != NULL;
    for (int nth = 0; ok && nth <= 12; nth++) {
        char *before = text_of(module);
        ok = edit_op(ctx, &op, type, nth);
        char *after = text_of(module);
        if (!ok)
            assert_string_equal(before, after);
        free(before);
        free(after);
    }
    pir_module_destroy(module);
    return ok;
}

/* Each rule hides what its change gives, so a failure has to stick. */
static pir_rewrite change_by_name(pir_rewriter *rw, pir_op *op)
{
    pir_builder *b = pir_rewriter_builder(rw);
    pir_value *x = pir_op_operand(op, 0);
    const pir_weight *weight = pir_rewriter_weight(rw, x);
    if (weight && !strstr(weight->name, "copy")) {
        x = pir_rewriter_add_weight(rw, x, "copy", weight->type, weight->data);
        pir_rewriter_modify(rw, op, &(pir_op_change){.operands = &x});
    } else if (pir_op_is_a(op, PIR_WRITES)) {
        pir_rewriter_modify(rw, op, &(pir_op_change){"pd_op.relu"});
    } else if (pir_rewriter_producer(rw, x, "pd_op.abs") && pir_rewriter_type(rw, x)) {
        pir_op *inner = pir_value_op(x);
        pir_value *values[] = {NULL, pir_pd_unary(b, "pd_op.abs", pir_op_operand(inner, 0))};
        pir_rewriter_replace_ops(rw, (pir_op *[]){inner, op}, 2, values);
    } else if (pir_op_is_a(op, PIR_COPY)) {
        pir_rewriter_erase(rw, op);
    }
    return PIR_NO_MATCH;
}

/* So does a failure of the analyses, though an edit follows. */
static pir_rewrite ask_edit_and_apply(pir_rewriter *rw, pir_module *module)
{
    static const pir_rule rule = {"rule", "pd_op.sin pd_op.relu_ pd_op.abs pd_op.assign",
                                  change_by_name};
    pir_op *first = pir_block_first_op(pir_module_body(module));
    pir_rewriter_type(rw, pir_op_result(first, 0));
    if (!pir_op_move(first, pir_op_block(first), pir_op_next(pir_op_next(first))))
        return PIR_FAILED;
    pir_rewriter_type(rw, pir_op_result(first, 0));
    pir_rewriter_try(rw, &rule, pir_block_last_op(pir_module_body(module)));
    pir_rewriter_apply(rw, &rule, 1);
    return PIR_NO_MATCH;
}

static bool accept_rewrite(const pir_rewrite_event *event, void *count)
{
    *(int *)count += event->reason == PIR_NO_REASON;
    return true;
}

static pir_module *small_program(pir_context *ctx, const char *name)
{
    static const char text[] =
        "(%x) = \"pd_op.data\" () {dtype:float32,name:\"x\",shape:[2]} : () -> " T
        "\n" WEIGHT UNARY("s", "sin", "w") BINARY("a", "add", "x", "s") UNARY("r", "relu_", "a")
            OUTPUT("r") UNARY("b", "abs", "x") UNARY("c", "abs", "b") OUTPUT("c")
                UNARY("d", "assign", "x");
    const pir_type *type = pir_type_parse(ctx, T);
    pir_module *module = type ? pir_module_parse(ctx, text, strlen(text)) : NULL;
    if (module && pir_module_set_weight(module, name, type, (float[2]){1, 2}))
        return module;
    pir_module_destroy(module);
    return NULL;
}

static bool run_own_rules(pir_context *ctx, const char *name)
{
    static const pir_pass pass = {"pass", .run = ask_edit_and_apply};
    int fired = 0;
    pir_module *module = small_program(ctx, name);
    pir_pass_manager *pm = module ? pir_pass_manager_create(ctx) : NULL;
    pir_pass_hooks hooks = {.user = &fired, .rewrite = accept_rewrite};
    bool ok = pm && pir_pass_manager_register(pm, &pass) && pir_pass_manager_add(pm, "pass") &&
              pir_pass_manager_add_hooks(pm, &hooks) && pir_pass_manager_run(pm, module);
    if (ok)
        assert_int_equal(fired, 4);
    pir_pass_manager_destroy(pm);
    pir_module_destroy(module);
    return ok;
}

static bool analyse(pir_context *ctx, const char *name)
{
    pir_module *module = small_program(ctx, name);
    pir_analysis *a = pir_analysis_create(module);
    pir_op *first = pir_block_first_op(pir_module_body(module));
    pir_value *x = pir_op_result(first, 0);
    pir_value *w = pir_op_result(pir_op_next(first), 0);
    bool is_exact = !pir_analysis_may_alias(a, x, w) && !pir_analysis_may_be_written(a, x) &&
                    pir_analysis_weight(a, w) && pir_analysis_type(a, x) == pir_value_type(x);
    assert_int_equal(is_exact, pir_analysis_ok(a));
    pir_analysis_destroy(a);
    pir_module_destroy(module);
    return is_exact;
}

/* Every third candidate has the fault. */
static bool reduce(pir_context *ctx, const char *name)
{
    pir_module *module = small_program(ctx, name);
    pir_reducer *r = pir_reducer_create(module);
    pir_module *candidate = NULL;
    bool ok = r != NULL;
    for (int i = 0; ok && (ok = pir_reducer_next(r, &candidate)) && candidate; i++) {
        pir_module *feeder = i < 3 ? pir_reducer_feeder(r) : NULL;
        ok = (feeder || i >= 3) && pir_reducer_judge(r, i % 3 == 0);
        pir_module_destroy(feeder);
        pir_module_destroy(candidate);
    }
    pir_reducer_destroy(r);
    pir_module_destroy(module);
    return ok;
}

static bool raise_dump(pir_context *ctx, const char *path)
{
    pir_module *module = pir_module_load(ctx, path, &(pir_load_options){.dump = PIR_LAST_DUMP});
    pir_module *raised = pir_module_raise(module);
    pir_module_destroy(raised);
    pir_module_destroy(module);
    return raised;
}

static bool deploy(pir_context *ctx, const char *path)
{
    const char *end = "operands:pool2d:last";
    pir_module *module = pir_module_load(ctx, path, NULL);
    pir_graph_options near = {.radius = 2};
    pir_value **around = NULL;
    size_t size = 0;
    bool ok = module && pir_module_cut(module, &(pir_cut){NULL, 0, &end, 1}) &&
              pir_module_set_shapes(module, &(pir_input_shape){"image", DIMS(1, 3, -1, -1)}, 1) &&
              pir_module_set_format_version(module, 1) &&
              (near.around = around = pir_module_find_values(module, "ReLU", &near.num_around)) &&
              pir_module_write_graph(module, &near, count_bytes, &size);
    free(around);
    pir_module_destroy(module);
    return ok;
}

static void while_reading(void **state)
{
    (void)state;
    fail_each_allocation(read_and_write, TEST_DATA "/models/nested_while_if.pir");
    fail_each_allocation(read_and_write, TEST_DATA "/models/every_attribute.json");
    fail_each_allocation(read_and_write, TEST_DATA "/models/every_type.json");
    fail_each_allocation(read_and_write, TEST_DATA "/models/distributed_saved.json");
    fail_each_allocation(read_and_write, TEST_DATA "/dumps/keyword_arguments.pir");
    fail_each_allocation(read_and_write, TEST_DATA "/logs/passes_glog_v1.log");
    fail_each_allocation(read_excerpt, TEST_DATA "/logs/ranks_cut_short.log");
}

static void while_optimising_and_saving(void **state)
{
    (void)state;
    fail_each_allocation(optimise_and_save, TEST_DATA "/models/cnn_batch_norm.json");
    fail_each_allocation(optimise_and_save, TEST_DATA "/models/nested_while_if.pir");
    fail_each_allocation(edit, EXAMPLES "/waste.pir");
    fail_each_allocation(reduce, "w");
    fail_each_allocation(deploy, TEST_DATA "/models/cnn_batch_norm");
}

static void while_analysing_and_rewriting(void **state)
{
    (void)state;
    fail_each_allocation(analyse, "w");
    fail_each_allocation(run_own_rules, "w");
}

static void while_comparing(void **state)
{
    (void)state;
    fail_each_allocation(compare, EXAMPLES "/waste.pir");
    fail_each_allocation(raise_dump, TEST_DATA "/logs/fused_and_lowered.log");
    fail_each_allocation(prove_on_conditions, EXAMPLES "/wrong_fusion.log");
    fail_each_allocation(compare, TEST_DATA "/models/cnn_batch_norm.json");
    fail_each_allocation(compare, TEST_DATA "/dumps/while_backward.pir");
    fail_each_allocation(compare, TEST_DATA "/models/nested_while_if.pir");
}

static void while_using_rules(void **state)
{
    (void)state;
    fail_each_allocation(apply_and_prove_rules, EXAMPLES "/waste.pir");
}

static void while_building(void **state)
{
    (void)state;
    fail_each_allocation(build, "w");
    fail_each_allocation(edit_by_hand, TEST_DATA "/models/pylayer.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_reading),
        cmocka_unit_test(while_optimising_and_saving),
        cmocka_unit_test(while_analysing_and_rewriting),
        cmocka_unit_test(while_comparing),
        cmocka_unit_test(while_using_rules),
        cmocka_unit_test(while_building),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
