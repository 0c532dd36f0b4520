/* What differs between two matched ops. */
#include "compare/diff/diff.h"
#include "dialects/regions.h"
#include "printer/attr_text.h"

enum {
    CLOCK_DIGITS = 12, /* no count or size in a name is as long */
    MAX_SHOWN = 200,
};

bool pir_attr_counts(const char *name)
{
    return strcmp(name, "origin_id") != 0 && strcmp(name, "op_callstack") != 0 &&
           strcmp(name, "sym_shape_str") != 0;
}

static size_t volatile_len(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    if (digits >= CLOCK_DIGITS)
        return digits;
    size_t hex = strncmp(text, "0x", 2) == 0 ? strspn(text + 2, "0123456789abcdef") : 0;
    return hex >= 8 ? hex + 2 : 0;
}

void pir_put_comparable(pir_buffer *out, const pir_diff *diff, int side, pir_named_attr attr)
{
    const pir_attr *value = attr.value;
    if (value->kind != PIR_ATTR_STRING && value->kind != PIR_ATTR_TENSOR_NAME &&
        value->kind != PIR_ATTR_OPAQUE) {
        pir_put_rounded(out, &diff->rounding, diff->sides[side].module, attr);
        return;
    }
    pir_put(out, attr.name);
    pir_put(out, value->kind == PIR_ATTR_OPAQUE ? ":" : ":\"");
    for (size_t i = 0; i < value->size;) {
        bool is_digit = value->text[i] >= '0' && value->text[i] <= '9';
        size_t skipped = is_digit ? volatile_len(value->text + i) : 0;
        pir_put_char(out, (char)(skipped ? '#' : value->text[i]));
        i += skipped ? skipped : 1;
    }
}

static bool same_attr(const pir_diff *diff, const char *name, const pir_attr *old,
                      const pir_attr *new, pir_buffer *scratch)
{
    if (old == new || !old || !new)
        return old == new;
    scratch->len = 0;
    pir_put_comparable(scratch, diff, 0, (pir_named_attr){name, old});
    size_t middle = scratch->len;
    pir_put_comparable(scratch, diff, 1, (pir_named_attr){name, new});
    return !scratch->failed &&
           pir_span_equal((pir_span){scratch->data, middle},
                          (pir_span){scratch->data + middle, scratch->len - middle});
}

static void put_shown(pir_buffer *out, const pir_attr *attr, pir_buffer *scratch)
{
    scratch->len = 0;
    if (attr)
        pir_put_attr(scratch, attr, false);
    else
        pir_put(scratch, "(none)");
    size_t i = 0;
    for (; i < scratch->len && (i < MAX_SHOWN || (scratch->data[i] & 0xC0) == 0x80); i++)
        pir_put_char(out, (char)(scratch->data[i] == '\n' ? ' ' : scratch->data[i]));
    pir_put(out, i < scratch->len ? "..." : "");
}

static bool compare_attrs(const pir_diff *diff, pir_attrs a, pir_attrs b, bool names_only,
                          pir_buffer *scratch, pir_buffer *out)
{
    bool differs = false;
    for (size_t i = 0, j = 0; i < a.dict->count || j < b.dict->count;) {
        int order = i == a.dict->count   ? 1
                    : j == b.dict->count ? -1
                                         : strcmp(a.dict->entries[i].name, b.dict->entries[j].name);
        const char *name = order <= 0 ? a.dict->entries[i].name : b.dict->entries[j].name;
        const pir_attr *old = order <= 0 ? pir_attrs_at(a, i++).value : NULL;
        const pir_attr *new = order >= 0 ? pir_attrs_at(b, j++).value : NULL;
        if (old == new || !pir_attr_counts(name) || same_attr(diff, name, old, new, scratch))
            continue;
        if (out && names_only) {
            pir_put_format(out, "%s%s", differs ? ", " : "attributes: ", name);
        } else if (out) {
            pir_put_format(out, "%s: ", name);
            put_shown(out, old, scratch);
            pir_put(out, " -> ");
            put_shown(out, new, scratch);
            pir_put_char(out, '\n');
        }
        differs = true;
    }
    if (out && names_only && differs)
        pir_put_char(out, '\n');
    return differs;
}

static bool compare_texts(const char *what, size_t index, pir_span old, pir_span new,
                          pir_buffer *out)
{
    if (pir_span_equal(old, new))
        return false;
    if (out) {
        pir_put(out, what);
        if (index != SIZE_MAX)
            pir_put_format(out, " %zu", index);
        old = old.len ? old : pir_span_of("(none)");
        new = new.len ? new : pir_span_of("(none)");
        pir_put_format(out, ": %.*s -> %.*s\n", PIR_SPAN_ARGS(old), PIR_SPAN_ARGS(new));
    }
    return true;
}

