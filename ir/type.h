/* The inside of a type. */
#ifndef PIR_IR_TYPE_H
#define PIR_IR_TYPE_H

#include "pirkit/types.h"
#include "support/buffer.h"

struct pir_type {
    pir_span text;
    const pir_context *ctx;
    pir_type_kind kind;
    pir_dtype dtype;
    uint32_t rank;
    uint32_t num_elements;
    const int64_t *dims;
    const pir_type *const *elements;
    /* What a model file says of the type and its text does not, such as a layout. Only the model
     * reader and writer look inside. Interned; NULL if there is nothing to add. */
    const char *json_extras;
    uint32_t nesting;    /* of vectors */
    bool is_distributed; /* or an element is */
};

typedef struct pir_dtype_info {
    const char *element; /* the spelling in types */
    const char *name;    /* the spelling in attributes */
    uint8_t size;
    pir_dtype_family family;
} pir_dtype_info;

enum {
    PIR_NUM_DTYPES = PIR_C128 + 1,
};

extern const pir_dtype_info pir_dtypes[PIR_NUM_DTYPES];

/* Reports an error if `dtype` is out of range. */
bool pir_check_dtype(pir_context *ctx, pir_dtype dtype);

/* Finds the dtype that types spell as `element`, such as "f32". */
bool pir_dtype_from_element(pir_span element, pir_dtype *dtype);
/* The same for one that attributes spell as `name`, such as "float32". */
bool pir_dtype_from_name(pir_span name, pir_dtype *dtype);

static inline pir_dtype_family pir_type_family(const pir_type *type)
{
    return pir_dtypes[type->dtype].family;
}

/* `type` with `json_extras`, which is copied, in place of its own. */
const pir_type *pir_type_with_json_extras(pir_context *ctx, const pir_type *type,
                                          const char *json_extras);

#endif
