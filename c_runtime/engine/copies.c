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

/* A 64-bit program that was loaded above 4 GiB has nothing below, where a chip's registers are, unless it maps that. */
static int is_below_program(const void *pointer)
{
    return CMOCK_HOSTED && pointer && !((CMOCK_MEM_PTR_AS_INT)pointer / 0x100 / 0x100 / 0x100 / 0x100) &&
           is_real_address(&pool) && !is_mapped(pointer);
}

/* Anything too large to be real stays so. */
static size_t bytes_of(size_t count, size_t size)
{
    return size && count > TOO_LARGE / size ? NO_LIMIT : count * size;
}

/* A negative count that became a size_t is -1 again. */
static long as_count(size_t count)
{
    return count > TOO_LARGE || (size_t)(long)count != count ? -1 : (long)count;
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

/* Whether an array holds one string, and nothing after it. */
static int is_one_string(const char *characters, size_t size)
{
    size_t nth = text_size(characters, size);

    while (nth && nth < size && !characters[nth]) {
        nth++;
    }
    return nth == size;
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

/* What a clause says of its data. cmock.h explains the fields. */
typedef struct {
    void *given;
    size_t bound, room, unit;
    long count; /* -1 for any negative one, so that none looks like DEPTH_EMPTY */
} data_draft_t;

/* A check that was given no count may have the size of its object there, or this: it is an array of unknown length. */
#define UNMEASURED_ARRAY (-1L)

static void add_data_draft(cmock_step_t settle, int parameter, unsigned how, size_t bound, size_t room, size_t unit,
                           const volatile void *given, size_t count)
{
    data_draft_t *draft = (data_draft_t *)add_clause(NOTE_DRAFT, parameter, how, settle, sizeof *draft);

    if (draft) {
        draft->given = pointer_at(&given);
        draft->bound = bound;
        draft->room = room;
        draft->unit = unit;
        draft->count = as_count(count);
    }
}

static void refuse_data_with(int parameter, const char *reason)
{
    const entry_t *entry = entry_at(open_entries);

    fail(function_of(entry), parameter, entry->place, reason);
}

#define refuse_data(parameter, reason) refuse_data_with(parameter, LONG_REASON(reason))

#define BELOW_BOUND "The array is shorter than the parameter."
#define BEYOND_ARRAY "The count is more than the array holds."
