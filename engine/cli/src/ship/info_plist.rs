//! What a bundle tells macOS about itself.

use crate::metadata::{self, is_in_identifier};
use anyhow::Result;
use cargo_metadata::Package;
use plist::{Dictionary, Value};

/// Apple's limit for `CFBundleName`.
const MAX_SHORT_NAME: usize = 15;

pub fn of(package: &Package, program: &str, icon_file: Option<&str>) -> Result<Vec<u8>> {
    let name = metadata::name(package)?.unwrap_or(program);
    let identifier = metadata::identifier(package)?;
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
