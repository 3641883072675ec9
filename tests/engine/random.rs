//! Random expectations and calls, played on the engine and on a plain statement of the rules.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::Project;

const FUNCTIONS: [&str; 3] = ["left_small", "left_large", "right_small"];
const SCRIPTS: usize = 4000;

/// One line of a script. programs/player.c says what each verb does.
#[derive(Clone, Copy, Debug)]
struct Step {
    verb: char,
    function: usize,
    argument: i32,
    result: i32,
    minimum: i32,
    /// Below 0, there is none.
    maximum: i32,
    /// 1 is ordered, 2 unordered, and 0 as the test says.
    order: i32,
}

#[derive(Clone)]
struct Expectation {
    step: Step,
    is_ordered: bool,
    seen: i32,
}

impl Expectation {
    fn has_minimum(&self) -> bool {
        self.seen >= self.step.minimum
    }
}

#[derive(Clone, Default)]
struct Rules {
    /// Those that can still take a call, oldest first.
    open: Vec<Expectation>,
    /// The results of an ignored function, and whether the first has been given.
    ignored: [(VecDeque<i32>, bool); 3],
    is_forbidden: [bool; 3],
    is_order_enforced: bool,
}

/// The function that a failure names, and its phrase.
type Failure = (usize, &'static str);

impl Rules {
    fn set_up(&mut self, step: Step) {
        let (results, is_served) = &mut self.ignored[step.function];
        match step.verb {
            'O' => self.is_order_enforced = step.order == 1,
            'N' => self.is_forbidden[step.function] = true,
            'S' => results.clear(),
            'I' => {
                if std::mem::take(is_served) {
                    results.clear();
                }
                results.push_back(step.result);
            }
            _ => {
                results.clear();
                let step =
                    if step.verb == 'L' { Step { minimum: 1, maximum: 1, order: 0, ..step } } else { step };
                let is_ordered = step.order == 1 || (step.order == 0 && self.is_order_enforced);
                self.open.extend((step.maximum != 0).then_some(Expectation { step, is_ordered, seen: 0 }));
            }
        }
    }

    fn queue(&self, function: usize) -> Vec<usize> {
        (0..self.open.len()).filter(|&at| self.open[at].step.function == function).collect()
    }

    fn count(&mut self, at: usize) -> i32 {
        self.open[at].seen += 1;
        let Expectation { step, seen, .. } = self.open[at];
        if seen == step.maximum {
            self.open.remove(at);
        }
        step.result
    }

    fn call_ignored(&mut self, function: usize) -> i32 {
        while let Some(&at) = self.queue(function).first() {
            if !self.open[at].has_minimum() {
                return self.count(at);
            }
            self.open.remove(at);
        }
        let (results, is_served) = &mut self.ignored[function];
        *is_served = results.len() == 1;
        if *is_served { results[0] } else { results.pop_front().unwrap() }
    }

    fn call(&mut self, function: usize, argument: i32) -> Result<i32, Failure> {
        if self.is_forbidden[function] {
            return Err((function, ":Called more times than expected. It should never"));
        }
        if !self.ignored[function].0.is_empty() {
            return Ok(self.call_ignored(function));
        }
        loop {
            let queue = self.queue(function);
            let &at = queue.first().ok_or((function, ":Called more times than expected."))?;
            let first = &self.open[at];
            let is_early =
                first.is_ordered && self.open[..at].iter().any(|it| it.is_ordered && !it.has_minimum());
            if !is_early && (first.step.verb == 'A' || first.step.argument == argument) {
                let is_ordered = first.is_ordered;
                let retired = self.open.extract_if(..at, |earlier| is_ordered && earlier.is_ordered).count();
                return Ok(self.count(at - retired));
            }
            if !first.has_minimum() || queue.len() == 1 {
                let phrase = if is_early {
                    ":Called earlier than expected."
                } else {
                    " Argument value:Function called with"
                };
                return Err((function, phrase));
            }
            self.open.remove(at);
        }
    }

    fn verify(&self) -> Result<(), Failure> {
        let unmet =
            self.open.iter().filter(|it| !it.has_minimum() && self.ignored[it.step.function].0.is_empty());
        unmet
            .map(|it| it.step.function)
            .min()
            .map_or(Ok(()), |function| Err((function, ":Called fewer times than expected.")))
    }
}

fn random_step() -> impl Strategy<Value = (Step, bool)> {
    let verb = prop::sample::select(
        "CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCFFFFFFAAALLLLLOOOIISSN".chars().collect::<Vec<_>>(),
    );
    let counts = (0..3, -1..3).prop_map(|(least, more)| (least, if more < 0 { -1 } else { least + more }));
    (verb, 0..FUNCTIONS.len(), 0..3, 1..1000, counts, 0..3, prop::bool::weighted(0.03)).prop_map(
        |(verb, function, argument, result, (minimum, maximum), order, may_fail)| {
            (Step { verb, function, argument, result, minimum, maximum, order }, may_fail)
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
                Ok(result) => write!(results, "{result} ").unwrap(),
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
    let strategy = prop::collection::vec(random_step(), 1..60);
    let scripts: Vec<_> =
        (0..SCRIPTS).map(|_| play(&strategy.new_tree(&mut runner).unwrap().current())).collect();
    let mut text = String::new();
    for (steps, ..) in &scripts {
        writeln!(text, "{}", steps.len()).unwrap();
        for Step { verb, function, argument, result, minimum, maximum, order } in steps {
            writeln!(text, "{verb} {function} {argument} {result} {minimum} {maximum} {order}").unwrap();
        }
    }

    let project =
        Project::copy_of("tests/engine/programs").with("script.txt", text).with_cflags(flags.iter().copied());
    project.host(["--plugins=ignore,fluent", "left.h", "right.h"]).succeeds();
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
        tally.len() == 6 && tally.values().all(|count| *count > 20),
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

#[test]
fn verdicts_agree_with_the_rules_when_built_for_size_and_so_without_shortcuts() {
    verdicts_agree(&["-Os"]);
}
