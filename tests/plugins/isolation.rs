//! A Lua plugin is a pure function, and whatever goes wrong in it ends the run with its name, function and line.

use super::{OUTSIDE, PUMP, fails_harmlessly, host, lua, mock, mocks_of, pump, pump_with};
use crate::support::Outcome;

#[track_caller]
fn refused(statements: &str) -> Outcome {
    fails_harmlessly(&pump_with(statements), &["--plugins", "mine.lua", "pump.h"])
        .says("plugin `mine` failed on `pump_stop`")
}

#[track_caller]
fn stopped(statements: &str) -> Outcome {
    refused(statements).says("mine.lua:3:")
}

#[track_caller]
fn logs(statements: &str, line: &str) {
    mock(&pump_with(statements), "mine.lua").succeeds().says(&format!("[mine] {line}\n"));
}

#[test]
fn an_endless_loop_ends() {
    stopped("while true do end").says("did not finish");
}

#[test]
fn a_loop_of_protected_calls_ends() {
    stopped("local function spin() while true do pcall(spin) xpcall(spin, spin) end end spin()")
        .says("did not finish");
}

#[test]
fn a_runaway_pattern_ends_and_is_not_tried_on_every_header() {
    let project = pump_with("cmock.log('matching') string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')");
    let headers = ["a.h", "b.h", "c.h"];
    headers.iter().for_each(|header| project.write(header, PUMP));
    let mut command = project.command(super::HOST);
    let outcome =
        super::run(command.env("RAYON_NUM_THREADS", "1").args(["--plugins", "mine.lua"]).args(headers));
    let outcome = outcome.fails().says("failed on `pump_stop`: it did not finish").says("mine.lua:3:");
    assert_eq!(outcome.stderr.matches("[mine] matching").count(), 1);
    assert!(!project.has("mocks"));
}

#[test]
fn any_other_long_call_to_c_ends() {
    stopped("table.move({}, 1, math.maxinteger - 1, 2)").says("did not finish");
}

#[test]
fn a_loop_while_loading_ends() {
    let project = pump().with("mine.lua", lua("mine", "", "repeat until false"));
    mock(&project, "mine.lua")
        .fails()
        .says("cannot load the plugin mine.lua: it did not finish")
        .says("mine.lua:2:");
}

#[test]
fn runaway_memory_ends_even_if_it_is_caught() {
    stopped("local text = 'x' while true do text = text .. text end").says("MiB of memory");
    stopped("local all = {} while true do all[#all + 1] = ('x'):rep(1 << 20) end").says("MiB of memory");
    stopped("while true do pcall(string.rep, 'x', 1 << 30) end").says("MiB of memory");
}

#[test]
fn endless_recursion_ends() {
    stopped("local function deeper() return (('x'):gsub('x', deeper)) end deeper()").says("stack overflow");
}

#[test]
fn runaway_output_ends() {
    let many = |item: &str, count: u32| {
        format!("local all, big = {{}}, ('x'):rep(1 << 20) for at = 1, {count} do all[at] = {item} end")
    };
    stopped(&(many("big", 10_000) + " return { declarations = all }")).says("MiB of output");
    stopped(&(many("{ path = 'f' .. at, content = big }", 100) + " return { files = all }"))
        .says("MiB of output");
    stopped(&(many("{ path = 'f' .. at, content = '' }", 20_000) + " return { files = all }"))
        .says("MiB of output");
    stopped("while true do cmock.log(('x'):rep(1000)) end").says("logged more than");
}

#[test]
fn the_limits_grow_with_the_header() {
    let header: String =
        (0..100).map(|at| format!("void f{at}(int a, int b, int c, int d, int e);\n")).collect();
    let generate = "function plugin.generate(func) return { files = {{ path = func.name, content = ('x'):rep(175000) }} } end";
    let project = pump().with("pump.h", header).with("mine.lua", lua("mine", "", generate));
    mock(&project, "mine.lua").succeeds();
    assert!(mocks_of(&project).iter().map(|(_, text)| text.len()).sum::<usize>() > 16 << 20);
}

#[test]
fn an_error_is_shown_at_its_line() {
    stopped("local x = func.nothing.more")
        .says("attempt to index a nil value (field 'nothing')")
        .does_not_say("traceback");
    stopped("error('no pumps', 0)").says("`pump_stop`: no pumps\n");
    stopped("error({})");
    stopped("return cmock.render('{{missing}}', func)").says("no value for {{missing}}");
    stopped("cmock.define_verb(func, module)").says("the `cmock` library was given a bad value");
    stopped("string.format('%d', 'x')").says("bad argument #2");
    refused("local function name()\n  return 'x'\nend\nlocal x = name() + {}").says("mine.lua:6:");
    mock(&pump_with("if then"), "mine.lua").fails().says("mine.lua:3:").says("near 'then'");
}

#[test]
fn nothing_outside_can_be_reached() {
    let names = "io, os, debug, package, require, dofile, loadfile, load, collectgarbage, coroutine, _G, \
                 math.random, string.dump, ('').dump";
    logs(&format!("cmock.log(#table.pack({names}), next({{ {names} }}))"), "0 nil nil");
    stopped("os.time()").says("a pure function, so it has no `os`");
    stopped("setmetatable({}, { __gc = function() while true do end end })").says("`__gc`");
    let compiled = pump().with("mine.lua", b"\x1bLuaT\x00\x19\x93\r\n\x1a\n");
    mock(&compiled, "mine.lua").fails().says("binary chunk");
}

