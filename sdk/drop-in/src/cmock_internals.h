/* Builds list this file. The engine of cmock-host has its options in cmock.h. */
#include "cmock.h"
