/* cmock-host's stand-in for CException: what each task knows of its open Trys. */
#include "CException.h"

CExceptionTask CExceptionFrames[CEXCEPTION_NUM_ID];

static CExceptionTask *running_task(void)
{
    return &CExceptionFrames[CEXCEPTION_GET_ID];
}

void CExceptionOpen(CExceptionScope *scope)
{
    scope->task = running_task();
    scope->outer_landing = scope->task->pFrame;
    scope->has_run_to_end = 0;
    scope->task->pFrame = &scope->landing;
}

/* It reads no inner scope, as a failed assertion may have jumped out of one and left it open. */
void CExceptionClose(const CExceptionScope *scope)
{
    scope->task->pFrame = scope->outer_landing;
    if (scope->has_run_to_end) {
        scope->task->Exception = CEXCEPTION_NONE;
    }
}

int CExceptionWasThrown(void)
{
    return running_task()->Exception != (CEXCEPTION_T)(CEXCEPTION_NONE);
}

void Throw(CEXCEPTION_T exception)
{
    CExceptionTask *task = running_task();
    jmp_buf *landing = task->pFrame;

    task->Exception = exception;
    if (landing) {
        longjmp(*landing, 1);
    }
#ifdef CEXCEPTION_NO_CATCH_HANDLER
    CEXCEPTION_NO_CATCH_HANDLER(exception);
#endif
}
