/* For the C++ adapters of cmock-host: tells whether an exception would get from here to the test framework.
 *
 * One that meets a destructor or a noexcept function ends the program, and one that meets `catch (...)` is lost. So a
 * failed mock ends its test only if no such barrier lies between it and the framework's handler. */
#ifndef CMOCK_UNWIND_H
#define CMOCK_UNWIND_H

#include <exception>

struct cmock_stack {
    void (*handler)(); /* the function at which to stop looking, or null */
    bool has_handler;
    int barriers;
};

#if defined(__EXCEPTIONS) && defined(__GLIBCXX__) && defined(__ELF__) && !defined(__arm__) && !defined(__USING_SJLJ_EXCEPTIONS__)
#define CMOCK_READS_STACK
#include <unwind.h>

extern "C" _Unwind_Reason_Code cmock_personality(int, _Unwind_Action, _Unwind_Exception_Class, _Unwind_Exception *,
                                                 _Unwind_Context *) __asm__("__gxx_personality_v0");

/* Asks a frame what the first phase of a throw would ask it, about an exception that is of no type. */
static _Unwind_Reason_Code cmock_read_frame(_Unwind_Context *frame, void *so_far)
{
    cmock_stack *stack = static_cast<cmock_stack *>(so_far);
    _Unwind_Exception untyped = _Unwind_Exception();

    if (!_Unwind_GetLanguageSpecificData(frame)) {
        return _URC_NO_REASON;
    }
    stack->has_handler = _Unwind_GetRegionStart(frame) == reinterpret_cast<_Unwind_Ptr>(stack->handler);
    if (stack->has_handler) {
        return _URC_END_OF_STACK;
    }
    if (cmock_personality(1, _UA_SEARCH_PHASE, 0, &untyped, frame) != _URC_CONTINUE_UNWIND) {
        stack->barriers++;
    }
    return _URC_NO_REASON;
}
#endif

/* Where the stack cannot be read, it has no handler and no barriers. */
static inline cmock_stack cmock_read_stack(void (*handler)())
{
    cmock_stack stack = {handler, false, 0};

#ifdef CMOCK_READS_STACK
    _Unwind_Backtrace(cmock_read_frame, &stack);
#endif
    return stack;
}

#endif
