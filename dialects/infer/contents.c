/* Follows the elements of small integer tensors, which may be symbolic, and constants that are one
 * number throughout. Passes fold by these, so each is exactly what Paddle computes, or is not known
 * at all. Other numbers are left to the evaluator. */
#include "dialects/constants.h"
#include "dialects/evaluate/evaluate.h"
#include "dialects/infer/rule.h"

#include <float.h>
#include <math.h>

static bool holds_integers(const pir_abstract *abstract)
{
    pir_dtype_family family = pir_dtypes[abstract->dtype].family;
    return family == PIR_FAMILY_INTEGER || family == PIR_FAMILY_BOOL;
}

/* The result's number of elements, if it is few enough to follow; otherwise -1. */
static int64_t small_count(pir_infer *in)
{
    const pir_abstract *out = in->results[0];
    pir_sym count = pir_dims_product(in->symbols, out->dims, out->rank);
    return holds_integers(out) && pir_is_const(count) && count.factor <= PIR_MAX_DATA ? count.factor
                                                                                      : -1;
}

/* A number that would wrap is not followed. */
static bool fits(pir_dtype dtype, pir_sym number)
{
    double converted = 0;
    if (dtype == PIR_I64 || !pir_is_const(number))
        return dtype == PIR_I64 ||
               (dtype == PIR_I32 && pir_is_size(number) && pir_is_small(number));
    return pir_convert_number(dtype, (double)number.factor, &converted) &&
           converted == (double)number.factor;
}

static void set_data(pir_infer *in, const pir_dims *data)
{
    pir_abstract abstract = *in->results[0];
    if (small_count(in) != (int64_t)data->count || in->outcome != PIR_INFERRED)
        return;
    pir_sym *copy = pir_symbols_alloc(in->symbols, data->count * sizeof *copy);
    if (!copy)
        return;
    abstract.is_splat = data->count && pir_is_const(data->at[0]);
    abstract.splat = (double)data->at[0].factor;
    for (size_t i = 0; i < data->count; i++) {
        copy[i] = fits(abstract.dtype, data->at[i]) ? data->at[i] : pir_new_integer(in->symbols);
        abstract.is_splat &= pir_sym_equal(copy[i], data->at[0]) && fabs(abstract.splat) < 0x1p53;
    }
    abstract.data = copy;
    abstract.num_data = (uint32_t)data->count;
    in->results[0] = pir_abstract_copy(in->symbols, &abstract);
}

/* Paddle may flush subnormal numbers, and cannot hold -0.0 or tell NaNs apart in an attribute. */
static void set_splat(pir_infer *in, double number)
{
    pir_abstract abstract = *in->results[0];
    if (!pir_convert_number(abstract.dtype, number, &number) || isnan(number) ||
        (number == 0 ? signbit(number) : fabs(number) < FLT_MIN) ||
        (holds_integers(&abstract) && fabs(number) >= 0x1p53))
        return;
    pir_dims data = {0};
    for (int64_t count = small_count(in); count > 0; count--)
        pir_dims_add(&data, pir_const((int64_t)number));
    abstract.is_splat = true;
    abstract.splat = number;
    in->results[0] = pir_abstract_copy(in->symbols, &abstract);
    if (data.count)
        set_data(in, &data);
}

static void add_data(pir_infer *in, pir_dims *data, const pir_abstract *abstract)
{
    pir_sym count = pir_dims_product(in->symbols, abstract->dims, abstract->rank);
    for (int64_t i = 0; i < count.factor && i <= PIR_MAX_DATA; i++)
        pir_dims_add(data, abstract->data ? abstract->data[i] : pir_new_integer(in->symbols));
}

/* Sources */

static void constant(pir_infer *in)
{
    pir_ints ints;
    pir_dims data = {0};
    double number = 0;
    if (pir_constant_ints(in->op, in->results[0]->dtype, small_count(in), &ints)) {
        for (size_t i = 0; i < ints.count; i++)
            pir_dims_add(&data, pir_const(ints.items[i]));
        set_data(in, &data);
    } else if (pir_constant_splat(in->op, in->results[0]->dtype, &number)) {
        set_splat(in, number);
    }
}

static void fill_from(pir_infer *in, const pir_abstract *value)
{
    if (value->is_splat)
        set_splat(in, value->splat);
    else if (value->data && value->num_data == 1 && in->results[0]->dtype != PIR_BOOL)
        set_data(in, &(pir_dims){1, {value->data[0]}});
}

/* Moves */

static void keep_order(pir_infer *in, const pir_abstract *x)
{
    pir_dims data = {0};
    if (x->is_splat) {
        set_splat(in, x->splat);
    } else if (x->data && in->results[0]->dtype != PIR_BOOL) {
        add_data(in, &data, x);
        set_data(in, &data);
    }
}

/* Lists are joined end to end when the result has one dimension. */
static void join(pir_infer *in)
{
    const pir_abstract *list = pir_tensors(in, 0);
    pir_dims data = {0};
    if (in->results[0]->rank != 1 || small_count(in) < 0)
        return;
    for (size_t i = 0; i < list->rank; i++)
        add_data(in, &data, list->elements[i]);
    set_data(in, &data);
}

