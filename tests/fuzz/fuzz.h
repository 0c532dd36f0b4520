/* What the fuzz targets hold of every program that parses. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <pirkit/pirkit.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool holds, const char *what);

/* Returns a context that keeps its last error, for `require` to show. */
pir_context *start_fuzzing(void);

/* Whether there was an error, and the last one holds `part`. */
bool has_error(const char *part);

bool discard(const char *data, size_t size, void *user);

/* Checks that any two programs can be compared, and that the reports print. */
void check_comparison(const pir_module *before, const pir_module *after);

/* Checks that the module, which may be NULL, prints to text that reads back the same, before and
 * after -O, and that nothing else that reads it goes wrong. Destroys it. */
void check_program(pir_module *module);

#endif
