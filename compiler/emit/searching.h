/* Takes match steps, and yields the C that searches by them. */
#ifndef PATC_EMIT_SEARCHING_H
#define PATC_EMIT_SEARCHING_H

#include "emit/coder.h"

typedef struct open_choice open_choice;

/* What is written after this runs for each way that the steps match; a failure there, or falling
 * off its end, resumes the search. Gives the innermost choice, or NULL if there is none. */
open_choice *open_steps(coder *code, step_list steps);

/* The same, where what is written next neither fails nor falls off its end. */
open_choice *open_first_match(coder *code, step_list steps);

/* Control falls out of this once there is no other way to match. */
void close_steps(coder *code, open_choice *innermost);

/* The steps of a case inside a function, tried on the local `subject`. */
step_list steps_on(coder *code, const match_case *tried, const char *subject);

#endif
