/* Ops that compute numbers. Each works in doubles: for + - * and /, rounding that to a float gives
 * what floats would. */
#include "dialects/constants.h"
#include "dialects/evaluate/evaluation.h"

#include <math.h>

enum {
    MAX_ELEMENTWISE_OPERANDS = 3,
};

static bool is_real(pir_dtype dtype)
{
    return dtype == PIR_F32 || dtype == PIR_F64;
}

static bool is_integer(pir_dtype dtype)
{
    return dtype == PIR_I32 || dtype == PIR_I64;
}

static double as_dtype(pir_dtype dtype, double number)
{
    return pir_convert_number(dtype, number, &number) ? number : NAN;
}

static double attr_named(const pir_evaluation *e, const char *name)
{
    double number = NAN;
    pir_attr_as_double(pir_op_attr_or_default(e->in->op, name), &number);
    return number;
}

/* For what Paddle's kernels only approximate, each in its own way. */
static double roughly(pir_evaluation *e, double number)
{
    e->out.is_approximate = true;
    return is_real(e->in->operands[0]->dtype) ? number : NAN;
}

/* Element by element */

/* Kernels differ in which of two zeros they pick. */
static double pick(pir_evaluation *e, double a, double b, bool picks_first)
{
    e->out.is_approximate |= a == b && signbit(a) != signbit(b);
    return picks_first ? a : b;
}

/* The factor and the bias take x's type first. A kernel may round once or twice, and may leave out
 * a bias of 0. */
static double scale(pir_evaluation *e, double x, double factor)
{
    pir_dtype dtype = e->out.dtype;
    double bias = as_dtype(dtype, attr_named(e, "bias"));
    factor = as_dtype(dtype, factor);
    if (is_integer(dtype) && !(fabs(factor) <= 0x1p24 && fabs(bias) <= 0x1p24 && fabs(x) < 0x1p28))
        return NAN;
    bool bias_last = pir_flag_named(e->in, "bias_after_scale");
    double product = as_dtype(dtype, (bias_last ? x : as_dtype(dtype, x + bias)) * factor);
    double twice = bias_last ? as_dtype(dtype, product + bias) : product;
    double once =
        dtype == PIR_F32 ? fmaf((float)x, (float)factor, (float)bias) : fma(x, factor, bias);
    e->out.is_approximate |= (bias_last && once != twice) || (x == 0 && signbit(x)) ||
                             (product == 0 && signbit(product));
    return twice;
}

static double of_one(pir_evaluation *e, double x)
{
    switch (e->in->op->info->code) {
    case PIR_PD_ABS:
        return fabs(x);
    case PIR_PD_FLOOR:
        return floor(x);
    case PIR_PD_CEIL:
        return ceil(x);
    case PIR_PD_SQUARE:
        return x * x;
    case PIR_PD_RELU:
        return pick(e, x, 0, x > 0);
    case PIR_PD_SQRT:
        return roughly(e, sqrt(x));
    case PIR_PD_RSQRT:
        return roughly(e, 1 / sqrt(x));
    case PIR_PD_RECIPROCAL:
        return roughly(e, 1 / x);
    case PIR_PD_POW:
        return roughly(e, pow(x, attr_named(e, "y")));
    case PIR_PD_EXP:
        return roughly(e, exp(x));
    case PIR_PD_LOG:
        return roughly(e, log(x));
    case PIR_PD_SIN:
        return roughly(e, sin(x));
    case PIR_PD_COS:
        return roughly(e, cos(x));
    case PIR_PD_TANH:
        return roughly(e, tanh(x));
    case PIR_PD_SIGMOID:
        return roughly(e, 1 / (1 + exp(-x)));
    default:
        return NAN;
    }
}

/* Paddle takes floats within 1e-8 for equal. */
static double are_equal(double x, double y)
{
    return x != y && fabs(x - y) < 1e-7 ? (double)NAN : (double)(x == y);
}

static double of_two(pir_evaluation *e, double x, double y)
{
    bool divides_sizes = is_integer(e->out.dtype) && x >= 0 && y > 0;
    switch (e->in->op->info->code) {
    case PIR_PD_ADD:
        return x + y;
    case PIR_PD_SUBTRACT:
        return x - y;
    case PIR_PD_MULTIPLY:
        return x * y;
    case PIR_PD_DIVIDE:
        return y != 0 && is_real(e->in->operands[0]->dtype) ? x / y : NAN;
    case PIR_PD_FLOOR_DIVIDE:
        return divides_sizes ? (x - fmod(x, y)) / y : NAN;
    case PIR_PD_REMAINDER:
        return divides_sizes ? fmod(x, y) : NAN;
    case PIR_PD_MAXIMUM:
        return pick(e, x, y, x > y);
    case PIR_PD_MINIMUM:
        return pick(e, x, y, x < y);
    case PIR_PD_ELEMENTWISE_POW:
        return roughly(e, pow(x, y));
    case PIR_PD_EQUAL:
        return are_equal(x, y);
    case PIR_PD_NOT_EQUAL:
        return 1 - are_equal(x, y);
    case PIR_PD_LESS_THAN:
        return x < y;
    case PIR_PD_LESS_EQUAL:
        return x <= y;
    case PIR_PD_GREATER_THAN:
        return x > y;
    case PIR_PD_GREATER_EQUAL:
        return x >= y;
    default:
        return NAN;
    }
}

