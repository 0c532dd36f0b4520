#include "ir/number.h"

#include "ir/context.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

enum {
    LONGEST_NUMBER = 400, /* a double written out without an exponent */
};

/* The C library wants a final NUL, and would take leading spaces. */
static bool terminate(pir_span text, char copy[LONGEST_NUMBER])
{
    if (text.len == 0 || text.len >= LONGEST_NUMBER)
        return false;
    memcpy(copy, text.data, text.len);
    copy[text.len] = '\0';
    return text.data[0] > ' ';
}

bool pir_parse_int(pir_span text, int64_t *number)
{
    char copy[LONGEST_NUMBER];
    char *end = NULL;
    if (!terminate(text, copy))
        return false;
    errno = 0;
    *number = strtoll(copy, &end, 10);
    return end == copy + text.len && errno == 0;
}

bool pir_parse_real(const pir_context *ctx, pir_span text, bool single, double *number)
{
    char copy[LONGEST_NUMBER];
    char *end = NULL;
    /* It would take hexadecimal too. */
    if (!terminate(text, copy) || strspn(copy, "0123456789+-.eEinfaINFA") != text.len)
        return false;
    locale_t callers = uselocale(ctx->c_locale);
    errno = 0;
    *number = single ? strtof(copy, &end) : strtod(copy, &end);
    bool overflowed = errno == ERANGE && isinf(*number);
    uselocale(callers);
    return *end == '\0' && !overflowed;
}

static pir_span format(const pir_context *ctx, char text[32], double number, int digits)
{
    locale_t callers = uselocale(ctx->c_locale);
    int len = snprintf(text, 32, "%.*g", digits, number);
    uselocale(callers);
    return (pir_span){text, (size_t)len};
}

void pir_put_real(pir_buffer *buffer, double number, int digits)
{
    char text[32];
    pir_put_span(buffer, format(buffer->ctx, text, number, digits));
}

int pir_exact_digits(const pir_context *ctx, double number, bool single)
{
    int digits = 6;
    for (; isfinite(number) && digits < DBL_DECIMAL_DIG; digits++) {
        char text[32];
        double read = 0;
        if (pir_parse_real(ctx, format(ctx, text, number, digits), single, &read) && read == number)
            break;
    }
    return digits;
}
