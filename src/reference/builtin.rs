//! The games that are compiled in.

use kit::Call;

use super::{Outage, Reference, make_reply};
use crate::diagnostic::nearest;

const GAMES: &[&[Call]] =
    &[kit::CALLS, snake::CALLS, snake_vs::CALLS, lockstep::CALLS, survivors::CALLS, contest::CALLS];

/// Every built-in call.
pub fn calls() -> impl Iterator<Item = &'static Call> {
    GAMES.iter().copied().flatten()
}

pub struct Builtin;

impl Reference for Builtin {
    fn ask(&self, name: &str, args: &str) -> Result<String, Outage> {
        let Some(call) = calls().find(|call| call.name == name) else {
            let hint = match nearest(name, calls().map(|call| call.name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`tickbook reference` lists them".into(),
            };
            return Ok(make_reply(Err(format!("there is no reference call `{name}`; {hint}"))));
        };
        let args = serde_json::from_str(args).map_err(|error| format!("the arguments are not JSON: {error}"));
        Ok(make_reply(args.and_then(call.answer).map_err(|error| format!("{name}: {error}"))))
    }
}
