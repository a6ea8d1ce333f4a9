//! A link to hand out: its QR code, its text, and the ways to send it.

use app::Shared;
use egui::{Color32, Label, Mesh, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcodegen::{QrCode, QrCodeEcc};
use record::link::SITE;

use crate::Host;
use crate::kit::scroll::pinned;
use crate::kit::sheet::{default_button, list_height};
use crate::kit::widgets::{button_in, caption, note, parts, segmented, text_field, well};

/// Scanners need this many blank modules round a code.
const QUIET_ZONE: i32 = 4;
/// What the words, a name and the buttons take of the height.
const AROUND_THE_CODE: f32 = 250.0;

pub struct SharePage {
    links: Vec<Shared>,
    chosen: usize,
    /// The sender's name, where they have to type one.
    signature: Option<String>,
    /// The link that was last drawn. One that is too long has no QR code.
    drawn: Option<(String, Option<QrCode>)>,
    is_copied: bool,
}

impl SharePage {
    pub fn new(links: Vec<Shared>, signature: Option<String>) -> SharePage {
        SharePage { links, chosen: 0, signature, drawn: None, is_copied: false }
    }

    pub fn replace(&mut self, links: Vec<Shared>) {
        self.links = links;
    }

    /// Returns the sender's name, if they have just changed it.
    pub fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let host = Host::of(ui);
        if self.links.len() > 1 {
            let names = Vec::from_iter(self.links.iter().map(|link| link.name).enumerate());
            self.chosen = segmented(ui, ui.available_width(), self.chosen, &names).unwrap_or(self.chosen);
        }
        let Shared { about, code, .. } = self.links.get(self.chosen)?;
        let site = host.site.as_deref().or(SITE).filter(|site| !site.is_empty());
        let link = code.link(site);
        ui.label(about);
        let signed = self.signature.as_mut().and_then(|name| {
            caption(ui, "Your name (optional)");
            let field = ui.add(text_field(name).char_limit(store::Name::LONGEST)).accessible_name("Your name");
            field.changed().then(|| name.clone())
        });
        self.is_copied &= self.drawn.take_if(|(drawn, _)| *drawn != link).is_none();
        let (_, qr) = self.drawn.get_or_insert_with(|| (link.clone(), QrCode::encode_text(&link, QrCodeEcc::Low).ok()));
        if let Some(qr) = qr {
            ui.vertical_centered(|ui| paint(ui, qr, list_height(ui, AROUND_THE_CODE).clamp(110.0, 240.0)));
        }
        well(ui).inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            // With no clipboard, the whole of it has to be in sight, to be selected.
            let text = Label::new(RichText::new(&link).small()).selectable(true).show_tooltip_when_elided(false);
            ui.add(if host.lacks_clipboard { text.wrap() } else { text.truncate() });
        });
        if site.is_none() {
            note(ui, "This is a code to paste into Leapstone, on any device.");
        }
        pinned(ui, |ui| {
            let [copy, send] = parts(ui, [!host.lacks_clipboard, host.send.is_some()].map(f32::from));
            let name = match () {
                () if self.is_copied => "Copied",
                () if site.is_some() => "Copy link",
                () => "Copy code",
            };
            let is_copy_asked = match host.send {
                Some(_) => button_in(ui, copy, true, egui::Button::new(name)),
                None => default_button(ui, copy, name),
            };
            host.send.filter(|_| default_button(ui, send, "Send…")).into_iter().for_each(|send| send(&link));
            if is_copy_asked {
                ui.copy_text(link);
                self.is_copied = true;
            }
        });
        signed
    }
}

/// Black on white in either theme, with each module a whole number of pixels, since cameras read that best.
fn paint(ui: &mut Ui, code: &QrCode, most: f32) {
    let (modules, scale) = ((code.size() + 2 * QUIET_ZONE) as f32, ui.pixels_per_point());
    let module = (most * scale / modules).floor().max(1.0) / scale;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * modules), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code"));
    ui.painter().rect_filled(rect, 6, Color32::WHITE);
    let corner = (rect.min * scale).round() / scale + Vec2::splat(module * QUIET_ZONE as f32);
    let mut mesh = Mesh::default();
    let all = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    for (x, y) in all.filter(|(x, y)| code.get_module(*x, *y)) {
        let square = Rect::from_min_size(corner + vec2(x as f32, y as f32) * module, Vec2::splat(module));
        mesh.add_colored_rect(square, Color32::BLACK);
    }
    ui.painter().add(mesh);
}
