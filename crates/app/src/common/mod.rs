//! What the three modes are built from. Nothing here knows of a mode.

mod analysis;
mod clock;
mod demo;
mod drill;
mod notice;
mod saves;
mod scene;
mod services;
mod status;
mod words;

pub use self::analysis::{Analysis, Search};
pub use self::clock::{Pause, Tick, sooner};
pub use self::demo::Demos;
pub(crate) use self::demo::time_to_take_in;
pub use self::drill::{Drill, Phase};
pub use self::notice::{Notice, Notices, Serial};
pub use self::saves::Saves;
pub use self::scene::{Arrow, DemoSteps, EvaluationBar, HintShown, Input, NamePlate, Played, Scene, Tone};
pub use self::services::{Platform, Services};
pub(crate) use self::status::short_name;
pub use self::status::{Status, draw_counts};
pub use self::words::{
    RESULTS, ending_text, game_name, grade_name, heading, move_text, result_text, score_line, sentence, sides_in_turn,
};
