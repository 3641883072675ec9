/* For configured_exceptions.c. */
extern int running;
void note(char step);

#define CEXCEPTION_T signed char
#define CEXCEPTION_NONE (-1)
#define CEXCEPTION_NUM_ID 2
#define CEXCEPTION_GET_ID running
#define CEXCEPTION_NO_CATCH_HANDLER(exception) note((char)('0' + (exception)))
#define CEXCEPTION_HOOK_START_TRY note('(')
#define CEXCEPTION_HOOK_HAPPY_TRY note('+')
#define CEXCEPTION_HOOK_START_CATCH note('!')
#define CEXCEPTION_HOOK_AFTER_TRY note(')')
