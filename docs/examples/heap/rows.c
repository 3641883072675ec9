#include "rows.h"

#include <stdlib.h>

int rows_allocate(void **rows, size_t count, size_t size)
{
    for (size_t done = 0; done < count; done++) {
        rows[done] = malloc(size);
        if (!rows[done]) {
            rows_release(rows, done);
            return 0;
        }
    }
    return 1;
}

void rows_release(void **rows, size_t count)
{
    while (count--) {
        free(rows[count]);
    }
}
