/* ==== Copies: data that an expectation keeps, so that the test's own may change or go ==== */

#define NO_LIMIT ((size_t)-1)
#define TOO_LARGE (NO_LIMIT / 2)

/* Tests make addresses up. Those in the first or the last 64 KiB cannot be real, and so are never read.
 * Nor can those in the unused part of the pool, which covers a chip's flash in a program that is loaded low. */
static int is_made_up(const volatile void *pointer)
{
    CMOCK_MEM_PTR_AS_INT address = (CMOCK_MEM_PTR_AS_INT)pointer;

    return CMOCK_HOSTED && pointer && (!(address / 0x100 / 0x100) || !(~address / 0x100 / 0x100) || pool_never_used(address));
}

/* The size of a string with its terminator, or 0 if there is none in the first `limit` bytes. */
static size_t text_size(const char *text, size_t limit)
{
    size_t length = 0;

    while (length < limit && text[length]) {
        length++;
    }
    return length < limit ? length + 1 : 0;
}

static int can_be_copied(const void *given)
{
    return given && !is_made_up(given) && !(entry_at(open_entries)->flags & ENTRY_READS_LATE);
}

#define copy_after(head) bytes_after(head, ROUND_UP(sizeof *(head), POOL_UNIT))

/* Adds a note after a draft. Its data, which is returned, is `head` zeroed bytes and then a copy of `source`. */
static void *add_with_copy(void *draft, int kind, cmock_step_t step, size_t head, const void *source, size_t size)
{
    const entry_t *entry = entry_at(open_entries);
    note_t *before = note_of(draft);
    size_t offset = ROUND_UP(head, POOL_UNIT);
    note_t *note = note_link(&before->block.next, size < TOO_LARGE ? pool_take(NOTE_HEADER + offset + size) : NULL, kind,
                             note_parameter(before));

    if (!note) {
        fail(function_of(entry), note_parameter(before), entry->place,
             SAY(OUT_OF_MEMORY " A copy of %zu bytes does not fit; MOCK_READ_LATE() does without.", OUT_OF_MEMORY), size);
        return NULL;
    }
    note->step = step;
    if (size) {
        CMOCK_MEMCPY(bytes_after(note_data(note), offset), source, size);
    }
    return note_data(note);
}

/* Has the pointer at `place` point to a copy. A `size` of NO_LIMIT stands for that of a string. */
static void keep_now(void *draft, void *place, size_t size)
{
    const char *given = (const char *)pointer_at(place);
    void *copy = NULL;

    if (can_be_copied(given)) {
        copy = add_with_copy(draft, NOTE_COPY, NULL, 0, given, size == NO_LIMIT ? text_size(given, NO_LIMIT) : size);
    }
    if (copy) {
        CMOCK_MEMCPY(place, &copy, sizeof copy);
    }
}

typedef struct {
    void *place;
    size_t size;
} keep_t;

static void settle_keep(cmock_call_t *none, int parameter, void *draft)
{
    (void)none, (void)parameter;
    keep_now(draft, ((keep_t *)draft)->place, ((keep_t *)draft)->size);
}

static void keep_later(void *place, size_t size)
{
    keep_t keep;

    keep.place = place;
    keep.size = size;
    if (place) {
        cmock_attach(NOTE_DRAFT, CMOCK_NO_PARAMETER, settle_keep, &keep, sizeof keep);
    }
}

void cmock_keep(void *pointer, size_t size)
{
    keep_later(pointer, size < TOO_LARGE ? size : TOO_LARGE);
}

void cmock_keep_text(void *pointer)
{
    keep_later(pointer, NO_LIMIT);
}
