#include "models/output_file.h"

#include "ir/diagnostic.h"
#include "models/path.h"
#include "support/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct output_file {
    pir_context *ctx;
    const pir_output *output;
    const sigset_t *held;
    const char *target; /* its path with links followed */
    bool is_stream;
    char temporary[PATH_MAX + 32]; /* beside the target; empty while there is none */
    int fd;
    int error; /* of the first write that failed */
} output_file;

/* Interrupts */

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

/* A signal that would end the process waits until the temporary files are gone. */
static void hold_interrupts(sigset_t *held)
{
    sigset_t blocked;
    struct sigaction action;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (!sigismember(&blocked, interrupts[i]) && sigaction(interrupts[i], NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL)
            sigaddset(held, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, held, NULL);
}

static void notice_interrupt(output_file *file)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (sigismember(file->held, interrupts[i]) && sigismember(&pending, interrupts[i]))
            file->error = EINTR;
}

/* One file */

bool pir_path_is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || pir_path_is_descriptor(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool cannot_write(const output_file *file, int error)
{
    const char *path = file->output->path;
    return PIR_FAIL(file->ctx, (pir_location){strcmp(path, "-") == 0 ? "<stdout>" : path},
                    "cannot write: %s", strerror(error));
}

static bool write_all(const char *data, size_t size, void *user)
{
    output_file *file = user;
    while (size && !file->error) {
        ssize_t written = write(file->fd, data, size);
        if (written < 0 && errno != EINTR)
            file->error = errno;
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    notice_interrupt(file);
    return !file->error;
}

/* The new file takes the permissions of the old one, which it may replace only if that is
 * writable. */
static bool open_temporary(output_file *file)
{
    struct stat old;
    bool exists = stat(file->target, &old) == 0;
    if (exists ? access(file->target, W_OK) != 0 : errno != ENOENT)
        return cannot_write(file, errno);
    for (int attempt = 0; file->fd < 0; attempt++) {
        snprintf(file->temporary, sizeof file->temporary, "%s.%ld-%d.tmp", file->target,
                 (long)getpid(), attempt);
        file->fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->fd < 0 && errno != EEXIST) {
            file->temporary[0] = '\0';
            return cannot_write(file, errno);
        }
    }
    return !exists || fchmod(file->fd, old.st_mode & 0777) == 0 || cannot_write(file, errno);
}

/* The descriptor of this process that `path` stands for, or -1. */
static int own_descriptor(const char *path)
{
    char own[32];
    const char *slash = strrchr(path, '/');
    if (!slash || !pir_path_is_descriptor(path))
        return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
    int fd = (int)strtol(slash + 1, NULL, 10);
    snprintf(own, sizeof own, "/dev/fd/%d", fd);
    return pir_same_file(path, own) ? fd : -1;
}

/* A copy of a descriptor shares its position, so others go on writing where we stop. */
static bool open_stream(output_file *file)
{
    int own = own_descriptor(file->target);
    file->fd = own >= 0 ? fcntl(own, F_DUPFD_CLOEXEC, 0)
                        : open(file->target, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file->fd >= 0 || cannot_write(file, errno);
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
    bool ok = (file->is_stream ? open_stream(file) : open_temporary(file)) &&
              file->output->contents(write_all, file, file->output->user);
    if (ok && !file->is_stream && fsync(file->fd) != 0 && errno != EINVAL)
        file->error = errno;
    if (file->fd >= 0 && close(file->fd) != 0 && !file->error)
        file->error = errno;
    notice_interrupt(file);
    return file->error ? cannot_write(file, file->error) : ok;
}

static bool remove_target(const output_file *file)
{
    return file->is_stream || unlink(file->target) == 0 || errno == ENOENT ||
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
        unlink(file->temporary);
}

/* The old first file goes before its companion changes, and the new one comes after. */
bool pir_write_pair(pir_context *ctx, const pir_output *first, const pir_output *companion)
{
    sigset_t held;
    output_file a = {ctx, first, &held, .fd = -1};
    output_file b = {ctx, companion, &held, .fd = -1};
    if (!find_target(&a) || (companion && !find_target(&b)))
        return false;
    sigemptyset(&held);
    if (!a.is_stream && !b.is_stream) /* A stream may keep us waiting for ever. */
        hold_interrupts(&held);
    bool ok = prepare(&a) && (!companion || (prepare(&b) && remove_target(&a) && commit(&b))) &&
              commit(&a);
    discard(&a);
    discard(&b);
    pthread_sigmask(SIG_UNBLOCK, &held, NULL);
    return ok;
}

bool pir_write_file(pir_context *ctx, const char *path, pir_contents_fn *contents, void *user)
{
    return pir_write_pair(ctx, &(pir_output){path, contents, user}, NULL);
}
