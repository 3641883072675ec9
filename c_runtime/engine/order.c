/* ==== Order: the one sequence of ordered expectations, across all modules ==== */

enum { ORDER_AS_CONFIGURED, ORDER_ENFORCED, ORDER_ANY };

static struct {
    link_t first, last;
    link_t frontier; /* the last one that is in turn */
    unsigned short test;      /* the one that chose `mode` */
    unsigned char mode;
    unsigned char first_mode; /* what was chosen before the first test, and so is where each starts */
} order;

/* Gives the turn to all up to the first that lacks its minimum. */
static void order_advance(void)
{
    for (;;) {
        entry_t *frontier = entry_at(order.frontier);
        link_t next = frontier ? frontier->later : order.first;

        if (!next || (frontier && !entry_has_minimum(frontier))) {
            return;
        }
        entry_at(next)->flags |= ENTRY_IN_TURN;
        order.frontier = next;
    }
}

static void order_append(entry_t *entry)
{
    entry->flags |= ENTRY_ORDERED;
    entry->earlier = order.last;
    *(order.last ? &entry_at(order.last)->later : &order.first) = pool_link(entry);
    order.last = pool_link(entry);
    order_advance();
}

static void order_remove(entry_t *entry)
{
    if (entry->flags & ENTRY_ORDERED) {
        *(entry->earlier ? &entry_at(entry->earlier)->later : &order.first) = entry->later;
        *(entry->later ? &entry_at(entry->later)->earlier : &order.last) = entry->earlier;
        if (order.frontier == pool_link(entry)) {
            order.frontier = entry->earlier;
        }
        entry_clear(entry, ENTRY_ORDERED);
        order_advance();
    }
}

#define order_allows(entry) (((entry)->flags & (ENTRY_ORDERED | ENTRY_IN_TURN)) != ENTRY_ORDERED)

/* The ordered expectation that all later ones are waiting for, or NULL. */
static entry_t *order_due(void)
{
    entry_t *frontier = entry_at(order.frontier);

    return frontier && !entry_has_minimum(frontier) ? frontier : NULL;
}

static int order_is_enforced(const cmock_module_t *module)
{
    int mode = order.test == (unsigned short)port_test_number() ? order.mode : order.first_mode;

    return mode == ORDER_AS_CONFIGURED ? (module->flags & CMOCK_ORDERED) != 0 : mode == ORDER_ENFORCED;
}

void cmock_enforce_order(int is_enforced)
{
    LOCK();
    order.mode = is_enforced ? ORDER_ENFORCED : ORDER_ANY;
    order.test = (unsigned short)port_test_number();
    if (!port_test_number()) {
        order.first_mode = order.mode;
    }
    UNLOCK();
}
