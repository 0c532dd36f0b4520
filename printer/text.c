/* Prints programs in Paddle 3's spelling. */
#include "printer/text.h"

#include "ir/numbering.h"
#include "printer/attr_text.h"

enum {
    PUNCTUATION = 40, /* is enough for that of an op or an operand, and for its number */
};

/* A dictionary's text in the cache, in two parts around its name attribute. */
typedef struct dict_text {
    size_t begin;
    size_t name_attr; /* 0 if no name attribute is shown */
    size_t end;       /* 0 until it has been printed */
} dict_text;

typedef struct printer {
    pir_buffer *out;
    const pir_module *module;
    pir_print_options options;
    pir_text_range *ranges;
    pir_marks *marks;
    pir_numbering numbering;
    bool is_numbered; /* in advance; otherwise as it goes */
    pir_buffer cache;
    dict_text *dicts; /* by dictionary index */
    int depth;
    bool takes_shortcut;
    const pir_attr *quoteless; /* the last name attribute that it took */
} printer;

static void put_indent(printer *p)
{
    for (int i = 0; i < p->depth; i++)
        pir_put(p->out, "    ");
}

/* Marks the text from `begin` on. */
static void add_mark(printer *p, size_t begin, pir_mark mark)
{
    mark.range = (pir_text_range){begin, p->out->len};
    p->out->failed |= !PIR_PUSH(p->module->ctx, p->marks, mark);
}

static void put_marked_value(printer *p, const pir_value *value)
{
    size_t begin = p->out->len;
    pir_put_value(p->out, &p->numbering, value);
    add_mark(p, begin, (pir_mark){PIR_MARK_VALUE, .value = value});
}

static inline void put_value(printer *p, const pir_value *value)
{
    if (p->marks)
        put_marked_value(p, value);
    else
        pir_put_value(p->out, &p->numbering, value);
}

/* Paddle never prints the first two, so in text input their author wants them. */
static bool is_hidden(const printer *p, const char *name)
{
    if (p->module->provenance.format_version &&
        (strcmp(name, "op_callstack") == 0 || strcmp(name, "sym_shape_str") == 0))
        return true;
    for (size_t i = 0; i < p->options.num_hidden_attrs; i++)
        if (strcmp(name, p->options.hidden_attrs[i]) == 0)
            return true;
    return false;
}

static void cache_dict(printer *p, const pir_dict *dict, dict_text *text)
{
    const char *separator = "";
    text->begin = p->cache.len;
    pir_put_char(&p->cache, '{');
    for (size_t i = 0; i < dict->count; i++) {
        pir_named_attr entry = dict->entries[i];
        if (is_hidden(p, entry.name))
            continue;
        pir_put(&p->cache, separator);
        pir_put(&p->cache, entry.name);
        pir_put_char(&p->cache, ':');
        if (entry.value)
            pir_put_attr(&p->cache, entry.value, p->options.paddle_floats);
        else
            text->name_attr = p->cache.len;
        separator = ",";
    }
    pir_put_char(&p->cache, '}');
    text->end = p->cache.len;
}

static void put_attrs(printer *p, pir_attrs attrs)
{
    dict_text *text = &p->dicts[attrs.dict->index];
    if (!text->end)
        cache_dict(p, attrs.dict, text);
    if (p->cache.failed)
        return;
    size_t from = text->begin;
    pir_put_char(p->out, ' ');
    if (text->name_attr) {
        pir_put_bytes(p->out, p->cache.data + from, text->name_attr - from);
        pir_put_attr(p->out, attrs.name_attr, false);
        from = text->name_attr;
    }
    pir_put_bytes(p->out, p->cache.data + from, text->end - from);
}

static void put_op_attrs(printer *p, const pir_op *op)
{
    size_t begin = p->out->len;
    put_attrs(p, op->attrs);
    if (p->marks)
        add_mark(p, begin, (pir_mark){PIR_MARK_OP_ATTRS, .op = op});
}

