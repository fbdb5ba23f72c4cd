//! Reads what DragonBones exports as JSON: `NAME_ske.json`, and the atlas beside it.

mod animations;
mod armature;
mod displays;
mod keys;
mod values;
mod written;

use crate::model::Armature;
use displays::Regions;
use engine::{
    Error, Result,
    content::AssetFile,
    plugin::{
        json,
        storage::{AssetFiles, Failures},
    },
};
use std::path::PathBuf;
use values::Fault;

const VERSIONS: [&str; 5] = ["4.0", "4.5", "5.0", "5.5", "5.6"];
const MOST_BYTES: usize = 32 << 20;

/// A rig whose pictures are still to be loaded.
pub struct Export {
    pub(crate) file: String,
    pub(crate) armatures: Vec<(String, Result<Armature, String>)>,
    pub(crate) pages: Vec<PathBuf>,
}

pub fn read(file: &mut AssetFile) -> Result<Export> {
    if file.ending() == "dbbin" {
        return Err(Error::invalid("the binary format is not supported; export it as JSON"));
    }
    let text = file.text_with_line_feeds()?;
    if text.len() > MOST_BYTES {
        return Err(Error::invalid("the file is larger than the limit of 32 MiB; split it"));
    }
    let mut written: written::File = json::parse(&text)?;
    check_kind(&written)?;
    let atlases = read_atlases(&mut written, file)?;
    let regions = Regions::of(atlases.iter().map(|(_, atlas)| atlas));
    let mut armatures = Vec::new();
    for armature in &written.armature {
        let outcome = match values::inside(
            "armature",
            &armature.name,
            armature::read(armature, written.frame_rate.0, &regions),
        ) {
            Ok(armature) => Ok(armature),
            Err(Fault::Unsupported(cause)) => Err(cause),
            Err(Fault::Damaged(cause)) => return Err(Error::invalid(cause)),
        };
        armatures.push((armature.name.clone(), outcome));
    }
    if let [(_, Err(cause)), ..] = &armatures[..]
        && armatures.iter().all(|(_, armature)| armature.is_err())
    {
        return Err(Error::invalid(cause));
    }
    let pages = atlases.iter().map(|(path, atlas)| AssetFile::beside(path, &atlas.image_path)).collect();
    Ok(Export { file: file.path().display().to_string(), armatures, pages })
}

fn check_kind(written: &written::File) -> Result {
    let is_known =
        [&written.version, &written.compatible_version].iter().any(|version| VERSIONS.contains(&version.as_str()));
    Err(Error::invalid(match written {
        _ if written.sub_texture.is_some() => {
            "this is the atlas; load the file beside it whose name ends in _ske.json".into()
        }
        _ if written.skeleton.is_some() => {
            "this is a file of Spine; import it into DragonBones, and export it as JSON".into()
        }
        _ if written.armature.is_empty() => "it has no armature, so it is no skeleton of DragonBones".into(),
        _ if !is_known => {
            format!("its version {:?} is not supported; export it with the data version 5.5", written.version)
        }
        _ if written::is_on(written.is_global, false) => {
            "its bones are not relative to their parents; export it with the data version 5.5".into()
        }
        _ => return Ok(()),
    }))
}

/// Each with the file that it is in. They are in the skeleton's own, or else in `NAME_tex.json`, or `NAME_tex_0.json` and so on.
fn read_atlases(written: &mut written::File, file: &mut AssetFile) -> Result<Vec<(PathBuf, written::Atlas)>> {
    let own = file.path().to_owned();
    if !written.texture_atlas.is_empty() {
        return Ok(written.texture_atlas.drain(..).map(|atlas| (own.clone(), atlas)).collect());
    }
    let stem = own.file_stem().unwrap_or_default().to_string_lossy();
    let start = format!("{}_tex", stem.strip_suffix("_ske").unwrap_or(&stem));
    let is_atlas = |name: &String| {
        let page = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".json"));
        page.is_some_and(|page| {
            page.is_empty() || page.strip_prefix('_').is_some_and(|number| number.parse::<u16>().is_ok())
        })
    };
    let mut names = Vec::from_iter(file.names_beside().into_iter().filter(is_atlas));
    if names.is_empty() {
        // Reading it gives the error.
        names.push(start + ".json");
    }
    let read = |name: String| {
        let path = AssetFile::beside(&own, &name);
        let atlas = json::parse(&file.read_text(&path)?).map_err(|error| error.context(path.display()))?;
        Ok((path, atlas))
    };
    names.into_iter().map(read).collect()
}
