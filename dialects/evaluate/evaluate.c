#include "dialects/evaluate/evaluation.h"

#include "dialects/constants.h"
#include "dialects/ops.h"

#include <float.h>
#include <math.h>

/* Views */

pir_view pir_view_of(const pir_abstract *x)
{
    pir_view view = {x->rank};
    int64_t stride = 1;
    for (size_t axis = x->rank; axis--; stride *= view.dims[axis]) {
        view.dims[axis] = x->dims[axis].factor;
        view.strides[axis] = stride;
    }
    return view;
}

pir_view pir_broadcast_view(const pir_abstract *x, const pir_abstract *like)
{
    pir_view own = pir_view_of(x);
    pir_view view = pir_view_of(like);
    for (size_t i = 1; i <= view.rank; i++) {
        bool varies = i <= own.rank && own.dims[own.rank - i] == view.dims[view.rank - i];
        view.strides[view.rank - i] = varies ? own.strides[own.rank - i] : 0;
    }
    return view;
}

size_t pir_view_count(const pir_view *view)
{
    size_t count = 1;
    for (size_t axis = 0; axis < view->rank; axis++)
        count *= (size_t)view->dims[axis];
    return count;
}

size_t pir_view_at(const pir_view *view, size_t index)
{
    int64_t offset = view->first;
    for (size_t axis = view->rank; axis-- && index; index /= (size_t)view->dims[axis])
        offset += (int64_t)(index % (size_t)view->dims[axis]) * view->strides[axis];
    return (size_t)offset;
}

/* Elements */

size_t pir_evaluated_count(const pir_abstract *x)
{
    int64_t count = x->kind == PIR_TYPE_TENSOR;
    for (size_t i = 0; count && i < x->rank; i++) {
        int64_t size = pir_is_const(x->dims[i]) ? x->dims[i].factor : 0;
        count = size > 0 && size <= PIR_MAX_EVALUATED / count ? count * size : 0;
    }
    return (size_t)count;
}

typedef union element {
    uint8_t b;
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
} element;

double pir_abstract_element(const pir_abstract *x, size_t index)
{
    element e = {0};
    if (x->is_splat)
        return x->splat;
    if (x->data && index < x->num_data && pir_is_const(x->data[index]))
        e.i64 = x->data[index].factor;
    else if (x->bytes && !x->data && index < pir_evaluated_count(x) &&
             pir_dtype_size(x->dtype) <= sizeof e)
        memcpy(&e, (const char *)x->bytes + index * pir_dtype_size(x->dtype),
               pir_dtype_size(x->dtype));
    else
        return NAN;
    switch (x->data ? PIR_I64 : x->dtype) {
    case PIR_BOOL:
        return e.b != 0;
    case PIR_I32:
        return e.i32;
    case PIR_I64:
        return fabs((double)e.i64) < 0x1p53 ? (double)e.i64 : NAN;
    case PIR_F32:
        return e.f32;
    case PIR_F64:
        return e.f64;
    default:
        return NAN;
    }
}

/* A runtime may flush these to zero. */
static bool is_subnormal(pir_dtype dtype, double number)
{
    return number != 0 && fabs(number) < (dtype == PIR_F64 ? DBL_MIN : FLT_MIN);
}

double pir_read_element(pir_evaluation *e, const pir_abstract *x, size_t index)
{
    double number = pir_abstract_element(x, index);
    e->failed |= isnan(number) != 0;
    e->out.is_approximate |= is_subnormal(x->dtype, number);
    return number;
}

void pir_write_element(pir_evaluation *e, size_t index, double number)
{
    pir_dtype dtype = e->out.dtype;
    e->failed |= isnan(number) || !pir_convert_number(dtype, number, &e->element) ||
                 (dtype == PIR_I64 && fabs(number) >= 0x1p53);
    e->out.is_approximate |= is_subnormal(dtype, e->element);
    if (e->failed || !e->bytes)
        return;
    element converted = {0};
    switch (dtype) {
    case PIR_BOOL:
        converted.b = e->element != 0;
        break;
    case PIR_I32:
        converted.i32 = (int32_t)e->element;
        break;
    case PIR_I64:
        converted.i64 = (int64_t)e->element;
        break;
    case PIR_F32:
        converted.f32 = (float)e->element;
        break;
    case PIR_F64:
        converted.f64 = e->element;
        break;
    default:
        e->failed = true;
        return;
    }
    memcpy((char *)e->bytes + index * pir_dtype_size(dtype), &converted, pir_dtype_size(dtype));
}

