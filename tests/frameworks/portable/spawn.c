#include "spawn.h"

static void (*job)(void);

#ifdef _WIN32
#include <windows.h>

static DWORD WINAPI start(void *unused)
{
    job();
    return unused != NULL;
}

void on_threads(int count, void (*work)(void))
{
    HANDLE threads[4];
    int nth;

    job = work;
    for (nth = 0; nth < count; nth++) threads[nth] = CreateThread(NULL, 0, start, NULL, 0, NULL);
    WaitForMultipleObjects((DWORD)count, threads, TRUE, INFINITE);
}
#else
#include <pthread.h>
#include <stdlib.h>

static void *start(void *unused)
{
    job();
    return unused;
}

void on_threads(int count, void (*work)(void))
{
    pthread_t threads[4];
    int nth;

    job = work;
    for (nth = 0; nth < count; nth++) pthread_create(&threads[nth], NULL, start, NULL);
    for (nth = 0; nth < count; nth++) pthread_join(threads[nth], NULL);
}

#ifdef CMOCK_LOCK
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static __thread int depth;

void rtos_lock(void)
{
    if (depth++ == 0) pthread_mutex_lock(&mutex);
    if (depth > 1 && !RTOS_LOCK_NESTS) abort();
}

void rtos_unlock(void)
{
    if (--depth == 0) pthread_mutex_unlock(&mutex);
    if (depth < 0) abort();
}

int rtos_is_locked(void) { return depth; }
void *rtos_task(void) { return &depth; }
#endif
#endif
