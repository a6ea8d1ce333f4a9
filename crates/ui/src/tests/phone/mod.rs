//! A phone's window: how a finger works it, and what every screen must keep to.

mod screens;
mod touches;

use std::collections::HashSet;
use std::sync::Arc;

use app::Mode;
use app::testing::{EASY, against};
use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Event, Rect, UiBuilder, Vec2, WidgetRect};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::GameKind::{Checkers, Konane};
use rules::{BoardSize, Removal, Rules, Side};
use store::settings::{Matchup, Rival, Speed};

use super::files::Dropped;
use super::*;
use crate::kit::screen::{FINGER, expect_touch};

const PHONE: Vec2 = vec2(390.0, 844.0);
const SMALL_PHONE: Vec2 = vec2(360.0, 640.0);

const CONTROLS: [Role; 10] = [
    Role::DisclosureTriangle,
    Role::Button,
    Role::RadioButton,
    Role::CheckBox,
    Role::ComboBox,
    Role::Link,
    Role::Slider,
    Role::SpinButton,
    Role::TextInput,
    Role::MultilineTextInput,
];

impl Window {
    /// A touch screen of this size, without the harness's margin.
    fn phone(size: Vec2, mut session: Session) -> Window {
        session.settings.look.speed = Speed::Off;
        let set_up = |ctx: &egui::Context| {
            theme::install(ctx);
            expect_touch(ctx);
        };
        let edge_to_edge = |ui: &mut egui::Ui, app: &mut App| {
            frame(&mut ui.new_child(UiBuilder::new().max_rect(ui.content_rect())), app)
        };
        let builder = Harness::builder().with_size(size).with_context_setup(set_up);
        let mut window = Window(builder.build_ui_state(edge_to_edge, App::new(session)));
        window.settle();
        window
    }

    /// Scrolls to each control in turn, and touches it.
    #[track_caller]
    fn tap(&mut self, names: &[&str]) {
        for name in names {
            let is_named = |node: &Node| {
                let label = node.accesskit_node().label().unwrap_or_default();
                CONTROLS.contains(&node.accesskit_node().role())
                    && (label == *name || label.starts_with(&format!("{name},")))
            };
            let found = self.0.query_all_by_label_contains(name).rfind(is_named);
            let id = found.unwrap_or_else(|| panic!("there is no {name}")).accesskit_node().locate().0;
            let widget = self.widgets().into_iter().find(|widget| widget.id.accesskit_id() == id);
            let place = self.scroll_to(widget.unwrap_or_else(|| panic!("{name} is behind a sheet"))).center();
            self.touch(&[place], 0);
        }
    }

    fn tap_cells(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.touch(&[self.cell(name).rect().center()], 0));
    }

    /// Those of the sheet in front, if there is one.
    fn widgets(&self) -> Vec<WidgetRect> {
        let sheet = self.0.ctx.memory(|memory| memory.top_modal_layer());
        self.0.ctx.viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers();
            let in_front = layers.filter(|(layer, _)| sheet.is_none_or(|sheet| sheet == **layer));
            in_front.flat_map(|(_, widgets)| widgets.to_vec()).collect()
        })
    }

    /// Returns the part of the widget that can then be touched.
    fn scroll_to(&mut self, widget: WidgetRect) -> Rect {
        let seen = |window: &Window| {
            let now = window.widgets().into_iter().find(|other| other.id == widget.id);
            now.map_or(Rect::NOTHING, |now| now.interact_rect.intersect(window.0.ctx.content_rect()))
        };
        if seen(self).height() < widget.rect.height() - 0.25 {
            let (target_node, target_tree) = (widget.id.accesskit_id(), TreeId::ROOT);
            let request = ActionRequest { action: Action::ScrollIntoView, target_node, target_tree, data: None };
            self.frame([Event::AccessKitActionRequest(request)]);
            self.0.run_steps(2);
        }
        seen(self)
    }

    /// Nothing is cut off at the sides, and each control has a name and can be brought under a finger.
    #[track_caller]
    fn check(&mut self, screen: &str) {
        self.settle();
        let (window, mut controls, mut faults) = (self.0.ctx.content_rect(), Vec::new(), Vec::new());
        let widgets = self.widgets();
        for node in self.0.query_all(by().predicate(|_| true)) {
            let (node, id) = (node.accesskit_node(), node.accesskit_node().locate().0);
            let Some(widget) = widgets.iter().find(|widget| widget.id.accesskit_id() == id) else { continue };
            let name = node.label().or(node.value()).unwrap_or_default();
            let is_control = CONTROLS.contains(&node.role());
            let is_inside = widget.rect.left() >= -0.5 && widget.rect.right() <= window.right() + 0.5;
            if !is_inside && (is_control || node.role() == Role::Label) {
                faults.push(format!("{name} is at {}", widget.rect));
            }
            let is_cell = node.role() == Role::Button && widget.sense.senses_drag();
            if is_control && node.label().is_none_or(|label| label.is_empty()) {
                faults.push(format!("a {:?} has no name", node.role()));
            }
            if is_control && !is_cell && !node.is_disabled() {
                controls.push((name, *widget));
            }
        }
        assert!(!controls.is_empty(), "{screen} has no controls");
        // From the bottom up, so that the screen is left at its top. A long list drops the rows that are out of view.
        for (name, widget) in controls.into_iter().rev() {
            let is_there = self.widgets().iter().any(|other| other.id == widget.id);
            let size = if is_there { self.scroll_to(widget).size() } else { widget.rect.size() };
            if size.min_elem() < FINGER - 0.5 {
                faults.push(format!("{name} has {size} to touch"));
            }
        }
        assert!(faults.is_empty(), "{screen} in {}: {faults:#?}", window.size());
    }

    /// Taps the controls, checks the screen that they lead to, and goes back from it.
    #[track_caller]
    fn visit(&mut self, names: &[&str]) {
        self.tap(names);
        self.check(&names.join(" > "));
        self.back();
    }

    fn can_go_back(&self) -> bool {
        self.0.state().can_go_back(&self.0.ctx)
    }

    #[track_caller]
    fn back(&mut self) {
        assert!(self.can_go_back());
        let ctx = self.0.ctx.clone();
        self.0.state_mut().go_back(&ctx);
        self.settle();
    }
}

/// Phones either way up, what a browser leaves of the smallest, and a tablet.
fn in_each_size(tour: fn(Vec2)) {
    for size in [PHONE, SMALL_PHONE, vec2(640.0, 360.0), vec2(360.0, 560.0), vec2(1024.0, 768.0)] {
        start_afresh();
        tour(size);
    }
}

impl Window {
    /// Chooses a command from the menu that holds it: a phone's only one, or this one of the menu bar.
    #[track_caller]
    fn command(&mut self, menu: &str, name: &str) {
        self.tap(&[if self.is_compact() { "Menu" } else { menu }, name]);
    }

    #[track_caller]
    fn visit_command(&mut self, menu: &str, name: &str) {
        self.command(menu, name);
        self.check(name);
        self.back();
    }

    fn is_compact(&self) -> bool {
        crate::kit::screen::Screen::of(&self.0.ctx).is_compact()
    }

    fn open_settings(&mut self) {
        self.tap(&["Menu", "Settings"][usize::from(!self.is_compact())..]);
    }
}
