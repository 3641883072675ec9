//! Random expectations and calls, played on the engine and on a plain statement of the rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::rules::{FUNCTIONS, Failure, Rules, Step};
use crate::support::Project;

const SCRIPTS: usize = 6000;

/// Each letter is one chance of that verb. Defaults serve only where there are no expectations.
const MIXES: [&str; 3] = [
    "CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCFFFFFFFFFLLLLLOOOIISSTDN",
    "CCCCCCCCCCCCCCCCCCCCFFFFFO",
    "CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCDDDDDDDDDFNIST",
];

fn random_step(verbs: &str) -> impl Strategy<Value = (Step, bool)> + use<> {
    let verb = prop::sample::select(verbs.chars().collect::<Vec<_>>());
    let counts = (0..3, -1..3).prop_map(|(least, more)| (least, if more < 0 { -1 } else { least + more }));
    let data = (0..4, prop::bool::weighted(0.2));
    (verb, 0..FUNCTIONS.len(), 0..3, 1..1000, counts, 0..3, data, prop::bool::weighted(0.03)).prop_map(
        |(verb, function, argument, result, (minimum, maximum), order, (check, is_late), may_fail)| {
            (Step { verb, function, argument, result, minimum, maximum, order, check, is_late }, may_fail)
        },
    )
}

/// The steps that are played, the results of the calls, and the verdict. Most calls that would fail are left out,
/// or few scripts would get far.
fn play(steps: &[(Step, bool)]) -> (Vec<Step>, String, Result<(), Failure>) {
    let (mut rules, mut played, mut results) = (Rules::default(), Vec::new(), String::new());
    for &(step, may_fail) in steps {
        if step.verb != 'C' {
            rules.set_up(step);
        } else if may_fail || rules.clone().call(step.function, step.argument).is_ok() {
            match rules.call(step.function, step.argument) {
                Ok((result, output)) => write!(results, "{result}/{output} ").unwrap(),
                Err(failure) => return ([played, vec![step]].concat(), results, Err(failure)),
            }
        } else {
            continue;
        }
        played.push(step);
    }
    (played, results, rules.verify())
}

fn verdicts_agree(flags: &[&str]) {
    let mut runner = TestRunner::deterministic();
    let strategies = MIXES.map(|verbs| prop::collection::vec(random_step(verbs), 1..60));
    let mixed = strategies.iter().cycle().take(SCRIPTS);
    let scripts: Vec<_> =
        mixed.map(|strategy| play(&strategy.new_tree(&mut runner).unwrap().current())).collect();
    let mut text = String::new();
    for (steps, ..) in &scripts {
        writeln!(text, "{}", steps.len()).unwrap();
        for &Step { verb, function, argument, result, minimum, maximum, order, check, is_late } in steps {
            let is_late = u8::from(is_late);
            writeln!(
                text,
                "{verb} {function} {argument} {result} {minimum} {maximum} {order} {check} {is_late}"
            )
            .unwrap();
        }
    }

    let project =
        Project::copy_of("tests/engine/programs").with("script.txt", text).with_cflags(flags.iter().copied());
    project.host(["--plugins=ignore,ignore_arg,callback,fluent", "left.h", "right.h"]).succeeds();
    let outcome = project.build_and_run(["player.c", "mocks/Mockleft.c", "mocks/Mockright.c"]).succeeds();
    assert_eq!(outcome.stdout.lines().count(), SCRIPTS);

    let mut tally = BTreeMap::new();
    for (line, (steps, results, verdict)) in outcome.stdout.lines().zip(&scripts) {
        let ending = verdict.map_or_else(
            |(function, phrase)| format!("Function {}{phrase}", FUNCTIONS[function]),
            |()| ":PASS".into(),
        );
        assert!(
            line.starts_with(&format!("{results}player:")) && line.contains(&ending),
            "{steps:#?}\nwanted {results}{ending}\n{line}"
        );
        *tally.entry(verdict.err().map(|(_, phrase)| phrase)).or_insert(0) += 1;
    }
    assert!(
        tally.len() == 9 && tally.values().all(|count| *count > 20),
        "each verdict should be common: {tally:?}"
    );
}

#[test]
fn verdicts_agree_with_the_rules_in_a_fixed_pool() {
    verdicts_agree(&[]);
}

#[test]
fn verdicts_agree_with_the_rules_on_a_heap_that_grows_in_small_steps() {
    verdicts_agree(&["-DCMOCK_MEM_DYNAMIC", "-DCMOCK_MEM_SIZE=200"]);
}
