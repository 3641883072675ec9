//! Lays out a test's calls as a sequence diagram, with a lane for the caller and one for each mocked header.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::suite::{Call, Calls, Outcome};

/// The last calls are those that have led to the failure.
const MAX_CALLS: usize = 40;

/// Any further headers share the last lane.
const MAX_LANES: usize = 6;

/// `headers` gives the name of each function's header. `None` if there is no call.
pub fn diagram(calls: &Calls, headers: &HashMap<String, String>) -> Option<Value> {
    let (earlier, shown) = calls.list.split_at(calls.list.len().saturating_sub(MAX_CALLS));
    let header_of = |call: &Call| headers.get(&call.function).map_or("mocks", String::as_str);
    let all_lanes: IndexSet<_> = shown.iter().map(header_of).collect();
    let lane_of = |call: &Call| all_lanes.get_index_of(header_of(call)).unwrap_or(0).min(MAX_LANES - 1) + 1;
    let mut lanes: Vec<_> = all_lanes.iter().copied().take(MAX_LANES).collect();
    if all_lanes.len() > MAX_LANES {
        lanes[MAX_LANES - 1] = "other mocks";
    }

    let mut steps = Vec::new();
    // Those that are under way. A call's answer comes after the calls that were made from within it.
    let mut open: Vec<&Call> = Vec::new();
    for next in shown.iter().map(Some).chain([None]) {
        while let Some(call) = open.pop_if(|call| next.is_none_or(|next| next.depth <= call.depth)) {
            if let Outcome::Returned(value) = &call.outcome {
                steps.push(
                    json!({ "lane": lane_of(call), "depth": open.len(), "call": null, "answer": value }),
                );
            }
        }
        let Some(call) = next else { break };
        let arguments =
            call.arguments.iter().map(|argument| json!({ "name": argument.name, "value": argument.value }));
        let is_stuck = call.outcome == Outcome::DidNotReturn;
        let values = json!({ "function": call.function, "arguments": Vec::from_iter(arguments), "is_stuck": is_stuck });
        steps.push(json!({ "lane": lane_of(call), "depth": open.len(), "call": values }));
        open.push(call);
    }
    let left_out = calls.left_out + earlier.len();
    (!steps.is_empty())
        .then(|| json!({ "width": lanes.len() + 1, "lanes": lanes, "steps": steps, "left_out": left_out }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_comes_after_the_calls_within_its_call() {
        let call = |function: &str, depth| Call {
            function: function.into(),
            depth,
            outcome: Outcome::Returned(format!("from {function}")),
            ..Call::default()
        };
        let calls = Calls { left_out: 0, list: vec![call("each", 0), call("inner", 1), call("after", 0)] };
        let diagram = diagram(&calls, &HashMap::from([("inner".into(), "b.h".into())])).unwrap();
        let steps = diagram["steps"].as_array().unwrap().iter().map(|step| {
            format!(
                "{} {}",
                step["lane"],
                step["answer"].as_str().or(step["call"]["function"].as_str()).unwrap()
            )
        });
        assert_eq!(
            Vec::from_iter(steps),
            ["1 each", "2 inner", "2 from inner", "1 from each", "1 after", "1 from after"]
        );
    }
}
