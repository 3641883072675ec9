//! What the C standard and POSIX say of their headers, types and functions, so that these need not be found.

use super::ctype::{Arithmetic, CType, Kind, Tag, TagKind};
use super::interface::Meaning;

/// Headers that define no struct, and no type but those in [`TYPES`].
const PLAIN_HEADERS: &str = "assert.h complex.h ctype.h errno.h float.h inttypes.h iso646.h limits.h math.h stdalign.h \
    stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h setjmp.h cstddef cstdint cstdarg \
    unity.h cmock.h";

/// The system's other headers, which know nothing of the user's types. A name that ends in `/` is a folder.
const SYSTEM_HEADERS: &str = "fenv.h locale.h signal.h stdatomic.h threads.h time.h uchar.h wchar.h wctype.h dirent.h \
    fcntl.h netdb.h poll.h pthread.h sched.h semaphore.h strings.h termios.h unistd.h windows.h sys/ arpa/ net/ netinet/";

/// Structs that those headers define.
const SYSTEM_TAGS: &str = "tm timespec timeval timezone itimerspec itimerval lconv sigaction sigevent stat statvfs \
    dirent flock iovec msghdr pollfd termios winsize rusage rlimit sched_param addrinfo hostent in_addr in6_addr \
    sockaddr sockaddr_in sockaddr_in6 sockaddr_un sockaddr_storage epoll_event ifreq utsname";

#[derive(Clone, Copy)]
enum Nature {
    Number(Arithmetic),
    VaList,
    /// Some libraries never define it.
    Opaque,
    /// `jmp_buf`, an array of something that only the library knows.
    Unknown,
}

/// Names, what they are, and the header without which they may not exist. Every mock has those of `""`.
const TYPES: [(&str, Nature, Option<&str>); 12] = [
    (
        "size_t uintptr_t uintmax_t __uint128_t __SIZE_TYPE__ __UINTPTR_TYPE__",
        Nature::Number(Arithmetic::Unsigned),
        Some(""),
    ),
    (
        "ptrdiff_t intptr_t intmax_t __int128_t __PTRDIFF_TYPE__ __INTPTR_TYPE__",
        Nature::Number(Arithmetic::Signed),
        Some(""),
    ),
    ("wchar_t __WCHAR_TYPE__", Nature::Number(Arithmetic::Integer), Some("")),
    ("bool", Nature::Number(Arithmetic::Bool), Some("stdbool.h")),
    ("char16_t char32_t", Nature::Number(Arithmetic::Unsigned), Some("uchar.h")),
    ("va_list __builtin_va_list __gnuc_va_list", Nature::VaList, Some("stdarg.h")),
    ("FILE", Nature::Opaque, Some("stdio.h")),
    ("time_t clock_t", Nature::Number(Arithmetic::Integer), Some("time.h")),
    ("wint_t", Nature::Number(Arithmetic::Integer), Some("wchar.h")),
    ("div_t ldiv_t lldiv_t fpos_t jmp_buf", Nature::Unknown, Some("")),
    (
        "ssize_t off_t pid_t uid_t gid_t mode_t socklen_t sig_atomic_t",
        Nature::Number(Arithmetic::Integer),
        None,
    ),
    ("DIR", Nature::Opaque, None),
];

/// The first test is the quicker, and settles most cases.
fn lists(words: &str, word: &str) -> bool {
    words.contains(word) && words.split(' ').any(|listed| listed == word)
}

pub fn is_plain_header(name: &str) -> bool {
    lists(PLAIN_HEADERS, name)
}

pub fn is_system_header(name: &str) -> bool {
    lists(SYSTEM_HEADERS, name.find('/').map_or(name, |slash| &name[..=slash]))
}

pub fn is_system_tag(name: &str) -> bool {
    lists(SYSTEM_TAGS, name)
}

fn describe(name: &str) -> Option<(Nature, Option<&'static str>)> {
    let signed = name.strip_prefix('u').unwrap_or(name);
    let width = signed.strip_prefix("int").and_then(|rest| rest.strip_suffix("_t"));
    let width = width.map(|rest| rest.trim_start_matches("_least").trim_start_matches("_fast"));
    if matches!(width, Some("8" | "16" | "32" | "64")) {
        let sign = if signed == name { Arithmetic::Signed } else { Arithmetic::Unsigned };
        return Some((Nature::Number(sign), Some("")));
    }
    TYPES.iter().find(|(names, ..)| lists(names, name)).map(|&(_, nature, header)| (nature, header))
}

pub fn is_type(name: &str) -> bool {
    describe(name).is_some()
}

/// The header that declares a type of standard C. It is empty if every mock includes it.
pub fn header_of(name: &str) -> Option<&'static str> {
    describe(name)?.1
}

/// What a standard name stands for. `opaque` makes the tag of an incomplete struct.
pub fn meaning(name: &str, opaque: impl FnOnce() -> Tag) -> Option<Meaning> {
    match describe(name)?.0 {
        Nature::Number(arithmetic) => Some(Meaning::Alias(Kind::Basic(name.into(), arithmetic).into())),
        Nature::VaList => Some(Meaning::VaList),
        Nature::Opaque => Some(Meaning::Alias(CType::from(Kind::Tagged(TagKind::Struct, opaque())))),
        Nature::Unknown => None,
    }
}

pub fn is_va_list(name: &str) -> bool {
    matches!(describe(name), Some((Nature::VaList, _)))
}

/// Whether a function is noreturn by its name alone: compilers, or the headers that every mock includes, say so.
pub fn never_returns(name: &str) -> bool {
    lists("abort exit _Exit _exit quick_exit thrd_exit longjmp _longjmp siglongjmp", name)
}
