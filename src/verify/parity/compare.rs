//! Finds where the lesson's frames first differ from the reference's.

// Whole games pass through here, and these values cost a fraction of `serde_json`'s own.
use serde_json_borrow::Value;

/// The first disagreement in a game.
pub struct Difference {
    pub frame: usize,
    /// Such as `players[1].alive`.
    pub field: String,
    pub ours: String,
    pub theirs: String,
    /// The boards of that frame side by side, if the game has them.
    pub boards: Option<String>,
}

/// The error says how `ours` falls short of being a full check.
pub fn compare(ours: &Value, theirs: &Value) -> Result<Option<Difference>, String> {
    let theirs = theirs.as_array().ok_or("the reference's `play` did not answer with a list of frames")?;
    let ours = ours.as_array().ok_or("`play` must return a list of frames")?;
    if ours.len() != theirs.len() {
        let (ours, theirs) = (ours.len(), theirs.len());
        return Err(format!(
            "`play` returned {ours} frames where the reference has {theirs}: one before any input, then one after each"
        ));
    }
    for (frame, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        let mut fields = ours.iter_object().into_iter().flatten();
        if !fields.any(|(key, value)| key != "tick" && key != "over" && says_something(value)) {
            return Err("every frame from `play` needs a field besides `tick` and `over`, or the check proves nothing".into());
        }
        if let Some((path, our_value, their_value)) = differing(ours, Some(theirs)) {
            return Ok(Some(Difference {
                frame,
                field: path.trim_start_matches('.').into(),
                ours: brief(Some(our_value)),
                theirs: brief(their_value),
                boards: boards(ours.get("board"), theirs.get("board")),
            }));
        }
    }
    Ok(None)
}

/// An object may leave out keys, so one with none would match anything.
fn says_something(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().any(says_something),
        Value::Array(items) => items.is_empty() || items.iter().any(says_something),
        _ => true,
    }
}

/// The path to the first value in `ours` that is not the same in `theirs`, and the two values.
fn differing<'a>(
    ours: &'a Value<'a>,
    theirs: Option<&'a Value<'a>>,
) -> Option<(String, &'a Value<'a>, Option<&'a Value<'a>>)> {
    match (ours, theirs) {
        (Value::Object(fields), Some(Value::Object(others))) => fields.iter().find_map(|(key, value)| {
            differing(value, others.get(key)).map(|(path, a, b)| (format!(".{key}{path}"), a, b))
        }),
        (Value::Array(items), Some(Value::Array(others))) if items.len() == others.len() => {
            items.iter().enumerate().find_map(|(index, item)| {
                differing(item, others.get(index)).map(|(path, a, b)| (format!("[{index}]{path}"), a, b))
            })
        }
        (Value::Number(a), Some(Value::Number(b))) if a.as_f64() == b.as_f64() => None,
        _ => (Some(ours) != theirs).then(|| (String::new(), ours, theirs)),
    }
}

fn brief(value: Option<&Value>) -> String {
    let text = value.map_or("no such field".into(), |value| serde_json::Value::from(value).to_string());
    if text.len() > 300 { format!("{}…", &text[..text.floor_char_boundary(300)]) } else { text }
}

fn boards(ours: &Value, theirs: &Value) -> Option<String> {
    let theirs = theirs.as_str()?;
    let Some(ours) = ours.as_str() else { return Some(format!("the reference's board:\n{theirs}")) };
    let (left, right): (Vec<_>, Vec<_>) = (
        ["lesson"].into_iter().chain(ours.lines()).collect(),
        ["reference"].into_iter().chain(theirs.lines()).collect(),
    );
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let row = |index: usize| {
        let (left, right) = (left.get(index).unwrap_or(&""), right.get(index).unwrap_or(&""));
        format!("\n{left:width$}   {right}{}", if index > 0 && left != right { "  <" } else { "" })
    };
    Some(format!("the boards:{}", (0..left.len().max(right.len())).map(row).collect::<String>()))
}
