#include <string.h>
#include "unity.h"
#include "Mockframe.h"

static frame_t frame;
static flags_t flags;

static void on_done(void) {}

void setUp(void)
{
    memset(&frame, 0, sizeof frame);
    frame.priority = URGENT;
    strcpy(frame.tag, "abc");
    frame.note = "hello";
    frame.mac[2] = 7;
    frame.corners[1].y = -2;
    frame.gain = 0.1f;
    frame.is_last = true;
    frame.stamp = UINT64_MAX;
    frame.next = &frame;
    frame.done = on_done;
    memset(&flags, 0, sizeof flags);
    flags.ready = 1;
    flags.trim = -3;
    flags.code = 200;
}

void tearDown(void) {}

void test_each_kind_of_member_is_checked(void)
{
    const uint8_t mac[3] = {0, 0, 7};
    const point_t corner = {0, -2};

    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, priority, URGENT), MOCK_CHECK_FIELD(frame, tag, "abc"),
                MOCK_CHECK_FIELD(frame, note, "hello"), MOCK_CHECK_FIELD(frame, mac, mac),
                MOCK_CHECK_FIELD(frame, corners[1], corner), MOCK_CHECK_FIELD(frame, corners[1].y, -2),
                MOCK_CHECK_FIELD(frame, gain, 0.1f), MOCK_CHECK_FIELD(frame, is_last, true),
                MOCK_CHECK_FIELD(frame, stamp, UINT64_MAX), MOCK_CHECK_FIELD(frame, next, &frame),
                MOCK_CHECK_FIELD(frame, done, on_done), MOCK_CHECK_FIELD(frame, cell.bytes[1], 0));
    frame_send(&frame);
}

// fails: tag Expected 'ab' Was 'abc'
void test_a_longer_text_differs(void)
{
    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, tag, "ab"));
    frame_send(&frame);
}

// fails: note Expected 'hellO' Was 'hello'
void test_text_is_copied_at_set_up(void)
{
    char note[] = "hellO";

    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, note, note));
    note[4] = 'o';
    frame_send(&frame);
}

// fails: Function frame_send Argument frame
// fails: mac
void test_the_last_element_of_an_array_counts(void)
{
    const uint8_t mac[3] = {0, 0, 8};

    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, mac, mac));
    frame_send(&frame);
}

// fails: mac[2]
void test_a_number_is_not_cut_to_fit(void)
{
    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, mac[2], 0x107));
    frame_send(&frame);
}

// fails: corners[1]
void test_a_nested_struct_differs(void)
{
    const point_t corner = {0, 2};

    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, corners[1], corner));
    frame_send(&frame);
}

// fails: gain
void test_a_real_member_differs(void)
{
    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, gain, 0.2f));
    frame_send(&frame);
}

// fails: pointer
void test_a_path_may_not_follow_a_pointer(void)
{
    MOCK_EXPECT(frame_send, MOCK_CHECK_FIELD(frame, next->is_last, true));
}

void test_bit_fields_are_checked(void)
{
    MOCK_EXPECT(flags_apply, MOCK_CHECK_FIELD(flags, ready, 1), MOCK_CHECK_FIELD(flags, trim, -3),
                MOCK_CHECK_FIELD(flags, locked, false), MOCK_CHECK_FIELD(flags, code, 200));
    flags_apply(flags);
}

// fails: trim Expected 3 Was -3
void test_a_signed_bit_field_differs(void)
{
    MOCK_EXPECT(flags_apply, MOCK_CHECK_FIELD(flags, trim, 3));
    flags_apply(flags);
}

// fails: ready
void test_a_value_too_wide_for_a_bit_field_equals_nothing(void)
{
    MOCK_EXPECT(flags_apply, MOCK_CHECK_FIELD(flags, ready, 3));
    flags_apply(flags);
}

void test_a_fill_leaves_the_neighbours_of_a_bit_field(void)
{
    MOCK_EXPECT(flags_read, MOCK_FILL_FIELD(flags, trim, 5), MOCK_FILL_FIELD(flags, locked, true));
    flags_read(&flags);
    TEST_ASSERT_EQUAL_INT(5, flags.trim);
    TEST_ASSERT_TRUE(flags.locked && flags.ready && flags.code == 200);
}

void test_each_kind_of_member_is_filled(void)
{
    const uint8_t mac[3] = {1, 2, 3};

    MOCK_EXPECT(frame_receive, MOCK_FILL_FIELD(frame, tag, "x"), MOCK_FILL_FIELD(frame, note, "bye"),
                MOCK_FILL_FIELD(frame, mac, mac), MOCK_FILL_FIELD(frame, gain, 2.5f), MOCK_FILL_FIELD(frame, next, NULL),
                MOCK_FILL_FIELD(frame, corners[0].x, -1));
    frame_receive(&frame);
    TEST_ASSERT_EQUAL_STRING("x", frame.tag);
    TEST_ASSERT_EQUAL_STRING("bye", frame.note);
    TEST_ASSERT_EQUAL_UINT8_ARRAY(mac, frame.mac, 3);
    TEST_ASSERT_EQUAL_FLOAT(2.5f, frame.gain);
    TEST_ASSERT_NULL(frame.next);
    TEST_ASSERT_TRUE(frame.corners[0].x == -1 && frame.corners[0].y == 0 && frame.stamp == UINT64_MAX);
}

// fails: Function frame_receive Argument frame
void test_a_text_that_does_not_fit_is_not_cut(void)
{
    MOCK_EXPECT(frame_receive, MOCK_FILL_FIELD(frame, tag, "far too long"));
    frame_receive(&frame);
}

// fails: Function frame_receive Argument frame
void test_null_cannot_be_filled(void)
{
    MOCK_EXPECT(frame_receive, MOCK_FILL_FIELD(frame, is_last, false));
    frame_receive(NULL);
}

void test_a_union_and_registers_have_members_too(void)
{
    registers_t port = {4, 0};
    cell_t cell = {0x01010101};

    MOCK_EXPECT(cell_store, MOCK_CHECK_FIELD(cell, bytes[3], 1));
    MOCK_EXPECT(port_poll, MOCK_CHECK_FIELD(port, control, 4), MOCK_FILL_FIELD(port, status, 0x80));
    cell_store(cell);
    port_poll(&port);
    TEST_ASSERT_EQUAL_HEX32(0x80, port.status);
}

// fails: Function frame_send
void test_a_prohibition_can_go_by_a_member(void)
{
    MOCK_DEFAULT(frame_send);
    MOCK_NEVER(frame_send, MOCK_CHECK_FIELD(frame, priority, URGENT));
    frame_send(&frame);
}
