/* Turns a program's text into FileCheck lines: one for each line, with no room between them. */
#include "ir/diagnostic.h"
#include "pirkit/ops.h"
#include "printer/attr_text.h"
#include "printer/pattern.h"
#include "printer/text.h"
#include "support/map.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* A name such as relu_2. In lower case, its definition cannot pass for a directive. */
typedef struct variable {
    const char *stem; /* NULL until it is defined */
    uint32_t number;
    bool shows_number;
} variable;

typedef struct checker {
    pir_buffer out;
    pir_print_options print;
    pir_check_options options;
    pir_buffer text;
    pir_marks marks;
    size_t next_mark;
    variable *variables; /* by value index */
    pir_map stems;       /* to the latest variable with each */
    pir_buffer scratch;
} checker;

static pir_span scratch_text(const checker *c)
{
    return (pir_span){c->scratch.data, c->scratch.len};
}

/* Values */

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* An input's name, an op's without its dialect, or the word in %arg_0 and %stack_0. */
static pir_span stem_of(const pir_value *value, pir_span word)
{
    const pir_op *op = pir_defining_op(value);
    if (word.len)
        return (pir_span){word.data, word.len - 1};
    if (pir_op_is_a(op, PIR_INPUT) && pir_op_bound_name(op))
        return pir_span_of(pir_op_bound_name(op));
    const char *dot = strrchr(op->info->name.data, '.');
    return dot ? pir_span_of(dot + 1) : op->info->name;
}

static void put_identifier(pir_buffer *out, pir_span name)
{
    if (!name.len || !is_one_of(name.data[0], LETTERS))
        pir_put_char(out, 'v');
    for (size_t i = 0; i < name.len; i++)
        pir_put_char(out,
                     (char)(is_one_of(name.data[i], LETTERS DIGITS) ? name.data[i] | ' ' : '_'));
}

/* The first x_1 is x_1_0, since the second x is x_1. */
static bool ends_in_number(pir_span stem)
{
    const char *last = strrchr(stem.data, '_');
    return last && last[1] && !last[1 + strspn(last + 1, DIGITS)];
}

static bool define(checker *c, variable *v, pir_span name)
{
    c->scratch.len = 0;
    put_identifier(&c->scratch, name);
    pir_map_entry *entry =
        c->scratch.failed ? NULL : pir_map_entry_for(c->out.ctx, &c->stems, scratch_text(c));
    if (!entry)
        return false;
    const variable *latest = entry->value;
    *v = (variable){entry->key.data, latest ? latest->number + 1 : 0,
                    latest || ends_in_number(entry->key)};
    entry->value = v;
    return true;
}

static void put_value(checker *c, const pir_value *value, pir_span text)
{
    if (!value || (value->is_arg && pir_as_arg(value)->keyword)) {
        pir_put_literal(&c->out, text);
        return;
    }
    pir_span word = {text.data + 1, strcspn(text.data + 1, DIGITS)};
    variable *v = &c->variables[value->index];
    bool is_new = !v->stem;
    if (is_new && !define(c, v, stem_of(value, word))) {
        c->out.failed = true;
        return;
    }
    pir_put_format(&c->out, "%%[[%s", v->stem);
    if (v->shows_number)
        pir_put_format(&c->out, "_%u", v->number);
    if (is_new)
        pir_put_format(&c->out, ":%.*s[0-9]+", PIR_SPAN_ARGS(word));
    pir_put(&c->out, "]]");
}

/* Attributes */

static bool is_listed(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool is_all_false(const pir_attr *attr)
{
    for (size_t i = 0; attr->kind == PIR_ATTR_ARRAY && i < attr->size; i++)
        if (!is_all_false(attr->items[i]))
            return false;
    return attr->kind == PIR_ATTR_ARRAY || (attr->kind == PIR_ATTR_BOOL && !attr->integer);
}

static bool is_usual_place(const pir_attr *attr)
{
    return attr->kind == PIR_ATTR_PLACE &&
           (pir_span_is(pir_attr_span(attr), "Place(cpu)") ||
            pir_span_starts_with(pir_attr_span(attr), "Place(undefined"));
}

static bool is_noise(const checker *c, const char *name, const pir_attr *attr)
{
    static const char *const noise[] = {"is_distributed", "is_parameter",  "need_clip",
                                        "op_callstack",   "origin_id",     "stop_gradient",
                                        "struct_name",    "sym_shape_str", "trainable"};
    if (is_listed(name, c->print.hidden_attrs, c->print.num_hidden_attrs))
        return true;
    if (is_listed(name, c->options.kept_attrs, c->options.num_kept_attrs))
        return false;
    return is_listed(name, noise, PIR_COUNT_OF(noise)) ||
           (strcmp(name, "place") == 0 && is_usual_place(attr)) ||
           (strcmp(name, "persistable") == 0 && is_all_false(attr));
}

/* Returns whether the value's last character ends it, as that of [1] does and that of 1 not. */
static bool put_entry(checker *c, const char *name, const pir_attr *attr)
{
    c->scratch.len = 0;
    pir_put_format(&c->scratch, "%s:", name);
    pir_put_attr(&c->scratch, attr, c->print.paddle_floats);
    pir_put_literal(&c->out, scratch_text(c));
    return !c->scratch.failed && is_one_of(c->scratch.data[c->scratch.len - 1], "\"])");
}

/* Each run of noise becomes a gap, which matches its absence too. */
static void put_attrs(checker *c, pir_attrs attrs)
{
    bool has_begun = false;
    bool in_noise = false;
    bool is_closed = false;
    pir_put_char(&c->out, ' ');
    for (size_t i = 0; i < attrs.dict->count; i++) {
        pir_named_attr entry = attrs.dict->entries[i];
        const pir_attr *attr = entry.value ? entry.value : attrs.name_attr;
        bool follows_noise = in_noise;
        if ((in_noise = is_noise(c, entry.name, attr)))
            continue;
        pir_put(&c->out, has_begun ? "," : follows_noise ? "" : "{");
        if (follows_noise)
            pir_put_gap(&c->out);
        is_closed = put_entry(c, entry.name, attr);
        has_begun = true;
    }
    if (in_noise)
        pir_put_regex(&c->out, is_closed || !has_begun ? ".*" : "(,.*)?");
    pir_put(&c->out, has_begun ? "}" : in_noise ? "" : "{}");
}

/* Lines */

/* An argument or the result of a loop shows its type only where it is used. */
static bool repeats_types(const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && (operand->is_arg || pir_op_has(pir_defining_op(operand), PIR_LOOP)))
            return false;
    }
    return op->num_operands > 0;
}

