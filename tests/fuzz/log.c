#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    pir_source *source = pir_source_create(ctx, "fuzz.log", (const char *)data, size, 1);
    pir_log *log = pir_log_read(source);
    require(log || has_error(""), "a refusal says why");
    for (size_t i = 0; log && i < pir_log_num_dumps(log); i++) {
        require(!pir_log_step_to(log, i) || pir_log_step_from(log, i) < i, "a step leads forward");
        pir_module *module = pir_log_parse(log, i);
        pir_module *earlier = module && pir_log_step_to(log, i)
                                  ? pir_log_parse(log, pir_log_step_from(log, i))
                                  : NULL;
        if (earlier)
            check_comparison(earlier, module);
        pir_module_destroy(earlier);
        check_program(module);
    }
    pir_log_destroy(log);
    pir_source_destroy(source);
    pir_context_destroy(ctx);
    return 0;
}
