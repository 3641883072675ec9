#include "journal.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int journal_append(int file, const char *text)
{
    size_t left = strlen(text);
    while (left > 0) {
        ssize_t written = write(file, text, left);
        if (written >= 0) {
            text += written;
            left -= (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}
