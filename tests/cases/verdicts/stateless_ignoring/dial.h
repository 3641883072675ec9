int dial_read(int channel);
