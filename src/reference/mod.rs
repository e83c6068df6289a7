//! Second opinions: the built-in games and authors' own programs, behind one trait.

mod builtin;
mod external;

use std::collections::BTreeMap;

use serde_json::json;

use builtin::Builtin;
pub use builtin::calls;
use external::External;
pub use external::Launch;

/// Something that answers questions about a game.
trait Reference: Sync + Send {
    /// Answers `GAME.call` with one line: `{"ok":…}` or `{"error":"…"}`.
    fn ask(&self, call: &str, args: &str) -> Result<String, Outage>;
}

/// A reference that gave no answer at all. No lesson can catch this.
#[derive(Clone, Debug)]
pub struct Outage {
    pub message: String,
    /// The end of what it wrote to standard error.
    pub stderr: String,
}

/// All the references of a project.
#[derive(Default)]
pub struct References {
    external: BTreeMap<String, External>,
}

impl References {
    /// Nothing is started until it is asked something.
    pub fn new(launches: impl IntoIterator<Item = (String, Launch)>) -> Self {
        Self {
            external: launches
                .into_iter()
                .map(|(name, launch)| (name.clone(), External::new(name, launch)))
                .collect(),
        }
    }

    pub fn ask(&self, call: &str, args: &str) -> Result<String, Outage> {
        let reference: &dyn Reference =
            self.external.get(game_of(call)).map_or(&Builtin, |external| external);
        reference.ask(call, args)
    }

    /// Whether an author's program answers this call, so that the answer may differ from one run to the next.
    pub fn is_external(&self, call: &str) -> bool {
        self.external.contains_key(game_of(call))
    }
}

/// The `snake` of `snake.play`.
pub fn game_of(call: &str) -> &str {
    call.split_once('.').map_or(call, |(game, _)| game)
}

/// The JSON text of the answer in a reply, or its error.
pub fn open_reply(reply: &str) -> Result<&str, String> {
    reply.strip_prefix(r#"{"ok":"#).and_then(|rest| rest.strip_suffix('}')).ok_or_else(|| {
        let reply: serde_json::Value = serde_json::from_str(reply).unwrap_or_default();
        reply["error"].as_str().unwrap_or_default().to_owned()
    })
}

/// The reply that carries this JSON text or this error.
pub fn make_reply(answer: Result<String, String>) -> String {
    answer.map_or_else(|error| json!({ "error": error }).to_string(), |json| format!(r#"{{"ok":{json}}}"#))
}
