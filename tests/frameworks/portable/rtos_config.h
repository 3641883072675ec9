void rtos_lock(void);
void rtos_unlock(void);
int rtos_is_locked(void);
void *rtos_task(void);

#define CMOCK_LOCK() rtos_lock()
#define CMOCK_UNLOCK() rtos_unlock()
