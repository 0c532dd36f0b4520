#include "parser/unreadable.h"

#include "ir/diagnostic.h"
#include "parser/log/lines.h"

static const struct {
    const char *start;
    const char *advice;
} signatures[] = {
    {"\xFF\xFE", "this file is in UTF-16; save it as UTF-8"},
    {"\xFE\xFF", "this file is in UTF-16; save it as UTF-8"},
    {"\x1F\x8B", "this file is compressed with gzip; unpack it, or pipe it through zcat"},
    {"\xFD\x37zXZ", "this file is compressed with xz; unpack it, or pipe it through xzcat"},
    {"\x28\xB5\x2F\xFD",
     "this file is compressed with zstd; unpack it, or pipe it through zstdcat"},
    {"BZh", "this file is compressed with bzip2; unpack it, or pipe it through bzcat"},
    {"PK\x03\x04", "this file is a zip archive; unpack it"},
    {"7z\xBC\xAF", "this file is a 7z archive; unpack it"},
    {"version https://git-lfs",
     "this file is only a pointer of Git LFS; get its contents with git lfs pull"},
};

const char *pir_wrapping_of(pir_span text)
{
    enum {
        TAR_MARK = 257
    };
    for (size_t i = 0; i < PIR_COUNT_OF(signatures); i++)
        if (pir_span_starts_with(text, signatures[i].start))
            return signatures[i].advice;
    bool is_tar = text.len > TAR_MARK + strlen("ustar") && !text.data[TAR_MARK - 1] &&
                  text.data[0] && memcmp(text.data + TAR_MARK, "ustar", strlen("ustar")) == 0;
    return is_tar ? "this file is a tar archive; unpack it with tar xf, and give the folder" : NULL;
}

static const char *binary_format(pir_span text)
{
    pir_span head = {text.data, text.len < 32 ? text.len : 32};
    if (pir_wrapping_of(text))
        return pir_wrapping_of(text);
    if (pir_span_starts_with(head, "\n") && memchr(head.data, '\x08', head.len) &&
        memchr(head.data, '\x10', head.len))
        return "this is a .pdmodel file, the format of Paddle 2, which holds no PIR; export the "
               "model with Paddle 3 to get a .json file";
    if (head.len >= 16 && memcmp(head.data, "\0\0\0\0", 4) == 0)
        return "this looks like a .pdiparams file of weights; give the .json model beside it";
    if (head.len >= 8 && !head.data[1] && !head.data[3] && !head.data[5] && head.data[0])
        return signatures[0].advice;
    return NULL;
}

/* Why the op at `op` cannot be read from its line, or NULL. */
static const char *encoding_of(pir_span line, const char *op)
{
    const char *end = line.data + line.len;
    pir_span before = pir_trim(pir_span_between(line.data, op));
    pir_span name = pir_trim(pir_span_between(pir_find(op, end, '=') + 1, end));
    if (pir_span_starts_with(name, "\\\""))
        return "this log has its lines in JSON strings; take them out, as with jq -j .log for "
               "Docker's logs";
    if (pir_span_starts_with(name, "&quot;") || pir_span_starts_with(name, "&#34;"))
        return "this is HTML, with &quot; for each quote; copy the text from the browser";
    if (pir_span_has_suffix(before, "\\n") || pir_span_find(before, "{\\n") ||
        pir_span_find(before, "{\\r\\n"))
        return "the line breaks here are spelt \\n, as in a string or bytes that Python has shown; "
               "write the text itself to a file";
    return NULL;
}

static bool refuse(const pir_source *source, uint32_t line, const char *advice)
{
    return PIR_FAIL(source->ctx, ((pir_location){source->quotable.name, line, 1}), "%s", advice);
}

/* One plain op makes a log readable, whatever else it quotes; and a model may quote anything. */
static bool check_encoding(const pir_source *source)
{
    const char *advice = NULL;
    uint32_t first = 0;
    pir_span rest = source->quotable.text;
    for (uint32_t number = source->quotable.first_line; rest.len; number++) {
        pir_span line = pir_span_split(&rest, '\n');
        if (pir_span_find(line, "\"base_code\""))
            return true;
        const char *op = pir_find_op_start(line);
        const char *fault = op ? encoding_of(line, op) : NULL;
        if (op && !fault)
            return true;
        if (fault && !advice)
            advice = fault, first = number;
    }
    return !advice || refuse(source, first, advice);
}

bool pir_check_readable(const pir_source *source)
{
    const char *advice = binary_format(source->quotable.text);
    return advice ? refuse(source, source->quotable.first_line, advice) : check_encoding(source);
}
