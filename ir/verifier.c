#include "ir/edit.h"
#include "ir/names.h"

typedef struct verifier {
    const pir_module *module;
    bool *visible;    /* by value index */
    pir_map keywords; /* the last argument that had each */
} verifier;

static bool report_invisible(const pir_op *op, size_t index)
{
    const pir_value *operand = pir_operand(op, index);
    const pir_block *home = pir_value_block(operand);
    const char *fault = !home                                  ? "has been erased"
                        : pir_block_is_within(op->block, home) ? "is defined after it"
                                                               : "is defined in another region";
    pir_op_error(op, "reads an operand %zu that %s", index, fault);
    if (home && !operand->is_arg)
        pir_op_report(pir_defining_op(operand), PIR_NOTE, "defines the operand");
    return false;
}

static void show_results(verifier *v, const pir_op *op, bool visible)
{
    for (size_t i = 0; i < op->num_results; i++)
        v->visible[pir_result(op, i)->index] = visible;
}

static void show_args(verifier *v, const pir_block *block, bool visible)
{
    for (size_t i = 0; i < block->num_args; i++)
        v->visible[block->args[i]->index] = visible;
}

/* Text knows a keyword argument by its keyword alone. */
static bool verify_keywords(verifier *v, const pir_block *block)
{
    for (size_t i = 0; i < block->num_args; i++) {
        const char *keyword = pir_as_arg(block->args[i])->keyword;
        if (!keyword)
            continue;
        const pir_value *earlier = pir_map_get(&v->keywords, pir_span_of(keyword));
        if (earlier && v->visible[earlier->index])
            return pir_block_error(block, "takes the keyword '%s', which is in use already",
                                   keyword);
        if (!pir_map_set(v->module->ctx, &v->keywords, pir_span_of(keyword), block->args[i]))
            return false;
    }
    return true;
}

static bool verify_block(verifier *v, const pir_block *block);

/* No call gives an op a value of another module, so the index is enough. */
static bool verify_operands(const verifier *v, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && !v->visible[operand->index])
            return report_invisible(op, i);
    }
    return true;
}

/* Readers and setters refuse these faults, but a builder takes what it is given. */
static bool verify_built_parts(const pir_op *op)
{
    const pir_context *ctx = pir_op_context(op);
    if (!op->info->row && !pir_is_one_name(pir_op_name(op), pir_ends_op_name))
        return pir_op_error(op, "has a name that text cannot spell");
    for (size_t i = 0; i < op->num_results; i++)
        if (pir_result(op, i)->type->ctx != ctx)
            return pir_op_error(op, "has a result %zu whose type belongs to another context", i);
    bool is_faulty =
        op->attrs.dict->is_faulty || (op->attrs.name_attr && op->attrs.name_attr->ctx != ctx);
    for (size_t i = 0; is_faulty && i < op->attrs.dict->count; i++)
        if (!pir_check_attr(op, pir_attrs_at(op->attrs, i)))
            return false;
    return true;
}

static bool is_checked(const pir_op *op)
{
    return op->info->row && op->info->row->traits & PIR_CHECKED;
}

static bool verify_form(const pir_op *op)
{
    char why[PIR_MAX_MESSAGE];
    if (pir_op_has(op, PIR_TERMINATOR) && op->next)
        return pir_op_error(op, "must be the last op of its block");
    if (op->built && !verify_built_parts(op))
        return false;
    if ((op->built || op->must_match || is_checked(op)) &&
        !pir_op_matches_def(op, op->built, why, sizeof why)) {
        pir_op_error(op, "%s", why);
        if (!is_checked(op))
            pir_note_signature(pir_op_context(op), pir_op_location(op), op->info->row);
        return false;
    }
    return true;
}

/* What a row cannot say. It comes after the op's regions. */
static bool ask_dialect(const pir_op *op)
{
    return !is_checked(op) || pir_op_context(op)->hooks->verify(op);
}

static bool verify_op(verifier *v, const pir_op *op)
{
    if (!verify_form(op))
        return false;
    PIR_EACH_BLOCK (block, op)
        if (!verify_block(v, block))
            return false;
    return ask_dialect(op);
}

static bool verify_block(verifier *v, const pir_block *block)
{
    show_args(v, block, true);
    if (!verify_keywords(v, block))
        return false;
    PIR_EACH_OP (op, block) {
        if (!verify_operands(v, op) || (!pir_needs_no_check(op) && !verify_op(v, op)))
            return false;
        show_results(v, op, true);
    }
    if (block->region) {
        show_args(v, block, false);
        PIR_EACH_OP (op, block)
            show_results(v, op, false);
    }
    return true;
}

bool pir_module_verify(const pir_module *module)
{
    if (!module)
        return false;
    verifier v = {module, pir_alloc(module->ctx, module->value_limit, sizeof *v.visible)};
    bool ok = v.visible && verify_block(&v, &module->body);
    free(v.visible);
    pir_map_free(&v.keywords);
    ((pir_module *)module)->is_verified = ok;
    return ok;
}

bool pir_verify_straight_line(pir_module *module, pir_op *const *ops, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!verify_form(ops[i]) || !ask_dialect(ops[i]))
            return false;
    return module->is_verified = true;
}
