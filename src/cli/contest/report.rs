//! The tables that the contest commands end with.

use contest::{Record, TABLE_SIZE, average};

use crate::cli::print;
use crate::contest::{Arrival, Row};

/// Wins, fields and moves of two bots, and why either was disqualified.
pub fn print_series(names: &[String; 2], records: &[Record]) {
    let wins = |winner| records.iter().filter(|record| record.winner() == winner).count();
    let fields = average(records.iter().map(|record| record.fields));
    let moves = average(records.iter().map(|record| record.turns));
    let row = |bot: usize| {
        [names[bot].clone(), wins(Some(bot)).to_string(), fields[bot].to_string(), moves[bot].to_string()]
    };
    print_columns(["Bot", "Wins", "Fields", "Moves"], &[0], [0, 1].map(row));
    let (games, draws) = (print::count(records.len(), "game"), print::count(wins(None), "draw"));
    print::out(&format!("\n{games}, {draws}. Fields and moves are those of an average game.\n"));
    for (bot, name) in names.iter().enumerate() {
        let faults = records.iter().filter_map(|record| Some((record.seed, record.fault.as_ref()?)));
        let faults: Vec<_> = faults.filter(|(_, fault)| fault.player == bot).collect();
        if let Some((seed, fault)) = faults.first() {
            let games = print::count(faults.len(), "game");
            print_line(&format!("{name} was disqualified in {games}. With seed {seed} it {fault}"));
        }
    }
}

/// The Top 30.
pub fn print_table(table: &[Row]) {
    let row = |(row, place): (&Row, usize)| {
        let Row { name, author, points, wins, fields, .. } = row;
        [
            place.to_string(),
            name.clone(),
            points.to_string(),
            wins.to_string(),
            fields.to_string(),
            author.clone(),
        ]
    };
    print_columns(
        ["#", "Bot", "Points", "Wins", "Fields", "Author"],
        &[1, 5],
        table.iter().zip(1..).map(row),
    );
}

/// Says where a challenger ended up.
pub fn announce(Arrival { place, row }: &Arrival) {
    if let Some(reason) = row.reason.as_ref().filter(|_| row.expelled) {
        return print::status(
            "Ranked",
            &format!("{}: out, because it {reason}, also against the sparring bot", row.name),
        );
    }
    let place = place.map_or(format!("outside the Top {TABLE_SIZE}"), |place| format!("place {place}"));
    let fault = row.reason.as_ref().map(|reason| {
        format!(
            "; disqualified in {}, first because it {reason}",
            print::count(row.disqualified as usize, "game")
        )
    });
    let points = print::count(row.points, "point");
    print::status(
        "Ranked",
        &format!("{}: {place} with {points}{}", row.name, fault.unwrap_or_default().replace('\n', " ")),
    );
}

/// Columns of numbers are set to the right, and those in `words` to the left.
fn print_columns<const N: usize>(
    head: [&str; N],
    words: &[usize],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    let rows: Vec<_> = [head.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        let cell = |(column, text): (usize, &String)| match words.contains(&column) {
            true => format!("{text:<0$}", width(column)),
            false => format!("{text:>0$}", width(column)),
        };
        print_line(row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end());
    }
}

/// Prints a line that holds a stranger's text.
fn print_line(text: &str) {
    print::out(&format!("{}\n", print::harmless(&text.replace('\n', " "))));
}
