#include "compare/proof/identities.h"

#include "dialects/constants.h"

/* An op on the terms of its operands. */
typedef struct call {
    pir_terms *terms;
    const pir_op *op;
    const pir_term *const *operands;
    const pir_abstract *abstract; /* of its result */
} call;

static const pir_op *op_of(const pir_term *term)
{
    return term->kind != PIR_TERM_OP ? NULL : term->ops[0] ? term->ops[0] : term->ops[1];
}

static pir_dtype dtype_of(const pir_term *term)
{
    if (pir_term_abstract(term)->kind == PIR_TYPE_TENSOR)
        return term->abstract->dtype;
    return term->type && term->type->kind == PIR_TYPE_TENSOR ? term->type->dtype : PIR_UNDEFINED;
}

static bool keeps_sizes(const call *c, const pir_term *x)
{
    return !pir_differing_dims(pir_term_abstract(x), c->abstract);
}

/* Makes the term whose parts are on the stack. `x`, if not NULL, is where its elements are from. */
static const pir_term *pop_value(pir_terms *terms, pir_term_head head, size_t first,
                                 const pir_abstract *abstract, const pir_term *x)
{
    pir_term *term = pir_pop_term(terms, head, first);
    if (!term->abstract) {
        term->abstract = abstract;
        term->type = x ? x->type : NULL;
        term->carries_gradient = x && x->carries_gradient;
    }
    return term;
}

/* Constants */

static const pir_term *as_constant(const call *c)
{
    const pir_abstract *abstract = c->abstract;
    size_t first = c->terms->stack.count;
    int64_t bits = 0;
    memcpy(&bits, &abstract->splat, sizeof bits);
    for (size_t i = 0; i < abstract->rank; i++)
        pir_push_part(c->terms, pir_number_term(c->terms, abstract->dims[i]));
    if (abstract->is_splat)
        pir_push_part(c->terms, pir_number_term(c->terms, pir_const(bits)));
    for (size_t i = 0; !abstract->is_splat && i < abstract->num_data; i++)
        pir_push_part(c->terms, pir_number_term(c->terms, abstract->data[i]));
    uint64_t form = (uint64_t)abstract->dtype << 16 | abstract->rank << 1 | abstract->is_splat;
    return pop_value(c->terms, (pir_term_head){PIR_TERM_CONSTANT, c->op, form}, first, abstract,
                     NULL);
}

static bool is_splat_of(const pir_term *term, double number)
{
    return pir_term_abstract(term)->is_splat && term->abstract->splat == number;
}

static bool are_all_at_least(const pir_term *term, int64_t least)
{
    const pir_abstract *abstract = pir_term_abstract(term);
    bool are = pir_has_constant_data(abstract);
    for (size_t i = 0; are && i < abstract->num_data; i++)
        are = abstract->data[i].factor >= least;
    return are;
}

/* Arithmetic */

static bool is_real(const pir_term *x)
{
    pir_dtype_family family = pir_dtypes[dtype_of(x)].family;
    return family != PIR_FAMILY_NONE && family != PIR_FAMILY_COMPLEX;
}

static bool is_float(const pir_term *x)
{
    return pir_dtypes[dtype_of(x)].family == PIR_FAMILY_FLOAT;
}

/* The other operand, if operand `side` is `neutral` and does not broadcast it. */
static const pir_term *beside_neutral(const call *c, size_t side, double neutral)
{
    const pir_term *constant = c->operands[side];
    const pir_term *x = c->operands[!side];
    bool is_neutral = is_splat_of(constant, neutral) && is_real(x) &&
                      dtype_of(x) == dtype_of(constant) &&
                      (!constant->abstract->rank || keeps_sizes(c, x));
    return is_neutral ? x : NULL;
}

static const pir_term *beside_either(const call *c, double neutral)
{
    const pir_term *x = beside_neutral(c, 1, neutral);
    return x ? x : beside_neutral(c, 0, neutral);
}

static bool scales_by_one(const call *c)
{
    double bias = 0;
    return is_real(c->operands[0]) && is_splat_of(c->operands[1], 1) &&
           pir_attr_as_double(pir_op_attr(c->op, "bias"), &bias) && bias == 0;
}

