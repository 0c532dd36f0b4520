/* Evaluates the conditions and computed attributes of a pattern. */
#include "dialects/infer/symbols.h"
#include "dialects/patterns/match.h"

#include <math.h>

typedef enum datum_kind {
    UNKNOWN,
    BOOLEAN,
    INTEGER, /* which may be a symbolic size */
    REAL,
    LIST, /* of integers */
    DTYPE,
    OTHER,
} datum_kind;

typedef struct datum {
    datum_kind kind;
    bool is_single; /* a real that was rounded to a float */
    uint32_t count;
    union {
        pir_sym integer; /* of a boolean and a dtype too */
        double real;
        const pir_sym *items;
        const pir_attr *attr;
    };
} datum;

static const datum unknown = {UNKNOWN};

static datum boolean(bool value)
{
    return (datum){BOOLEAN, .integer = {value}};
}

static datum integer(int64_t value)
{
    return (datum){INTEGER, .integer = {value}};
}

static pir_sym *new_items(pir_match *m, size_t count)
{
    if (count > PIR_MAX_MATCH_ITEMS - m->num_items)
        return NULL;
    return m->items + (m->num_items += count) - count;
}

static datum list_of(pir_match *m, const pir_ints *ints)
{
    pir_sym *items = new_items(m, ints->count);
    for (size_t i = 0; items && i < ints->count; i++)
        items[i] = pir_const(ints->items[i]);
    return items ? (datum){LIST, .count = (uint32_t)ints->count, .items = items} : unknown;
}

/* Paddle passes a number as a tensor of one element. */
static datum as_number(datum d)
{
    return d.kind == LIST && d.count == 1 ? (datum){INTEGER, .integer = d.items[0]} : d;
}

static bool read_real(datum d, double *number)
{
    *number = d.kind == REAL ? d.real : (double)d.integer.factor;
    return d.kind == REAL || ((d.kind == INTEGER || d.kind == BOOLEAN) && pir_is_const(d.integer));
}

/* Reading the subject */

static datum from_attr(pir_match *m, const pir_attr *attr)
{
    pir_ints ints;
    pir_dtype dtype = PIR_UNDEFINED;
    double real = 0;
    if (!attr)
        return unknown;
    if (attr->kind == PIR_ATTR_BOOL)
        return boolean(attr->integer);
    if (pir_attr_as_int(attr, ints.items))
        return integer(ints.items[0]);
    if (pir_attr_as_double(attr, &real))
        return (datum){REAL, attr->kind == PIR_ATTR_F32, .real = real};
    if (pir_attr_as_dtype(attr, &dtype))
        return (datum){DTYPE, .integer = {dtype}};
    if (pir_attr_as_ints(attr, ints.items, PIR_MAX_INTS, &ints.count))
        return list_of(m, &ints);
    return (datum){OTHER, .attr = attr};
}

static datum from_constant(pir_match *m, const void *value)
{
    pir_subject *s = m->subject;
    pir_ints ints;
    double real = 0;
    if (s->ints(s, value, &ints))
        return list_of(m, &ints);
    if (!s->splat(s, value, &real))
        return unknown;
    return (datum){REAL, s->dtype(s, value) == PIR_F32, .real = real};
}

static datum from_binding(pir_match *m, pir_binding binding)
{
    if (binding.attr)
        return from_attr(m, binding.attr);
    datum d = from_constant(m, binding.operand);
    return !binding.is_list ? as_number(d) : d.kind == LIST ? d : unknown;
}

/* Whether broadcasting `small` against `large` leaves the sizes of that as they are. */
static datum fits(pir_subject *s, const void *small, const void *large)
{
    const pir_abstract *a = s->abstract(s, small);
    const pir_abstract *b = a->kind == PIR_TYPE_TENSOR && a->rank ? s->abstract(s, large) : a;
    if (a->kind != PIR_TYPE_TENSOR || b->kind != PIR_TYPE_TENSOR)
        return unknown;
    if (a->rank > b->rank)
        return boolean(false);
    for (size_t i = 1; i <= a->rank; i++) {
        pir_sym dim = a->dims[a->rank - i];
        pir_sym other = b->dims[b->rank - i];
        if (!pir_sym_is(dim, 1) && !pir_sym_equal(dim, other) && !pir_is_broadcast_of(other, dim))
            return pir_is_const(dim) && pir_is_const(other) ? boolean(false) : unknown;
    }
    return boolean(true);
}

