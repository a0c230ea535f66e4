//! Names each of the page's files by its content, and compresses it.

use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::wasm::Module;

const SCRIPT: &str = "text/javascript; charset=utf-8";
/// The ES modules of `web/page`. Each comes after those that it imports, since it holds their hashes.
const MODULES: [&str; 7] =
    ["dom.js", "storage.js", "download.js", "handover.js", "shell.js", "wake_lock.js", "page.js"];

/// Returns a `PageFile` expression for each. `index.html` refers to the others as `{{NAME}}`.
pub fn gather(module: Module, out: &Path, is_release: bool) -> Result<Vec<String>, Box<dyn Error>> {
    let effort = if is_release { Compression::best() } else { Compression::fast() };
    let store = |name: &str,
                 path: &str,
                 content_type: &str,
                 bytes: &[u8]|
     -> std::io::Result<String> {
        let (file, mut encoder) =
            (out.join(format!("{name}.gz")), GzEncoder::new(Vec::new(), effort));
        encoder.write_all(bytes)?;
        fs::write(&file, encoder.finish()?)?;
        let etag = format!("\"{}\"", fingerprint(bytes));
        Ok(format!(
            "node::PageFile {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, gzipped: include_bytes!({file:?}) }}"
        ))
    };

    let mut index = fs::read_to_string("web/page/index.html")?
        .replace("{{wasm-bytes}}", &module.wasm.len().to_string());
    let mut files = Vec::new();
    for (name, content_type, bytes) in [
        ("ringout.wasm", "application/wasm", module.wasm),
        ("bindings.js", SCRIPT, module.bindings.into_bytes()),
        ("startup.js", SCRIPT, fs::read("web/page/startup.js")?),
        ("page.css", "text/css; charset=utf-8", fs::read("web/page/page.css")?),
        ("icon.svg", "image/svg+xml", fs::read("assets/ringout.svg")?),
        ("wake.mp4", "video/mp4", fs::read("web/media/wake.mp4")?),
        ("wake.webm", "video/webm", fs::read("web/media/wake.webm")?),
    ] {
        let path = format!("/{}-{name}", fingerprint(&bytes));
        index = index.replace(&format!("{{{{{name}}}}}"), &format!(".{path}"));
        files.push(store(name, &path, content_type, &bytes)?);
    }
    let mut module_paths = Vec::new();
    for name in MODULES {
        let mut source = fs::read_to_string(format!("web/page/{name}"))?;
        for (imported, path) in MODULES.iter().zip(&module_paths) {
            source = source.replace(&format!("\"./{imported}\""), &format!("\".{path}\""));
        }
        let path = format!("/{}-{name}", fingerprint(source.as_bytes()));
        index = index.replace(&format!("{{{{{name}}}}}"), &format!(".{path}"));
        files.push(store(name, &path, SCRIPT, source.as_bytes())?);
        module_paths.push(path);
    }
    // Without these, each level of imports would cost a round trip.
    let preloads =
        module_paths.iter().map(|path| format!("<link rel=\"modulepreload\" href=\".{path}\">"));
    index = index.replace("{{module-preloads}}", &String::from_iter(preloads));
    files.push(store("index.html", "/", "text/html; charset=utf-8", index.as_bytes())?);
    Ok(files)
}

fn fingerprint(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
