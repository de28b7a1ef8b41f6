//! The files of a player's data folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use percent_encoding::percent_decode_str;

use crate::util::sorting;
use crate::util::stored::replace_file;

const HOME_VARIABLE: &str = "NINEFOLD_HOME";
const LONGEST_NAME_IN_BYTES: usize = 72;
/// Keeps a name such as `nul` from meaning a device on Windows.
const PREFIX: &str = "game-";

pub(crate) struct Folder(PathBuf);

impl Folder {
    /// The folder that `NINEFOLD_HOME` names, or else the system's usual one for a program's data.
    pub fn of_user() -> Result<Self, String> {
        use etcetera::BaseStrategy;
        let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ninefold"));
        let named = std::env::var_os(HOME_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
        named.or_else(usual).map(Self).ok_or_else(|| format!("there is no data folder: name one in {HOME_VARIABLE}"))
    }

    pub fn profile(&self) -> PathBuf {
        self.0.join("player.json")
    }

    /// The file of the save with this name. Even capitals are percent-encoded, as some file systems take `A` and `a` for one name.
    pub fn save(&self, name: &str) -> Result<PathBuf, String> {
        if name.is_empty() || name.len() > LONGEST_NAME_IN_BYTES || name.contains(char::is_control) {
            return Err(format!("a name has from 1 to {LONGEST_NAME_IN_BYTES} bytes, and no control characters"));
        }
        let escape = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        Ok(self.0.join(format!("{PREFIX}{}.json", name.bytes().map(escape).collect::<String>())))
    }

    /// When each save was written, and its name, newest first.
    pub fn saves(&self) -> Vec<(SystemTime, String)> {
        let named = |entry: std::fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let name = percent_decode_str(file.strip_prefix(PREFIX)?.strip_suffix(".json")?).decode_utf8().ok()?;
            Some((entry.metadata().ok()?.modified().ok()?, name.into_owned()))
        };
        let mut saves: Vec<_> = std::fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(named).collect();
        sorting::sort(&mut saves);
        saves.reverse();
        saves
    }

    /// Keeps other front ends out until it is dropped. Play goes on if no lock can be had, as the worst
    /// that can then happen is that one overwrites another's last move.
    pub fn lock(&self) -> Option<File> {
        std::fs::create_dir_all(&self.0).ok()?;
        File::create(self.0.join("lock")).ok().filter(|file| file.lock().is_ok())
    }

    /// The file is replaced whole or not at all.
    pub fn write(&self, path: &Path, text: &str) -> Result<(), String> {
        let written = std::fs::create_dir_all(&self.0).and_then(|()| replace_file(path, text.as_bytes()));
        written.map_err(|error| format!("{} was not saved: {error}", path.display()))
    }
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<String>, String> {
    match crate::io::format::read_text(path, usize::MAX) {
        Ok(text) => Ok(Some(text)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}

/// Moves a file that cannot be read out of harm's way, and says so.
pub(super) fn set_aside(path: &Path, cause: &str) -> String {
    let mut places = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let place = places.find(|place| !place.exists()).expect("the numbers do not end");
    match std::fs::rename(path, &place) {
        Ok(()) => format!("{} cannot be read ({cause}). It is kept as {}", path.display(), place.display()),
        Err(error) => format!("{} cannot be read ({cause}), or moved ({error})", path.display()),
    }
}
