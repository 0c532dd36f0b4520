/* The builder keeps no abstract values between calls, since its caller may change the module at any
 * time. It traces each small operand back a few ops, which is as far as a shape computation goes.
 */
#include "dialects/builders/result_types.h"

#include "dialects/infer/infer.h"

enum {
    MAX_TRACE_DEPTH = 12,
    MAX_TRACED = 128,
    MAX_USERS_CHECKED = 64,
};

typedef struct tracer {
    pir_symbols symbols;
    const pir_op *root;
    size_t count;
    const pir_value *values[MAX_TRACED];
    const pir_abstract *abstracts[MAX_TRACED];
} tracer;

static bool is_small(const pir_type *type)
{
    int64_t numel = pir_type_numel(type);
    return type->kind == PIR_TYPE_VECTOR || numel == 1 ||
           (numel >= 0 && numel <= PIR_MAX_DATA && pir_type_family(type) == PIR_FAMILY_INTEGER);
}

/* Alias analysis needs the whole program, and this one is half built: a `full` outside a loop may
 * be a counter, which the part of the body still to come will write. */
static bool may_be_written(const tracer *t, const pir_value *value)
{
    size_t count = 0;
    PIR_EACH_USE (use, value)
        if (count++ == MAX_USERS_CHECKED || pir_op_writes_operand(use->op, pir_use_position(use)))
            return true;
    const pir_op *op = pir_defining_op(value);
    for (const pir_op *outer = t->root; outer && outer->block != op->block;)
        if ((outer = pir_op_parent(outer)) && pir_op_has(outer, PIR_LOOP))
            return !op->num_operands && !pir_op_is(op, PIR_PD_FULL_INT_ARRAY);
    return false;
}

static pir_infer infer(tracer *t, const pir_op *op, int depth);

static const pir_abstract *trace(tracer *t, const pir_value *value, int depth)
{
    for (size_t i = 0; i < t->count; i++)
        if (t->values[i] == value)
            return t->abstracts[i];
    const pir_op *op = pir_defining_op(value);
    const pir_abstract *abstract = NULL;
    if (op && op->block && pir_op_has(op, PIR_PURE) && depth < MAX_TRACE_DEPTH &&
        t->count < MAX_TRACED && is_small(value->type) && !may_be_written(t, value)) {
        pir_infer in = infer(t, op, depth + 1);
        abstract = in.outcome == PIR_INFERRED ? in.results[value->position] : NULL;
    }
    if (!abstract ||
        (value->type->kind == PIR_TYPE_TENSOR && !abstract->data && !abstract->is_splat))
        abstract = pir_abstract_from_type(&t->symbols, value->type, false);
    if (t->count < MAX_TRACED) {
        t->values[t->count] = value;
        t->abstracts[t->count++] = abstract;
    }
    return abstract;
}

static pir_infer infer(tracer *t, const pir_op *op, int depth)
{
    size_t count = (size_t)op->num_operands + op->num_results + 1;
    const pir_abstract **abstracts = pir_symbols_alloc(&t->symbols, count * sizeof *abstracts);
    if (!abstracts)
        return (pir_infer){.outcome = PIR_NOT_INFERRED};
    for (size_t i = 0; i < op->num_operands; i++)
        abstracts[i] = pir_operand(op, i) ? trace(t, pir_operand(op, i), depth) : NULL;
    pir_infer in = {&t->symbols, op, abstracts, abstracts + op->num_operands,
                    .checks_dtypes = true};
    pir_infer_op(&in);
    return in;
}

static bool set_types(pir_op *op, const pir_infer *in)
{
    if (in->outcome == PIR_MISFIT)
        return pir_report_misfit(in);
    if (in->outcome == PIR_NOT_INFERRED)
        return pir_op_error(op, "%s; give its result types",
                            op->info->sig->infer ? "has operands of which too little is known"
                                                 : "has no inference rule");
    for (size_t i = 0; i < op->num_results; i++) {
        const pir_type *type = pir_type_from_abstract(
            pir_op_context(op), in->results[i] ? in->results[i] : &pir_unknown, NULL);
        if (!type)
            return false;
        pir_result(op, i)->type = type;
    }
    return true;
}

bool pir_infer_result_types(pir_op *op)
{
    tracer t;
    t.symbols = (pir_symbols){.arena.ctx = pir_op_context(op)};
    t.root = op;
    t.count = 0;
    pir_infer in = infer(&t, op, 0);
    bool ok = !t.symbols.failed && set_types(op, &in);
    pir_symbols_free(&t.symbols);
    return ok;
}
