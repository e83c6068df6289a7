//! `tickbook reference`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::options::{DEFAULT_DIR, require_folder};
use super::{Holds, print};
use crate::course::Project;
use crate::reference::{References, calls, open_reply};

const EXAMPLES: &str = r#"Examples:
  tickbook reference
  tickbook reference snake-vs.points '{"fruits": 2, "place": 1}'"#;

/// Print a reference's answer as JSON, or list the calls
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Reference {
    /// Such as snake.play
    call: Option<String>,
    /// Its arguments, or - to read them from standard input
    #[arg(default_value = "{}")]
    json: String,
    /// The lessons whose tickbook.toml names your own references [default: lessons, if it is there]
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl Reference {
    pub fn run(self) -> Result<Holds> {
        self.dir.as_deref().map(require_folder).transpose()?;
        let dir = self.dir.unwrap_or(DEFAULT_DIR.into());
        let project = dir.is_dir().then(|| Project::open(&dir)).transpose()?;
        let Some(call) = self.call else {
            calls().for_each(|call| print::out(&format!("{}\n    {}\n", call.name, call.usage)));
            for (name, settings) in project.iter().flat_map(|project| &project.settings.references) {
                print::out(&format!("{name}.*\n    whatever `{}` answers\n", settings.command.join(" ")));
            }
            return Ok(true);
        };
        let json = if self.json == "-" { std::io::read_to_string(std::io::stdin())? } else { self.json };
        let args: serde_json::Value = serde_json::from_str(&json).context("the arguments are not JSON")?;
        let references = project.as_ref().map_or_else(References::default, crate::verify::references);
        let reply = references
            .ask(&call, &args.to_string())
            .map_err(|outage| anyhow!("{}\n{}", outage.message, outage.stderr))?;
        print::out(&format!("{}\n", open_reply(&reply).map_err(anyhow::Error::msg)?));
        Ok(true)
    }
}
