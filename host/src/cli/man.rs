//! `cmock-host man [DIR]`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Command, CommandFactory, ValueHint};
use clap_mangen::Man;
use cmock_host::diagnostic::Result;
use cmock_host::output::Files;

use super::{Cli, console};

#[derive(Args)]
pub struct Arguments {
    /// Write a page for each command into this folder instead
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        match &self.folder {
            None => console::emit(&render(&Man::new(command)))?,
            Some(folder) => pages(&command, folder)?.write()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn pages(command: &Command, folder: &Path) -> Result<Files> {
    let page = Man::new(command.clone());
    let mut files = Files::default();
    files.add(folder.join(page.get_filename()), render(&page))?;
    command.get_subcommands().try_for_each(|subcommand| files.merge(pages(subcommand, folder)?))?;
    Ok(files)
}

fn render(page: &Man) -> Vec<u8> {
    let mut roff = Vec::new();
    page.render(&mut roff).expect("writing to memory succeeds");
    roff
}
