/* Tries the input as the weights of two models, one of which -Ofast folds. */
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void try_on(pir_context *ctx, const char *model, const char *weights)
{
    pir_module *module = pir_module_load(ctx, model, &(pir_load_options){.weights = weights});
    check_program(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[32];
    int fd = memfd_create("weights", 0);
    require(fd >= 0 && write(fd, data, size) == (ssize_t)size && lseek(fd, 0, SEEK_SET) == 0,
            "the input is in a file");
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    pir_context *ctx = start_fuzzing();
    try_on(ctx, TEST_DATA "/models/weights_order.json", path);
    try_on(ctx, TEST_DATA "/models/cnn_batch_norm.json", path);
    pir_context_destroy(ctx);
    close(fd);
    return 0;
}
