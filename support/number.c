#include "support/number.h"

#include "support/system.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_NUMBER_LENGTH = 400, /* a double written out without an exponent */
};

int pir_vformat(char *text, size_t size, const char *format, va_list args)
{
    void *callers = pir_enter_c_locale();
    int len = vsnprintf(text, size, format, args);
    pir_leave_c_locale(callers);
    return len;
}

/* The C library wants a final NUL, and would take leading spaces. */
static bool terminate(pir_span text, char copy[MAX_NUMBER_LENGTH])
{
    if (text.len == 0 || text.len >= MAX_NUMBER_LENGTH)
        return false;
    memcpy(copy, text.data, text.len);
    copy[text.len] = '\0';
    return text.data[0] > ' ';
}

bool pir_parse_int(pir_span text, int64_t *number)
{
    char copy[MAX_NUMBER_LENGTH];
    char *end = NULL;
    if (!terminate(text, copy))
        return false;
    errno = 0;
    *number = strtoll(copy, &end, 10);
    return end == copy + text.len && errno == 0;
}

bool pir_parse_real(pir_span text, bool single, double *number)
{
    char copy[MAX_NUMBER_LENGTH];
    char *end = NULL;
    /* It would take hexadecimal too. */
    if (!terminate(text, copy) || strspn(copy, "0123456789+-.eEinfaINFA") != text.len)
        return false;
    void *callers = pir_enter_c_locale();
    errno = 0;
    *number = single ? strtof(copy, &end) : strtod(copy, &end);
    bool overflowed = errno == ERANGE && isinf(*number);
    pir_leave_c_locale(callers);
    return *end == '\0' && !overflowed;
}

static pir_span format(char text[32], double number, int digits)
{
    void *callers = pir_enter_c_locale();
    int len = snprintf(text, 32, "%.*g", digits, number);
    pir_leave_c_locale(callers);
    return (pir_span){text, (size_t)len};
}

void pir_put_real(pir_buffer *buffer, double number, int digits)
{
    char text[32];
    pir_put_span(buffer, format(text, number, digits));
}

int pir_exact_digits(double number, bool single)
{
    int digits = 6;
    for (; isfinite(number) && digits < DBL_DECIMAL_DIG; digits++) {
        char text[32];
        double read = 0;
        if (pir_parse_real(format(text, number, digits), single, &read) && read == number)
            break;
    }
    return digits;
}
