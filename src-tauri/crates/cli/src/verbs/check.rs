//! `rota check`: validates a file. It needs no data folder.

use std::path::PathBuf;

use rota_api::Result;

use crate::report::Report;
use crate::{automation_file, view};

#[derive(clap::Args)]
pub struct Check {
    /// YAML, or Markdown with front matter
    file: PathBuf,
}

impl Check {
    pub fn execute(self) -> Result<Report> {
        let definition = automation_file::read(&self.file)?;
        let task = if definition.task.needs_agent() { "a prompt" } else { "a script" };
        let schedule = view::automation::schedule(&definition);
        let text =
            format!("{} is valid: {}, {task}. Schedule: {schedule}.", self.file.display(), definition.name);
        Ok(Report::new(&definition, text))
    }
}
