#include "ir/diagnostic.h"
#include "ir/module.h"

typedef struct verifier {
    const pir_module *module;
    bool *visible; /* by value index */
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

static bool verify_block(verifier *v, const pir_block *block, int depth);

static bool verify_operands(const verifier *v, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        if (operand && (operand->index >= v->module->value_limit || !v->visible[operand->index]))
            return report_invisible(op, i);
    }
    return true;
}

/* Whether it is a parsed op that is known to fit its row, and has no part in control flow. */
static bool is_plain(const pir_op *op)
{
    return !op->built && !op->extra && !pir_op_has(op, PIR_TERMINATOR | PIR_CHECKED | PIR_OPAQUE);
}

static bool verify_form(verifier *v, const pir_op *op, int depth)
{
    char why[PIR_MAX_MESSAGE];
    if (pir_op_has(op, PIR_TERMINATOR) && op->next)
        return pir_op_error(op, "must be the last op of its block");
    bool is_checked = op->info->row && op->info->row->traits & PIR_CHECKED;
    if ((op->built || is_checked) && !pir_op_matches_def(op, op->built, why, sizeof why))
        return pir_op_error(op, "%s", why);
    PIR_EACH_BLOCK (block, op) {
        if (depth == PIR_MAX_NESTING)
            return pir_op_error(op, "nests regions deeper than the limit of %d", PIR_MAX_NESTING);
        if (!verify_block(v, block, depth + 1))
            return false;
    }
    return !is_checked || v->module->ctx->hooks->verify(op);
}

static bool verify_block(verifier *v, const pir_block *block, int depth)
{
    show_args(v, block, true);
    PIR_EACH_OP (op, block) {
        if (!verify_operands(v, op) || (!is_plain(op) && !verify_form(v, op, depth)))
            return false;
        show_results(v, op, true);
    }
    if (depth > 0) {
        show_args(v, block, false);
        PIR_EACH_OP (op, block)
            show_results(v, op, false);
    }
    return true;
}

bool pir_module_verify(const pir_module *module)
{
    verifier v = {module, pir_alloc(module->ctx, module->value_limit, sizeof *v.visible)};
    bool ok = v.visible && verify_block(&v, &module->body, 0);
    free(v.visible);
    ((pir_module *)module)->is_verified = ok;
    return ok;
}
