/* What the unit tests share: a context that records its diagnostics, and a builder. */
#ifndef PIR_TESTS_FIXTURE_H
#define PIR_TESTS_FIXTURE_H

#include <pirkit/pirkit.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It needs the headers above. */
#include <cmocka.h>

typedef struct fixture {
    pir_context *ctx;
    pir_module *module;
    pir_builder *b;
    size_t num_errors;
    char diagnostics[4096]; /* "LINE: message\n" for each */
    char *text;
} fixture;

int set_up(void **state);
int tear_down(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

#define DIMS(...) (int64_t[]){__VA_ARGS__}, PIR_COUNT_OF(((int64_t[]){__VA_ARGS__}))

/* Replaces the fixture's module. */
void parse(fixture *f, const char *text);
/* The fixture keeps the text until the next call. */
const char *printed(fixture *f);
pir_op *op_at(const fixture *f, size_t index);

void assert_contains(const char *text, const char *part);
/* Also forgets the diagnostics. */
void assert_one_error(fixture *f, const char *part);

/* A pir_write_fn that adds the size to a size_t. */
bool count_bytes(const char *data, size_t size, void *total);

#endif
