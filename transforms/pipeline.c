/* Finds passes by name, and reads lists of them such as "a,b{key=value}". */
#include "support/number.h"
#include "transforms/builtin_passes.h"
#include "transforms/pass_manager.h"

enum {
    MAX_PIPELINE_DEPTH = 16,
};

const pir_pass *pir_pass_manager_known(const pir_pass_manager *pm, size_t index)
{
    if (index < pir_num_builtin_passes)
        return pir_builtin_passes[index];
    index -= pir_num_builtin_passes;
    return index < pm->registered.count ? pm->registered.items[index] : NULL;
}

static const pir_pass *look_up(const pir_pass_manager *pm, const char *name)
{
    const pir_pass *pass = NULL;
    for (size_t i = 0; name && (pass = pir_pass_manager_known(pm, i)); i++)
        if (strcmp(pass->name, name) == 0 || (pass->alias && strcmp(pass->alias, name) == 0))
            break;
    return pass;
}

static bool has_valid_root(const pir_rule *rule)
{
    for (pir_span rest = pir_span_of(rule->root ? rule->root : ""); rest.len;) {
        pir_span name = pir_span_split(&rest, ' ');
        if (name.len && (!memchr(name.data, '.', name.len) || memchr(name.data, ',', name.len)))
            return false;
    }
    return true;
}

bool pir_pass_manager_register(pir_pass_manager *pm, const pir_pass *pass)
{
    if (look_up(pm, pass->name) || look_up(pm, pass->alias))
        return PIR_FAIL(pm->ctx, PIR_NOWHERE, "cannot register %s: the name is already in use",
                        pass->name);
    for (size_t i = 0; i < pass->num_rules; i++)
        if (!has_valid_root(&pass->rules[i]))
            return PIR_FAIL(pm->ctx, PIR_NOWHERE,
                            "cannot register %s: the root '%s' must be whole op names, such as "
                            "pd_op.relu, between spaces",
                            pass->name, pass->rules[i].root);
    return PIR_PUSH(pm->ctx, &pm->registered, pass);
}

const pir_pass *pir_pass_manager_find(const pir_pass_manager *pm, const char *name)
{
    const pir_pass *pass = look_up(pm, name);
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

static bool set_option(const pir_pass_manager *pm, pir_step *step, pir_span setting)
{
    const pir_pass *pass = step->pass;
    const char *nearest = NULL;
    const char *name = pir_intern(pm->ctx, pir_span_split(&setting, '='));
    if (!name)
        return false;
    for (size_t i = 0; i < pass->num_options; i++) {
        if (strcmp(name, pass->options[i].name) == 0)
            return (pir_parse_real(setting, false, &step->options[i]) && step->options[i] >= 0) ||
                   PIR_FAIL(pm->ctx, PIR_NOWHERE,
                            "the option %s of %s takes a number of 0 or more, not '%.*s'", name,
                            pass->name, PIR_SPAN_ARGS(setting));
        nearest = pir_closer_word(name, nearest, pass->options[i].name);
    }
    return PIR_FAIL(pm->ctx, PIR_NOWHERE, "%s has no option '%s'%s%s%s", pass->name, name,
                    nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
}

/* `*text` is at the opening brace. */
static bool read_options(const pir_pass_manager *pm, pir_step *step, const char **text)
{
    const char *p = *text + 1;
    while (*(p += strspn(p, " ,")) != '}') {
        pir_span setting = {p, strcspn(p, " ,}")};
        if (!setting.len)
            return PIR_FAIL(pm->ctx, PIR_NOWHERE, "the options of %s have no closing brace",
                            step->pass->name);
        if (!set_option(pm, step, setting))
            return false;
        p += setting.len;
    }
    *text = p + 1;
    return true;
}

static bool read_steps(pir_pass_manager *pm, const char *text, int depth, pir_step **first);

static pir_step *read_step(pir_pass_manager *pm, const char **text, int depth)
{
    const char *start = *text;
    *text += strcspn(start, " ,{");
    const char *name = pir_intern(pm->ctx, pir_span_between(start, *text));
    const pir_pass *pass = name ? pir_pass_manager_find(pm, name) : NULL;
    pir_step *step =
        pass ? pir_arena_alloc(&pm->arena, sizeof *step + pass->num_options * sizeof(double))
             : NULL;
    if (!step)
        return NULL;
    *step = (pir_step){.pass = pass, .options = (double *)(step + 1)};
    for (size_t i = 0; i < pass->num_options; i++)
        step->options[i] = pass->options[i].initial;
    bool ok = (**text != '{' || read_options(pm, step, text)) &&
              (step->spelling = pir_intern(pm->ctx, pir_span_between(start, *text))) &&
              (!pass->pipeline || read_steps(pm, pass->pipeline, depth + 1, &step->inner));
    return ok ? step : NULL;
}

static bool read_steps(pir_pass_manager *pm, const char *text, int depth, pir_step **first)
{
    if (depth > MAX_PIPELINE_DEPTH)
        return PIR_FAIL(pm->ctx, PIR_NOWHERE, "the pipeline '%s' contains itself", text);
    for (pir_step **link = first; *(text += strspn(text, " ,")); link = &(*link)->next)
        if (!(*link = read_step(pm, &text, depth)))
            return false;
    return true;
}

bool pir_pass_manager_add(pir_pass_manager *pm, const char *passes)
{
    pir_step **end = &pm->steps;
    while (*end)
        end = &(*end)->next;
    if (read_steps(pm, passes, 0, end))
        return true;
    *end = NULL;
    return false;
}
