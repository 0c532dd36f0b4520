/* Decodes the notation of the op table. */
#include "ir/signature.h"

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/type.h"

typedef struct word_meaning {
    const char *word;
    uint64_t meaning;
} word_meaning;

static const word_meaning effects[] = {
    {"pure", PIR_EFFECT_PURE},
    {"inplace", PIR_EFFECT_INPLACE},
    {"reads", PIR_EFFECT_READS},
    {"uninitialised", PIR_EFFECT_UNINITIALISED},
    {"control", PIR_EFFECT_CONTROL},
    {"random", PIR_EFFECT_RANDOM},
    {"state", PIR_EFFECT_STATE},
    {"io", PIR_EFFECT_IO},
    {"communication", PIR_EFFECT_COMMUNICATION},
    {"external", PIR_EFFECT_EXTERNAL},
    {"unknown", PIR_EFFECT_UNKNOWN},
    {0},
};

static const pir_traits traits_of_effect[] = {
    [PIR_EFFECT_PURE] = PIR_PURE | PIR_REMOVABLE,
    [PIR_EFFECT_INPLACE] = PIR_REMOVABLE,
    [PIR_EFFECT_READS] = PIR_REMOVABLE,
    [PIR_EFFECT_UNINITIALISED] = PIR_REMOVABLE,
    [PIR_EFFECT_CONTROL] = PIR_REMOVABLE,
    [PIR_EFFECT_RANDOM] = PIR_RANDOM,
    [PIR_EFFECT_STATE] = PIR_STATEFUL,
    [PIR_EFFECT_UNKNOWN] = PIR_WRITES_ALL | PIR_ALIASES_ALL,
};

static const word_meaning traits[] = {
    {"commutative", PIR_COMMUTATIVE},
    {"copy", PIR_COPY},
    {"reshape", PIR_RESHAPE},
    {"constant", PIR_CONSTANT},
    {"convolution", PIR_CONVOLUTION},
    {"transposed", PIR_TRANSPOSED},
    {"total", PIR_TOTAL},
    {"no_negative_zero", PIR_NO_NEGATIVE_ZERO},
    {"has_inplace_form", PIR_HAS_INPLACE_FORM},
    {"states_types", PIR_STATES_TYPES},
    {"input", PIR_INPUT},
    {"output", PIR_OUTPUT},
    {"snapshot", PIR_SNAPSHOT},
    {"parameter", PIR_PARAMETER},
    {"terminator", PIR_TERMINATOR},
    {"elementwise", PIR_ELEMENTWISE},
    {"has_onednn_form", PIR_HAS_ONEDNN_FORM},
    {"reads_across", PIR_READS_ACROSS},
    {"packs", PIR_PACKS},
    {"unpacks", PIR_UNPACKS},
    {"branch", PIR_BRANCH},
    {"loop", PIR_LOOP},
    {"forwards_yield", PIR_FORWARDS_YIELD},
    {"checked", PIR_CHECKED},
    {"lowered", PIR_LOWERED},
    {"short_form", PIR_SHORT_FORM},
    {"numbered_by_name", PIR_NUMBERED_BY_NAME},
    {0},
};

static const word_meaning zero_signs[] = {
    {"observes", PIR_OBSERVES_SIGN},
    {"passes", PIR_PASSES_SIGN},
    {"erases", PIR_ERASES_SIGN},
    {0},
};

static const word_meaning slot_kinds[] = {
    {"tensor", PIR_SLOT_TENSOR},      {"vector", PIR_SLOT_VECTOR},
    {"Scalar", PIR_SLOT_SCALAR},      {"IntArray", PIR_SLOT_INT_ARRAY},
    {"any", PIR_SLOT_OTHER},          {"array", PIR_SLOT_OTHER},
    {"array_vector", PIR_SLOT_OTHER}, {"rows", PIR_SLOT_OTHER},
    {"coo", PIR_SLOT_OTHER},          {"csr", PIR_SLOT_OTHER},
    {"stack", PIR_SLOT_OTHER},        {"inlet", PIR_SLOT_OTHER},
    {"outlet", PIR_SLOT_OTHER},       {0},
};

static const word_meaning attr_kinds[] = {
    {"bool", PIR_ATTR_BOOL},
    {"i32", PIR_ATTR_I32},
    {"i64", PIR_ATTR_I64},
    {"f32", PIR_ATTR_F32},
    {"f64", PIR_ATTR_F64},
    {"str", PIR_ATTR_STRING},
    {"IntArray", PIR_ATTR_INT_ARRAY},
    {"DataType", PIR_ATTR_DTYPE},
    {"Place", PIR_ATTR_PLACE},
    {"Scalar", PIR_ATTR_F64},
    {"Scalar(f32)", PIR_ATTR_F32},
    {"Scalar(f64)", PIR_ATTR_F64},
    {"Scalar(i64)", PIR_ATTR_I64},
    {"pointer", PIR_ATTR_OPAQUE},
    {"any", PIR_ATTR_OPAQUE},
    {0},
};

