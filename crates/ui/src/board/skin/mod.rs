//! How each game's board and pieces look.

mod canvas;
mod contrast;
mod geometry;
mod stamps;
mod stone;
mod wood;

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Color32, Context, Id, Mesh, Pos2, TextureHandle, TextureOptions};
use rules::{GameKind, Piece};

use self::canvas::Canvas;
use self::stamps::Stamps;

pub use self::geometry::Geometry;

/// No two neighbours look quite alike, and the pieces are still few enough to model once each.
const LOOKS: u16 = 23;

/// All that the board widget knows of one game's appearance.
pub struct Skin {
    /// The width of the board's border, in cells of an 8x8 board.
    pub border: f32,
    /// The radius of a piece, in cells.
    pub piece_radius: f32,
    /// Whether the cells are hollows, not squares.
    pub round_cells: bool,
    /// Whether each side has an end of the board, so that it is turned to face the player.
    pub has_ends: bool,

    /// For lettering on the board.
    pub ink: Color32,
    board: fn(&mut Canvas, &Geometry),
    /// Models the hollow in a cell of this size around the origin, as `piece` does.
    hollow: Option<fn(&mut Canvas, f32, u32)>,
    /// Models a piece of this radius around the origin. The last argument varies its look.
    piece: fn(&mut Canvas, f32, Piece, u32),
}

impl Skin {
    pub fn of(game: GameKind, high_contrast: bool) -> &'static Skin {
        match (game.features().is_chequered, high_contrast) {
            (true, false) => &wood::SKIN,
            (true, true) => &contrast::CHECKERS,
            (false, false) => &stone::SKIN,
            (false, true) => &contrast::KONANE,
        }
    }
}

/// A piece, and which of the looks it has.
pub type Figure = (Piece, u16);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Piece(Piece),
    Hollow,
}

/// The meshes for one board at one size, kept from frame to frame.
pub struct Models {
    pub geometry: Geometry,
    grain: TextureHandle,
    stamps: Option<Stamps>,
    board: Option<[Arc<Mesh>; 2]>,
    parts: HashMap<(Part, u16), Mesh>,
    resting: (Vec<(Pos2, Figure)>, Arc<Mesh>),
}

impl Models {
    pub fn new(ctx: &Context, geometry: Geometry) -> Models {
        let id = Id::unique("grain tile");
        let grain = ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
            let grain = ctx.load_texture("grain", canvas::GRAIN_TILE.clone(), TextureOptions::LINEAR_REPEAT);
            ctx.data_mut(|data| data.insert_temp(id, grain.clone()));
            grain
        });
        let stamps = Stamps::for_board(ctx, &geometry);
        Models { geometry, grain, stamps, board: None, parts: HashMap::new(), resting: Default::default() }
    }

    /// The board's surface, and any hollows in it.
    pub fn board(&mut self) -> [Arc<Mesh>; 2] {
        let board = self.board.take().unwrap_or_else(|| {
            let (geometry, mut canvas) = (self.geometry, Canvas::new(self.grain.id(), self.geometry.pixel));
            (geometry.skin().board)(&mut canvas, &geometry);
            let hollows = geometry
                .rules
                .size()
                .cells()
                .zip(0..)
                .map(|(cell, look)| (geometry.centre_of(cell), Part::Hollow, look));
            [Arc::new(canvas.mesh), self.assemble(hollows)]
        });
        self.board.insert(board).clone()
    }

    /// All the pieces that stand still, as one mesh.
    pub fn resting(&mut self, figures: Vec<(Pos2, Figure)>) -> Arc<Mesh> {
        if figures != self.resting.0 {
            let all =
                self.assemble(figures.iter().map(|(centre, (piece, look))| (*centre, Part::Piece(*piece), *look)));
            self.resting = (figures, all);
        }
        self.resting.1.clone()
    }

    /// One piece on its own, to lift, shrink or fade.
    pub fn loose(&mut self, (piece, look): Figure, centre: Pos2, scale: f32, opacity: f32) -> Mesh {
        let mut mesh = self.part(Part::Piece(piece), look).clone();
        mesh.transform(TSTransform::new(centre.to_vec2(), scale));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.color = vertex.color.gamma_multiply(opacity));
        mesh
    }

    fn assemble(&mut self, parts: impl Iterator<Item = (Pos2, Part, u16)>) -> Arc<Mesh> {
        let mut all = Mesh::default();
        for (centre, part, look) in parts {
            let first = all.vertices.len();
            all.append_ref(self.part(part, look));
            all.vertices[first..].iter_mut().for_each(|vertex| vertex.pos += centre.to_vec2());
        }
        Arc::new(all)
    }

    fn part(&mut self, part: Part, look: u16) -> &Mesh {
        let (geometry, look) = (&self.geometry, look % LOOKS);
        self.parts.entry((part, look)).or_insert_with(|| {
            let mut canvas = Canvas::new(self.grain.id(), geometry.pixel);
            match (part, geometry.skin().hollow) {
                (Part::Piece(piece), _) => {
                    (geometry.skin().piece)(&mut canvas, geometry.piece_radius(), piece, look.into())
                }
                (Part::Hollow, Some(hollow)) => hollow(&mut canvas, geometry.cell, look.into()),
                (Part::Hollow, None) => {}
            }
            self.stamps.as_mut().map(|stamps| stamps.press(&canvas.mesh)).unwrap_or(canvas.mesh)
        })
    }
}
