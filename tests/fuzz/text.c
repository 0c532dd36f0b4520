#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    check_program(pir_module_parse(ctx, (const char *)data, size));
    pir_context_destroy(ctx);
    return 0;
}
