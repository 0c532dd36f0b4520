/* The parts of the benchmark that no tool runs alone. bench/run.py times them.
 * Usage: bench_library build OPS | bench_library parse LOG */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Builds a chain of layers with the typed builders, which infer every type. */
static bool build(pir_context *ctx, size_t ops)
{
    pir_module *module = pir_module_create(ctx);
    pir_builder *b = module ? pir_builder_create(module) : NULL;
    if (b) {
        pir_value *x = pir_pd_data(b, "x", PIR_F32, (int64_t[]){PIR_DYNAMIC, 64}, 2);
        pir_value *w = pir_pd_parameter(b, "w", PIR_F32, (int64_t[]){64, 64}, 2, NULL);
        while (x && pir_module_num_ops(module) < ops) {
            pir_value *y = pir_pd_relu(b, pir_pd_matmul(b, x, w, false, false));
            y = pir_pd_reshape(b, pir_pd_scale(b, y, 0.5, 0), (int64_t[]){-1, 64}, 2);
            x = pir_pd_add(b, x, y);
        }
    }
    bool ok = b && pir_builder_ok(b);
    pir_builder_destroy(b);
    pir_module_destroy(module);
    return ok;
}

static bool parse_every_dump(pir_context *ctx, const char *path)
{
    pir_source *source = pir_source_open(ctx, path);
    pir_log *log = source ? pir_log_read(source) : NULL;
    bool ok = log != NULL;
    for (size_t i = 0; ok && i < pir_log_num_dumps(log); i++) {
        pir_module *module = pir_log_parse(log, i);
        ok = module != NULL;
        pir_module_destroy(module);
    }
    pir_log_destroy(log);
    pir_source_destroy(source);
    return ok;
}

int main(int argc, char **argv)
{
    pir_context *ctx = argc == 3 ? pir_context_create() : NULL;
    if (!ctx)
        return EXIT_FAILURE;
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);
    bool ok = strcmp(argv[1], "build") == 0 ? build(ctx, strtoul(argv[2], NULL, 10))
                                            : parse_every_dump(ctx, argv[2]);
    pir_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
