int scale(int cmock_line, int cmock_retval, int cmock_line_);
void fill(int cmock_arg1, int, int cmock_depth, int (*rows)[cmock_depth]);