static datum has_family(pir_subject *s, const void *value, pir_dtype_family wanted)
{
    pir_dtype dtype = s->dtype(s, value);
    return dtype == PIR_UNDEFINED ? unknown : boolean(pir_dtype_get_family(dtype) == wanted);
}

static datum call(pir_match *m, const pir_expr *expr)
{
    pir_subject *s = m->subject;
    const void *x = m->values[expr->first->number];
    const void *y = expr->first->next ? m->values[expr->first->next->number] : NULL;
    const pir_abstract *abstract = NULL;
    pir_dtype dtype = PIR_UNDEFINED;
    if (!x || (expr->first->next && !y))
        return unknown;
    switch (expr->kind) {
    case PIR_EXPR_RANK:
    case PIR_EXPR_SHAPE:
        if ((abstract = s->abstract(s, x))->kind != PIR_TYPE_TENSOR)
            return unknown;
        return expr->kind == PIR_EXPR_RANK
                   ? integer(abstract->rank)
                   : (datum){LIST, .count = abstract->rank, .items = abstract->dims};
    case PIR_EXPR_DTYPE:
        return (dtype = s->dtype(s, x)) ? (datum){DTYPE, .integer = {dtype}} : unknown;
    case PIR_EXPR_CONSTANT:
        return from_constant(m, x);
    case PIR_EXPR_IS_FLOAT:
        return has_family(s, x, PIR_FAMILY_FLOAT);
    case PIR_EXPR_IS_INTEGER:
        return has_family(s, x, PIR_FAMILY_INTEGER);
    case PIR_EXPR_IS_COMPLEX:
        return has_family(s, x, PIR_FAMILY_COMPLEX);
    case PIR_EXPR_HOLDS:
        return s->dtype(s, x) && (dtype = s->dtype(s, y))
                   ? boolean(pir_dtype_holds(s->dtype(s, x), dtype))
                   : unknown;
    case PIR_EXPR_FITS:
        return fits(s, x, y);
    default:
        return boolean(s->has_one_use(s, x));
    }
}

/* Comparing */

static datum compare(pir_match *m, pir_expr_kind kind, datum a, datum b);

/* ~= has its tolerance only for floats: on integers, a factor just under 1 is cut to 0. */
static bool replaces_floats(const pir_match *m)
{
    for (size_t i = 0; i < m->pattern->num_left_values; i++)
        if (m->pattern->values[i].heir != PIR_NONE && m->values[i])
            return pir_dtype_get_family(m->subject->dtype(m->subject, m->values[i])) ==
                   PIR_FAMILY_FLOAT;
    return false;
}

static bool is_ordered(pir_expr_kind kind, int order)
{
    return kind == PIR_EXPR_LESS       ? order < 0
           : kind == PIR_EXPR_AT_MOST  ? order <= 0
           : kind == PIR_EXPR_GREATER  ? order > 0
           : kind == PIR_EXPR_AT_LEAST ? order >= 0
                                       : order == 0;
}

/* 0.0 and -0.0 are not equal here, since a rule that holds for one may fail for the other. */
static datum compare_numbers(const pir_match *m, pir_expr_kind kind, datum a, datum b)
{
    double x = 0;
    double y = 0;
    if (a.kind != REAL && b.kind != REAL && a.integer.product == b.integer.product &&
        (pir_is_const(a.integer) || a.integer.factor == b.integer.factor))
        return boolean(is_ordered(kind, (a.integer.factor > b.integer.factor) -
                                            (a.integer.factor < b.integer.factor)));
    if (!read_real(a, &x) || !read_real(b, &y) || isnan(x) || isnan(y))
        return unknown;
    if (kind == PIR_EXPR_NEAR && x != y && m->tolerance > 0 && replaces_floats(m))
        return boolean(fabs(x - y) <= m->tolerance);
    if (a.is_single != b.is_single)
        *(a.is_single ? &y : &x) = (float)(a.is_single ? y : x);
    if ((kind == PIR_EXPR_EQUAL || kind == PIR_EXPR_NEAR) && !signbit(x) != !signbit(y))
        return boolean(false);
    return boolean(is_ordered(kind, (x > y) - (x < y)));
}