static double of_bools(const pir_evaluation *e, bool x, bool y)
{
    switch (e->in->op->info->code) {
    case PIR_PD_LOGICAL_NOT:
    case PIR_PD_BITWISE_NOT:
        return !x;
    case PIR_PD_LOGICAL_AND:
    case PIR_PD_BITWISE_AND:
        return x && y;
    case PIR_PD_LOGICAL_OR:
    case PIR_PD_BITWISE_OR:
        return x || y;
    case PIR_PD_LOGICAL_XOR:
    case PIR_PD_BITWISE_XOR:
        return x != y;
    default:
        return NAN;
    }
}

static double clip(pir_evaluation *e, double x, double low, double high)
{
    low = as_dtype(e->out.dtype, low);
    high = as_dtype(e->out.dtype, high);
    x = pick(e, x, low, x > low);
    return low <= high ? pick(e, x, high, x < high) : NAN;
}

/* NaN for an op or a type that it does not know. */
static double compute(pir_evaluation *e, const double *x)
{
    const pir_op *op = e->in->op;
    const pir_abstract *const *operands = e->in->operands;
    pir_dtype dtype = operands[0]->dtype;
    bool are_alike = op->num_operands == 1 || operands[1]->dtype == dtype;
    if (pir_op_is(op, PIR_PD_CAST))
        return x[0];
    if (pir_op_is(op, PIR_PD_WHERE))
        return operands[1]->dtype == operands[2]->dtype ? x[x[0] != 0 ? 1 : 2] : NAN;
    if (dtype == PIR_BOOL)
        return are_alike ? of_bools(e, x[0] != 0, x[1] != 0) : NAN;
    if ((!is_real(dtype) && !is_integer(dtype)) ||
        (e->out.dtype != dtype && e->out.dtype != PIR_BOOL))
        return NAN;
    if (pir_op_is(op, PIR_PD_SCALE))
        return scale(e, x[0], x[1]);
    if (pir_op_is(op, PIR_PD_CLIP))
        return clip(e, x[0], x[1], x[2]);
    return op->num_operands == 1 ? of_one(e, x[0]) : are_alike ? of_two(e, x[0], x[1]) : NAN;
}

static bool compute_element(pir_evaluation *e, const pir_view *views, size_t index)
{
    double x[MAX_ELEMENTWISE_OPERANDS] = {0};
    for (size_t i = 0; i < e->in->op->num_operands; i++)
        x[i] = pir_read_element(e, e->in->operands[i], index ? pir_view_at(&views[i], index) : 0);
    pir_write_element(e, index, e->failed ? NAN : compute(e, x));
    return !e->failed;
}

/* The first element shows whether the op is known at all, and is the only one of a splat. */
static void each_element(pir_evaluation *e)
{
    const pir_infer *in = e->in;
    pir_view views[MAX_ELEMENTWISE_OPERANDS];
    bool is_splat = true;
    e->failed = !in->op->num_operands || in->op->num_operands > MAX_ELEMENTWISE_OPERANDS;
    for (size_t i = 0; !e->failed && i < in->op->num_operands; i++) {
        e->failed = !in->operands[i] || in->operands[i]->kind != PIR_TYPE_TENSOR;
        is_splat &= !e->failed && in->operands[i]->is_splat;
    }
    if (e->failed || !pir_start_tensor(e, in->results[0], true) || !compute_element(e, NULL, 0))
        return;
    if ((is_splat && !e->out.is_approximate) || !pir_start_tensor(e, in->results[0], false))
        return;
    for (size_t i = 0; i < in->op->num_operands; i++)
        views[i] = in->operands[i]->is_splat ? (pir_view){0}
                                             : pir_broadcast_view(in->operands[i], &e->out);
    for (size_t i = 0; i < e->count && compute_element(e, views, i); i++)
        ;
}

/* Creation */

static void literal(pir_evaluation *e)
{
    const pir_op *op = e->in->op;
    const pir_attr *list = pir_op_attr(op, op->info->sig->key_attr);
    e->failed = pir_attr_num_items(list) != e->count;
    for (size_t i = 0; !e->failed && i < e->count; i++) {
        double number = NAN;
        pir_attr_as_double(list->items[i], &number);
        e->failed = number == 0 && signbit(number); /* Paddle may take it for 0.0. */
        pir_write_element(e, i, number);
    }
}

/* Whether a float holds it, and every sum of such numbers that is one too. */
static bool is_round(double number, double unit)
{
    return number / unit == trunc(number / unit) && fabs(number / unit) < 0x1p23;
}