static void put_arg_attrs(printer *p, const pir_value *arg)
{
    if (!pir_as_arg(arg)->attrs) {
        pir_put(p->out, " {}");
        return;
    }
    size_t begin = p->out->len;
    put_attrs(p, (pir_attrs){pir_as_arg(arg)->attrs});
    if (p->marks)
        add_mark(p, begin, (pir_mark){PIR_MARK_ARG_ATTRS, .value = arg});
}

/* The first mention of a block argument carries its attributes. */
static inline void put_mention(printer *p, const pir_value *value)
{
    bool is_first = value && value->is_arg && pir_number_arg(&p->numbering, value);
    put_value(p, value);
    if (is_first)
        put_arg_attrs(p, value);
}

static void put_comma(printer *p, bool wanted)
{
    if (wanted)
        pir_put(p->out, ", ");
}

static inline void put_operands(printer *p, const pir_op *op, size_t first)
{
    const pir_use *uses = pir_operand_use(op, 0);
    for (size_t i = first; i < op->num_operands; i++) {
        put_comma(p, i > first);
        put_mention(p, uses[i].value);
    }
}

static void put_operand_types(printer *p, const pir_op *op)
{
    const pir_use *uses = pir_operand_use(op, 0);
    size_t begin = p->out->len;
    pir_put(p->out, " : (");
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = uses[i].value;
        put_comma(p, i > 0);
        pir_put_span(p->out, operand ? operand->type->text : pir_span_of("<<NULL TYPE>>"));
    }
    pir_put_char(p->out, ')');
    if (p->marks)
        add_mark(p, begin, (pir_mark){PIR_MARK_OPERAND_TYPES, .op = op});
}

static void put_result_types(printer *p, const pir_op *op)
{
    pir_put(p->out, " -> ");
    for (size_t i = 0; i < op->num_results; i++) {
        put_comma(p, i > 0);
        pir_put_span(p->out, pir_result(op, i)->type->text);
    }
}

static void put_results_and_name(printer *p, const pir_op *op)
{
    if (!p->is_numbered)
        pir_number_results(&p->numbering, op);
    pir_put_char(p->out, '(');
    for (size_t i = 0; i < op->num_results; i++) {
        put_comma(p, i > 0);
        put_value(p, pir_result(op, i));
    }
    pir_put(p->out, ") = \"");
    pir_put_span(p->out, op->info->name);
    pir_put_char(p->out, '"');
}

/* Where the input had none, ids count ops as they were created, after any that it had. */
static void put_id(printer *p, const pir_op *op)
{
    int64_t id = op->has_extra ? pir_extra(op)->id : -1;
    if (id < 0 && p->options.ids)
        id = (p->module->last_id < 0 ? 1 : PIR_MAX_VALUES) + (int64_t)op->index;
    if (id < 0)
        return;
    size_t begin = p->out->len;
    pir_put_format(p->out, " [id:%lld]", (long long)id);
    if (p->marks)
        add_mark(p, begin, (pir_mark){PIR_MARK_ID});
}

static void put_trailer(printer *p, pir_span trailer)
{
    size_t begin = p->out->len;
    pir_put_char(p->out, ' ');
    pir_put_span(p->out, trailer);
    if (p->marks)
        add_mark(p, begin, (pir_mark){PIR_MARK_TRAILER});
}

/* That form has room for one block in each region, and needs a region. */
static bool is_short_form(const pir_op *op)
{
    if (!pir_num_regions(op) || !(pir_extra(op)->short_form || pir_op_has(op, PIR_SHORT_FORM)))
        return false;
    for (size_t i = 0; i < pir_num_regions(op); i++)
        if (pir_op_region(op, i)->first != pir_op_region(op, i)->last)
            return false;
    return true;
}

static void put_head(printer *p, const pir_op *op)
{
    put_results_and_name(p, op);
    if (pir_has_loop_form(op)) {
        pir_put(p->out, " (cond=");
        put_mention(p, pir_operand(op, 0));
        pir_put(p->out, ", inputs=");
        put_operands(p, op, 1);
        pir_put_char(p->out, ')');
        return;
    }
    put_id(p, op);
    pir_put(p->out, " (");
    put_operands(p, op, 0);
    pir_put_char(p->out, ')');
    if (!op->has_extra || !pir_extra(op)->omits_attrs || op->attrs.dict->count)
        put_op_attrs(p, op);
    if (!is_short_form(op))
        put_operand_types(p, op);
    put_result_types(p, op);
}

