//! `js bot` blocks. QuickJS plays the games, and the engines that settle any program then confirm each bot's moves.

use contest::{Pace, Record, average};
use rayon::prelude::*;

use super::{Answer, Check, Checker, Findings, Verdict, companions};
use crate::course::{Block, Bot, Program, Rival};
use crate::diagnostic::Diagnostic;
use crate::run::duel::{Duel, Rehearsal};
use crate::run::{Chance, Job, Standing};
use crate::verify::Output;
use crate::verify::explain::Blame;
use crate::verify::output::{self, Printed, Printer};

/// What the block's own bot is called in its output.
const YOU: &str = "you";

impl Check for Bot {
    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        _: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        let series = Series { checker, rival: &self.rival };
        let outputs = output::judge(&series, &block.program, &self.versions, findings)?;
        let fields: Vec<_> = series.play(&block.program).ok()?.iter().map(|record| record.fields).collect();
        let results = format!("const fields = {fields:?}, average = {:?};", average(fields.iter().copied()));
        companions::check_values_after(checker, results, &block.values, findings);
        Some(Verdict { outputs, ..Verdict::default() })
    }
}

/// The games of a block.
struct Series<'a> {
    checker: &'a Checker,
    rival: &'a Rival,
}

impl Printer for Series<'_> {
    fn print(&self, _: usize, program: &Program) -> Result<Printed, Diagnostic> {
        let records = self.play(program)?;
        if program.conditions.throws && records.iter().all(|record| record.fault.is_none()) {
            return Err(program.fence.span.error("this block says `throws`, but no bot is disqualified"));
        }
        let standing = self.rehearse(program, &records)?;
        let output =
            Output { text: report(&records, [YOU, &self.rival.name]), standing, ..Output::default() };
        Ok(Printed { output, uncaught: None, is_claimed: false })
    }
}

impl Series<'_> {
    fn bots<'a>(&'a self, program: &'a Program) -> [&'a str; 2] {
        [&program.artifact.entry.code, &self.rival.code]
    }

    fn play(&self, program: &Program) -> Result<Vec<Record>, Diagnostic> {
        let (Rival { name, seed, games, .. }, bots) = (self.rival, self.bots(program));
        let play = |game| {
            let seed = seed.wrapping_add(game);
            self.checker.remember(("duel", bots, seed, program.conditions.throws), |_| {
                let record = self.checker.duels.play(Duel { bots, seed, pace: Pace::Alternate });
                check_conduct(program, record.map_err(|problem| program.fence.span.error(problem))?, name)
            })
        };
        (0..*games).into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect()
    }

    /// Tells each bot the same again in an ordinary job, and makes sure that it moves as it did.
    fn rehearse(&self, program: &Program, records: &[Record]) -> Result<Standing, Diagnostic> {
        let (Self { checker, .. }, at) = (self, &program.fence.span);
        let parts = records.iter().flat_map(|record| [0, 1].map(|player| (record, player)));
        let rehearse = |(record, player)| {
            let Rehearsal { artifact, expected } = Rehearsal::new(record, player, self.bots(program)[player]);
            (Job { artifact, chance: Chance::Seed(0), throws: false, ..checker.job(program) }, expected)
        };
        let (jobs, expected): (Vec<_>, Vec<_>) = parts.map(rehearse).unzip();
        let mut standing = Standing::default();
        for (answer, expected) in checker.answer(jobs).iter().zip(expected) {
            let (settled, blame) = (answer.program(at)?, Blame::program(&answer.job, at));
            settled.part.failure.as_ref().map_or(Ok(()), |failure| Err(blame.failure(failure)))?;
            standing.needs_node |= settled.standing.needs_node;
            standing.engine_defined |= settled.standing.engine_defined;
            let in_node = checker.also_in_node.then(|| checker.runner.run_in_node(&answer.job));
            let in_node = in_node.transpose().map_err(|halt| blame.halt(&halt))?;
            if in_node.iter().chain([&settled.part]).any(|part| part.output.trim_end() != expected) {
                let error =
                    at.error("a bot in this game moves differently from one JavaScript engine to another");
                return Err(error.hint("look for a sort with a random comparator, a locale, or the last digits of `Math` functions"));
            }
        }
        Ok(standing)
    }
}

/// With `throws`, a bot may be disqualified for breaking a rule. None may ever pass a limit.
fn check_conduct(program: &Program, record: Record, rival: &str) -> Result<Record, Diagnostic> {
    let Some(fault) = record.fault.as_ref().filter(|fault| fault.is_limit() || !program.conditions.throws)
    else {
        return Ok(record);
    };
    let who = if fault.player == 0 { "this bot".into() } else { format!("its opponent `{rival}`") };
    let error = program.fence.span.error(format!("with seed {}, {who} {fault}", record.seed));
    let hint = "if the lesson is about this disqualification, add `throws` to the block";
    Err(if fault.is_limit() { error } else { error.hint(hint) })
}

/// The block's output. `site/contest/block.ts` prints the same in the page.
fn report(records: &[Record], names: [&str; 2]) -> String {
    let both = |[a, b]: [u32; 2]| format!("{} {a}, {} {b}", names[0], names[1]);
    let line = |record: &Record| {
        let fault = record.fault.as_ref();
        let fault = fault.map(|fault| format!(" (disqualified: {} {})", names[fault.player], fault.reason));
        format!("seed {}: {}{}", record.seed, both(record.fields), fault.unwrap_or_default())
    };
    let mut lines: Vec<_> = records.iter().map(line).collect();
    if records.len() > 1 {
        lines.push(format!("average: {}", both(average(records.iter().map(|record| record.fields)))));
    }
    lines.join("\n")
}
