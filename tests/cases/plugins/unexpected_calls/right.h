typedef struct { const int id; } tag_t;
tag_t right_tag(int id);
int right_read(int channel);
