/* The vocabulary of Paddle's JSON models, which their reader and writer share. */
#ifndef PIR_MODELS_JSON_FORMAT_H
#define PIR_MODELS_JSON_FORMAT_H

#include "dialects/ops.h"

enum {
    PIR_NEWEST_FORMAT = 4,
    PIR_NUM_DIALECTS = 5,
    PIR_NUM_PARAMETER_FLAGS = 3,
    PIR_NUM_PLACES = 10,
};

/* "builtin.", "pd_op." and so on, by the number that stands for each in a model. */
extern const char *const pir_dialect_prefixes[PIR_NUM_DIALECTS];

/* By attribute kind; NULL for a kind that models do not have. */
extern const char *const pir_attr_tags[PIR_ATTR_OPAQUE + 1];

/* What follows "0.t_". */
const char *pir_element_tag(pir_dtype dtype);

/* A parameter op keeps these as 0 or 1, in its "A" and its "OA". */
typedef struct pir_parameter_flag {
    const char *name;
    bool usual;
} pir_parameter_flag;

extern const pir_parameter_flag pir_parameter_flags[2][PIR_NUM_PARAMETER_FLAGS];

typedef struct pir_place_kind {
    const char *name; /* NULL for a number that is unused, and empty for a custom device */
    bool has_id;
} pir_place_kind;

extern const pir_place_kind pir_place_kinds[PIR_NUM_PLACES];

#endif
