#include "models/sparing.h"

#include "ir/diagnostic.h"
#include "models/path.h"
#include "models/places.h"

static const char *path_of(const char *input)
{
    return input && (strcmp(input, "-") == 0 || strcmp(input, "<stdin>") == 0) ? "/dev/stdin"
                                                                               : input;
}

/* A terminal or /dev/null may be both read and written. */
bool pir_is_input(const char *path, const char *input)
{
    return strcmp(path, "-") != 0 && pir_same_file(path, path_of(input)) &&
           pir_kind_of_file(path) == PIR_REGULAR_FILE;
}

bool pir_is_weights_of(pir_context *ctx, const char *path, const char *input, const char *weights,
                       bool *is)
{
    char real[PIR_MAX_PATH];
    const char *names[] = {input, input && pir_real_path(path_of(input), real) ? real : NULL};
    *is = pir_is_input(path, weights);
    for (size_t i = 0; i < PIR_COUNT_OF(names) && names[i]; i++) {
        const char *beside = pir_path_beside(ctx, names[i], ".pdiparams");
        if (!beside)
            return false;
        *is |= pir_is_input(path, beside);
    }
    return true;
}

static bool is_named_as_weights(const char *path)
{
    return strcmp(pir_path_extension(path), ".pdiparams") == 0;
}

bool pir_spares_weights(pir_context *ctx, const char *output, const char *input,
                        const char *weights)
{
    bool is_inputs = false;
    const char *target = pir_path_follow(ctx, output);
    if (!target || !pir_is_weights_of(ctx, output, input, weights, &is_inputs))
        return false;
    if (is_inputs)
        return PIR_FAIL(ctx, (pir_location){output},
                        "this is the input's file of weights; write to another name");
    return (!is_named_as_weights(output) && !is_named_as_weights(target)) ||
           PIR_FAIL(ctx, (pir_location){output},
                    "this name is for weights, which are written beside their program; write to "
                    "another name");
}

bool pir_output_spares(pir_context *ctx, const char *output, const char *input, const char *weights)
{
    if (input && !(input = pir_find_program(ctx, input)))
        return false;
    if (pir_is_input(output, input))
        return PIR_FAIL(ctx, (pir_location){output},
                        "this is the input, which would be lost; write to another name");
    return pir_spares_weights(ctx, output, input, weights);
}
