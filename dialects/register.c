/* Rows that users add or override. */
#include "dialects/infer/rule.h"
#include "ir/diagnostic.h"

#define REFUSE(ctx, def, format, ...)                                                              \
    PIR_FAIL(ctx, PIR_NOWHERE, "cannot register %s: " format, (def)->name, __VA_ARGS__)

/* These name an attribute, and a row has at most one of them. */
#define KEYED (PIR_CONSTANT | PIR_INPUT | PIR_OUTPUT | PIR_PARAMETER)
/* These say what the op is, and a row has at most one of them too. */
#define ROLES (KEYED | PIR_COPY | PIR_RESHAPE | PIR_CONVOLUTION | PIR_COMMUTATIVE | PIR_TERMINATOR)

/* What the code that heeds a trait takes for granted. */
static const struct {
    pir_traits traits;
    uint32_t operands; /* the first this many are tensors that are always there */
    bool no_others;
    int results; /* exactly so many; -1 for any */
    pir_traits needed;
    pir_traits barred;
    const char *text;
} demands[] = {
    {PIR_COPY | PIR_RESHAPE, 1, false, 1, PIR_PURE, PIR_ALIASES_ALL,
     "a copy or a reshape is pure, takes a tensor first, and has one result"},
    {PIR_CONVOLUTION, 2, false, 1, PIR_PURE, 0,
     "a convolution is pure, takes an image and a filter first, and has one result"},
    {PIR_TRANSPOSED, 0, false, -1, PIR_CONVOLUTION, 0, "only a convolution is transposed"},
    {PIR_COMMUTATIVE, 2, true, -1, 0, PIR_WRITES,
     "a commutative op takes two tensors, and writes neither"},
    {PIR_CONSTANT, 0, true, 1, PIR_PURE, 0,
     "a constant is pure, takes nothing, and has one result"},
    {PIR_INPUT | PIR_PARAMETER, 0, true, 1, 0, PIR_CONDITIONAL,
     "an input or a parameter takes nothing, has one result, and has one effect"},
    {PIR_INPUT, 0, true, 1, 0, PIR_REMOVABLE, "an input has an effect that keeps it, such as io"},
    {PIR_OUTPUT, 1, true, -1, 0, PIR_REMOVABLE | PIR_CONDITIONAL | PIR_WRITES,
     "an output reads one tensor, and has an effect that keeps it, such as io"},
    {PIR_SNAPSHOT, 1, true, 1, PIR_OUTPUT, 0, "a snapshot is an output with one result"},
    {PIR_TERMINATOR, 0, false, 0, 0, PIR_PURE | PIR_CONDITIONAL,
     "a terminator has no results, and is not pure"},
};

static bool starts_with_tensors(pir_slots slots, uint32_t count)
{
    for (size_t i = 0; i < count; i++)
        if (i >= slots.count || slots.items[i].kind != PIR_SLOT_TENSOR || slots.items[i].optional ||
            slots.items[i].variadic)
            return false;
    return true;
}

static bool has_exactly(pir_slots slots, uint32_t count)
{
    return slots.count == count && (!count || !slots.items[count - 1].variadic);
}

static const char *unmet_demand(const pir_signature *row)
{
    for (size_t i = 0; i < PIR_COUNT_OF(demands); i++)
        if (row->traits & demands[i].traits &&
            (!starts_with_tensors(row->operands, demands[i].operands) ||
             (demands[i].no_others && !has_exactly(row->operands, demands[i].operands)) ||
             (demands[i].results >= 0 && !has_exactly(row->results, demands[i].results)) ||
             ~row->traits & demands[i].needed || row->traits & demands[i].barred))
            return demands[i].text;
    return NULL;
}

