//! Analysis that took a while: a folder with a file for each position.

use std::cmp::Reverse;
use std::path::PathBuf;

use engine::{Report, Score};
use platform::{Files, Folders};
use rules::History;
use rules::key::PositionKey;
use serde::{Deserialize, Serialize};

use super::files::load_all;
use super::{Stored, Trouble, load, save};

/// The most that has been found out about each move of one position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptAnalysis {
    key: PositionKey,
    /// Best first.
    pub lines: Vec<KeptLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptLine {
    pub depth: u8,
    pub score: Score,
    /// In their released notation.
    pub moves: String,
}

impl Stored for KeptAnalysis {
    const VERSION: u32 = 1;
}

impl KeptAnalysis {
    pub fn of(game: &History, report: &Report) -> KeptAnalysis {
        let kept = |line: &engine::Line| KeptLine {
            depth: report.depth,
            score: line.score,
            moves: rules::moves::join(&line.moves),
        };
        KeptAnalysis { key: KeptAnalysis::key_of(game), lines: report.lines.iter().map(kept).collect() }
    }

    /// A score depends on the positions that could be repeated too, so they are part of the key.
    pub fn key_of(game: &History) -> PositionKey {
        let keys = game.repeatable().iter().chain([game.position()]).map(|position| position.stable_key().to_bytes());
        let mixed = keys.fold(0, |mixed: u64, key| mixed.wrapping_mul(3) ^ u64::from_le_bytes(key));
        PositionKey::from_bytes(mixed.to_le_bytes())
    }

    /// For each move, a proof stands before an estimate, and then the deeper search. Says whether anything was new.
    pub fn merge(&mut self, other: &KeptAnalysis) -> bool {
        let weight = |line: &KeptLine| (line.score.is_proved(), line.depth);
        let mut is_new = false;
        for line in &other.lines {
            match self.lines.iter_mut().find(|own| own.moves.split(' ').next() == line.moves.split(' ').next()) {
                Some(own) if weight(own) >= weight(line) => continue,
                Some(own) => own.clone_from(line),
                None => self.lines.push(line.clone()),
            }
            is_new = true;
        }
        // The deepest search has weighed the other moves too, so between wins and losses its choice comes first.
        self.lines.sort_by_key(|line| {
            let result = if line.score.is_decided() { line.score.value().signum() } else { 0 };
            Reverse((result, if result == 0 { line.depth } else { 0 }, line.score))
        });
        is_new
    }
}

#[derive(Clone, Debug)]
pub struct Analyses {
    files: Files,
    folder: PathBuf,
}

impl Analyses {
    pub(super) fn of(files: &Files, folders: &Folders) -> Analyses {
        Analyses { files: files.clone(), folder: folders.data.join("analysis") }
    }

    /// One that cannot be read is only worked out again.
    pub fn find(&self, key: PositionKey) -> Option<KeptAnalysis> {
        load(&self.files, &self.path_of(key)).ok()?
    }

    pub(super) fn list(&self, troubles: &mut Vec<Trouble>) -> Vec<KeptAnalysis> {
        load_all(&self.files, &self.folder, troubles)
    }

    /// Adds to what is kept of the position. Says whether anything was new.
    pub(super) fn keep(&self, analysis: &KeptAnalysis) -> Result<bool, Trouble> {
        let mut kept = self.find(analysis.key).unwrap_or(KeptAnalysis { key: analysis.key, lines: Vec::new() });
        if kept.merge(analysis) {
            save(&self.files, &self.path_of(analysis.key), &kept).map(|()| true)
        } else {
            Ok(false)
        }
    }

    fn path_of(&self, key: PositionKey) -> PathBuf {
        self.folder.join(format!("{:016x}.ron", u64::from_le_bytes(key.to_bytes())))
    }
}
