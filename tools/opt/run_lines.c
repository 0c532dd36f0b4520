#include "opt/run_lines.h"

#include "opt/settings.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    pir_context *ctx;
    const char *path;
    run_line *run;
    const char *p; /* in the command */
    const char *end;
} reader;

#define REFUSE(r, format, ...)                                                                     \
    (pir_report((r)->ctx, PIR_ERROR, (pir_location){(r)->path, (r)->run->line, 1},                 \
                "cannot follow this RUN line: " format, __VA_ARGS__),                              \
     false)

#define WANTED "the form is " TOOL_NAME " ARGUMENTS | FileCheck %s"

/* Words */

static void append_folder(text *word, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (slash)
        append_between(word, path, slash);
    else
        append_string(word, ".");
}

/* Any other % stays: %9 is a value, and %t can only name an output, which is not written. */
static void take_character(reader *r, text *word)
{
    if (take(&r->p, r->end, "%s"))
        append_string(word, r->path);
    else if (take(&r->p, r->end, "%S") || take(&r->p, r->end, "%p"))
        append_folder(word, r->path);
    else if (take(&r->p, r->end, "%%"))
        append_string(word, "%");
    else
        append(r->p++, 1, word);
}

static bool is_escape(const reader *r, char quote)
{
    return *r->p == '\\' && r->p[1] && (!quote || (quote == '"' && strchr("\"\\$`", r->p[1])));
}

static bool read_word(reader *r, text *word)
{
    char quote = 0;
    append_string(word, "");
    while (*r->p && (quote || !strchr(" \t|", *r->p))) {
        if (quote ? *r->p == quote : *r->p == '"' || *r->p == '\'') {
            quote = (char)(quote ^ *r->p++);
            continue;
        }
        if (is_escape(r, quote))
            r->p++;
        else if (quote != '\'' && strchr(quote ? "$`" : "$`;&<>()*?", *r->p))
            return REFUSE(r, "'%c' needs a shell; %s", *r->p, WANTED);
        take_character(r, word);
    }
    return !quote || REFUSE(r, "a %c is not closed", quote);
}

/* Reads up to a pipe. pir-opt takes a file as it takes standard input, so `<` may be dropped. */
static bool read_command(reader *r, bool may_redirect)
{
    word_list *words = &r->run->words;
    while (*(r->p = skip(r->p, r->end, " \t")) && *r->p != '|') {
        if (may_redirect && take(&r->p, r->end, "<"))
            continue;
        text word = {0};
        bool ok = read_word(r, &word);
        words->items = allocate(words->items, words->count + 1, sizeof *words->items);
        words->items[words->count++] = word.data;
        if (!ok)
            return false;
    }
    return true;
}

/* Commands */

static const char *program_name(const char *word)
{
    const char *slash = strrchr(word, '/');
    return slash ? slash + 1 : word + (*word == '%');
}

/* Returns the value of the option at `*i`, and moves past it, if it is this option. */
static const char *take_option(const word_list *words, size_t *i, const char *name)
{
    const char *p = words->items[*i];
    const char *end = p + strlen(p);
    if (!(take(&p, end, "--") || take(&p, end, "-")) || !take(&p, end, name))
        return NULL;
    if (*p)
        return *p == '=' ? p + 1 : NULL;
    return *i + 1 < words->count ? words->items[++*i] : NULL;
}

