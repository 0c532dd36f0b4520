#include "ir/context.h"

#include "ir/attr.h"
#include "ir/diagnostic.h"

pir_context *pir_context_create_with(const pir_dialect_hooks *hooks)
{
    pir_context *ctx = calloc(1, sizeof *ctx);
    if (!ctx)
        return NULL;
    ctx->arena.ctx = ctx;
    ctx->hooks = hooks;
    ctx->unknown = pir_signature_decode(ctx, hooks->stand_in_row(""), PIR_NO_CODE);
    if (ctx->unknown)
        return ctx;
    pir_context_destroy(ctx);
    return NULL;
}

void pir_context_destroy(pir_context *ctx)
{
    if (!ctx)
        return;
    if (ctx->unload_plugins)
        ctx->unload_plugins(ctx);
    pir_map_free(&ctx->inference_rules);
    pir_table_free(&ctx->types);
    pir_table_free(&ctx->attrs);
    pir_table_free(&ctx->dicts);
    pir_table_free(&ctx->op_names);
    pir_arena_free(&ctx->arena);
    free(ctx);
}

const char *pir_intern(pir_context *ctx, pir_span text)
{
    return pir_attr_text(pir_attr_with_text(ctx, PIR_ATTR_STRING, text, NULL), NULL);
}

bool pir_check_list(pir_context *ctx, const char *of_what, const void *items, size_t count)
{
    return items || !count ||
           PIR_FAIL(ctx, PIR_NOWHERE, "a list of %s is NULL, but its count is %zu", of_what, count);
}

bool pir_check_owner(pir_context *ctx, const char *what, const pir_context *owner)
{
    return owner == ctx || PIR_FAIL(ctx, PIR_NOWHERE, "%s belongs to another context", what);
}
