//! A position as a picture. It is laid out once, as shapes, which `vector` writes as SVG and `raster` paints.

mod raster;
mod shapes;
mod vector;

use std::path::Path;

use rules::{Move, Position};
use serde::{Deserialize, Serialize};
use store::FileKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Style {
    #[default]
    Colour,
    /// Black, white and grey, for print.
    Plain,
}

/// All that decides how the empty board looks, but for its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Finish {
    pub style: Style,
    /// Each square's number or name in draughts, and coordinates in Kōnane.
    pub is_numbered: bool,
    /// Whether `a1` is at the top right.
    pub is_turned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    pub position: Position,
    pub arrows: Vec<Move>,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImageFormat {
    Png,
    Svg,
}

impl ImageFormat {
    pub fn extension(self) -> &'static str {
        match self {
            ImageFormat::Png => "png",
            ImageFormat::Svg => "svg",
        }
    }

    pub fn file_kind(self) -> FileKind {
        match self {
            ImageFormat::Png => FileKind::Png,
            ImageFormat::Svg => FileKind::Svg,
        }
    }

    pub fn of(path: &Path) -> Option<ImageFormat> {
        let extension = path.extension()?;
        [ImageFormat::Png, ImageFormat::Svg]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

impl Diagram {
    /// The longer side of a PNG, in pixels: 10 cm at about 300 to the inch.
    pub const FULL_SIZE: u16 = 1200;

    pub fn to_bytes(&self, format: ImageFormat) -> std::io::Result<Vec<u8>> {
        match format {
            ImageFormat::Png => self.pixels(Diagram::FULL_SIZE).to_png(),
            ImageFormat::Svg => Ok(self.to_svg().into()),
        }
    }
}
