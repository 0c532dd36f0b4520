#include "compare/proof/terms.h"

typedef struct term_key {
    pir_term_head head;
    const pir_term *const *parts;
    size_t num_parts;
} term_key;

void pir_terms_free(pir_terms *terms)
{
    pir_table_free(&terms->table);
    pir_symbols_free(&terms->symbols);
    pir_arena_free(&terms->arena);
    free(terms->stack.items);
}

void pir_push_part(pir_terms *terms, const pir_term *part)
{
    terms->failed = terms->failed || !PIR_PUSH(terms->arena.ctx, &terms->stack, part);
}

bool pir_have_same_head(const pir_term *a, const pir_term *b)
{
    return a->kind == b->kind && a->number == b->number && a->keys[0] == b->keys[0] &&
           a->keys[1] == b->keys[1] && a->num_parts == b->num_parts;
}

static bool has_key(const void *item, const void *user)
{
    const pir_term *term = item;
    const term_key *key = user;
    return term->kind == key->head.kind && term->number == key->head.number &&
           term->keys[0] == key->head.keys[0] && term->keys[1] == key->head.keys[1] &&
           term->num_parts == key->num_parts &&
           (!key->num_parts ||
            !memcmp(term->parts, key->parts, key->num_parts * sizeof *key->parts));
}

static pir_term *intern(pir_terms *terms, const term_key *key)
{
    uint64_t words[] = {key->head.kind, key->head.number, (uintptr_t)key->head.keys[0],
                        (uintptr_t)key->head.keys[1]};
    size_t size = key->num_parts * sizeof *key->parts;
    uint64_t hash = pir_hash(key->parts, size, pir_hash(words, sizeof words, 0));
    pir_term *term = pir_table_find(&terms->table, hash, has_key, key);
    if (term || !(term = pir_arena_alloc(&terms->arena, sizeof *term + size)))
        return term;
    *term = (pir_term){.serial = terms->count++,
                       .num_parts = (uint32_t)key->num_parts,
                       .kind = key->head.kind,
                       .number = key->head.number,
                       .keys = {key->head.keys[0], key->head.keys[1]}};
    if (size)
        memcpy(term->parts, key->parts, size);
    return pir_table_add(terms->arena.ctx, &terms->table, hash, term) ? term : NULL;
}

pir_term *pir_pop_term(pir_terms *terms, pir_term_head head, size_t first)
{
    size_t count = terms->stack.count - first;
    pir_term *term =
        terms->failed || terms->symbols.failed
            ? NULL
            : intern(terms, &(term_key){head, count ? terms->stack.items + first : NULL, count});
    terms->stack.count = first;
    terms->failed = !term;
    if (term && !term->ops[terms->side])
        term->ops[terms->side] = head.op && terms->matched ? terms->matched : head.op;
    if (term && !term->maker)
        term->maker = head.op;
    return term ? term : &terms->after_failure;
}

pir_term *pir_term_of(pir_terms *terms, pir_term_head head, const pir_term *a, const pir_term *b,
                      const pir_term *c)
{
    const pir_term *parts[] = {a, b, c};
    size_t first = terms->stack.count;
    for (size_t i = 0; i < PIR_COUNT_OF(parts) && parts[i]; i++)
        pir_push_part(terms, parts[i]);
    return pir_pop_term(terms, head, first);
}

void pir_prepend_term(pir_terms *terms, const pir_term_list **list, const pir_term *term)
{
    const pir_term_list *longer =
        terms->failed
            ? NULL
            : pir_arena_copy(&terms->arena, &(pir_term_list){term, *list}, sizeof *longer);
    terms->failed = !longer;
    *list = longer ? longer : *list;
}

const pir_term *pir_number_term(pir_terms *terms, pir_sym number)
{
    pir_term_head head = {PIR_TERM_NUMBER, NULL, (uint64_t)number.factor, {number.product}};
    return pir_term_of(terms, head, NULL, NULL, NULL);
}

const pir_term *pir_with_signs(pir_terms *terms, const pir_term *term, const pir_term *signs)
{
    return signs ? pir_term_of(terms, (pir_term_head){PIR_TERM_SIGNED}, term, signs, NULL) : term;
}

const pir_term *pir_with_signs_of(pir_terms *terms, const pir_term *term, const pir_term *a,
                                  const pir_term *b)
{
    if (!pir_signs(a) && !pir_signs(b))
        return term;
    return pir_with_signs(terms, term,
                          pir_term_of(terms, (pir_term_head){PIR_TERM_SIGNS}, term, a, b));
}
