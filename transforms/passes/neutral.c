#include "transforms/passes/neutral.h"

#include <math.h>

const pir_pass_option pir_tolerance_option = {
    "tolerance", 0, "take a float this near to 1 or 0 for exact, which changes results"};

bool pir_is_near(const pir_rewriter *rw, const pir_value *x, double number, double neutral)
{
    /* (inf + 0i) * (1 + 0i) has a NaN in it. */
    pir_dtype_family family = family_of(x);
    if (family == PIR_FAMILY_COMPLEX || family == PIR_FAMILY_NONE)
        return false;
    return number == neutral || (family == PIR_FAMILY_FLOAT &&
                                 fabs(number - neutral) <= pir_rewriter_option(rw, "tolerance"));
}

static bool may_broadcast(pir_rewriter *rw, const pir_value *constant, const pir_value *x)
{
    const pir_type *small = pir_rewriter_type(rw, constant);
    const pir_type *large = small && pir_type_rank(small) ? pir_rewriter_type(rw, x) : small;
    if (!large || pir_type_rank(small) > pir_type_rank(large))
        return true;
    for (size_t i = 1; i <= pir_type_rank(small); i++) {
        int64_t dim = pir_type_dims(small)[pir_type_rank(small) - i];
        if (dim != 1 && (dim < 0 || dim != pir_type_dims(large)[pir_type_rank(large) - i]))
            return true;
    }
    return false;
}

pir_value *pir_beside_neutral(pir_rewriter *rw, const pir_op *op, size_t side, double neutral)
{
    const pir_value *constant = pir_op_operand(op, side);
    pir_value *x = pir_op_operand(op, 1 - side);
    double number = 0;
    if (!pir_rewriter_splat(rw, constant, &number) || !pir_is_near(rw, x, number, neutral))
        return NULL;
    if (number == 0 && signbit(number))
        pir_rewriter_decline(rw, "Paddle may take the constant -0.0 for 0.0");
    else if (dtype_of(constant) != dtype_of(x))
        pir_rewriter_decline(rw, "the constant has another element type");
    else if (may_broadcast(rw, constant, x))
        pir_rewriter_decline(rw, "the constant may broadcast the other operand");
    else
        return x;
    return NULL;
}
