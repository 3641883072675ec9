/* Says that this runtime of cmock-host is for CppUTest. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H

#define CMOCK_FOR_CPPUTEST 1
#define CMOCK_NO_TEST_ADVICE "Call cmock_install_plugin() in main, after it resets the plugins or chooses a registry."

#ifdef __cplusplus
/* Installs the plugin that resets and verifies mocks, unless the current registry has it. The default one does. */
extern "C" void cmock_install_plugin(void);
#endif

#endif
