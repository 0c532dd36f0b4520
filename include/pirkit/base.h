/* The version, the limits and the handles that every other header uses.
 *
 * Throughout the API, a function that can fail reports a diagnostic to the context and returns
 * NULL or false. The context stays usable. */
#ifndef PIRKIT_BASE_H
#define PIRKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PIR_VERSION "0.2.0"

#ifdef __GNUC__
#define PIR_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define PIR_END_EXPORTS _Pragma("GCC visibility pop")
#define PIR_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define PIR_BEGIN_EXPORTS
#define PIR_END_EXPORTS
#define PIR_PRINTF(string, first)
#endif

/* What stands between these two is exported from the shared library, with C linkage. */
#ifdef __cplusplus
#define PIR_BEGIN_DECLS                                                                            \
    PIR_BEGIN_EXPORTS extern "C"                                                                   \
    {
#define PIR_END_DECLS                                                                              \
    }                                                                                              \
    PIR_END_EXPORTS
#else
#define PIR_BEGIN_DECLS PIR_BEGIN_EXPORTS
#define PIR_END_DECLS PIR_END_EXPORTS
#endif

#define PIR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    PIR_MAX_RANK = 32,           /* dimensions of a tensor */
    PIR_MAX_NESTING = 200,       /* regions, array attributes or vector types inside each other */
    PIR_MAX_OPERANDS = 65535,    /* operands, results, regions or attributes of one op */
    PIR_MAX_VALUES = 1000000000, /* ops, or values, that one module has ever held */
};

typedef struct pir_context pir_context;
typedef struct pir_type pir_type;
typedef struct pir_attr pir_attr;
typedef struct pir_module pir_module;
typedef struct pir_region pir_region;
typedef struct pir_block pir_block;
typedef struct pir_op pir_op;
typedef struct pir_value pir_value;
typedef struct pir_use pir_use;
typedef struct pir_rules pir_rules;

/* Receives output piece by piece, and returns false if it could not take it. */
typedef bool pir_write_fn(const char *data, size_t size, void *user);

#endif
