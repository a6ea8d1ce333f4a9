//! Another program, asked for moves through the engine protocol. Whatever it does, no request waits for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rules::moves::join;
use rules::{History, Move};

// These two bound the memory that a program can take by writing without end.
const LONGEST_LINE: u64 = 64 * 1024;
const MOST_UNREAD_LINES: usize = 256;
/// The slowest search that `go nodes` is given time for.
const SLOWEST_NODES_PER_SECOND: u64 = 100_000;

/// What `go` allows for a move.
#[derive(Clone, Copy, Debug)]
pub enum MoveLimit {
    /// A bare `go`.
    EnginesOwn,
    Time(Duration),
    Nodes(u64),
}

#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    pub limit: MoveLimit,
    /// How late an answer may be before the program is taken to have hung.
    pub timeout: Duration,
}

pub(super) struct Program {
    child: Child,
    requests: Sender<String>,
    lines: Receiver<String>,
    control: TimeControl,
    /// The nodes that it says it has searched, and the time up to when it said so.
    pub effort: (u64, Duration),
}

/// Splits at spaces, except between double quotes. Backslashes are left alone, for Windows paths.
fn words_of(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(|(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// `None` at the end of the output. A line that is too long comes in pieces.
fn read_line(output: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let length = output.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).trim_end().to_owned())
}

impl Program {
    pub fn start(command: &str, control: TimeControl) -> io::Result<Program> {
        let words = words_of(command);
        let (name, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut child = Command::new(name).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((requests, unsent), (heard, lines)) = (mpsc::channel(), mpsc::sync_channel(MOST_UNREAD_LINES));
        let program = Program { child, requests, lines, control, effort: (0, Duration::ZERO) };
        // Each pipe has a thread, since either blocks for as long as the program neglects it.
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|request| input.write_all(request.as_bytes())))?;
        let mut output = BufReader::new(output);
        thread::Builder::new()
            .spawn(move || std::iter::from_fn(|| read_line(&mut output)).try_for_each(|line| heard.send(line)))?;
        Ok(program)
    }

    pub fn start_game(&mut self) -> io::Result<()> {
        self.ask("newgame\nisready\n".into(), "readyok", Duration::ZERO).map(drop)
    }

    pub fn best_move(&mut self, game: &History) -> io::Result<Move> {
        let moves = if game.moves().is_empty() { String::new() } else { format!(" moves {}", join(game.moves())) };
        let (go, thinking) = match self.control.limit {
            MoveLimit::EnginesOwn => ("go".into(), Duration::ZERO),
            MoveLimit::Time(time) => (format!("go movetime {}", time.as_millis()), time),
            MoveLimit::Nodes(nodes) => {
                (format!("go nodes {nodes}"), Duration::from_secs(nodes / SLOWEST_NODES_PER_SECOND))
            }
        };
        let answer = self.ask(format!("position fen {}{moves}\n{go}\n", game.start()), "bestmove", thinking)?;
        game.position()
            .parse_move(&answer)
            .map_err(|fault| io::Error::other(format!("{fault}, in {}", game.position())))
    }

    /// Sends the request, and returns the rest of the first line that starts with `answer`. Other lines do not put
    /// off the deadline.
    fn ask(&mut self, request: String, answer: &str, thinking: Duration) -> io::Result<String> {
        let (started, allowed) = (Instant::now(), thinking.saturating_add(self.control.timeout));
        let mut effort = (0, Duration::ZERO);
        // A program that has closed its input shows it by ending, or by not answering.
        let _ = self.requests.send(request);
        loop {
            let left = allowed.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line = left.and_then(|left| self.lines.recv_timeout(left)).map_err(|fault| {
                io::Error::other(match fault {
                    RecvTimeoutError::Timeout => format!("it did not say \"{answer}\" within {allowed:?}"),
                    RecvTimeoutError::Disconnected => format!("it ended without saying \"{answer}\""),
                })
            })?;
            if let Some(rest) = line.strip_prefix(answer) {
                self.effort = (self.effort.0.saturating_add(effort.0), self.effort.1 + effort.1);
                return Ok(rest.trim().to_owned());
            } else if line.starts_with("error") {
                return Err(io::Error::other(format!("it said \"{line}\"")));
            }
            let nodes = line.split_whitespace().skip_while(|word| *word != "nodes").nth(1).and_then(|n| n.parse().ok());
            effort = nodes.map_or(effort, |nodes| (nodes, started.elapsed()));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // It has nothing to save, and may be past listening.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
