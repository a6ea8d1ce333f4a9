//! Changes to files that a kill or a power cut cannot leave half made.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tempfile::{NamedTempFile, TempPath};

use super::{UNFINISHED, calls};
use crate::Fill;

/// How the names of this process's unfinished files start.
pub(super) static OWN_PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("{UNFINISHED}{:08x}-", rand::random::<u32>()));

/// Fills a new file, and syncs it.
type Finish<'a> = &'a dyn Fn(&File) -> io::Result<()>;

/// The file that a write to this path replaces.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// Fills the file anew, or leaves it as it was. It keeps its permissions, and a link still leads to it.
pub(super) fn write(path: &Path, fill: Fill) -> io::Result<()> {
    let path = destination(path)?;
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let permissions = match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("that is not an ordinary file")),
        // A rename would replace a read-only file without complaint.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        old => old.ok().map(|old| old.permissions()),
    };
    let stage = cfg_select! { target_os = "linux" => stage_unnamed, _ => stage };
    let fresh = stage(folder, &|mut file| {
        if let Some(permissions) = &permissions {
            // Some file systems have none to set.
            let _ = file.set_permissions(permissions.clone());
        }
        fill(&mut file)?;
        calls::sync(file)
    })?;
    // Dropping it would remove it too, but not while it is held.
    rename(&fresh, &path).inspect_err(|_| _ = remove(&fresh))
}

/// A whole file in the folder, under a passing name. It is closed, for Windows.
fn stage(folder: &Path, fill: Finish) -> io::Result<TempPath> {
    let fresh = name_in(folder, |path| File::create_new(path))?;
    fill(fresh.as_file())?;
    Ok(fresh.into_temp_path())
}

/// A file that has no name until it is whole, so that a kill while it is written leaves nothing.
/// FAT and most network file systems cannot do that.
#[cfg(target_os = "linux")]
fn stage_unnamed(folder: &Path, fill: Finish) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(file) = open(folder, flags, Mode::from(0o666)).map(File::from) else { return stage(folder, fill) };
    fill(&file)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    match name_in(folder, |path| Ok(linkat(CWD, &unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?)) {
        // A file system need not have synced a file that had no name.
        Ok(named) => calls::sync(&file).map(|()| named.into_temp_path()),
        Err(_) => stage(folder, fill),
    }
}

fn name_in<T>(folder: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(&*OWN_PREFIX).make_in(folder, make)
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    calls::rename(from, to)?;
    sync_folder_of(to);
    Ok(())
}

/// Removes the file, if there is one.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match calls::remove(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Makes the folder, and any above it.
pub(super) fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.exists()).collect::<Vec<_>>();
    missing.first().map_or(Ok(()), fs::create_dir_all)?;
    missing.into_iter().for_each(sync_folder_of);
    Ok(())
}

/// Makes a new name last. Windows and some file systems cannot sync a folder, and see to it themselves.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = calls::sync(&folder);
    }
}
