#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    pir_source *source = pir_source_create(ctx, "fuzz.txt", (const char *)data, size, 1);
    pir_source_set_excerpt(source, true);
    check_program(pir_source_parse(source, PIR_LAST_DUMP));
    pir_source_destroy(source);
    pir_context_destroy(ctx);
    return 0;
}
