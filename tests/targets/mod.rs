//! The same legacy and fluent tests, on other compilers and on simulated chips.

mod other_compilers;

use crate::support::{Outcome, Project, run};

const PLUGINS: &str = "--plugins=ignore,ignore_arg,expect_any_args,array,callback,return_thru_ptr";

const OWN_OUTPUT: [&str; 2] =
    ["-DUNITY_OUTPUT_CHAR=board_put", "-DUNITY_OUTPUT_CHAR_HEADER_DECLARATION=board_put(int)"];

/// The programs, with the runtime and a mock in `syntax` beside them.
fn project(syntax: &str) -> Project {
    let project = Project::copy_of("tests/targets/programs");
    project.host(["runtime", "--harness", "."]).succeeds();
    project.host([PLUGINS, &format!("--syntax={syntax}"), "--mock_path=.", "sensor.h"]).succeeds();
    project
}

fn compile(project: &Project, compiler: &str, flags: &[&str], sources: &[&str]) -> Vec<String> {
    let sources = [&["cmock.c", "Mocksensor.c", "unity.c"], sources].concat();
    run(project
        .command(compiler)
        .args(["-Wall", "-Wextra", "-Werror", "-I.", "-c"])
        .args(flags)
        .args(&sources))
    .succeeds();
    sources.iter().map(|source| source.replace(".c", ".o")).collect()
}

fn gives_every_verdict(outcome: Outcome) -> Outcome {
    outcome
        .says("four_expectations_pass:PASS")
        .says("Function sensor_sleep Argument milliseconds")
        .says("Function sensor_apply Argument setup:Function called with unexpected argument value.")
        .says("Function sensor_reset:Called fewer times than expected.")
        .says("Function sensor_trim:Called more times than expected.")
        .says("5 Tests 4 Failures 0 Ignored")
}

fn explains_every_verdict(outcome: Outcome) {
    gives_every_verdict(outcome)
        .says("setup.rate Expected 100 Was 40000")
        .says("The call was sensor_trim(handle=1, offset=-2).");
}

fn on_host(syntax: &str, program: &str, compiler: &str, flags: &[&str]) {
    let project = project(syntax);
    let objects = compile(&project, compiler, flags, &[program, "board_host.c"]);
    run(project.command(compiler).args(objects).args(["-o", "test.out"])).succeeds();
    explains_every_verdict(project.run_program(&[]));
}

#[test]
fn legacy_mocks_are_strict_c89() {
    let strict = [
        "-std=c89",
        "-pedantic",
        "-Wconversion",
        "-Wshadow",
        "-Wcast-qual",
        "-Wundef",
        "-Wstrict-prototypes",
    ];
    on_host("legacy", "legacy.c", "cc", &strict);
}

#[test]
#[ignore = "needs tcc"]
fn both_syntaxes_work_with_tcc() {
    on_host("legacy", "legacy.c", "tcc", &[]);
    on_host("fluent", "fluent.c", "tcc", &[]);
}

#[test]
#[ignore = "needs tcc"]
fn tcc_tells_narrow_values_and_short_arrays() {
    let tests = "#include \"Mockbus.h\"
        void setUp(void) {}
        void tearDown(void) {}
        static const unsigned char wanted[8] = {1}, same[8] = {1}, other[8] = {1, 2};
        void wide(void) { MOCK_EXPECT(put, MOCK_CHECK_ARGS(256)); put(0); }
        void differs(void) { MOCK_EXPECT(send, MOCK_CHECK_ARG(data, wanted)); send(other); }
        void equal(void) { MOCK_EXPECT(send, MOCK_CHECK_ARG(data, wanted)); send(same); }
        int main(void) { UNITY_BEGIN(); RUN_TEST(equal); RUN_TEST(wide); Mockbus_Destroy(); RUN_TEST(differs); return UNITY_END(); }";
    let project = Project::new()
        .with("bus.h", "void put(unsigned char byte); void send(const unsigned char *data);")
        .with("test.c", tests);
    project.host(["runtime", "--harness", "."]).succeeds();
    project.host(["--syntax=fluent", "--mock_path=.", "bus.h"]).succeeds();
    run(project.command("tcc").args(["test.c", "cmock.c", "Mockbus.c", "unity.c", "-o", "test.out"]))
        .succeeds();
    project.run_program(&[]).says("equal:PASS").says("The value 256 does not fit").says("Element 1");
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn both_syntaxes_work_on_an_avr() {
    for syntax in ["legacy", "fluent"] {
        let project = project(syntax);
        let flags =
            [&["-mmcu=atmega2560", "-std=c99", "-Os", "-DCMOCK_MEM_SIZE=512"], &OWN_OUTPUT[..]].concat();
        let objects = compile(&project, "avr-gcc", &flags, &[&format!("{syntax}.c"), "board_avr.c"]);
        run(project.command("avr-gcc").arg(flags[0]).args(objects).args(["-o", "test.elf"])).succeeds();
        explains_every_verdict(run(project.command("simavr").args([
            "-m",
            "atmega2560",
            "-f",
            "16000000",
            "test.elf",
        ])));
    }
}

/// The program's outcome, and the bytes of ROM and of static RAM that the engine and the mock take.
fn on_cortex_m(syntax: &str, pool: &str) -> (Outcome, usize, usize) {
    const CHIP: [&str; 3] = ["-mcpu=cortex-m3", "-mthumb", "-Os"];
    let project = project(syntax);
    let flags =
        [&CHIP[..], &["-std=c99", "-ffunction-sections", "-fdata-sections", pool], &OWN_OUTPUT].concat();
    let objects =
        compile(&project, "arm-none-eabi-gcc", &flags, &[&format!("{syntax}.c"), "board_cortex_m.c"]);
    let link =
        ["-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", "-Tcortex_m.ld", "-o", "test.elf"];
    run(project.command("arm-none-eabi-gcc").args(CHIP).args(objects).args(link)).succeeds();

    let sizes = run(project.command("arm-none-eabi-size").args(["-A", "test.elf"])).succeeds().stdout;
    let size = |section: &str| -> usize {
        let line = sizes.lines().find_map(|line| line.strip_prefix(section));
        line.map_or(0, |line| line.split_whitespace().next().unwrap().parse().unwrap())
    };
    let (rom, ram) = (size(".mock_rom") + size(".mock_data"), size(".mock_ram") + size(".mock_data"));
    println!("{syntax} {pool}: {rom} bytes of ROM, {ram} bytes of RAM");
    let board = ["-M", "lm3s6965evb", "-nographic", "-no-reboot", "-kernel", "test.elf"];
    (run(project.command("qemu-system-arm").args(board)), rom, ram)
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and qemu-system-arm"]
fn both_syntaxes_work_on_a_cortex_m() {
    for syntax in ["legacy", "fluent"] {
        explains_every_verdict(on_cortex_m(syntax, "-DCMOCK_MEM_SIZE=512").0);
    }
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and qemu-system-arm"]
fn both_syntaxes_fit_a_small_chip() {
    for (syntax, pool, most_rom) in [("legacy", 216, 8192), ("fluent", 224, 10240)] {
        let (outcome, rom, ram) = on_cortex_m(syntax, &format!("-DCMOCK_MEM_SIZE={pool}"));
        gives_every_verdict(outcome);
        assert!(
            (1..=most_rom).contains(&rom) && (1..=256).contains(&ram),
            "{syntax}: {rom} of ROM, {ram} of RAM"
        );
    }
}
