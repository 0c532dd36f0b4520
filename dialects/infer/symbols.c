#include "dialects/infer/symbols.h"

#include <string.h>

enum {
    MAX_FACTORS = 6,
};

typedef struct expression {
    pir_sym a;
    pir_sym b;
    int64_t operation;
    pir_sym value;
} expression;

/* A symbol is a product of one: itself. */
typedef struct pir_product {
    uint32_t number; /* of a symbol, in the order of their making */
    uint16_t count;
    bool is_size;
    bool is_small;            /* see pir_is_small */
    const expression *origin; /* of a symbol; may be NULL */
    const struct pir_product *symbols[];
} product;

void pir_symbols_free(pir_symbols *s)
{
    pir_table_free(&s->products);
    pir_table_free(&s->expressions);
    pir_arena_free(&s->arena);
}

void *pir_symbols_alloc(pir_symbols *s, size_t size)
{
    void *memory = s->failed ? NULL : pir_arena_alloc(&s->arena, size);
    s->failed = !memory;
    return memory;
}

bool pir_is_size(pir_sym a)
{
    return a.factor >= 0 && (!a.product || a.product->is_size);
}

bool pir_is_small(pir_sym a)
{
    return a.product ? a.factor == 1 && a.product->is_small : a.factor > -65536 && a.factor < 65536;
}

/* After a failure the value does not matter, since all results are discarded. */
static pir_sym new_symbol(pir_symbols *s, const product *like)
{
    product *symbol = pir_symbols_alloc(s, sizeof *symbol + sizeof *symbol->symbols);
    if (symbol) {
        *symbol = *like;
        symbol->number = s->count++;
        symbol->count = 1;
        symbol->symbols[0] = symbol;
    }
    return (pir_sym){1, symbol};
}

pir_sym pir_new_size(pir_symbols *s)
{
    return new_symbol(s, &(product){.is_size = true, .is_small = true});
}

pir_sym pir_new_integer(pir_symbols *s)
{
    return new_symbol(s, &(product){0});
}

static bool same_expression(const void *item, const void *key)
{
    return memcmp(item, key, offsetof(expression, value)) == 0;
}

pir_sym pir_expression(pir_symbols *s, pir_operation operation, pir_sym a, pir_sym b, bool is_size)
{
    expression key = {a, b, 2 * (int64_t)operation + is_size};
    uint64_t hash = pir_hash(&key, offsetof(expression, value), 0);
    expression *known = pir_table_find(&s->expressions, hash, same_expression, &key);
    if (known)
        return known->value;
    if (!(known = pir_symbols_alloc(s, sizeof *known)))
        return a;
    *known = key;
    bool is_small = operation == PIR_SUM ? pir_is_small(a) && pir_is_small(b) && pir_is_const(b)
                                         : operation != PIR_QUOTIENT || pir_is_small(a);
    known->value =
        new_symbol(s, &(product){.is_size = is_size, .is_small = is_small, .origin = known});
    s->failed |= !pir_table_add(s->arena.ctx, &s->expressions, hash, known);
    return known->value;
}

/* Products */

typedef struct factors {
    size_t count;
    const product *symbols[2 * MAX_FACTORS];
} factors;

static bool has_factors(const void *item, const void *key)
{
    const product *p = item;
    const factors *f = key;
    return p->count == f->count && memcmp(p->symbols, f->symbols, f->count * sizeof p) == 0;
}

static pir_sym product_of(pir_symbols *s, int64_t factor, const factors *f)
{
    if (f->count <= 1 || factor == 0)
        return (pir_sym){factor, f->count && factor ? f->symbols[0] : NULL};
    size_t size = f->count * sizeof *f->symbols;
    uint64_t hash = pir_hash(f->symbols, size, 0);
    product *p = pir_table_find(&s->products, hash, has_factors, f);
    if (p || !(p = pir_symbols_alloc(s, sizeof *p + size)))
        return (pir_sym){factor, p};
    *p = (product){.count = (uint16_t)f->count, .is_size = true};
    for (size_t i = 0; i < f->count; i++) {
        p->symbols[i] = f->symbols[i];
        p->is_size &= f->symbols[i]->is_size;
    }
    s->failed |= !pir_table_add(s->arena.ctx, &s->products, hash, p);
    return (pir_sym){factor, p};
}

