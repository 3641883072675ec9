/* ==== System: the little that the engine asks of an operating system ====
 *
 * Tests mock these very functions, and their headers have macros with common names. So each is declared here, by the
 * name that is least likely to be mocked. A mock that the engine does call takes that for no call of the test's. */

#if HOLDS_FAILURES
#ifdef __cplusplus
extern "C" {
#endif

#define QUOTED(text) #text
#define QUOTED_VALUE(macro) QUOTED(macro)
#define SYMBOL(name) __asm__(QUOTED_VALUE(__USER_LABEL_PREFIX__) name)

#if CMOCK_HOSTED && defined(__GNUC__)
void cmock_system_exit(int status) SYMBOL("exit");
void cmock_system_exit_child(int status) SYMBOL("_exit");
#elif CMOCK_HOSTED
#include <stdlib.h>
#define cmock_system_exit exit
#define cmock_system_exit_child exit
#else
#define cmock_system_exit(status) (void)(status)
#define cmock_system_exit_child(status) (void)(status)
#endif

#if HAS_THREAD_LOCALS && defined(_WIN32)
struct _RTL_SRWLOCK;
__declspec(dllimport) void __stdcall AcquireSRWLockExclusive(struct _RTL_SRWLOCK *);
__declspec(dllimport) void __stdcall ReleaseSRWLockExclusive(struct _RTL_SRWLOCK *);
__declspec(dllimport) unsigned long __stdcall TlsAlloc(void);
__declspec(dllimport) void *__stdcall TlsGetValue(unsigned long);
__declspec(dllimport) int __stdcall TlsSetValue(unsigned long, void *);
__declspec(dllimport) unsigned long __stdcall GetLastError(void);
__declspec(dllimport) void __stdcall SetLastError(unsigned long);
__declspec(dllimport) void *__stdcall LocalAlloc(unsigned, size_t);
__declspec(dllimport) void __stdcall ExitThread(unsigned long);

static void *lock_word;

#define system_lock() AcquireSRWLockExclusive((struct _RTL_SRWLOCK *)&lock_word)
#define system_unlock() ReleaseSRWLockExclusive((struct _RTL_SRWLOCK *)&lock_word)
#define system_end_thread() ExitThread(1)

/* Zeroed bytes of the calling thread's own. MinGW's thread-local variables would call malloc and pthread functions. */
static void *system_thread_memory(size_t size)
{
    enum { ZEROED = 0x40 };
    static volatile unsigned long slot_plus_one;
    unsigned long error = GetLastError();
    void *memory;

    if (!slot_plus_one) {
        system_lock();
        slot_plus_one = slot_plus_one ? slot_plus_one : TlsAlloc() + 1;
        system_unlock();
    }
    memory = TlsGetValue(slot_plus_one - 1);
    if (!memory) {
        memory = LocalAlloc(ZEROED, size);
        TlsSetValue(slot_plus_one - 1, memory);
    }
    SetLastError(error);
    return memory;
}
#elif HAS_THREAD_LOCALS
#define SYSTEM_FORKS

#ifdef __GLIBC__
int cmock_system_yield(void) SYMBOL("__sched_yield");
int cmock_system_at_fork(void (*)(void), void (*)(void), void (*)(void), void *) SYMBOL("__register_atfork");
extern void *cmock_system_object SYMBOL("__dso_handle") __attribute__((__weak__, __visibility__("hidden")));
#define system_at_fork(before, in_parent, in_child) \
    cmock_system_at_fork(before, in_parent, in_child, &cmock_system_object ? cmock_system_object : NULL)
#else
int cmock_system_yield(void) SYMBOL("sched_yield");
int cmock_system_at_fork(void (*)(void), void (*)(void), void (*)(void)) SYMBOL("pthread_atfork");
#define system_at_fork cmock_system_at_fork
#endif

/* A program that has a second thread has this function too. */
#ifdef __ELF__
__attribute__((__weak__))
#endif
void cmock_system_end_thread(void *result) SYMBOL("pthread_exit");
#define system_end_thread() cmock_system_end_thread(NULL)

/* No thread starts while the lock is held, so a program that has only one need not take it. */
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 232
extern char cmock_system_has_one_thread SYMBOL("__libc_single_threaded");
#else
#define cmock_system_has_one_thread 0
#endif

#ifndef CMOCK_LOCK
static int lock_word;
static void wait_for_lock(void);

#define system_try_lock() (!__atomic_exchange_n(&lock_word, 1, __ATOMIC_ACQUIRE))
#define system_lock() (cmock_system_has_one_thread || system_try_lock() ? (void)0 : wait_for_lock())
#define system_unlock() __atomic_store_n(&lock_word, 0, __ATOMIC_RELEASE)
#endif
#else
#define system_lock() (void)0
#define system_unlock() (void)0
#define system_end_thread() (void)0
#endif

#ifdef __cplusplus
}
#endif
#endif