typedef struct decoder {
    pir_context *ctx;
    const pir_op_def *def;
    pir_signature *sig;
} decoder;

static bool not_understood(const decoder *d, pir_span word, const char *nearest)
{
    return PIR_FAIL(d->ctx, PIR_NOWHERE,
                    "the row of %s has '%.*s', which is not in the notation%s%s%s", d->def->name,
                    PIR_SPAN_ARGS(word), nearest ? "; did you mean '" : "", nearest ? nearest : "",
                    nearest ? "'?" : "");
}

static bool look_up(const decoder *d, const word_meaning *words, pir_span word, uint64_t *meaning)
{
    for (const word_meaning *w = words; w->word; w++) {
        if (pir_span_is(word, w->word)) {
            *meaning = w->meaning;
            return true;
        }
    }
    const char *given = pir_intern(d->ctx, word);
    const char *nearest = NULL;
    for (; given && words->word; words++)
        nearest = pir_closer_word(given, nearest, words->word);
    return not_understood(d, word, nearest);
}

static pir_span cell(const char *text)
{
    return pir_span_of(text && strcmp(text, "-") != 0 ? text : "");
}

static uint32_t count_words(pir_span text)
{
    uint32_t count = 0;
    for (; text.len; count++)
        pir_span_split(&text, ' ');
    return count;
}

static bool take_suffix(pir_span *word, const char *suffix)
{
    size_t len = strlen(suffix);
    bool found = word->len >= len && memcmp(word->data + word->len - len, suffix, len) == 0;
    word->len -= found ? len : 0;
    return found;
}

/* Cuts `word` before `mark`, and returns what followed it; its data is NULL if there is no mark. */
static pir_span take_after(pir_span *word, char mark)
{
    pir_span rest = *word;
    *word = pir_span_split(&rest, mark);
    return word->data + word->len == rest.data ? (pir_span){0} : rest;
}

static bool bad_default(const decoder *d, const char *name, pir_span text)
{
    return PIR_FAIL(d->ctx, PIR_NOWHERE, "the row of %s cannot have '%.*s' as the default of '%s'",
                    d->def->name, PIR_SPAN_ARGS(text), name);
}

/* Takes what follows the `<`. */
static bool decode_dtypes(const decoder *d, pir_span text, uint32_t *dtypes)
{
    if (!take_suffix(&text, ">") || !text.len)
        return not_understood(d, pir_span_of("<"), NULL);
    while (text.len) {
        pir_dtype dtype = PIR_UNDEFINED;
        pir_span word = pir_span_split(&text, ',');
        if (!pir_dtype_from_element(word, &dtype))
            return not_understood(d, word, NULL);
        *dtypes |= 1U << dtype;
    }
    return true;
}

static bool decode_slot(const decoder *d, pir_span word, bool is_last, pir_slot *slot)
{
    uint64_t kind = 0;
    slot->name = pir_intern(d->ctx, pir_span_split(&word, ':'));
    pir_span usual = take_after(&word, '=');
    slot->variadic = is_last && take_suffix(&word, "*");
    take_suffix(&word, "~");
    slot->optional = take_suffix(&word, "?");
    pir_span dtypes = take_after(&word, '<');
    if (!slot->name || !look_up(d, slot_kinds, word, &kind) ||
        (dtypes.data && !decode_dtypes(d, dtypes, &slot->dtypes)))
        return false;
    slot->kind = kind;
    return !usual.data || pir_decode_operand_default(d->ctx, slot, usual) ||
           bad_default(d, slot->name, usual);
}

/* The last word of `signs` holds for all later slots. */
static bool decode_slots(const decoder *d, pir_span text, pir_span signs, pir_slots *slots)
{
    uint64_t sign = PIR_OBSERVES_SIGN;
    slots->count = count_words(text);
    pir_slot *items = pir_arena_alloc(&d->ctx->arena, slots->count * sizeof *items);
    slots->items = items;
    for (size_t i = 0; items && i < slots->count; i++) {
        if (!decode_slot(d, pir_span_split(&text, ' '), i + 1 == slots->count, &items[i]) ||
            (signs.len && !look_up(d, zero_signs, pir_span_split(&signs, ' '), &sign)))
            return false;
        items[i].zero_sign = sign;
    }
    return items != NULL;
}

