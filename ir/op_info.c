#include "ir/op_info.h"

#include "ir/diagnostic.h"
#include "ir/module.h"

#include <stdio.h>

static bool has_name(const void *item, const void *key)
{
    return pir_span_equal(((const pir_op_info *)item)->name, *(const pir_span *)key);
}

static pir_op_info *find_name(const pir_context *ctx, pir_span name)
{
    return pir_table_find(&ctx->op_names, pir_hash(name.data, name.len, 0), has_name, &name);
}

/* Adds a name with `sig` as its row, or else as its stand-in. */
static pir_op_info *add_name(pir_context *ctx, pir_span name, const pir_signature *sig, bool is_row)
{
    pir_op_info *info = sig ? pir_arena_alloc(&ctx->arena, sizeof *info) : NULL;
    if (!info || !(name.data = pir_intern(ctx, name)))
        return NULL;
    *info = (pir_op_info){.name = name, .sig = sig, .row = is_row ? sig : NULL, .base = info};
    info->traits = sig->traits | (is_row ? 0 : PIR_OPAQUE);
    info->code = sig->code;
    info->index = ctx->num_op_infos++;
    return pir_table_add(ctx, &ctx->op_names, pir_hash(name.data, name.len, 0), info) ? info : NULL;
}

const pir_op_info *pir_op_info_named(pir_context *ctx, pir_span name)
{
    const pir_op_info *info = find_name(ctx, name);
    if (info || !(name.data = pir_intern(ctx, name)))
        return info;
    unsigned code = PIR_NO_CODE;
    bool is_plain = strlen(name.data) == name.len;
    const pir_op_def *row = is_plain ? ctx->hooks->find_row(name.data, &code) : NULL;
    const pir_op_def *def = row ? row : ctx->hooks->stand_in_row(name.data);
    return add_name(ctx, name, pir_signature_decode(ctx, def, code), row != NULL);
}

const pir_op_info *pir_op_info_find(const pir_context *ctx, const char *name)
{
    return find_name(ctx, pir_span_of(name));
}

bool pir_op_info_add(pir_context *ctx, const pir_signature *row)
{
    return add_name(ctx, pir_span_of(row->def->name), row, true) != NULL;
}

bool pir_context_assume_read_only(pir_context *ctx, const char *name)
{
    const pir_op_info *named = pir_op_info_named(ctx, pir_span_of(name));
    if (!named)
        return false;
    if (named->traits & PIR_WRITES)
        return PIR_FAIL(ctx, PIR_NOWHERE, "%s is known to write its operands", name);
    named->base->traits &= ~PIR_WRITES_ALL;
    return true;
}

/* Fitting */

static bool PIR_PRINTF(3, 4) misfit(char *why, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(why, size, format, args);
    va_end(args);
    return false;
}

static bool count_fits(pir_slots slots, size_t count)
{
    return count == slots.count ||
           (slots.count && slots.items[slots.count - 1].variadic && count + 1 >= slots.count);
}

/* Opaque types, such as lowered and sparse tensors, are trusted. */
static bool type_fits(const pir_slot *slot, const pir_type *type)
{
    switch (type->kind) {
    case PIR_TYPE_TENSOR:
        return slot->kind != PIR_SLOT_VECTOR;
    case PIR_TYPE_VECTOR:
        return slot->kind != PIR_SLOT_TENSOR && slot->kind != PIR_SLOT_SCALAR;
    case PIR_TYPE_SCALAR:
        return slot->kind == PIR_SLOT_OTHER;
    default:
        return true;
    }
}

static const char *wanted_by(const pir_slot *slot)
{
    return slot->kind == PIR_SLOT_VECTOR ? "a vector" : "a tensor";
}

static bool values_fit(const pir_op *op, const pir_signature *row, char *why, size_t size)
{
    if (!count_fits(row->operands, op->num_operands))
        return misfit(why, size, "has %u operand%s, but takes %u", op->num_operands,
                      pir_plural(op->num_operands), row->operands.count);
    if (!count_fits(row->results, op->num_results))
        return misfit(why, size, "has %u result%s, but gives %u", op->num_results,
                      pir_plural(op->num_results), row->results.count);
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_slot *slot = pir_slot_at(row->operands, i);
        const pir_value *operand = pir_operand(op, i);
        if (!operand && !slot->optional && !slot->variadic)
            return misfit(why, size, "lacks its operand '%s'", slot->name);
        if (operand && !type_fits(slot, operand->type))
            return misfit(why, size, "takes %s as '%s', not %s", wanted_by(slot), slot->name,
                          operand->type->text.data);
    }
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_slot *slot = pir_slot_at(row->results, i);
        if (!type_fits(slot, pir_result(op, i)->type))
            return misfit(why, size, "gives %s as '%s', not %s", wanted_by(slot), slot->name,
                          pir_result(op, i)->type->text.data);
    }
    return true;
}

static bool attrs_fit(pir_attrs attrs, const pir_signature *row, bool complete, char *why,
                      size_t size)
{
    if (attrs.dict->fits == row && (!complete || attrs.dict->is_complete))
        return true;
    for (size_t i = 0; i < row->num_attrs; i++) {
        const pir_attr_slot *slot = &row->attrs[i];
        const pir_attr *attr = pir_attrs_get(attrs, slot->name);
        if (!attr && complete)
            return misfit(why, size, "lacks its attribute '%s'", slot->name);
        if (attr && !pir_attr_fits(slot, attr))
            return misfit(why, size, "takes %s%s as its attribute '%s', not this %s",
                          pir_attr_kind_name(slot->kind), slot->is_array ? "[]" : "", slot->name,
                          pir_attr_kind_name(attr->kind));
    }
    ((pir_dict *)attrs.dict)->fits = row;
    ((pir_dict *)attrs.dict)->is_complete = complete;
    return true;
}

