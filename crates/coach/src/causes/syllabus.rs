//! Which detectors are tried in each game, and in what order. `needs` drops what is untrue under some rules.

use rules::{GameKind, Position};

use super::{
    Case, balance, deeds, endings, exchanges, jumps, ledger, material, placing, pressure, safety, strokes, tally,
};
use crate::reasons::claim::{Angle, Claim};

/// Every way in which the line shows one kind of cause, the plainest first.
pub(super) type Detector = fn(&Case) -> Vec<Claim>;

/// What to look for in a game, in the order in which a teacher would bring it up.
pub(super) struct Syllabus {
    /// The plies of a line that the detectors need.
    pub plies: usize,
    pub against: &'static [(Angle, Detector)],
    /// What else may be said against a move. No trial can test these, so even a bare verdict comes first.
    pub faint_blame: &'static [(Angle, Detector)],
    /// What is seldom the point, and is said only where a lesson or a puzzle is about it.
    pub on_topic: &'static [(Angle, Detector)],
    /// What the better move does, to set beside the fault.
    pub merits: &'static [Detector],
    /// What is reason enough for a sound move.
    pub in_favour: &'static [Detector],
    /// What else may be said for one.
    pub faint_praise: &'static [Detector],
    /// What comes before those, for the solution of an exercise.
    pub solved_by: &'static [Detector],
    /// What a hinted move does, which need not tell it from others: the hint says if they are as good.
    pub hinted: &'static [Detector],
    /// How a lost game is lost.
    pub defeats: &'static [Detector],
    /// What the line comes to in the end.
    pub outcome: &'static [Detector],
}

const CHECKERS: Syllabus = Syllabus {
    plies: 22,
    against: &[
        (Angle::Allows, strokes::wins_pieces),
        (Angle::Allows, strokes::blockade),
        (Angle::Misses, strokes::wins_pieces),
        (Angle::Misses, strokes::blockade),
        (Angle::Allows, material::gives_piece),
        (Angle::Allows, exchanges::trade_ahead),
        (Angle::Allows, endings::opposition),
        (Angle::Misses, placing::towards_centre),
        (Angle::Allows, placing::back_row),
        (Angle::Allows, placing::crowning),
        (Angle::Allows, placing::few_safe_moves),
        (Angle::Misses, endings::opposition),
        (Angle::Misses, placing::crowning),
        (Angle::Misses, placing::few_safe_moves),
        (Angle::Misses, exchanges::trade_ahead),
        (Angle::Allows, pressure::exposed_man),
        (Angle::Allows, pressure::unguards),
        (Angle::Allows, pressure::presses_man),
        (Angle::Misses, pressure::presses_man),
        (Angle::Allows, placing::outpost),
        (Angle::Misses, placing::outpost),
        (Angle::Allows, exchanges::forced_exchange),
        (Angle::Allows, exchanges::bad_exchange),
        (Angle::Misses, exchanges::forced_exchange),
        (Angle::Allows, pressure::moves_too_soon),
        (Angle::Allows, endings::named),
        (Angle::Misses, endings::named),
    ],
    faint_blame: &[
        (Angle::Misses, deeds::pointed),
        (Angle::Misses, placing::to_the_edge),
        (Angle::Allows, ledger::worse_placed),
        (Angle::Allows, deeds::allowed),
        (Angle::Misses, deeds::modest),
    ],
    on_topic: &[(Angle::Allows, strokes::wears_down)],
    merits: &[strokes::wins_pieces, deeds::pointed, material::trades],
    in_favour: &[
        strokes::wins_pieces,
        material::takes_most,
        strokes::wins_back,
        safety::meets_threat,
        safety::only_safe_move,
        placing::crowns_next,
        exchanges::trade_ahead,
    ],
    faint_praise: &[
        deeds::pointed,
        safety::waits,
        safety::least_harm,
        deeds::modest,
        material::takes_back,
        deeds::faint,
        material::trades,
        material::takes_as_many,
    ],
    solved_by: &[strokes::wins_pieces, strokes::blockade, safety::meets_threat, material::takes_back],
    hinted: &[
        strokes::wins_pieces,
        strokes::blockade,
        material::takes_most,
        strokes::wins_back,
        safety::meets_threat,
        safety::only_safe_move,
        placing::crowns_next,
        exchanges::trade_ahead,
        safety::least_harm,
        material::offers_piece,
        deeds::pointed,
        safety::waits,
        material::trades,
        deeds::modest,
        deeds::any,
        material::takes_back,
        material::takes_as_many,
    ],
    defeats: &[strokes::blockade, strokes::wins_pieces],
    outcome: &[endings::named, strokes::wins_in_the_end],
};

const KONANE: Syllabus = Syllabus {
    plies: 10,
    against: &[
        (Angle::Misses, jumps::chain),
        (Angle::Misses, jumps::spends_safe_move),
        (Angle::Allows, balance::loses_contest),
        (Angle::Allows, jumps::wrong_order),
        (Angle::Allows, balance::grave_faults),
        (Angle::Allows, jumps::spends_several),
        (Angle::Allows, jumps::strands),
        (Angle::Allows, jumps::loses_jump),
        (Angle::Allows, jumps::allows_new_jump),
        (Angle::Allows, tally::count_now),
        (Angle::Misses, tally::count_now),
    ],
    faint_blame: &[
        (Angle::Allows, balance::slight_faults),
        (Angle::Allows, tally::counts_differ),
        (Angle::Allows, balance::concedes_jump),
        (Angle::Misses, balance::merits),
        (Angle::Allows, tally::count_ahead),
        (Angle::Misses, tally::count_ahead),
    ],
    on_topic: &[
        (Angle::Allows, balance::every_jump),
        (Angle::Misses, balance::every_jump),
        (Angle::Allows, jumps::hurries_safe_jump),
        (Angle::Allows, tally::counts_differ_once),
        (Angle::Allows, tally::every_count),
    ],
    merits: &[balance::merits],
    in_favour: &[
        jumps::keeps_reserve,
        jumps::takes_contested,
        jumps::cannot_wait,
        jumps::takes_jump_away,
        jumps::makes_safe_jump,
        tally::counts_differ,
    ],
    faint_praise: &[tally::count_now, tally::count_ahead, tally::counts_differ_once, jumps::opens],
    solved_by: &[jumps::keeps_reserve, tally::count_now, jumps::takes_jump_away, jumps::makes_safe_jump],
    hinted: &[tally::count_now, jumps::deeds, tally::count_ahead, tally::counts_differ, jumps::opens],
    defeats: &[tally::count_now, tally::count_ahead],
    outcome: &[tally::count_ahead, jumps::also_spends_several],
};

/// Where pieces are a burden, none of the usual causes holds. That leaves the verdict and the line.
const GIVEAWAY: Syllabus = Syllabus {
    plies: 10,
    against: &[],
    faint_blame: &[],
    on_topic: &[],
    merits: &[],
    in_favour: &[],
    faint_praise: &[],
    solved_by: &[],
    hinted: &[],
    defeats: &[],
    outcome: &[],
};

pub(super) fn syllabus(position: &Position) -> &'static Syllabus {
    match position.game() {
        GameKind::Konane => &KONANE,
        GameKind::Giveaway => &GIVEAWAY,
        _ => &CHECKERS,
    }
}
