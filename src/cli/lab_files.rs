//! Reading and writing the files of self-play, training and long solves.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use engine::network::Network;
use engine::network_shape;
use rules::Rules;
use store::FileKind;

use super::arguments::disk;
use super::failure::Failure;

pub(super) fn fault(path: &Path, cause: impl Display) -> Failure {
    Failure::Input(format!("cannot use {}: {cause}", path.display()))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|error| fault(path, error))
}

pub(super) fn read_network(path: &Path, rules: Rules) -> Result<Arc<Network>, Failure> {
    Network::from_file(network_shape(rules), &read(path)?).map_err(|error| fault(path, error))
}

/// Refuses a place that the result could not go to. It is asked before the work, which may take hours.
pub(super) fn check_out(path: &Path, kind: FileKind) -> Result<(), Failure> {
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
    if path.exists() && !path.is_file() {
        return Err(fault(path, "it is not an ordinary file"));
    } else if !folder.is_some_and(|folder| folder.is_dir()) {
        return Err(fault(path, "there is no such folder"));
    }
    kind.check(&disk(), path).map_err(Failure::input)
}

/// The file appears whole or not at all, so a stopped run leaves nothing to trip over.
pub(super) fn write_whole(path: &Path, write: impl Fn(&mut &mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    store::save_with(&disk(), path, &|mut file| write(&mut file)).map_err(Failure::input)
}
