/* ==== Pool: the memory of all expectations ====
 *
 * A chunk is a row of blocks, ended by one of size 0. A block that is given back goes on a list, and the next one
 * is cut from there. Neighbours are joined only when the list runs dry, which keeps the average cost constant. */

#if defined(CMOCK_MEM_DYNAMIC) && !defined(CMOCK_MEM_STATIC)
#include <stdlib.h>
#define POOL_GROWS 1
#define POOL_IS_LARGE 0
typedef size_t span_t;
typedef void *link_t;
#else
#define POOL_GROWS 0
/* A large pool is put to use from its start, as far as it is needed, so that the rest stays untouched. */
#define POOL_IS_LARGE (CMOCK_MEM_SIZE > 65535)
/* Offsets take less room than pointers. 0 is no block. */
#if !POOL_IS_LARGE
typedef unsigned short span_t;
#elif CMOCK_MEM_SIZE < UINT_MAX
typedef unsigned span_t;
#else
typedef size_t span_t;
#endif
typedef span_t link_t;
#endif

/* Where memory is plentiful, the path of every call is made quick, with macros and early tests that would cost ROM. */
#define FAVOURS_SPEED (POOL_GROWS || POOL_IS_LARGE)

typedef struct {
    span_t size; /* with BLOCK_FREE */
    link_t next; /* its owner's to use */
} block_t;

#define BLOCK_FREE 1u

typedef union {
    void *pointer;
    cmock_code_t routine;
    long integer;
#ifndef CMOCK_MEM_ALIGN
    cmock_integer_t widest;
    cmock_real_t floating;
#endif
} aligned_t;

typedef struct {
    char before;
    aligned_t aligned;
} alignment_probe_t;

#define LARGER(a, b) ((size_t)(a) > (size_t)(b) ? (size_t)(a) : (size_t)(b))
#define NATURAL_UNIT LARGER(offsetof(alignment_probe_t, aligned), sizeof(block_t))

/* Blocks start at multiples of this, which is a power of two. */
#ifdef CMOCK_MEM_ALIGN
#define POOL_UNIT LARGER(NATURAL_UNIT, (size_t)1 << (CMOCK_MEM_ALIGN))
#else
#define POOL_UNIT NATURAL_UNIT
#endif

#define ROUND_UP(size, unit) (((size) + (unit) - 1) & ~((size_t)(unit) - 1))

static struct {
    link_t chunks; /* the newest; the end of each links to the one before */
    link_t free;
    span_t used;
    unsigned short generation; /* changes when all blocks are dropped at once */
#if POOL_GROWS || POOL_IS_LARGE
    size_t capacity;   /* of all chunks */
    size_t given_back; /* since neighbours were last joined */
    int is_in_heap;
#endif
} pool;

#if POOL_GROWS
#define POOL_CAPACITY pool.capacity
#define pool_at(link) ((void *)(link))
#define pool_link(block) ((link_t)(block))

typedef struct {
    block_t block;
    void *allocation;
} chunk_end_t;
#else
#define POOL_CAPACITY CMOCK_MEM_SIZE

typedef struct {
    block_t block;
} chunk_end_t;

static union {
    aligned_t aligned;
    unsigned char bytes[CMOCK_MEM_SIZE];
} pool_memory;

static void *pool_at(link_t link)
{
    return link ? pool_memory.bytes + (link - 1) : NULL;
}

static link_t pool_link(const void *block)
{
    return (link_t)(block ? (const unsigned char *)block - pool_memory.bytes + 1 : 0);
}
#endif

/* The same for what is known to be a block. */
#if POOL_IS_LARGE
#define block_at(link) ((void *)(pool_memory.bytes + (link) - 1))
#define link_to(block) ((link_t)((const unsigned char *)(block) - pool_memory.bytes + 1))
#else
#define block_at pool_at
#define link_to pool_link
#endif

#define bytes_after(start, offset) ((void *)((unsigned char *)(start) + (offset)))
#define block_size(block) ((block)->size & ~(size_t)BLOCK_FREE)

static void pool_list(block_t *block, size_t size)
{
    block->size = (span_t)(size | BLOCK_FREE);
    block->next = pool.free;
    pool.free = link_to(block);
}

static chunk_end_t *pool_add_chunk(void *memory, size_t size)
{
    size_t slack = POOL_UNIT > offsetof(alignment_probe_t, aligned) ? (size_t)(0 - (CMOCK_MEM_PTR_AS_INT)memory) & (POOL_UNIT - 1) : 0;
    size_t room = (size - slack - sizeof(chunk_end_t)) & ~(POOL_UNIT - 1);
    block_t *first = (block_t *)bytes_after(memory, slack);
    chunk_end_t *end = (chunk_end_t *)bytes_after(first, room);

    if (size < slack + sizeof(chunk_end_t) + POOL_UNIT) {
        return NULL;
    }
    end->block.size = 0;
    end->block.next = pool.chunks;
    pool.chunks = pool_link(first);
    pool_list(first, room);
    return end;
}

/* Joins free neighbours and lists them afresh. With `drops_all`, every block counts as free. */
static void pool_gather(int drops_all)
{
    block_t *block = (block_t *)pool_at(pool.chunks);

    pool.free = 0;
    while (block) {
        block_t *start = block;
        size_t run = 0;

        while (block->size && (drops_all || (block->size & BLOCK_FREE))) {
            run += block_size(block);
            block = (block_t *)bytes_after(start, run);
        }
        if (run) {
            pool_list(start, run);
        }
        block = (block_t *)(block->size ? bytes_after(block, block->size) : pool_at(block->next));
    }
}