#[test]
fn a_plugin_cannot_change_the_model_or_another_plugin() {
    let vandal = "function plugin.generate_module(module)
        module.functions[1].name, module.functions[2], module.config.plugins = 'changed', nil, nil
        cmock.render, cmock.define_verb, table.concat, getmetatable('').__index.upper, shared = nil, nil, nil, nil, 1
    end";
    let witness = "function plugin.generate(func) return { declarations = cmock.render('/* {{name}} ', func) .. tostring(shared):upper() .. ' */' } end";
    let [calm, vandalised] = ["", vandal].map(|code| {
        let project = pump().with("a.lua", lua("a", "", code)).with("z.lua", lua("z", "", witness));
        mock(&project, "a.lua,ignore,z.lua").succeeds();
        assert!(project.read("mocks/Mockpump.h").contains("/* pump_start NIL */"));
        mocks_of(&project)
    });
    assert_eq!(calm, vandalised);
}

#[test]
fn nothing_is_kept_from_one_header_to_the_next() {
    let counter =
        "local seen = 0 function plugin.generate_module() seen = seen + 1 print('header', seen) end";
    let project = pump().with("other.h", "void other(void);").with("mine.lua", lua("mine", "", counter));
    host(&project, &["--plugins", "mine.lua", "pump.h", "other.h"])
        .succeeds()
        .says("header 1")
        .does_not_say("header 2");
}

#[test]
fn nothing_differs_between_runs() {
    let map = "local map, keys = { b = 1, a = 1, c = 1, [2] = 1, [1] = 1, [true] = 1, [false] = 1 }, {}";
    for iterator in ["pairs(map)", "next, map"] {
        logs(
            &format!("{map} for key in {iterator} do keys[#keys + 1] = key end print(table.unpack(keys))"),
            "false true 1 2 a b c",
        );
    }
    logs("print(tostring({}), ('%s %s'):format(func, print), {})", "table table function table");
    logs("print(setmetatable({}, { __tostring = function() return 'own' end }))", "own");
    stopped("print(('%p'):format({}))").says("`%p`");
    stopped("for _ in pairs({ [{}] = 1, [{}] = 2 }) do end").says("have no order");
}

#[test]
fn sorting_keeps_equal_items_in_their_order() {
    let check = "local seed = 1
        for count = 0, 70 do
          local list = {}
          for at = 1, count do seed = seed * 48271 % 2147483647 list[at] = { key = seed % 5, at = at } end
          table.sort(list, function(a, b) return a.key < b.key end)
          assert(#list == count)
          for at = 2, count do
            local a, b = list[at - 1], list[at]
            assert(a.key < b.key or (a.key == b.key and a.at < b.at))
          end
        end
        print('sorted')";
    logs(check, "sorted");
}

#[test]
fn an_ordinary_error_can_be_caught_and_the_log_survives_a_failure() {
    logs("print(xpcall(error, string.upper, 'oops'))", "false OOPS");
    stopped("cmock.log('at', func.name, nil) error('late')").says("[mine] at pump_stop nil\n");
}

#[test]
fn a_malformed_result_is_refused() {
    for (result, message) in [
        ("'int x;'", "it returned a string"),
        ("{ 'int x;' }", "a value without a name"),
        ("{ declaration = 'x' }", "did you mean `declarations`?"),
        ("{ declarations = 42 }", "holds a number"),
        ("{ declarations = { { 'x' } } }", "holds a table"),
        ("{ declarations = { code = 'x' } }", "not a list"),
        ("{ declarations = '\\xff' }", "not UTF-8"),
        ("{ notices = { severity = 'error', message = 'x' } }", "expected a list"),
        ("{ notices = { { severity = 'fatal', message = 'x' } } }", "notices[1].severity"),
        ("{ files = { { path = 'x' } } }", "missing field `content`"),
        ("{ files = { print } }", "holds a function"),
        ("(function() local t = {} t[1] = t return { files = t } end)()", "holds itself"),
    ] {
        stopped(&format!("return {result}")).says(message);
    }
    refused("return { includes = '#include <x.h>' }").says("takes names such as");
    refused("return { link_flags = 'a\\nb' }").says("more than one line");
    refused("return { symbol = { 'a', 'b' } }").says("already been chosen");
    refused("return { notices = { { severity = 'note', message = '', parameter = 'x' } } }")
        .says("but there is none");
}

#[test]
fn a_file_stays_inside_the_output_folder() {
    for path in OUTSIDE {
        refused(&format!("return {{ files = {{ {{ path = {path:?}, content = 'x' }} }} }}"))
            .says("would not be inside");
    }
}

#[test]
fn a_file_takes_the_place_of_no_other() {
    let emit = |paths: &[&str]| {
        let files: String = paths
            .iter()
            .enumerate()
            .map(|(at, path)| format!("{{ path = '{path}', content = '{at}' }},"))
            .collect();
        refused(&format!("return {{ files = {{ {files} }} }}"))
    };
    for path in ["Mockpump.c", "mockpump.h", "Mockpump.h/x", "pump.h"] {
        emit(&[path]).says("would take the place of");
    }
    for paths in [["a", "a"], ["a", "A"], ["a", "a/b"], ["a/b", "a"]] {
        emit(&paths).says("clashes with");
    }
    emit(&[&"x".repeat(256)]).says("longer than");
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_file_does_not_leave_through_a_link() {
    let project =
        pump_with("return { files = { { path = 'up/pump.h', content = 'x' } } }").with("mocks/kept", "");
    std::os::unix::fs::symlink("..", project.path("mocks/up")).unwrap();
    mock(&project, "mine.lua").fails().says("plugin `mine`").says("is a link");
    assert_eq!(project.read("pump.h"), PUMP);
}
