typedef struct link link_t;
int link_open(link_t *link);
