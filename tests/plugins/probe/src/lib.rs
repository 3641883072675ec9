//! A guest that does whatever its option `does` says, good or bad, when it comes to the function `pump_stop`.

use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};

use cmock_plugin::{
    Declaration, Fragments, Function, Manifest, Module, Notice, Options, Plugin, Prototype, Relay, Severity,
    Slot, Value, Verb, log,
};

struct Probe;

static HEADERS_SEEN: AtomicU32 = AtomicU32::new(0);

impl Plugin for Probe {
    fn manifest() -> Manifest {
        Manifest::new("probe", "for tests")
            .option("does", "nothing", "")
            .option("path", "", "")
            .option("flag", false, "")
            .option("count", 1, "")
            .option("ratio", 0.5, "")
            .option("names", ["a"], "")
            .option("map", Value::Json("{}".into()), "")
    }

    fn prototypes(module: &Module, options: &Options) -> Vec<Prototype> {
        let spy = |own: Declaration| Prototype {
            name: own.name + "_spy",
            type_: own.type_,
            condition: own.condition,
            doc: own.doc,
            line: Some(own.line),
        };
        let is_wanted = |own: &Declaration| {
            options.text("does") == "describe" && module.type_of(own.type_).signature().is_some()
        };
        module.variables().into_iter().filter(is_wanted).map(spy).collect()
    }

    fn generate_module(module: &Module, options: &Options) -> Fragments {
        match options.text("does") {
            "count_headers" => log!("header {}", HEADERS_SEEN.fetch_add(1, Ordering::Relaxed) + 1),
            "show_options" => log!(
                "{} {} {} {:?} {:?}",
                options.boolean("flag"),
                options.integer("count"),
                options.number("ratio"),
                options.texts("names"),
                options.get("map")
            ),
            "use_helpers" => {
                let types = module.for_parameter_types(|own| format!("/* {} */", own.spelling));
                return Fragments::default().with(Slot::Declarations, types);
            }
            "describe" => describe(module),
            "misplace" => return Fragments::default().with(Slot::Check, ";"),
            _ => {}
        }
        Fragments::default()
    }

    fn generate(function: &Function, module: &Module, options: &Options) -> Fragments {
        let nothing = Fragments::default();
        match options.text("does") {
            "use_helpers" => return use_helpers(function, module),
            _ if function.name != "pump_stop" => {}
            "loop" => while black_box(true) {},
            "fill_for_ever" => {
                let mut bytes = vec![0u8; 1 << 24];
                while black_box(true) {
                    black_box(&mut bytes).fill(1);
                }
            }
            "hoard" => {
                while black_box(true) {
                    std::mem::forget(black_box(Vec::<u8>::with_capacity(1 << 20)));
                }
            }
            "flood" => return nothing.with(Slot::Declarations, " ".repeat(20 << 20)),
            "chatter" => {
                while black_box(true) {
                    log!("{:1000}", "");
                }
            }
            "log" => log!("at {}", function.name),
            "panic" => panic!("no pumps, please"),
            "trap" => std::process::abort(),
            "recurse" => log!("{}", recurse(0)),
            "malform" => {
                // SAFETY: none. The host has to refuse a string that is not UTF-8.
                return nothing.with(Slot::Declarations, unsafe { String::from_utf8_unchecked(vec![0xFF]) });
            }
            "invent_slot" => cmock_plugin::bindings::cmock::plugin::slots::write("nowhere", ";"),
            "emit" => return nothing.with_file(options.text("path"), "text"),
            "warn" => {
                let notice = Notice::new(Severity::Warning, "too slow").with_help("hurry");
                return nothing.with_notice(notice.at(&function.parameters[0]));
            }
            "look_outside" => {
                let (file, variable) = (std::fs::read("pump.h").is_ok(), std::env::var("PATH").is_ok());
                log!("file {file}, variable {variable}");
                log!("{:?}", std::time::SystemTime::now());
            }
            _ => {}
        }
        nothing
    }
}

/// Logs what the host gives on request.
fn describe(module: &Module) {
    for function in &module.functions {
        let (name, doc) = (&function.name, function.doc());
        log!("{name} {} {doc:?} {:?} {:?}", function.is_added(), function.attributes(), function.markers());
        for own in &function.parameters {
            log!(
                "{} {:?} {:?} {:?}",
                own.name,
                function.doc_of(own),
                function.attributes_of(own),
                function.markers_of(own)
            );
        }
    }
    for own in module.structs().iter().map(|own| module.type_of(own.type_)) {
        let names: Vec<_> = own.declared_members().into_iter().filter_map(|member| member.name).collect();
        log!("{} {names:?} {} {}", own.spelling, own.has_bit_fields(), own.has_unread_members());
    }
    log!("{} typedefs", module.typedefs().len());
}

fn recurse(depth: u32) -> u32 {
    if black_box(true) { black_box(recurse as fn(u32) -> u32)(depth + 1) ^ depth } else { 0 }
}

/// The same as `helpers.lua`.
fn use_helpers(function: &Function, module: &Module) -> Fragments {
    let (parameters, steps) = function.expected_arguments(module);
    let relay = Relay { name: "relay", callback_type: "type", ..Relay::default() };
    let other = Relay { callee: Some("real"), last_argument: Some("1"), before: "a;", after: "b;", ..relay };
    let quiet = Verb {
        name: "Quiet",
        inner_name: Some("Inner"),
        open: Some("open"),
        close: Some("close"),
        is_quiet: true,
        ..Verb::default()
    };
    let code = [
        function.define_verb(
            module,
            &Verb { name: "Want", parameters, steps, has_result: true, ..Verb::default() },
        ),
        function.define_verb(module, &quiet),
        function.define_plain_verb(module, "Plain", "action"),
        function.define_callback_type("type", None),
        function.define_callback_type("type", Some("int count")),
        function.define_relay(module, &relay),
        function.define_relay(module, &other),
    ];
    let fragments: Fragments = code.into_iter().map(|code| (Slot::Declarations, code)).collect();
    let result = function.result_variable().unwrap_or("0".into());
    fragments.with(Slot::Shared, "int seen = 0;").with(Slot::Unexpected, format!("(void){result};"))
}

cmock_plugin::export!(Probe);