static bool decode_attrs(const decoder *d, pir_span text)
{
    d->sig->num_attrs = count_words(text);
    pir_attr_slot *slots = pir_arena_alloc(&d->ctx->arena, d->sig->num_attrs * sizeof *slots);
    d->sig->attrs = slots;
    for (size_t i = 0; slots && i < d->sig->num_attrs; i++) {
        uint64_t kind = 0;
        pir_span word = pir_span_split(&text, ' ');
        slots[i].name = pir_intern(d->ctx, pir_span_split(&word, ':'));
        pir_span usual = take_after(&word, '=');
        slots[i].is_array = take_suffix(&word, "[]");
        slots[i].is_scalar = pir_span_starts_with(word, "Scalar");
        if (!slots[i].name || !look_up(d, attr_kinds, word, &kind))
            return false;
        slots[i].kind = kind;
        if (usual.data && !pir_decode_attr_default(d->ctx, &slots[i], usual))
            return bad_default(d, slots[i].name, usual);
    }
    return slots != NULL;
}

static bool find_slot(const decoder *d, pir_slots slots, pir_span name, uint16_t *index)
{
    for (*index = 0; *index < slots.count; ++*index)
        if (pir_span_is(name, slots.items[*index].name))
            return true;
    return not_understood(d, name, NULL);
}

/* A final `?` says "may", which every user of a link takes as it takes "does". */
static bool decode_links(const decoder *d, pir_span text, bool writes, pir_link *links)
{
    pir_signature *sig = d->sig;
    if (!writes && pir_span_is(text, "*")) {
        sig->traits |= PIR_ALIASES_ALL;
        return true;
    }
    while (text.len) {
        pir_link *link = &links[sig->num_links++];
        pir_span operand = pir_span_split(&text, ' ');
        pir_span result = pir_span_split(&operand, '<');
        pir_span_split(&operand, '-');
        take_suffix(&operand, "?");
        link->writes = writes;
        sig->traits |= writes ? PIR_WRITES : 0;
        if (!find_slot(d, sig->results, result, &link->result) ||
            !find_slot(d, sig->operands, operand, &link->operand))
            return false;
    }
    return true;
}

static bool decode_traits(const decoder *d, pir_span text)
{
    while (text.len) {
        uint64_t trait = 0;
        pir_span attr = pir_span_split(&text, ' ');
        if (!look_up(d, traits, pir_span_split(&attr, '('), &trait))
            return false;
        d->sig->traits |= trait;
        if (!attr.len)
            continue;
        take_suffix(&attr, ")");
        if (!(d->sig->key_attr = pir_intern(d->ctx, attr)))
            return false;
        if (!pir_signature_attr(d->sig, d->sig->key_attr))
            return not_understood(d, attr, NULL);
    }
    return true;
}

static bool decode_effect(const decoder *d, pir_span text)
{
    pir_signature *sig = d->sig;
    pir_span word = text.len ? pir_span_split(&text, '(') : pir_span_of("unknown");
    uint64_t effect = 0;
    if (take_suffix(&word, "-unless") && take_suffix(&text, ")") &&
        !(sig->pure_when = pir_intern(d->ctx, text)))
        return false;
    if (!look_up(d, effects, word, &effect))
        return false;
    sig->effect =
        effect == PIR_EFFECT_PURE && sig->traits & PIR_WRITES ? PIR_EFFECT_INPLACE : effect;
    sig->traits |= traits_of_effect[sig->effect] | (sig->pure_when ? PIR_CONDITIONAL : 0);
    return true;
}

pir_signature *pir_signature_decode(pir_context *ctx, const pir_op_def *def, unsigned code)
{
    size_t num_links = count_words(cell(def->writes)) + count_words(cell(def->views));
    pir_signature *sig = pir_arena_alloc(&ctx->arena, sizeof *sig + num_links * sizeof(pir_link));
    if (!sig)
        return NULL;
    pir_link *links = (pir_link *)(sig + 1);
    sig->def = def;
    sig->links = links;
    sig->code = code;
    if (cell(def->infer).len && !(sig->infer = pir_intern(ctx, cell(def->infer))))
        return NULL;
    decoder d = {ctx, def, sig};
    bool ok = decode_slots(&d, cell(def->operands), cell(def->zero_sign), &sig->operands) &&
              decode_slots(&d, cell(def->results), cell(NULL), &sig->results) &&
              decode_attrs(&d, cell(def->attributes)) &&
              decode_links(&d, cell(def->writes), true, links) &&
              decode_links(&d, cell(def->views), false, links) &&
              decode_effect(&d, cell(def->effect)) && decode_traits(&d, cell(def->traits));
    for (size_t i = 0; ok && i < sig->operands.count; i++)
        sig->observes_sign |= sig->operands.items[i].zero_sign == PIR_OBSERVES_SIGN;
    return ok ? sig : NULL;
}

pir_traits pir_trait_named(const char *name)
{
    const word_meaning *trait = traits;
    while (trait->word && strcmp(trait->word, name) != 0)
        trait++;
    return trait->meaning;
}