static void put_keyword_args(printer *p, const pir_block *block)
{
    bool any = false;
    for (size_t i = 0; i < block->num_args; i++) {
        if (!pir_as_arg(block->args[i])->keyword)
            continue;
        if (!any) {
            put_indent(p);
            pir_put(p->out, "^kw:\n");
        }
        any = true;
        put_indent(p);
        pir_put(p->out, "    ");
        pir_put_value(p->out, &p->numbering, block->args[i]);
        put_arg_attrs(p, block->args[i]);
        pir_put_char(p->out, '\n');
    }
}

static void put_op(printer *p, const pir_op *op);

/* Puts what follows a block's opening line, up to its closing brace. `block` may be NULL. */
static void put_block_rest(printer *p, const pir_block *block)
{
    p->depth++;
    if (block) {
        put_keyword_args(p, block);
        for (const pir_op *op = block->first; op && !p->out->failed; op = pir_next(op))
            put_op(p, op);
    }
    p->depth--;
    put_indent(p);
    pir_put_char(p->out, '}');
}

static void put_loop_body(printer *p, const pir_block *body)
{
    pir_put(p->out, " { \n");
    put_indent(p);
    pir_put_char(p->out, '^');
    for (size_t i = 0; i < body->num_args; i++) {
        put_comma(p, i > 0);
        put_mention(p, body->args[i]);
    }
    pir_put_char(p->out, '\n');
    put_block_rest(p, body);
}

static void put_regions(printer *p, const pir_op *op)
{
    if (pir_has_loop_form(op)) {
        put_loop_body(p, pir_op_block_from(op, 0));
    } else if (is_short_form(op)) {
        for (size_t i = 0; i < pir_num_regions(op); i++) {
            pir_put(p->out, i ? " else {\n" : " {\n");
            put_block_rest(p, pir_op_region(op, i)->first);
        }
    } else if (pir_op_block_from(op, 0)) {
        pir_put_char(p->out, '\n');
        PIR_EACH_BLOCK (block, op) {
            put_indent(p);
            pir_put(p->out, "{\n");
            put_block_rest(p, block);
            pir_put_char(p->out, '\n');
        }
    }
}

/* Whether its name is a bare number. */
static inline bool is_plain_value(const pir_value *value)
{
    return value && !value->is_arg && !pir_op_has(pir_defining_op(value), PIR_NUMBERED_BY_NAME);
}

static inline char *write_span(char *to, pir_span text)
{
    return pir_copy_bytes(to, text.data, text.len);
}

static inline char *write_text(char *to, const char *literal)
{
    return write_span(to, pir_span_of(literal));
}

