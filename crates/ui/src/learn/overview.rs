//! Learn's first page: one thing to do next, the puzzle of the day, and the ways to the other pages.

use app::career::Career;
use app::learn::{Activity, Learn, Suggestion};
use coach::lessons::Lesson;
use egui::{Label, Rect, RichText, Role, Sense, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use rules::Position;

use super::contents::Page;
use super::offer::Offer;
use super::tallies::{self, counted};
use super::wording;
use crate::kit::icon::Icon;
use crate::kit::theme::{CORNER, Palette, bold};
use crate::kit::widgets::focus_ring;
use crate::panels::milestone::tick_badge;
use crate::panels::picture;

const TILE_HEIGHT: f32 = 60.0;
const NEXT: &str = "Next for you";
const TILE_GAP: f32 = 8.0;
const DAILY_HEIGHT: f32 = 84.0;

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
        Suggestion::Puzzles => {
            let position = learn.achievements().solver.next(learn.puzzles(None)).map(|puzzle| puzzle.start);
            ("A puzzle".into(), "Chosen to suit you, from all the themes.".into(), "Solve a puzzle", position)
        }
    };
    Offer { kicker: NEXT.into(), title, text, button, position }
}

/// For a game with no puzzles, once its lessons are done.
pub fn offer_to_play(learn: &Learn) -> Offer {
    Offer {
        kicker: NEXT.into(),
        title: "A game".into(),
        text: "The coach goes over it, and your mistakes come here to try again.".into(),
        button: "Play a game",
        position: Some(Position::start(learn.rules())),
    }
}

/// The puzzle of the day. No count is kept of the days, so there is nothing to lose by staying away.
pub fn daily(ui: &mut Ui, learn: &Learn) -> Option<Activity> {
    let (puzzle, solver) = (learn.puzzle_of_the_day()?, &learn.achievements().solver);
    let is_solved = solver.solved.contains(&puzzle.id);
    let state = match solver.has_tried(puzzle) {
        _ if is_solved => "Solved. Tomorrow has another.".to_owned(),
        true => "You have tried it. Have another go?".to_owned(),
        false => format!("{} to play. {}.", learn.kind().side_name(puzzle.start.turn()), wording::rated(puzzle)),
    };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), DAILY_HEIGHT));
    let is_chosen = tile(ui, rect, DAILY_HEIGHT - 8.0, "The puzzle of the day", &state);
    let frame = Rect::from_min_size(rect.min, Vec2::splat(DAILY_HEIGHT)).shrink(10.0);
    picture::paint(ui.painter(), frame, &puzzle.start, &[]);
    if is_solved {
        tick_badge(ui, frame.right_bottom() - Vec2::splat(4.0), 10.0);
    }
    is_chosen.then_some(Activity::Daily)
}

/// The main pages, two to a row. Returns the one that was clicked.
pub fn tiles(ui: &mut Ui, learn: &Learn, career: &Career) -> Option<Page> {
    let mut clicked = None;
    let all = [Page::Course, Page::Puzzles, Page::Mistakes, Page::Progress];
    for pages in Vec::from_iter(all.into_iter().filter(|page| page.exists(learn))).chunks(2) {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), TILE_HEIGHT));
        let (left, right) =
            row.expand2(vec2(TILE_GAP / 2.0, 0.0)).split_left_right_at_fraction(1.0 / pages.len() as f32);
        for (&page, part) in pages.iter().zip([left, right]) {
            let rect = part.shrink2(vec2(TILE_GAP / 2.0, 0.0));
            let is_clicked = tile(ui, rect, 0.0, page.title(learn), &tallies::long(page, learn, career));
            clicked = clicked.or(is_clicked.then_some(page));
        }
    }
    clicked
}

/// A large button with a line under its title. `indent` is left free for a picture.
fn tile(ui: &mut Ui, rect: Rect, indent: f32, title: &str, state: &str) -> bool {
    let (palette, response) = (Palette::of(ui), ui.interact(rect, ui.scope_id().with(title), Sense::click()));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{title}: {state}")));
    let fill = if response.hovered() { palette.control } else { palette.well };
    ui.painter().rect(rect, CORNER + 2, fill, (1.0, palette.line), StrokeKind::Inside);
    Icon::Forward.paint(ui.painter(), rect.right_center() - vec2(15.0, 0.0), palette.quiet_text);
    let words = Rect::from_min_max(rect.left_center() + vec2(12.0 + indent, -19.0), rect.max - vec2(24.0, 0.0));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(words));
    inside.spacing_mut().item_spacing.y = 2.0;
    for text in [bold(title), RichText::new(state).small().weak()] {
        inside.add(Label::new(text).truncate().show_tooltip_when_elided(false));
    }
    focus_ring(ui, &response);
    response.clicked()
}
