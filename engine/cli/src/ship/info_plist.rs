//! What a bundle tells macOS about itself.

use anyhow::{Context, Result};
use cargo_metadata::Package;
use plist::{Dictionary, Value};

/// Apple's limit for `CFBundleName`.
const MAX_SHORT_NAME: usize = 15;

pub fn of(package: &Package, program: &str, icon_file: Option<&str>) -> Result<Vec<u8>> {
    // XML cannot hold the others.
    let is_text = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let is_in_identifier = |c: char| c.is_ascii_alphanumeric() || "-.".contains(c);
    let name = setting(package, "name", is_text, "text on one line")?.unwrap_or(program);
    let identifier = setting(package, "identifier", is_in_identifier, "text of A-Z, a-z, 0-9, hyphens and full stops")?;
    let made_up = format!("local.{}", program.replace(|c| !is_in_identifier(c), "-"));
    // Apple takes no suffix such as `-beta`.
    let version = format!("{}.{}.{}", package.version.major, package.version.minor, package.version.patch);
    let short_name = format!("{name:.MAX_SHORT_NAME$}");
    let texts = [
        ("CFBundleDisplayName", name),
        ("CFBundleExecutable", program),
        ("CFBundleIdentifier", identifier.unwrap_or(&made_up)),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", short_name.trim_end()),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let mut info = Dictionary::from_iter(texts.into_iter().chain(icon_file.map(|file| ("CFBundleIconFile", file))));
    info.insert("NSHighResolutionCapable".into(), true.into());
    let mut bytes = Vec::new();
    Value::from(info).to_writer_xml(&mut bytes)?;
    Ok(bytes)
}

fn setting<'a>(package: &'a Package, key: &str, allows: fn(char) -> bool, form: &str) -> Result<Option<&'a str>> {
    let Some(value) = package.metadata["bundle"].get(key) else { return Ok(None) };
    let text = value.as_str().filter(|text| !text.is_empty() && text.chars().all(allows));
    text.map(Some).with_context(|| {
        format!("in {}, package.metadata.bundle.{key} is {value}; make it {form}", package.manifest_path)
    })
}