/* A short cut for the commonest op, which asks for room once and then gives what put_head would. */
static bool put_plain_head(printer *p, const pir_op *op)
{
    const dict_text *attrs = &p->dicts[op->attrs.dict->index];
    if (op->has_extra || op->num_results != 1 || !attrs->end || !is_plain_value(pir_result(op, 0)))
        return false;
    const pir_use *uses = pir_operand_use(op, 0);
    const pir_attr *name_attr = attrs->name_attr ? op->attrs.name_attr : NULL;
    pir_span name = name_attr ? (pir_span){name_attr->text, name_attr->size} : pir_span_of("");
    size_t room = PUNCTUATION + op->info->name.len + attrs->end - attrs->begin + name.len +
                  pir_result(op, 0)->type->text.len;
    for (size_t i = 0; i < op->num_operands; i++) {
        if (!is_plain_value(uses[i].value))
            return false;
        room += PUNCTUATION + uses[i].value->type->text.len;
    }
    if ((name_attr != p->quoteless && memchr(name.data, '"', name.len)) || p->cache.failed ||
        !pir_has_room(p->out, room))
        return false;
    p->quoteless = name_attr;

    uint32_t *numbers = p->numbering.numbers;
    numbers[pir_result(op, 0)->index] = ++p->numbering.num_results;
    char *to = write_text(p->out->data + p->out->len, "(%");
    to = write_text(pir_write_short(to, p->numbering.num_results - 1), ") = \"");
    to = write_text(write_span(to, op->info->name), "\" (");
    for (size_t i = 0; i < op->num_operands; i++) {
        to = i ? write_text(to, ", %") : write_text(to, "%");
        to = pir_write_short(to, numbers[uses[i].value->index] - 1);
    }
    size_t gap = name_attr ? attrs->name_attr : attrs->end;
    to = pir_copy_bytes(write_text(to, ") "), p->cache.data + attrs->begin, gap - attrs->begin);
    if (name_attr)
        to = write_text(write_span(write_text(to, "\""), name), "\"");
    to = write_text(pir_copy_bytes(to, p->cache.data + gap, attrs->end - gap), " : (");
    for (size_t i = 0; i < op->num_operands; i++)
        to = write_span(i ? write_text(to, ", ") : to, uses[i].value->type->text);
    to = write_span(write_text(to, ") -> "), pir_result(op, 0)->type->text);
    p->out->len = (size_t)(to - p->out->data);
    return true;
}

static void put_op(printer *p, const pir_op *op)
{
    put_indent(p);
    size_t begin = p->out->len;
    if (!p->takes_shortcut || !put_plain_head(p, op))
        put_head(p, op);
    if (p->ranges)
        p->ranges[op->index] = (pir_text_range){begin, p->out->len};
    if (op->has_extra) {
        put_regions(p, op);
        if (pir_extra(op)->trailer.len)
            put_trailer(p, pir_extra(op)->trailer);
    }
    pir_put_char(p->out, '\n');
}

static bool start(printer *p, const pir_print_options *options)
{
    pir_context *ctx = p->cache.ctx = p->module->ctx;
    if (options)
        p->options = *options;
    p->dicts = pir_alloc(ctx, ctx->num_dicts, sizeof *p->dicts);
    return p->dicts && (p->is_numbered ? pir_numbering_of(&p->numbering, p->module)
                                       : pir_numbering_start(&p->numbering, p->module));
}

static void finish(printer *p, bool was_started)
{
    p->out->failed |= !was_started || p->cache.failed;
    pir_numbering_free(&p->numbering);
    pir_buffer_free(&p->cache);
    free(p->dicts);
}

/* In a module that does not verify, a use may come before its definition. */
static void number_results_ahead(printer *p)
{
    pir_numbering ahead = p->numbering;
    PIR_EACH_NESTED_OP (op, p->module)
        pir_number_results(&ahead, op);
}

static void put_module(printer *p, const pir_print_options *options)
{
    bool ready = start(p, options);
    if (ready) {
        p->takes_shortcut = p->module->is_verified && !p->marks && !p->options.ids &&
                            p->module->value_limit < PIR_SHORT_LIMIT;
        if (!p->module->is_verified)
            number_results_ahead(p);
        pir_put(p->out, "{\n");
        put_block_rest(p, &p->module->body);
        pir_put_char(p->out, '\n');
    }
    finish(p, ready);
}

void pir_put_module(pir_buffer *out, const pir_module *module, const pir_print_options *options,
                    pir_text_range *ranges)
{
    put_module(&(printer){.out = out, .module = module, .ranges = ranges}, options);
}

void pir_put_marked_module(pir_buffer *out, const pir_module *module,
                           const pir_print_options *options, pir_marks *marks)
{
    put_module(&(printer){.out = out, .module = module, .marks = marks}, options);
}

void pir_put_op(pir_buffer *out, const pir_op *op, const pir_print_options *options)
{
    printer p = {.out = out, .module = op->block->module, .is_numbered = true};
    bool ready = start(&p, options);
    if (ready)
        put_op(&p, op);
    finish(&p, ready);
}
