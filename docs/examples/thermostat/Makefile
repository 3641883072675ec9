# One of the tests through GNU Make: run `make`.
CMOCK_HOST ?= cmock-host
OUT := build/make
MOCKS := $(OUT)/mock_heater $(OUT)/mock_sensor
OBJECTS := $(addprefix $(OUT)/,test_thermostat.o test_thermostat_runner.o thermostat.o cmock.o unity.o) $(MOCKS:=.o)
CPPFLAGS += -I$(OUT) -Isrc
vpath %.c src test

.PHONY: test
.DELETE_ON_ERROR:

test: $(OUT)/test_thermostat
	$<

$(OUT)/test_thermostat: $(OBJECTS)
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

# An unchanged file keeps its time, so each recipe touches what it made.
$(OUT)/mock_%.c $(OUT)/mock_%.h: src/%.h
	$(CMOCK_HOST) -o project.yml --mock_path=$(OUT) -Isrc --depfile $(OUT)/mock_$*.read.d $<
	touch $(OUT)/mock_$*.c $(OUT)/mock_$*.h

$(OUT)/%_runner.c: %.c project.yml
	$(CMOCK_HOST) runner -o project.yml $< $@
	touch $@

$(OUT)/runtime.stamp:
	$(CMOCK_HOST) runtime --harness $(OUT)
	touch $@
$(OUT)/cmock.c $(OUT)/unity.c: $(OUT)/runtime.stamp ;

$(OUT)/%.o: %.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
$(OUT)/%.o: $(OUT)/%.c
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Generated headers must exist before the first compilation. After it, the .d files know who reads them.
$(OBJECTS): | $(MOCKS:=.h) $(OUT)/runtime.stamp
.SECONDARY: $(OUT)/test_thermostat_runner.c $(MOCKS:=.c)
-include $(wildcard $(OUT)/*.d)
