/* Parses `op "my.name" { cell: text ... }`, and registers that row. */
#include "ir/diagnostic.h"
#include "parser/rules/parser.h"

#include <stddef.h>

#define CELL(name)                                                                                 \
    {                                                                                              \
#name, offsetof(pir_op_def, name)                                                          \
    }

static const struct {
    const char *name;
    size_t offset;
} cells[] = {CELL(operands), CELL(attributes), CELL(results), CELL(writes), CELL(views),
             CELL(effect),   CELL(zero_sign),  CELL(traits),  CELL(infer)};

static const char **cell_of(const pir_op_def *def, size_t index)
{
    return (const char **)((char *)def + cells[index].offset);
}

/* A cell ends with its line, or at `;`, `}` or a comment. Its words get one space between them. */
static const char *take_cell(pir_lexer *lx)
{
    pir_buffer text = {.ctx = lx->ctx};
    bool after_blank = false;
    for (; lx->p < lx->end && *lx->p && !strchr("\n;}", *lx->p) &&
           !pir_span_starts_with(pir_span_between(lx->p, lx->end), "//");
         lx->p++) {
        if (!pir_is_blank(*lx->p)) {
            pir_put(&text, after_blank && text.len ? " " : "");
            pir_put_char(&text, *lx->p);
        }
        after_blank = pir_is_blank(*lx->p);
    }
    const char *cell =
        pir_buffer_finish(&text) ? pir_intern(lx->ctx, pir_span_of(text.data)) : NULL;
    pir_buffer_free(&text);
    pir_accept(lx, ';');
    return cell;
}

static bool parse_cell(pir_lexer *lx, pir_op_def *def)
{
    const char *at = pir_rest(lx).data;
    const char *name = pir_take_name(lx, "a column of the op table, such as `operands:`, or '}'");
    const char *nearest = NULL;
    for (size_t i = 0; name && i < PIR_COUNT_OF(cells); i++) {
        if (strcmp(name, cells[i].name) != 0)
            nearest = pir_closer_word(name, nearest, cells[i].name);
        else if (*cell_of(def, i))
            return pir_error_at(lx, at, "%s is given twice", name);
        else
            return pir_expect(lx, ':', "':'") && (*cell_of(def, i) = take_cell(lx));
    }
    return name && pir_unknown_name(lx, at, name, "is not a column of the op table", nearest);
}

/* Two files may declare one op, if they agree. Cells are interned. */
static bool is_declared(pir_context *ctx, const pir_op_def *def)
{
    const pir_op_def *old = pir_context_op_def(ctx, def->name);
    for (size_t i = 0; old && i < PIR_COUNT_OF(cells); i++)
        if (*cell_of(old, i) != *cell_of(def, i))
            return false;
    return old != NULL;
}

bool pir_parse_declaration(pir_lexer *lx)
{
    const char *at = pir_rest(lx).data;
    pir_op_def def = {0};
    if (!pir_expect(lx, '"', "the op's name in quotes") ||
        !(def.name = pir_take_name(lx, "the op's name")) || !pir_expect(lx, '"', "'\"'") ||
        !pir_expect(lx, '{', "'{'"))
        return false;
    while (!pir_accept(lx, '}'))
        if (!parse_cell(lx, &def))
            return false;

    pir_buffer why = {.ctx = lx->ctx};
    pir_diversion diversion = pir_divert_diagnostics(lx->ctx, pir_keep_first_error, &why);
    bool ok = is_declared(lx->ctx, &def) || pir_context_register_op(lx->ctx, &def);
    if (pir_end_diversion(&diversion) && !ok && pir_buffer_finish(&why))
        pir_error_at(lx, at, "%s", why.data);
    pir_buffer_free(&why);
    return ok;
}
