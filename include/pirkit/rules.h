/* Rules in text, for pir_pass_manager_register_rules and pir_prove_with_rules. docs/rules.md has
 * their syntax. */
#ifndef PIRKIT_RULES_H
#define PIRKIT_RULES_H

#include "pirkit/base.h"

PIR_BEGIN_DECLS

/* Reads a file of rules, and registers the ops that it declares. The caller destroys the rules
 * before `ctx`, and after any pass manager that has them. */
pir_rules *pir_rules_load(pir_context *ctx, const char *path);
/* The same for `len` bytes of `text`, which is copied. Diagnostics call it `name`. */
pir_rules *pir_rules_parse(pir_context *ctx, const char *name, const char *text, size_t len);
/* Accepts NULL. */
void pir_rules_destroy(pir_rules *rules);

size_t pir_rules_count(const pir_rules *rules);
/* The name of rule `index`, or NULL past the end. It lasts as long as the context. */
const char *pir_rules_name(const pir_rules *rules, size_t index);

PIR_END_DECLS

#endif
