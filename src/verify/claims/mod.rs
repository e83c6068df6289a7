//! Holds the claims in a program's comments against what its statements did.

mod matching;
mod mend;

use std::collections::{BTreeMap, HashMap};

use super::output::Uncaught;
use super::{Findings, Note, NoteKind};
use crate::compile::HTML;
use crate::compile::claims::Claim;
use crate::course::Program;
use crate::run::{Part, Sighting, Trace};
use matching::{Shown, holds};

/// The verdict on each claim of a program.
pub struct Claims<'a> {
    program: &'a Program,
    /// For each claim that does not hold, what is so instead.
    faults: Vec<Option<Fault>>,
    /// Whether they speak of all that the program prints.
    pub cover_output: bool,
}

enum Fault {
    NoStatement,
    NeverRuns,
    NeverFinishes,
    /// It prints nothing, and has no value.
    Silent,
    Shows(Vec<Shown>),
}

/// Some prints, by their index.
type Prints = BTreeMap<usize, Shown>;

impl<'a> Claims<'a> {
    pub fn judge(program: &'a Program, part: &Part, uncaught: Option<&Uncaught>) -> Self {
        let empty = Trace::default();
        let trace = part.trace.as_ref().unwrap_or(&empty);
        let mut runs = HashMap::<u32, Vec<_>>::new();
        trace.runs.iter().for_each(|run| runs.entry(run.0).or_default().push(run));
        let evidence = Evidence { trace, runs, uncaught };
        let mut covered = vec![false; trace.prints.len() + usize::from(uncaught.is_some())];
        let judge = |claim: &Claim| {
            let readings = match evidence.readings(claim) {
                Ok(readings) => readings,
                Err(fault) => return Some(fault),
            };
            let shown = |prints: &Prints| Vec::from_iter(prints.values().cloned());
            let held = readings.iter().find(|prints| holds(&claim.lines, &shown(prints)));
            let meant = held.unwrap_or(&readings[usize::from(claim.lines.len() > 1).min(readings.len() - 1)]);
            meant.keys().for_each(|&index| covered.get_mut(index).into_iter().for_each(|it| *it = true));
            held.is_none().then(|| Fault::Shows(shown(meant)))
        };
        let faults = program.claims.iter().map(judge).collect();
        Self { program, faults, cover_output: part.trace.is_some() && !covered.contains(&false) }
    }

    /// Counts them, and adds an error for each that is false.
    pub fn report(&self, findings: &mut Findings) {
        findings.summary.claims += self.faults.len();
        let false_ones = self
            .program
            .claims
            .iter()
            .zip(&self.faults)
            .filter_map(|(claim, fault)| Some((claim, fault.as_ref()?)));
        findings
            .diagnostics
            .extend(false_ones.map(|(claim, fault)| mend::explain(self.program, claim, fault)));
    }

    /// What the page marks.
    pub fn notes(&self) -> Vec<Note> {
        let Program { setup, artifact, .. } = self.program;
        let note = |(claim, fault): (&Claim, &Option<Fault>)| {
            let text = match fault {
                Some(Fault::Shows(shown)) => {
                    Vec::from_iter(shown.iter().map(|it| it.written('"'))).join("\n")
                }
                _ => String::new(),
            };
            let kind = if fault.is_some() { NoteKind::Broken } else { NoteKind::Claimed };
            let (file, start) = if claim.script > 0 { (Some(HTML), 0) } else { (None, setup.text.len()) };
            let line =
                artifact.source_of(claim.script).text[start..claim.whole.end].matches('\n').count() + 1;
            Note { file, line, kind, text }
        };
        self.program.claims.iter().zip(&self.faults).map(note).collect()
    }
}

/// What a run has to say on claims.
struct Evidence<'a> {
    trace: &'a Trace,
    /// By site.
    runs: HashMap<u32, Vec<&'a Sighting>>,
    uncaught: Option<&'a Uncaught>,
}

impl Evidence<'_> {
    /// What a claim may speak of: the first run of its statement, then all its runs, and perhaps more.
    fn readings(&self, claim: &Claim) -> Result<Vec<Prints>, Fault> {
        let site = claim.site.ok_or(Fault::NoStatement)?;
        let runs_of = |site| self.runs.get(&site).map_or(&[][..], |runs| runs);
        let (runs, inner) = (runs_of(site), runs_of(site + 1));
        let direct = self.prints(inner, true);
        if claim.marker.is_none() {
            let first = direct.iter().take(1).map(|(index, shown)| (*index, shown.clone())).collect();
            return if direct.is_empty() {
                Err(if inner.is_empty() { Fault::NeverRuns } else { Fault::Silent })
            } else {
                Ok(vec![first, direct])
            };
        }

        let unfinished = self.trace.unfinished.iter().rfind(|(other, _)| *other == site);
        if let (Some(&(_, from)), Some(uncaught)) = (unfinished, self.uncaught) {
            let mut prints =
                self.prints(&[&Sighting(site, from, self.trace.prints.len(), None, None)], false);
            let last =
                Shown { text: uncaught.text.clone(), uncaught: Some(uncaught.clone()), ..Shown::default() };
            prints.insert(self.trace.prints.len(), last);
            return Ok(vec![prints]);
        }
        let &&Sighting(_, _, _, is_string, ref value) =
            runs.first().ok_or(if unfinished.is_some() { Fault::NeverFinishes } else { Fault::NeverRuns })?;
        // While a statement waits, other code may print. That counts only if the statement has nothing else to show.
        let has_value = value.is_some() && (is_string == Some(true) || value.as_deref() != Some("undefined"));
        let mut all = if claim.awaits && has_value { Prints::new() } else { self.prints(runs, false) };
        all.extend(direct.clone());
        if all.is_empty() {
            let shown = Shown {
                text: value.clone().ok_or(Fault::Silent)?,
                is_string,
                is_value: true,
                ..Shown::default()
            };
            return Ok(vec![Prints::from([(usize::MAX, shown)])]);
        }
        let printing = runs.iter().filter(|run| run.1 < run.2);
        let first = match printing.clone().nth(1).and(printing.clone().next()) {
            Some(run) => all.range(run.1..run.2).map(|(index, shown)| (*index, shown.clone())).collect(),
            None => all.clone(),
        };
        // Some books print in several statements, and state all of that below the last.
        let end = all.keys().last().map_or(0, |last| last + 1);
        let start = end.checked_sub(claim.lines.len()).filter(|_| claim.lines.len() > all.len());
        let mut with_above = self.prints(&[&Sighting(site, start.unwrap_or(end), end, None, None)], false);
        with_above.extend(all.clone().into_iter().filter(|_| start.is_some()));
        Ok([first, all, direct, with_above].into_iter().filter(|prints| !prints.is_empty()).collect())
    }

    /// What these runs printed. A run that `knows` its print has its label and its type.
    fn prints(&self, runs: &[&Sighting], knows: bool) -> Prints {
        let mut prints = Prints::new();
        for &&Sighting(_, from, to, is_string, ref label) in runs {
            for (index, text) in self.trace.prints.iter().enumerate().take(to).skip(from) {
                let text = text.strip_suffix('\n').unwrap_or(text).to_owned();
                let shown = if knows {
                    Shown { text, is_string, label: label.clone(), ..Shown::default() }
                } else {
                    Shown { text, ..Shown::default() }
                };
                prints.entry(index).or_insert(shown);
            }
        }
        prints
    }
}
