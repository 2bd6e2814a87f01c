/* Every header that generated code is likely to meet, in C or in C++. */
#ifndef TESTS_NAMES_LIBC_H
#define TESTS_NAMES_LIBC_H

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

typedef struct {
    int number;
} pair;

#endif
