#ifndef JOURNAL_H
#define JOURNAL_H

/* Writes all of the text. Returns 0, or an errno value. */
int journal_append(int file, const char *text);

#endif
