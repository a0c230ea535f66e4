//! The Web Storage API. A browser may deny access: then reads find nothing and writes fail.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::browser::window;

#[derive(Clone, Copy)]
pub enum WebStorage {
    /// Shared by all tabs of the page's origin.
    Local,
    /// This tab's alone. It outlives a reload.
    Session,
}

impl WebStorage {
    fn open(self) -> Option<web_sys::Storage> {
        match self {
            Self::Local => window().local_storage().ok()?,
            Self::Session => window().session_storage().ok()?,
        }
    }

    pub fn read(self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    /// `None` if `key` is missing or its value is not a `T`.
    pub fn read_json<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        serde_json::from_str(&self.read(key)?).ok()
    }

    pub fn write_json(self, key: &str, value: &impl Serialize) -> Result<(), String> {
        let json = serde_json::to_string(value).map_err(|error| error.to_string())?;
        match self.open().map(|storage| storage.set_item(key, &json)) {
            Some(Ok(())) => Ok(()),
            _ => Err("This browser lets the page store nothing, or no more.".into()),
        }
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            _ = storage.remove_item(key);
        }
    }

    pub fn list_keys(self, prefix: &str) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter(|key| key.starts_with(prefix)).collect()
    }
}
