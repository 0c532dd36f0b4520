/* How long a plug-in lasts, and who gets what from it. */
#include "fixture.h"

#include <dlfcn.h>

static bool is_loaded(void)
{
    void *library = dlopen(PLUGIN, RTLD_NOW | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library != NULL;
}

static void each_manager_gets_the_passes_once(void **state)
{
    fixture *f = *state;
    assert_true(pir_plugin_load(f->ctx, NULL, PLUGIN));
    assert_non_null(pir_context_op_def(f->ctx, "my.negate"));
    for (int i = 0; i < 2; i++) {
        pir_pass_manager *pm = pir_pass_manager_create(f->ctx);
        assert_true(pir_plugin_load(f->ctx, pm, PLUGIN));
        assert_true(pir_plugin_load(f->ctx, pm, PLUGIN));
        assert_true(pir_pass_manager_add(pm, "negation_pass"));
        pir_pass_manager_destroy(pm);
    }
    assert_string_equal(f->diagnostics, "");
}

static void the_last_context_unloads_the_library(void **state)
{
    (void)state;
    pir_context *first = pir_context_create();
    pir_context *second = pir_context_create();
    assert_true(pir_plugin_load(first, NULL, PLUGIN));
    assert_true(pir_plugin_load(second, NULL, PLUGIN));
    assert_true(pir_plugin_load(second, NULL, PLUGIN));
    pir_context_destroy(first);
    assert_true(is_loaded());
    pir_context_destroy(second);
    assert_false(is_loaded());
}

static void a_failed_registration_keeps_the_library_and_fails_again(void **state)
{
    fixture *f = *state;
    assert_true(pir_context_register_op(f->ctx, &(pir_op_def){"my.negate"}));
    assert_false(pir_plugin_load(f->ctx, NULL, PLUGIN));
    assert_contains(f->diagnostics, "failed to register its ops");
    assert_true(is_loaded());
    assert_false(pir_plugin_load(f->ctx, NULL, PLUGIN));
}

/* Such a manager could outlast the library. */
static void a_manager_of_another_context_is_refused(void **state)
{
    fixture *f = *state;
    pir_context *other = pir_context_create();
    pir_pass_manager *pm = pir_pass_manager_create(other);
    assert_false(pir_plugin_load(f->ctx, pm, PLUGIN));
    assert_one_error(f, "the pass manager belongs to another context");
    pir_pass_manager_destroy(pm);
    pir_context_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_manager_gets_the_passes_once),
        TEST(the_last_context_unloads_the_library),
        TEST(a_failed_registration_keeps_the_library_and_fails_again),
        TEST(a_manager_of_another_context_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
