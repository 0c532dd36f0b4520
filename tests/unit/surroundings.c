/* Results do not depend on other threads, on the locale, or on what follows the input. */
#include "fixture.h"

#include <locale.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

/* Returns the optimised model as JSON and then as text, for the caller to free. */
static void *optimise(void *path)
{
    char *text = NULL;
    size_t len = 0;
    FILE *stream = open_memstream(&text, &len);
    pir_context *ctx = pir_context_create();
    pir_module *module = pir_module_load(ctx, path, NULL);
    if (module && pir_module_run_passes(module, "Ofast,identity_op_clean_pass{tolerance=0.001}") &&
        pir_module_write_json(module, pir_write_to_stream, stream))
        pir_module_print(module, NULL, pir_write_to_stream, stream);
    fclose(stream);
    pir_module_destroy(module);
    pir_context_destroy(ctx);
    return text;
}

static char *const paths[] = {TEST_DATA "/models/cnn_batch_norm.json",
                              TEST_DATA "/models/close_numbers.pir"};

static void assert_as_usual(char *text, char *path)
{
    char *usual = optimise(path);
    assert_contains(usual, "\"pd_op.fetch\"");
    assert_string_equal(text, usual);
    free(usual);
    free(text);
}

static void contexts_work_side_by_side(void **state)
{
    pthread_t threads[4];
    (void)state;
    for (size_t i = 0; i < PIR_COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, optimise, paths[i % 2]), 0);
    for (size_t i = 0; i < PIR_COUNT_OF(threads); i++) {
        void *text = NULL;
        pthread_join(threads[i], &text);
        assert_as_usual(text, paths[i % 2]);
    }
}

static void a_decimal_comma_changes_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < PIR_COUNT_OF(paths); i++) {
        if (!setlocale(LC_ALL, "de_DE.UTF-8"))
            skip();
        char *text = optimise(paths[i]);
        setlocale(LC_ALL, "C");
        assert_as_usual(text, paths[i]);
    }
}

/* Each prefix of the file ends where readable memory does. */
static void cut_everywhere(fixture *f, const char *path)
{
    size_t len = 0;
    pir_source *source = pir_source_open(f->ctx, path);
    const char *text = pir_source_text(source, &len);
    size_t page = (size_t)getpagesize();
    size_t room = (len / page + 1) * page;
    char *memory =
        mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(memory + room, page, PROT_NONE), 0);
    size_t last_brace = (size_t)((const char *)memrchr(text, '}', len) - text);
    for (size_t kept = 1; kept <= len; kept++) {
        f->num_errors = 0;
        pir_module *module =
            pir_module_parse(f->ctx, memcpy(memory + room - kept, text, kept), kept);
        assert_int_equal(module != NULL, kept > last_brace);
        assert_int_equal(f->num_errors, !module);
        pir_module_destroy(module);
    }
    munmap(memory, room + page);
    pir_source_destroy(source);
}

static void a_truncated_program_is_one_error(void **state)
{
    cut_everywhere(*state, TEST_DATA "/models/if_without_results.pir");
    cut_everywhere(*state, TEST_DATA "/models/every_attribute.pir");
    cut_everywhere(*state, TEST_DATA "/models/every_attribute.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contexts_work_side_by_side),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        TEST(a_truncated_program_is_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