static pir_span result_type(const pir_op *op, size_t index)
{
    return index < op->num_results ? pir_result(op, index)->type->text : (pir_span){0};
}

static pir_span trailer_of(const pir_op *op)
{
    return op->has_extra ? pir_extra(op)->trailer : (pir_span){0};
}

/* A model does not keep the attributes of arguments. */
static bool compare_loop_args(const pir_diff *diff, const pir_block *a, const pir_block *b,
                              pir_buffer *out)
{
    bool differs = false;
    for (size_t i = 0; i < a->num_args && i < b->num_args; i++) {
        const pir_dict *old = pir_as_arg(a->args[i])->attrs;
        const pir_dict *new = pir_as_arg(b->args[i])->attrs;
        if (diff->rounding.model || old == new || ((!old || !old->count) && (!new || !new->count)))
            continue;
        differs = true;
        if (out)
            pir_put_format(out, "argument %zu has other attributes\n", i);
    }
    return differs;
}

/* Text states neither the attributes nor the types of a loop. */
bool pir_compare_contents(const pir_diff *diff, const pir_op *before, const pir_op *after,
                          bool names_only, pir_buffer *scratch, pir_buffer *out)
{
    bool is_loop = pir_op_has(before, PIR_LOOP) && pir_op_has(after, PIR_LOOP);
    bool differs = before->info->base != after->info->base &&
                   compare_texts("renamed", SIZE_MAX, before->info->name, after->info->name, out);
    differs |= is_loop && compare_loop_args(diff, pir_loop_body(before), pir_loop_body(after), out);
    if (is_loop && diff->rounding.model)
        return differs;
    if (before->attrs.dict != after->attrs.dict ||
        before->attrs.name_attr != after->attrs.name_attr)
        differs |= compare_attrs(diff, before->attrs, after->attrs, names_only, scratch, out);
    for (size_t i = 0; i < before->num_results || i < after->num_results; i++)
        differs |= compare_texts("result", i, result_type(before, i), result_type(after, i), out);
    return differs | compare_texts("shapes", SIZE_MAX, trailer_of(before), trailer_of(after), out);
}

bool pir_values_correspond(const pir_diff *diff, const pir_value *before, const pir_value *after)
{
    if (!before || !after || before->is_arg != after->is_arg)
        return !before && !after;
    if (pir_value_keyword(before) || pir_value_keyword(after))
        return pir_value_keyword(before) == pir_value_keyword(after);
    const pir_op *old =
        before->is_arg ? pir_block_parent(pir_value_block(before)) : pir_defining_op(before);
    const pir_op *new =
        after->is_arg ? pir_block_parent(pir_value_block(after)) : pir_defining_op(after);
    return before->position == after->position &&
           (old ? pir_partner_of(diff, 0, old) : NULL) == new && !old == !new;
}

static void put_operand(pir_buffer *out, const pir_diff_side *side, const pir_op *op, size_t index)
{
    const pir_value *value = index < op->num_operands ? pir_operand(op, index) : NULL;
    if (index < op->num_operands)
        pir_put_value(out, &side->numbering, value);
    else
        pir_put(out, "(none)");
    if (value && pir_defining_op(value))
        pir_put_format(out, " (%s)", pir_op_name(pir_defining_op(value)));
}

bool pir_compare_operands(const pir_diff *diff, const pir_op *before, const pir_op *after,
                          pir_buffer *out)
{
    bool differs = false;
    for (size_t i = 0; i < before->num_operands || i < after->num_operands; i++) {
        if (i < before->num_operands && i < after->num_operands &&
            pir_values_correspond(diff, pir_operand(before, i), pir_operand(after, i)))
            continue;
        differs = true;
        if (out) {
            pir_put_format(out, "operand %zu: ", i);
            put_operand(out, &diff->sides[0], before, i);
            pir_put(out, " -> ");
            put_operand(out, &diff->sides[1], after, i);
            pir_put_char(out, '\n');
        }
    }
    return differs;
}

static uint64_t hash_args(const pir_block *block)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < block->num_args; i++) {
        const pir_arg *arg = pir_as_arg(block->args[i]);
        pir_span type = arg->value.type->text;
        sum += pir_hash(type.data, type.len, arg->keyword ? (uintptr_t)arg->keyword : i);
    }
    return sum;
}

/* Keyword arguments have no order. */
bool pir_compare_program_args(const pir_diff *diff, pir_buffer *out)
{
    const pir_block *before = &diff->sides[0].module->body;
    const pir_block *after = &diff->sides[1].module->body;
    bool differs = hash_args(before) != hash_args(after);
    if (differs && out)
        pir_put_format(out, "the program's arguments differ in names or types: %u -> %u\n",
                       before->num_args, after->num_args);
    return differs;
}
