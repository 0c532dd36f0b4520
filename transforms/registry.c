/* The passes that a manager knows by name. */
#include "dialects/ops.h"
#include "ir/diagnostic.h"
#include "transforms/pass_manager.h"
#include "transforms/passes/builtin.h"

const pir_pass *pir_pass_manager_known(const pir_pass_manager *pm, size_t index)
{
    if (index < pir_num_builtin_passes)
        return pir_builtin_passes[index];
    index -= pir_num_builtin_passes;
    return index < pm->registered.count ? pm->registered.items[index] : NULL;
}

const pir_pass *pir_pass_named(const pir_pass_manager *pm, const char *name)
{
    const pir_pass *pass = NULL;
    for (size_t i = 0; name && (pass = pir_pass_manager_known(pm, i)); i++)
        if (strcmp(pass->name, name) == 0 || (pass->alias && strcmp(pass->alias, name) == 0))
            break;
    return pass;
}

/* A dialect that the table does not have may still get rows from the caller. */
static bool check_root(pir_context *ctx, const char *owner, const char *name)
{
    size_t dialect_len = strcspn(name, ".") + 1;
    if (!strchr(name, '.') || strchr(name, ','))
        return PIR_FAIL(ctx, PIR_NOWHERE,
                        "a rule of %s has the root '%s', which must be whole op names, such as "
                        "pd_op.relu, between spaces",
                        owner, name);
    if (pir_context_op_def(ctx, name))
        return true;
    const char *nearest = NULL;
    bool has_dialect = false;
    for (size_t i = 1; i < PIR_NUM_OP_CODES; i++) {
        if (strncmp(name, pir_op_rows[i].name, dialect_len) == 0) {
            has_dialect = true;
            nearest = pir_closer_word(name, nearest, pir_op_rows[i].name);
        }
    }
    return !has_dialect ||
           PIR_FAIL(ctx, PIR_NOWHERE, "a rule of %s has the root %s, which is no op%s%s%s", owner,
                    name, nearest ? "; did you mean " : "", nearest ? nearest : "",
                    nearest ? "?" : "");
}

bool pir_check_rules(pir_context *ctx, const char *owner, const pir_rule *rules, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!rules[i].name || !rules[i].apply)
            return PIR_FAIL(ctx, PIR_NOWHERE, "rule %zu of %s needs a name and a function", i,
                            owner);
        for (pir_span rest = pir_span_of(rules[i].root ? rules[i].root : ""); rest.len;) {
            const char *name = pir_intern(ctx, pir_span_split(&rest, ' '));
            if (!name || (name[0] && !check_root(ctx, owner, name)))
                return false;
        }
    }
    return true;
}

bool pir_pass_manager_register(pir_pass_manager *pm, const pir_pass *pass)
{
    if (!pass->name || !pass->name[0] || strpbrk(pass->name, " ,{"))
        return PIR_FAIL(pm->ctx, PIR_NOWHERE,
                        "a pass needs a name, without spaces, commas or braces");
    if (pir_pass_named(pm, pass->name) || pir_pass_named(pm, pass->alias))
        return PIR_FAIL(pm->ctx, PIR_NOWHERE, "cannot register %s: the name is already in use",
                        pass->name);
    for (size_t i = 0; i < pass->num_options; i++)
        if (!pass->options[i].name || (unsigned)pass->options[i].kind > PIR_OPTION_ATTR)
            return PIR_FAIL(pm->ctx, PIR_NOWHERE, "option %zu of %s needs a name and a kind", i,
                            pass->name);
    return pir_check_rules(pm->ctx, pass->name, pass->rules, pass->num_rules) &&
           PIR_PUSH(pm->ctx, &pm->registered, pass);
}

const pir_pass *pir_pass_manager_find(const pir_pass_manager *pm, const char *name)
{
    const pir_pass *pass = pir_pass_named(pm, name);
    if (pass)
        return pass;
    const char *nearest = NULL;
    for (size_t i = 0; (pass = pir_pass_manager_known(pm, i)); i++)
        nearest = pir_closer_word(name, pir_closer_word(name, nearest, pass->name), pass->alias);
    pir_report(pm->ctx, PIR_ERROR, PIR_NOWHERE, "there is no pass '%s'; %s%s%s", name,
               nearest ? "did you mean '" : "--list-passes shows all", nearest ? nearest : "",
               nearest ? "'?" : "");
    return NULL;
}
