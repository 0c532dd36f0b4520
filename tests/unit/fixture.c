#include "fixture.h"

static void record(const pir_diagnostic *diagnostic, void *user)
{
    fixture *f = user;
    size_t used = strlen(f->diagnostics);
    snprintf(f->diagnostics + used, sizeof f->diagnostics - used, "%u: %s\n",
             diagnostic->location.line, diagnostic->message);
    f->num_errors += diagnostic->severity == PIR_ERROR;
}

static void replace_module(fixture *f, pir_module *module)
{
    pir_builder_destroy(f->b);
    pir_module_destroy(f->module);
    f->module = module;
    f->b = module ? pir_builder_create(module) : NULL;
}

int set_up(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    f->ctx = pir_context_create();
    pir_context_set_diag_handler(f->ctx, record, f);
    replace_module(f, pir_module_create(f->ctx));
    return 0;
}

int tear_down(void **state)
{
    fixture *f = *state;
    replace_module(f, NULL);
    pir_context_destroy(f->ctx);
    free(f->text);
    test_free(f);
    return 0;
}

void parse(fixture *f, const char *text)
{
    replace_module(f, pir_module_parse(f->ctx, text, strlen(text)));
    assert_string_equal(f->diagnostics, "");
}

const char *printed(fixture *f)
{
    free(f->text);
    return f->text = pir_module_to_string(f->module, NULL, NULL);
}

pir_op *op_at(const fixture *f, size_t index)
{
    pir_op *op = pir_block_first_op(pir_module_body(f->module));
    while (index--)
        op = pir_op_next(op);
    return op;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

void assert_one_error(fixture *f, const char *part)
{
    assert_contains(f->diagnostics, part);
    assert_int_equal(f->num_errors, 1);
    f->num_errors = 0;
    f->diagnostics[0] = '\0';
}

bool count_bytes(const char *data, size_t size, void *total)
{
    (void)data;
    *(size_t *)total += size;
    return true;
}
