//! Learn's first page: one thing to do next, how far the player has got, and what their games show.

use app::learn::{Learn, Suggestion};
use coach::lessons::Lesson;
use egui::{RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::contents::Page;
use super::offer::Offer;
use super::tallies::{self, counted};
use crate::kit::theme::{CORNER, Palette, bold};
use crate::kit::widgets::{focus_ring, meter};

const TILE_HEIGHT: f32 = 68.0;
const TILE_GAP: f32 = 8.0;

pub fn offer(learn: &Learn, suggestion: Suggestion) -> Offer {
    let of_lesson = |lesson: &Lesson, text: String| {
        let position = lesson.steps.first().and_then(|step| step.exercise(learn.kind()).ok()).map(|shown| shown.start);
        (lesson.title.clone(), text, "Start the lesson", position)
    };
    let (title, text, button, position) = match suggestion {
        Suggestion::Lesson(lesson) => {
            let mut chapters = learn.course().chapters.iter();
            let chapter = chapters.find(|chapter| chapter.lessons.iter().any(|other| other.id == lesson.id));
            of_lesson(
                lesson,
                chapter
                    .map_or(String::new(), |chapter| format!("A few minutes, from the chapter “{}”.", chapter.title)),
            )
        }
        Suggestion::Remedy(lesson, cause) => {
            of_lesson(lesson, format!("It is about what has cost you most lately. {}", cause.advice()))
        }
        Suggestion::Cards => {
            let text =
                format!("{} from your own games, to play better.", counted(learn.due_cards(None).count(), "position"));
            (
                "Your mistakes".into(),
                text,
                "Try them again",
                learn.due_cards(None).next().map(|(card, _)| card.position),
            )
        }
        Suggestion::Daily => {
            let position = learn.puzzle_of_the_day().map(|puzzle| puzzle.start);
            ("The puzzle of the day".into(), "Everyone has the same one today.".into(), "Solve it", position)
        }
        Suggestion::Puzzles => {
            let position = learn.achievements().solver.next(learn.puzzles(None)).map(|puzzle| puzzle.start);
            ("A puzzle".into(), "Chosen to suit you, from all the themes.".into(), "Solve a puzzle", position)
        }
    };
    Offer { kicker: "Next for you".into(), title, text, button, position }
}

/// The course, the puzzles and the cards, side by side. Returns the one that was clicked.
pub fn tiles(ui: &mut Ui, learn: &Learn) -> Option<Page> {
    let (id, band) = ui.allocate_space(vec2(ui.available_width(), TILE_HEIGHT));
    let (palette, step) = (Palette::of(ui), (band.width() + TILE_GAP) / 3.0);
    let mut clicked = None;
    for (place, page) in [Page::Course, Page::Puzzles, Page::Mistakes].into_iter().enumerate() {
        let (tally, title) = (tallies::of(page, learn)?, page.title(learn));
        let rect =
            egui::Rect::from_min_size(band.min + vec2(place as f32 * step, 0.0), vec2(step - TILE_GAP, TILE_HEIGHT));
        let fill = if ui.rect_contains_pointer(rect) { palette.control } else { palette.well };
        ui.painter().rect(rect, CORNER + 2, fill, (1.0, palette.line), egui::StrokeKind::Inside);
        let inside = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 9.0))));
        inside.spacing_mut().item_spacing.y = 3.0;
        let is_narrow = rect.width() < 150.0;
        let heading = if is_narrow && page == Page::Mistakes { "Mistakes" } else { title };
        let words = if is_narrow && !tally.short.is_empty() { &tally.short } else { &tally.long };
        for text in [bold(heading), RichText::new(words).small().weak()] {
            inside.add(egui::Label::new(text).truncate().selectable(false));
        }
        inside.add_space(2.0);
        meter(inside, tally.share);
        let response = ui.interact(rect, id.with(place), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{title}: {}", tally.long)));
        focus_ring(ui, &response);
        clicked = clicked.or(response.clicked().then_some(page));
    }
    clicked
}
