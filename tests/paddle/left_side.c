#include "left_side.h"

#include <math.h>
#include <pirkit/pirkit.h>
#include <stdio.h>

enum {
    TRIES_PER_DRAW = 300,
    MAX_DRAWN_RANK = 5,
    MAX_ITEMS = 64, /* of literals, and of the operands or attributes of an op */
};

/* What a rule's own text suggests. */
typedef struct hints {
    const pir_attr *literals[MAX_ITEMS];
    int num_literals;
    bool is_constant[PIR_MAX_PATTERN_VALUES];
} hints;

typedef struct instance {
    const pir_pattern *p;
    const hints *hints;
    uint64_t *state;
    pir_context *ctx;
    pir_builder *b;
    /* Most operands and lists follow these, or few ops would fit together. */
    pir_dtype dtype;
    int64_t dims[MAX_DRAWN_RANK];
    int rank;
    int length;
    int num_inputs;
    int num_outputs;
    pir_value *values[PIR_MAX_PATTERN_VALUES];
    const pir_attr *variables[PIR_MAX_PATTERN_VARIABLES];
} instance;

/* Hints */

static void collect(hints *h, const pir_expr *e)
{
    if (e->kind == PIR_EXPR_LITERAL && h->num_literals < MAX_ITEMS)
        h->literals[h->num_literals++] = e->literal;
    if (e->kind == PIR_EXPR_CONSTANT)
        h->is_constant[e->first->number] = true;
    for (const pir_expr *argument = e->first; argument; argument = argument->next)
        collect(h, argument);
}

static hints hints_of(const pir_pattern *p)
{
    hints h = {0};
    for (size_t i = 0; i < p->num_conditions; i++)
        collect(&h, p->conditions[i].test);
    for (size_t i = 0; i < p->num_left; i++)
        for (size_t k = 0; k < p->left[i].num_attrs; k++)
            collect(&h, p->left[i].attrs[k].value);
    return h;
}

/* Draws */

static int between(instance *in, int least, int most)
{
    *in->state = *in->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return least + (int)((*in->state >> 33) % (uint64_t)(most - least + 1));
}

static bool one_in(instance *in, int count)
{
    return between(in, 1, count) == 1;
}

#define ONE_OF(in, pool) (pool)[between(in, 0, (int)PIR_COUNT_OF(pool) - 1)]

static const pir_attr *any_literal(instance *in)
{
    int count = in->hints->num_literals;
    return count ? in->hints->literals[between(in, 0, count - 1)] : NULL;
}

static double any_number(instance *in)
{
    static const double pool[] = {0, 0, 1, 1, -0.0, -1, 2, 0.5, -2.5, 1e-30, INFINITY};
    double number = ONE_OF(in, pool);
    const pir_attr *literal = one_in(in, 2) ? any_literal(in) : NULL;
    if (literal)
        pir_attr_as_double(literal, &number);
    const double near_misses[] = {-number,       number + 1,    number - 1,
                                  number + 1e-3, number + 1e-6, number + 1e-12};
    return one_in(in, 2) ? ONE_OF(in, near_misses) : number;
}

static int64_t any_integer(instance *in)
{
    double number = any_number(in);
    return one_in(in, 2) && fabs(number) < 0x1p53 ? (int64_t)number
                                                  : between(in, -in->rank, in->rank);
}

static pir_dtype any_dtype(instance *in)
{
    static const pir_dtype pool[] = {PIR_BOOL, PIR_I8,   PIR_U8,  PIR_I16, PIR_I32,
                                     PIR_I64,  PIR_BF16, PIR_F16, PIR_F32, PIR_F32,
                                     PIR_F32,  PIR_F64,  PIR_F64, PIR_C64, PIR_C128};
    return ONE_OF(in, pool);
}

static int64_t any_size(instance *in)
{
    static const int64_t pool[] = {0, 1, 1, 2, 2, 3, 3, 3, 3, -1, -1, -1, -1, -1};
    return ONE_OF(in, pool);
}

static const pir_attr *any_word(instance *in, const char *name)
{
    static const char *const modes[] = {"upscale_in_train", "downgrade_in_infer", "constant",
                                        "reflect",          "replicate",          "circular"};
    static const char *const layouts[] = {"NCHW", "NHWC", "NCDHW", "NDHWC"};
    static const char *const others[] = {"", "relu", "max", "avg", "SAME", "VALID", "EXPLICIT"};
    const pir_attr *literal = any_literal(in);
    if (literal && literal->kind == PIR_ATTR_STRING && one_in(in, 2))
        return literal;
    return pir_attr_string(in->ctx, strcmp(name, "mode") == 0 ? ONE_OF(in, modes)
                                    : strstr(name, "data_")   ? ONE_OF(in, layouts)
                                                              : ONE_OF(in, others));
}

