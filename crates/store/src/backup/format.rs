//! A backup's file: a signature and a version, a line for each part, and a last line that counts them.
//!
//! ```text
//! leapstone-backup 1
//! 5c1d02aa name (version:1,data:("Maren"))
//! 09e1f7b3 game (version:2,data:(...))
//! end 2
//! ```
//!
//! A part has the checksum of the rest of its line, and the form and version that it would have in a file of its own.
//! So [`Stored::upgrade`] applies to it, and only a new kind of part needs a new version here.

use std::sync::Arc;

use super::{Backup, Place};
use crate::journal::Entries;
use crate::settings::Settings;
use crate::versioned::{Unread, from_bytes, to_line};
use crate::{Draft, Name, Shelf, Stored};

const SIGNATURE: &str = "leapstone-backup";
const VERSION: u32 = 1;
const PLACES: [(Place, &str); 3] =
    [(Place::Board, "playing"), (Place::Shelf(Shelf::Listed), "game"), (Place::Shelf(Shelf::Bin), "deleted")];

#[derive(Debug, thiserror::Error)]
pub(super) enum BadBackup {
    #[error("it is not a Leapstone backup")]
    OtherKind,
    #[error("it is from a newer version of Leapstone, so update this one first")]
    Newer,
    #[error("it is cut short, so copy or download it again")]
    CutShort,
    #[error("it is damaged at line {0}")]
    Damaged(usize),
    #[error("it is damaged, with {found} parts where there should be {wanted}")]
    Miscounted { found: usize, wanted: usize },
}

impl Stored for Name {
    const VERSION: u32 = 1;
}

pub(super) fn write(backup: &Backup) -> ron::Result<String> {
    fn part(word: &str, value: &impl Stored) -> ron::Result<String> {
        let part = format!("{word} {}", to_line(value)?);
        Ok(format!("{} {part}\n", checksum(&part)))
    }
    let mut parts: Vec<_> = backup.name.iter().map(|name| part("name", name)).collect();
    parts.extend([part("settings", &backup.settings.travelling()), part("progress", &backup.progress)]);
    for (place, word) in PLACES {
        parts
            .extend(backup.games.iter().filter(|(at, _)| *at == place).map(|(_, game)| part(word, &game.travelling())));
    }
    parts.extend(backup.reviews.iter().map(|findings| part("review", findings)));
    parts.extend(backup.drafts.iter().map(|draft| part("draft", &without_paths(draft.clone()))));
    parts.extend((!backup.preparation.0.is_empty()).then(|| part("preparation", &backup.preparation)));
    parts.extend(backup.analyses.iter().map(|analysis| part("analysis", analysis)));
    parts.extend((!backup.club.is_empty()).then(|| part("club", &backup.club)));
    let count = parts.len();
    Ok(format!("{SIGNATURE} {VERSION}\n{}end {count}\n", parts.into_iter().collect::<ron::Result<String>>()?))
}

pub(super) fn read(bytes: &[u8]) -> Result<Backup, BadBackup> {
    // A mail program or an editor may have added a byte order mark, changed the line ends or added blank lines.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let (number, first) = lines.next().ok_or(BadBackup::OtherKind)?;
    let version = first.strip_prefix(SIGNATURE).ok_or(BadBackup::OtherKind)?;
    if version.trim().parse::<u32>().map_err(|_| BadBackup::Damaged(number))? > VERSION {
        return Err(BadBackup::Newer);
    }
    let mut backup = Backup::default();
    let mut lines = lines.enumerate().peekable();
    while let Some((found, (number, line))) = lines.next() {
        if lines.peek().is_none() {
            let wanted = line.strip_prefix("end ").and_then(|count| count.parse().ok()).ok_or(BadBackup::CutShort)?;
            return if found == wanted { Ok(backup) } else { Err(BadBackup::Miscounted { found, wanted }) };
        }
        let part = line.split_once(' ').filter(|(sum, part)| *sum == checksum(part));
        let (word, data) = part.and_then(|(_, part)| part.split_once(' ')).ok_or(BadBackup::Damaged(number))?;
        match take_in(&mut backup, word, data.as_bytes()) {
            Ok(true) => {}
            Ok(false) | Err(Unread::Damaged(_)) => return Err(BadBackup::Damaged(number)),
            Err(Unread::Newer) => return Err(BadBackup::Newer),
        }
    }
    Err(BadBackup::CutShort)
}

/// Says whether a backup can have such a part. What never travels is dropped here too, whoever wrote the file.
fn take_in(backup: &mut Backup, word: &str, data: &[u8]) -> Result<bool, Unread> {
    match word {
        "name" => {
            backup.name = Name::new(from_bytes::<Name>(data)?.as_str()).ok();
            return Ok(backup.name.is_some());
        }
        "settings" => backup.settings = from_bytes::<Settings>(data)?.travelling(),
        "progress" => backup.progress.merge(&from_bytes(data)?),
        "club" => _ = backup.club.merge(&from_bytes(data)?),
        "review" => backup.reviews.push(from_bytes(data)?),
        "preparation" => _ = backup.preparation.merge(from_bytes::<Entries>(data)?.0),
        "analysis" => backup.analyses.push(from_bytes(data)?),
        "draft" => backup.drafts.push(without_paths(from_bytes(data)?)),
        _ => match PLACES.iter().find(|(_, known)| *known == word) {
            Some((place, _)) => backup.games.push((*place, Arc::new(from_bytes(data)?))),
            None => return Ok(false),
        },
    }
    Ok(true)
}

fn without_paths(draft: Draft) -> Draft {
    Draft { file: None, meant_for: None, ..draft }
}

fn checksum(part: &str) -> String {
    format!("{:08x}", crc32fast::hash(part.as_bytes()))
}
