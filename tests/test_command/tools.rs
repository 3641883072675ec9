//! A project's own commands, and what a shell would make of its flags.

use super::*;

/// A compiler and linker with flags of its own, which refuses any other.
#[cfg(unix)]
const ODD_COMPILER: &str = r#"for word; do
    shift
    case $word in
    --inc=*) set -- "$@" "-I${word#*=}" ;;
    --def=*) set -- "$@" "-D${word#*=}" ;;
    --src=*) set -- "$@" -c "${word#*=}" ;;
    --obj=*) set -- "$@" "${word#*=}" ;;
    --out=*) set -- "$@" -o "${word#*=}" ;;
    *) echo "unknown flag $word"; exit 1 ;;
    esac
done
exec cc "$@"
"#;

#[test]
#[cfg(unix)] // It needs `sh`.
fn a_compiler_with_other_flags_gets_only_its_own() {
    let more = r#"
:project: {:use_test_preprocessor: :all}
:defines: [LEVEL=2]
:tools:
  :test_compiler: {:executable: sh odd.sh, :arguments: ['--inc="${5}"', '--def=${6}', '--src=${1}', '--out=${2}']}
  :test_linker: {:executable: sh odd.sh, :arguments: ['--obj=${1}', '--out=${2}']}
"#;
    let hidden = "#if LEVEL == 2 && !defined GNU_COMPILER\nvoid test_more(void) {}\n#endif\n";
    let project = gauge_in("src/a b")
        .with("project.yml", project_file(more))
        .with("odd.sh", ODD_COMPILER)
        .with("test/test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK) + hidden);
    let run_tests = || run(project.command(HOST).env_remove("CC").env_remove("CFLAGS").arg("test"));
    run_tests().succeeds().says("PASSED: 2");
    // It writes no depfile, so nothing tells that a header has changed.
    project.write("src/a b/gauge.h", "#error changed\n");
    run_tests().exits_with(1).says("changed");
}

#[test]
fn flags_go_before_the_include_path_and_the_defines() {
    let more = ":defines: {:test: [LEVEL=2]}\n:flags: {:test: {:compile: [-Istubs, -DLEVEL=1, -w]}}";
    let project = Project::new()
        .with("project.yml", project_file(more))
        .with("src/board.h", "#error\n")
        .with("stubs/board.h", "")
        .with("test/test_a.c", test_file("board.h", "TEST_ASSERT_EQUAL_INT(2, LEVEL);"));
    test(&project, "").succeeds();
}

#[test]
#[cfg(unix)] // It needs `sh`.
fn variables_and_commands_are_expanded() {
    let more = r#"
:environment: [{:level: 2}]
:defines: {:test: ['ONE=$LEVEL', 'TEXT=\"\$LEVEL\"']}
:flags: {:test: {:compile: ['$(echo -DTWO=${LEVEL}; echo . >> runs)', '`echo -DTHREE=3`']}}
"#;
    let statements =
        r#"TEST_ASSERT_EQUAL_INT(7, ONE + TWO + THREE); TEST_ASSERT_EQUAL_STRING("$LEVEL", TEXT);"#;
    let project = Project::new()
        .with("project.yml", project_file(more))
        .with("src/a.h", "")
        .with("test/test_a.c", test_file("", statements));
    test(&project, "").succeeds();
    assert_eq!(project.read("runs"), ".\n");
}

#[test]
fn what_a_tool_cannot_be_given_is_an_error() {
    let refuses = |more, text| {
        let project =
            Project::new().with("project.yml", project_file(more)).with("test/test_a.c", test_file("", ""));
        test(&project, "").exits_with(1).says(text);
    };
    refuses(":tools: {:test_fixture: {:executable: '${1}', :arguments: ['| tee log']}}", "has a pipe");
    refuses(
        ":tools_test_compiler: {:arguments: [{-I$: COLLECTION_ODD_ONE}]}",
        "`COLLECTION_ODD_ONE` is not known",
    );
}

#[test]
fn assembly_goes_to_the_assembler_with_its_own_flags() {
    let more =
        ":test_build: {:use_assembly: true}\n:flags: {:test: {:assemble: [-Itables], :compile: [-std=c99]}}";
    let source = ".data\n.globl table, _table\ntable: _table:\n.include \"value.inc\"\n";
    let statements = "extern unsigned char table[]; TEST_ASSERT_EQUAL_INT(90, table[0]);";
    let project = Project::new()
        .with("project.yml", project_file(more))
        .with("src/table.s", source)
        .with("tables/value.inc", ".byte 90\n")
        .with("test/test_a.c", test_file("", statements) + "TEST_SOURCE_FILE(\"table.s\")\n");
    test(&project, "").succeeds();
    project.write("tables/value.inc", ".byte 91\n");
    test(&project, "").exits_with(1).says("Was 91");
}
