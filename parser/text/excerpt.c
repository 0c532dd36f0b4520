/* Makes a program of a part of one. What the part does not show becomes an input, or is absent. */
#include "parser/log/lines.h"
#include "parser/text/parser.h"

#include <stdio.h>

static pir_span rest_of_line(pir_lexer *lx)
{
    pir_peek(lx);
    return pir_span_between(lx->p, pir_find(lx->p, lx->end, '\n'));
}

bool pir_check_whole(pir_text_parser *ps)
{
    pir_lexer *lx = &ps->lx;
    if (pir_span_starts_with(pir_rest(lx), "(%"))
        return true;
    pir_span line = rest_of_line(lx);
    if (!line.len)
        return pir_error_at(lx, pir_end_of_text(lx),
                            "expected the loop's body, but the input ends here" PIR_TRY_EXCERPT);
    if (pir_is_elision(line))
        return pir_error_at(lx, lx->p, "lines are left out here" PIR_TRY_EXCERPT);
    if (pir_span_starts_with(line, "^") || pir_span_starts_with(line, "%kwarg_"))
        return pir_error_at(lx, lx->p,
                            "expected an op, found the arguments of a block" PIR_TRY_EXCERPT);
    return true;
}

static bool has_elision(const pir_text_parser *ps, const pir_block *block)
{
    return ps->elided_line >= block->region->op->line;
}

/* Only the indentation tells where a region ends, once its brace may have been left out. */
static bool leaves_region(pir_text_parser *ps, const pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    if (!block->region || lx->p == lx->end)
        return lx->p == lx->end;
    uint32_t column = pir_locate(lx, lx->p).column;
    uint32_t own = block->region->op->column;
    if (*lx->p == '}')
        return !has_elision(ps, block) || column <= own;
    return has_elision(ps, block) && column <= own && (!block->first || block->first->column > own);
}

bool pir_find_next_op(pir_text_parser *ps, pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    for (;;) {
        pir_span line = rest_of_line(lx);
        bool is_elision = pir_is_elision(line);
        if (is_elision)
            ps->elided_line = lx->line;
        if (!is_elision && leaves_region(ps, block))
            return false;
        /* The braces and the arguments of regions that began out of sight. */
        if (!is_elision && (!line.data[0] || !strchr("{}^%", line.data[0]) || pir_is_op(line)))
            return true;
        lx->p += line.len;
    }
}

void pir_skip_closing_brace(pir_text_parser *ps, const pir_block *block)
{
    pir_lexer *lx = &ps->lx;
    if (pir_peek(lx) == '}' &&
        (!has_elision(ps, block) || pir_locate(lx, lx->p).column >= block->region->op->column))
        lx->p++;
}

/* Its op is out of sight, so nothing takes what it gives. */
static void drop_stray_terminators(pir_block *block)
{
    PIR_EACH_OP (op, block)
        if (pir_op_has(op, PIR_TERMINATOR) && op->next && !op->num_results)
            pir_op_drop(op);
}

static pir_value *unseen_condition(pir_module *module)
{
    char keyword[sizeof "unseen_condition_4294967295"];
    snprintf(keyword, sizeof keyword, "unseen_condition_%u", module->value_limit);
    const pir_type *type = pir_type_tensor(module->ctx, PIR_BOOL, NULL, 0);
    return type ? pir_block_add_arg(&module->body, type, keyword) : NULL;
}

static bool end_block(const pir_op *op, pir_block *block)
{
    pir_context *ctx = block->module->ctx;
    bool is_loop = pir_op_has(op, PIR_LOOP);
    size_t count = op->num_results + (size_t)is_loop;
    if (!count || pir_block_yield(block))
        return true;
    const pir_op_info *info = pir_op_info_named(ctx, pir_span_of("cf.yield"));
    pir_op *yield = info ? pir_op_create(block, NULL, info, count, 0, pir_op_location(op)) : NULL;
    pir_value *condition = yield && is_loop ? unseen_condition(block->module) : NULL;
    if (!yield || (is_loop && !condition))
        return false;
    for (size_t i = 0; i < count; i++)
        pir_use_attach(pir_operand_use(yield, i), i ? NULL : condition);
    return (yield->attrs = pir_attrs_intern(ctx, NULL, 0)).dict && pir_op_classify(yield);
}

bool pir_complete_regions(pir_op *op)
{
    if (pir_op_has(op, PIR_BRANCH) && pir_num_regions(op) == 1 &&
        !pir_region_add_block(pir_op_create_region(op)))
        return false;
    PIR_EACH_BLOCK (block, op) {
        drop_stray_terminators(block);
        if (pir_op_has(op, PIR_LOOP | PIR_SHORT_FORM) && !end_block(op, block))
            return false;
    }
    return true;
}

void pir_complete_excerpt(pir_module *module)
{
    drop_stray_terminators(&module->body);
}
