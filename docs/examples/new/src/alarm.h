#ifndef ALARM_H
#define ALARM_H

void alarm_arm(int limit);
void alarm_poll(void);

#endif
