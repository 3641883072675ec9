#include "CException.h"
#include "port.h"

void task(void)
{
    volatile CEXCEPTION_T thrown;
    Try { for (;;) port_poll(); } Catch(thrown) {}
}

int is_in_a_try(void)
{
    return CExceptionFrames[0].pFrame != 0;
}
