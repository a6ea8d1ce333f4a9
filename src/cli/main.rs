//! The console program's commands. Results go to standard output, and everything else to standard error.

mod arguments;
mod book;
mod coach_checks;
mod coaching;
mod diagram;
mod explorer;
mod failure;
mod hub;
mod lab_files;
mod ladder;
mod learning;
mod measure;
mod pieces;
mod players;
mod preparation;
mod proofs;
mod protocol;
mod puzzles;
mod records;
mod rules;
mod solve;
mod tables;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::Failure;

/// Checkers, its national games and Kōnane on the command line.
///
/// Exit status: 0 done, 1 the input had a fault, 2 a wrong call. LEAPSTONE_HOME replaces the settings and data folders.
#[derive(Parser)]
#[command(name = "leapstone-cli", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the legal moves, one on a line
    Moves(rules::Moves),
    /// Count the lines of play of a given length
    Perft(rules::Perft),
    /// Play through the engine protocol, on standard input and output
    Engine(protocol::Serve),
    /// Play International draughts through the Hub protocol, on standard input and output
    Hub,
    /// List the ladder's rungs, weakest first: number, rating and name
    Ladder(ladder::List),
    /// List the opening book's moves, best first: move and score
    Book(book::LookUp),
    /// Give a position's result with best play
    Solve(solve::Solve),
    /// Solve a Kōnane position over many runs, and write out its proof
    Prove(proofs::Prove),
    /// Check a proof, with nothing of the engine's but its move generator
    CheckProof(proofs::CheckProof),
    /// Play two engines against each other
    Match(measure::Match),
    /// List a file's games: number, plies, result and last position
    Games(records::Games),
    /// List the moves that a file's games play in a position: move, games, Black's wins, draws and White's wins
    Explore(explorer::Explore),
    /// Print a file's games as standard PDN in UTF-8, or as a web page or a worksheet
    Convert(records::Convert),
    /// Draw a position, as SVG or PNG
    Diagram(diagram::Draw),
    /// Print My games as `convert` would, the newest first
    MyGames(players::MyGames),
    /// List the named players: name, game, rating, games, lessons done and puzzles solved
    Players(players::Players),
    /// Write a player's games, progress and settings to one file
    Backup(players::BackUp),
    /// Merge a backup with what its player has here
    Restore(players::Restore),
    /// Grade each move of a game: ply, move, grade, a better move and the explanation
    Review(coaching::Review),
    /// Suggest a move, and say why
    Hint(coaching::Hint),
    /// List the puzzles: position, solution and difficulty
    Puzzles(puzzles::List),
    /// Look after the endgame tables of American checkers
    #[command(subcommand)]
    Tables(tables::TablesCommand),
    #[command(flatten)]
    Developer(DeveloperCommand),
}

#[derive(Subcommand)]
enum DeveloperCommand {
    /// Play the ladder's rungs, to measure their steps or their errors
    MeasureLadder(ladder::Measure),
    /// Search a fixed set of positions, and give the nodes and the speed
    Bench(measure::Bench),
    /// Time the explorer on a file
    MeasureExplorer(explorer::Measure),
    /// Time Study with a library and a repertoire
    MeasurePreparation(preparation::Measure),
    /// Test the coach's chances or causes on fresh games
    CheckCoach(coach_checks::CheckCoach),
    /// Play quick games to learn from
    SelfPlay(learning::SelfPlay),
    /// Fit a network to self-play games
    Train(learning::Train),
    /// Work on a Kōnane proof that is too large for one run, and keep its top
    ProvePieces(pieces::ProvePieces),
    /// Teach a network how large Kōnane's proofs are
    TrainGuide(pieces::TrainGuide),
    /// Make an opening book, or make one larger
    GrowBook(book::Grow),
    /// Say how long real games stay in a book
    MeasureBook(book::Measure),
    /// Find new puzzles in self-play, and print them for select-puzzles
    MinePuzzles(puzzles::Mine),
    /// Make one set of puzzles from several runs of mine-puzzles
    SelectPuzzles(puzzles::Select),
}

/// The command that was called. clap has one list of commands, so the developers' are hidden there and listed after it.
fn parse_command() -> Command {
    let list = DeveloperCommand::augment_subcommands(clap::Command::default());
    let list = list.disable_help_subcommand(true).help_template("{subcommands}").render_help();
    let parser =
        Arguments::command().after_help(format!("Commands that measure Leapstone or make its assets:\n{list}"));
    let parser = parser.mut_subcommands(|command| {
        let is_for_developers = DeveloperCommand::has_subcommand(command.get_name());
        command.hide(is_for_developers)
    });
    Command::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    let out = &mut std::io::stdout();
    let done = match parse_command() {
        Command::Moves(command) => command.run(out),
        Command::Perft(command) => command.run(out),
        Command::Engine(command) => command.run(),
        Command::Hub => hub::serve(),
        Command::Ladder(command) => command.run(out),
        Command::Book(command) => command.run(out),
        Command::Solve(command) => command.run(out),
        Command::Prove(command) => command.run(out),
        Command::CheckProof(command) => command.run(out),
        Command::Match(command) => command.run(out),
        Command::Games(command) => command.run(out),
        Command::Explore(command) => command.run(out),
        Command::Diagram(command) => command.run(),
        Command::Convert(command) => command.run(out),
        Command::MyGames(command) => command.run(out),
        Command::Players(command) => command.run(out),
        Command::Backup(command) => command.run(out),
        Command::Restore(command) => command.run(out),
        Command::Review(command) => command.run(out),
        Command::Hint(command) => command.run(out),
        Command::Puzzles(command) => command.run(out),
        Command::Tables(command) => command.run(out),
        Command::Developer(DeveloperCommand::MeasureLadder(command)) => command.run(out),
        Command::Developer(DeveloperCommand::Bench(command)) => command.run(out),
        Command::Developer(DeveloperCommand::MeasureExplorer(command)) => command.run(out),
        Command::Developer(DeveloperCommand::MeasurePreparation(command)) => command.run(out),
        Command::Developer(DeveloperCommand::CheckCoach(command)) => command.run(out),
        Command::Developer(DeveloperCommand::SelfPlay(command)) => command.run(),
        Command::Developer(DeveloperCommand::Train(command)) => command.run(),
        Command::Developer(DeveloperCommand::ProvePieces(command)) => command.run(out),
        Command::Developer(DeveloperCommand::TrainGuide(command)) => command.run(),
        Command::Developer(DeveloperCommand::GrowBook(command)) => command.run(),
        Command::Developer(DeveloperCommand::MeasureBook(command)) => command.run(out),
        Command::Developer(DeveloperCommand::MinePuzzles(command)) => command.run(out),
        Command::Developer(DeveloperCommand::SelectPuzzles(command)) => command.run(out),
    };
    done.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
