/* The writer of JSON models, whose parts share this state. */
#ifndef PIR_MODELS_WRITE_WRITER_H
#define PIR_MODELS_WRITE_WRITER_H

#include "models/write/values.h"

typedef struct pir_json_writer {
    pir_buffer out;
    const pir_module *module;
    int version;
    int32_t *ids; /* by value index */
    int32_t last_result;
    int32_t last_arg;
    uint32_t num_regions;
    uint32_t num_blocks;

    pir_attrs attrs; /* of the op at hand, as they are saved */

    pir_buffer cache;
    pir_arena arena;
    pir_table lists; /* where the cache holds each list of attributes */
} pir_json_writer;

/* The lists into which a model sorts an op's attributes. */
typedef enum pir_attr_list {
    PIR_LIST_A,
    PIR_LIST_OA,
    PIR_LIST_DA, /* this and the next, of a parameter */
    PIR_LIST_QA,
} pir_attr_list;

bool pir_put_attr_list(pir_json_writer *w, const pir_op *op, pir_attr_list list);
/* Puts the flags of a parameter's "A" or "OA", without brackets. */
void pir_put_parameter_flags(pir_json_writer *w, const pir_op *op, pir_attr_list list);

/* Reports `fault`, unless it is NULL, and returns whether it was. */
bool pir_json_check(const pir_op *op, const char *what, const char *name, const char *fault);

/* An op that came from a model goes back as it came. Any other must be one that Paddle can run. */
static inline bool pir_json_is_ours(const pir_json_writer *w, const pir_op *op)
{
    return op->built || !w->module->provenance.format_version;
}

#endif
