//! The map of `tiles`, loaded from files as Tiled writes them.

use engine::prelude::*;

pub fn load(side: usize, content: &Content) -> engine::Result<TileMap> {
    let folder = tempfile::tempdir()?;
    Image::from_rgba((64, 64), scene::art::sheet())?.save_png(folder.path().join("sheet.png"))?;
    let cells: String = scene::tiles::map(side).iter().map(|tile| format!("{},", tile + 1)).collect();
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="16" columns="4">
<image source="sheet.png" width="64" height="64"/></tileset>
<layer name="ground" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer></map>"#
    );
    std::fs::write(folder.path().join("map.tmx"), map)?;
    content.load(folder.path().join("map.tmx"))
}
