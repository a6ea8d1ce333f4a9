//! Entering a move by its notation.

use std::collections::VecDeque;

use egui::{Event, Key, Ui};

/// Room for the longest chain, typed in full.
const LONGEST_TYPED: usize = 64;

#[derive(Default)]
pub struct Typing {
    /// The move that is being typed.
    text: String,
    /// Moves that Enter or a space has ended, which wait for the player's turn.
    entered: VecDeque<String>,
}

impl Typing {
    /// Takes the keys in order, since one frame may bring the end of a move and the start of another. Says whether
    /// anything was typed.
    pub fn take_keys(&mut self, ui: &Ui) -> bool {
        let mut has_typed = false;
        let mut is_ours = |event: &Event| {
            match event {
                Event::Text(text) => {
                    for character in text.chars() {
                        let is_whole = self.text.contains(['-', 'x', ':']) && self.text.ends_with(char::is_numeric);
                        let parts_squares = character == ' ' && !self.text.is_empty();
                        if character == ' ' && is_whole {
                            self.entered.push_back(std::mem::take(&mut self.text));
                        } else if character.is_ascii_alphanumeric() || matches!(character, '-' | ':') || parts_squares {
                            self.text.extend(Some(character).filter(|_| self.text.len() < LONGEST_TYPED));
                            has_typed = true;
                        }
                    }
                    return false;
                }
                _ if self.text.is_empty() => return false,
                // The space in `8 11` must not also press whatever has the focus.
                Event::Key { key: Key::Space, pressed: true, .. } => {}
                Event::Key { key: Key::Backspace, pressed: true, .. } => _ = self.text.pop(),
                Event::Key { key: Key::Enter, pressed: true, .. } => {
                    self.entered.push_back(std::mem::take(&mut self.text))
                }
                _ => return false,
            }
            true
        };
        ui.input_mut(|input| input.events.retain(|event| !is_ours(event)));
        has_typed
    }

    pub fn next_move(&mut self) -> Option<String> {
        self.entered.pop_front()
    }

    pub fn drop_entered(&mut self) {
        self.entered.clear();
    }

    pub fn prompt(&self) -> Option<String> {
        if self.text.is_empty() {
            self.entered.front().map(|next| format!("{next} will be played on your turn. Esc takes it back."))
        } else {
            Some(format!("{}   Press Enter to play it.", self.text))
        }
    }
}
