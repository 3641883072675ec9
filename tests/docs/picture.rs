//! Draws `docs/failure.svg` from what the program prints. `INSTA_UPDATE=always` accepts a new picture.

use std::path::Path;
use std::{env, fs};

use annotate_snippets::renderer::{AnsiColor, RgbColor};
use fancy_regex::Regex;

use super::ROOT;
use crate::support::{HOST, Project, run};

const COLUMNS: usize = 84;

/// Breaks long lines between words, so that the picture is legible in a README.
fn wrapped(line: &str) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in line.split_inclusive(' ') {
        let width = anstream::adapter::strip_str(word).to_string().chars().count();
        if column + width > COLUMNS {
            text += "\n";
            column = 0;
        }
        text += word;
        column += width;
    }
    text + "\n"
}

#[test]
fn the_picture_shows_a_real_failure() {
    let project = Project::copy_of("docs/examples/hal");
    project.write("src/console.c", project.read("src/console.c").replace("115200", "9600"));
    let mut command = project.command(HOST);
    command.arg("test").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let outcome = run(&mut command).exits_with(1).says("Expected 115200 Was 9600");

    // After the totals comes a count of compiled files, which depends on what is in the cache.
    let totals = outcome.stdout.lines().position(|line| line.contains("TESTED:")).unwrap();
    let report: String = outcome.stdout.lines().take(totals + 1).map(wrapped).collect();
    let mut palette = anstyle_svg::WIN10_CONSOLE;
    // Its red is too dark to read on black.
    palette.0[AnsiColor::Red as usize] = RgbColor(255, 110, 103);
    let drawn = anstyle_svg::Term::new().palette(palette).render_svg(&format!("$ cmock-host test\n{report}"));

    let path = Path::new(ROOT).join("docs/failure.svg");
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &drawn).unwrap();
    }
    let address = Regex::new("0x[0-9A-F]{16}").unwrap();
    let kept = fs::read_to_string(path).unwrap();
    assert_eq!(address.replace_all(&kept, ""), address.replace_all(&drawn, ""));
}
