//! What passes between a mode and a worker.

use std::path::Path;

use rules::Stop;
use serde::{Deserialize, Serialize};

use super::Resources;
use super::requests::*;

/// Something to be done, with all that it takes to do it.
pub trait Request {
    type Answer;
    type Progress;

    /// `stop` is raised when the answer is no longer wanted, which may be before the work begins.
    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(Self::Progress)) -> Self::Answer;

    /// The user's file that the work reads. A worker with no storage of its own is sent a copy.
    fn file(&self) -> Option<&Path> {
        None
    }
}

/// A request that is in the list below.
pub trait Message: Request + Into<AnyRequest> {
    fn read(reply: AnyReply) -> Option<Reply<Self::Answer, Self::Progress>>;
}

#[derive(Serialize, Deserialize)]
pub enum Reply<Answer, Progress> {
    Progress(Progress),
    Answer(Answer),
}

/// The two kinds of request are two types, so that a program which runs only one kind has no code for the other.
pub enum AnyRequest {
    Computing(Computing),
    Storing(Storing),
}

pub enum AnyReply {
    Computing(ComputingReply),
    Storing(StoringReply),
}

impl AnyRequest {
    /// Sends any progress, and last the answer.
    pub fn run(self, resources: &mut Resources, stop: &Stop, send: &dyn Fn(AnyReply)) {
        match self {
            AnyRequest::Computing(request) => request.run(resources, stop, &|reply| send(AnyReply::Computing(reply))),
            AnyRequest::Storing(request) => request.run(resources, stop, &|reply| send(AnyReply::Storing(reply))),
        }
    }
}

macro_rules! messages {
    ($(#[$about:meta])* $kind:ident, $reply:ident: $($name:ident),* $(,)?) => {
        $(#[$about])*
        #[derive(Serialize, Deserialize)]
        pub enum $kind {
            $($name(Box<$name>)),*
        }

        #[derive(Serialize, Deserialize)]
        pub enum $reply {
            $($name(Box<Reply<<$name as Request>::Answer, <$name as Request>::Progress>>)),*
        }

        impl $kind {
            pub fn run(self, resources: &mut Resources, stop: &Stop, send: &dyn Fn($reply)) {
                match self {
                    $($kind::$name(request) => {
                        let send = |reply| send($reply::$name(Box::new(reply)));
                        send(Reply::Answer(request.run(resources, stop, &|progress| send(Reply::Progress(progress)))));
                    })*
                }
            }

            pub fn file(&self) -> Option<&Path> {
                match self {
                    $($kind::$name(request) => request.file()),*
                }
            }
        }

        $(impl From<$name> for AnyRequest {
            fn from(request: $name) -> AnyRequest {
                AnyRequest::$kind($kind::$name(Box::new(request)))
            }
        }

        impl Message for $name {
            fn read(reply: AnyReply) -> Option<Reply<Self::Answer, Self::Progress>> {
                if let AnyReply::$kind($reply::$name(reply)) = reply { Some(*reply) } else { None }
            }
        })*
    };
}

messages! {
    /// Work that can take long. It may run in another process, so nobody may block for it.
    Computing, ComputingReply:
    TakeTurn, Analyse, PrepareTables, BuildTables, ReleaseEngine,
    Advise, ReviewGame, JudgeMove, JudgeAttempt, HintAtExercise, FindEnding, PoseProblem,
    ReadFile, OpenGames, ReadPasted, IndexGames, ExportGames, ReviewFile,
    ReadVolume, CheckMoves,
    PrintGames,
}

messages! {
    /// Brief work on the storage, which runs wherever that is.
    Storing, StoringReply:
    ReadFolder, WriteFile, OpenPlayer, ClosePlayer, Save, ListGames, ListReviews, ListPlayers, BackUp, Restore,
    CountScore,
    ReadPreparation, FindAnalysis, CopyToLibrary,
    ReadClub, SurveyClass, SaveClassTable,
}
