/* After any sequence of public calls a module can be printed, and if it verifies, used in every
 * way. PIRKIT_EDIT_SEEDS says how many sequences to try, and PIRKIT_EDIT_FIRST_SEED where to start.
 * With PIRKIT_EDIT_TRACE set, each step is printed. It finds most under the sanitizers. */
#include "editor.h"

enum {
    NUM_STEPS = 24,
    PATIENCE = 3, /* steps without a module that verifies, before it goes back to one */
};

static const char mixed[] =
    "(%x) = \"pd_op.data\" () {dtype:float32,name:\"x\",place:Place(cpu),shape:[-1,4]} : () -> "
    "tensor<-1x4xf32>\n"
    "(%a) = \"pd_op.assign\" (%x) {} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>\n"
    "(%r) = \"pd_op.relu_\" (%a) {} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>\n"
    "(%v) = \"builtin.combine\" (%r, %x) {} : (tensor<-1x4xf32>, tensor<-1x4xf32>) -> "
    "vec[tensor<-1x4xf32>,tensor<-1x4xf32>]\n"
    "(%p, %q) = \"builtin.split\" (%v) {stop_gradient:[true,false]} : "
    "(vec[tensor<-1x4xf32>,tensor<-1x4xf32>]) -> tensor<-1x4xf32>, tensor<-1x4xf32>\n"
    "(%s) = \"builtin.slice\" (%v) {index:1} : (vec[tensor<-1x4xf32>,tensor<-1x4xf32>]) -> "
    "tensor<-1x4xf32>\n"
    "(%t) = \"pd_op.transpose\" (%s) {perm:[1,0]} : (tensor<-1x4xf32>) -> tensor<4x-1xf32>\n"
    "(%m) = \"pd_op.matmul\" (%t, %p) {transpose_x:false,transpose_y:false} : (tensor<4x-1xf32>, "
    "tensor<-1x4xf32>) -> tensor<4x4xf32>\n"
    "(%n) = \"pd_op.shape64\" (%q) {} : (tensor<-1x4xf32>) -> tensor<2xi64>\n"
    "(%u) = \"pd_op.reshape\" (%q, %n) {} : (tensor<-1x4xf32>, tensor<2xi64>) -> tensor<-1x4xf32>\n"
    "(%y) = \"pd_op.fetch\" (%m) {col:0,name:\"y\"} : (tensor<4x4xf32>) -> tensor<4x4xf32>\n"
    "(%z) = \"pd_op.fetch\" (%u) {col:1,name:\"z\"} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>\n";

/* NULL stands for the text above. */
static const char *const starts[] = {
    NULL,
    EXAMPLES "/waste.pir",
    TEST_DATA "/models/cnn_batch_norm.json",
    TEST_DATA "/models/nested_while_if.json",
    TEST_DATA "/models/if_without_results.json",
    TEST_DATA "/models/pylayer.json",
    TEST_DATA "/models/lstm.json",
    TEST_DATA "/models/generic_region.json",
    TEST_DATA "/dumps/while_backward.pir",
    TEST_DATA "/dumps/keyword_arguments.pir",
    TEST_DATA "/dumps/kernel_tensor_array.pir",
};

typedef struct run {
    editor e;
    size_t seed;
    const char *edit;
    char *text; /* of the module, after the last edit */
    size_t num_errors;
    char error[1000]; /* the last */
    /* Each borrows weights from those before it, and stale handles point into them. */
    pir_module *modules[2 * NUM_STEPS + 2];
    size_t num_modules;
} run;

static void note_error(const pir_diagnostic *diagnostic, void *user)
{
    run *r = user;
    if (diagnostic->severity != PIR_ERROR)
        return;
    r->num_errors++;
    snprintf(r->error, sizeof r->error, "%s", diagnostic->message);
}

static void require(const run *r, bool holds, const char *what)
{
    if (holds)
        return;
    fputs(r->text, stderr);
    fail_msg("seed %zu, after %s: %s (last error: %s)", r->seed, r->edit, what, r->error);
}

static void write_out(run *r, const pir_module *module)
{
    size_t size = 0;
    size_t num_errors = r->num_errors;
    require(r, pir_module_write_json(module, count_bytes, &size) || r->num_errors > num_errors,
            "JSON fails in silence");
    require(r, pir_module_write_dot(module, count_bytes, &size), "DOT fails");
    require(r, pir_module_write_summary(module, count_bytes, &size), "the summary fails");
    pir_module *parsed = pir_module_parse(r->e.ctx, r->text, strlen(r->text));
    require(r, parsed, "the text does not parse");
    require(r, pir_module_num_ops(parsed) == pir_module_num_ops(module), "the text has other ops");
    pir_module_destroy(parsed);
}

static void compare(run *r, const pir_module *before, const pir_module *after)
{
    size_t size = 0;
    pir_proof proof;
    pir_diff *diff = pir_diff_create(before, after);
    require(r, diff && pir_prove(before, after, &proof), "the two cannot be compared");
    pir_step_report report = {"title", &(pir_report_step){"step", NULL, diff, &proof}, 1};
    pir_write_report(r->e.ctx, &report, PIR_REPORT_FULL, count_bytes, &size);
    pir_diff_destroy(diff);
}

static void optimise(run *r, const pir_module *module, const char *passes)
{
    pir_module *copy = pir_module_clone(module);
    require(r, pir_module_run_passes(copy, passes), passes);
    compare(r, module, copy);
    pir_module_destroy(copy);
}

