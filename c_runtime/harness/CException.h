/* cmock-host's stand-in for CException: Try, Catch and Throw over setjmp. C89 and C++. */
#ifndef CEXCEPTION_H
#define CEXCEPTION_H

#include <setjmp.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef CEXCEPTION_USE_CONFIG_FILE
#include "CExceptionConfig.h"
#endif

#ifndef CEXCEPTION_T
#define CEXCEPTION_T unsigned int
#endif
/* The value that stands for no exception. */
#ifndef CEXCEPTION_NONE
#define CEXCEPTION_NONE (0x5A5A5A5A)
#endif
/* With several tasks, their number and the index of the running one. */
#ifndef CEXCEPTION_NUM_ID
#define CEXCEPTION_NUM_ID (1)
#endif
#ifndef CEXCEPTION_GET_ID
#define CEXCEPTION_GET_ID (0)
#endif
#ifndef CEXCEPTION_NO_CATCH_HANDLER
#define CEXCEPTION_NO_CATCH_HANDLER(exception)
#endif
#ifndef CEXCEPTION_HOOK_START_TRY
#define CEXCEPTION_HOOK_START_TRY
#endif
#ifndef CEXCEPTION_HOOK_HAPPY_TRY
#define CEXCEPTION_HOOK_HAPPY_TRY
#endif
#ifndef CEXCEPTION_HOOK_AFTER_TRY
#define CEXCEPTION_HOOK_AFTER_TRY
#endif
#ifndef CEXCEPTION_HOOK_START_CATCH
#define CEXCEPTION_HOOK_START_CATCH
#endif

/* The cast fits the default to a 16-bit int. */
#define CEXCEPTION_NOTHING ((CEXCEPTION_T)CEXCEPTION_NONE)

typedef struct {
    /* The innermost open Try, if any. */
    jmp_buf *pFrame;
    CEXCEPTION_T volatile Exception;
} CEXCEPTION_FRAME_T;

extern volatile CEXCEPTION_FRAME_T CExceptionFrames[];

/* Jumps to the Catch of the innermost open Try. With none, it calls CEXCEPTION_NO_CATCH_HANDLER and returns. */
void Throw(CEXCEPTION_T exception);

#define Try \
    { \
        jmp_buf cexception_here; \
        volatile CEXCEPTION_FRAME_T *volatile cexception_task = &CExceptionFrames[CEXCEPTION_GET_ID]; \
        jmp_buf *volatile cexception_outer = cexception_task->pFrame; \
        cexception_task->pFrame = &cexception_here; \
        cexception_task->Exception = CEXCEPTION_NOTHING; \
        CEXCEPTION_HOOK_START_TRY; \
        if (setjmp(cexception_here) == 0) { \
            if (1)

#define Catch(caught) \
            else {} \
            cexception_task->Exception = CEXCEPTION_NOTHING; \
            CEXCEPTION_HOOK_HAPPY_TRY; \
        } else { \
            (caught) = cexception_task->Exception; \
            (void)(caught); \
            CEXCEPTION_HOOK_START_CATCH; \
        } \
        cexception_task->pFrame = cexception_outer; \
        CEXCEPTION_HOOK_AFTER_TRY; \
    } \
    if (CExceptionFrames[CEXCEPTION_GET_ID].Exception != CEXCEPTION_NOTHING)

/* Leaves the Try without entering its Catch. */
#define ExitTry() Throw(CEXCEPTION_NOTHING)

#ifdef __cplusplus
}
#endif

#endif