/* Cuts a block from the list. Those too small are left off it until the next gathering. */
static block_t *pool_cut(size_t size)
{
    while (pool.free) {
        block_t *block = (block_t *)block_at(pool.free);
        size_t room = block_size(block);

        pool.free = block->next;
        if (room >= size) {
            if (room > size) {
                pool_list((block_t *)bytes_after(block, size), room - size);
            }
            return block;
        }
    }
    return NULL;
}

#if POOL_GROWS || POOL_IS_LARGE
/* A gathering visits every block, so it waits until it is paid for. */
static block_t *pool_cut_given_back(size_t size)
{
    if (pool.given_back <= pool.capacity / 2) {
        return NULL;
    }
    pool.given_back = 0;
    pool_gather(0);
    return pool_cut(size);
}
#endif

#if POOL_GROWS
static block_t *pool_cut_after_search(size_t size)
{
    size_t wanted = LARGER(CMOCK_MEM_SIZE, size + POOL_UNIT + sizeof(chunk_end_t));
    block_t *block = pool_cut_given_back(size);
    void *memory;

    if (block) {
        return block;
    }
    pool.is_in_heap = 1;
    memory = malloc(wanted);
    pool.is_in_heap = 0;
    if (memory) {
        pool_add_chunk(memory, wanted)->allocation = memory;
        pool.capacity += wanted;
    }
    return pool_cut(size);
}

static void pool_close(void)
{
    pool.is_in_heap = 1;
    while (pool.chunks) {
        block_t *block = (block_t *)pool.chunks;

        while (block->size) {
            block = (block_t *)bytes_after(block, block_size(block));
        }
        pool.chunks = block->next;
        free(((chunk_end_t *)(void *)block)->allocation);
    }
    pool.is_in_heap = 0;
    pool.free = 0;
    pool.capacity = pool.given_back = 0;
}

#define POOL_IS_IN_HEAP pool.is_in_heap
#else
#if POOL_IS_LARGE
/* Adds at least `size` bytes to the one chunk, as far as there are any. */
static void pool_extend(size_t size)
{
    /* Where the chunk can end at the latest, wherever it starts. */
    size_t most = (sizeof pool_memory.bytes - POOL_UNIT - sizeof(chunk_end_t)) & ~(POOL_UNIT - 1);
    block_t *added;

    if (!pool.chunks) {
        chunk_end_t *end = pool_add_chunk(pool_memory.bytes, 32768);

        pool.capacity = (size_t)(pool_link(end) - pool.chunks);
    }
    size = LARGER(size, pool.capacity);
    size = size < most - pool.capacity ? size : most - pool.capacity;
    added = (block_t *)bytes_after(pool_at(pool.chunks), pool.capacity);
    CMOCK_MEMSET(bytes_after(added, size), 0, sizeof(chunk_end_t));
    added->size = (span_t)(size ? size | BLOCK_FREE : 0);
    pool.capacity += size;
}
#endif

static block_t *pool_cut_after_search(size_t size)
{
#if POOL_IS_LARGE
    block_t *block = pool_cut_given_back(size);

    if (block || size > sizeof pool_memory.bytes) {
        return block;
    }
    pool_extend(size);
#else
    if (!pool.chunks) {
        pool_add_chunk(pool_memory.bytes, sizeof pool_memory.bytes);
    }
#endif
    pool_gather(0);
    return pool_cut(size);
}

static void pool_close(void) {}

#define POOL_IS_IN_HEAP 0
#endif

/* Whether an address is in the part of a large pool that has never been put to use. */
#if POOL_IS_LARGE
static int pool_never_used(CMOCK_MEM_PTR_AS_INT address)
{
    CMOCK_MEM_PTR_AS_INT offset = address - (CMOCK_MEM_PTR_AS_INT)pool_memory.bytes;
    size_t capacity;

    LOCK();
    capacity = pool.capacity;
    UNLOCK();
    return offset >= capacity + POOL_UNIT && offset < sizeof pool_memory.bytes;
}
#else
#define pool_never_used(address) 0
#endif

/* Returns a zeroed block of `size` bytes, its header included, or NULL if there is no room. */
static void *pool_take(size_t size)
{
    block_t *block;

    size = ROUND_UP(size, POOL_UNIT);
    block = pool_cut(size);
    if (!block) {
        block = pool_cut_after_search(size);
    }
    if (block) {
        CMOCK_MEMSET(block, 0, size);
        block->size = (span_t)size;
        pool.used = (span_t)(pool.used + size);
    }
    return block;
}

/* Only the header changes. The rest can still be read until a block is next taken. */
static void pool_give(block_t *block)
{
    pool.used = (span_t)(pool.used - block->size);
#if POOL_GROWS || POOL_IS_LARGE
    pool.given_back += block->size;
#endif
    pool_list(block, block->size);
}

/* Also recovers the blocks of calls that a jump cut short. */
static void pool_drop_all(void)
{
    if (pool.used) {
        pool.used = 0;
        pool.generation++;
        pool_gather(1);
    }
}