static size_t any_list(instance *in, int64_t *items)
{
    enum {
        ZEROS,
        ONES,
        SAME,
        SIZES,
        AXES,
        PERMUTATION,
        MIXED
    };
    int form = between(in, ZEROS, MIXED);
    int count = form == PERMUTATION ? in->rank : one_in(in, 6) ? between(in, 0, 3) : in->length;
    int64_t same = any_integer(in);
    for (int i = 0; i < count; i++) {
        const int64_t forms[] = {0, 1, same, i < in->rank ? in->dims[i] : 1, i, i, any_integer(in)};
        int other = form == PERMUTATION ? between(in, 0, i) : i;
        items[i] = forms[form];
        items[i] = items[other];
        items[other] = forms[form];
    }
    if (count && one_in(in, 2))
        items[between(in, 0, count - 1)] += one_in(in, 2) ? 1 : -1;
    return (size_t)count;
}

/* Attributes */

static const pir_attr *any_attr(instance *in, const pir_attr_slot *slot)
{
    int64_t items[MAX_ITEMS];
    if (slot->kind == PIR_ATTR_INT_ARRAY)
        return pir_attr_int_array(in->ctx, items, any_list(in, items));
    if (slot->is_array)
        return slot->kind == PIR_ATTR_I32 || slot->kind == PIR_ATTR_I64
                   ? pir_attr_integers(in->ctx, slot->kind, items, any_list(in, items))
                   : slot->usual;
    switch (slot->kind) {
    case PIR_ATTR_BOOL:
        return pir_attr_bool(in->ctx, one_in(in, 2));
    case PIR_ATTR_I32:
        return pir_attr_i32(in->ctx, (int32_t)any_integer(in));
    case PIR_ATTR_I64:
        return pir_attr_i64(in->ctx, any_integer(in));
    case PIR_ATTR_F32:
        return pir_attr_f32(in->ctx, (float)any_number(in));
    case PIR_ATTR_F64:
        return pir_attr_f64(in->ctx, any_number(in));
    case PIR_ATTR_STRING:
        return any_word(in, slot->name);
    case PIR_ATTR_DTYPE:
        return pir_attr_dtype(in->ctx, one_in(in, 3) ? in->dtype : any_dtype(in));
    default:
        return slot->usual;
    }
}

static const pir_pattern_attr *listed_attr(const pir_pattern_op *op, const char *name)
{
    for (size_t i = 0; i < op->num_attrs; i++)
        if (strcmp(op->attrs[i].name, name) == 0)
            return &op->attrs[i];
    return NULL;
}

/* Mostly what the rule asks for. It should not fire on the rest. */
static const pir_attr *attr_for(instance *in, const pir_pattern_op *op, const pir_attr_slot *slot)
{
    const pir_pattern_attr *listed = listed_attr(op, slot->name);
    if (!listed && slot->usual && one_in(in, 2))
        return slot->usual;
    if (!listed || one_in(in, 8))
        return any_attr(in, slot);
    if (listed->value->kind != PIR_EXPR_VARIABLE)
        return listed->value->literal;
    const pir_attr **bound = &in->variables[listed->value->number];
    return *bound = *bound ? *bound : any_attr(in, slot);
}

static bool is_setting(const pir_slot *slot)
{
    return slot->kind == PIR_SLOT_SCALAR || slot->kind == PIR_SLOT_INT_ARRAY;
}

/* A Scalar or an IntArray operand, as the attribute that pir_pd_build takes for it. It gets
 * no default, which is often the identity and would crowd out the rest. */
static pir_attr_slot as_attr_slot(instance *in, const pir_slot *slot)
{
    static const pir_attr_kind kinds[] = {PIR_ATTR_I32, PIR_ATTR_F32, PIR_ATTR_F32, PIR_ATTR_F64};
    pir_attr_kind kind = slot->kind == PIR_SLOT_INT_ARRAY ? PIR_ATTR_INT_ARRAY
                         : strstr(slot->name, "axis")     ? PIR_ATTR_I32
                                                          : ONE_OF(in, kinds);
    return (pir_attr_slot){slot->name, kind};
}

/* Operands */

static pir_value *input(instance *in, pir_dtype dtype, const int64_t *dims, size_t rank)
{
    char name[16];
    snprintf(name, sizeof name, "x%d", in->num_inputs++);
    return pir_pd_data(in->b, name, dtype, dims, rank);
}

