//! What every view is built from: the theme, the small controls, and the sheet that a dialog stands on.

pub mod back;
pub mod icon;
pub mod long_text;
pub mod popup;
pub mod screen;
pub mod scroll;
pub mod sheet;
pub mod table;
pub mod theme;
pub mod turn;
pub mod widgets;
