/* ==== Drafts of data: what a clause says of an array, until all clauses are known ==== */

/* A 64-bit program that was loaded above 4 GiB has nothing below, where a chip's registers are, unless it maps that. */
static int is_below_program(const void *pointer)
{
    return CMOCK_HOSTED && pointer && !upper_half(pointer) && is_real_address(&pool) && !is_mapped(pointer);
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

/* Whether an array holds one string, and nothing after it. */
static int is_one_string(const char *characters, size_t size)
{
    size_t nth = text_size(characters, size);

    while (nth && nth < size && !characters[nth]) {
        nth++;
    }
    return nth == size;
}

/* What a clause says of its data. cmock_clauses.h explains the fields, at cmock_check_data. */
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
