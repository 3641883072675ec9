#ifndef MOTOR_H
#define MOTOR_H

void motor_start(int speed);
void motor_stop(void);

#endif
