#ifndef BUZZER_H
#define BUZZER_H

void buzzer_sound(int hertz);

#endif
