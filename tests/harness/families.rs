//! The families of integer assertions, in each of their spellings, against a model of what it means.

use std::fmt::Write;

use super::{build_and_run, programs, verdicts};

/// The name in the macros, the C type of an element, and the range.
const TYPES: [(&str, &str, i128, i128); 14] = [
    ("INT", "int", i32::MIN as i128, i32::MAX as i128),
    ("INT8", "int8_t", i8::MIN as i128, i8::MAX as i128),
    ("INT16", "int16_t", i16::MIN as i128, i16::MAX as i128),
    ("INT32", "int32_t", i32::MIN as i128, i32::MAX as i128),
    ("INT64", "int64_t", i64::MIN as i128 + 1, i64::MAX as i128),
    ("UINT", "unsigned", 0, u32::MAX as i128),
    ("UINT8", "uint8_t", 0, u8::MAX as i128),
    ("UINT16", "uint16_t", 0, u16::MAX as i128),
    ("UINT32", "uint32_t", 0, u32::MAX as i128),
    ("UINT64", "uint64_t", 0, u64::MAX as i128),
    ("HEX8", "uint8_t", 0, u8::MAX as i128),
    ("HEX16", "uint16_t", 0, u16::MAX as i128),
    ("HEX32", "uint32_t", 0, u32::MAX as i128),
    ("CHAR", "char", 0, 127),
];

type Meaning = fn(i128, i128) -> bool;

/// The name with `@` for the type, the arguments, and when it holds of `e` and `a`.
const FAMILIES: [(&str, &str, Meaning); 10] = [
    ("EQUAL_@", "e[1], a[1]", |e, a| a == e),
    ("NOT_EQUAL_@", "e[1], a[1]", |e, a| a != e),
    ("GREATER_THAN_@", "e[1], a[1]", |e, a| a > e),
    ("GREATER_OR_EQUAL_@", "e[1], a[1]", |e, a| a >= e),
    ("LESS_THAN_@", "e[1], a[1]", |e, a| a < e),
    ("LESS_OR_EQUAL_@", "e[1], a[1]", |e, a| a <= e),
    ("@_WITHIN", "1, e[1], a[1]", |e, a| (a - e).abs() <= 1),
    ("EQUAL_@_ARRAY", "e, a, 2", |e, a| a == e),
    ("@_ARRAY_WITHIN", "1, e, a, 2", |e, a| (a - e).abs() <= 1),
    ("EACH_EQUAL_@", "e[1], a, 2", |e, a| a == e),
];

#[test]
fn each_integer_assertion_means_what_its_name_says() {
    let mut source =
        String::from("#include \"probe.h\"\nint main(void) { static int pair; UnityBegin(\"p\");\n");
    let mut wanted = Vec::new();
    for (name, c_type, least, most) in TYPES {
        // The last pair differs only in the top bit, which a comparison that is too narrow misses.
        let pairs = [(most, most), (5, 6), (6, 5), (5, 7), (least, most), (most, least), (most, most / 2)];
        let pairs =
            pairs.map(|(e, a)| (e, a, format!("{{({c_type}){}u, ({c_type}){}u}}", e as u64, a as u64)));
        let table: Vec<_> = pairs.iter().map(|(_, _, text)| text.as_str()).collect();
        let (table, count) = (table.join(", "), pairs.len());
        writeln!(
            source,
            "for (pair = 0; pair < {count}; pair++) {{ static const {c_type} t[][2] = {{{table}}};"
        )
        .unwrap();
        writeln!(source, "static {c_type} e[2], a[2]; e[0] = e[1] = a[0] = t[pair][0]; a[1] = t[pair][1];")
            .unwrap();
        let mut calls = Vec::new();
        for (family, arguments, meaning) in FAMILIES {
            let family = family.replace('@', name);
            calls.push((format!("TEST_ASSERT_{family}({arguments})"), meaning));
            calls.push((format!("TEST_ASSERT_{family}_MESSAGE({arguments}, \"why\")"), meaning));
            let family = family.replace("LESS", "SMALLER");
            calls.push((format!("UNITY_TEST_ASSERT_{family}({arguments}, __LINE__, \"why\")"), meaning));
        }
        source.extend(calls.iter().map(|(call, _)| format!("PROBE({call});\n")).chain(["}\n".into()]));
        for (e, a, _) in pairs {
            wanted.extend(
                calls.iter().map(|(call, meaning)| (format!("{call} of {e} and {a}"), meaning(e, a))),
            );
        }
    }
    source += "UnityEnd(); return 0; }\n";

    let outcome = build_and_run(&programs().with("main.c", source), &["main.c", "-DUNITY_SUPPORT_64", "-O0"])
        .succeeds();
    let found = verdicts(&outcome.stdout);
    assert_eq!(found.len(), wanted.len());
    for (((call, holds), (_, verdict)), line) in wanted.iter().zip(found).zip(outcome.stdout.lines()) {
        assert_eq!(verdict, if *holds { "PASS" } else { "FAIL" }, "{call}: {line}");
        assert_eq!(line.ends_with("why"), !holds && call.contains("why"), "{call}: {line}");
    }
}
