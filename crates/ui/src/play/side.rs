//! Play's side panel: the opponent, whatever waits for an answer, the moves, and what can be done in a game.

use app::common::draw_counts;
use app::play::Play;
use egui::{Button, Frame, Panel, Popup, PopupCloseBehavior, RichText, ScrollArea, Sides, Ui};
use rules::{Rules, SideNames};
use store::settings::Matchup;

use super::{PlayContext, advice, people, result, welcome};
use crate::dialogs::rules::summary;
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{button_in, caption, card, equal_parts, list_button, note, parts, primary, wide};
use crate::kit::{popup, scroll};
use crate::panels::command::{Command, Commands};
use crate::panels::lines::{self, Pick};
use crate::panels::move_list::MoveList;
use crate::panels::{boards, matchup, opponents};

/// With less room than this, the moves are not listed.
const SHORTEST_LIST: f32 = 34.0;
/// The buttons, and two lines above them.
const ROOM_FOR_A_NOTE: f32 = 160.0;
const BOARD_BUTTON: f32 = 72.0;
const BOARD_AND_COLOUR: &str = "Board and colour";

/// Whether there is an offer, a failure, advice or analysis to show.
pub fn has_news(play: &Play) -> bool {
    play.has_offer_to_answer()
        || play.is_offered_resignation()
        || play.engine_has_failed()
        || play.caught_blunder().is_some()
        || play.hint().is_some()
        || play.analysis.is_on
        || people::has_post(play)
}

pub fn show(
    ui: &mut Ui,
    play: &mut Play,
    context: &PlayContext,
    has_ending: bool,
    moves: &mut MoveList,
    commands: &mut Commands,
) {
    let is_quiet = !has_ending && !has_news(play);
    if Screen::of(ui).suits_fingers() {
        // Only a few lines are in sight, so whatever is new comes first, and the page goes back to its top for it.
        let news = (
            play.game().kind(),
            is_quiet,
            context.is_newcomer,
            play.hint().is_some(),
            play.caught_blunder().is_some(),
            play.has_offer_to_answer(),
            play.game().saved().post.is_due,
        );
        scroll::page(ui, ScrollArea::vertical().id_salt(news), |ui| {
            let (bottom, has_buttons) = (ui.max_rect().bottom(), play.caught_blunder().is_some());
            self::news(ui, play, context, has_ending, commands);
            analysis(ui, play);
            if context.is_newcomer && is_quiet {
                welcome::show(ui, commands);
            }
            choices(ui, play, context.matchup, commands);
            rating_note(ui, play);
            if has_ending {
                commands.buttons(ui, [(Command::Undo, play.game().can_undo()), (Command::NewGame, true)]);
            } else if !has_buttons {
                scroll::pinned(ui, |ui| main_buttons(ui, play, commands));
            }
            let room = ui.cursor().with_max_y(bottom - 1.0).with_max_x(ui.max_rect().right());
            if room.height() >= 2.0 * SHORTEST_LIST {
                moves.show(
                    &mut ui.new_child(egui::UiBuilder::new().max_rect(room)),
                    play.game().record(),
                    play.game().at(),
                    false,
                );
            }
        });
        return;
    }
    heading(ui, is_quiet, commands);
    choices(ui, play, context.matchup, commands);
    if context.is_newcomer && is_quiet {
        welcome::show(ui, commands);
    }
    news(ui, play, context, has_ending, commands);
    if ui.available_height() >= ROOM_FOR_A_NOTE {
        rating_note(ui, play);
    }
    let bottom = Panel::bottom("play buttons").frame(Frame::NONE).show_separator_line(false);
    bottom.show(ui, |ui| buttons(ui, play, commands));
    analysis(ui, play);
    if ui.available_height() >= SHORTEST_LIST {
        moves.show(ui, play.game().record(), play.game().at(), false);
    }
}

/// The end of the game or whatever waits for an answer, and the coach's advice.
fn news(ui: &mut Ui, play: &mut Play, context: &PlayContext, has_ending: bool, commands: &mut Commands) {
    people::post(ui, play, commands);
    if has_ending {
        ui.scope(|ui| result::what_next(ui, play, context.next_rival, commands));
    } else if play.game().ending().is_none() {
        pending(ui, play);
    }
    advice::show(ui, play, commands);
}

fn rating_note(ui: &mut Ui, play: &Play) {
    play.rating_news().filter(|_| play.game().ending().is_none()).into_iter().for_each(|news| _ = note(ui, news));
}

fn analysis(ui: &mut Ui, play: &mut Play) {
    if play.analysis.is_on {
        let search = play.analysis.of(play.game().history());
        caption(ui, &lines::state_text(search, SideNames::default()));
        if let Some(Pick::Play(chosen)) = lines::show(ui, search, (0.45 * ui.available_height()).max(96.0), false) {
            play.make_move(chosen);
        }
    }
}

