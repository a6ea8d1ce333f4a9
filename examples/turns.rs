//! Plays seeded games, and prints each turn as JSON: the bytes that a browser's worker would be sent, those that it must
//! send back, and what the turn cost here. `web/tests` gives the same turns to a real worker.
//!
//! The rungs take turns. With `--highest`, that rung makes every move.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use app::jobs::remote::{Link, OrderId, QueueId, Remote, Server};
use app::jobs::requests::{Decision, TakeTurn};
use app::jobs::{Processor, Resources, Runner, Worker};
use engine::{Rung, Tables};
use platform::{Clock, Memory};
use rules::{BoardSize, GameKind, History, Position, Removal, Rules, Stop};
use store::settings::Settings;

const PLIES: usize = 52;

struct Outbox(Sender<(OrderId, Vec<u8>)>);

impl Link for Outbox {
    fn send(&self, _: QueueId, order: OrderId, request: &[u8], _: Option<&Path>) {
        self.0.send((order, request.to_vec())).ok();
    }

    fn stop(&self, _: OrderId) {}

    fn release(&self, _: QueueId) {}

    fn ask_for_storage(&self) {}
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_highest = std::env::args().any(|argument| argument == "--highest");
    let resources = || Resources::new(Arc::new(Memory::default()), Clock::default(), Tables::in_memory());
    let ((outbox, requests), (inbox, answers)) = (channel(), channel());
    let remote = Remote::new(Arc::new(Outbox(outbox)), Arc::new(|| {}));
    let worker = Worker::new(remote.open_queue(resources()), Processor::default());
    let mut server = Server::new(resources(), move |news| _ = inbox.send(news.to_vec()));
    let counter = server.resources.engine().node_counter();

    let mut boards = Vec::from_iter(GameKind::MAIN.iter().map(|game| game.standard_rules()));
    if !is_highest {
        boards.push(Rules::Konane { size: BoardSize::new(14, 17)?, removal: Removal::Any });
    }
    for rules in boards {
        let mut game = History::new(Position::start(rules));
        let rungs = Rung::all(rules.game()).filter(|rung| !is_highest || rung.above().is_none());
        for (seed, rung) in (0..).zip(rungs.cycle().take(PLIES)) {
            let (opponent, size) = (rung.opponent(), (&Settings::default()).into());
            let job = worker.start(TakeTurn { game: game.clone(), opponent, seed, size, is_to_move: true });
            let ((order, request), started, counted) = (requests.recv()?, Instant::now(), counter.nodes());
            server.serve(&request, &Stop::new())?;
            let (seconds, nodes, answer) =
                (started.elapsed().as_secs_f64(), counter.nodes() - counted, answers.recv()?);
            let turn = serde_json::json!({
                "game": rules.game().title(), "rung": rung.number(), "request": request, "answer": answer,
                "nodes": nodes, "seconds": seconds,
            });
            println!("{turn}");
            remote.take_in(order, &answer);
            remote.end(order, None);
            let Decision::Move { chosen: Some(chosen), .. } = job.wait()? else { break };
            game.play(chosen)?;
        }
    }
    Ok(())
}
