/* cmock-host's stand-in for CException. */
#include "CException.h"

volatile CEXCEPTION_FRAME_T CExceptionFrames[CEXCEPTION_NUM_ID];

void Throw(CEXCEPTION_T exception)
{
    volatile CEXCEPTION_FRAME_T *task = &CExceptionFrames[CEXCEPTION_GET_ID];
    task->Exception = exception;
    if (task->pFrame) {
        longjmp(*task->pFrame, 1);
    }
    CEXCEPTION_NO_CATCH_HANDLER(exception);
}