static pir_span text_between(const checker *c, size_t begin, size_t end)
{
    return (pir_span){c->text.data + begin, end - begin};
}

static void put_mark(checker *c, const pir_mark *mark)
{
    pir_span text = text_between(c, mark->range.begin, mark->range.end);
    switch (mark->kind) {
    case PIR_MARK_VALUE:
        put_value(c, mark->value, text);
        break;
    case PIR_MARK_OP_ATTRS:
        put_attrs(c, mark->op->attrs);
        break;
    case PIR_MARK_ARG_ATTRS:
        put_attrs(c, (pir_attrs){pir_as_arg(mark->value)->attrs});
        break;
    case PIR_MARK_ID:
        pir_put_regex(&c->out, "[^(]*");
        break;
    case PIR_MARK_OPERAND_TYPES:
        if (!repeats_types(mark->op))
            pir_put_literal(&c->out, text);
        else if (!pir_ends_in_gap(&c->out))
            pir_put(&c->out, " {{.*}}");
        break;
    case PIR_MARK_TRAILER:
        pir_put(&c->out, " {{.+}}");
        break;
    }
}

/* Returns where the next line starts. A newline inside a mark ends no line. */
static size_t put_rest_of_line(checker *c, size_t at)
{
    for (;;) {
        const pir_mark *mark = c->next_mark < c->marks.count ? &c->marks.items[c->next_mark] : NULL;
        pir_span plain = text_between(c, at, mark ? mark->range.begin : c->text.len);
        pir_span rest = plain;
        pir_span line = pir_span_split(&rest, '\n');
        pir_put_literal(&c->out, line);
        if (!mark || line.len < plain.len)
            return at + line.len + 1;
        put_mark(c, mark);
        at = mark->range.end;
        c->next_mark++;
    }
}

static size_t put_line(checker *c, size_t at)
{
    size_t indent = strspn(c->text.data + at, " ") / 4 * 4;
    char first = c->text.data[at + indent];
    const char *suffix = !at ? ":      " : first == '\n' ? "-EMPTY:" : "-NEXT: ";
    pir_put_format(&c->out, "// %s%s", c->options.prefix, suffix);
    pir_put_repeated(&c->out, ' ', indent / 2);
    /* Otherwise a region's brace would match the attributes of an op that should not be there. */
    if (first == '{' || first == '}')
        pir_put_regex(&c->out, indent ? "^ *" : "^");
    at = put_rest_of_line(c, at + indent);
    while (c->out.len && c->out.data[c->out.len - 1] == ' ')
        c->out.len--;
    pir_put_char(&c->out, '\n');
    return at;
}

static bool put_checks(checker *c, const pir_module *module)
{
    pir_put_marked_module(&c->text, module, &c->print, &c->marks);
    if (!pir_buffer_finish(&c->text) ||
        !(c->variables = pir_alloc(module->ctx, module->value_limit, sizeof *c->variables)))
        return false;
    for (size_t at = 0; at < c->text.len && !c->out.failed;)
        at = put_line(c, at);
    return !c->scratch.failed && pir_buffer_finish(&c->out);
}

static bool check_prefix(pir_context *ctx, const char *prefix)
{
    return (is_one_of(prefix[0], LETTERS) && !prefix[strspn(prefix, LETTERS DIGITS "-_")]) ||
           PIR_FAIL(ctx, PIR_NOWHERE,
                    "a check prefix is a letter and then letters, digits, '-' and '_', not '%s'",
                    prefix);
}

bool pir_module_write_checks(const pir_module *module, const pir_print_options *print,
                             const pir_check_options *options, pir_write_fn *write, void *user)
{
    if (!module)
        return false;
    pir_context *ctx = module->ctx;
    checker c = {.out.ctx = ctx, .text.ctx = ctx, .scratch.ctx = ctx};
    if (print)
        c.print = *print;
    if (options)
        c.options = *options;
    if (!c.options.prefix)
        c.options.prefix = "CHECK";
    bool ok = check_prefix(ctx, c.options.prefix) && put_checks(&c, module) &&
              write(c.out.data, c.out.len, user);
    pir_buffer_free(&c.out);
    pir_buffer_free(&c.text);
    pir_buffer_free(&c.scratch);
    pir_map_free(&c.stems);
    free(c.marks.items);
    free(c.variables);
    return ok;
}
