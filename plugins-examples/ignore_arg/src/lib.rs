//! The builtin `ignore_arg` again, in Rust. Its output is the same, byte for byte.

use cmock_plugin::{Fragments, Function, Manifest, Module, Options, Parameter, Plugin, Slot, Syntax};

struct IgnoreArg;

impl Plugin for IgnoreArg {
    fn manifest() -> Manifest {
        Manifest::new("ignore_arg", "f_IgnoreArg_p(): waives one argument of the newest expectation")
            .only_for(Syntax::Legacy)
    }

    fn generate(function: &Function, module: &Module, _: &Options) -> Fragments {
        let Function { name, descriptor, .. } = function;
        let macros = |parameter: &Parameter| {
            let (verb, index) = (format!("IgnoreArg_{}", parameter.name), parameter.index);
            let call = function.traced(module, &verb, format!("{name}_CMock{verb}(__LINE__)"));
            format!(
                "#define {name}_{verb}() {call}\n\
                 #define {name}_CMock{verb}(cmock_line) cmock_waive(&{descriptor}, cmock_line, {index})"
            )
        };
        function.parameters.iter().map(|parameter| (Slot::Declarations, macros(parameter))).collect()
    }
}

cmock_plugin::export!(IgnoreArg);
