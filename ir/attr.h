/* The inside of an attribute, and constructors for the kinds that only readers make. */
#ifndef PIR_IR_ATTR_H
#define PIR_IR_ATTR_H

#include "pirkit/attributes.h"
#include "support/buffer.h"

struct pir_attr {
    pir_attr_kind kind;
    uint32_t size; /* bytes of `text`, or number of `items` */
    union {
        int64_t integer; /* of a bool too */
        double real;     /* of PIR_ATTR_F32 and PIR_ATTR_NUMBER too */
        const pir_type *type;
        uint64_t nesting;        /* of a list: 1 unless it holds another */
        const char *json_extras; /* as in a type; for the kinds whose value is their text */
        uint64_t index;          /* in place of that, for a string or a tensor name */
    };
    union {
        double imag;
        const char *text;
        const pir_attr *const *items;
    };
    pir_context *ctx;
};

static inline bool pir_attr_kind_is_integer(pir_attr_kind kind)
{
    return kind >= PIR_ATTR_I32 && kind <= PIR_ATTR_INDEX;
}

static inline bool pir_attr_kind_is_real(pir_attr_kind kind)
{
    return kind == PIR_ATTR_F32 || kind == PIR_ATTR_F64;
}

static inline bool pir_attr_kind_is_complex(pir_attr_kind kind)
{
    return kind == PIR_ATTR_C64 || kind == PIR_ATTR_C128;
}

static inline bool pir_attr_kind_is_list(pir_attr_kind kind)
{
    return kind == PIR_ATTR_ARRAY || kind == PIR_ATTR_INT_ARRAY;
}

static inline bool pir_attr_kind_is_name(pir_attr_kind kind)
{
    return kind == PIR_ATTR_STRING || kind == PIR_ATTR_TENSOR_NAME;
}

/* For side tables: at most the number of the context's attributes. All other kinds share 0. */
static inline size_t pir_name_index(const pir_attr *attr)
{
    return pir_attr_kind_is_name(attr->kind) ? attr->index : 0;
}

/* The op table's word for the kind, such as "i32". */
const char *pir_attr_kind_name(pir_attr_kind kind);

bool pir_is_layout(pir_span word);

/* What pir_attr_text gives; empty for an attribute without text. */
pir_span pir_attr_span(const pir_attr *attr);

const pir_attr *pir_attr_null(pir_context *ctx);
/* A bool, i32, i64 or index. */
const pir_attr *pir_attr_with_integer(pir_context *ctx, pir_attr_kind kind, int64_t value);
/* A real or complex number. The 32-bit kinds are rounded. */
const pir_attr *pir_attr_with_real(pir_context *ctx, pir_attr_kind kind, double real, double imag);
/* A string or tensor name, or a data type, place, layout or opaque attribute as it prints. */
const pir_attr *pir_attr_with_text(pir_context *ctx, pir_attr_kind kind, pir_span text,
                                   const char *json_extras);
/* Says that this string will be asked for soon. */
void pir_expect_string(const pir_context *ctx, pir_span text);
/* An array, or an IntArray of i64 items. */
const pir_attr *pir_attr_with_items(pir_context *ctx, pir_attr_kind kind,
                                    const pir_attr *const *items, size_t count);
const pir_attr *pir_attr_number(pir_context *ctx, pir_span spelling, double value);

#endif