static void slice(pir_infer *in, const pir_abstract *x)
{
    if (!x->data || x->rank != 1)
        return;
    pir_dims starts = pir_list_named(in, "starts");
    pir_dims ends = pir_list_named(in, "ends");
    pir_dims data = {0};
    if (starts.count != 1 || !pir_is_const(starts.at[0]) || !pir_is_const(ends.at[0]))
        return;
    pir_range range = pir_pick_range(x->num_data, starts.at[0].factor, ends.at[0].factor, 1);
    for (int64_t i = 0; i < range.count; i++)
        pir_dims_add(&data, x->data[range.first + i]);
    set_data(in, &data);
}

static void gather(pir_infer *in, const pir_abstract *x, const pir_abstract *index)
{
    pir_dims data = {0};
    if (!x->data || x->rank != 1 || !pir_has_constant_data(index))
        return;
    for (size_t i = 0; i < index->num_data; i++) {
        if (index->data[i].factor < 0 || index->data[i].factor >= x->num_data)
            return;
        pir_dims_add(&data, x->data[index->data[i].factor]);
    }
    set_data(in, &data);
}

/* Arithmetic */

static pir_sym compare(pir_infer *in, pir_sym a, pir_sym b, bool less, bool equal, bool greater)
{
    if (pir_sym_equal(a, b))
        return pir_const(equal);
    if (pir_is_const(a) && pir_is_const(b))
        return pir_const(a.factor < b.factor ? less : greater);
    return pir_new_integer(in->symbols);
}

static pir_sym combine_integers(pir_infer *in, pir_sym a, pir_sym b)
{
    pir_symbols *s = in->symbols;
    bool divides = pir_is_size(a) && pir_is_const(b) && b.factor > 0;
    switch (in->op->info->code) {
    case PIR_PD_ADD:
        return pir_sym_add(s, a, b);
    case PIR_PD_SUBTRACT:
        return pir_sym_subtract(s, a, b);
    case PIR_PD_MULTIPLY:
        return pir_sym_multiply(s, a, b);
    case PIR_PD_FLOOR_DIVIDE:
        return divides ? pir_sym_divide(s, a, b) : pir_new_integer(s);
    case PIR_PD_REMAINDER:
        return divides && (pir_is_const(a) || a.factor % b.factor == 0)
                   ? pir_const(a.factor % b.factor)
                   : pir_new_integer(s);
    case PIR_PD_MAXIMUM:
    case PIR_PD_MINIMUM:
        if (!pir_is_const(a) || !pir_is_const(b))
            return pir_sym_equal(a, b) ? a : pir_new_integer(s);
        return (a.factor > b.factor) == pir_op_is(in->op, PIR_PD_MAXIMUM) ? a : b;
    case PIR_PD_EQUAL:
        return compare(in, a, b, false, true, false);
    case PIR_PD_NOT_EQUAL:
        return compare(in, a, b, true, false, true);
    case PIR_PD_LESS_THAN:
        return compare(in, a, b, true, false, false);
    case PIR_PD_LESS_EQUAL:
        return compare(in, a, b, true, true, false);
    case PIR_PD_GREATER_THAN:
        return compare(in, a, b, false, false, true);
    case PIR_PD_GREATER_EQUAL:
        return compare(in, a, b, false, true, true);
    default:
        return pir_new_integer(s);
    }
}

static void binary(pir_infer *in, const pir_abstract *x, const pir_abstract *y)
{
    int64_t count = small_count(in);
    pir_dims data = {0};
    if (x->dtype != y->dtype)
        return;
    if (!x->data || !y->data || x->dtype == PIR_BOOL || count < 1 ||
        (x->num_data != 1 && x->num_data != count) || (y->num_data != 1 && y->num_data != count))
        return;
    for (size_t i = 0; i < (size_t)count; i++)
        pir_dims_add(&data,
                     combine_integers(in, x->data[i % x->num_data], y->data[i % y->num_data]));
    set_data(in, &data);
}

/* The factor and the bias take x's type first. */
static void scale(pir_infer *in, const pir_abstract *x, const pir_abstract *by)
{
    double factor = 0;
    double bias = 0;
    bool bias_last = true;
    if (!by->is_splat || !pir_convert_number(x->dtype, by->splat, &factor) ||
        !pir_attr_as_double(pir_op_attr_or_default(in->op, "bias"), &bias) ||
        !pir_convert_number(x->dtype, bias, &bias) ||
        !pir_attr_as_bool(pir_op_attr_or_default(in->op, "bias_after_scale"), &bias_last))
        return;
    if (!x->data || x->dtype == PIR_BOOL || fabs(factor) > 0x1p24 || fabs(bias) > 0x1p24)
        return;
    pir_dims data = {0};
    pir_sym before = pir_const(bias_last ? 0 : (int64_t)bias);
    pir_sym after = pir_const(bias_last ? (int64_t)bias : 0);
    for (size_t i = 0; i < x->num_data; i++) {
        pir_sym shifted = pir_sym_add(in->symbols, x->data[i], before);
        pir_sym scaled = pir_sym_multiply(in->symbols, shifted, pir_const((int64_t)factor));
        pir_dims_add(&data, pir_sym_add(in->symbols, scaled, after));
    }
    set_data(in, &data);
}

