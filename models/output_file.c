#include "models/output_file.h"

#include "ir/diagnostic.h"
#include "models/path.h"
#include "support/buffer.h"
#include "support/system.h"

#include <errno.h>

typedef struct output_file {
    pir_context *ctx;
    const pir_output *output;
    pir_interrupts held;
    const char *target; /* its path with links followed */
    bool is_stream;
    char temporary[PIR_MAX_PATH + 32]; /* beside the target; empty while there is none */
    int fd;
    int error; /* of the first write that failed */
} output_file;

bool pir_path_is_stream(const char *path)
{
    pir_file_kind kind = pir_kind_of_file(path);
    return strcmp(path, "-") == 0 || pir_path_is_descriptor(path) ||
           (kind != PIR_NO_FILE && kind != PIR_REGULAR_FILE);
}

static bool cannot_write(const output_file *file, int error)
{
    const char *path = file->output->path;
    return PIR_FAIL(file->ctx, (pir_location){strcmp(path, "-") == 0 ? "<stdout>" : path},
                    "cannot write: %s", strerror(error));
}

/* Records the first failure, and returns whether there has been none. */
static bool check(output_file *file, bool ok)
{
    if (!file->error)
        file->error = !ok ? errno : pir_is_interrupted(file->held) ? EINTR : 0;
    return !file->error;
}

static bool write_all(const char *data, size_t size, void *user)
{
    output_file *file = user;
    return !file->error && check(file, pir_write_all(file->fd, data, size));
}

static bool find_target(output_file *file)
{
    file->target = pir_path_follow(file->ctx, file->output->path);
    file->is_stream = file->target && pir_path_is_stream(file->target);
    return file->target != NULL;
}

/* Writes all of the contents, but replaces nothing yet. */
static bool prepare(output_file *file)
{
    if (!file->output->contents)
        return true;
    file->fd = file->is_stream
                   ? pir_open_stream(file->target)
                   : pir_open_replacement(file->target, file->temporary, sizeof file->temporary);
    if (file->fd < 0) {
        file->temporary[0] = '\0';
        return cannot_write(file, errno);
    }
    bool ok = file->output->contents(write_all, file, file->output->user) &&
              check(file, file->is_stream || pir_sync(file->fd));
    check(file, pir_close(file->fd));
    return file->error ? cannot_write(file, file->error) : ok;
}

static bool remove_target(const output_file *file)
{
    return file->is_stream || remove(file->target) == 0 || errno == ENOENT ||
           cannot_write(file, errno);
}

static bool commit(output_file *file)
{
    if (!file->temporary[0])
        return remove_target(file);
    if (rename(file->temporary, file->target) != 0)
        return cannot_write(file, errno);
    file->temporary[0] = '\0';
    return true;
}

static void discard(const output_file *file)
{
    if (file->temporary[0])
        remove(file->temporary);
}

/* The old first file goes before its companion changes, and the new one comes after. */
bool pir_write_pair(pir_context *ctx, const pir_output *first, const pir_output *companion)
{
    output_file a = {ctx, first};
    output_file b = {ctx, companion};
    if (!find_target(&a) || (companion && !find_target(&b)))
        return false;
    /* An interrupt waits until the temporary files are gone; but a stream may never take all. */
    if (!a.is_stream && !b.is_stream)
        a.held = b.held = pir_hold_interrupts();
    bool ok = prepare(&a) && (!companion || (prepare(&b) && remove_target(&a) && commit(&b))) &&
              commit(&a);
    discard(&a);
    discard(&b);
    pir_release_interrupts(a.held);
    return ok;
}

bool pir_write_file(pir_context *ctx, const char *path, pir_contents_fn *contents, void *user)
{
    return pir_write_pair(ctx, &(pir_output){path, contents, user}, NULL);
}
