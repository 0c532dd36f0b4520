/* Reads a plug-in's file without loading it. */
#ifndef PIR_TRANSFORMS_PLUGIN_FILE_H
#define PIR_TRANSFORMS_PLUGIN_FILE_H

#include "ir/diagnostic.h"

#define PIR_REFUSE_PLUGIN(ctx, path, format, ...)                                                  \
    PIR_FAIL(ctx, (pir_location){path}, "cannot load this plug-in: " format, __VA_ARGS__)

/* Reports an error unless the file is a whole shared library, and a plug-in for this version. */
bool pir_check_plugin_file(pir_context *ctx, const char *path);

#endif
