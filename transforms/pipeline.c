/* Reads lists of passes, such as "a,b{key=value}". */
#include "ir/context.h"
#include "ir/diagnostic.h"
#include "transforms/pass_manager.h"

enum {
    MAX_PIPELINE_DEPTH = 16,
};

static bool read_steps(pir_pass_manager *pm, const char *text, int depth, pir_step **first);

static pir_step *read_step(pir_pass_manager *pm, const char **text, int depth)
{
    const char *start = *text;
    *text += strcspn(start, " ,{");
    const char *name = pir_intern(pm->ctx, pir_span_between(start, *text));
    const pir_pass *pass = name ? pir_pass_manager_find(pm, name) : NULL;
    pir_step *step =
        pass ? pir_arena_alloc(&pm->arena, sizeof *step + pass->num_options * sizeof(void *))
             : NULL;
    if (!step)
        return NULL;
    *step = (pir_step){.pass = pass, .options = (const pir_attr **)(step + 1)};
    for (size_t i = 0; i < pass->num_options; i++)
        if (!(step->options[i] = pir_initial_option(pm->ctx, pass, &pass->options[i])))
            return NULL;
    bool ok = pir_gather_rules(pm, step) &&
              (**text != '{' || pir_read_options(pm->ctx, step, text)) &&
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
