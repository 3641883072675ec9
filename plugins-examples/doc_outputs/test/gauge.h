#ifndef GAUGE_H
#define GAUGE_H

#define OUT

/**
 * Takes one sample.
 * @param[in]  options May be NULL.
 * @param[out] level   Where the sample goes.
 */
int gauge_read(const int *options, int *level);

void gauge_range(OUT int *limit);

#endif
