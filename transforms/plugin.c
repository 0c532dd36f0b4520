/* Loads plug-ins. */
#include "pirkit/plugin.h"

#include "ir/context.h"
#include "support/system.h"
#include "transforms/pass_manager.h"
#include "transforms/plugin_file.h"

typedef struct pir_loaded_plugin {
    void *library;
    const pir_plugin *plugin;
    const pir_pass *first_pass; /* a manager that knows this has had the plug-in's passes */
    bool has_ops;
    struct pir_loaded_plugin *next;
} loaded_plugin;

static void unload_plugins(pir_context *ctx)
{
    for (const loaded_plugin *loaded = ctx->plugins; loaded; loaded = loaded->next)
        pir_close_library(loaded->library);
}

static void *open_library(pir_context *ctx, const char *path)
{
    const char *why = NULL;
    void *library = pir_open_library(path, &why);
    if (!library)
        (void)PIR_REFUSE_PLUGIN(ctx, path, "%s", why);
    return library;
}

static loaded_plugin *keep(pir_context *ctx, const char *path, void *library)
{
    const pir_plugin *plugin = pir_library_symbol(library, "pir_this_plugin");
    if (!plugin) {
        (void)PIR_REFUSE_PLUGIN(ctx, path, "%s", "the library does not export pir_this_plugin");
        return NULL;
    }
    loaded_plugin *loaded = pir_arena_alloc(&ctx->arena, sizeof *loaded);
    if (!loaded)
        return NULL;
    *loaded = (loaded_plugin){library, plugin, .next = ctx->plugins};
    ctx->unload_plugins = unload_plugins;
    return ctx->plugins = loaded;
}

/* The context holds one reference to a library, by however many names it is loaded. */
static loaded_plugin *load(pir_context *ctx, const char *path)
{
    void *library = pir_check_plugin_file(ctx, path) ? open_library(ctx, path) : NULL;
    if (!library)
        return NULL;
    loaded_plugin *known = ctx->plugins;
    while (known && known->library != library)
        known = known->next;
    loaded_plugin *loaded = known ? known : keep(ctx, path, library);
    if (known || !loaded)
        pir_close_library(library);
    return loaded;
}

static bool register_ops(loaded_plugin *loaded, pir_context *ctx)
{
    if (!loaded->has_ops)
        loaded->has_ops = !loaded->plugin->register_ops || loaded->plugin->register_ops(ctx);
    return loaded->has_ops;
}

static bool register_passes(loaded_plugin *loaded, pir_pass_manager *pm)
{
    size_t count = pm->registered.count;
    for (size_t i = 0; i < count; i++)
        if (pm->registered.items[i] == loaded->first_pass)
            return true;
    if (loaded->plugin->register_passes && !loaded->plugin->register_passes(pm))
        return false;
    if (pm->registered.count > count)
        loaded->first_pass = pm->registered.items[count];
    return true;
}

bool pir_plugin_load(pir_context *ctx, pir_pass_manager *pm, const char *path)
{
    if (!path || !path[0])
        return PIR_FAIL(ctx, PIR_NOWHERE, "a plug-in needs a file name");
    if (pm && !pir_check_owner(ctx, "the pass manager", pm->ctx))
        return false;
    loaded_plugin *loaded = load(ctx, path);
    if (!loaded)
        return false;
    if (!register_ops(loaded, ctx))
        return PIR_REFUSE_PLUGIN(ctx, path, "it failed to register its %s", "ops");
    return !pm || register_passes(loaded, pm) ||
           PIR_REFUSE_PLUGIN(ctx, path, "it failed to register its %s", "passes");
}
