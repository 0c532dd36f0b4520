#include "support/visible.h"

#include <stdio.h>

enum {
    MAX_SPELLING = sizeof "\\xc2\\x9b",
};

size_t pir_control_len(pir_span text)
{
    unsigned char first = text.len ? (unsigned char)text.data[0] : ' ';
    if (first == 0xC2)
        return text.len > 1 && (text.data[1] & 0xE0) == 0x80 ? 2 : 0;
    return (first < ' ' && first != '\t') || first == 0x7F;
}

/* Takes a byte or a control character off the front of `rest`, and returns how it is shown. */
static pir_span take_shown(pir_span *rest, char spelling[MAX_SPELLING])
{
    size_t len = pir_control_len(*rest);
    pir_span taken = {rest->data, len ? len : 1};
    *rest = (pir_span){rest->data + taken.len, rest->len - taken.len};
    for (size_t i = 0; i < len; i++)
        snprintf(spelling + 4 * i, sizeof "\\x1b", "\\x%02x", (unsigned char)taken.data[i]);
    return len ? (pir_span){spelling, 4 * len} : taken;
}

void pir_put_visible(pir_buffer *buffer, pir_span text)
{
    char spelling[MAX_SPELLING];
    while (text.len)
        pir_put_span(buffer, take_shown(&text, spelling));
}

void pir_copy_visible(char *out, size_t size, pir_span text)
{
    char spelling[MAX_SPELLING];
    size_t len = 0;
    while (text.len) {
        pir_span shown = take_shown(&text, spelling);
        if (len + shown.len >= size)
            break;
        memcpy(out + len, shown.data, shown.len);
        len += shown.len;
    }
    out[len] = '\0';
}
