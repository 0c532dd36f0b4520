/* The ways to ask for the text of a program, or of a part of one. */
#include "ir/edit.h"
#include "ir/numbering.h"
#include "printer/attr_text.h"
#include "printer/text.h"

#include <stdio.h>

bool pir_module_print(const pir_module *module, const pir_print_options *options,
                      pir_write_fn *write, void *user)
{
    if (!module)
        return false;
    pir_buffer out = {module->ctx, write, user};
    pir_put_module(&out, module, options, NULL);
    return pir_buffer_close(&out);
}

static char *take_string(pir_buffer *out, size_t *len)
{
    if (out->failed || !pir_buffer_finish(out))
        pir_buffer_free(out);
    if (len)
        *len = out->len;
    return out->data;
}

char *pir_module_to_string(const pir_module *module, const pir_print_options *options, size_t *len)
{
    pir_buffer out = {.ctx = pir_module_context(module), .failed = !module};
    if (module)
        pir_put_module(&out, module, options, NULL);
    return take_string(&out, len);
}

bool pir_op_print(const pir_op *op, const pir_print_options *options, pir_write_fn *write,
                  void *user)
{
    if (!pir_check_op(op))
        return false;
    pir_buffer out = {pir_op_context(op), write, user};
    pir_put_op(&out, op, options);
    return pir_buffer_close(&out);
}

char *pir_op_to_string(const pir_op *op, const pir_print_options *options, size_t *len)
{
    pir_buffer out = {.failed = !pir_check_op(op)};
    if (!out.failed) {
        out.ctx = pir_op_context(op);
        pir_put_op(&out, op, options);
    }
    return take_string(&out, len);
}

char *pir_value_to_string(const pir_value *value)
{
    pir_numbering numbering;
    if (!pir_check_value(value) || !pir_numbering_of(&numbering, pir_home_of(value)->module))
        return NULL;
    pir_buffer out = {.ctx = pir_home_of(value)->module->ctx};
    pir_number_arg(&numbering, value); /* the text may never mention it */
    pir_put_value(&out, &numbering, value);
    pir_numbering_free(&numbering);
    return take_string(&out, NULL);
}

char *pir_attr_to_string(const pir_attr *attr, size_t *len)
{
    pir_buffer out = {.ctx = attr ? attr->ctx : NULL, .failed = !attr};
    if (attr)
        pir_put_attr(&out, attr, false);
    return take_string(&out, len);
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
    if (!module || !moment || !pass)
        return PIR_FAIL(pir_module_context(module), PIR_NOWHERE,
                        "a dump needs a moment and a pass");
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
