/* ==== Threads: one lock around all that they share, and what each keeps for itself ====
 *
 * The lock nests. It is let go for code that is not the engine's, and before any jump. An entry that is being set up
 * belongs to its thread until it is queued, so clauses take the lock only to get memory. */

#if HOLDS_FAILURES
typedef struct {
    link_t open;           /* see open_entries */
    struct cmock_run *run; /* the innermost MOCK_RUN */
    unsigned run_era;
    unsigned depth;               /* of the lock */
    unsigned char is_calling_out; /* any mock that runs now was called by the engine or the port */
    unsigned char has_to_tell;    /* of a failure, as soon as it lets go of the lock */
} thread_t;

#if HAS_THREAD_LOCALS && defined(_WIN32)
#define self (*(thread_t *)system_thread_memory(sizeof(thread_t)))
#elif HAS_THREAD_LOCALS
__extension__ static __thread thread_t self;
#else
static thread_t self;
#endif

#if HAS_THREAD_LOCALS
#define thread_id() ((CMOCK_MEM_PTR_AS_INT)&self)
#elif CMOCK_THREADS && defined(CMOCK_THREAD_ID)
#define thread_id() ((CMOCK_MEM_PTR_AS_INT)CMOCK_THREAD_ID())
#else
#define thread_id() ((CMOCK_MEM_PTR_AS_INT)0)
#endif

/* Without a way to tell tasks apart, any of them may be another than the test's. */
#if CMOCK_THREADS && !HAS_THREAD_LOCALS && !defined(CMOCK_THREAD_ID)
#define KNOWS_TEST_THREAD 0
#else
#define KNOWS_TEST_THREAD 1
#endif

static struct {
    CMOCK_MEM_PTR_AS_INT of_test; /* 0 until one is known */
    unsigned workers_inside;      /* how many entries other threads hold or are setting up */
    unsigned char is_child;       /* this process was forked from the one that runs the test */
} threads;

#define is_worker() (threads.of_test != thread_id() && threads.of_test)

static void tell_failure(void);

#if defined(SYSTEM_FORKS) && !defined(CMOCK_LOCK)
static void wait_for_lock(void)
{
    unsigned char was_calling_out = self.is_calling_out;

    self.is_calling_out = 1;
    do {
        cmock_system_yield();
    } while (!system_try_lock());
    self.is_calling_out = was_calling_out;
}
#endif

#if CMOCK_THREADS && !HAS_THREAD_LOCALS
/* The depth is shared too, so the user's lock is taken each time. */
void cmock_lock(void)
{
    CMOCK_LOCK();
    self.depth++;
}

void cmock_unlock(void)
{
    int has_to_tell = !--self.depth && self.has_to_tell;

    self.has_to_tell = self.has_to_tell && !has_to_tell;
    CMOCK_UNLOCK();
    if (has_to_tell) {
        tell_failure();
    }
}
#else
#if CMOCK_THREADS && defined(CMOCK_LOCK)
#define take_lock() CMOCK_LOCK()
#define give_lock() CMOCK_UNLOCK()
#else
#define take_lock() system_lock()
#define give_lock() system_unlock()
#endif

/* The depth changes outside, so that neither a signal handler nor a mocked lock function waits for its own thread. */
void cmock_lock(void)
{
    if (!self.depth++) {
        take_lock();
    }
}

void cmock_unlock(void)
{
    if (self.depth != 1) {
        self.depth--;
        return;
    }
    give_lock();
    self.depth = 0;
    if (self.has_to_tell) {
        self.has_to_tell = 0;
        tell_failure();
    }
}
#endif

/* Lets go of the lock altogether. Returns what lock_again needs. */
static unsigned unlock_all(void)
{
    unsigned depth = self.depth, left;

    for (left = depth; left; left--) {
        cmock_unlock();
    }
    return depth;
}

static void lock_again(unsigned depth)
{
    while (depth--) {
        cmock_lock();
    }
}

/* Runs a statement that is not the engine's. */
#define UNLOCKED(statement) do { unsigned lock_depth = unlock_all(); statement; lock_again(lock_depth); } while (0)

#define open_entries self.open
#define IS_CALLING_OUT self.is_calling_out
#define WORKERS_INSIDE threads.workers_inside
#define count_worker(change) (HAS_THREAD_LOCALS && is_worker() ? (void)(threads.workers_inside += (unsigned)(change)) : (void)0)
#else
static link_t open_entries;

#define UNLOCKED(statement) statement
#define is_worker() 0
#define IS_CALLING_OUT 0
#define WORKERS_INSIDE 0
#define count_worker(change) (void)0

void cmock_lock(void) {}
void cmock_unlock(void) {}
#endif

/* Whether a mock is being called by the engine itself. Such a call meets nothing that a test has set up. */
#define IS_OWN_CALL (IS_CALLING_OUT || POOL_IS_IN_HEAP)
