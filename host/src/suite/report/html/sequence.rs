//! Lays out a test's calls as a sequence diagram, with a lane for the caller and one for each mocked header.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::suite::report::rounds;
use crate::suite::{Call, Calls, Outcome};

/// So many are drawn, counting a loop's once. They are the last, which have led to the failure.
const MAX_CALLS: usize = 40;

/// Any further headers share the last lane.
const MAX_LANES: usize = 6;

/// `headers` gives the name of each function's header. `None` if there is no call.
pub fn diagram(calls: &Calls, headers: &HashMap<String, String>) -> Option<Value> {
    let (rounds, mut drawn) = (rounds(&calls.list), 0);
    let fitting = rounds.iter().rev().take_while(|(round, _)| {
        drawn += round.len();
        drawn <= MAX_CALLS
    });
    let (earlier, shown) = rounds.split_at(rounds.len() - fitting.count());

    let mut drawing = Drawing { headers, lanes: IndexSet::new(), open: Vec::new(), steps: Vec::new() };
    shown.iter().for_each(|(round, times)| drawing.add_round(round, *times));
    drawing.answer_down_to(0);
    let mut lanes: Vec<_> = drawing.lanes.iter().copied().take(MAX_LANES).collect();
    if drawing.lanes.len() > MAX_LANES {
        lanes[MAX_LANES - 1] = "other mocks";
    }
    let left_out = calls.left_out + earlier.iter().map(|(round, times)| round.len() * times).sum::<usize>();
    (!shown.is_empty()).then(
        || json!({ "width": lanes.len() + 1, "lanes": lanes, "steps": drawing.steps, "left_out": left_out }),
    )
}

struct Drawing<'a> {
    headers: &'a HashMap<String, String>,
    lanes: IndexSet<&'a str>,
    /// The calls that are under way, each with its lane.
    open: Vec<(&'a Call, usize)>,
    steps: Vec<Value>,
}

impl<'a> Drawing<'a> {
    fn add_round(&mut self, round: &'a [Call], times: usize) {
        self.answer_down_to(round[0].depth);
        if times > 1 {
            self.steps.push(json!({ "kind": "loop", "times": times }));
        }
        round.iter().for_each(|call| self.add_call(call));
        if times > 1 {
            self.answer_down_to(round[0].depth);
            self.steps.push(json!({ "kind": "end" }));
        }
    }

    fn add_call(&mut self, call: &'a Call) {
        self.answer_down_to(call.depth);
        let header = self.headers.get(&call.function).map_or("mocks", String::as_str);
        let lane = MAX_LANES.min(self.lanes.insert_full(header).0 + 1);
        let arguments =
            call.arguments.iter().map(|argument| json!({ "name": argument.name, "value": argument.value }));
        self.steps.push(json!({
            "kind": "call",
            "lane": lane,
            "depth": self.open.len(),
            "function": call.function,
            "arguments": Vec::from_iter(arguments),
            "is_stuck": call.outcome == Outcome::DidNotReturn,
        }));
        self.open.push((call, lane));
    }

    /// A call's answer comes after the calls that were made from within it.
    fn answer_down_to(&mut self, depth: usize) {
        while let Some((call, lane)) = self.open.pop_if(|(call, _)| call.depth >= depth) {
            if let Outcome::Returned(value) = &call.outcome {
                self.steps.push(
                    json!({ "kind": "answer", "lane": lane, "depth": self.open.len(), "value": value }),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_drawn_once_and_an_answer_follows_the_calls_within_its_call() {
        let call = |function: &str, depth| Call {
            function: function.into(),
            depth,
            outcome: Outcome::Returned(format!("from {function}")),
            ..Call::default()
        };
        let list = [vec![call("each", 0)], vec![call("inner", 1); 100], vec![call("after", 0)]].concat();
        let headers = HashMap::from([("inner".into(), "b.h".into())]);
        let diagram = diagram(&Calls { left_out: 0, list }, &headers).unwrap();
        let steps = diagram["steps"].as_array().unwrap();
        let labels =
            steps.iter().map(|step| ["function", "value", "kind"].iter().find_map(|key| step[key].as_str()));
        assert_eq!(
            Vec::from_iter(labels.flatten()),
            ["each", "loop", "inner", "from inner", "end", "from each", "after", "from after"]
        );
        assert_eq!(
            (&steps[1]["times"], &steps[2]["lane"], &steps[6]["lane"]),
            (&json!(100), &json!(2), &json!(1))
        );
    }
}
