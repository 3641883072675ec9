//! How time and memory grow with the input.

use crate::inputs;
use crate::measure::{Cost, fastest};
use crate::side::Side;

fn show(name: &str, run: impl Fn() -> Cost) {
    let cost = fastest(run);
    println!("| {name} | {:.1} ms | {:.1} MB |", cost.cpu * 1e3, cost.megabytes);
}

pub fn print(side: &Side) {
    println!("\n| Input | CPU time | Peak memory |\n|---|---|---|");
    for count in [200, 2000, 20_000] {
        side.write("grown.h", &inputs::header(&inputs::functions("grown", count)));
        show(&format!("{count} functions"), || side.generate("grown.h"));
    }
    for count in [200, 2000] {
        inputs::many_includes(count).iter().for_each(|(name, text)| side.write(name, text));
        show(&format!("{count} includes"), || side.generate("whole.h"));
    }
    for count in [2000, 20_000] {
        side.write("members.h", &inputs::many_members(count));
        show(&format!("{count} struct members"), || side.generate("members.h"));
    }
    for count in [10, 100] {
        let project = Side::new(side.generator.clone(), Vec::new());
        for module in (0..count).map(|at| format!("module{at}")) {
            let functions = inputs::functions(&module, 5);
            project.write(&format!("{module}.h"), &inputs::header(&functions));
            project.write(&format!("test_{module}.c"), &inputs::test_file(&module, &functions, false));
        }
        show(&format!("`test`, {count} files, from nothing"), || project.run_generator("test", "build"));
        show(&format!("`test`, {count} files, unchanged"), || project.run_generator("test", "nothing"));
    }
    let headers: Vec<_> = (0..100).map(|at| format!("many{at}.h")).collect();
    headers.iter().for_each(|name| side.write(name, &inputs::header(&inputs::functions("many", 50))));
    let cost = fastest(|| side.generate(&headers.join(" ")));
    println!("\n100 headers of 50 functions in one call keep {:.1} cores busy.", cost.cpu / cost.wall);
}
