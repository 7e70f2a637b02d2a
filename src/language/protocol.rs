//! What passes between the harness and a driver, in native-endian 32-bit words.
//!
//! A request is the number of cases, whether to reply after each one, the number of words, and
//! the words. A reply is [`MAGIC`] plus a tag, a count, the number of bytes, and the bytes. Drivers
//! never see an expected answer.
//!
//! A request to run a whole program again has no words, or one. That is then the program's only
//! command-line argument, as an unsigned decimal number.
//!
//! A copy with counters is told how many it has in `DPJUDGE_BLOCKS`, and the most that one may reach
//! in `DPJUDGE_MOST_STEPS`. It sends them before each reply that ends a case, and sets them to 0.

use crate::common::error::Result;
use crate::common::fault::{Fault, FaultKind};
use crate::common::phrase::clipped;
use crate::sandbox::{Allowance, Ending, Process};

const MAGIC: u32 = 0x4450_4a00;
/// In one request to a copy with counters.
pub const MOST_COUNTED_CASES: usize = 64;
const HEADER_BYTES: usize = 12;
const MOST_MESSAGE_CHARS: usize = 2_000;

#[derive(Debug, PartialEq)]
pub enum Reply {
    /// Tag 0: the submission is loaded.
    Ready,
    /// Tag 1: this many answers. From a compiler, the build.
    Answers(usize, Vec<u8>),
    /// Tags 2 to 5: a malformed answer, an error, a stack overflow or a lack of memory. The count
    /// is the line in the user's file, or 0.
    Fault(Fault),
    /// Tag 6: the source does not compile or link.
    Rejected(String),
    /// Tag 7: a whole program ended, with the count as its status.
    Exited(i32),
    /// Tag 8, before all else: the runtime works, and the submission's own time begins.
    Started,
    /// Tag 9: this runtime cannot run the submission, through no fault of its author.
    Unable(String),
    /// Tag 10: a word for each counter. [`next_reply`] puts these aside.
    Counts(Vec<u8>),
}

pub fn write_request(outbox: &mut Vec<u8>, cases: usize, one_by_one: bool, words: &[i32]) {
    outbox.extend(
        [cases as i32, one_by_one.into(), words.len() as i32]
            .into_iter()
            .flat_map(i32::to_ne_bytes),
    );
    outbox.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
}

pub fn words(bytes: &[u8]) -> Vec<i32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| i32::from_ne_bytes(word))
        .collect()
}

pub fn garbled() -> Fault {
    Fault::new(
        FaultKind::Crash,
        "wrote garbage to the channel that carries answers",
    )
}

/// Takes the first reply off the front of `inbox`, if all of it is there.
pub fn take_reply(inbox: &mut &[u8]) -> Option<Reply> {
    let [tag, count, len] = words(inbox.get(..HEADER_BYTES)?)[..] else {
        return None;
    };
    let tag = (tag as u32).wrapping_sub(MAGIC);
    let (Ok(len), 0..=10) = (usize::try_from(len), tag) else {
        return Some(Reply::Fault(garbled()));
    };
    let payload = &inbox.split_off(..HEADER_BYTES + len)?[HEADER_BYTES..];
    let message = || clipped(String::from_utf8_lossy(payload).trim(), MOST_MESSAGE_CHARS);
    let fault = |kind| {
        Reply::Fault(Fault::at_line(
            kind,
            usize::try_from(count).ok().filter(|&line| line > 0),
            &message(),
        ))
    };
    Some(match tag {
        0 => Reply::Ready,
        1 => Reply::Answers(count as u32 as usize, payload.to_vec()),
        2 => fault(FaultKind::Malformed),
        3 => fault(FaultKind::Crash),
        4 => fault(FaultKind::StackOverflow),
        5 => fault(FaultKind::Memory),
        6 => Reply::Rejected(message()),
        7 => Reply::Exited(count),
        8 => Reply::Started,
        9 => Reply::Unable(message()),
        _ => Reply::Counts(payload.to_vec()),
    })
}

/// The next reply from `process`, or else how it ended.
pub fn next_reply(process: &mut Process, allowance: Allowance) -> Result<Result<Reply, Ending>> {
    loop {
        let inbox = process.replies();
        let mut unread = &inbox[..];
        if let Some(reply) = take_reply(&mut unread) {
            let used = inbox.len() - unread.len();
            inbox.drain(..used);
            match (reply, &mut process.asides) {
                (Reply::Counts(counts), Some(asides)) if asides.len() <= MOST_COUNTED_CASES => {
                    asides.push(counts)
                }
                (reply, _) => return Ok(Ok(reply)),
            }
        } else if let Some(ending) = process.wait(allowance)? {
            return Ok(Err(ending));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(tag: u32, count: i32, payload: &[u8]) -> Vec<u8> {
        [
            &[(MAGIC + tag) as i32, count, payload.len() as i32]
                .map(i32::to_ne_bytes)
                .concat(),
            payload,
        ]
        .concat()
    }

    #[test]
    fn a_reply_is_taken_only_when_all_of_it_is_there() {
        let bytes = [frame(1, 1, &7_i32.to_ne_bytes()), frame(3, 12, b" oops\n")].concat();
        for cut in [0, HEADER_BYTES - 1, HEADER_BYTES + 3] {
            let mut inbox = &bytes[..cut];
            assert_eq!((take_reply(&mut inbox), inbox.len()), (None, cut));
        }
        let mut inbox = &bytes[..];
        assert_eq!(
            take_reply(&mut inbox),
            Some(Reply::Answers(1, 7_i32.to_ne_bytes().into()))
        );
        assert_eq!(
            take_reply(&mut inbox),
            Some(Reply::Fault(Fault::new(FaultKind::Crash, "line 12: oops")))
        );
        assert!(inbox.is_empty());
    }

    #[test]
    fn anything_else_is_garbage() {
        let negative_length = [MAGIC as i32, 0, -1].map(i32::to_ne_bytes).concat();
        for bytes in [b"hello, world".to_vec(), frame(11, 0, b""), negative_length] {
            assert_eq!(take_reply(&mut &bytes[..]), Some(Reply::Fault(garbled())));
        }
    }

    #[test]
    fn a_request_is_its_header_and_then_its_words() {
        let mut outbox = Vec::new();
        write_request(&mut outbox, 2, true, &[5, -6, 7]);
        assert_eq!(words(&outbox), [2, 1, 3, 5, -6, 7]);
    }
}
