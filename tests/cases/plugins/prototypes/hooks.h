#ifndef HOOKS_H
#define HOOKS_H

struct frame;
#ifdef HOOKS_HAVE_FRAMES
struct frame { int size; };
extern void (*on_overrun)(struct frame frame);
#endif

extern int hook_count;
extern int (*on_frame)(struct frame *frame, int port);

#endif
