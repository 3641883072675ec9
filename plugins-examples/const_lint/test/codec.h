#ifndef CODEC_H
#define CODEC_H

void codec_encode(char *target, const char *source);
void codec_decode(char *target, char *source);

#endif
