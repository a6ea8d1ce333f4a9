//! The history heuristic: moves that have caused cut-offs elsewhere are tried first.

const SLOTS: usize = 1 << 12;
const PAIRS: usize = 1 << 16;
const MOST_SCORE: i32 = 1 << 13;

/// A score for each move by itself (main history), and as the reply to the move before it (continuation history).
pub(super) struct HistoryHeuristic {
    main: Box<[i16]>,
    continuation: Box<[i16]>,
}

fn pair(previous: u16, slot: u16) -> usize {
    usize::from(previous.wrapping_mul(2_477).wrapping_add(slot)) % PAIRS
}

impl HistoryHeuristic {
    pub fn new() -> HistoryHeuristic {
        HistoryHeuristic { main: vec![0; SLOTS].into(), continuation: vec![0; PAIRS].into() }
    }

    pub fn clear(&mut self) {
        self.main.fill(0);
        self.continuation.fill(0);
    }

    #[inline(always)]
    pub fn main_score(&self, slot: u16) -> i32 {
        self.main[usize::from(slot) % SLOTS].into()
    }

    #[inline(always)]
    pub fn score(&self, previous: u16, slot: u16) -> i32 {
        self.main_score(slot) + i32::from(self.continuation[pair(previous, slot)])
    }

    #[inline(always)]
    pub fn update_main(&mut self, slot: u16, bonus: i32) {
        adjust(&mut self.main[usize::from(slot) % SLOTS], bonus);
    }

    #[inline(always)]
    pub fn update(&mut self, previous: u16, slot: u16, bonus: i32) {
        self.update_main(slot, bonus);
        adjust(&mut self.continuation[pair(previous, slot)], bonus);
    }
}

/// History gravity: a bonus counts for less as the score nears its limit, so the score cannot overflow.
#[inline(always)]
fn adjust(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / MOST_SCORE) as i16;
}
