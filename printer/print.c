/* The ways to ask for a program's text. */
#include "printer/text.h"

#include <stdio.h>

bool pir_module_print(const pir_module *module, const pir_print_options *options,
                      pir_write_fn *write, void *user)
{
    pir_buffer out = {module->ctx, write, user};
    pir_put_module(&out, module, options, NULL);
    return pir_buffer_close(&out);
}

char *pir_module_to_string(const pir_module *module, const pir_print_options *options, size_t *len)
{
    pir_buffer out = {.ctx = module->ctx};
    pir_put_module(&out, module, options, NULL);
    if (!pir_buffer_finish(&out))
        pir_buffer_free(&out);
    if (len)
        *len = out.len;
    return out.data;
}

static void put_rule(pir_buffer *out, size_t title_len)
{
    pir_put(out, "===");
    pir_put_repeated(out, '-', title_len + 10);
    pir_put(out, "===\n");
}

bool pir_module_print_dump(const pir_module *module, const char *moment, const char *pass,
                           const pir_print_options *options, pir_write_fn *write, void *user)
{
#define TITLE "IRPrinting on builtin.module %s %s pass"
    pir_buffer out = {module->ctx, write, user};
    size_t title_len = (size_t)snprintf(NULL, 0, TITLE, moment, pass);
    put_rule(&out, title_len);
    pir_put_format(&out, "        " TITLE "\n", moment, pass);
    put_rule(&out, title_len);
    pir_put_module(&out, module, options, NULL);
    pir_put(&out, "\n\n");
    return pir_buffer_close(&out);
}

bool pir_write_to_stream(const char *data, size_t size, void *stream)
{
    return fwrite(data, 1, size, stream) == size;
}
