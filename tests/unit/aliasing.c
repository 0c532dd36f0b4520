/* The alias analysis that the rewriter keeps up to date says no less than a fresh one. */
#include "fixture.h"
#include "transforms/rewriter.h"

#include <glob.h>

static size_t num_compared;

static void compare_value(const pir_aliasing *kept, const pir_aliasing *fresh,
                          const pir_value *value, const pir_op *user)
{
    const unsigned lasting = PIR_HOLDS_INPUT | PIR_HOLDS_OUTPUT | PIR_OUTLIVES_RUN;
    assert_int_equal(
        pir_alias_set_of(fresh, value)->flags & lasting & ~pir_alias_set_of(kept, value)->flags, 0);
    assert_true(pir_is_ever_written(kept, value) || !pir_is_ever_written(fresh, value));
    assert_true(pir_value_has(kept, value, PIR_IS_OUTPUT) ||
                !pir_value_has(fresh, value, PIR_IS_OUTPUT));
    if (pir_defining_op(value) && pir_writer_between(fresh, value, pir_defining_op(value), user))
        assert_non_null(pir_writer_between(kept, value, pir_defining_op(value), user));
    for (size_t i = 0; i < user->num_results; i++)
        if (pir_alias_set_of(fresh, value) == pir_alias_set_of(fresh, pir_result(user, i)))
            assert_ptr_equal(pir_alias_set_of(kept, value),
                             pir_alias_set_of(kept, pir_result(user, i)));
    num_compared++;
}

static pir_rewrite compare_analyses(pir_rewriter *rw, pir_module *module)
{
    pir_aliasing fresh = {0};
    if (!pir_analysis_refresh(&rw->analysis) || !pir_aliasing_find(&fresh, module))
        return PIR_FAILED;
    PIR_EACH_NESTED_OP (op, module)
        for (size_t i = 0; i < op->num_operands; i++)
            if (pir_operand(op, i))
                compare_value(&rw->analysis.aliasing, &fresh, pir_operand(op, i), op);
    pir_aliasing_free(&fresh);
    return PIR_NO_MATCH;
}

static void check_each_part(fixture *f, pir_pass_manager *pm, const char *path)
{
    size_t len = 0;
    pir_source *source = pir_source_open(f->ctx, path);
    const char *part = pir_source_text(source, &len);
    for (const char *end = part + len, *next; part < end; part = next) {
        next = memmem(part + 1, (size_t)(end - part - 1), "// -----", 8);
        next = next ? next : end;
        pir_module *module = pir_module_parse(f->ctx, part, (size_t)(next - part));
        assert_true(module && pir_pass_manager_run(pm, module));
        pir_module_destroy(module);
    }
    pir_source_destroy(source);
}

static void after_the_passes_of_every_test(void **state)
{
    static const pir_pass compare = {"compare", .run = compare_analyses};
    fixture *f = *state;
    glob_t files;
    pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
    assert_true(pir_pass_manager_register(pm, &compare) &&
                pir_pass_manager_add(pm, "identity_op_clean_pass,cse,simplify_shapes_pass,remove_"
                                         "redundant_transpose_pass,constant_folding_pass,compare"));
    assert_int_equal(glob(TEST_DATA "/../lit/passes/*.pir", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        check_each_part(f, pm, files.gl_pathv[i]);
    assert_true(num_compared > 500);
    globfree(&files);
    pir_pass_manager_destroy(pm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(after_the_passes_of_every_test)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
