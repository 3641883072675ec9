#ifndef PORT_H
#define PORT_H

typedef enum { PORT_IDLE, PORT_BUSY } port_state_t;

typedef struct {
    port_state_t state;
    union {
        int (*send)(int byte);
        int (*send_word)(long word);
    };
    struct { int low, high; } limits;
    unsigned is_open : 1, : 2;
#ifdef PORT_HAS_DMA
    void (*start_dma)(void);
#endif
    void (*close)(void);
    char name[4];
} port_t;

#endif
