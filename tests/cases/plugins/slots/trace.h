void trace(char letter);
