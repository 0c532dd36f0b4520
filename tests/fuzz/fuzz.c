#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char last_error[2000];

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "does not hold: %s\nlast error: %s\n", what, last_error);
    abort();
}

static void keep_error(const pir_diagnostic *diagnostic, void *user)
{
    (void)user;
    if (diagnostic->severity == PIR_ERROR)
        snprintf(last_error, sizeof last_error, "%s\n%s", diagnostic->message,
                 diagnostic->excerpt ? diagnostic->excerpt : "");
}

pir_context *start_fuzzing(void)
{
    pir_context *ctx = pir_context_create();
    last_error[0] = '\0';
    pir_context_set_diag_handler(ctx, keep_error, NULL);
    return ctx;
}

bool has_error(const char *part)
{
    return last_error[0] && strstr(last_error, part);
}

bool discard(const char *data, size_t size, void *user)
{
    (void)data, (void)size, (void)user;
    return true;
}

/* Paddle's text cannot tell a backslash at a string's end from an escape. A model also says more
 * than its text, such as a number's kind, so there only the text of its text must stay. */
static void check_text(const pir_module *module)
{
    size_t len = 0;
    size_t second_len = 0;
    char *text = pir_module_to_string(module, NULL, &len);
    require(text, "it prints");
    if (!memmem(text, len, "\\\"", 2)) {
        pir_module *again = pir_module_parse(pir_module_context(module), text, len);
        require(again, "its text parses");
        char *second = pir_module_to_string(again, NULL, &second_len);
        if (pir_module_format_version(module))
            check_text(again);
        else
            require(len == second_len && memcmp(text, second, len) == 0,
                    "its text reads back the same");
        free(second);
        pir_module_destroy(again);
    }
    free(text);
}

void check_comparison(const pir_module *before, const pir_module *after)
{
    pir_proof proof;
    pir_diff *diff = pir_diff_create(before, after);
    require(diff && pir_prove(before, after, &proof), "it can be compared");
    require(pir_module_num_ops(before) - pir_diff_count(diff, PIR_REMOVED) ==
                pir_module_num_ops(after) - pir_diff_count(diff, PIR_ADDED),
            "the diff's counts add up");
    pir_step_report report = {"", &(pir_report_step){"O", NULL, diff, &proof}, 1};
    require(pir_write_report(pir_module_context(before), &report, PIR_REPORT_FULL, discard, NULL),
            "the diff prints");
    require(pir_write_report(pir_module_context(before), &report, PIR_REPORT_HTML, discard, NULL),
            "the page prints");
    pir_diff_destroy(diff);
}

void check_program(pir_module *module)
{
    if (!module) {
        require(last_error[0], "a refusal says why");
        return;
    }
    pir_module *optimised = pir_module_clone(module);
    check_text(module);
    require(pir_module_run_passes(optimised, "Ofast") && pir_module_verify(optimised),
            "it survives -O");
    check_text(optimised);
    check_comparison(module, optimised);
    require(pir_module_write_dot(module, discard, NULL) &&
                pir_module_write_summary(module, discard, NULL),
            "it can be drawn and summarised");

    /* These may refuse. */
    pir_module_write_json(module, discard, NULL);
    pir_module_run_passes(optimised, "infer_shapes_pass{afresh=1}");
    pir_module_run_passes(optimised, "normalize_program");
    pir_module_destroy(optimised);
    pir_module_destroy(module);
}
