//! Changes to files that a kill or a power cut cannot leave half made.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use platform::file_system;
use platform::folders::UNFINISHED;
use tempfile::{NamedTempFile, TempPath};

/// How the names of this process's unfinished files start.
pub(super) static OWN_PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("{UNFINISHED}{:08x}-", rand::random::<u32>()));

/// Fills a new file. It may be asked to more than once.
pub(super) type Fill<'a> = &'a dyn Fn(&File) -> io::Result<()>;

/// Gives the file these bytes, or leaves it as it was. It keeps its permissions, and a link still leads to it.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, &|mut file| file.write_all(bytes), stage)
}

/// The same, for the user's own folders: where the system allows, a kill while it writes leaves nothing there.
pub(super) fn write_unseen(path: &Path, fill: Fill) -> io::Result<()> {
    replace(path, fill, cfg_select! { target_os = "linux" => stage_unnamed, _ => stage })
}

/// The file that a write to this path replaces.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

fn replace(path: &Path, fill: Fill, stage: fn(&Path, Fill) -> io::Result<TempPath>) -> io::Result<()> {
    let path = destination(path)?;
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let permissions = match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("that is not an ordinary file")),
        // A rename would replace a read-only file without complaint.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        old => old.ok().map(|old| old.permissions()),
    };
    let fresh = stage(folder, &|file| {
        if let Some(permissions) = &permissions {
            // Some file systems have none to set.
            let _ = file.set_permissions(permissions.clone());
        }
        fill(file)?;
        file_system::sync(file)
    })?;
    // Dropping it would remove it too, but not while it is held.
    rename(&fresh, &path).inspect_err(|_| _ = remove(&fresh))
}

/// A whole file in the folder, under a passing name. It is closed, for Windows.
fn stage(folder: &Path, fill: Fill) -> io::Result<TempPath> {
    let fresh = name_in(folder, |path| File::create_new(path))?;
    fill(fresh.as_file())?;
    Ok(fresh.into_temp_path())
}

/// The same, but it has no name until it is whole. FAT and most network file systems cannot do that.
#[cfg(target_os = "linux")]
fn stage_unnamed(folder: &Path, fill: Fill) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(file) = open(folder, flags, Mode::from(0o666)).map(File::from) else { return stage(folder, fill) };
    fill(&file)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    match name_in(folder, |path| Ok(linkat(CWD, &unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?)) {
        // A file system need not have synced a file that had no name.
        Ok(named) => file_system::sync(&file).map(|()| named.into_temp_path()),
        Err(_) => stage(folder, fill),
    }
}

fn name_in<T>(folder: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(&*OWN_PREFIX).make_in(folder, make)
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    file_system::rename(from, to)?;
    sync_folder_of(to);
    Ok(())
}

/// Removes the file, if there is one.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match file_system::remove(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Makes the folder that the path lies in, and any above it.
pub(super) fn make_folder_of(path: &Path) -> io::Result<()> {
    let missing = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect::<Vec<_>>();
    missing.first().map_or(Ok(()), fs::create_dir_all)?;
    missing.into_iter().for_each(sync_folder_of);
    Ok(())
}

/// Makes a new name last. Windows and some file systems cannot sync a folder, and see to it themselves.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = file_system::sync(&folder);
    }
}
