//! A plain statement of the rules by which calls meet what a test has set up.

use std::collections::VecDeque;

pub const FUNCTIONS: [&str; 3] = ["left_small", "left_large", "right_small"];

const STUB_RESULT: i32 = -1;

/// One line of a script. programs/player.c says what each verb does.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub verb: char,
    pub function: usize,
    pub argument: i32,
    pub result: i32,
    pub minimum: i32,
    /// Below 0, there is none.
    pub maximum: i32,
    /// 1 is ordered, 2 unordered, and 0 as the test says.
    pub order: i32,
    /// 0 none, 1 the value, 2 the data by name, 3 both by position.
    pub check: i32,
    pub is_late: bool,
}

#[derive(Clone)]
struct Expectation {
    step: Step,
    is_ordered: bool,
    seen: i32,
    /// It waits behind one with no maximum, which took a call that it would have matched.
    is_starved: bool,
}

impl Expectation {
    fn has_minimum(&self) -> bool {
        self.seen >= self.step.minimum
    }

    fn is_fluent(&self) -> bool {
        self.step.verb == 'F'
    }
}

#[derive(Clone, Default)]
struct Function {
    /// The results while it is ignored, and whether the first has been given.
    ignored: VecDeque<i32>,
    is_served: bool,
    is_stubbed: bool,
    has_had_expectation: bool,
    defaults: Vec<Step>,
    prohibitions: Vec<Step>,
}

#[derive(Clone, Default)]
pub struct Rules {
    /// Those that can still take a call, oldest first.
    open: Vec<Expectation>,
    functions: [Function; 3],
    is_order_enforced: bool,
    /// The step whose data is in the test's buffers now.
    newest: Option<Step>,
}

