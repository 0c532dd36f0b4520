/* Tells what kind of input a source holds, and hands it to its reader. */
#include "ir/diagnostic.h"
#include "models/read/reader.h"
#include "models/versions.h"
#include "parser/log/lines.h"
#include "parser/log/picking.h"
#include "parser/text/parser.h"
#include "parser/unreadable.h"

static pir_lexer lexer_for(const pir_source *source)
{
    const pir_quotable *whole = &source->quotable;
    return pir_lexer_start(source->ctx, whole->text, whole->name, whole->first_line);
}

static pir_location start_of(const pir_source *source)
{
    return (pir_location){source->quotable.name, source->quotable.first_line, 1};
}

bool pir_source_is_model(const pir_source *source)
{
    pir_lexer lx = lexer_for(source);
    if (!pir_accept(&lx, '{') || pir_peek(&lx) != '"')
        return false;
    /* A log may start with a record in JSON. */
    pir_span rest = pir_rest(&lx);
    pir_span line = pir_span_split(&rest, '\n');
    return !pir_trim(rest).len || !pir_ends_with(line, '}') ||
           pir_span_find(line, "\"base_code\"") || pir_span_find(line, "\"program\"");
}

static const char *why_no_program(pir_span text)
{
    if (memmem(text.data, text.len, "\"base_code\"", strlen("\"base_code\"")))
        return "other text stands before the model's JSON; remove it";
    return "the input holds no program, which would start with '{' or an op";
}

static bool has_parts(const pir_log *log)
{
    for (size_t i = 0; i < pir_log_num_dumps(log); i++)
        if (!pir_log_dump(log, i)->complete && !pir_log_dump(log, i)->pass)
            return true;
    return false;
}

static pir_module *pick_dump(pir_source *source, const pir_log *log, int dump)
{
    size_t count = pir_log_num_dumps(log);
    size_t number = dump == PIR_LAST_DUMP ? count : (size_t)dump + (!dump && count == 1);
    if (number >= 1 && number <= count)
        return pir_log_parse(log, number - 1);
    if (!count)
        pir_report(source->ctx, PIR_ERROR, start_of(source), "%s",
                   why_no_program(source->quotable.text));
    else if (dump == PIR_ONLY_DUMP)
        pir_report(source->ctx, PIR_ERROR, start_of(source),
                   "this log holds %zu programs; pick one with pir-opt --dump=N or --dump=last%s",
                   count, has_parts(log) ? PIR_TRY_EXCERPT : "");
    else
        pir_report(source->ctx, PIR_ERROR, start_of(source),
                   "there is no dump %d: this log holds %zu program%s", dump, count,
                   pir_plural(count));
    pir_log_list_dumps(log);
    return NULL;
}

/* Only a program that was read has warnings. */
static void hold_back_errors(const pir_diagnostic *diagnostic, void *user)
{
    const pir_diversion *outer = user;
    if (diagnostic->severity == PIR_WARNING && outer->handler)
        outer->handler(diagnostic, outer->user);
}

/* Most input is one bare program, which needs no copy and no search for dumps. If it is not, it
 * may still be a log, so this fails only for lack of memory. */
static bool try_bare_program(pir_source *source, pir_module **module)
{
    pir_diversion diversion;
    diversion = pir_divert_diagnostics(source->ctx, hold_back_errors, &diversion);
    *module = pir_parse_text(source, lexer_for(source));
    return pir_end_diversion(&diversion);
}

static pir_module *parse_text_or_log(pir_source *source, int dump)
{
    pir_lexer lx = lexer_for(source);
    char first = pir_peek(&lx);
    bool wants_first = dump >= PIR_LAST_DUMP && dump <= 1;
    bool starts_with_op =
        first == '^' || (pir_accept(&lx, '(') && (pir_peek(&lx) == '%' || pir_peek(&lx) == ')'));
    pir_span first_line = pir_span_between(lx.p, pir_find(lx.p, lx.end, '\n'));
    starts_with_op &= !source->is_excerpt && !pir_is_wrapper(first_line);
    if (starts_with_op && dump == PIR_ONLY_DUMP)
        return pir_parse_text(source, lexer_for(source));

    bool may_be_bare = wants_first && !source->is_excerpt && (first == '{' || starts_with_op);
    pir_module *module = NULL;
    if (may_be_bare && !try_bare_program(source, &module))
        return NULL;
    pir_log *log = module ? NULL : pir_log_read(source);
    if (log && may_be_bare && !pir_log_num_dumps(log))
        module = pir_parse_text(source, lexer_for(source));
    else if (log)
        module = pick_dump(source, log, dump);
    pir_log_destroy(log);
    return module;
}

pir_module *pir_source_parse(pir_source *source, int dump)
{
    if (!pir_check_readable(source))
        return NULL;
    if (!pir_source_is_model(source)) {
        pir_module *module = parse_text_or_log(source, dump);
        if (module)
            pir_read_version_comment(module, source->quotable.text);
        return module;
    }
    if (dump <= 1)
        return pir_parse_json(source);
    pir_report(source->ctx, PIR_ERROR, start_of(source),
               "a model holds one program, so there are no more dumps to pick from");
    return NULL;
}

pir_module *pir_source_parse_named(pir_source *source, const char *name)
{
    if (!pir_check_readable(source))
        return NULL;
    if (pir_source_is_model(source)) {
        pir_report(source->ctx, PIR_ERROR, start_of(source),
                   "a model holds one program, so there are no dumps of passes to pick from");
        return NULL;
    }
    size_t index = 0;
    pir_log *log = pir_log_read(source);
    pir_module *module =
        log && pir_log_find_dump(log, name, &index) ? pir_log_parse(log, index) : NULL;
    pir_log_destroy(log);
    return module;
}

pir_module *pir_module_parse(pir_context *ctx, const char *text, size_t len)
{
    pir_source *source = pir_source_create(ctx, "<text>", text, len, 1);
    pir_module *module = source ? pir_source_parse(source, PIR_ONLY_DUMP) : NULL;
    pir_source_destroy(source);
    return module;
}