/* These may refuse a module whose types do not add up. */
static void reshape_and_cut(run *r, const pir_module *module)
{
    pir_module *copy = pir_module_clone(module);
    for (pir_op *op = pir_block_first_op(pir_module_body(copy)); op; op = pir_op_next(op)) {
        if (!pir_op_is_a(op, PIR_INPUT))
            continue;
        const pir_type *type = pir_value_type(pir_op_result(op, 0));
        pir_input_shape shape = {pir_op_bound_name(op), (int64_t[PIR_MAX_RANK]){2, 3, 16, 16},
                                 pir_type_rank(type)};
        if (shape.name)
            pir_module_set_shapes(copy, &shape, 1);
        break;
    }
    require(r, pir_module_verify(copy), "new shapes do not verify");
    char ends[2][24];
    for (size_t i = 0; i < 2; i++)
        snprintf(ends[i], sizeof ends[i], "%%%zu", below(&r->e, pir_module_num_ops(copy)));
    pir_cut cut = {(const char *[]){ends[0]}, below(&r->e, 2), (const char *[]){ends[1]}, 1};
    require(r, !pir_module_cut(copy, &cut) || pir_module_verify(copy), "a cut does not verify");
    pir_module_run_passes(copy, "infer_shapes_pass,normalize_program");
    pir_module_destroy(copy);
}

static void use(run *r, const pir_module *module, const pir_module *earlier)
{
    write_out(r, module);
    compare(r, earlier, module);
    optimise(r, module, "O");
    optimise(r, module, "Ofast");
    reshape_and_cut(r, module);
}

static void look_at_parts(editor *e)
{
    const handles *h = below(e, 2) ? &e->live : &e->stale;
    const pir_op *op = h->ops.count ? h->ops.items[below(e, h->ops.count)] : NULL;
    char name[64];
    pir_op_describe(op, name, sizeof name);
    free(pir_op_to_string(op, NULL, NULL));
    free(pir_value_to_string(pir_op_operand(op, 0)));
    free(pir_attr_to_string(pir_op_attr_at(op, 0).value, NULL));
}

static void edit(run *r)
{
    pir_module *module = r->e.module;
    uint64_t revision = pir_module_revision(module);
    outcome result = edit_at_random(&r->e, &r->edit);
    char *text = pir_module_to_string(module, NULL, NULL);
    bool is_changed = strcmp(text, r->text) != 0;
    free(r->text);
    r->text = text;
    if (getenv("PIRKIT_EDIT_TRACE"))
        fprintf(stderr, "seed %zu, after %s:\n%s", r->seed, r->edit, text);
    require(r, !is_changed || result != REFUSED, "a refused edit changed the module");
    require(r, !is_changed || pir_module_revision(module) > revision, "the revision stands still");
    look_at_parts(&r->e);

    pir_module *copy = pir_module_clone(module);
    char *copied = pir_module_to_string(copy, NULL, NULL);
    require(r, strcmp(copied, text) == 0, "a clone prints differently");
    free(copied);
    pir_module_destroy(copy);
}

static pir_module *keep(run *r, pir_module *module)
{
    assert_non_null(module);
    return r->modules[r->num_modules++] = module;
}

static void go_on_from(run *r, const pir_module *module)
{
    pir_builder_destroy(r->e.b);
    free(r->text);
    r->e.module = keep(r, pir_module_clone(module));
    r->e.b = pir_builder_create(r->e.module);
    r->text = pir_module_to_string(module, NULL, NULL);
}

/* Returns how many edited modules verified. */
static size_t try_seed(run *r)
{
    const char *path = starts[r->seed % PIR_COUNT_OF(starts)];
    const pir_module *good = keep(r, path ? pir_module_load(r->e.ctx, path, NULL)
                                          : pir_module_parse(r->e.ctx, mixed, strlen(mixed)));
    size_t num_verified = 0;
    go_on_from(r, good);
    for (size_t step = 0, misses = 0; step < NUM_STEPS; step++) {
        uint64_t revision = pir_module_revision(r->e.module);
        if (step % 8 == 0)
            collect(&r->e.stale, r->e.module);
        edit(r);
        if (!pir_module_verify(r->e.module)) {
            if (++misses % PATIENCE == 0 || below(&r->e, 2))
                go_on_from(r, good);
        } else if (pir_module_revision(r->e.module) != revision) {
            use(r, r->e.module, good);
            good = keep(r, pir_module_clone(r->e.module));
            num_verified++;
        }
    }
    return num_verified;
}

static size_t setting(const char *name, size_t usual)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

static void what_verifies_can_be_used(void **state)
{
    (void)state;
    size_t first = setting("PIRKIT_EDIT_FIRST_SEED", 0);
    size_t count = setting("PIRKIT_EDIT_SEEDS", 110);
    size_t num_verified = 0;
    for (size_t seed = first; seed < first + count; seed++) {
        run r = {{pir_hash(&seed, sizeof seed, 0), pir_context_create(), pir_context_create()},
                 seed};
        pir_context_set_diag_handler(r.e.ctx, note_error, &r);
        num_verified += try_seed(&r);
        free(r.text);
        pir_builder_destroy(r.e.b);
        while (r.num_modules)
            pir_module_destroy(r.modules[--r.num_modules]);
        pir_context_destroy(r.e.ctx);
        pir_context_destroy(r.e.other_ctx);
    }
    print_message("%zu of %zu edits gave a new module that verifies\n", num_verified,
                  count * NUM_STEPS);
    assert_true(num_verified >= count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_verifies_can_be_used)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
