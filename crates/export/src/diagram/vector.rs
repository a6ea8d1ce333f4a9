//! A diagram as SVG.

use svg::node::element::{Circle, Element, Group, Polygon, Polyline, Rectangle, Text, Title, Use};
use svg::{Document, Node};

use super::Diagram;
use super::shapes::{Colour, Point, Shape};

impl Diagram {
    pub fn to_svg(&self) -> String {
        let (width, height) = self.size();
        format!("{}\n", self.document(group(self.board())).set("width", width).set("height", height))
    }

    /// The empty board under this id, for the diagrams of a page to share.
    pub(crate) fn board_svg(&self, id: &str) -> String {
        group(self.board()).set("id", id).to_string()
    }

    /// The diagram, for a page that has its board under this id.
    pub(crate) fn svg_on(&self, board_id: &str) -> String {
        self.document(Use::new().set("href", format!("#{board_id}"))).to_string()
    }

    fn document(&self, board: impl Node) -> Document {
        let (width, height) = self.size();
        let document = Document::new().set("viewBox", (0, 0, width, height)).set("role", "img");
        document.add(Title::new(self.position.to_string())).add(board).add(group(self.contents()))
    }
}

fn group(shapes: Vec<Shape>) -> Group {
    let group = Group::new().set("font-family", "'Noto Sans', Arial, sans-serif").set("text-anchor", "middle");
    shapes.into_iter().map(element).fold(group.set("stroke-width", Shape::EDGE), Group::add)
}

fn element(shape: Shape) -> Element {
    let hex = |colour: Colour| format!("#{:06x}", colour.0);
    let list = |points: Vec<Point>| points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>();
    match shape {
        Shape::Rectangle { corner: (x, y), size: (width, height), fill } => {
            let placed = Rectangle::new().set("x", x).set("y", y);
            placed.set("width", width).set("height", height).set("fill", hex(fill)).into()
        }
        Shape::Disc { centre: (x, y), radius, fill, edge } => {
            let disc = Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", hex(fill));
            edge.into_iter().fold(disc, |disc, edge| disc.set("stroke", hex(edge))).into()
        }
        Shape::Polygon { corners, fill } => Polygon::new().set("points", list(corners)).set("fill", hex(fill)).into(),
        Shape::Line { points, width, colour } => {
            let line = Polyline::new().set("points", list(points)).set("fill", "none").set("stroke", hex(colour));
            line.set("stroke-width", width).set("stroke-linecap", "round").set("stroke-linejoin", "round").into()
        }
        Shape::Label { foot: (x, y), size, text, colour } => {
            Text::new(text).set("x", x).set("y", y).set("font-size", size).set("fill", hex(colour)).into()
        }
    }
}
