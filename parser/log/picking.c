#include "parser/log/picking.h"

#include "ir/diagnostic.h"
#include "parser/log/reader.h"

enum {
    MAX_DUMPS_LISTED = 100,
};

static const size_t last_run = SIZE_MAX;
static const char *const moments[] = {[PIR_DUMP_BEFORE] = "before", [PIR_DUMP_AFTER] = "after"};

typedef struct dump_name {
    pir_dump_moment moment;
    const char *pass;
    size_t run; /* from 1; 0 if none is given */
} dump_name;

static pir_location line_of(const pir_log *log, uint32_t line)
{
    return (pir_location){log->source->quotable.name, line, line ? 1 : 0};
}

#define REFUSE(log, ...)                                                                           \
    PIR_FAIL((log)->source->ctx, line_of(log, (log)->source->quotable.first_line), __VA_ARGS__)

static void note_rest(const pir_log *log, size_t count)
{
    if (count > MAX_DUMPS_LISTED)
        pir_report(log->source->ctx, PIR_NOTE, line_of(log, 0),
                   "and %zu more; --list-dumps shows all", count - MAX_DUMPS_LISTED);
}

void pir_log_list_dumps(const pir_log *log)
{
    for (size_t i = 0; i < log->dumps.count && i < MAX_DUMPS_LISTED; i++) {
        const pir_dump *dump = pir_log_dump(log, i);
        pir_report(log->source->ctx, PIR_NOTE, line_of(log, dump->line), "dump %zu: %s", i + 1,
                   dump->title[0] ? dump->title : "(no title)");
    }
    note_rest(log, log->dumps.count);
}

/* Returns 0 for anything but "last" or a number from 1. */
static size_t read_run(const char *text)
{
    if (strcmp(text, "last") == 0)
        return last_run;
    size_t digits = strspn(text, "0123456789");
    return text[digits] || digits > 9 ? 0 : strtoul(text, NULL, 10);
}

static bool read_name(const pir_log *log, const char *text, dump_name *name)
{
    pir_span rest = pir_span_of(text ? text : "");
    pir_span moment = pir_span_split(&rest, ':');
    pir_span pass = pir_span_split(&rest, ':');
    *name = (dump_name){.run = rest.len ? read_run(rest.data) : 0};
    for (pir_dump_moment m = PIR_DUMP_BEFORE; m <= PIR_DUMP_AFTER; m++)
        if (pir_span_is(moment, moments[m]))
            name->moment = m;
    if (!name->moment || !pass.len || (rest.len && !name->run))
        return PIR_FAIL(log->source->ctx, line_of(log, 0),
                        "a dump's name is before:PASS or after:PASS, and then perhaps :last or a "
                        "count from 1, such as :2; not '%s'",
                        text ? text : "");
    return (name->pass = pir_intern(log->source->ctx, pass)) != NULL;
}

/* Gives the pass the spelling that the log has, which is interned. */
static bool find_pass(const pir_log *log, dump_name *name)
{
    const char *longer = NULL;
    const char *nearest = NULL;
    size_t len = strlen(name->pass);
    for (size_t i = 0; i < log->dumps.count; i++) {
        const char *pass = pir_log_dump(log, i)->pass;
        if (pass == name->pass)
            return true;
        if (pass && strncmp(pass, name->pass, len) == 0 && strcmp(pass + len, "_pass") == 0)
            longer = pass;
        if (pass)
            nearest = pir_closer_word(name->pass, nearest, pass);
    }
    if (longer) {
        name->pass = longer;
        return true;
    }
    if (nearest)
        return REFUSE(log, "no dump is of the pass '%s'; did you mean '%s'?", name->pass, nearest);
    (void)REFUSE(log, "no dump is of the pass '%s'", name->pass);
    pir_log_list_dumps(log);
    return false;
}

static bool has_name(const pir_dump *dump, const dump_name *name)
{
    return dump->moment == name->moment && dump->pass == name->pass;
}

static void list_runs(const pir_log *log, const dump_name *name)
{
    size_t count = 0;
    for (size_t i = 0; i < log->dumps.count; i++) {
        const pir_dump *dump = pir_log_dump(log, i);
        if (has_name(dump, name) && ++count <= MAX_DUMPS_LISTED)
            pir_report(log->source->ctx, PIR_NOTE, line_of(log, dump->line),
                       "%s:%s:%zu is dump %zu, of %s", moments[name->moment], name->pass, count,
                       i + 1, dump->scope);
    }
    note_rest(log, count);
}

static bool refuse_run(const pir_log *log, const dump_name *name, size_t count)
{
    const char *moment = moments[name->moment];
    if (!count)
        return REFUSE(log, "this log has no dump %s %s, only %s it", moment, name->pass,
                      moments[name->moment == PIR_DUMP_AFTER ? PIR_DUMP_BEFORE : PIR_DUMP_AFTER]);
    (void)REFUSE(log, "this log has %zu dump%s %s %s; end the name in :last, or a count up to :%zu",
                 count, pir_plural(count), moment, name->pass, count);
    list_runs(log, name);
    return false;
}

bool pir_log_find_dump(const pir_log *log, const char *name, size_t *index)
{
    dump_name wanted;
    if (!read_name(log, name, &wanted) || !find_pass(log, &wanted))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < log->dumps.count; i++) {
        if (!has_name(pir_log_dump(log, i), &wanted))
            continue;
        *index = i;
        if (++count == wanted.run)
            return true;
    }
    bool is_found = wanted.run == last_run ? count > 0 : !wanted.run && count == 1;
    return is_found || refuse_run(log, &wanted, count);
}
