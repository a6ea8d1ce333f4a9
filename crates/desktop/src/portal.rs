//! A Linux desktop's choice of light or dark, which winit does not report. The desktop portal has it.

use std::collections::HashMap;

use egui::Theme;
use futures_lite::{StreamExt, future};
use zbus::connection::Builder;
use zbus::proxy::{self, CacheProperties, Proxy};
use zbus::zvariant::OwnedValue;

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const SETTINGS: &str = "org.freedesktop.portal.Settings";
const GROUP: &str = "org.freedesktop.appearance";
const KEY: &str = "color-scheme";
/// The others are "light" and "no preference", which is how GNOME says light.
const PREFERS_DARK: u32 = 1;

type Groups = HashMap<String, HashMap<String, OwnedValue>>;

/// Tells the theme, and then each change of it, for as long as the bus lasts. It sleeps in between.
pub fn follow_theme(bus: Builder, tell: impl Fn(Theme)) -> zbus::Result<()> {
    let tell = |scheme: &OwnedValue| tell(Theme::from_dark_mode(u32::try_from(scheme) == Ok(PREFERS_DARK)));
    future::block_on(async {
        let settings = proxy::Builder::new(&bus.build().await?).destination(PORTAL)?.path(PATH)?.interface(SETTINGS)?;
        let settings: Proxy = settings.cache_properties(CacheProperties::No).build().await?;
        // First, so that no change is missed.
        let mut changes = settings.receive_signal_with_args("SettingChanged", &[(0, GROUP), (1, KEY)]).await?;
        // A portal that is not there yet may still tell of a change.
        let groups: Groups = settings.call("ReadAll", &(vec![GROUP],)).await.unwrap_or_default();
        groups.get(GROUP).and_then(|group| group.get(KEY)).into_iter().for_each(tell);
        while let Some(change) = changes.next().await {
            let (_, _, scheme): (String, String, OwnedValue) = change.body().deserialize()?;
            tell(&scheme);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;

    /// A bus of the test's own, which starts no service.
    struct Bus(Child);

    impl Drop for Bus {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).unwrap();
        }
    }

    struct DarkDesktop;

    #[zbus::interface(name = "org.freedesktop.portal.Settings")]
    impl DarkDesktop {
        fn read_all(&self, groups: Vec<String>) -> Groups {
            groups.into_iter().map(|group| (group, [("color-scheme".into(), 1u32.into())].into())).collect()
        }
    }

    #[test]
    #[ignore = "needs dbus-daemon, so .ci/run asks for it by name"]
    fn the_theme_follows_the_portal() {
        let folder = tempfile::tempdir().unwrap();
        let (config, address) = (folder.path().join("bus.conf"), format!("unix:path={}/bus", folder.path().display()));
        let policy = r#"<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>"#;
        let text =
            format!(r#"<busconfig><listen>{address}</listen><policy context="default">{policy}</policy></busconfig>"#);
        std::fs::write(&config, text).unwrap();
        let mut daemon = Command::new("dbus-daemon");
        let mut bus =
            Bus(daemon.arg("--print-address").arg("--config-file").arg(config).stdout(Stdio::piped()).spawn().unwrap());
        BufReader::new(bus.0.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();

        let [ours, portal] = [(); 2].map(|()| Builder::address(address.as_str()).unwrap());
        let portal =
            future::block_on(portal.name(PORTAL).unwrap().serve_at(PATH, DarkDesktop).unwrap().build()).unwrap();
        let (told, themes) = channel();
        std::thread::spawn(move || follow_theme(ours, |theme| told.send(theme).unwrap()));
        // The limit only keeps a broken test from hanging.
        let next = || themes.recv_timeout(Duration::from_secs(120)).unwrap();
        assert_eq!(next(), Theme::Dark);
        for (key, value) in [(KEY, 2u32), ("contrast", 0), (KEY, 1), (KEY, 0)] {
            let change = (GROUP, key, OwnedValue::from(value));
            future::block_on(portal.emit_signal(None::<&str>, PATH, SETTINGS, "SettingChanged", &change)).unwrap();
        }
        assert_eq!([next(), next(), next()], [Theme::Light, Theme::Dark, Theme::Light]);
    }
}
