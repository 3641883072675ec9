short right_small(short value);
