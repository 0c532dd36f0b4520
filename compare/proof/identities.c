#include "compare/proof/identities.h"

#include "dialects/constants.h"
#include "dialects/evaluate/evaluate.h"

/* An op on the terms of its operands. */
typedef struct call {
    pir_terms *terms;
    const pir_op *op;
    const pir_term *const *operands;
    const pir_abstract *abstract; /* of its result */
} call;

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

static size_t size_of(const pir_abstract *abstract)
{
    return pir_evaluated_count(abstract) * pir_dtype_size(abstract->dtype);
}

static const pir_term *as_constant(const call *c)
{
    const pir_abstract *abstract = c->abstract;
    size_t first = c->terms->stack.count;
    uint64_t bits = abstract->bytes ? pir_hash(abstract->bytes, size_of(abstract), 0) : 0;
    if (abstract->is_splat)
        memcpy(&bits, &abstract->splat, sizeof bits);
    for (size_t i = 0; i < abstract->rank; i++)
        pir_push_part(c->terms, pir_number_term(c->terms, abstract->dims[i]));
    if (abstract->is_splat || abstract->bytes)
        pir_push_part(c->terms, pir_number_term(c->terms, pir_const((int64_t)bits)));
    for (size_t i = 0; !abstract->is_splat && i < abstract->num_data; i++)
        pir_push_part(c->terms, pir_number_term(c->terms, abstract->data[i]));
    uint64_t form = (uint64_t)abstract->dtype << 16 | abstract->rank << 2 |
                    (abstract->bytes != NULL) << 1 | abstract->is_splat;
    return pop_value(c->terms, (pir_term_head){PIR_TERM_CONSTANT, c->op, form}, first, abstract,
                     NULL);
}

const pir_term *pir_tensor_term(pir_terms *terms, const pir_op *op, const pir_abstract *abstract)
{
    bool is_exact = abstract->bytes && !abstract->is_approximate;
    return is_exact ? as_constant(&(call){terms, op, NULL, abstract}) : NULL;
}

/* A parameter is known by its name, so an op that gives its weight back gives that parameter. */
static pir_normal tensor_form(pir_terms *terms, const pir_op *op, const pir_term *result)
{
    const pir_abstract *abstract = pir_term_abstract(result);
    const pir_term *constant = pir_tensor_term(terms, op, abstract);
    for (size_t i = 0; constant && i < op->num_operands; i++) {
        const pir_term *operand = pir_unsigned(pir_call_of(result)->parts[i]);
        if (operand->kind == PIR_TERM_GIVEN &&
            pir_tensor_term(terms, op, pir_term_abstract(operand)) == constant)
            return (pir_normal){operand};
    }
    return (pir_normal){constant, pir_op_is_a(op, PIR_CONSTANT) ? NULL : "known-tensor"};
}

pir_normal pir_constant_form(pir_terms *terms, const pir_op *op, const pir_term *result)
{
    call c = {terms, op, NULL, pir_term_abstract(result)};
    if (c.abstract->bytes)
        return tensor_form(terms, op, result);
    return (pir_normal){c.abstract->is_splat || c.abstract->data ? as_constant(&c) : NULL,
                        pir_op_is_a(op, PIR_CONSTANT) ? NULL : "known-result"};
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

static pir_normal simplify_reshape(const call *c)
{
    const pir_term *x = c->operands[0];
    return (pir_normal){pir_reshape_term(c->terms, c->op, x, c->abstract),
                        x->kind == PIR_TERM_RESHAPE ? "reshape-of-reshape" : NULL};
}

static pir_normal simplify_transpose(const call *c)
{
    const pir_term *x = c->operands[0];
    const pir_term *term = transposed(c);
    if (term == x)
        return (pir_normal){x, "transpose-in-order"};
    return (pir_normal){term, x->kind == PIR_TERM_TRANSPOSE ? "transpose-of-transpose" : NULL};
}

pir_normal pir_layout_form(pir_terms *terms, const pir_op *op, const pir_term *result)
{
    call c = {terms, op, pir_call_of(result)->parts, pir_term_abstract(result)};
    if (pir_op_is_a(op, PIR_RESHAPE) && op->num_operands && c.abstract->kind == PIR_TYPE_TENSOR)
        return simplify_reshape(&c);
    return pir_op_is(op, PIR_PD_TRANSPOSE) ? simplify_transpose(&c) : (pir_normal){0};
}