static pir_value *constant(instance *in, pir_dtype dtype, const int64_t *dims, size_t rank)
{
    if (pir_type_numel(pir_type_tensor(in->ctx, dtype, dims, rank)) >= 0)
        return pir_pd_full(in->b, dtype, dims, rank, any_number(in));
    pir_value *like = input(in, dtype, dims, rank);
    pir_named_attr attrs[] = {{"value", pir_attr_f64(in->ctx, any_number(in))},
                              {"dtype", pir_attr_dtype(in->ctx, dtype)}};
    pir_op_spec spec = {"pd_op.full_like", &like, 1, attrs, PIR_COUNT_OF(attrs)};
    return pir_op_result(pir_pd_build(in->b, &spec), 0);
}

/* `given` is the type in the rule's text, or NULL. */
static pir_value *any_tensor(instance *in, const pir_type *given, bool is_constant)
{
    int64_t dims[PIR_MAX_RANK];
    bool is_given = given && given->kind == PIR_TYPE_TENSOR && given->rank <= PIR_MAX_RANK;
    int rank = is_given ? (int)given->rank : one_in(in, 3) ? between(in, 0, 3) : in->rank;
    for (int i = 0; i < rank; i++) {
        int at = in->rank - rank + i;
        dims[i] = is_given && given->dims[i] >= 0 ? given->dims[i]
                  : at < 0 || one_in(in, 6)       ? any_size(in)
                                                  : in->dims[at];
    }
    pir_dtype dtype = is_given ? given->dtype : one_in(in, 8) ? any_dtype(in) : in->dtype;
    return (is_constant ? constant : input)(in, dtype, dims, (size_t)rank);
}

static pir_value *any_operand(instance *in, const pir_slot *slot, int number)
{
    int64_t items[MAX_ITEMS];
    const pir_type *given = number == PIR_NONE ? NULL : in->p->values[number].type;
    bool is_constant = (number != PIR_NONE && in->hints->is_constant[number]) != one_in(in, 12);
    if (slot->kind == PIR_SLOT_INT_ARRAY)
        return pir_pd_int_list(in->b, items, any_list(in, items));
    if (slot->kind == PIR_SLOT_SCALAR)
        return strstr(slot->name, "axis")
                   ? pir_pd_full(in->b, PIR_I32, (int64_t[]){1}, 1, (double)any_integer(in))
                   : constant(in, PIR_F32, (int64_t[]){1}, 1);
    if (slot->kind != PIR_SLOT_VECTOR)
        return any_tensor(in, given, is_constant);
    pir_value *elements[3];
    size_t count = (size_t)between(in, 1, PIR_COUNT_OF(elements));
    for (size_t i = 0; i < count; i++)
        elements[i] = any_tensor(in, NULL, false);
    return pir_pd_list(in->b, elements, count);
}

static pir_value *value_for(instance *in, const pir_slot *slot, int number)
{
    if (number != PIR_NONE && !in->values[number])
        in->values[number] = any_operand(in, slot, number);
    return number == PIR_NONE ? NULL : in->values[number];
}

/* Ops */

static const pir_signature *row_for(instance *in, const pir_pattern_op *op)
{
    const pir_signature *chosen = op->row;
    int count = 0;
    for (size_t i = 1; !op->row && i < PIR_NUM_OP_CODES; i++) {
        const pir_op_def *def = &pir_op_rows[i];
        const pir_op_info *info = def->traits && strstr(def->traits, op->name)
                                      ? pir_op_info_named(in->ctx, pir_span_of(def->name))
                                      : NULL;
        if (info && info->row->traits & op->traits && one_in(in, ++count))
            chosen = info->row;
    }
    return chosen;
}

typedef struct call {
    pir_value *operands[MAX_ITEMS];
    pir_named_attr attrs[MAX_ITEMS];
    const pir_type *types[MAX_ITEMS];
    pir_op_spec spec;
} call;

static void add_attr(instance *in, const pir_pattern_op *op, const pir_attr_slot *slot, call *c)
{
    const pir_attr *value = attr_for(in, op, slot);
    if (value && c->spec.num_attrs < MAX_ITEMS)
        c->attrs[c->spec.num_attrs++] = (pir_named_attr){slot->name, value};
}

