/* ==== Features: what this build has of threads, files and held failures ==== */

/* 1 where the compiler has thread-local variables, or the system stands in for them. */
#if defined(__TINYC__) || defined(__SDCC) || defined(__EMSCRIPTEN__)
#define SYSTEM_HAS_THREADS 0
#elif defined(_WIN32) || ((defined(__unix__) || defined(__APPLE__)) && defined(__ATOMIC_ACQUIRE))
#define SYSTEM_HAS_THREADS 1
#else
#define SYSTEM_HAS_THREADS 0
#endif

#if defined(CMOCK_LOCK) != defined(CMOCK_UNLOCK)
#error "Define both CMOCK_LOCK() and CMOCK_UNLOCK(), or neither."
#endif

#ifndef CMOCK_THREADS
#ifdef CMOCK_LOCK
#define CMOCK_THREADS 1
#else
#define CMOCK_THREADS (CMOCK_HOSTED && SYSTEM_HAS_THREADS)
#endif
#elif CMOCK_THREADS && !SYSTEM_HAS_THREADS && !defined(CMOCK_LOCK)
#error "On this system, threads need CMOCK_LOCK() and CMOCK_UNLOCK()."
#endif

/* Whether each thread has state of its own. The tasks of an RTOS share theirs, under the user's lock. */
#define HAS_THREAD_LOCALS (CMOCK_THREADS && SYSTEM_HAS_THREADS)

/* Whether a failure can wait for a time and a thread that may report it. On bare metal, Unity gets each at once. */
#define HOLDS_FAILURES (CMOCK_HOSTED || CMOCK_THREADS || !CMOCK_FOR_UNITY)

/* How many files the expectations of one test may come from. */
#if !CMOCK_KNOWS_FILES || !HOLDS_FAILURES || UINT_MAX <= 65535
#define MAX_FILES 0
#elif CMOCK_HOSTED
#define MAX_FILES 254
#else
#define MAX_FILES 8
#endif

#if HOLDS_FAILURES
#define LOCK() cmock_lock()
#define UNLOCK() cmock_unlock()
#else
#define LOCK() (void)0
#define UNLOCK() (void)0
#endif

/* For `cmock-host test`. With 1, the last calls are kept. With 2, the listener hears of those that are traced too. */
#if defined(CMOCK_REPORTS_CALLS) && CMOCK_HOSTED
#define REPORTS_CALLS CMOCK_REPORTS_CALLS
#else
#define REPORTS_CALLS 0
#endif
