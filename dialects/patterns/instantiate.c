/* Builds the right side of a pattern. */
#include "dialects/patterns/match.h"
#include "ir/builder.h"
#include "ir/diagnostic.h"
#include "pirkit/pd.h"

typedef struct instance {
    pir_match *m;
    pir_builder *b;
    pir_value **values;
    const pir_type *const *old_types;
    bool keeps_types;
} instance;

/* The type of the value that `number` replaces, or NULL. */
static const pir_type *inherited_type(const instance *in, int number)
{
    const pir_pattern *p = in->m->pattern;
    for (size_t i = 0; i < p->num_left_values; i++)
        if (p->values[i].heir == number)
            return in->old_types[i];
    return NULL;
}

static bool may_be_same(const pir_type *a, const pir_type *b)
{
    if (a->kind != b->kind || a->dtype != b->dtype || a->rank != b->rank ||
        a->num_elements != b->num_elements)
        return false;
    for (size_t i = 0; i < a->rank; i++)
        if (a->dims[i] >= 0 && b->dims[i] >= 0 && a->dims[i] != b->dims[i])
            return false;
    for (size_t i = 0; i < a->num_elements; i++)
        if (!may_be_same(a->elements[i], b->elements[i]))
            return false;
    return a->kind != PIR_TYPE_OPAQUE || a == b;
}

/* Paddle passes a number beside float32 tensors as a float32. */
static const pir_attr *attr_for(const instance *in, const pir_pattern_op *op,
                                const pir_pattern_attr *attr)
{
    pir_context *ctx = pir_builder_context(in->b);
    const pir_attr_slot *slot = attr->slot;
    bool is_list = slot ? slot->is_array || slot->kind == PIR_ATTR_INT_ARRAY
                   : attr->operand == PIR_NONE
                       ? attr->value->literal && pir_attr_num_items(attr->value->literal)
                       : op->row->operands.items[attr->operand].kind == PIR_SLOT_INT_ARRAY;
    const pir_attr *value = pir_evaluate_attr(in->m, ctx, attr->value, is_list);
    const pir_value *x =
        op->num_operands && op->operands[0] != PIR_NONE ? in->values[op->operands[0]] : NULL;
    if (!value)
        pir_builder_fail(in->b, "the attribute %s is not known here", attr->name);
    else if (attr->operand != PIR_NONE && value->kind == PIR_ATTR_F64 && x &&
             x->type->dtype == PIR_F32)
        return pir_attr_f32(ctx, (float)value->real);
    return value;
}

/* Without an inference rule, a result has the type that the text gives, or that of what it
 * replaces. One that the text does not list is absent. */
static void give_types(const instance *in, const pir_pattern_op *op, pir_op_spec *spec,
                       const pir_type **types)
{
    const pir_slots *slots = &op->row->results;
    bool is_variadic = slots->count && slots->items[slots->count - 1].variadic;
    spec->result_types = types;
    spec->num_results = is_variadic ? op->num_results : slots->count;
    for (size_t i = 0; i < spec->num_results; i++) {
        int number = op->first_result + (int)i;
        const pir_type *given = i < op->num_results ? in->m->pattern->values[number].type
                                                    : pir_type_null(pir_builder_context(in->b));
        types[i] = given ? given : inherited_type(in, number);
    }
}

static bool take_results(const instance *in, const pir_pattern_op *op, const pir_op *built)
{
    for (size_t i = 0; i < op->num_results; i++) {
        int number = op->first_result + (int)i;
        const pir_pattern_value *wanted = &in->m->pattern->values[number];
        const pir_type *old = in->keeps_types ? inherited_type(in, number) : NULL;
        pir_value *result = in->values[number] = pir_op_result(built, i);
        const pir_type *type = old ? old : wanted->type;
        if (!result)
            return pir_builder_fail(in->b, "%s has no result %s", op->name, wanted->name);
        if (type && !may_be_same(result->type, type))
            return pir_builder_fail(in->b, "%s would be a %s, not a %s", wanted->name,
                                    result->type->text.data, type->text.data);
        if (old && !pir_value_set_type(result, old))
            return false;
    }
    return true;
}

/* Adds the attributes of its row that the text leaves to another op. */
static void add_others(const instance *in, const pir_pattern_op *op, pir_op_spec *spec,
                       pir_named_attr *attrs)
{
    for (size_t i = 0; i < op->row->num_attrs && spec->num_attrs < PIR_MAX_PATTERN_VARIABLES; i++) {
        const char *name = op->row->attrs[i].name;
        const pir_attr *value = pir_op_attr_or_default(in->m->nodes[op->like].op, name);
        for (size_t k = 0; k < op->num_attrs; k++)
            value = attrs[k].name == name ? NULL : value;
        if (value)
            attrs[spec->num_attrs++] = (pir_named_attr){name, value};
    }
}

static bool build(const instance *in, const pir_pattern_op *op)
{
    pir_value *operands[PIR_MAX_PATTERN_VALUES];
    pir_named_attr attrs[PIR_MAX_PATTERN_VARIABLES];
    const pir_type *types[PIR_MAX_PATTERN_VALUES];
    pir_op_spec spec = {op->name, operands, op->num_operands, attrs, op->num_attrs};
    for (size_t i = 0; i < op->num_operands; i++)
        operands[i] = op->operands[i] == PIR_NONE ? NULL : in->values[op->operands[i]];
    for (size_t i = 0; i < op->num_attrs; i++)
        attrs[i] = (pir_named_attr){op->attrs[i].name, attr_for(in, op, &op->attrs[i])};
    if (op->like != PIR_NONE)
        add_others(in, op, &spec, attrs);
    if (!op->row->infer)
        give_types(in, op, &spec, types);
    const pir_op *built = pir_pd_build(in->b, &spec);
    return built && take_results(in, op, built);
}

/* Ops that do not fit their operands here are a reason to leave the match alone, and no error. */
bool pir_instantiate(pir_match *m, pir_builder *b, pir_value **values,
                     const pir_type *const *old_types, bool keeps_types, pir_buffer *why)
{
    const pir_pattern *p = m->pattern;
    instance in = {m, b, values, old_types, keeps_types};
    pir_diversion diversion =
        pir_divert_diagnostics(pir_builder_context(b), pir_keep_first_error, why);
    size_t count = 0;
    while (count < p->num_right && build(&in, &p->right[count]))
        count++;
    b->failed = !pir_end_diversion(&diversion);
    if (count < p->num_right)
        m->miss = (pir_miss){.index = count};
    return count == p->num_right && !b->failed;
}
