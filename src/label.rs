//! Names that strangers choose and others read: a contest's authors, and the members of a room.

/// Whether a text is one line of at most that many characters, none of which turns the text around it back to front.
pub fn is_label(text: &str, most: usize) -> bool {
    let is_unruly =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().count() <= most && !text.contains(is_unruly)
}
