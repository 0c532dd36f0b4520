/* Builds a small network with some waste in it, optimises it and prints it. */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <stdlib.h>

static bool build(pir_module *module)
{
    pir_builder *b = pir_builder_create(module);
    if (!b)
        return false;
    pir_value *x = pir_pd_data(b, "x", PIR_F32, (int64_t[]){PIR_DYNAMIC, 4}, 2);
    pir_value *w = pir_pd_parameter(b, "w", PIR_F32, (int64_t[]){4, 2}, 2, NULL);
    pir_value *y = pir_pd_scale(b, pir_pd_matmul(b, x, w, false, false), 1, 0);
    pir_value *left = pir_pd_relu(b, y);
    pir_value *right = pir_pd_relu(b, pir_pd_cast(b, y, PIR_F32));
    pir_pd_fetch(b, pir_pd_add(b, left, right), "y");

    bool ok = pir_builder_ok(b);
    pir_builder_destroy(b);
    return ok;
}

int main(void)
{
    pir_context *ctx = pir_context_create();
    if (!ctx)
        return EXIT_FAILURE;
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);

    pir_module *module = pir_module_create(ctx);
    bool ok = module && build(module) && pir_module_run_passes(module, "O") &&
              pir_module_print(module, NULL, pir_write_to_stream, stdout);

    pir_module_destroy(module);
    pir_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
