/* Reads the options of a pass. */
#include "ir/attr.h"
#include "ir/context.h"
#include "ir/diagnostic.h"
#include "pirkit/parse.h"
#include "support/number.h"
#include "transforms/pass_manager.h"

static const pir_attr *refuse_value(pir_context *ctx, const pir_pass *pass,
                                    const pir_pass_option *option, const char *text)
{
    static const char *const wanted[] = {
        [PIR_OPTION_NUMBER] = "a number of 0 or more",
        [PIR_OPTION_FLAG] = "1, 0, true or false",
        [PIR_OPTION_TEXT] = "a word, or text in double quotes",
        [PIR_OPTION_ATTR] = "an attribute as dumps show it",
    };
    pir_report(ctx, PIR_ERROR, PIR_NOWHERE, "the option %s of %s takes %s, not '%s'", option->name,
               pass->name, wanted[option->kind], text);
    return NULL;
}

static const pir_attr *read_value(pir_context *ctx, const pir_pass *pass,
                                  const pir_pass_option *option, const char *text)
{
    double number = 0;
    bool is_on = !text[0] || strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
    const pir_attr *value = NULL;
    switch (option->kind) {
    case PIR_OPTION_NUMBER:
        if (pir_parse_real(pir_span_of(text), false, &number) && number >= 0)
            return pir_attr_f64(ctx, number);
        break;
    case PIR_OPTION_FLAG:
        if (is_on || strcmp(text, "0") == 0 || strcmp(text, "false") == 0)
            return pir_attr_bool(ctx, is_on);
        break;
    case PIR_OPTION_TEXT:
        value = text[0] == '"' ? pir_attr_parse(ctx, text) : pir_attr_string(ctx, text);
        break;
    case PIR_OPTION_ATTR:
        value = pir_attr_parse(ctx, text);
        break;
    }
    return value ? value : refuse_value(ctx, pass, option, text);
}

const pir_attr *pir_initial_option(pir_context *ctx, const pir_pass *pass,
                                   const pir_pass_option *option)
{
    if (option->kind == PIR_OPTION_NUMBER)
        return pir_attr_f64(ctx, option->initial);
    if (option->kind == PIR_OPTION_FLAG)
        return pir_attr_bool(ctx, option->initial != 0);
    if (option->initial_text)
        return read_value(ctx, pass, option, option->initial_text);
    return option->kind == PIR_OPTION_TEXT ? pir_attr_string(ctx, "") : pir_attr_null(ctx);
}

static bool set_option(pir_context *ctx, pir_step *step, pir_span setting)
{
    const pir_pass *pass = step->pass;
    const char *nearest = NULL;
    const char *name = pir_intern(ctx, pir_span_split(&setting, '='));
    const char *text = name ? pir_intern(ctx, setting) : NULL;
    if (!text)
        return false;
    for (size_t i = 0; i < pass->num_options; i++) {
        if (strcmp(name, pass->options[i].name) == 0)
            return (step->options[i] = read_value(ctx, pass, &pass->options[i], text)) != NULL;
        nearest = pir_closer_word(name, nearest, pass->options[i].name);
    }
    return PIR_FAIL(ctx, PIR_NOWHERE, "%s has no option '%s'%s%s%s", pass->name, name,
                    nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
}

/* A setting ends at a space, a comma or the closing brace, but not inside quotes or brackets. */
static const char *end_of_setting(const char *p)
{
    bool quoted = false;
    for (int depth = 0; *p && (quoted || depth > 0 || !strchr(" ,}", *p)); p++) {
        if (quoted && p[0] == '\\' && p[1] == '"')
            p++;
        else if (*p == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*p == '[' || *p == '(') - (*p == ']' || *p == ')');
    }
    return p;
}

bool pir_read_options(pir_context *ctx, pir_step *step, const char **text)
{
    const char *p = *text + 1;
    while (*(p += strspn(p, " ,")) != '}') {
        const char *end = end_of_setting(p);
        if (!*end)
            return PIR_FAIL(ctx, PIR_NOWHERE, "the options of %s have no closing brace",
                            step->pass->name);
        if (!set_option(ctx, step, pir_span_between(p, end)))
            return false;
        p = end;
    }
    *text = p + 1;
    return true;
}