static datum item_of(pir_match *m, datum d, size_t index)
{
    if (d.kind == OTHER && pir_attr_kind_is_list(d.attr->kind))
        return from_attr(m, d.attr->items[index]);
    return d.kind == LIST ? (datum){INTEGER, .integer = d.items[index]} : d;
}

/* SIZE_MAX for what is no list. */
static size_t length_of(datum d)
{
    if (d.kind == OTHER && pir_attr_kind_is_list(d.attr->kind))
        return d.attr->size;
    return d.kind == LIST ? d.count : SIZE_MAX;
}

/* It holds if it holds for every item, against the other list's or against a lone number. */
static datum compare_lists(pir_match *m, pir_expr_kind kind, datum a, datum b)
{
    size_t count = length_of(a) < length_of(b) ? length_of(a) : length_of(b);
    datum all = boolean(true);
    if (length_of(a) != length_of(b) && length_of(a) != SIZE_MAX && length_of(b) != SIZE_MAX)
        return boolean(false);
    for (size_t i = 0; i < count; i++) {
        datum one = compare(m, kind, item_of(m, a, i), item_of(m, b, i));
        if (one.kind == BOOLEAN && !one.integer.factor)
            return one;
        all = one.kind == UNKNOWN ? one : all;
    }
    return all;
}

static datum compare(pir_match *m, pir_expr_kind kind, datum a, datum b)
{
    if (a.kind == UNKNOWN || b.kind == UNKNOWN)
        return unknown;
    if (length_of(a) != SIZE_MAX || length_of(b) != SIZE_MAX)
        return compare_lists(m, kind, a, b);
    if (a.kind <= REAL && b.kind <= REAL)
        return compare_numbers(m, kind, a, b);
    if (kind != PIR_EXPR_EQUAL)
        return unknown;
    return boolean(
        a.kind == b.kind &&
        (a.kind == DTYPE
             ? a.integer.factor == b.integer.factor
             : a.attr == b.attr || (pir_attr_text(a.attr, NULL) && pir_attr_text(b.attr, NULL) &&
                                    pir_span_equal(pir_attr_span(a.attr), pir_attr_span(b.attr)))));
}

static datum has_item(pir_match *m, datum list, datum wanted)
{
    datum any = length_of(list) == SIZE_MAX ? unknown : boolean(false);
    for (size_t i = 0; length_of(list) != SIZE_MAX && i < length_of(list); i++) {
        datum one = compare(m, PIR_EXPR_EQUAL, item_of(m, list, i), wanted);
        if (one.kind == BOOLEAN && one.integer.factor)
            return one;
        any = one.kind == UNKNOWN ? one : any;
    }
    return any;
}

/* Computing */

static datum compute(pir_expr_kind kind, datum a, datum b)
{
    double x = 0;
    double y = 0;
    int64_t exact = 0;
    if (!read_real(a, &x) || !read_real(b, &y))
        return unknown;
    if (a.kind == REAL || b.kind == REAL || (kind == PIR_EXPR_DIVIDE && fmod(x, y) != 0))
        return (datum){REAL, .real = kind == PIR_EXPR_ADD        ? x + y
                                     : kind == PIR_EXPR_SUBTRACT ? x - y
                                     : kind == PIR_EXPR_MULTIPLY ? x * y
                                                                 : x / y};
    int64_t i = a.integer.factor;
    int64_t j = b.integer.factor;
    bool overflows = kind == PIR_EXPR_ADD        ? PIR_ADD_OVERFLOWS(i, j, &exact)
                     : kind == PIR_EXPR_SUBTRACT ? PIR_SUB_OVERFLOWS(i, j, &exact)
                     : kind == PIR_EXPR_MULTIPLY ? PIR_MUL_OVERFLOWS(i, j, &exact)
                                                 : i == INT64_MIN || !j;
    return overflows ? unknown : integer(kind == PIR_EXPR_DIVIDE ? i / j : exact);
}

static datum evaluate(pir_match *m, const pir_expr *expr);

static datum make_list(pir_match *m, const pir_expr *expr)
{
    uint32_t count = 0;
    for (const pir_expr *item = expr->first; item; item = item->next)
        count++;
    pir_sym *items = new_items(m, count);
    count = 0;
    for (const pir_expr *item = expr->first; items && item; item = item->next) {
        datum d = as_number(evaluate(m, item));
        if (d.kind != INTEGER)
            return unknown;
        items[count++] = d.integer;
    }
    return items ? (datum){LIST, .count = count, .items = items} : unknown;
}

