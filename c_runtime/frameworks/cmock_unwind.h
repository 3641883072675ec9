/* For the C++ adapters of cmock-host: tells whether an exception would get from here to the test framework.
 *
 * One that meets a destructor or a noexcept function ends the program, and one that meets `catch (...)` is lost. So a
 * failed mock ends its test only if nothing of that kind lies on the stack but the framework's own handler. */
#ifndef CMOCK_UNWIND_H
#define CMOCK_UNWIND_H

#include <exception>

#if defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define CMOCK_HAS_EXCEPTIONS 1
#else
#define CMOCK_HAS_EXCEPTIONS 0
#endif

#if CMOCK_HAS_EXCEPTIONS && defined(__GLIBCXX__) && defined(__ELF__) && !defined(__arm__) && !defined(__USING_SJLJ_EXCEPTIONS__)
#include <unwind.h>

extern "C" _Unwind_Reason_Code cmock_personality(int, _Unwind_Action, _Unwind_Exception_Class, _Unwind_Exception *,
                                                 _Unwind_Context *) __asm__("__gxx_personality_v0");

/* Asks a frame what the first phase of a throw would ask it, about an exception that is of no type. */
static _Unwind_Reason_Code cmock_count_barrier(_Unwind_Context *frame, void *count)
{
    _Unwind_Exception untyped = _Unwind_Exception();

    if (_Unwind_GetLanguageSpecificData(frame) && cmock_personality(1, _UA_SEARCH_PHASE, 0, &untyped, frame) != _URC_CONTINUE_UNWIND) {
        ++*static_cast<int *>(count);
    }
    return _URC_NO_REASON;
}

/* How many of the calling functions would stop any exception. */
static int cmock_barriers()
{
    int count = 0;

    _Unwind_Backtrace(cmock_count_barrier, &count);
    return count;
}
#else
static int cmock_barriers() { return 0; }
#endif

/* `outside_tests` is what cmock_barriers gave just before the test. */
static bool cmock_can_throw(int outside_tests)
{
    return cmock_barriers() == outside_tests + 1;
}

#endif