bool pir_clears_signs(const pir_op *op)
{
    return pir_op_is(op, PIR_PD_ADD) || pir_op_is(op, PIR_PD_SCALE);
}

static pir_normal uncast(const call *c)
{
    const pir_term *x = c->operands[0];
    pir_dtype dtype = PIR_UNDEFINED;
    if (!pir_attr_as_dtype(pir_op_attr(c->op, "dtype"), &dtype))
        dtype = pir_result(c->op, 0)->type->dtype;
    if (dtype == PIR_UNDEFINED)
        return (pir_normal){0};
    if (pir_op_is(op_of(x), PIR_PD_CAST) && dtype_of(x->parts[0]) == dtype &&
        pir_dtype_holds(dtype_of(x), dtype))
        return (pir_normal){x->parts[0], "cast-and-back"};
    return (pir_normal){dtype_of(x) == dtype ? x : NULL, "same-type-cast"};
}

/* Layout */

/* The number of elements determines one unknown size, however it was computed. */
const pir_term *pir_reshape_term(pir_terms *terms, const pir_op *op, const pir_term *x,
                                 const pir_abstract *abstract)
{
    const pir_term *base = x->kind == PIR_TERM_RESHAPE ? x->parts[0] : x;
    if (!pir_differing_dims(pir_term_abstract(x), abstract))
        return x;
    if (!pir_differing_dims(pir_term_abstract(base), abstract))
        return base;
    pir_dims dims = pir_dims_of(abstract);
    size_t open = pir_only_unknown(&dims);
    size_t first = terms->stack.count;
    pir_push_part(terms, base);
    for (size_t i = 0; i < dims.count; i++)
        pir_push_part(terms, pir_number_term(terms, i == open ? pir_const(-1) : dims.at[i]));
    if (open != SIZE_MAX) {
        pir_symbols *s = &terms->symbols;
        const pir_abstract *whole = pir_term_abstract(base);
        dims.at[open] = pir_const(1);
        dims.at[open] = pir_sym_divide(s, pir_dims_product(s, whole->dims, whole->rank),
                                       pir_dims_product(s, dims.at, dims.count));
        abstract = pir_abstract_tensor(s, abstract->dtype, &dims);
    }
    return pop_value(terms, (pir_term_head){PIR_TERM_RESHAPE, op}, first, abstract, base);
}

static const pir_term *transposed(const call *c)
{
    const pir_term *x = c->operands[0];
    const pir_term *inner = x->kind == PIR_TERM_TRANSPOSE ? x : NULL;
    pir_ints perm;
    uint64_t taken = 0;
    bool in_order = true;
    if (!pir_op_ints(c->op, "perm", &perm) || (inner && inner->num_parts != perm.count + 1))
        return NULL;
    for (size_t i = 0; i < perm.count; i++) {
        int64_t axis = pir_wrap_axis(perm.items[i], perm.count);
        if (axis < 0 || taken >> axis & 1)
            return NULL;
        taken |= (uint64_t)1 << axis;
        perm.items[i] = inner ? (int64_t)inner->parts[axis + 1]->number : axis;
        in_order &= perm.items[i] == (int64_t)i;
    }
    x = inner ? inner->parts[0] : x;
    if (in_order)
        return x;
    size_t first = c->terms->stack.count;
    pir_push_part(c->terms, x);
    for (size_t i = 0; i < perm.count; i++)
        pir_push_part(c->terms, pir_number_term(c->terms, pir_const(perm.items[i])));
    return pop_value(c->terms, (pir_term_head){PIR_TERM_TRANSPOSE, c->op}, first, c->abstract, x);
}

static const pir_term *only_element(const pir_term *vector)
{
    return pir_op_is_a(op_of(vector), PIR_PACKS) && vector->num_parts == 1 ? vector->parts[0]
                                                                           : NULL;
}