static void include(factors *f, const product *p)
{
    for (size_t i = 0; p && i < p->count; i++) {
        size_t place = f->count++;
        for (; place && f->symbols[place - 1]->number > p->symbols[i]->number; place--)
            f->symbols[place] = f->symbols[place - 1];
        f->symbols[place] = p->symbols[i];
    }
}

static bool cancel(factors *f, const product *p)
{
    for (size_t i = 0; p && i < p->count; i++) {
        size_t place = 0;
        while (place < f->count && f->symbols[place] != p->symbols[i])
            place++;
        if (place == f->count)
            return false;
        memmove(&f->symbols[place], &f->symbols[place + 1], (--f->count - place) * sizeof p);
    }
    return true;
}

static bool has_symbol(const product *p, const product *symbol)
{
    for (size_t i = 0; p && i < p->count; i++)
        if (p->symbols[i] == symbol)
            return true;
    return false;
}

bool pir_zero_implies(pir_sym a, pir_sym b)
{
    bool implies = a.factor != 0;
    for (size_t i = 0; implies && a.product && i < a.product->count; i++)
        implies = has_symbol(b.product, a.product->symbols[i]);
    return implies || b.factor == 0;
}

/* Arithmetic */

pir_sym pir_sym_multiply(pir_symbols *s, pir_sym a, pir_sym b)
{
    factors f = {0};
    int64_t factor = 0;
    include(&f, a.product);
    include(&f, b.product);
    if (f.count > MAX_FACTORS || PIR_MUL_OVERFLOWS(a.factor, b.factor, &factor))
        return new_symbol(s, &(product){.is_size = pir_is_size(a) && pir_is_size(b)});
    return product_of(s, factor, &f);
}

pir_sym pir_sym_add(pir_symbols *s, pir_sym a, pir_sym b)
{
    int64_t sum = 0;
    if (pir_sym_is(a, 0) || pir_sym_is(b, 0))
        return pir_sym_is(a, 0) ? b : a;
    if (a.product == b.product && !PIR_ADD_OVERFLOWS(a.factor, b.factor, &sum))
        return (pir_sym){sum, sum ? a.product : NULL};
    bool swap = pir_is_const(a);
    return pir_expression(s, PIR_SUM, swap ? b : a, swap ? a : b, pir_is_size(a) && pir_is_size(b));
}

pir_sym pir_sym_subtract(pir_symbols *s, pir_sym a, pir_sym b)
{
    return pir_sym_add(s, a, pir_sym_multiply(s, b, pir_const(-1)));
}

pir_sym pir_sym_divide(pir_symbols *s, pir_sym a, pir_sym b)
{
    factors f = {0};
    include(&f, a.product);
    if (b.factor > 0 && a.factor % b.factor == 0 && cancel(&f, b.product))
        return product_of(s, a.factor / b.factor, &f);
    if (b.factor > 0 && pir_is_const(a) && pir_is_const(b))
        return pir_const(a.factor / b.factor - (a.factor < 0));
    return pir_expression(s, PIR_QUOTIENT, a, b, pir_is_size(a) && pir_is_size(b));
}

bool pir_is_broadcast_of(pir_sym a, pir_sym part)
{
    const expression *origin = a.factor == 1 && a.product ? a.product->origin : NULL;
    return origin && origin->operation / 2 == PIR_BROADCAST &&
           (pir_sym_equal(origin->a, part) || pir_sym_equal(origin->b, part));
}

pir_sym pir_sym_broadcast(pir_symbols *s, pir_sym a, pir_sym b)
{
    if (pir_sym_is(a, 1) || pir_sym_is(b, 1))
        return pir_sym_is(a, 1) ? b : a;
    if (pir_is_const(a) || pir_is_const(b))
        return pir_is_const(a) ? a : b;
    if (pir_sym_equal(a, b) || pir_is_broadcast_of(a, b))
        return a;
    return pir_is_broadcast_of(b, a) ? b : pir_expression(s, PIR_BROADCAST, a, b, true);
}

pir_sym pir_sym_as_size(pir_symbols *s, pir_sym a)
{
    return pir_is_size(a) || pir_is_const(a) ? a : pir_expression(s, PIR_AS_SIZE, a, a, true);
}
