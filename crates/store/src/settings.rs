use std::io::ErrorKind;
use std::path::PathBuf;

use records::Settings;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item};

use crate::files::{FileFormat, about, damaged, lock, read_limited};
use crate::{Error, Problem, Profile, write_atomically};

const FORMAT: FileFormat = FileFormat(1);

impl Profile {
    fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The file's text, which is empty if there is no file.
    fn settings_text(&self) -> Result<String, Problem> {
        let bytes = match read_limited(&self.settings_file(), 1 << 20) {
            Err(Problem::Io(error)) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into()),
            _ => Err(Problem::Refused(
                "it is not saved as UTF-8, and has been left as it is; save it again as UTF-8"
                    .into(),
            )),
        }
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        about(&self.settings_file(), || Ok(parse(&self.settings_text()?)?.within_ranges()))
    }

    /// What somebody wrote into a readable file that does not do what they meant.
    pub fn settings_remarks(&self) -> Option<Error> {
        let text = self.settings_text().ok()?;
        let settings = parse(&text).ok()?;
        let as_written = table(&settings).ok()?;
        let in_use = table(&settings.clone().within_ranges()).ok()?;
        let mut remarks = settings.key_remarks();
        for name in text.parse::<toml::Table>().ok()?.keys().filter(|name| *name != "format") {
            if !in_use.contains_key(name) {
                remarks.push(format!("there is no setting \"{name}\""));
            } else if in_use.get(name) != as_written.get(name) {
                remarks.push(format!("{name} is out of range, so the nearest value is used"));
            }
        }
        let problem = Problem::Refused(plain::line(&remarks.join("; "), 400));
        (!remarks.is_empty()).then(|| Error { path: self.settings_file(), problem })
    }

    /// Stores the fields in which `after` differs from `before`, and leaves the rest as a person or
    /// another copy of the game wrote them. A file that cannot be read is not touched.
    pub fn change_settings(&self, before: &Settings, after: &Settings) -> Result<(), Error> {
        let path = self.settings_file();
        let _lock = lock(&path.with_extension("lock"))?;
        let text = about(&path, || {
            let text = self.settings_text()?;
            parse(&text)?;
            let mut document: DocumentMut = text.parse().map_err(damaged)?;
            document.entry("format").or_insert(toml_edit::value(i64::from(FORMAT.0)));
            let (before, mut changes) = (table(before)?, table(after)?);
            changes.retain(|name, value| before.get(name) != Some(&*value));
            let changes: DocumentMut = changes.to_string().parse().map_err(damaged)?;
            for (name, item) in changes.iter() {
                replace_keeping_comments(&mut document[name], item.clone());
            }
            Ok(document.to_string())
        })?;
        write_atomically(&path, text.as_bytes())
    }
}

fn parse(text: &str) -> Result<Settings, Problem> {
    /// A file begun by hand has none.
    #[derive(Deserialize)]
    struct OptionalFormat {
        format: Option<u32>,
    }
    if let Some(format) = toml::from_str::<OptionalFormat>(text).map_err(damaged)?.format {
        FORMAT.check(format)?;
    }
    toml::from_str(text).map_err(damaged)
}

/// By way of its text, in which 0.7 is not 0.699999988.
fn table(settings: &Settings) -> Result<toml::Table, Problem> {
    toml::to_string(settings).map_err(damaged)?.parse().map_err(damaged)
}

fn replace_keeping_comments(old: &mut Item, new: Item) {
    match (old, new) {
        (Item::Value(old), Item::Value(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (Item::Table(old), Item::Table(new)) => {
            old.retain(|name, _| new.contains_key(name));
            for (name, item) in new {
                replace_keeping_comments(&mut old[name.as_str()], item);
            }
        }
        (old, new) => *old = new,
    }
}
