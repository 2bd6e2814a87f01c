/* sqllint: takes files of PostgreSQL's SQL, and yields a warning for each likely mistake. */
#include "lint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char usage[] = "usage: sqllint FILE...\n"
                            "Warns of likely mistakes in SQL files; `-` is standard input.\n"
                            "Exits with 1 if it finds any.\n";

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0)
            return fputs(usage, stdout) < 0;
        if (argv[i][0] == '-' && argv[i][1]) {
            fprintf(stderr, "sqllint: unknown option `%s`\n%s", argv[i], usage);
            return EXIT_USAGE;
        }
    }
    if (argc < 2) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    bool clean = true;
    for (int i = 1; i < argc; i++) {
        script linted;
        if (!open_script(&linted, argv[i]) || !lint_script(&linted))
            clean = false;
        close_script(&linted);
    }
    return clean ? EXIT_SUCCESS : EXIT_FAILURE;
}