/* One kernel adds the step up, and another multiplies it. */
static void arange(pir_evaluation *e)
{
    double start = pir_read_element(e, e->in->operands[0], 0);
    double step = pir_read_element(e, e->in->operands[2], 0);
    double unit = is_round(start, 1) && is_round(step, 1) ? 1 : 0x1p-10;
    bool is_exact = is_round(start, unit) && is_round(step, unit) &&
                    is_round(start + step * (double)e->count, unit);
    e->failed |= !is_real(e->out.dtype) && !(is_exact && unit == 1);
    e->out.is_approximate |= !is_exact;
    for (size_t i = 0; !e->failed && i < e->count; i++)
        pir_write_element(e, i, start + step * (double)i);
}

static void linspace(pir_evaluation *e)
{
    double start = pir_read_element(e, e->in->operands[0], 0);
    double span = pir_read_element(e, e->in->operands[1], 0) - start;
    e->failed |= !is_real(e->out.dtype);
    e->out.is_approximate = true;
    for (size_t i = 0; !e->failed && i < e->count; i++)
        pir_write_element(e, i, i ? start + span * (double)i / (double)(e->count - 1) : start);
}

static void eye(pir_evaluation *e)
{
    size_t columns = (size_t)e->out.dims[1].factor;
    for (size_t i = 0; !e->failed && i < e->count; i++)
        pir_write_element(e, i, i / columns == i % columns);
}

/* Sums */

/* Moves the axes that are reduced from `kept` to `reduced`. */
static void part_axes(pir_infer *in, pir_view *kept, pir_view *reduced)
{
    pir_dims axes = pir_ints_named(in, "axis");
    for (size_t axis = 0; axis < kept->rank; axis++) {
        bool is_reduced = !axes.count;
        for (size_t i = 0; i < axes.count; i++)
            is_reduced |= pir_axis(in, axes.at[i].factor, kept->rank) == axis;
        (is_reduced ? kept : reduced)->dims[axis] = 1;
    }
}

static void reduce(pir_evaluation *e)
{
    const pir_op *op = e->in->op;
    const pir_abstract *x = e->in->operands[0];
    pir_view kept = pir_view_of(x);
    pir_view reduced = kept;
    part_axes(e->in, &kept, &reduced);
    size_t count = pir_view_count(&reduced);
    e->failed = x->dtype != e->out.dtype || pir_view_count(&kept) != e->count;
    for (size_t i = 0; !e->failed && i < e->count; i++) {
        double sum = 0;
        reduced.first = (int64_t)pir_view_at(&kept, i);
        for (size_t k = 0; k < count; k++)
            sum += pir_read_element(e, x, pir_view_at(&reduced, k));
        pir_write_element(e, i,
                          pir_op_is(op, PIR_PD_ALL)   ? sum == (double)count
                          : pir_op_is(op, PIR_PD_ANY) ? sum != 0
                          : pir_op_is(op, PIR_PD_SUM) ? roughly(e, sum)
                                                      : roughly(e, sum / (double)count));
    }
}

static void matmul(pir_evaluation *e)
{
    const pir_abstract *const *operands = e->in->operands;
    e->failed = operands[0]->rank != 2 || operands[1]->rank != 2;
    if (e->failed)
        return;
    pir_view x = pir_view_of(operands[0]);
    pir_view y = pir_view_of(operands[1]);
    bool turns_x = pir_flag_named(e->in, "transpose_x");
    bool turns_y = pir_flag_named(e->in, "transpose_y");
    int64_t inner = x.dims[!turns_x];
    int64_t columns = y.dims[!turns_y];
    pir_spend(e, e->count * (size_t)inner);
    for (int64_t i = 0; !e->failed && i < (int64_t)e->count; i++) {
        double sum = 0;
        for (int64_t k = 0; k < inner; k++) {
            int64_t left = i / columns * x.strides[turns_x] + k * x.strides[!turns_x];
            int64_t right = k * y.strides[turns_y] + i % columns * y.strides[!turns_y];
            sum += pir_read_element(e, operands[0], (size_t)left) *
                   pir_read_element(e, operands[1], (size_t)right);
        }
        pir_write_element(e, (size_t)i, roughly(e, sum));
    }
}

typedef void fill_fn(pir_evaluation *e);

static fill_fn *filler_of(const pir_op *op)
{
    switch (op->info->code) {
    case PIR_PD_ASSIGN_VALUE:
    case PIR_PD_ASSIGN_VALUE_:
    case PIR_PD_FULL_INT_ARRAY:
        return literal;
    case PIR_PD_ARANGE:
        return arange;
    case PIR_PD_LINSPACE:
        return linspace;
    case PIR_PD_EYE:
        return eye;
    case PIR_PD_ALL:
    case PIR_PD_ANY:
    case PIR_PD_SUM:
    case PIR_PD_MEAN:
        return reduce;
    case PIR_PD_MATMUL:
        return matmul;
    default:
        return NULL;
    }
}

const pir_abstract *pir_evaluate_arithmetic(pir_evaluation *e)
{
    fill_fn *fill = filler_of(e->in->op);
    if (e->in->results[0]->kind != PIR_TYPE_TENSOR)
        return NULL;
    if (!fill)
        each_element(e);
    else if (e->has_known_sizes && pir_start_tensor(e, e->in->results[0], false))
        fill(e);
    else
        return NULL;
    return pir_finish_tensor(e);
}
