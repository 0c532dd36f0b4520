/* Writing programs as text. */
#ifndef PIRKIT_PRINT_H
#define PIRKIT_PRINT_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

typedef struct pir_print_options {
    bool paddle_floats; /* always six digits, even where that loses some */
    bool ids;           /* show [id:N] on every op, not only where the input had one */
    const char *const *hidden_attrs;
    size_t num_hidden_attrs;
} pir_print_options;

/* Prints the program as Paddle 3 does, whether it verifies or not. `options` may be NULL. Returns
 * false if memory ran out or `write` failed; the second is for the caller to report. */
bool pir_module_print(const pir_module *module, const pir_print_options *options,
                      pir_write_fn *write, void *user);

/* Returns the text, with a final NUL, for the caller to free(). `len` may be NULL. */
char *pir_module_to_string(const pir_module *module, const pir_print_options *options, size_t *len);

/* The same for one op, with all inside it and a final newline. Values have the numbers that they
 * have in the module's text, so each call takes time in proportion to the module. */
bool pir_op_print(const pir_op *op, const pir_print_options *options, pir_write_fn *write,
                  void *user);
char *pir_op_to_string(const pir_op *op, const pir_print_options *options, size_t *len);
/* Returns the value's name in that text, such as "%3", at the same cost. The caller frees it. */
char *pir_value_to_string(const pir_value *value);
/* Returns the attribute as an op prints it, for the caller to free(). `len` may be NULL. */
char *pir_attr_to_string(const pir_attr *attr, size_t *len);

/* Prints the program under Paddle's banner "IRPrinting on builtin.module MOMENT PASS pass". */
bool pir_module_print_dump(const pir_module *module, const char *moment, const char *pass,
                           const pir_print_options *options, pir_write_fn *write, void *user);

typedef struct pir_check_options {
    const char *prefix;            /* NULL for "CHECK" */
    const char *const *kept_attrs; /* pinned, although they are noise as a rule */
    size_t num_kept_attrs;
} pir_check_options;

/* Writes FileCheck lines that match the program as `print` prints it, however its values are
 * numbered. docs/filecheck.md says what they pin. Both options may be NULL. Returns false if it
 * reported an error or `write` failed. */
bool pir_module_write_checks(const pir_module *module, const pir_print_options *print,
                             const pir_check_options *options, pir_write_fn *write, void *user);

/* A ready pir_write_fn for the FILE * in `stream`. */
bool pir_write_to_stream(const char *data, size_t size, void *stream);

PIR_END_DECLS

#endif
