/* Builds any op of the table by name. */
#include "dialects/builders/kernels.h"
#include "dialects/builders/result_types.h"
#include "dialects/ops.h"
#include "ir/builder.h"
#include "ir/diagnostic.h"
#include "pirkit/pd.h"

#include <math.h>

/* A spec as the row wants it, in memory of its own. */
typedef struct full_spec {
    pir_op_spec spec;
    pir_value **operands;
    pir_named_attr *attrs;
    const pir_type **types;
} full_spec;

static pir_value *build_scalar(pir_builder *b, const char *op, pir_named_attr attr)
{
    static const pir_dtype dtypes[PIR_ATTR_OPAQUE + 1] = {[PIR_ATTR_BOOL] = PIR_BOOL,
                                                          [PIR_ATTR_I32] = PIR_I32,
                                                          [PIR_ATTR_I64] = PIR_I64,
                                                          [PIR_ATTR_F32] = PIR_F32,
                                                          [PIR_ATTR_F64] = PIR_F64};
    pir_context *ctx = pir_builder_context(b);
    double number = 0;
    if (!pir_attr_as_double(attr.value, &number) || !dtypes[attr.value->kind])
        return pir_builder_fail(b, "%s takes a number as '%s'", op, attr.name);
    if (attr.value->kind == PIR_ATTR_I64 && fabs(number) >= 0x1p53)
        return pir_pd_int_list(b, &attr.value->integer, 1);
    return pir_pd_splat(b, pir_type_tensor(ctx, dtypes[attr.value->kind], (int64_t[]){1}, 1),
                        number, pir_attr_place(ctx, "cpu"));
}

static pir_value *build_list(pir_builder *b, const char *op, pir_named_attr attr)
{
    pir_ints ints;
    if (!pir_attr_as_ints(attr.value, ints.items, PIR_MAX_INTS, &ints.count))
        return pir_builder_fail(b, "%s takes up to %d integers as '%s'", op, PIR_MAX_INTS,
                                attr.name);
    return pir_pd_int_list(b, ints.items, ints.count);
}

static bool takes_constant(const pir_slot *slot)
{
    return slot->kind == PIR_SLOT_SCALAR || slot->kind == PIR_SLOT_INT_ARRAY;
}

/* Takes the attribute that stands for `slot`, if there is one, out of the spec. */
static bool take_setting(full_spec *full, const pir_slot *slot, const pir_attr **setting)
{
    for (size_t i = 0; takes_constant(slot) && i < full->spec.num_attrs; i++) {
        if (strcmp(full->attrs[i].name, slot->name) != 0)
            continue;
        *setting = full->attrs[i].value;
        full->attrs[i] = full->attrs[--full->spec.num_attrs];
        return true;
    }
    return false;
}

static void place_operands(pir_builder *b, const pir_op_spec *given, pir_slots slots,
                           full_spec *full)
{
    size_t taken = 0;
    size_t count = 0;
    for (; count < slots.count && !slots.items[count].variadic; count++) {
        const pir_slot *slot = &slots.items[count];
        pir_named_attr setting = {slot->name, slot->usual};
        bool is_set = take_setting(full, slot, &setting.value);
        pir_value *operand =
            !is_set && taken < given->num_operands ? given->operands[taken++] : NULL;
        if (is_set || (!operand && slot->usual))
            operand = (slot->kind == PIR_SLOT_SCALAR ? build_scalar : build_list)(b, given->name,
                                                                                  setting);
        full->operands[count] = operand;
    }
    while (taken < given->num_operands)
        full->operands[count++] = given->operands[taken++];
    full->spec.num_operands = count;
}

static size_t count_results(const pir_signature *row, const pir_op_spec *spec)
{
    if (row->code == PIR_BUILTIN_SPLIT && spec->num_operands && spec->operands[0])
        return spec->operands[0]->type->num_elements;
    return row->results.count;
}

/* A user's row may name a rule that gives another kind of result than the row does. */
static bool infer_and_recheck(pir_op *op)
{
    char why[PIR_MAX_MESSAGE];
    return pir_infer_result_types(op) &&
           (pir_op_matches_def(op, false, why, sizeof why) || pir_op_error(op, "%s", why));
}

static pir_op *add_inferred(pir_builder *b, const pir_signature *row, const pir_op_spec *given,
                            full_spec *full)
{
    for (size_t i = 0; i < given->num_attrs; i++)
        full->attrs[i] = given->attrs[i];
    place_operands(b, given, row->operands, full);
    for (size_t i = 0; !given->result_types && i < full->spec.num_results; i++)
        full->types[i] = pir_type_null(pir_builder_context(b));
    pir_op *op = pir_builder_add(b, &full->spec);
    if (!op || ((given->result_types || !op->num_results || infer_and_recheck(op)) &&
                pir_check_kernel(op)))
        return op;
    pir_note_signature(pir_builder_context(b), b->location, row);
    pir_op_drop(op);
    return NULL;
}

static void *refuse_name(pir_builder *b, const char *name)
{
    const char *nearest = NULL;
    for (size_t i = 1; i < PIR_NUM_OP_CODES; i++)
        nearest = pir_closer_word(name, nearest, pir_op_rows[i].name);
    return pir_builder_fail(b, "the op table has no %s%s%s%s", name,
                            nearest ? "; did you mean " : "", nearest ? nearest : "",
                            nearest ? "?" : "");
}

pir_op *pir_pd_build(pir_builder *b, const pir_op_spec *spec)
{
    pir_context *ctx = pir_builder_context(b);
    const pir_op_info *info =
        pir_builder_can_read(b, spec) ? pir_op_info_named(ctx, pir_span_of(spec->name)) : NULL;
    if (info && !info->row)
        return refuse_name(b, spec->name);
    size_t num_types = info && !spec->result_types ? count_results(info->row, spec) : 0;
    size_t num_operands = info ? spec->num_operands + info->row->operands.count : 0;
    void **memory =
        info ? pir_alloc(ctx, num_operands + 2 * spec->num_attrs + num_types, sizeof *memory)
             : NULL;
    pir_op *op = NULL;
    if (memory) {
        full_spec full = {*spec, (pir_value **)memory, (pir_named_attr *)(memory + num_operands),
                          (const pir_type **)(memory + num_operands + 2 * spec->num_attrs)};
        full.spec.operands = full.operands;
        full.spec.attrs = full.attrs;
        full.spec.result_types = spec->result_types ? spec->result_types : full.types;
        full.spec.num_results = spec->result_types ? spec->num_results : num_types;
        op = add_inferred(b, info->row, spec, &full);
    }
    free(memory);
    b->failed |= !op;
    return op;
}
