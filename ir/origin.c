/* An op's location, and its name in diagnostics. */
#include "ir/edit.h"
#include "support/number.h"

#include <stdio.h>

/* The op is not classified yet, but only its counts can keep a stack from matching its row. */
static bool is_stack(const pir_op *op)
{
    const pir_signature *sig = op->info->sig;
    return pir_op_has(op, PIR_NUMBERED_BY_NAME) && op->num_results == sig->results.count &&
           op->num_operands == sig->operands.count;
}

bool pir_note_origin(const pir_op *op)
{
    pir_module *module = op->block->module;
    pir_origins *origins = &module->origins;
    pir_origin origin = {op->line, op->column, origins->num_results, op->num_results > 0,
                         is_stack(op)};
    if (origin.is_stack)
        origin.number = origins->num_stacks++;
    else
        origins->num_results += op->num_results;
    return PIR_PUSH(module->ctx, &origins->list, origin);
}

bool pir_copy_origins(const pir_module *module, pir_module *copy)
{
    size_t count = module->origins.list.count;
    if (!PIR_RESERVE(module->ctx, &copy->origins.list, count))
        return false;
    for (size_t i = 0; i < count; i++)
        copy->origins.list.items[i] = module->origins.list.items[i];
    copy->origins.list.count = count;
    return true;
}

static int compare_places(const void *first, const void *second)
{
    const pir_origin *a = first;
    const pir_origin *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

/* Leaves `text` as it is if the op has no number. */
static void write_number(const pir_op *op, char *text, size_t size)
{
    const pir_module *module = pir_op_module(op);
    if (pir_op_location(op).file != module->file)
        return;
    const pir_origin *origin =
        bsearch(&(pir_origin){op->line, op->column}, module->origins.list.items,
                module->origins.list.count, sizeof *origin, compare_places);
    if (origin && origin->has_results)
        snprintf(text, size, "%%%s%d", origin->is_stack ? "stack_" : "", origin->number);
    else if (origin && origin->number)
        snprintf(text, size, "after %%%d", origin->number - 1);
}

size_t pir_op_describe(const pir_op *op, char *text, size_t size)
{
    char number[32] = "";
    pir_span name = op ? op->info->name : pir_span_of("");
    pir_span layer = pir_span_of("");
    if (op && pir_op_module(op)->origins.list.count) {
        write_number(op, number, sizeof number);
        if (op->attrs.dict)
            layer = pir_attr_span(pir_attrs_get(op->attrs, pir_op_context(op)->hooks->layer_attr));
    }
    if (!*number && !layer.len)
        return (size_t)snprintf(text, size, "%.*s", PIR_SPAN_ARGS(name));
    return (size_t)snprintf(text, size, "%.*s (%s%s%.*s)", PIR_SPAN_ARGS(name), number,
                            *number && layer.len ? ", " : "", PIR_SPAN_ARGS(layer));
}

pir_location pir_op_location(const pir_op *op)
{
    if (!op)
        return PIR_NOWHERE;
    const char *file =
        op->has_extra && pir_extra(op)->file ? pir_extra(op)->file : pir_op_module(op)->file;
    return (pir_location){file, op->line, op->column};
}

bool pir_op_set_location(pir_op *op, pir_location location)
{
    if (!pir_check_op(op))
        return false;
    if (location.line >> 29 || location.column >> 31)
        return pir_op_error(op, "cannot be at line %u, column %u: that is out of range",
                            location.line, location.column);
    pir_module *module = op->block->module;
    const char *file = location.file;
    if (file && !(file = pir_intern(module->ctx, pir_span_of(file))))
        return false;
    if (file && file != module->file && !pir_op_need_extra(op))
        return false;
    if (op->has_extra)
        pir_extra(op)->file = file;
    op->line = location.line;
    op->column = location.column;
    pir_note_edit(module, op);
    return true;
}

static void PIR_PRINTF(3, 0)
    report(const pir_op *op, pir_severity severity, const char *format, va_list args)
{
    char name[PIR_MAX_MESSAGE];
    char message[PIR_MAX_MESSAGE];
    if (!op || !pir_op_context(op)->handler)
        return;
    pir_op_describe(op, name, sizeof name);
    pir_vformat(message, sizeof message, format, args);
    pir_report(pir_op_context(op), severity, pir_op_location(op), "%s %s", name, message);
}

void pir_op_report(const pir_op *op, pir_severity severity, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(op, severity, format, args);
    va_end(args);
}

bool pir_op_error(const pir_op *op, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(op, PIR_ERROR, format, args);
    va_end(args);
    return false;
}