static const char *fault_in_traits(const pir_signature *row)
{
    pir_traits roles = row->traits & ROLES;
    const pir_attr_slot *key = pir_signature_attr(row, row->key_attr);
    if (row->traits & PIR_BUILTIN_TRAITS)
        return "one of its traits is for built-in ops only";
    if (roles & (roles - 1))
        return "two of its traits exclude each other";
    if (!(row->traits & KEYED) != !key)
        return "constant, input, output and parameter name an attribute, as in input(name), and "
               "no other trait does";
    if (key && !(row->traits & PIR_CONSTANT) &&
        (key->kind != PIR_ATTR_STRING || key->is_array || key->usual))
        return "the name of an input, an output or a parameter is a str without a default";
    return unmet_demand(row);
}

/* Settings are found by name, among operands and attributes alike. */
static const char *setting_name(const pir_signature *row, size_t index)
{
    return index < row->num_attrs ? row->attrs[index].name
                                  : row->operands.items[index - row->num_attrs].name;
}

static const char *repeated_name(const pir_signature *row)
{
    for (size_t i = 0; i < (size_t)row->num_attrs + row->operands.count; i++)
        for (size_t j = 0; j < i; j++)
            if (setting_name(row, i) == setting_name(row, j))
                return setting_name(row, i);
    for (size_t i = 0; i < row->results.count; i++)
        for (size_t j = 0; j < i; j++)
            if (row->results.items[i].name == row->results.items[j].name)
                return row->results.items[i].name;
    return NULL;
}

static bool has_attr(const pir_signature *row, pir_span name)
{
    for (size_t i = 0; i < row->num_attrs; i++)
        if (pir_span_is(name, row->attrs[i].name))
            return true;
    return false;
}

static bool check_condition(pir_context *ctx, const pir_signature *row)
{
    for (const char *term = row->pure_when; term;) {
        term += *term == '!';
        pir_span name = {term, strcspn(term, "&|")};
        if (!has_attr(row, name))
            return REFUSE(ctx, row->def, "its effect depends on '%.*s', which is no attribute",
                          PIR_SPAN_ARGS(name));
        term = term[name.len] ? term + name.len + 1 : NULL;
    }
    return true;
}

static bool check_row(pir_context *ctx, const pir_signature *row)
{
    const char *fault = fault_in_traits(row);
    const char *repeated = repeated_name(row);
    if (fault)
        return REFUSE(ctx, row->def, "%s", fault);
    if (repeated)
        return REFUSE(ctx, row->def, "it has the name '%s' twice", repeated);
    if (row->infer && !pir_has_infer_rule(ctx, row->infer))
        return REFUSE(ctx, row->def, "there is no inference rule '%s'", row->infer);
    if (row->pure_when && row->effect == PIR_EFFECT_UNKNOWN && row->def->views &&
        strcmp(row->def->views, "*") == 0)
        return REFUSE(ctx, row->def, "%s", "under unknown-unless, name each view");
    return check_condition(ctx, row);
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

static bool same_slots(pir_slots a, pir_slots b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (a.items[i].name != b.items[i].name || a.items[i].kind != b.items[i].kind ||
            a.items[i].optional != b.items[i].optional ||
            a.items[i].variadic != b.items[i].variadic)
            return false;
    return a.count == b.count;
}

/* Rules know a built-in op by its name, and so hold only while it takes and gives the same. */
static bool is_same_op(const pir_signature *old, const pir_signature *row)
{
    for (size_t i = 0; i < old->num_attrs; i++) {
        const pir_attr_slot *slot = pir_signature_attr(row, old->attrs[i].name);
        if (!slot || slot->kind != old->attrs[i].kind || slot->is_array != old->attrs[i].is_array)
            return false;
    }
    return old->num_attrs == row->num_attrs && same_slots(old->operands, row->operands) &&
           same_slots(old->results, row->results);
}

bool pir_context_register_op(pir_context *ctx, const pir_op_def *def)
{
    if (!def || !def->name || !def->name[0] || strpbrk(def->name, "\" \n"))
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
    pir_signature *row = pir_signature_decode(ctx, def, PIR_NO_CODE);
    if (row && old && is_same_op(old, row))
        row->code = code;
    else if (row && old)
        row->traits |= PIR_OPAQUE;
    return row && check_row(ctx, row) && pir_op_info_add(ctx, row);
}
