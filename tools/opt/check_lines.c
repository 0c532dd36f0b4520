#include "opt/check_lines.h"

#include "opt/expected.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct test_line {
    part text;
    const run_line *owner; /* of an old check; NULL for a line that stays */
    uint32_t new_number;   /* its own, or that of the next line that stays */
} test_line;

/* New checks, which go before an old line. */
typedef struct block {
    part checks;
    const run_line *run;
    uint32_t before;
} block;

typedef struct layout {
    pir_context *ctx;
    const pir_source *test;
    const char *newline;
    test_line *lines; /* by number; an empty one follows the last */
    uint32_t num_lines;
    block *blocks;
    size_t num_blocks;
} layout;

/* Old checks */

/* Whether a prefix that ends at `p` starts a directive. */
static bool ends_directive(const char *p, const char *end)
{
    static const char *const suffixes[] = {"-NEXT", "-SAME", "-EMPTY", "-NOT", "-DAG", "-LABEL"};
    if (take(&p, end, "-COUNT-"))
        p = skip(p, end, "0123456789");
    for (size_t i = 0; i < PIR_COUNT_OF(suffixes); i++)
        if (take(&p, end, suffixes[i]))
            break;
    take(&p, end, "{LITERAL}");
    return take(&p, end, ":");
}

static const char *find_directive(part line, const char *prefix)
{
    for (const char *p = line.begin; (p = find(p, line.end, prefix)); p++) {
        bool in_word = p > line.begin && (isalnum((unsigned char)p[-1]) || strchr("-_", p[-1]));
        if (!in_word && ends_directive(p + strlen(prefix), line.end))
            return p;
    }
    return NULL;
}

/* FileCheck obeys a directive anywhere, but only a whole line can be replaced. */
static bool find_owner(const layout *l, test_line *line, const run_lines *runs)
{
    part t = line->text;
    const char *start = skip(t.begin, t.end, COMMENT_MARKS);
    const char *stray = NULL;
    for (const run_line *run = runs->items; run < runs->items + runs->count; run++) {
        const char *directive = find_directive(t, run->prefix);
        if (directive == start) {
            line->owner = run;
            return true;
        }
        if (directive && !find(t.begin, directive, "COM:") && !find(t.begin, directive, "RUN:"))
            stray = directive;
    }
    if (stray)
        pir_report(
            l->ctx, PIR_ERROR,
            (pir_location){pir_source_name(l->test), t.line, (uint32_t)(stray - t.begin) + 1},
            "this check shares its line with other text; give it a line of its own");
    return !stray;
}

static bool read_lines(layout *l, part rest, const run_lines *runs)
{
    for (part counted = rest; counted.begin < counted.end; l->num_lines++)
        take_line(&counted);
    l->lines = allocate(NULL, (size_t)l->num_lines + 2, sizeof *l->lines);
    for (uint32_t i = 1; i <= l->num_lines + 1; i++) {
        l->lines[i] = (test_line){take_line(&rest)};
        if (!find_owner(l, &l->lines[i], runs))
            return false;
    }
    l->newline = find(l->lines[1].text.begin, l->lines[1].text.end, "\r\n") ? "\r\n" : "\n";
    return true;
}

/* New checks */

/* They go where the first old one stood, or else under the last line of the part. */
static void add_block(layout *l, const run_line *run, part checks, part home)
{
    uint32_t before = home.line;
    while (home.begin < home.end) {
        part line = take_line(&home);
        if (l->lines[line.line].owner == run) {
            before = line.line;
            break;
        }
        if (skip(line.begin, line.end, " \t\r\n") < line.end)
            before = line.line + 1;
    }
    l->blocks = allocate(l->blocks, l->num_blocks + 1, sizeof *l->blocks);
    l->blocks[l->num_blocks++] = (block){checks, run, before};
}

static bool is_label(part line, const run_line *run)
{
    const char *p = line.begin;
    return take(&p, line.end, "// ") && take(&p, line.end, run->prefix) &&
           take(&p, line.end, LABEL_OF_PART);
}

/* Takes the checks of one part, which start with a label unless they are the first. */
static part take_checks(part *rest, const run_line *run, bool is_first)
{
    part front = *rest;
    if (!is_first)
        take_line(rest);
    for (part ahead = *rest; ahead.begin < ahead.end && !is_label(take_line(&ahead), run);)
        *rest = ahead;
    front.end = rest->begin;
    return front;
}

static void add_blocks(layout *l, const run_line *run, const text *checks, part whole)
{
    part rest = {checks->data, checks->data + checks->len};
    if (!run->reads_test || !strstr(checks->data, LABEL_OF_PART)) {
        add_block(l, run, rest, whole);
        return;
    }
    for (size_t count = 0; whole.begin < whole.end;) {
        part home = take_part(&whole, true);
        if (home.has_code)
            add_block(l, run, take_checks(&rest, run, count++ == 0), home);
    }
}

/* Writing */

/* Returns the number of lines. They take the old check's indentation, and the RUN line's marks. */
static uint32_t put_block(const layout *l, const block *b, text *out)
{
    const test_line *old = &l->lines[b->before];
    const char *indented = skip(old->text.begin, old->text.end, old->owner == b->run ? " \t" : "");
    part rest = {b->checks.begin, b->checks.end};
    while (rest.begin < rest.end) {
        part line = take_line(&rest);
        if (b->before > l->num_lines && out->data[out->len - 1] != '\n')
            append_string(out, l->newline);
        append_between(out, old->text.begin, indented);
        append_between(out, b->run->marks.begin, b->run->marks.end);
        append_between(out, line.begin + strlen("// "), line.end - 1);
        append_string(out, l->newline);
    }
    return rest.line;
}

/* Rewrites the `@+N` of each expected diagnostic whose line has moved nearer or further. */
static void put_line(const layout *l, const test_line *line, text *out)
{
    const char *done = line->text.begin;
    part comment = comment_of(line->text);
    for (designator d; take_designator(&comment, &d);) {
        long own = (long)line->text.line;
        if (d.offset <= -own || d.offset > (long)l->num_lines + 1 - own)
            continue;
        long offset = (long)l->lines[own + d.offset].new_number - (long)line->new_number;
        if (offset == d.offset)
            continue;
        char place[32];
        snprintf(place, sizeof place, "@%+ld", offset);
        append_between(out, done, d.place);
        append_string(out, place);
        done = d.place_end;
    }
    append_between(out, done, line->text.end);
}

/* Also sets the new numbers, which are right from the second call on. */
static void put_lines(layout *l, text *out)
{
    uint32_t number = 1;
    for (uint32_t i = 1; i <= l->num_lines + 1; i++) {
        for (const block *b = l->blocks; b < l->blocks + l->num_blocks; b++)
            if (b->before == i)
                number += put_block(l, b, out);
        l->lines[i].new_number = number;
        if (!l->lines[i].owner) {
            put_line(l, &l->lines[i], out);
            number++;
        }
    }
}

bool replace_checks(pir_context *ctx, const pir_source *test, const run_lines *runs,
                    const text *checks, text *out)
{
    layout l = {ctx, test};
    part whole = whole_of(test);
    append_string(out, take(&whole.begin, whole.end, BOM) ? BOM : "");
    bool ok = read_lines(&l, whole, runs);
    if (ok) {
        for (size_t i = 0; i < runs->count; i++)
            if (checks[i].len)
                add_blocks(&l, &runs->items[i], &checks[i], whole);
        size_t start = out->len;
        put_lines(&l, out);
        out->len = start;
        put_lines(&l, out);
    }
    free(l.lines);
    free(l.blocks);
    return ok;
}
