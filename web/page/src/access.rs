//! What is on the canvas, in words. eframe gives a page none of it, so `site/access.js` makes elements of these.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use egui::{Context, Event, WidgetRect};
use serde::Serialize;

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    /// In reading order. Those behind a sheet are left out.
    parts: Vec<Part>,
    /// What the window announces, each with the id of whatever says it.
    statuses: Vec<(String, String)>,
    /// The id of the part that has the keyboard.
    focus: String,
    can_go_back: bool,
    /// The colour for whatever the browser draws around the canvas.
    surround: String,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Part {
    id: String,
    /// ARIA's, or `None` for plain text.
    role: Option<&'static str>,
    text: String,
    is_disabled: bool,
    is_on: Option<bool>,
    /// Left, top, width and height of what is in sight of it, in CSS pixels.
    place: [i32; 4],
}

impl Screen {
    pub fn of(ctx: &Context, tree: &TreeUpdate, can_go_back: bool) -> Screen {
        let nodes: HashMap<NodeId, &Node> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let widgets: HashMap<NodeId, WidgetRect> = ctx.viewport(|viewport| {
            let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        let surround = ctx.global_style().visuals.panel_fill.to_hex();
        let mut screen = Screen { focus: tree.focus.0.to_string(), can_go_back, surround, ..Screen::default() };
        let mut to_visit = Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root));
        while let Some(id) = to_visit.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            to_visit.extend(node.children().iter().rev());
            let label = node.label().or_else(|| nodes.get(node.labelled_by().first()?)?.value());
            let text =
                Vec::from_iter([label, node.value()].into_iter().flatten().filter(|text| !text.is_empty())).join(": ");
            if text.is_empty() {
                continue;
            }
            if node.role() == Role::Status {
                screen.statuses.push((id.0.to_string(), text));
            } else if let Some(widget) = widgets.get(&id)
                && ctx.memory(|memory| memory.allows_interaction(widget.layer_id))
            {
                let rect = widget.interact_rect * ctx.zoom_factor();
                screen.parts.push(Part {
                    id: id.0.to_string(),
                    role: aria_role(node),
                    text,
                    is_disabled: node.is_disabled(),
                    is_on: node.toggled().map(|toggled| toggled == Toggled::True),
                    place: [rect.left(), rect.top(), rect.width().max(0.0), rect.height().max(0.0)]
                        .map(|at| at.round() as i32),
                });
            }
        }
        screen
    }
}

fn aria_role(node: &Node) -> Option<&'static str> {
    Some(match node.role() {
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        Role::Image => "img",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::Slider => "slider",
        Role::Label => return None,
        _ if node.supports_action(Action::Click) => "button",
        _ => return None,
    })
}

/// Gives the part with this id the keyboard, and clicks it.
pub fn press(id: &str) -> impl Iterator<Item = Event> {
    let request = |action, id| ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(id), data: None };
    let requests = id.parse().ok().map(|id| [request(Action::Focus, id), request(Action::Click, id)]);
    requests.into_iter().flatten().map(Event::AccessKitActionRequest)
}
