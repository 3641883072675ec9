/* Takes and gives blocks at random, and checks that none overlaps another and that no room is lost. */
#include <stdio.h>

#include "cmock.c"

void setUp(void) {}
void tearDown(void) {}

#define SLOTS 64

/* Of a large pool, only the part that has been touched counts. */
#if POOL_IS_LARGE
#define BYTES_TOUCHED pool.capacity
#else
#define BYTES_TOUCHED CMock_Guts_MemBytesCapacity()
#endif

static unsigned long next_random(void)
{
    static unsigned long state = 1;

    state = (state * 1103515245ul + 12345ul) & 0x7FFFFFFFul;
    return state >> 8;
}

static int give(unsigned char *block, size_t size, int mark)
{
    for (size_t at = sizeof(block_t); at < size; at++) {
        if (block[at] != mark) {
            return 0;
        }
    }
    pool_give((block_t *)(void *)block);
    return 1;
}

int main(void)
{
    static unsigned char *blocks[SLOTS];
    static size_t sizes[SLOTS];
    long taken = 0;

    for (long round = 0; round < 200000 + SLOTS; round++) {
        int slot = (int)(round < 200000 ? next_random() % SLOTS : (unsigned long)round - 200000);

        if (blocks[slot]) {
            if (!give(blocks[slot], sizes[slot], slot + 1)) {
                return puts("overlap");
            }
            blocks[slot] = NULL;
        } else if (round < 200000) {
            sizes[slot] = sizeof(block_t) + 1 + next_random() % 200;
            blocks[slot] = pool_take(sizes[slot]);
            if (blocks[slot] && ((size_t)blocks[slot] % POOL_UNIT || blocks[slot][sizes[slot] - 1])) {
                return puts("unaligned or not zeroed");
            }
            if (blocks[slot]) {
                memset(blocks[slot] + sizeof(block_t), slot + 1, sizes[slot] - sizeof(block_t));
                taken++;
            }
        }
    }
    printf("used %d, often %d, bounded %d\n", (int)CMock_Guts_MemBytesUsed(), taken > 50000, BYTES_TOUCHED < 70000);
    printf("whole %d\n", pool_take(CMOCK_MEM_SIZE - 3 * POOL_UNIT) != NULL);
    CMock_Guts_MemFreeFinal();
    return 0;
}
