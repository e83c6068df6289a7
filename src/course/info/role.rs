//! The roles that a block can have, and the attributes of each.

/// What a block is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Listing,
    Run,
    Setup,
    Exercise,
    Play,
    Widget,
    Bot,
    Check,
    /// `run`, on a language that has a runner.
    Command,
    /// The CSS or the script of a web program.
    Part,
    Actions,
    Input,
    Output,
    Reference,
    Parity,
    Replay,
    Solution,
    Wrong,
    Tests,
    Try,
}

pub type Row = (Role, &'static str, &'static str, &'static str);

/// Each role's language, word and attributes. Those that end in `=` take a value, and those in `?` may. `ts` has the
/// roles of `js`, and `*` is any language that has a runner.
#[rustfmt::skip]
pub const ROLES: [Row; 26] = [
    (Role::Run, "js", "run", "title= use= file= throws seed= varies timeout= predict blanks= decoys= order continue? fresh name= dom"),
    (Role::Command, "*", "run", "title= file= throws varies timeout="),
    (Role::Check, "ts", "check", "title= use= file= continue? fresh name="),
    (Role::Setup, "js", "setup", "name= use= file="),
    (Role::Exercise, "js", "exercise", "title= use= file= throws seed= timeout= becomes= dom"),
    (Role::Play, "js", "play", "title= use= file= timeout="),
    (Role::Widget, "js", "widget", "title= use= file="),
    (Role::Bot, "js", "bot", "against= seed= games= title= use= file= throws timeout="),
    (Role::Reference, "js", "reference", "file="),
    (Role::Parity, "js", "parity", "parity= cases= file="),
    (Role::Replay, "js", "replay", "file="),
    (Role::Solution, "js", "solution", "file="),
    (Role::Wrong, "js", "wrong", "title= file= throws"),
    (Role::Tests, "js", "tests", "file="),
    (Role::Run, "html", "run", "title= use= file= throws seed= varies timeout="),
    (Role::Exercise, "html", "exercise", "title= use= file= throws seed= timeout="),
    (Role::Part, "js", "part", "title= file="),
    (Role::Part, "css", "part", "title= file="),
    (Role::Actions, "js", "actions", "file="),
    (Role::Solution, "html", "solution", "file="),
    (Role::Solution, "css", "solution", "file="),
    (Role::Wrong, "html", "wrong", "title= file= throws"),
    (Role::Wrong, "css", "wrong", "title= file= throws"),
    (Role::Try, "diff", "try", "title= file= same diverges throws timeout="),
    (Role::Output, "", "output", ""),
    (Role::Input, "", "input", "file="),
];

impl Role {
    /// As it is written, such as `js run`.
    pub fn name(self) -> String {
        ROLES.iter().find(|(role, ..)| *role == self).map_or_else(String::new, name_of)
    }
}

pub fn name_of((_, language, word, _): &Row) -> String {
    format!("{language} {word}").trim_matches([' ', '*']).to_owned()
}
