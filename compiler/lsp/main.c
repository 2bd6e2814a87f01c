/* pat-lsp: runs the language server over standard input and output. */
#include "base/files.h"
#include "lsp/server.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const char usage[] = "usage: pat-lsp [-I DIR]...\n\n"
                            "Serves .pat files to an editor, over standard input and output.\n\n"
                            "  -I DIR   look in DIR too for imports\n";

static bool write_out(const char *bytes, size_t length, void *stream)
{
    return fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0;
}

static int serve(string_list import_paths)
{
    signal(SIGPIPE, SIG_IGN);
    server *self =
        server_new((server_options){.output = {write_out, stdout}, .import_paths = import_paths});
    static char chunk[1 << 20];
    server_state state = SERVER_RUNNING;
    while (state == SERVER_RUNNING) {
        const ssize_t length = read(STDIN_FILENO, chunk, sizeof chunk);
        if (length > 0)
            state = server_receive(self, chunk, (size_t)length);
        else if (length == 0 || errno != EINTR)
            state = SERVER_ABORTED;
    }
    server_free(self);
    if (state == SERVER_LOST)
        fputs("pat-lsp: error: a message needs a Content-Length header of at most 256 MiB\n",
              stderr);
    return state == SERVER_FINISHED ? 0 : 1;
}

static int run(pool *memory, char *const *words)
{
    string_list import_paths = {0};
    for (; *words; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return fputs(usage, stdout) == EOF;
        if (strcmp(*words, "--version") == 0)
            return puts("pat-lsp " PAT_VERSION) == EOF;
        if (strncmp(*words, "-I", 2) == 0 && ((*words)[2] || words[1])) {
            const char *folder = (*words)[2] ? *words + 2 : *++words;
            const char *absolute = real_path(memory, folder);
            PUSH(memory, import_paths, absolute ? absolute : folder);
        } else if (strcmp(*words, "--stdio") != 0) { /* some editors always pass it */
            fprintf(stderr, "pat-lsp: error: cannot use `%s`\n%s", *words, usage);
            return 2;
        }
    }
    return serve(import_paths);
}

int main(int count, char **words)
{
    pool *memory = pool_new();
    const int status = run(memory, words + (count > 0));
    pool_free(memory);
    return status;
}
