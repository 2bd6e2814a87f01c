/* The main program of every harness. It is linked with users' code, so its names all start with
 * pat_. It exits with 0 when it has told patc all there is to tell, failures included. */
#ifndef PATC_HARNESS_DRIVER_DRIVER_H
#define PATC_HARNESS_DRIVER_DRIVER_H

#include "patc_driver.h"
#include "protocol.h"

#include <stdio.h>

typedef struct {
    char *const *arguments;
    FILE *channel;
    pat_arena *arena;
    pat_context *context; /* of the test or term under way */
    pat_trace *trace;     /* or NULL */
    uint64_t *firings_sent;
} pat_driver;

/* Text that is gathered through `stream`. */
typedef struct {
    FILE *stream;
    char *data;
    size_t length;
} pat_driver_text;

/* Returns its argument, or exits if that is NULL. */
void *pat_driver_require(void *allocated);

bool pat_driver_has(const pat_driver *driver, pat_driver_argument argument);
uint64_t pat_driver_number(const pat_driver *driver, pat_driver_argument argument); /* 0 if unset */
pat_writer pat_driver_writer(FILE *stream);

void pat_driver_send(const pat_driver *driver, pat_driver_message_sort sort, uint64_t index,
                     uint64_t number, pat_string text);

/* Those of the plan's rules that were not sent before. */
void pat_driver_send_firings(pat_driver *driver);

/* Sending the text releases it. */
pat_writer pat_driver_open_text(pat_driver_text *text);
void pat_driver_send_text(const pat_driver *driver, pat_driver_message_sort sort,
                          pat_driver_text *text);

/* Each test or term gets a new context and host. */
void pat_driver_begin_case(pat_driver *driver);
void pat_driver_end_case(pat_driver *driver);

/* Room for one value, until the case ends. */
void *pat_driver_value(const pat_driver *driver, const pat_type *type);

void pat_driver_run_tests(pat_driver *driver);
void pat_driver_run_terms(pat_driver *driver);

#endif
