//! What the page shows of a failed test.

use serde_json::{Value, json};

use super::sources::Sources;
use super::{path_text, sequence};
use crate::base::diagnostic::plural;
use crate::suite::{FileReport, Frame, TestResult};
use crate::test_file::function_of_test;

/// How many lines of what a test has printed are shown, from its start and from its end.
const OUTPUT_LINES: usize = 50;

pub fn describe(file: &FileReport, result: &TestResult, sources: &Sources) -> Value {
    let mut stacks = Vec::new();
    if let Some(crash) = &result.crash {
        stacks.push(stack(&crash.explanation(), &crash.frames));
    }
    let reported = result.findings.iter().flat_map(|finding| &finding.stacks);
    stacks.extend(reported.clone().map(|own| stack(&own.title, &own.frames)));

    // The fault itself comes first, and then the line of the test that has led to it.
    let all_frames = result.crash.iter().map(|crash| &crash.frames).chain(reported.map(|own| &own.frames));
    let frames = all_frames.into_iter().find(|frames| !frames.is_empty()).map_or(&[][..], Vec::as_slice);
    let in_test = frames.iter().rfind(|frame| frame.file == file.path);
    let fault = frames.first().filter(|frame| Some(*frame) != in_test);
    let function = function_of_test(&result.name);
    let (line, function) = in_test.map_or((result.line, function), |frame| (frame.line, &frame.function));
    let excerpts = [
        fault.and_then(|frame| sources.excerpt(&frame.file, frame.line, &frame.function)),
        sources.excerpt(&file.path, line, function),
    ];
    json!({
        "name": result.name,
        "place": format!("{}:{line}", path_text(&file.path)),
        "message": result.message,
        "stacks": stacks,
        "excerpts": Vec::from_iter(excerpts.into_iter().flatten()),
        "sequence": sequence::diagram(&result.calls, &file.mocked_headers),
        "output": shortened(&result.output),
        "rerun": result.rerun,
    })
}

fn stack(title: &str, frames: &[Frame]) -> Value {
    let frames = frames.iter().map(|Frame { function, file, line, times }| {
        json!({ "function": function, "place": format!("{}:{line}", path_text(file)), "times": (*times > 1).then_some(times) })
    });
    json!({ "title": title, "frames": Vec::from_iter(frames) })
}

pub fn shortened(output: &str) -> String {
    let lines: Vec<_> = output.trim_end().lines().collect();
    match lines.len().saturating_sub(2 * OUTPUT_LINES) {
        0 => lines.join("\n"),
        left_out => {
            let (start, end) = (&lines[..OUTPUT_LINES], &lines[OUTPUT_LINES + left_out..]);
            format!("{}\n({} left out)\n{}", start.join("\n"), plural(left_out, "line"), end.join("\n"))
        }
    }
}
