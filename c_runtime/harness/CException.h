/* cmock-host's stand-in for CException: Try, Catch, Throw and ExitTry. C89 and C++.
 *
 * Each Try keeps a scope on the stack, and each task points at its innermost one. A local variable that changes
 * inside a Try, and is read after a Throw, has to be volatile.
 */
#ifndef CEXCEPTION_STAND_IN_H
#define CEXCEPTION_STAND_IN_H

#include <setjmp.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef CEXCEPTION_USE_CONFIG_FILE
#include "CExceptionConfig.h"
#endif

/* The type of what is thrown, and the one value of it that is no exception. */
#ifndef CEXCEPTION_T
#define CEXCEPTION_T unsigned int
#endif
#ifndef CEXCEPTION_NONE
#define CEXCEPTION_NONE ((CEXCEPTION_T)0x5A5A5A5AUL)
#endif

/* How many tasks there are, and the index of the one that is running. */
#ifndef CEXCEPTION_NUM_ID
#define CEXCEPTION_NUM_ID 1
#endif
#ifndef CEXCEPTION_GET_ID
#define CEXCEPTION_GET_ID 0
#endif

/* Statements of the user's own: before a Try's body, at its end, after a jump out of it, and after either. */
#ifndef CEXCEPTION_HOOK_START_TRY
#define CEXCEPTION_HOOK_START_TRY
#endif
#ifndef CEXCEPTION_HOOK_HAPPY_TRY
#define CEXCEPTION_HOOK_HAPPY_TRY
#endif
#ifndef CEXCEPTION_HOOK_START_CATCH
#define CEXCEPTION_HOOK_START_CATCH
#endif
#ifndef CEXCEPTION_HOOK_AFTER_TRY
#define CEXCEPTION_HOOK_AFTER_TRY
#endif

typedef struct {
    /* Where a Throw lands, or null outside any Try. Code that jumps out of a Try may put an earlier value back. */
    jmp_buf *volatile pFrame;
    /* What was thrown last, or CEXCEPTION_NONE once a Try has run to its end. */
    CEXCEPTION_T volatile Exception;
} CExceptionTask;

extern CExceptionTask CExceptionFrames[CEXCEPTION_NUM_ID];

/* Jumps to the Catch of the innermost open Try. If there is none, it runs CEXCEPTION_NO_CATCH_HANDLER and returns. */
void Throw(CEXCEPTION_T exception);

/* Leaves the innermost open Try without running its Catch. */
#define ExitTry() Throw(CEXCEPTION_NONE)

/* Neither is a loop or a switch, so `break` and `continue` in a Catch belong to the user's own. */
#define Try \
    { \
        CExceptionScope cexception_scope; \
        CExceptionOpen(&cexception_scope); \
        if (setjmp(cexception_scope.landing) == 0) { \
            CEXCEPTION_HOOK_START_TRY; \
            {

#define Catch(variable) \
            } \
            CEXCEPTION_HOOK_HAPPY_TRY; \
            cexception_scope.has_run_to_end = 1; \
        } \
        CExceptionClose(&cexception_scope); \
        if (!cexception_scope.has_run_to_end) { \
            (variable) = cexception_scope.task->Exception; \
            (void)(variable); \
            CEXCEPTION_HOOK_START_CATCH; \
        } \
        CEXCEPTION_HOOK_AFTER_TRY; \
    } \
    if (CExceptionWasThrown())

/* The rest serves only those two macros. */

/* Nothing in it changes between its setjmp and a longjmp, so it need not be volatile. */
typedef struct {
    jmp_buf landing;
    jmp_buf *outer_landing;
    CExceptionTask *task;
    int has_run_to_end;
} CExceptionScope;

void CExceptionOpen(CExceptionScope *scope);
void CExceptionClose(const CExceptionScope *scope);
int CExceptionWasThrown(void);

#ifdef __cplusplus
}
#endif

#endif
