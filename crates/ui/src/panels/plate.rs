//! The strip at a player's edge of the board: who they are, their colour, what they have taken, and the turn.

use app::common::NamePlate;
use egui::{Rect, RichText, Role, Sense, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2, vec2};
use rules::{GameKind, Side};

use super::portrait::Portrait;
use crate::kit::icon::Icon;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{focus_ring, side_colour, token};

/// Says whether the name was clicked, where it leads to the list of players.
pub fn show(ui: &Ui, room: Rect, plate: &NamePlate, game: GameKind, side: Side) -> bool {
    // A finger's target is taller than looks well.
    let strip = Rect::from_center_size(room.center(), vec2(room.width(), room.height().min(36.0)));
    let (palette, painter, middle) = (Palette::of(ui), ui.painter(), strip.center().y);
    let lay_out = |text: RichText, width: f32| {
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body)
    };
    let name = lay_out(bold(&plate.name), 0.42 * strip.width());
    let rating = plate.rating.map(|rating| lay_out(RichText::new(rating.to_string()).small(), f32::INFINITY));
    let rating_width = rating.as_ref().map_or(0.0, |rating| rating.size().x + 6.0);
    let extras = 22.0 * f32::from(plate.is_seated) + 16.0 * f32::from(plate.can_change);
    let badge = Rect::from_min_size(
        strip.min,
        vec2(strip.height() + name.size().x + rating_width + extras + 16.0, strip.height()),
    );

    let response = ui.interact(
        Rect::from_x_y_ranges(badge.x_range(), room.y_range()),
        ui.scope_id().with(("plate", side)),
        if plate.can_change { Sense::click() } else { Sense::hover() },
    );
    let role = if plate.can_change { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, spoken(plate, game, side)));
    // The turn has an outline as well as a tint, so that it does not rest on colour.
    if plate.has_turn {
        painter.rect(badge, strip.height() / 2.0, palette.tint, (1.5, palette.accent), egui::StrokeKind::Inside);
    } else if response.hovered() && plate.can_change {
        painter.rect_filled(badge, strip.height() / 2.0, palette.hovered);
    }
    focus_ring(ui, &response);

    let portrait = Portrait {
        painter,
        centre: pos2(strip.left() + strip.height() / 2.0, middle),
        radius: strip.height() / 2.0 - 3.0,
    };
    plate.opponent.map_or_else(|| portrait.of_person(), |opponent| portrait.of_opponent(game, opponent));
    let mut left = strip.left() + strip.height() + 3.0;
    for (text, colour) in [(Some(name), palette.text), (rating, palette.quiet_text)] {
        let Some(text) = text else { continue };
        let size = text.size();
        painter.galley(pos2(left, middle - size.y / 2.0), text, colour);
        left += size.x + 6.0;
    }
    if plate.is_seated {
        token(ui, pos2(left + 9.0, middle), 6.0, side);
    }
    if plate.can_change {
        Icon::Down.paint(painter, pos2(badge.right() - 14.0, middle), palette.text);
    }
    taken(ui, strip.with_min_x(badge.right() + 8.0), plate.taken, !side);
    response.clicked()
}

/// The captured pieces, overlapping from the right, and their number.
fn taken(ui: &Ui, room: Rect, count: usize, colour: Side) {
    const NUMBER_WIDTH: f32 = 20.0;
    if count == 0 {
        return;
    }
    let (painter, radius) = (ui.painter(), 0.3 * room.height());
    let step = ((room.width() - NUMBER_WIDTH - 2.0 * radius) / count as f32).clamp(0.0, 1.2 * radius);
    let edge = side_colour(Side::Dark).lerp_to_gamma(side_colour(Side::Pale), 0.6);
    for place in (0..count).rev() {
        let centre = room.right_center() - vec2(NUMBER_WIDTH + radius + place as f32 * step, 0.0);
        painter.circle(centre, radius, side_colour(colour), (1.0, edge));
        painter.circle_stroke(centre, 0.55 * radius, (0.7, edge));
    }
    let font = TextStyle::Small.resolve(ui.style());
    painter.text(
        room.right_center() - vec2(NUMBER_WIDTH - 5.0, 0.0),
        egui::Align2::LEFT_CENTER,
        count,
        font,
        Palette::of(ui).quiet_text,
    );
}

fn spoken(plate: &NamePlate, game: GameKind, side: Side) -> String {
    let details = [
        plate.rating.map(|rating| format!("rated {rating}")),
        (plate.is_seated && plate.name != game.side_name(side)).then(|| format!("playing {}", game.side_name(side))),
        (plate.taken > 0).then(|| format!("{} taken", plate.taken)),
        plate.can_change.then(|| "change player".to_owned()),
    ];
    details.into_iter().flatten().fold(plate.name.clone(), |text, detail| format!("{text}, {detail}"))
}
