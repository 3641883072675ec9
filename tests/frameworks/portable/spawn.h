/* Runs a function on some threads, and waits for them. */
void on_threads(int count, void (*work)(void));
