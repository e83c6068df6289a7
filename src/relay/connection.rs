//! One browser's WebSocket, from its first frame to its end. Only this task ever waits for that browser.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, close_code};
use futures_util::SinkExt;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::Relay;
use super::callers::Address;
use super::limits::{BYTES_PER_MESSAGE, Budget, MESSAGES, SILENCE};
use super::rooms::Seat;
use super::wire::{Frame, News, Refusal, Request};

const BEAT: Duration = Duration::from_secs(1);

/// After this many messages a sender lets the receivers take them, so that a burst overflows nobody who reads quickly.
const TURN: usize = 16;

/// Closing a socket that has unread data resets it, which could wipe out a refusal that is on its way.
const FAREWELL: Duration = Duration::from_secs(1);

/// Why a connection ends.
enum End {
    /// The browser said goodbye.
    Left,
    /// The member may come back on another connection.
    Lost,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub async fn serve(mut socket: WebSocket, relay: Arc<Relay>, address: Address, shard: Option<char>) {
    let counted = relay.callers.lock().unwrap().connect(address, Instant::now());
    let end = match counted {
        Ok(()) => visit(&mut socket, &relay, address, shard).await,
        Err(refusal) => refusal.into(),
    };
    if let End::Refused(reason) = end {
        let _ = send(&mut socket, [News::Refused { reason }.frame().into()]).await;
    }
    let _ = send(&mut socket, [Message::Close(None)]).await;
    sleep(FAREWELL).await;
    if counted.is_ok() {
        relay.callers.lock().unwrap().disconnect(address, Instant::now());
    }
}

async fn visit(socket: &mut WebSocket, relay: &Relay, address: Address, shard: Option<char>) -> End {
    let first = timeout(SILENCE, socket.recv()).await.unwrap_or_default();
    let mut seat = match received(first).and_then(|first| take_seat(relay, &first, address, shard)) {
        Ok(seat) => seat,
        Err(end) => return end,
    };
    let Err(end) = converse(socket, relay, &mut seat).await;
    let mut rooms = relay.rooms.lock().unwrap();
    match end {
        End::Lost => rooms.suspend(&seat, Instant::now()),
        End::Left | End::Refused(_) => rooms.leave(&seat, Instant::now()),
    }
    end
}

fn take_seat(relay: &Relay, first: &Message, address: Address, shard: Option<char>) -> Result<Seat, End> {
    let Message::Text(first) = first else { return Err(Refusal::BadMessage.into()) };
    let (mut rooms, now) = (relay.rooms.lock().unwrap(), Instant::now());
    Ok(match Frame::parse(first)? {
        Frame::Request(Request::Open { game, name }) => rooms.open(game, name, shard, address, now),
        Frame::Request(Request::Join { game, name, code }) => {
            relay.callers.lock().unwrap().attempt(address, now, || rooms.join(&game, name, code, now))
        }
        Frame::Request(Request::Resume { code, key }) => rooms.resume(code, &key, now),
        _ => Err(Refusal::BadMessage),
    }?)
}

async fn converse(
    socket: &mut WebSocket,
    relay: &Relay,
    seat: &mut Seat,
) -> Result<std::convert::Infallible, End> {
    let mut heard = Instant::now();
    let mut budget = Budget::new(MESSAGES, heard);
    let mut passed = 0;
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    beats.reset();
    loop {
        tokio::select! {
            frames = seat.outgoing.take() => send(socket, frames.ok_or(End::Lost)?.map(Message::from)).await?,
            message = socket.recv() => {
                heard = Instant::now();
                passed += obey(relay, seat, &received(message)?, &mut budget, heard)?;
                if passed >= TURN {
                    passed = 0;
                    tokio::task::yield_now().await;
                }
            }
            _ = beats.tick() => {
                if heard.elapsed() > SILENCE {
                    return Err(End::Lost);
                }
                // A browser answers a ping even while its page's timers sleep, but shows its page only the beat.
                send(socket, [Message::Ping(Default::default()), News::Beat.frame().into()]).await?;
            }
        }
    }
}

/// Gives the number of messages that it counted as.
fn obey(
    relay: &Relay,
    seat: &Seat,
    message: &Message,
    budget: &mut Budget,
    now: Instant,
) -> Result<usize, Refusal> {
    let frame = match message {
        Message::Text(frame) => Some(frame.as_str()),
        Message::Binary(_) => return Err(Refusal::BadMessage),
        _ => None,
    };
    let count = frame.map_or(1, |frame| frame.len().div_ceil(BYTES_PER_MESSAGE));
    if !budget.spend(count, now) {
        return Err(Refusal::TooFast);
    }
    let mut rooms = relay.rooms.lock().unwrap();
    match frame.map(Frame::parse).transpose()? {
        Some(Frame::Message { to, text }) => rooms.pass(seat, to, text, now),
        // Everyone is told of a new name, so it costs as much as many messages.
        Some(Frame::Request(Request::Rename { name })) if budget.spend(100, now) => {
            rooms.rename(seat, name, now)
        }
        Some(Frame::Request(Request::Rename { .. })) => return Err(Refusal::TooFast),
        Some(Frame::Request(_)) => return Err(Refusal::BadMessage),
        None => {}
    }
    Ok(count)
}

/// A message, unless what came ends the connection.
fn received(message: Option<Result<Message, axum::Error>>) -> Result<Message, End> {
    let is_too_large = |error: &axum::Error| {
        matches!(
            error.source().and_then(|source| source.downcast_ref()),
            Some(tungstenite::Error::Capacity(_))
        )
    };
    match message {
        Some(Ok(Message::Close(Some(frame))))
            if [close_code::NORMAL, close_code::AWAY].contains(&frame.code) =>
        {
            Err(End::Left)
        }
        Some(Err(error)) if is_too_large(&error) => Err(Refusal::TooLarge.into()),
        None | Some(Ok(Message::Close(_)) | Err(_)) => Err(End::Lost),
        Some(Ok(message)) => Ok(message),
    }
}

/// Sends them in one write, so that a relay that has fallen behind needs less time for each.
async fn send(socket: &mut WebSocket, messages: impl IntoIterator<Item = Message>) -> Result<(), End> {
    let write = async {
        for message in messages {
            socket.feed(message).await?;
        }
        socket.flush().await
    };
    timeout(SILENCE, write).await.ok().and_then(Result::ok).ok_or(End::Lost)
}
