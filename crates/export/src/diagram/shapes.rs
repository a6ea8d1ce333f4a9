//! What a diagram is made of, in units of which a cell has [`CELL`].

use rules::{Cell, GameKind, Move, Piece, Side};

use super::{Diagram, Style};

const CELL: f32 = 40.0;

/// Across from the left, and down from the top.
pub type Point = (f32, f32);

/// As `0xRRGGBB`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

pub enum Shape {
    Rectangle {
        corner: Point,
        size: Point,
        fill: Colour,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Colour,
        edge: Option<Colour>,
    },
    Polygon {
        corners: Vec<Point>,
        fill: Colour,
    },
    /// With round ends and joins.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    /// `foot` is the middle of its baseline.
    Label {
        foot: Point,
        size: f32,
        text: String,
        colour: Colour,
    },
}

impl Shape {
    /// The width of a disc's edge.
    pub const EDGE: f32 = 1.2;
}

struct Palette {
    frame: Colour,
    board: Colour,
    /// The squares or the hollows on which pieces stand.
    playable: Colour,
    label: Colour,
    /// By [`Side`].
    pieces: [Colour; 2],
    arrow: Colour,
}

impl Palette {
    fn of(game: GameKind, style: Style) -> Palette {
        let [frame, board, playable, label, dark, pale, arrow] = match (style, game.family()) {
            (Style::Plain, GameKind::Checkers) => [0, 0xffffff, 0xd6d6d6, 0x333333, 0, 0xffffff, 0x444444],
            (Style::Plain, _) => [0, 0xffffff, 0xbbbbbb, 0x333333, 0, 0xffffff, 0x444444],
            (Style::Colour, GameKind::Checkers) => {
                [0x4a2f1d, 0xf0dcb4, 0x96653f, 0xfff6e4, 0x282221, 0xfaf2de, 0x14806c]
            }
            (Style::Colour, _) => [0x4b4944, 0xaaa59a, 0x858076, 0x1e1c1a, 0x201e1e, 0xfaf6ec, 0x14806c],
        }
        .map(Colour);
        Palette { frame, board, playable, label, pieces: [dark, pale], arrow }
    }
}

impl Diagram {
    pub(super) fn size(&self) -> Point {
        let size = self.position.rules().size();
        let length = |cells: u8| f32::from(cells) * CELL + 2.0 * self.margin();
        (length(size.width()), length(size.height()))
    }

    /// The empty board.
    pub(super) fn board(&self) -> Vec<Shape> {
        let (rules, palette, (width, height)) = (self.position.rules(), self.palette(), self.size());
        let rim = self.rim();
        let mut shapes = vec![
            Shape::Rectangle { corner: (0.0, 0.0), size: (width, height), fill: palette.frame },
            Shape::Rectangle { corner: (rim, rim), size: (width - 2.0 * rim, height - 2.0 * rim), fill: palette.board },
        ];
        let mut label = |foot: Point, size: f32, text: String| {
            self.finish.is_numbered.then_some(Shape::Label { foot, size, text, colour: palette.label })
        };
        for cell in rules.size().cells().filter(|cell| rules.is_playable(*cell)) {
            let (x, y) = self.centre_of(cell);
            if self.has_squares() {
                let corner = (x - CELL / 2.0, y - CELL / 2.0);
                shapes.push(Shape::Rectangle { corner, size: (CELL, CELL), fill: palette.playable });
                shapes.extend(label((corner.0 + 6.2, corner.1 + 8.4), 9.5, rules.game().cell_name(cell)));
            } else {
                shapes.push(Shape::Disc { centre: (x, y), radius: 5.0, fill: palette.playable, edge: None });
                shapes.extend(self.coordinates(cell, &mut label));
            }
        }
        shapes
    }

    /// The pieces and the arrows.
    pub(super) fn contents(&self) -> Vec<Shape> {
        let pieces = self.position.pieces().flat_map(|(cell, piece)| self.piece(cell, piece));
        pieces.chain(self.arrows.iter().flat_map(|along| self.arrow(along))).collect()
    }

