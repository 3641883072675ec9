#ifndef POST_H
#define POST_H
typedef struct { int grams; int scanned_at; } parcel_t;
typedef struct depot { int id; } depot_t;
typedef const char *label_t;
typedef unsigned short port_t;
int post_weigh(parcel_t parcel);
int post_sort(const parcel_t *parcel);
void post_route(depot_t *depot, label_t label, port_t port);
#endif