/* These leave alone what a pattern matches. */
static bool is_harmless(const char *word)
{
    static const char *const starts[] = {"-allow-empty", "-allow-unused-prefixes", "-color",
                                         "-dump-input",  "-enable-var-scope",      "-v"};
    word += strncmp(word, "--", 2) == 0;
    for (size_t i = 0; i < PIR_COUNT_OF(starts); i++)
        if (strncmp(word, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool read_filecheck(reader *r)
{
    run_line *run = r->run;
    bool checks_test = false;
    for (size_t i = run->num_words + 1; i < run->words.count; i++) {
        const char *word = run->words.items[i];
        const char *prefix = take_option(&run->words, &i, "check-prefix");
        if (prefix || (prefix = take_option(&run->words, &i, "check-prefixes"))) {
            if (run->prefix || strchr(prefix, ','))
                return REFUSE(r, "%s", "it has several check prefixes; give each RUN line one");
            run->prefix = prefix;
        } else if (strcmp(word, r->path) == 0) {
            checks_test = true;
        } else if (!is_harmless(word)) {
            return REFUSE(r, "generated checks do not suit FileCheck's argument '%s'", word);
        }
    }
    if (!run->prefix)
        run->prefix = "CHECK";
    return checks_test || REFUSE(r, "FileCheck is not given this file; %s", WANTED);
}

static bool read_pipeline(reader *r)
{
    run_line *run = r->run;
    if (strchr(r->p, '\r'))
        return REFUSE(r, "%s", "the lines end in CR alone; save the file with LF or CRLF");
    if (!read_command(r, true))
        return false;
    run->num_words = run->words.count;
    const char *first = run->num_words ? run->words.items[0] : "";
    if (strcmp(program_name(first), TOOL_NAME) != 0)
        return REFUSE(r, "it starts with '%s'; %s", first, WANTED);
    for (size_t i = 1; i < run->num_words; i++)
        run->reads_test |= strcmp(run->words.items[i], r->path) == 0;
    if (take(&r->p, r->end, "|") && !read_command(r, false))
        return false;
    const char *second = run->words.count > run->num_words ? run->words.items[run->num_words] : "";
    if (*r->p || strncmp(program_name(second), "FileCheck", strlen("FileCheck")) != 0)
        return REFUSE(r, "it is not one pipe into FileCheck; %s", WANTED);
    return read_filecheck(r);
}

/* Lines */

static part marks_before(const char *p, const char *keyword)
{
    static const char usual[] = "// ";
    take(&p, keyword, BOM);
    if (skip(p, keyword, COMMENT_MARKS) < keyword)
        return (part){usual, usual + strlen(usual)};
    return (part){skip(p, keyword, " \t"), keyword};
}

/* Returns whether the command goes on in the next RUN line. */
static bool append_piece(text *command, const char *p, const char *end)
{
    while (end > p && strchr(" \t\r\n", end[-1]))
        end--;
    bool goes_on = end > p && end[-1] == '\\';
    append_between(command, p, end - goes_on);
    return goes_on;
}

/* Takes the next command off the front of `rest`, and returns whether it is whole. */
static bool take_command(part *rest, run_line *run, text *command)
{
    append_string(command, "");
    while (rest->begin < rest->end) {
        part line = take_line(rest);
        const char *keyword = find(line.begin, line.end, "RUN:");
        if (keyword && !run->line) {
            run->line = line.line;
            run->marks = marks_before(line.begin, keyword);
        }
        if (keyword && !append_piece(command, keyword + strlen("RUN:"), line.end))
            return true;
    }
    return !run->line;
}

bool read_run_lines(pir_context *ctx, const pir_source *test, run_lines *lines)
{
    bool ok = true;
    for (part rest = whole_of(test); ok && rest.begin < rest.end;) {
        run_line run = {0};
        text command = {0};
        reader r = {ctx, pir_source_name(test), &run};
        ok = take_command(&rest, &run, &command) ||
             REFUSE(&r, "%s", "it ends in \\, and no other follows");
        if (ok && strstr(command.data, "FileCheck")) {
            r.p = command.data;
            r.end = r.p + strlen(r.p);
            ok = read_pipeline(&r);
            lines->items = allocate(lines->items, lines->count + 1, sizeof *lines->items);
            lines->items[lines->count++] = run;
        }
        free(command.data);
    }
    if (ok && !lines->count)
        pir_report(ctx, PIR_ERROR, (pir_location){pir_source_name(test), 1, 1}, "%s",
                   "there is no line to follow, such as // RUN: " TOOL_NAME " %s | FileCheck %s");
    return ok && lines->count;
}

void free_run_lines(run_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        word_list *words = &lines->items[i].words;
        while (words->count)
            free(words->items[--words->count]);
        free(words->items);
    }
    free(lines->items);
}