    /// The letter under a cell of the first rank, and the number beside one of the first file.
    fn coordinates(&self, cell: Cell, label: &mut impl FnMut(Point, f32, String) -> Option<Shape>) -> Vec<Shape> {
        let ((x, y), name, size) = (self.centre_of(cell), cell.to_string(), self.lettering());
        let ((file, rank), middle) = (name.split_at(1), self.rim().midpoint(self.margin()) + 1.5);
        let below = (cell.rank == 0).then(|| label((x, self.size().1 - middle + 0.3 * size), size, file.to_owned()));
        let beside = (cell.file == 0).then(|| label((middle, y + 0.35 * size), size, rank.to_owned()));
        below.into_iter().chain(beside).flatten().collect()
    }

    fn piece(&self, cell: Cell, piece: Piece) -> Vec<Shape> {
        const CROWN: [Point; 7] =
            [(-7.0, 5.5), (-8.5, -4.5), (-3.5, -0.5), (0.0, -7.0), (3.5, -0.5), (8.5, -4.5), (7.0, 5.5)];
        let (pieces, (x, y)) = (self.palette().pieces, self.centre_of(cell));
        // A piece makes room for its square's number.
        let (centre, radius) =
            if self.has_squares() && self.finish.is_numbered { ((x + 2.0, y + 2.0), 14.5) } else { ((x, y), 16.0) };
        let (fill, edge) = (pieces[piece.side as usize], Some(pieces[Side::Dark as usize]));
        let corners = CROWN.map(|(across, down)| (centre.0 + across, centre.1 + down)).to_vec();
        let crown = piece.king.then_some(Shape::Polygon { corners, fill: pieces[!piece.side as usize] });
        std::iter::once(Shape::Disc { centre, radius, fill, edge }).chain(crown).collect()
    }

    /// It has a pale outline, so that it shows on pieces of either colour. A removal has no way to go, and gets a cross.
    fn arrow(&self, along: &Move) -> Vec<Shape> {
        const HEAD: f32 = 13.0;
        let mut shaft: Vec<Point> = along.path().iter().map(|cell| self.centre_of(*cell)).collect();
        let (x, y) = self.centre_of(along.to());
        let mut head = None;
        let strokes = if let [.., from, end] = &mut shaft[..] {
            let length = (x - from.0).hypot(y - from.1);
            let (dx, dy) = ((x - from.0) / length * HEAD, (y - from.1) / length * HEAD);
            *end = (x - dx, y - dy);
            let barb = |way: f32| (end.0 + way * 0.55 * dy, end.1 - way * 0.55 * dx);
            let corners = vec![(x, y), barb(1.0), barb(-1.0), (x, y)];
            head = Some(corners.clone());
            vec![(shaft, 4.5), (corners, 1.0)]
        } else {
            [8.0, -8.0].map(|rise| (vec![(x - 8.0, y - rise), (x + 8.0, y + rise)], 4.5)).to_vec()
        };
        let (colour, outline) = (self.palette().arrow, Colour(0xffffff));
        let lines = [(outline, 2.5), (colour, 0.0)].into_iter().flat_map(|(colour, more)| {
            strokes.iter().map(move |(points, width)| Shape::Line {
                points: points.clone(),
                width: width + more,
                colour,
            })
        });
        lines.chain(head.map(|corners| Shape::Polygon { corners, fill: colour })).collect()
    }

    fn centre_of(&self, cell: Cell) -> Point {
        let ((width, height), margin) = (self.size(), self.margin());
        let (x, y) = (margin + (f32::from(cell.file) + 0.5) * CELL, margin + (f32::from(cell.rank) + 0.5) * CELL);
        if self.finish.is_turned { (width - x, y) } else { (x, height - y) }
    }

    fn has_squares(&self) -> bool {
        self.position.game().features().is_chequered
    }

    fn palette(&self) -> Palette {
        Palette::of(self.position.game(), self.finish.style)
    }

    fn rim(&self) -> f32 {
        if self.finish.style == Style::Plain { 3.0 } else { 5.0 }
    }

    /// From the edge of the picture to the cells.
    fn margin(&self) -> f32 {
        match (self.has_squares(), self.finish.is_numbered) {
            (true, _) => self.rim(),
            (false, false) => self.rim() + 6.0,
            (false, true) => self.rim() + 1.6 * self.lettering(),
        }
    }

    /// A larger board is shown smaller, so its coordinates grow with it.
    fn lettering(&self) -> f32 {
        let size = self.position.rules().size();
        8.0 + 0.7 * f32::from(size.width().max(size.height()))
    }
}