static void shape_contents(pir_infer *in, const pir_abstract *x)
{
    pir_dims dims = pir_dims_of(x);
    if (pir_op_is(in->op, PIR_PD_NUMEL))
        dims = (pir_dims){1, {pir_dims_product(in->symbols, x->dims, x->rank)}};
    set_data(in, &dims);
}

static void from_first_operand(pir_infer *in, const pir_abstract *x)
{
    if (pir_op_is_a(in->op, PIR_COPY | PIR_RESHAPE))
        keep_order(in, x);
    switch (in->op->info->code) {
    case PIR_PD_SHAPE:
    case PIR_PD_SHAPE64:
    case PIR_PD_NUMEL:
        shape_contents(in, x);
        break;
    case PIR_PD_FULL_WITH_TENSOR:
    case PIR_PD_EXPAND:
    case PIR_PD_TILE:
    case PIR_PD_TRANSPOSE:
        fill_from(in, x);
        break;
    case PIR_PD_CAST:
        keep_order(in, x);
        break;
    case PIR_PD_SLICE:
        slice(in, x);
        break;
    case PIR_PD_PROD:
        if (x->data && x->dtype != PIR_BOOL)
            set_data(in, &(pir_dims){1, {pir_dims_product(in->symbols, x->data, x->num_data)}});
        break;
    default:
        break;
    }
}

static bool combines_tensors(const pir_op *op)
{
    return pir_op_has(op, PIR_PURE) && !pir_op_has(op, PIR_COPY | PIR_RESHAPE) &&
           pir_slot_at(op->info->sig->operands, 1)->kind == PIR_SLOT_TENSOR;
}

static void from_two_operands(pir_infer *in, const pir_abstract *x, const pir_abstract *y)
{
    if (pir_op_is(in->op, PIR_PD_FULL_LIKE))
        fill_from(in, y);
    else if (pir_op_is(in->op, PIR_PD_GATHER))
        gather(in, x, y);
    else if (pir_op_is(in->op, PIR_PD_SCALE))
        scale(in, x, y);
    else if (combines_tensors(in->op))
        binary(in, x, y);
}

static bool is_tensor(const pir_infer *in, size_t index)
{
    return pir_has_operand(in, index) && in->operands[index]->kind == PIR_TYPE_TENSOR;
}

static void follow_sizes(pir_infer *in)
{
    const pir_op *op = in->op;
    if (pir_op_has(op, PIR_CONSTANT))
        constant(in);
    else if (pir_op_is(op, PIR_PD_CONCAT) || pir_op_is(op, PIR_PD_STACK))
        join(in);
    else if (is_tensor(in, 0))
        from_first_operand(in, in->operands[0]);
    if ((op->num_operands == 2 || pir_op_is(op, PIR_PD_GATHER)) && is_tensor(in, 0) &&
        is_tensor(in, 1))
        from_two_operands(in, in->operands[0], in->operands[1]);
}

static bool is_uniform(const pir_abstract *x)
{
    size_t size = pir_dtype_size(x->dtype);
    return x->bytes && memcmp(x->bytes, (const char *)x->bytes + size,
                              (pir_evaluated_count(x) - 1) * size) == 0;
}

/* Rules rely on a splat and on data without asking where they are from, so those never come from
 * weights. A constant has only one of the three forms. */
static void settle_form(pir_infer *in, const pir_abstract *unevaluated)
{
    const pir_abstract *known = in->results[0];
    if (known == unevaluated || known->kind != PIR_TYPE_TENSOR || known->reads_weights ||
        known->is_approximate)
        return;
    pir_dims data = {0};
    for (int64_t i = 0; known->bytes && i < small_count(in); i++)
        if (!isnan(pir_abstract_element(known, (size_t)i)))
            pir_dims_add(&data, pir_const((int64_t)pir_abstract_element(known, (size_t)i)));
    in->results[0] = unevaluated;
    if (known->is_splat || is_uniform(known))
        set_splat(in, pir_abstract_element(known, 0));
    else if (known->dtype != PIR_BOOL)
        set_data(in, &data);
    if (in->results[0] == unevaluated && known->bytes)
        in->results[0] = known;
}

void pir_infer_contents(pir_infer *in)
{
    if (in->results[0]->kind == PIR_TYPE_TENSOR)
        follow_sizes(in);
    const pir_abstract *followed = in->results[0];
    if (in->outcome != PIR_INFERRED || followed->is_splat || pir_has_constant_data(followed))
        return;
    pir_evaluate(in);
    settle_form(in, followed);
}
