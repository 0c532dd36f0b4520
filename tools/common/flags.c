#include "common/cli.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_LONG_FLAG = 256,
    HELP = -2,
    VERSION = -3,
    HELP_COLUMN = 28,
    MAX_FLAGS = 64,
};

void usage_error(const char *tool_name, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: error: ", tool_name);
    vfprintf(stderr, format, args);
    fprintf(stderr, "\nTry '%s --help'.\n", tool_name);
    va_end(args);
    exit(EXIT_USAGE);
}

bool read_integer(const char *text, long long *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end > text && !*end && !errno;
}

void read_dump(const char *tool_name, const char *text, pir_load_options *load)
{
    long long number = 0;
    if (!text || strchr(text, ':'))
        load->dump_name = text;
    else if (strcmp(text, "last") == 0)
        load->dump = PIR_LAST_DUMP;
    else if (read_integer(text, &number) && number >= 1 && number <= INT_MAX)
        load->dump = (int)number;
    else
        usage_error(tool_name,
                    "--dump takes a number from 1, last, before:PASS or after:PASS, not '%s'",
                    text);
}

static bool is_short(const flag *f)
{
    return f->kind != FLAG_HEADING && !f->name[1];
}

static void print_help(const tool *t)
{
    fputs(t->usage, stdout);
    for (const flag *f = t->flags; f < t->flags + t->num_flags; f++) {
        if (f->kind == FLAG_HEADING) {
            printf("\n%s:\n", f->name);
            continue;
        }
        const char *joint = !f->value || f->kind == FLAG_LEVEL ? "" : is_short(f) ? " " : "=";
        int width = printf("  %s%s%s%s", is_short(f) ? "-" : "--", f->name, joint,
                           f->value ? f->value : "");
        printf("%*s%s\n", width < HELP_COLUMN - 1 ? HELP_COLUMN - width : 2, "", f->help);
    }
    printf("\nAbout:\n  %-*sshow this text\n  %-*sshow the version\n\nExamples:\n%s",
           HELP_COLUMN - 2, "--help", HELP_COLUMN - 2, "--version", t->examples);
}

static void add_word(word_list *list, const char *prefix, const char *word, size_t len)
{
    size_t size = strlen(prefix) + len + 1;
    list->items = allocate(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count] = allocate(NULL, size, 1);
    snprintf(list->items[list->count++], size, "%s%s", prefix, word);
}

static void set_flag(const flag *f, const char *value)
{
    if (f->kind == FLAG_SWITCH) {
        *(bool *)f->target = true;
    } else if (f->kind == FLAG_TEXT) {
        *(const char **)f->target = value;
    } else if (f->kind == FLAG_WHOLE) {
        char prefix[100];
        snprintf(prefix, sizeof prefix, "--%s=", f->name);
        add_word(f->target, prefix, value, strlen(value));
    } else if (f->kind != FLAG_LIST) {
        add_word(f->target, f->kind == FLAG_LEVEL ? f->name : "", value, strlen(value));
    } else {
        do
            add_word(f->target, "", value, strcspn(value, ","));
        while ((value = strchr(value, ',')) && value++);
    }
}

static _Noreturn void refuse_flag(const tool *t, const char *word, int letter)
{
    char name[100];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const char *nearest = pir_closer_word(name, pir_closer_word(name, NULL, "help"), "version");
    for (const flag *f = t->flags; f < t->flags + t->num_flags; f++)
        if (f->kind != FLAG_HEADING && !is_short(f))
            nearest = pir_closer_word(name, nearest, f->name);
    if (letter >= FIRST_LONG_FLAG)
        usage_error(t->name, "--%s takes no value", name);
    if (nearest)
        usage_error(t->name, "there is no option %s; did you mean --%s?", word, nearest);
    usage_error(t->name, "there is no option %s", word);
}

static const flag *flag_for(const tool *t, int code)
{
    for (size_t i = 0; i < t->num_flags; i++)
        if (code == (is_short(&t->flags[i]) ? t->flags[i].name[0] : FIRST_LONG_FLAG + (int)i))
            return &t->flags[i];
    return NULL;
}

static void describe_flags(const tool *t, struct option *longs, char *shorts)
{
    *longs++ = (struct option){"help", no_argument, NULL, HELP};
    *longs++ = (struct option){"version", no_argument, NULL, VERSION};
    shorts = stpcpy(shorts, ":h");
    for (size_t i = 0; i < t->num_flags; i++) {
        const flag *f = &t->flags[i];
        if (is_short(f))
            shorts = stpcpy(stpcpy(shorts, f->name), f->kind == FLAG_LEVEL ? "::" : ":");
        else if (f->kind != FLAG_HEADING)
            *longs++ =
                (struct option){f->name, f->kind != FLAG_SWITCH, NULL, FIRST_LONG_FLAG + (int)i};
    }
}

int read_flags(const tool *t, int argc, char **argv)
{
    struct option longs[MAX_FLAGS] = {0};
    char shorts[MAX_FLAGS] = {0};
    describe_flags(t, longs, shorts);
    /* As with mlir-opt, a long option may have one dash. */
    for (int code; (code = getopt_long_only(argc, argv, shorts, longs, NULL)) != -1;) {
        const flag *f = flag_for(t, code);
        if (code == HELP || code == 'h')
            print_help(t);
        else if (code == VERSION)
            printf("%s (pirkit) %s\n", t->name, PIR_VERSION);
        else if (code == ':')
            usage_error(t->name, "%s needs a value", argv[optind - 1]);
        else if (!f)
            refuse_flag(t, argv[optind - 1], optopt);
        if (!f)
            exit(EXIT_SUCCESS);
        set_flag(f, optarg ? optarg : "");
    }
    return optind;
}

void free_flags(const tool *t)
{
    for (const flag *f = t->flags; f < t->flags + t->num_flags; f++) {
        word_list *list = f->kind >= FLAG_REPEAT ? f->target : NULL;
        if (!list)
            continue;
        while (list->count)
            free(list->items[--list->count]);
        free(list->items);
        list->items = NULL;
    }
}
