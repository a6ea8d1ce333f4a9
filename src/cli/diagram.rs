//! `diagram`: a position as a picture.

use std::path::PathBuf;

use clap::Args;
use export::diagram::{Diagram, Finish, ImageFormat, Style};

use super::arguments::{PositionArguments, disk};
use super::failure::Failure;

#[derive(Args)]
pub(super) struct Draw {
    #[command(flatten)]
    position: PositionArguments,
    /// The file to write, whose name ends in .svg or .png
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Black, white and grey, for print
    #[arg(long)]
    plain: bool,
    /// Show the squares' numbers or names, or Kōnane's coordinates
    #[arg(long)]
    numbers: bool,
    /// Turn the board round
    #[arg(long)]
    flip: bool,
    /// Draw a move. Each further one may be another move here, or carry on the line
    #[arg(long, value_name = "MOVE")]
    arrow: Vec<String>,
}

impl Draw {
    pub fn run(self) -> Result<(), Failure> {
        let unknown = || Failure::Call(format!("--out must end in .svg or .png, and {} does not", self.out.display()));
        let (format, position) = (ImageFormat::of(&self.out).ok_or_else(unknown)?, self.position.position()?);
        let (mut arrows, mut reached) = (Vec::new(), position);
        for text in &self.arrow {
            let here = position.parse_move(text).map(|step| (position, step));
            let (from, step) =
                here.or_else(|_| reached.parse_move(text).map(|step| (reached, step))).map_err(Failure::input)?;
            reached = from.play(&step).unwrap_or(from);
            arrows.push(step);
        }
        let style = if self.plain { Style::Plain } else { Style::Colour };
        let finish = Finish { style, is_numbered: self.numbers, is_turned: self.flip };
        let bytes = Diagram { position, arrows, finish }.to_bytes(format)?;
        store::save_bytes(&disk(), &self.out, format.file_kind(), &bytes).map_err(Failure::input)
    }
}
