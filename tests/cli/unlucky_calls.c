/* Linked into patc, these take the place of the C library's calls that change files, and count
 * them.
 *
 *   MISHAP_AT=N   the Nth call has the mishap, and first makes the file that MISHAP_MARK names
 *   MISHAP=KIND   `failure`; `breakdown`, which fails every later call too; or a signal's number
 *   NO_LINKS=yes  the file system has no hard links */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static int number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static bool mishap_is(const char *kind)
{
    const char *value = getenv("MISHAP");
    return value && strcmp(value, kind) == 0;
}

/* The tests may have been started with the signal ignored, as by nohup. */
__attribute__((constructor)) static void heed_signal(void)
{
    if (number_in("MISHAP") > 0)
        signal(number_in("MISHAP"), SIG_DFL);
}

static void leave_mark(void)
{
    const char *path = getenv("MISHAP_MARK");
    const int descriptor = path ? creat(path, 0666) : -1;
    if (descriptor >= 0)
        close(descriptor);
}

static bool call_fails(void)
{
    static int calls;
    const int unlucky = number_in("MISHAP_AT");
    if (++calls == unlucky) {
        leave_mark();
        if (number_in("MISHAP") > 0)
            raise(number_in("MISHAP"));
    }
    errno = EIO;
    return mishap_is("breakdown") ? calls >= unlucky : mishap_is("failure") && calls == unlucky;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved. */
ssize_t write(int descriptor, const void *bytes, size_t length)
{
    const struct iovec piece = {(void *)bytes, length};
    return call_fails() ? -1 : writev(descriptor, &piece, 1);
}

int rename(const char *from, const char *to)
{
    return call_fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int link(const char *from, const char *to)
{
    errno = EPERM;
    return getenv("NO_LINKS") || call_fails() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
