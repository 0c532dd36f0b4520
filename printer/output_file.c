#include "printer/output_file.h"

#include "ir/diagnostic.h"
#include "ir/support/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool pir_path_is_stream(const char *path)
{
    struct stat status;
    return is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool cannot_write(const pir_output_file *file, int error)
{
    return PIR_FAIL(file->ctx, (pir_location){is_stdout(file->path) ? "<stdout>" : file->path},
                    "cannot write: %s", strerror(error));
}

static bool write_all(const char *data, size_t size, void *user)
{
    pir_output_file *file = user;
    while (size && !file->error) {
        ssize_t written = write(file->fd, data, size);
        if (written < 0 && errno != EINTR)
            file->error = errno;
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return !file->error;
}

/* The new file takes the permissions of the old one, which it may replace only if that is
 * writable. */
static bool open_temporary(pir_output_file *file)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (strlen(file->path) >= PATH_MAX)
        return cannot_write(file, ENAMETOOLONG);
    if (!(file->target = pir_alloc(file->ctx, 2, PATH_MAX + 32)))
        return false;
    if (!exists)
        snprintf(file->target, PATH_MAX, "%s", file->path);
    else if (!realpath(file->path, file->target) || access(file->target, W_OK) != 0)
        return cannot_write(file, errno);

    char *name = file->target + PATH_MAX;
    for (int attempt = 0; file->fd < 0; attempt++) {
        snprintf(name, PATH_MAX + 64, "%.*s.%ld-%d.tmp", PATH_MAX, file->target, (long)getpid(),
                 attempt);
        file->fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->fd < 0 && errno != EEXIST)
            return cannot_write(file, errno);
    }
    file->temporary = name;
    return !exists || fchmod(file->fd, old.st_mode & 0777) == 0 || cannot_write(file, errno);
}

static bool open_stream(pir_output_file *file)
{
    file->fd = is_stdout(file->path) ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open(file->path, O_WRONLY | O_CLOEXEC);
    return file->fd >= 0 || cannot_write(file, errno);
}

bool pir_output_file_prepare(pir_output_file *file, pir_context *ctx, const char *path,
                             pir_contents_fn *contents, void *user)
{
    *file = (pir_output_file){ctx, path, .fd = -1};
    bool ok = (pir_path_is_stream(path) ? open_stream(file) : open_temporary(file)) &&
              contents(write_all, file, user);
    if (ok && file->temporary && fsync(file->fd) != 0 && errno != EINVAL)
        file->error = errno;
    if (file->fd >= 0 && close(file->fd) != 0 && !file->error)
        file->error = errno;
    return file->error ? cannot_write(file, file->error) : ok;
}

bool pir_output_file_clear_target(pir_output_file *file)
{
    return !file->target || unlink(file->target) == 0 || errno == ENOENT ||
           cannot_write(file, errno);
}

bool pir_output_file_commit(pir_output_file *file)
{
    if (file->temporary && rename(file->temporary, file->target) != 0)
        return cannot_write(file, errno);
    file->temporary = NULL;
    return true;
}

void pir_output_file_close(pir_output_file *file)
{
    if (file->temporary)
        unlink(file->temporary);
    free(file->target);
}

bool pir_write_file(pir_context *ctx, const char *path, pir_contents_fn *contents, void *user)
{
    pir_output_file file;
    bool ok =
        pir_output_file_prepare(&file, ctx, path, contents, user) && pir_output_file_commit(&file);
    pir_output_file_close(&file);
    return ok;
}