static bool matches(const pir_op *op, pir_attrs attrs, bool complete, char *why, size_t size)
{
    const pir_signature *row = op->info->row;
    if (row && pir_num_regions(op) && !(row->traits & (PIR_CHECKED | PIR_WRITES_ALL)))
        return misfit(why, size, "takes no regions");
    return !row || (values_fit(op, row, why, size) && attrs_fit(attrs, row, complete, why, size));
}

bool pir_op_matches_def(const pir_op *op, bool complete, char *why, size_t size)
{
    return matches(op, op->attrs, complete, why, size);
}

bool pir_op_would_match_def(const pir_op *op, pir_attrs attrs, char *why, size_t size)
{
    return matches(op, attrs, true, why, size);
}

static const char *shown(const char *cell)
{
    return cell && strcmp(cell, "-") != 0 ? cell : "";
}

/* The longest rows would not fit in one message. */
void pir_note_signature(pir_context *ctx, pir_location location, const pir_signature *row)
{
    if (!row)
        return;
    const char *operands = shown(row->def->operands);
    const char *attrs = shown(row->def->attributes);
    const char *results = shown(row->def->results);
    if (snprintf(NULL, 0, "%s%s%s%s", row->def->name, operands, attrs, results) <
        PIR_MAX_MESSAGE - 40) {
        pir_report(ctx, PIR_NOTE, location, "the signature is %s (%s) {%s} -> (%s)", row->def->name,
                   operands, attrs, results);
        return;
    }
    pir_report(ctx, PIR_NOTE, location, "its operands are (%s)", operands);
    pir_report(ctx, PIR_NOTE, location, "its attributes are {%s}", attrs);
    pir_report(ctx, PIR_NOTE, location, "its results are (%s)", results);
}

/* Classifying */

static bool is_distributed(const pir_op *op)
{
    bool found = op->attrs.dict->is_distributed;
    for (size_t i = 0; i < op->num_results; i++)
        found |= pir_result(op, i)->type->is_distributed;
    return found;
}

/* Sets `named` to the op that a lowered op stands for, if that explains all it does. */
static bool find_unlowered(pir_context *ctx, const pir_op *op, const pir_op_info **named)
{
    bool in_place = false;
    const pir_op_info *info = pir_op_info_named(ctx, ctx->hooks->lowered_from(op, &in_place));
    if (info && info->row && values_fit(op, info->row, NULL, 0) &&
        (!in_place || info->traits & PIR_WRITES))
        *named = info;
    return info != NULL;
}

static const pir_op_info *variant(pir_context *ctx, pir_op_info *base, const pir_signature *sig,
                                  pir_traits traits)
{
    for (pir_op_info *info = base; info; info = info->next)
        if (info->sig == sig && info->traits == traits)
            return info;
    pir_op_info *info = pir_arena_copy(&ctx->arena, base, sizeof *base);
    if (!info)
        return NULL;
    info->sig = sig;
    info->traits = traits;
    info->code = traits & PIR_OPAQUE ? PIR_NO_CODE : sig->code;
    info->index = ctx->num_op_infos++;
    return base->next = info;
}

bool pir_op_classify(pir_op *op)
{
    pir_context *ctx = pir_op_context(op);
    pir_op_info *base = op->info->base;
    const pir_op_info *like = base;
    if (base->traits & PIR_LOWERED && !find_unlowered(ctx, op, &like))
        return false;

    const pir_signature *sig = like->sig;
    pir_traits traits = like->traits | (like != base || is_distributed(op) ? PIR_OPAQUE : 0);
    if (!pir_op_matches_def(op, false, NULL, 0)) {
        sig = ctx->unknown;
        traits = sig->traits | PIR_OPAQUE;
    } else if (sig->pure_when && !pir_num_regions(op) &&
               pir_signature_is_pure_for(sig, op->attrs)) {
        traits &= ~(PIR_WRITES | PIR_RANDOM | PIR_STATEFUL);
        traits &= sig->effect == PIR_EFFECT_UNKNOWN ? ~(PIR_WRITES_ALL | PIR_ALIASES_ALL) : ~0ULL;
        traits |= PIR_PURE | PIR_REMOVABLE;
    }
    const pir_op_info *info = variant(ctx, base, sig, traits);
    if (info)
        op->info = info;
    return info != NULL;
}

bool pir_op_writes_operand(const pir_op *op, size_t index)
{
    const pir_signature *sig = op->info->sig;
    if (index >= op->num_operands)
        return false;
    if (!pir_op_has(op, PIR_WRITES) || pir_op_has(op, PIR_WRITES_ALL))
        return pir_op_has(op, PIR_WRITES_ALL | PIR_LOOP);
    for (size_t i = 0; i < sig->num_links; i++)
        if (sig->links[i].writes &&
            &sig->operands.items[sig->links[i].operand] == pir_slot_at(sig->operands, index))
            return true;
    return false;
}
