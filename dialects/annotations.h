/* The attributes with which Paddle marks each result of an op. */
#ifndef PIR_DIALECTS_ANNOTATIONS_H
#define PIR_DIALECTS_ANNOTATIONS_H

#include "ir/module.h"

/* Their places in a dictionary's `cached`. */
typedef enum pir_mark {
    PIR_STOP_GRADIENT,
    PIR_PERSISTABLE,
} pir_mark;

typedef enum pir_flag {
    PIR_FLAG_ABSENT,
    PIR_FLAG_OFF,
    PIR_FLAG_ON,
} pir_flag;

static inline bool pir_op_has_mark(const pir_op *op, pir_mark mark)
{
    return op->attrs.dict->cached[mark];
}

pir_flag pir_value_mark(const pir_value *value, pir_mark mark);

#endif
