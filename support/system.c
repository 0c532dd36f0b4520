/* For POSIX, as Linux has it. */
#include "support/system.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

_Static_assert(PIR_MAX_PATH >= PATH_MAX, "realpath needs that much room");

enum {
    OPEN_FOLDERS = 16,
    SIGNALLED = 128, /* and the signal's number, in a shell's status */
};

/* Memory */

static void *map(size_t size, int protection, int flags, int file)
{
    void *memory = mmap(NULL, size, protection, MAP_PRIVATE | flags, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *pir_reserve_pages(size_t size)
{
    return map(size, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void pir_unmap(void *memory, size_t size)
{
    munmap(memory, size);
}

static void advise(char *memory, size_t size, size_t page, int advice)
{
    size_t skipped = -(uintptr_t)memory % page;
    if (size >= skipped + page)
        madvise(memory + skipped, (size - skipped) / page * page, advice);
}

void pir_prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    advise(memory, size, PIR_HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

void pir_drop_pages(const void *memory, size_t size)
{
    advise((char *)memory, size, (size_t)sysconf(_SC_PAGESIZE), MADV_DONTNEED);
}

/* Names of files */

pir_file_kind pir_kind_of_file(const char *path)
{
    struct stat status;
    return stat(path, &status) != 0  ? PIR_NO_FILE
           : S_ISREG(status.st_mode) ? PIR_REGULAR_FILE
           : S_ISDIR(status.st_mode) ? PIR_FOLDER
                                     : PIR_SPECIAL_FILE;
}

bool pir_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool pir_path_is_descriptor(const char *path)
{
    struct stat link;
    struct stat folder;
    return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && stat("/dev/fd", &folder) == 0 &&
           link.st_dev == folder.st_dev;
}

bool pir_read_link(const char *path, char target[PIR_MAX_PATH])
{
    ssize_t len = readlink(path, target, PIR_MAX_PATH - 1);
    target[len > 0 ? len : 0] = '\0';
    return len > 0;
}

bool pir_real_path(const char *path, char real[PIR_MAX_PATH])
{
    return realpath(path, real) != NULL;
}

bool pir_list_folder(const char *path, void (*visit)(const char *name, void *user), void *user)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        visit(entries[i]->d_name, user);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

bool pir_create_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

const char *pir_temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : P_tmpdir;
}

bool pir_create_unique_folder(char *path)
{
    return mkdtemp(path) != NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void pir_remove_folder(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Open files */

/* A copy of a descriptor shares its position, so others go on where we stop. */
static int copy_descriptor(int file)
{
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
}

int pir_open_input(const char *path)
{
    return strcmp(path, "-") == 0 ? copy_descriptor(STDIN_FILENO)
                                  : open(path, O_RDONLY | O_CLOEXEC);
}

bool pir_size_of_file(int file, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    *size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    return true;
}

void *pir_map_file(int file, size_t size)
{
    return map(size, PROT_READ, 0, file);
}

ptrdiff_t pir_read_some(int file, char *data, size_t size)
{
    ssize_t got = 0;
    do
        got = read(file, data, size);
    while (got < 0 && errno == EINTR);
    return got;
}

/* The descriptor of this process that `path` stands for, or -1. */
static int own_descriptor(const char *path)
{
    char own[32];
    const char *slash = strrchr(path, '/');
    if (!slash || !pir_path_is_descriptor(path))
        return strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
    int file = (int)strtol(slash + 1, NULL, 10);
    snprintf(own, sizeof own, "/dev/fd/%d", file);
    return pir_same_file(path, own) ? file : -1;
}

int pir_open_stream(const char *path)
{
    int own = own_descriptor(path);
    return own >= 0 ? copy_descriptor(own) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

int pir_open_replacement(const char *target, char *temporary, size_t size)
{
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists ? access(target, W_OK) != 0 : errno != ENOENT)
        return -1;
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        snprintf(temporary, size, "%s.%ld-%d.tmp", target, (long)getpid(), attempt);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST)
            return -1;
    }
    if (!exists || fchmod(file, old.st_mode & 0777) == 0)
        return file;
    int cause = errno;
    close(file);
    unlink(temporary);
    errno = cause;
    return -1;
}

bool pir_write_all(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR)
            return false;
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool pir_sync(int file)
{
    return fsync(file) == 0 || errno == EINVAL;
}

bool pir_close(int file)
{
    return close(file) == 0;
}

bool pir_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

void pir_survive_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

/* Interrupts */

/* A pir_interrupts has a bit for each. */
static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

static sigset_t signals_of(pir_interrupts held)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (held >> i & 1)
            sigaddset(&signals, interrupts[i]);
    return signals;
}

pir_interrupts pir_hold_interrupts(void)
{
    pir_interrupts held = 0;
    sigset_t signals;
    struct sigaction action;
    pthread_sigmask(SIG_BLOCK, NULL, &signals);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (!sigismember(&signals, interrupts[i]) && sigaction(interrupts[i], NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL)
            held |= 1U << i;
    signals = signals_of(held);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return held;
}

bool pir_is_interrupted(pir_interrupts held)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (held >> i & 1 && sigismember(&pending, interrupts[i]))
            return true;
    return false;
}

void pir_release_interrupts(pir_interrupts held)
{
    sigset_t signals = signals_of(held);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

/* Processes */

pir_process pir_start_shell(char *const *words, const char *output, pir_interrupts held)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t mask;
    pid_t process = -1;
    signal(SIGCHLD, SIG_DFL);
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    for (size_t i = 0; i < PIR_COUNT_OF(interrupts); i++)
        if (held >> i & 1)
            sigdelset(&mask, interrupts[i]);
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int cause = posix_spawn(&process, "/bin/sh", &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = cause;
    return cause ? -1 : process;
}

/* The process is left unreaped, so that its number still names its group. */
static bool has_ended(pir_process process, int *status)
{
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)process, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return false;
    *status = end.si_status + (end.si_code == CLD_EXITED ? 0 : SIGNALLED);
    return true;
}

bool pir_await(pir_process process, double seconds, pir_interrupts held, int *status)
{
    double deadline = pir_wall_seconds() + seconds;
    sigset_t awaited = signals_of(held);
    sigset_t mask;
    sigaddset(&awaited, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &awaited, &mask);
    while (!has_ended(process, status) && seconds > 0 && !pir_is_interrupted(held)) {
        struct timespec pause = {seconds >= 1, seconds < 1 ? (long)(seconds * 1e9) : 0};
        int came = sigtimedwait(&awaited, NULL, &pause);
        if (came > 0 && came != SIGCHLD)
            raise(came); /* It waits on, until it is released. */
        seconds = deadline - pir_wall_seconds();
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return has_ended(process, status);
}

void pir_end_process(pir_process process)
{
    kill(-process, SIGKILL);
    waitpid(process, NULL, 0);
}

int pir_run_apart(int (*job)(void *user), void *user, pir_write_fn *write, void *sink)
{
    char chunk[BUFSIZ];
    int ends[2];
    int status = 0;
    if (pipe(ends) != 0)
        return -1;
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        status = dup2(ends[1], STDOUT_FILENO) < 0 ? EXIT_FAILURE : job(user);
        _exit(fflush(NULL) == 0 ? status : EXIT_FAILURE);
    }
    close(ends[1]);
    ptrdiff_t got = child < 0 ? -1 : 1;
    while (got > 0 && (got = pir_read_some(ends[0], chunk, sizeof chunk)) > 0)
        got = write(chunk, (size_t)got, sink) ? got : -1;
    close(ends[0]);
    if (child < 0 || waitpid(child, &status, 0) != child || got < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}

/* Shared libraries */

/* With a full path, dlopen searches no folders. With RTLD_NOW, a symbol that is missing is an error
 * here, and does not end the process in the middle of a pass. */
void *pir_open_library(const char *path, const char **why)
{
    char real[PIR_MAX_PATH];
    if (!pir_real_path(path, real)) {
        *why = strerror(errno);
        return NULL;
    }
    void *library = dlopen(real, RTLD_NOW | RTLD_LOCAL);
    const char *text = library ? NULL : dlerror();
    size_t len = strlen(real);
    *why = !text                                               ? "the system gives no reason"
           : strncmp(text, real, len) == 0 && text[len] == ':' ? text + len + 2
                                                               : text;
    return library;
}

void *pir_library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

void pir_close_library(void *library)
{
    dlclose(library);
}

/* Clocks and the locale */

static double seconds_of(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double pir_wall_seconds(void)
{
    return seconds_of(CLOCK_MONOTONIC);
}

double pir_thread_seconds(void)
{
    return seconds_of(CLOCK_THREAD_CPUTIME_ID);
}

/* The C locale takes no memory to make. */
void *pir_enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void pir_leave_c_locale(void *callers)
{
    freelocale(uselocale(callers));
}
