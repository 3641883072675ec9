//! Input at and past the stated limits.

use cmock_host::base::source::Source;
use cmock_host::config::Options;
use cmock_host::header::ctype::{CType, Kind};
use cmock_host::header::interface::Meaning;
use cmock_host::header::read_source;

use super::read;
use crate::support::Project;

#[track_caller]
fn assert_refused(header: &str, cause: &str) {
    let error = read_source(Source::new("header.h", format!("\n{header}")), &Options::default().reading())
        .unwrap_err();
    assert!(error.message.contains(cause) && error.location.is_some(), "{error}");
}

fn nested(open: &str, core: &str, close: &str, levels: usize) -> String {
    [open.repeat(levels), core.into(), close.repeat(levels)].concat()
}

#[test]
fn reads_deep_declarations_and_refuses_deeper_ones() {
    let shapes: [fn(usize) -> String; 6] = [
        |levels| format!("int {}(void);", nested("(", "f", ")", levels)),
        |levels| format!("int f({});", nested("int (*)(", "void", ")", levels)),
        |levels| format!("int {}f(void);", "*".repeat(levels)),
        |levels| format!("int f(int a{});", "[1]".repeat(levels)),
        |levels| {
            format!("struct s {{ {} }}; int f(struct s);", nested("struct { ", "int a;", " } m;", levels))
        },
        |levels| format!("#define I(x) x\n{}", nested("I(", "int f(void);", ")", levels)),
    ];
    for shape in shapes {
        assert_eq!(read(&shape(250)).functions.len(), 1, "{}", shape(2));
        assert_refused(&shape(300), "limit of 256");
    }
    assert_refused(&"(".repeat(100_000), "limit of 256");
    assert_refused(&"namespace a {".repeat(1000), "limit of 256");
}

#[test]
fn refuses_macros_that_explode() {
    let doubling: String = (0..40).map(|at| format!("#define M{at} M{0} M{0}\n", at + 1)).collect();
    assert_refused(&format!("{doubling}M0"), "over its limit");
    assert_refused(&format!("{doubling}#if M0\n#endif"), "over its limit");
    let pasting = format!("#define P(a) a##a\n#define D(a) P(a)\n{}", nested("D(", "x", ")", 40));
    assert_refused(&pasting, "over its limit");
    assert_eq!(read(&format!("{doubling}int f(void);")).functions.len(), 1);
}

#[test]
fn limits_includes() {
    let chain = |length: usize, times: usize| {
        let link = |at: usize| format!("#include \"{}.h\"\n", at + 1).repeat(times);
        (0..length)
            .fold(Project::new(), |project, at| project.with(format!("{at}.h"), link(at)))
            .with(format!("{length}.h"), "")
    };
    chain(200, 1).host(["0.h"]).succeeds();
    chain(201, 1).host(["0.h"]).exits_with(1).says("limit of 200").says("200.h:1:");
    chain(60, 2).host(["0.h"]).exits_with(1).says("include guards");
    let circle = Project::new().with("api.h", "#include \"a.h\"").with("a.h", "#include \"a.h\"");
    circle.host(["api.h"]).exits_with(1).says("limit of 200").says("a.h:1:");
}

#[test]
fn refuses_an_include_in_utf_16_only_if_it_is_likely_read() {
    let project = Project::new()
        .with("wide.h", b"\xFF\xFEi\0n\0t\0")
        .with("needs.h", "\n#include \"wide.h\"")
        .with("spares.h", "#ifdef OTHER_COMPILER\n#include \"wide.h\"\n#endif\nint f(void);");
    project.host(["needs.h"]).exits_with(1).says("UTF-16").says("needs.h:2:");
    project.host(["spares.h"]).succeeds();
}

#[test]
fn mocks_a_type_that_nests_deeply_through_typedefs() {
    let chain: String = (0..20_000).map(|at| format!("typedef t{at} t{}[1];\n", at + 1)).collect();
    let project = Project::new().with("api.h", format!("typedef int t0;\n{chain}void f(t20000 a);"));
    project.host(["api.h"]).succeeds();
    assert!(project.read("mocks/Mockapi.h").contains("f_Expect"));
}

#[test]
fn reads_long_headers() {
    let count = 5000;
    let chain: String = (0..count).map(|at| format!("typedef t{at} t{};\n", at + 1)).collect();
    let functions: String =
        (0..count).map(|at| format!("#if A{at}\nint f{at}(t{at} a);\n#endif\n")).collect();
    let header = format!(
        "typedef int t0;\n{chain}{functions}{}",
        nested("#if A\n", "int deep(u);\n", "#endif\n", count)
    );
    let interface = read(&header);
    assert_eq!(interface.functions.len(), count + 1);
    let names = &interface.definitions.names;
    let next = |name: &&String| match &names[*name] {
        Meaning::Alias(CType { kind: Kind::Named(next), .. }) => Some(next),
        _ => None,
    };
    assert_eq!(names.len(), count);
    assert!(names.keys().all(|name| std::iter::successors(Some(name), next).nth(100).is_none()));
}

#[test]
fn the_mock_of_a_long_chain_of_branches_grows_as_the_chain_does() {
    let mock_of = |count: usize| {
        let branch = |at| {
            format!("#elif defined(CHIP_{at})\ntypedef struct {{ int a; }} t{at};\nvoid f{at}(t{at} x);\n")
        };
        let header =
            format!("#ifndef OFF\n#if 0\n{}#endif\n#endif\n", String::from_iter((0..count).map(branch)));
        let project = Project::new().with("api.h", header);
        project.host(["api.h"]).succeeds();
        (project.read("mocks/Mockapi.c").len(), project)
    };
    let ((short, project), (long, _)) = (mock_of(100), mock_of(400));
    assert!(long < 5 * short, "{short} bytes, then {long}");

    project.host(["--skeleton", "--skeleton_path=.", "api.h"]).succeeds();
    for (flags, mocked) in [
        ("-DCHIP_0 -DCHIP_99", "0"),
        ("-DCHIP_70 -DCHIP_71", "70"),
        ("-DCHIP_99", "99"),
        ("-DOFF -DCHIP_9", ""),
    ] {
        for (source, start) in [("mocks/Mockapi.c", "void (f"), ("api.c", "void f")] {
            let text = project.compile(flags.split(' ').chain(["-E", source])).succeeds().stdout;
            let heads =
                text.lines().filter(|line| !line.ends_with(';')).filter_map(|line| line.strip_prefix(start));
            let numbers: String = heads.flat_map(|rest| rest.split(['(', ')']).next()).collect();
            assert_eq!(numbers, mocked, "{source} with {flags}");
        }
    }
}
