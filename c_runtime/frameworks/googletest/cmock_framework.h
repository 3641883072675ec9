/* Says that this runtime of cmock-host is for GoogleTest. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H

#define CMOCK_FOR_GOOGLETEST 1

#endif