/* Tensors */

bool pir_spend(pir_evaluation *e, size_t cost)
{
    size_t *budget = &e->in->symbols->budget;
    e->failed |= cost > *budget;
    *budget -= e->failed ? 0 : cost;
    return !e->failed;
}

bool pir_start_tensor(pir_evaluation *e, const pir_abstract *like, bool is_splat)
{
    size_t size = pir_evaluated_count(like) * pir_dtype_size(like->dtype);
    e->out = (pir_abstract){like->kind,
                            like->dtype,
                            like->rank,
                            .dims = like->dims,
                            .reads_weights = e->out.reads_weights,
                            .is_approximate = e->out.is_approximate};
    e->count = is_splat ? 1 : pir_evaluated_count(like);
    e->bytes =
        !is_splat && size && pir_spend(e, size) ? pir_symbols_alloc(e->in->symbols, size) : NULL;
    e->failed |= !is_splat && !e->bytes;
    return !e->failed;
}

const pir_abstract *pir_finish_tensor(pir_evaluation *e)
{
    if (e->failed || e->in->outcome != PIR_INFERRED)
        return NULL;
    e->out.bytes = e->bytes;
    e->out.is_splat = !e->bytes;
    e->out.splat = e->bytes ? 0 : e->element;
    return pir_abstract_copy(e->in->symbols, &e->out);
}

/* Ops */

static bool is_empty_list(const pir_abstract *x)
{
    return x->kind == PIR_TYPE_TENSOR && x->rank == 1 && pir_sym_is(x->dims[0], 0);
}

static bool take_in(pir_evaluation *e, const pir_abstract *x)
{
    if (x->kind == PIR_TYPE_VECTOR) {
        for (size_t i = 0; i < x->rank; i++)
            if (!take_in(e, x->elements[i]))
                return false;
        return true;
    }
    e->out.reads_weights |= x->reads_weights;
    e->out.is_approximate |= x->is_approximate;
    return x->is_splat || x->bytes || pir_has_constant_data(x) || is_empty_list(x);
}

/* A splat may have any size, and a view of it needs known ones. A setting may be empty. */
static bool have_known_sizes(const pir_abstract *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const pir_abstract *x = list[i];
        if (x && !(x->kind == PIR_TYPE_VECTOR ? have_known_sizes(x->elements, x->rank)
                                              : pir_evaluated_count(x) || (i && is_empty_list(x))))
            return false;
    }
    return true;
}

/* A user may give a built-in op another inference rule, whose shapes need not fit its elements. */
static bool is_redefined(const pir_op *op)
{
    return op->info->code != PIR_NO_CODE && op->info->sig->def != &pir_op_rows[op->info->code];
}

void pir_evaluate(pir_infer *in)
{
    pir_evaluation e = {in};
    for (size_t i = 0; i < in->op->num_operands; i++)
        if (in->operands[i] && !take_in(&e, in->operands[i]))
            return;
    if (!pir_op_is_a(in->op, PIR_PURE | PIR_WRITES) || is_redefined(in->op))
        return;
    e.has_known_sizes = have_known_sizes(in->operands, in->op->num_operands);
    pir_evaluation start = e;
    const pir_abstract *result = pir_evaluate_arithmetic(&e);
    if (!result && e.has_known_sizes && in->symbols->budget)
        result = pir_evaluate_move(&start);
    in->outcome = PIR_INFERRED;
    in->results[0] = result ? result : in->results[0];
}

/* Text need not say that a parameter is trained. What is trained will soon be another number. */
const pir_abstract *pir_with_weight(pir_symbols *s, const pir_abstract *abstract,
                                    const pir_value *parameter, const pir_weight *weight)
{
    if (!weight || !pir_evaluated_count(abstract) ||
        !pir_span_equal(weight->type->text, parameter->type->text))
        return abstract;
    pir_abstract known = *abstract;
    known.bytes = weight->data;
    known.reads_weights = true;
    known.is_approximate = pir_type_family(parameter->type) >= PIR_FAMILY_FLOAT &&
                           pir_value_mark(parameter, PIR_STOP_GRADIENT) != PIR_FLAG_ON;
    return pir_abstract_copy(s, &known);
}
