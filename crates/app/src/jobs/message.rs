//! What passes between a mode and a worker.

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

macro_rules! messages {
    ($($name:ident),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyRequest {
            $($name(Box<$name>)),*
        }

        #[derive(Serialize, Deserialize)]
        pub enum AnyReply {
            $($name(Box<Reply<<$name as Request>::Answer, <$name as Request>::Progress>>)),*
        }

        impl AnyRequest {
            /// Sends any progress, and last the answer.
            pub fn run(self, resources: &mut Resources, stop: &Stop, send: &dyn Fn(AnyReply)) {
                match self {
                    $(AnyRequest::$name(request) => {
                        let send = |reply| send(AnyReply::$name(Box::new(reply)));
                        send(Reply::Answer(request.run(resources, stop, &|progress| send(Reply::Progress(progress)))));
                    })*
                }
            }
        }

        $(impl From<$name> for AnyRequest {
            fn from(request: $name) -> AnyRequest {
                AnyRequest::$name(Box::new(request))
            }
        }

        impl Message for $name {
            fn read(reply: AnyReply) -> Option<Reply<Self::Answer, Self::Progress>> {
                if let AnyReply::$name(reply) = reply { Some(*reply) } else { None }
            }
        })*
    };
}

messages! {
    TakeTurn, Analyse, BuildTables, ReleaseEngine,
    Advise, ReviewGame, JudgeMove, JudgeAttempt, HintAtExercise, FindEnding, PoseProblem,
    ReadFolder, ReadFile, ReadPasted, IndexGames, WriteFile, ExportGames, ReviewFile,
    OpenPlayer, ClosePlayer, Save, ListGames, ListReviews, ListPlayers, BackUp, Restore,
}
