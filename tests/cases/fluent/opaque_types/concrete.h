/* Only the mock's source includes this. */
struct link { int port; };
