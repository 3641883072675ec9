/* A test framework that is as small as one can be. */
#ifndef TINY_H
#define TINY_H

#define RUN(test) tiny_run(test, #test, __FILE__, __LINE__)
#define CHECK(condition) ((condition) ? (void)0 : tiny_fail(__FILE__, __LINE__, #condition))

/* Returns 1 if the test has failed. */
int tiny_run(void (*test)(void), const char *name, const char *file, unsigned line);
void tiny_fail(const char *file, unsigned line, const char *message);

#endif
