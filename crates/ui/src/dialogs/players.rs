//! The list of named players: choosing one, adding, renaming or removing them, and bringing them back.

use app::PlayerList;
use egui::text::CCursorRange;
use egui::{Button, RichText, ScrollArea, Ui, vec2};
use store::settings::Settings;
use store::{BadName, Profile, RosterChange};

use crate::kit::scroll;
use crate::kit::sheet::{default_button, list_height};
use crate::kit::theme::Palette;
use crate::kit::widgets::{button_in, caption, equal_parts, link, note, parts, row, text_field, tick, well};
use crate::panels::command::{Command, Commands};

#[derive(Default)]
pub struct PlayersPage {
    /// `None` for the player who has the window.
    selected: Option<Profile>,
    typing: Option<Typing>,
    shows_bin: bool,
}

/// A name that is being typed.
struct Typing {
    /// `None` for a new player.
    owner: Option<Profile>,
    text: String,
    fault: Option<BadName>,
    wants_keyboard: bool,
}

impl PlayersPage {
    pub fn show(&mut self, ui: &mut Ui, player_list: &mut PlayerList, settings: &Settings, commands: &mut Commands) {
        self.shows_bin &= !player_list.removed().is_empty();
        let (intro, players): (&str, Vec<&Profile>) = if self.shows_bin {
            ("A removed player comes back with all that was theirs.", player_list.removed().iter().collect())
        } else {
            ("Each player has their own ratings, games, lessons and settings.", player_list.all().collect())
        };
        note(ui, intro);
        let wanted = [self.selected.as_ref(), player_list.present()].into_iter().flatten();
        let listed = wanted.flat_map(|wanted| players.iter().find(|profile| profile.folders == wanted.folders));
        let Some(selected) = listed.chain(&players).next().copied().cloned() else { return };
        let mut is_chosen = false;
        well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = list_height(ui, 215.0).min(210.0);
            let area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
            scroll::part(ui, area, |ui| {
                for &profile in &players {
                    let response = row(ui, *profile == selected, &[(0.9, RichText::new(profile.title()))]);
                    if player_list.is_present(profile) {
                        tick(ui, response.rect.right_center() - vec2(16.0, 0.0));
                    }
                    if response.clicked() {
                        is_chosen = response.double_clicked() && *profile == selected;
                        (self.selected, self.typing) = (Some(profile.clone()), None);
                    }
                }
            });
        });
        if self.typing.is_some() {
            return self.name_field(ui, player_list, settings);
        }
        if !player_list.removed().is_empty() {
            let removed = format!("Removed players ({})", player_list.removed().len());
            let name = if self.shows_bin { "Back to the players" } else { &removed };
            self.shows_bin ^= link(ui, name, name);
        }
        scroll::pinned(ui, |ui| self.buttons(ui, player_list, selected, is_chosen, commands));
    }

    /// `is_chosen` says that the selected player was double-clicked.
    fn buttons(
        &mut self,
        ui: &mut Ui,
        player_list: &PlayerList,
        selected: Profile,
        is_chosen: bool,
        commands: &mut Commands,
    ) {
        let change = |change| Command::ChangePlayer(Box::new(selected.clone()), change);
        if player_list.removed().contains(&selected) {
            let actions = [RosterChange::Erase, RosterChange::Restore];
            return commands.buttons(ui, actions.map(|action| (change(action), !player_list.is_busy())));
        }
        let typing = |owner: Option<Profile>| {
            let text = owner.as_ref().and_then(Profile::name).map_or("", |name| name.as_str()).to_owned();
            Some(Typing { owner, text, fault: None, wants_keyboard: true })
        };
        let [add, rename, remove] = equal_parts(ui);
        if button_in(ui, add, !player_list.is_busy(), Button::new("Add…")) {
            self.typing = typing(None);
        }
        if button_in(ui, rename, !player_list.is_busy(), Button::new("Rename…")) {
            self.typing = typing(Some(selected.clone()));
        }
        commands.button(ui, remove, change(RosterChange::Remove), player_list.can_remove(&selected));
        let remark = match () {
            () if selected.name().is_none() => "Rename this player, to give them a name.",
            () if selected.is_first => "The first player cannot be removed.",
            () if player_list.is_present(&selected) => "To remove this player, first play as another.",
            () => " ",
        };
        note(ui, remark);
        let [club, play] = parts(ui, [1.0, 2.0]);
        commands.button(ui, club, Command::Club, true);
        if default_button(ui, play, &format!("Play as {}", selected.title())) || is_chosen {
            commands.ask(Command::PlayAs(Box::new(selected)));
        }
    }

    fn name_field(&mut self, ui: &mut Ui, player_list: &mut PlayerList, settings: &Settings) {
        let Some(typing) = &mut self.typing else { return };
        caption(ui, if typing.owner.is_some() { "New name" } else { "The new player's name" });
        let mut edit = text_field(&mut typing.text).show(ui);
        let field = edit.response.response.accessible_name("Name");
        if std::mem::take(&mut typing.wants_keyboard) {
            edit.state.cursor.set_char_range(Some(CCursorRange::select_all(&edit.galley)));
            edit.state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        typing.fault.take_if(|_| field.changed());
        typing.fault.iter().for_each(|fault| _ = ui.colored_label(Palette::of(ui).warning, fault.to_string()));
        let [cancel, done] = equal_parts(ui);
        if button_in(ui, cancel, true, Button::new("Cancel")) {
            self.typing = None;
        } else if default_button(ui, done, if typing.owner.is_some() { "Rename" } else { "Add player" }) {
            let outcome = match &typing.owner {
                Some(owner) => player_list.rename(owner, &typing.text),
                None => player_list.add(&typing.text, settings),
            };
            match outcome {
                Ok(profile) => (self.selected, self.typing) = (Some(profile), None),
                Err(fault) => (typing.fault, typing.wants_keyboard) = (Some(fault), true),
            }
        }
    }
}