static bool slices_to_the_ends(const call *c)
{
    pir_ints dropped;
    return pir_op_ints(c->op, "decrease_axis", &dropped) && !dropped.count &&
           is_splat_of(c->operands[1], 0) && are_all_at_least(c->operands[2], PIR_TO_THE_END);
}

static bool pads_nothing(const call *c)
{
    pir_ints paddings;
    if (!pir_op_is(c->op, PIR_PD_PAD))
        return is_splat_of(c->operands[1], 0);
    bool is_empty = pir_op_ints(c->op, "paddings", &paddings);
    for (size_t i = 0; is_empty && i < paddings.count; i++)
        is_empty = !paddings.items[i];
    return is_empty;
}

static pir_normal simplify_reshape(const call *c)
{
    const pir_term *x = c->operands[0];
    const pir_term *term = pir_reshape_term(c->terms, c->op, x, c->abstract);
    if (term == x)
        return (pir_normal){x, "same-shape"};
    return (pir_normal){term, x->kind == PIR_TERM_RESHAPE ? "reshape-of-reshape" : NULL};
}

static pir_normal simplify_transpose(const call *c)
{
    const pir_term *x = c->operands[0];
    const pir_term *term = transposed(c);
    if (term == x)
        return (pir_normal){x, "transpose-in-order"};
    return (pir_normal){term, x->kind == PIR_TERM_TRANSPOSE ? "transpose-of-transpose" : NULL};
}

/* The term is NULL where the identity does not hold. */
static pir_normal simplify(const call *c)
{
    const pir_term *x = c->operands[0];
    if (pir_op_is_a(c->op, PIR_COPY))
        return (pir_normal){x, "copy"};
    if (pir_op_is_a(c->op, PIR_RESHAPE) && c->abstract->kind == PIR_TYPE_TENSOR)
        return simplify_reshape(c);
    switch (c->op->info->code) {
    case PIR_PD_DROPOUT:
        return (pir_normal){pir_op_attr_equals(c->op, "mode", "upscale_in_train") ? x : NULL,
                            "test-dropout"};
    case PIR_PD_CONCAT:
        return (pir_normal){only_element(x), "concat-of-one"};
    case PIR_PD_CAST:
        return uncast(c);
    case PIR_PD_SCALE:
        return (pir_normal){scales_by_one(c) ? x : NULL, "scale-by-one"};
    case PIR_PD_ADD:
        return (pir_normal){beside_either(c, 0), "add-zero"};
    case PIR_PD_SUBTRACT:
        return (pir_normal){beside_neutral(c, 1, 0), "subtract-zero"};
    case PIR_PD_MULTIPLY:
        return (pir_normal){beside_either(c, 1), "multiply-by-one"};
    case PIR_PD_DIVIDE:
        return (pir_normal){is_float(x) ? beside_neutral(c, 1, 1) : NULL, "divide-by-one"};
    case PIR_PD_TRANSPOSE:
        return simplify_transpose(c);
    case PIR_PD_SLICE:
        return (pir_normal){keeps_sizes(c, x) || slices_to_the_ends(c) ? x : NULL, "whole-slice"};
    case PIR_PD_EXPAND:
        return (pir_normal){keeps_sizes(c, x) ? x : NULL, "expand-to-same"};
    case PIR_PD_TILE:
        return (pir_normal){keeps_sizes(c, x) ? x : NULL, "tile-once"};
    case PIR_PD_PAD:
    case PIR_PD_PAD3D:
        return (pir_normal){pads_nothing(c) ? x : NULL, "empty-pad"};
    default:
        return (pir_normal){0};
    }
}

pir_normal pir_normal_form(pir_terms *terms, const pir_op *op, const pir_term *term,
                           const pir_term *result)
{
    call c = {terms, op, term->parts, pir_term_abstract(result)};
    if (terms->failed || term->is_misfit)
        return (pir_normal){result};
    if (c.abstract->is_splat || c.abstract->data)
        return (pir_normal){as_constant(&c), pir_op_is_a(op, PIR_CONSTANT) ? NULL : "known-result"};
    pir_normal normal = op->num_operands ? simplify(&c) : (pir_normal){0};
    return normal.term ? normal : (pir_normal){result};
}
