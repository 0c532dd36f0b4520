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

static bool is_model(const pir_module *module)
{
    return module && pir_module_format_version(module);
}

/* With a space between its ops, the reader takes none of them for a repeat. */
static void check_repeats(pir_context *ctx, const pir_module *module, const char *text, size_t size)
{
    static const char between[] = "]},{\"#\"";
    char *spaced = malloc(2 * size + 1);
    size_t len = 0;
    for (size_t i = 0; i < size; i++) {
        spaced[len++] = text[i];
        if (i && size - i >= strlen(between) - 1 &&
            memcmp(text + i - 1, between, strlen(between)) == 0)
            spaced[len++] = ' ';
    }
    pir_module *other = pir_module_parse(ctx, spaced, len);
    require(is_model(module) == is_model(other), "spaces do not decide whether a model loads");
    if (is_model(other)) {
        size_t lens[2] = {0};
        char *saved[] = {json_of(module, &lens[0]), json_of(other, &lens[1])};
        require(lens[0] == lens[1] && memcmp(saved[0], saved[1], lens[0]) == 0,
                "spaces do not change a model");
        free(saved[0]);
        free(saved[1]);
    }
    pir_module_destroy(other);
    free(spaced);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    pir_module *module = pir_module_parse(ctx, (const char *)data, size);
    if (is_model(module))
        check_saving(module);
    check_repeats(ctx, module, (const char *)data, size);
    check_program(module);
    pir_context_destroy(ctx);
    return 0;
}
