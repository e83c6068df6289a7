//! The child process that plays games, one at a time.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use contest::{Fault, MOVE_LIMIT, Record, Referee, SIZE, Setup, reason};
use cpu_time::ProcessTime;

use super::bot::{self, Bot};
use super::stopwatch::Stopwatch;
use super::{Duel, Request};
use crate::process::pipe;
use crate::run::Question;
use crate::run::pool::Reply;

const POLL: Duration = Duration::from_millis(50);

/// Serves requests until standard input closes.
pub fn serve_duels() -> ! {
    std::panic::set_hook(Box::new(|_| std::process::exit(1)));
    pipe::serve(|| {
        loop {
            let Request { duel, is_traced } =
                serde_json::from_str(&pipe::receive()).expect("requests are JSON");
            pipe::send(&Reply::Done(play(&duel, is_traced)));
        }
    })
}

fn play(duel: &Duel<String>, is_traced: bool) -> Record {
    let referee = Mutex::new(Referee::new(duel.seed, duel.pace));
    thread::scope(|scope| {
        let (_playing, ended) = mpsc::channel();
        scope.spawn(|| stop_endless_moves(&referee, ended));
        take_turns(duel, is_traced, &referee);
    });
    referee.lock().unwrap().record().clone()
}

fn take_turns(duel: &Duel<String>, is_traced: bool, referee: &Mutex<Referee>) {
    let Setup { seeds, .. } = Setup::new(duel.seed, SIZE);
    let (first, second) = (bot::realm(), bot::realm());
    first.with(|first| {
        second.with(|second| {
            let first = Bot::seat(first, &duel.bots[0], seeds[0], duel.pace);
            let second = Bot::seat(second, &duel.bots[1], seeds[1], duel.pace);
            let mut stopwatch = Stopwatch::start();
            let mut turn = referee.lock().unwrap().turn();
            while let Some((player, done)) = turn {
                if is_traced {
                    pipe::send(&Reply::<()>::Ask(Question { call: player.to_string(), args: String::new() }));
                    pipe::receive();
                    stopwatch.lap();
                }
                let answer = if player == 0 { first.ask(done) } else { second.ask(done) };
                let thinking = stopwatch.lap();
                let mut referee = referee.lock().unwrap();
                match answer {
                    Ok((direction, waited)) => referee.answer(direction, thinking + waited),
                    Err((reason, detail)) => referee.disqualify(Fault { player, reason, detail }),
                }
                turn = referee.turn();
            }
        })
    })
}

/// Ends the process, and the game with it, when one move has used more processor time than it may.
/// An engine's interrupt would not do: it is not looked at during a long call of a built-in function.
fn stop_endless_moves(referee: &Mutex<Referee>, ended: Receiver<()>) {
    let mut seen = (usize::MAX, ProcessTime::now());
    while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        let mut referee = referee.lock().unwrap();
        let moves = referee.record().moves.len();
        if moves != seen.0 {
            seen = (moves, ProcessTime::now());
        } else if let Some((player, _)) = referee.turn().filter(|_| seen.1.elapsed() > MOVE_LIMIT) {
            referee.disqualify(Fault::new(player, reason::SLOW_MOVE));
            pipe::send_last(&Reply::Last(referee.record()));
        }
    }
}
