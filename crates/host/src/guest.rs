//! A socket's way to the hall. It has one request there at a time, so no client can fill the hall's queue.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

use tokio::sync::mpsc;

use crate::allowance::Allowance;
use crate::messages::{Code, Fault, Request};

/// The longest message that a client needs, with a start on the largest board, is a third of this.
pub const MOST_MESSAGE_BYTES: usize = 2048;
/// A client that falls this far behind is dropped. It gets the whole game when it comes back.
const MOST_UNSENT: usize = 64;
/// A client that is refused for its rate this often is dropped.
const MOST_EXCESSES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GuestId(u64);

/// What the hall hears of its guests.
pub(crate) enum Event {
    Came { guest: GuestId, address: IpAddr, outbox: mpsc::Sender<Reply> },
    Asked(Asked),
    Left(GuestId),
}

pub(crate) struct Asked {
    pub guest: GuestId,
    pub request: Request,
    /// A move is timed as it arrives, however long it then waits for the hall.
    pub at: Instant,
}

pub(crate) enum Reply {
    Message(String),
    /// All of the answer to a request has been given.
    Done,
}

/// Lets guests into a hall, from any thread.
#[derive(Debug)]
pub struct Door {
    hall: Sender<Event>,
    socket_rate: u32,
    entered: AtomicU64,
}

impl Door {
    pub(crate) fn new(hall: Sender<Event>, socket_rate: u32) -> Self {
        Self { hall, socket_rate, entered: AtomicU64::new(0) }
    }

    pub fn enter(&self, address: IpAddr) -> Guest {
        let (outbox, replies) = mpsc::channel(MOST_UNSENT);
        let guest = Guest {
            id: GuestId(self.entered.fetch_add(1, Ordering::Relaxed)),
            hall: self.hall.clone(),
            replies,
            rate: Allowance::per_second(self.socket_rate, Instant::now()),
            excesses: 0,
            is_waiting: false,
        };
        guest.tell_hall(Event::Came { guest: guest.id, address, outbox });
        guest
    }
}

/// A client should be dropped: it floods the hall or does not read, or the hall has closed.
#[derive(Debug)]
pub struct Dismissed;

/// One client of the hall, until it is dropped.
pub struct Guest {
    id: GuestId,
    hall: Sender<Event>,
    replies: mpsc::Receiver<Reply>,
    rate: Allowance,
    excesses: u32,
    is_waiting: bool,
}

impl Guest {
    /// Whether the last request is still being answered. The next must wait for that.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Takes a client's message, and gives its answer if that does not need the hall.
    pub fn ask(&mut self, text: &str) -> Result<Option<String>, Dismissed> {
        debug_assert!(!self.is_waiting, "one request at a time");
        if !self.count_frame()? {
            return Ok(Some(Fault::new(Code::Rate, "too many messages; slow down").to_json()));
        }
        Ok(match Request::parse(text) {
            Err(fault) => Some(fault.to_json()),
            Ok(Request::Ping) => Some(r#"{"type":"pong"}"#.into()),
            Ok(request) => {
                self.is_waiting = true;
                self.tell_hall(Event::Asked(Asked { guest: self.id, request, at: Instant::now() }));
                None
            }
        })
    }

    /// Counts a frame of any kind, and says whether it is within the rate.
    pub fn count_frame(&mut self) -> Result<bool, Dismissed> {
        let is_allowed = self.rate.take(Instant::now());
        self.excesses += u32::from(!is_allowed);
        if self.excesses > MOST_EXCESSES { Err(Dismissed) } else { Ok(is_allowed) }
    }

    /// Waits for the hall's next word, which is a message to send, or none when a request has been answered in full.
    /// It is safe to cancel.
    pub async fn hear(&mut self) -> Result<Option<String>, Dismissed> {
        match self.replies.recv().await.ok_or(Dismissed)? {
            Reply::Message(text) => Ok(Some(text)),
            Reply::Done => {
                self.is_waiting = false;
                Ok(None)
            }
        }
    }

    /// A hall that has closed shows in [`hear`](Self::hear).
    fn tell_hall(&self, event: Event) {
        self.hall.send(event).ok();
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.tell_hall(Event::Left(self.id));
    }
}
