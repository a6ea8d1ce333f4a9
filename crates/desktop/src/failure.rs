//! Why there is no window, and what to do about it.

use std::fmt;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    NoDisplay,
    /// A shared library that is loaded at run time, by its name without `.so`.
    MissingLibrary(String),
    /// The graphics did not start, for this reason.
    NoGraphics(String),
    /// The window was open, and ended for this reason.
    Stopped(String),
}

impl Failure {
    pub fn of_start_error(error: &eframe::Error) -> Failure {
        match error {
            // Only the debug form names the library.
            eframe::Error::WinitEventLoop(_) => missing_library(&format!("{error:?}")).unwrap_or(Failure::NoDisplay),
            // Its own text lists every field of the request.
            eframe::Error::NoGlutinConfigs(_, cause) => Failure::of_start(&format!("no usable driver ({cause})")),
            _ => Failure::of_start(&error.to_string()),
        }
    }

    /// From the text of an error or a panic that came before the graphics had started.
    pub fn of_start(text: &str) -> Failure {
        missing_library(text).unwrap_or_else(|| Failure::NoGraphics(text.to_owned()))
    }

    /// If it was OpenGL that failed, tries Direct3D. If that fails too, both causes are told.
    #[cfg(any(windows, test))]
    pub fn fall_back(self, direct3d: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
        let Failure::NoGraphics(first) = self else { return Err(self) };
        direct3d().map_err(|failure| match failure {
            Failure::NoGraphics(second) => Failure::NoGraphics(format!("OpenGL: {first}; Direct3D: {second}")),
            other => other,
        })
    }

    /// The cause in the system's own words, on one line.
    pub fn detail(&self) -> Option<String> {
        match self {
            Failure::NoGraphics(text) | Failure::Stopped(text) if !text.trim().is_empty() => {
                Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            _ => None,
        }
    }
}

fn missing_library(text: &str) -> Option<Failure> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter));
    let named = words.filter_map(|word| Some(word.split_once(".so")?.0)).find(|name| name.starts_with("lib"));
    let name = named.or(text.contains("NoWaylandLib").then_some("libwayland-client"))?;
    Some(Failure::MissingLibrary(name.to_owned()))
}

const GRAPHICS_NEEDED: &str = if cfg!(windows) { "OpenGL 2 or Direct3D 12" } else { "OpenGL 2 or later" };
const GRAPHICS_REMEDY: &str = if cfg!(windows) {
    "Install the latest driver for your graphics card. In a virtual machine, turn on 3D acceleration."
} else if cfg!(target_os = "macos") {
    "Update macOS. In a virtual machine, turn on 3D acceleration."
} else {
    "Install your graphics card's driver, or Mesa (on Debian and Ubuntu: libgl1, libegl1 and libgl1-mesa-dri)."
};

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::NoDisplay => {
                write!(out, "There is no display to open a window on. Start it from a desktop, or use leapstone-cli.")
            }
            Failure::MissingLibrary(name) => write!(
                out,
                "The system library {name} is missing. Install it with your package manager, then start Leapstone again."
            ),
            Failure::NoGraphics(_) => {
                write!(out, "The graphics could not start: Leapstone needs {GRAPHICS_NEEDED}. {GRAPHICS_REMEDY}")
            }
            Failure::Stopped(_) => {
                write!(out, "Leapstone had to close. Start it again to carry on from the last saved move.")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_named_however_it_was_reported() {
        for (text, name) in [
            ("Library libxkbcommon-x11.so could not be loaded.", "libxkbcommon-x11"),
            ("OpenError { detail: \"opening library failed (libXi.so.6: cannot open shared object\" }", "libXi"),
            ("Os(OsError { error: WaylandError(Connection(NoWaylandLib)) })", "libwayland-client"),
        ] {
            let failure = Failure::of_start(text);
            assert_eq!(failure, Failure::MissingLibrary(name.to_owned()));
            assert!(failure.to_string().contains(&format!("{name} is missing. Install it")));
        }
    }

    #[test]
    fn any_other_failure_to_start_gives_a_remedy_and_its_cause_on_one_line() {
        let failure = Failure::of_start("no config in src/lib.rs\n  matches");
        assert!(failure.to_string().ends_with(GRAPHICS_REMEDY));
        assert_eq!(failure.detail().unwrap(), "no config in src/lib.rs matches");
        assert_eq!(Failure::of_start("").detail(), None);
    }

    #[test]
    fn direct3d_is_tried_only_when_opengl_could_not_start() {
        let too_old = || Failure::of_start("too old");
        assert_eq!(too_old().fall_back(|| Ok(())), Ok(()));
        let both = too_old().fall_back(|| Err(Failure::of_start("no adapter"))).unwrap_err();
        assert_eq!(both.detail().unwrap(), "OpenGL: too old; Direct3D: no adapter");
        let stopped = || Failure::Stopped("lost".into());
        assert_eq!(stopped().fall_back(|| Ok(())), Err(stopped()));
        assert_eq!(too_old().fall_back(|| Err(stopped())), Err(stopped()));
    }

    #[test]
    fn an_event_loop_that_cannot_start_means_no_display() {
        let error = eframe::Error::WinitEventLoop(winit::error::EventLoopError::RecreationAttempt);
        assert_eq!(Failure::of_start_error(&error), Failure::NoDisplay);
    }
}
