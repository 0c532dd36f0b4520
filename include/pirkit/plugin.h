/* Plug-ins: shared libraries that add ops, inference rules and passes. See docs/plugins.md. */
#ifndef PIRKIT_PLUGIN_H
#define PIRKIT_PLUGIN_H

#include "pirkit/passes.h"

PIR_BEGIN_DECLS

/* Either may be NULL. One that returns false should have reported why. */
typedef struct pir_plugin {
    bool (*register_ops)(pir_context *ctx);        /* and inference rules; once a context */
    bool (*register_passes)(pir_pass_manager *pm); /* once a manager */
} pir_plugin;

/* Each plug-in defines this, through PIR_PLUGIN. */
extern const pir_plugin pir_this_plugin;

/* Makes a library a plug-in. Write it once, outside any function or namespace. The version goes
 * into an ELF note, which can be read without loading the library. */
#define PIR_PLUGIN(register_ops, register_passes)                                                  \
    __asm__(".pushsection .note.pirkit, \"a\", %note\n"                                            \
            ".balign 4\n"                                                                          \
            ".long 7, 2f - 1f, 1\n"                                                                \
            ".asciz \"pirkit\"\n"                                                                  \
            ".balign 4\n"                                                                          \
            "1: .asciz \"" PIR_VERSION "\"\n"                                                      \
            "2: .balign 4\n"                                                                       \
            ".popsection");                                                                        \
    const pir_plugin pir_this_plugin = {register_ops, register_passes}

/* Loads the plug-in at `path`, and registers its ops with `ctx` and its passes with `pm`, which may
 * be NULL. A bare file name is in the current folder. One built for another PIR_VERSION is refused
 * before any of its code runs. Loading one again does only what has not been done yet.
 *
 * The library stays loaded until `ctx` is destroyed, and so outlasts the context's managers. That
 * also holds if its registration fails, since what it had registered by then stays. */
bool pir_plugin_load(pir_context *ctx, pir_pass_manager *pm, const char *path);

PIR_END_DECLS

#endif