static datum pick(pir_match *m, datum list, datum index)
{
    int64_t place =
        index.kind == INTEGER && pir_is_const(index.integer) && length_of(list) != SIZE_MAX
            ? pir_wrap_axis(index.integer.factor, length_of(list))
            : -1;
    return place < 0 ? unknown : item_of(m, list, (size_t)place);
}

static bool is_true(datum d)
{
    return d.kind == BOOLEAN && d.integer.factor;
}

static datum negated(datum d)
{
    return d.kind == BOOLEAN ? boolean(!d.integer.factor) : unknown;
}

static datum evaluate(pir_match *m, const pir_expr *expr)
{
    if (expr->kind == PIR_EXPR_LITERAL)
        return from_attr(m, expr->literal);
    if (expr->kind == PIR_EXPR_VARIABLE)
        return from_binding(m, m->variables[expr->number]);
    if (expr->kind == PIR_EXPR_LIST)
        return make_list(m, expr);
    if (expr->kind >= PIR_EXPR_RANK)
        return call(m, expr);
    datum a = evaluate(m, expr->first);
    if (expr->kind == PIR_EXPR_NOT)
        return negated(a);
    if (expr->kind == PIR_EXPR_LENGTH)
        return length_of(a) == SIZE_MAX ? unknown : integer((int64_t)length_of(a));
    if (expr->kind == PIR_EXPR_OR ? is_true(a) : a.kind == UNKNOWN)
        return a;
    datum b = evaluate(m, expr->first->next);
    if (expr->kind == PIR_EXPR_OR)
        return is_true(b) || a.kind == BOOLEAN ? b : unknown;
    if (expr->kind == PIR_EXPR_ITEM)
        return pick(m, a, as_number(b));
    if (expr->kind == PIR_EXPR_HAS)
        return has_item(m, a, b);
    if (expr->kind == PIR_EXPR_UNEQUAL)
        return negated(compare(m, PIR_EXPR_EQUAL, a, b));
    return expr->kind < PIR_EXPR_ADD ? compare(m, expr->kind, a, b)
                                     : compute(expr->kind, as_number(a), as_number(b));
}

bool pir_holds(pir_match *m, const pir_expr *test)
{
    m->num_items = 0;
    return is_true(evaluate(m, test));
}

bool pir_binding_equals(pir_match *m, pir_binding found, const pir_expr *wanted)
{
    if (found.attr && found.attr == wanted->literal)
        return true;
    m->num_items = 0;
    datum a = from_binding(m, found);
    datum b = evaluate(m, wanted);
    return (length_of(a) == SIZE_MAX) == (length_of(b) == SIZE_MAX) &&
           is_true(compare(m, PIR_EXPR_EQUAL, a, b));
}

static const pir_attr *list_attr(pir_context *ctx, const pir_sym *items, size_t count)
{
    int64_t numbers[PIR_MAX_MATCH_ITEMS];
    for (size_t i = 0; i < count; i++) {
        if (!pir_is_const(items[i]))
            return NULL;
        numbers[i] = items[i].factor;
    }
    return pir_attr_int_array(ctx, numbers, count);
}

const pir_attr *pir_evaluate_attr(pir_match *m, pir_context *ctx, const pir_expr *expr,
                                  bool as_list)
{
    const pir_attr *as_it_is =
        expr->kind == PIR_EXPR_VARIABLE ? m->variables[expr->number].attr : expr->literal;
    if (as_it_is && pir_attr_kind_is_list(as_it_is->kind) == as_list)
        return as_it_is;
    m->num_items = 0;
    datum d = as_list ? evaluate(m, expr) : as_number(evaluate(m, expr));
    switch (d.kind) {
    case BOOLEAN:
        return pir_attr_bool(ctx, d.integer.factor);
    case INTEGER:
        if (as_list)
            return list_attr(ctx, &d.integer, 1);
        return pir_is_const(d.integer) ? pir_attr_i64(ctx, d.integer.factor) : NULL;
    case REAL:
        return pir_attr_with_real(ctx, d.is_single ? PIR_ATTR_F32 : PIR_ATTR_F64, d.real, 0);
    case LIST:
        return list_attr(ctx, d.items, d.count);
    case DTYPE:
        return pir_attr_dtype(ctx, (pir_dtype)d.integer.factor);
    default:
        return d.kind == OTHER ? d.attr : NULL;
    }
}