/// The function that a failure names, and what its message says.
pub type Failure = (usize, &'static str);

/// A call's result, and its output.
type Served = (i32, i32);

const STARVED: &str = ":Called fewer times than expected. It is starved";

impl Rules {
    pub fn set_up(&mut self, step: Step) {
        self.newest = Some(step);
        let function = &mut self.functions[step.function];
        match step.verb {
            'O' => self.is_order_enforced = step.order == 1,
            'N' => function.prohibitions.push(step),
            'F' if step.maximum == 0 => function.prohibitions.push(step),
            'S' => function.ignored.clear(),
            'I' => {
                if std::mem::take(&mut function.is_served) {
                    function.ignored.clear();
                }
                function.ignored.push_back(step.result);
            }
            verb => {
                function.ignored.clear();
                function.is_stubbed = verb == 'T' || (verb == 'L' && function.is_stubbed);
                match verb {
                    'D' => function.defaults.push(step),
                    'L' => self.expect(Step { minimum: 1, maximum: 1, order: 0, check: 1, ..step }),
                    'F' => self.expect(step),
                    _ => {}
                }
            }
        }
    }

    fn expect(&mut self, step: Step) {
        self.functions[step.function].has_had_expectation = true;
        let is_ordered = step.order == 1 || (step.order == 0 && self.is_order_enforced);
        self.open.push(Expectation { step, is_ordered, seen: 0, is_starved: false });
    }

    fn data_of(&self, step: Step) -> Step {
        if step.is_late { self.newest.unwrap() } else { step }
    }

    /// What a call with this argument gets wrong.
    fn difference(&self, step: Step, argument: i32) -> Option<&'static str> {
        if step.check & 1 != 0 && step.argument != argument {
            Some(" Argument value:Function called with")
        } else if step.check & 2 != 0 && self.data_of(step).argument != argument {
            Some(" Argument data:Function called with")
        } else {
            None
        }
    }

    fn objection(&self, at: usize, argument: i32) -> Option<&'static str> {
        let is_due = |earlier: &Expectation| earlier.is_ordered && !earlier.has_minimum();
        if self.open[at].is_ordered && self.open[..at].iter().any(is_due) {
            return Some(":Called earlier than expected.");
        }
        self.difference(self.open[at].step, argument)
    }

    fn serve(&self, step: Step) -> Served {
        (step.result, if step.verb == 'L' { 0 } else { self.data_of(step).result })
    }

    fn queue(&self, function: usize) -> Vec<usize> {
        (0..self.open.len()).filter(|&at| self.open[at].step.function == function).collect()
    }

    /// Those that waited behind it are no longer starved.
    fn retire(&mut self, at: usize) {
        let retired = self.open.remove(at);
        for behind in self.queue(retired.step.function).into_iter().filter(|_| retired.seen > 0) {
            self.open[behind].is_starved = false;
        }
    }

    fn take(&mut self, mut at: usize, argument: i32) -> Result<Served, Failure> {
        let step = self.open[at].step;
        let is_ordered = self.open[at].is_ordered;
        for earlier in (0..at).rev() {
            if is_ordered && self.open[earlier].is_ordered {
                if self.open[earlier].is_starved {
                    return Err((self.open[earlier].step.function, STARVED));
                }
                self.retire(earlier);
                at -= 1;
            }
        }
        self.open[at].seen += 1;
        if self.open[at].seen == step.maximum {
            self.open.remove(at);
        } else if step.maximum < 0 {
            for behind in self.queue(step.function).into_iter().skip(1) {
                if !self.open[behind].has_minimum() {
                    break;
                }
                self.open[behind].is_starved |= self.objection(behind, argument).is_none();
            }
        }
        Ok(self.serve(step))
    }

    /// `front` is the oldest expectation, which is a legacy one.
    fn take_unchecked(&mut self, function: usize, front: Option<usize>) -> Served {
        let queued = front.map(|at| self.open.remove(at).step.result);
        let own = &mut self.functions[function];
        let result = match queued {
            _ if own.ignored.is_empty() => STUB_RESULT,
            Some(result) => result,
            None => {
                own.is_served = own.ignored.len() == 1;
                if own.is_served { own.ignored[0] } else { own.ignored.pop_front().unwrap() }
            }
        };
        (result, 0)
    }

    fn take_by_default(&self, function: usize, argument: i32) -> Result<Served, Failure> {
        let own = &self.functions[function];
        let matching = own.defaults.iter().rfind(|default| self.difference(**default, argument).is_none());
        match (matching, &own.defaults[..]) {
            _ if own.has_had_expectation => Err((function, ":Called more times than expected.")),
            (Some(default), _) => Ok(self.serve(*default)),
            (None, []) => Err((function, ":Called more times than expected.")),
            (None, [only]) => Err((function, self.difference(*only, argument).unwrap())),
            (None, _) => Err((function, ":No default matches")),
        }
    }

    pub fn call(&mut self, function: usize, argument: i32) -> Result<Served, Failure> {
        let own = &self.functions[function];
        if own.prohibitions.iter().any(|prohibition| self.difference(*prohibition, argument).is_none()) {
            return Err((function, ":Called more times than expected. It should never"));
        }
        let is_lenient = own.is_stubbed || !own.ignored.is_empty();
        loop {
            let queue = self.queue(function);
            let front = queue.first().copied();
            if is_lenient && !front.is_some_and(|at| self.open[at].is_fluent()) {
                return Ok(self.take_unchecked(function, front));
            }
            let Some(at) = front else { return self.take_by_default(function, argument) };
            match self.objection(at, argument) {
                None => return self.take(at, argument),
                Some(_) if self.open[at].has_minimum() && (queue.len() > 1 || is_lenient) => self.retire(at),
                Some(objection) => return Err((function, objection)),
            };
        }
    }

    pub fn verify(&self) -> Result<(), Failure> {
        let failure = |at: usize| {
            let waiting = &self.open[at];
            let is_excused =
                !waiting.is_fluent() && !self.functions[waiting.step.function].ignored.is_empty();
            match waiting.has_minimum() {
                true if waiting.is_starved => Some((waiting.step.function, STARVED)),
                false if !is_excused => Some((waiting.step.function, ":Called fewer times than expected.")),
                _ => None,
            }
        };
        (0..self.open.len()).filter_map(failure).min_by_key(|(function, _)| *function).map_or(Ok(()), Err)
    }
}
