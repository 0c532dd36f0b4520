#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *json_of(const pir_module *module, size_t *len)
{
    char *json = NULL;
    FILE *stream = open_memstream(&json, len);
    require(pir_module_write_json(module, pir_write_to_stream, stream),
            "a model that loads is saved");
    fclose(stream);
    return json;
}

static void check_saving(const pir_module *module)
{
    size_t len = 0;
    size_t second_len = 0;
    char *json = json_of(module, &len);
    pir_module *again = pir_module_parse(pir_module_context(module), json, len);
    require(again, "the saved model loads");
    char *second = json_of(again, &second_len);
    require(len == second_len && memcmp(json, second, len) == 0, "it is saved the same again");
    free(json);
    free(second);
    pir_module_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    pir_module *module = pir_module_parse(ctx, (const char *)data, size);
    if (module && pir_module_format_version(module))
        check_saving(module);
    check_program(module);
    pir_context_destroy(ctx);
    return 0;
}
