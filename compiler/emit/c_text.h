/* Reads and lays out the C that the emitter itself has written. */
#ifndef PATC_EMIT_C_TEXT_H
#define PATC_EMIT_C_TEXT_H

#include "base/text.h"

bool is_identifier(const char *code);

/* `code`, in parentheses unless it is a primary or postfix expression. */
const char *grouped(pool *memory, const char *code);

/* `code`, in parentheses if it holds an operator that binds less tightly than a cast. */
const char *binary_operand(pool *memory, const char *code);

/* The opposite condition, as plainly as it can be put. */
const char *negated(pool *memory, const char *condition);

/* Whether `code` uses the variable other than by assigning to it. */
bool reads_name(const char *code, const char *name);

/* Whether the last line is a jump that stands `indent` levels in, and so is not conditional. */
bool ends_in_jump(const text *code, size_t indent);

void insert_text(text *code, size_t at, const char *inserted);

/* Puts the lines from `start` on in a block whose braces stand at `indent`. */
void enclose_lines(text *code, size_t start, size_t indent);

/* Copies `code`, with long lines broken, labels moved out a level, and no two blank lines. */
void lay_out(text *out, const char *code);

#endif
