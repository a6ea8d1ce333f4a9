//! Reading and writing the files of self-play, training and long solves.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::failure::Failure;
use crate::engine::Rules;
use crate::engine::network::Network;

pub(super) fn fault(path: &Path, cause: impl Display) -> Failure {
    Failure::Input(format!("cannot use {}: {cause}", path.display()))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|error| fault(path, error))
}

pub(super) fn read_network(path: &Path, rules: Rules) -> Result<Arc<Network>, Failure> {
    Network::from_file(rules.network_shape(), &read(path)?).map_err(|error| fault(path, error))
}

/// The file appears whole or not at all, so a stopped run leaves nothing to trip over.
pub(super) fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
    let unfinished = path.with_added_extension("unfinished");
    let written = File::create(&unfinished).and_then(|mut file| write(&mut file));
    written.and_then(|()| crate::file_system::rename(&unfinished, path)).map_err(|error| fault(path, error))
}
