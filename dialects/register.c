/* Rows that users add or override. */
#include "dialects/infer/rule.h"
#include "ir/diagnostic.h"

#define REFUSE(ctx, def, format, ...)                                                              \
    PIR_FAIL(ctx, PIR_NOWHERE, "cannot register %s: " format, (def)->name, __VA_ARGS__)

/* What the code that heeds a trait takes for granted. */
static const struct {
    pir_traits traits;
    uint32_t operands; /* the first this many are tensors that are always there */
    bool has_result;   /* just one */
    pir_traits needed;
    const char *text;
} demands[] = {
    {PIR_COPY | PIR_RESHAPE, 1, true, PIR_PURE,
     "a copy or a reshape is pure, takes a tensor first, and has one result"},
    {PIR_CONVOLUTION, 2, true, PIR_PURE,
     "a convolution is pure, takes an image and a filter first, and has one result"},
    {PIR_CONSTANT | PIR_INPUT | PIR_PARAMETER, 0, true, 0,
     "a constant, an input or a parameter has one result"},
    {PIR_OUTPUT, 1, false, 0, "an output takes a tensor first"},
    {PIR_SNAPSHOT, 1, true, PIR_OUTPUT, "a snapshot is an output with one result"},
};

static bool starts_with_tensors(pir_slots slots, uint32_t count)
{
    for (size_t i = 0; i < count; i++)
        if (i >= slots.count || slots.items[i].kind != PIR_SLOT_TENSOR || slots.items[i].optional ||
            slots.items[i].variadic)
            return false;
    return true;
}

static bool check_row(pir_context *ctx, const pir_signature *row)
{
    if (row->traits & PIR_BUILTIN_TRAITS)
        return REFUSE(ctx, row->def, "one of the traits '%s' is for built-in ops only",
                      row->def->traits);
    if (row->infer && !pir_infer_rule_named(row->infer))
        return REFUSE(ctx, row->def, "there is no inference rule '%s'", row->infer);
    if (row->traits & PIR_CONSTANT && !row->key_attr)
        return REFUSE(ctx, row->def, "%s", "name the attribute of a constant, as constant(value)");
    bool has_result = row->results.count == 1 && !row->results.items[0].variadic;
    for (size_t i = 0; i < PIR_COUNT_OF(demands); i++)
        if (row->traits & demands[i].traits &&
            (!starts_with_tensors(row->operands, demands[i].operands) ||
             (demands[i].has_result && !has_result) || ~row->traits & demands[i].needed))
            return REFUSE(ctx, row->def, "%s", demands[i].text);
    return true;
}

static const pir_op_def *keep(pir_context *ctx, const pir_op_def *def)
{
    pir_op_def *kept = pir_arena_copy(&ctx->arena, def, sizeof *def);
    if (!kept)
        return NULL;
    const char **cells[] = {&kept->name,   &kept->operands, &kept->attributes, &kept->results,
                            &kept->writes, &kept->views,    &kept->effect,     &kept->zero_sign,
                            &kept->traits, &kept->infer};
    for (size_t i = 0; i < PIR_COUNT_OF(cells); i++)
        if (*cells[i] && !(*cells[i] = pir_intern(ctx, pir_span_of(*cells[i]))))
            return NULL;
    return kept;
}

static bool same_cell(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* What we know of a built-in op beyond its row holds only while it has the same ends. */
static bool has_same_ends(const pir_op_def *a, const pir_op_def *b)
{
    return same_cell(a->operands, b->operands) && same_cell(a->results, b->results);
}

bool pir_context_register_op(pir_context *ctx, const pir_op_def *def)
{
    if (!def->name || !def->name[0] || strpbrk(def->name, "\" \n"))
        return PIR_FAIL(ctx, PIR_NOWHERE, "an op needs a name, without quotes or spaces");
    if (pir_op_info_find(ctx, def->name))
        return REFUSE(ctx, def, "%s", "the name is already in use");
    unsigned code = PIR_NO_CODE;
    const pir_op_def *builtin = ctx->hooks->find_row(def->name, &code);
    const pir_signature *old = builtin ? pir_signature_decode(ctx, builtin, code) : NULL;
    if ((builtin && !old) || !(def = keep(ctx, def)))
        return false;
    if (old && old->traits &
                   (PIR_BUILTIN_TRAITS | PIR_TERMINATOR | PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER))
        return REFUSE(ctx, def, "%s", "it is part of a program's structure, so its row is fixed");
    const pir_signature *row =
        pir_signature_decode(ctx, def, builtin && has_same_ends(builtin, def) ? code : PIR_NO_CODE);
    return row && check_row(ctx, row) && pir_op_info_add(ctx, row);
}
