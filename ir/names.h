/* The characters that text cannot have in a name. */
#ifndef PIR_IR_NAMES_H
#define PIR_IR_NAMES_H

#include "support/buffer.h"

/* The log reader overwrites prefixes and colour codes with this byte, which UTF-8 never uses, so
 * that what is left keeps its line and column. */
#define PIR_ERASED '\xFF'

static inline bool pir_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == PIR_ERASED;
}

/* Editors add byte order marks, and web pages no-break spaces. */
static inline size_t pir_wide_blank_len(pir_span rest)
{
    if (pir_span_starts_with(rest, "\xC2\xA0"))
        return 2;
    return pir_span_starts_with(rest, "\xEF\xBB\xBF") ? 3 : 0;
}

static inline bool pir_ends_op_name(char c)
{
    return c == '"' || c == '\n';
}

static inline bool pir_ends_attr_name(char c)
{
    return pir_is_blank(c) || strchr(":,{}()[]\"=", c);
}

static inline bool pir_ends_value_name(char c)
{
    return pir_is_blank(c) || strchr(",(){}%", c);
}

/* Whether `ends` holds for no character of `name`. */
static inline bool pir_is_one_name(const char *name, bool (*ends)(char))
{
    while (*name && !ends(*name))
        name++;
    return !*name;
}

static inline bool pir_is_attr_name(const char *name)
{
    pir_span span = pir_span_of(name);
    return span.len && !pir_span_starts_with(span, "//") && !pir_wide_blank_len(span) &&
           pir_is_one_name(name, pir_ends_attr_name);
}

#endif