static void add_operands(instance *in, const pir_pattern_op *op, pir_slots slots, call *c)
{
    size_t *count = &c->spec.num_operands;
    for (size_t i = 0; i < slots.count && *count < MAX_ITEMS; i++) {
        const pir_slot *slot = &slots.items[i];
        bool is_listed = *count < op->num_operands;
        if (is_setting(slot) && (!is_listed || listed_attr(op, slot->name))) {
            pir_attr_slot setting = as_attr_slot(in, slot);
            add_attr(in, op, &setting, c);
        } else if (slot->variadic) {
            for (; *count < op->num_operands && *count < MAX_ITEMS; ++*count)
                c->operands[*count] = value_for(in, slot, op->operands[*count]);
        } else {
            bool is_there = !slot->optional || (op->is_open && one_in(in, 3));
            c->operands[*count] = is_listed  ? value_for(in, slot, op->operands[*count])
                                  : is_there ? any_operand(in, slot, PIR_NONE)
                                             : NULL;
            ++*count;
        }
    }
}

/* Without an inference rule, a result has the type in the text, or that of the first operand. */
static void guess_types(instance *in, const pir_pattern_op *op, const pir_signature *row, call *c)
{
    c->spec.result_types = c->types;
    c->spec.num_results = row->results.count;
    for (size_t i = 0; i < row->results.count; i++) {
        const pir_type *given =
            i < op->num_results ? in->p->values[op->first_result + (int)i].type : NULL;
        c->types[i] = given || !c->operands[0] ? given : c->operands[0]->type;
    }
}

static void build_op(instance *in, const pir_pattern_op *op)
{
    const pir_signature *row = row_for(in, op);
    const int lengths[] = {1, 1, 2, in->rank, in->rank, in->rank, 2 * in->rank, 6};
    call c = {.spec = {row ? row->def->name : op->name, c.operands, 0, c.attrs}};
    in->length = ONE_OF(in, lengths);
    if (row)
        add_operands(in, op, row->operands, &c);
    for (size_t i = 0; row && i < row->num_attrs; i++)
        add_attr(in, op, &row->attrs[i], &c);
    if (row && !row->infer)
        guess_types(in, op, row, &c);
    const pir_op *built = pir_pd_build(in->b, &c.spec);
    for (size_t i = 0; i < op->num_results; i++)
        in->values[op->first_result + (int)i] = pir_op_result(built, i);
}

static bool matches_copies(const pir_pattern *p)
{
    for (size_t i = 0; i < p->num_left; i++)
        if ((p->left[i].row ? p->left[i].row->traits : p->left[i].traits) & PIR_COPY)
            return true;
    return false;
}

/* A guard keeps an input from becoming an output, so a copy that the rule ignores goes between. */
static void fetch(instance *in, pir_value *value)
{
    char name[16];
    if (value && value->type->kind == PIR_TYPE_VECTOR) {
        const pir_op *parts = pir_pd_build(in->b, &(pir_op_spec){"builtin.split", &value, 1});
        for (size_t i = 0; parts && i < parts->num_results; i++)
            fetch(in, pir_op_result(parts, i));
        return;
    }
    snprintf(name, sizeof name, "y%d", in->num_outputs++);
    pir_pd_fetch(in->b,
                 value && matches_copies(in->p) ? pir_pd_cast(in->b, value, value->type->dtype)
                                                : pir_pd_copy(in->b, value),
                 name);
}

/* Takes a copy of `in`, so that each try starts afresh. */
static pir_module *build(instance in)
{
    pir_module *module = pir_module_create(in.ctx);
    in.b = pir_builder_create(module);
    for (size_t i = 0; i < in.p->num_left && pir_builder_ok(in.b); i++)
        build_op(&in, &in.p->left[i]);
    for (size_t i = 0; i < in.p->num_left_values && pir_builder_ok(in.b); i++)
        if (in.p->values[i].heir != PIR_NONE)
            fetch(&in, in.values[i]);
    bool ok = pir_builder_ok(in.b);
    pir_builder_destroy(in.b);
    if (ok)
        return module;
    pir_module_destroy(module);
    return NULL;
}

/* The tries share a type, or those that fit most easily, such as rank 0, would crowd out the rest.
 */
bool draw_left_side(const pir_pattern *p, uint64_t *state, accept_fn *accept, void *user)
{
    hints h = hints_of(p);
    instance in = {p, &h, state, p->rules->arena.ctx};
    in.dtype = any_dtype(&in);
    in.rank = one_in(&in, 2) ? between(&in, 1, 3) : between(&in, 0, MAX_DRAWN_RANK);
    for (int i = 0; i < in.rank; i++)
        in.dims[i] = any_size(&in);
    bool is_accepted = false;
    for (int i = 0; i < TRIES_PER_DRAW && !is_accepted; i++) {
        pir_module *module = build(in);
        is_accepted = module && accept(module, user);
        pir_module_destroy(module);
    }
    return is_accepted;
}
