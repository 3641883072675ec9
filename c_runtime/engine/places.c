/* ==== Places: a line and its file, in one number ====
 *
 * The top byte counts into a table of the files that this test has named. 0 there is the test's own file. */

typedef unsigned place_t;

#if MAX_FILES
#define LINE_BITS 24
#define line_of(place) ((place) & ((1u << LINE_BITS) - 1))

static struct {
    const char *names[MAX_FILES + 1];
    unsigned count;
} files;

#define file_of(place) files.names[(place) >> LINE_BITS]
#define files_forget() (files.count = 0)

static place_t place_in(const char *file, unsigned line)
{
    unsigned number = files.count;

    while (number && files.names[number] != file) {
        number--;
    }
    if (!number && file && files.count < MAX_FILES) {
        number = ++files.count;
        files.names[number] = file;
    }
    return number << LINE_BITS | line_of(line);
}
#else
#define line_of(place) (place)
#define file_of(place) ((const char *)NULL)
#define files_forget() (void)0
#define place_in(file, line) ((void)(file), (place_t)(line))
#endif