fn heading(ui: &mut Ui, can_fold: bool, commands: &mut Commands) {
    let caption = |ui: &mut Ui| ui.label(RichText::new("Opponent").small().weak());
    Sides::new().height(22.0).show(ui, caption, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 0.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let (_, space) = ui.allocate_space(egui::vec2(28.0, 22.0));
        if Icon::Fold.button_in(ui, space, "Fold the moves away", can_fold, false) {
            commands.ask(Command::MoveList);
        }
        let my_games = RichText::new("My games").size(13.0).color(Palette::of(ui).accent);
        if ui.add(Button::new(my_games).frame_when_inactive(false)).clicked() {
            commands.ask(Command::MyGames);
        }
    });
    ui.add_space(-5.0);
}

/// The opponent, and in Kōnane the board and colour.
fn choices(ui: &mut Ui, play: &Play, present: Matchup, commands: &mut Commands) {
    let mut rival = present.rival();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if !play.game().kind().features().has_choice_of_board {
            return opponents::chooser(ui, ui.available_width(), &mut rival, play.career());
        }
        let size = play.game().record().rules().size();
        opponents::chooser(ui, ui.available_width() - BOARD_BUTTON - 6.0, &mut rival, play.career());
        let button = list_button(ui, BOARD_AND_COLOUR, &boards::measure(size), BOARD_BUTTON, 0.0);
        commands.extend(board_and_colour(&button, present).map(Command::Start));
    });
    opponents::details(ui, &mut rival, play.game().kind());
    if let rules @ Rules::House(_) = play.game().record().rules() {
        note(ui, format!("House rules: {}. Not rated.", summary(rules)));
    }
    people::details(ui, play, commands);
    if rival != present.rival() {
        commands.ask(Command::SetRival(rival));
    }
}

/// The list under the button. Returns the choices once the player starts a game with them.
fn board_and_colour(button: &egui::Response, present: Matchup) -> Option<Matchup> {
    let hanging = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (hanging, mut started) = (hanging.align(egui::RectAlign::BOTTOM_END).align_alternatives(&[]).gap(4.0), None);
    popup::popup(button, BOARD_AND_COLOUR, hanging, |ui| {
        let stored = ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked());
        let (mut wanted, for_fingers): (Matchup, _) = (stored.unwrap_or(present), Screen::of(ui).suits_fingers());
        let starts = Frame::new().inner_margin(if for_fingers { 0 } else { 6 }).show(ui, |ui| {
            ui.set_width(if for_fingers { ui.available_width() } else { 300.0 });
            if let Rules::Konane { size, .. } = &mut wanted.rules {
                boards::show(ui, size);
            }
            matchup::side(ui, &mut wanted);
            scroll::pinned(ui, |ui| wide(ui, primary(ui, "Start a game")))
        });
        ui.data_mut(|data| data.insert_temp(button.id, wanted));
        started = starts.inner.then(|| ui.close()).map(|()| wanted);
    });
    started
}

/// Whatever waits for the player, besides a move.
fn pending(ui: &mut Ui, play: &mut Play) {
    if play.has_offer_to_answer() {
        offer(ui, "Call it a draw?", "Play on").into_iter().for_each(|answer| play.answer_offer(answer));
    } else if play.is_offered_resignation() {
        offer(ui, "Your opponent is lost, and offers to resign.", "Play it out")
            .into_iter()
            .for_each(|answer| play.answer_resignation(answer));
    } else if play.engine_has_failed() {
        if wide(ui, primary(ui, "Ask the computer again")) {
            play.retry_engine();
        }
    } else {
        for count in draw_counts(play.game().history()) {
            card(ui, |ui| _ = ui.small(count));
        }
    }
}

/// Returns whether the offer is accepted, once it is answered.
fn offer(ui: &mut Ui, question: &str, refusal: &str) -> Option<bool> {
    let mut answer = None;
    card(ui, |ui| {
        ui.label(bold(question));
        let [accept, decline] = equal_parts(ui);
        for (space, button, accepts) in [(accept, primary(ui, "Accept"), true), (decline, Button::new(refusal), false)]
        {
            answer = answer.or(button_in(ui, space, true, button).then_some(accepts));
        }
    });
    answer
}

/// The one row that fingers have. The menu has the rest.
fn main_buttons(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let (undo, redo) = ((Command::Undo, play.game().can_undo()), (Command::Redo, play.game().can_redo()));
    let row = [undo, redo, (Command::Hint, play.can_hint()), (Command::NewGame, true)];
    for (space, (command, is_enabled)) in parts(ui, [1.0, 1.0, 1.0, 1.5]).into_iter().zip(row) {
        commands.button(ui, space, command, is_enabled);
    }
}

fn buttons(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let game = play.game();
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(8.0);
    let hint = (Command::Hint, play.can_hint());
    commands.buttons(ui, [(Command::Undo, game.can_undo()), (Command::Redo, game.can_redo()), hint]);
    let resign = (Command::Resign, game.is_under_way());
    match game.ending() {
        None if game.kind().features().has_draws => {
            commands.buttons(ui, [(Command::OfferDraw, play.can_offer_draw()), resign])
        }
        None => commands.buttons(ui, [resign]),
        // The room goes to the coach's word.
        Some(_) => return,
    }
    commands.buttons(ui, [(Command::NewGame, true), (Command::HowToPlay, true)]);
}
