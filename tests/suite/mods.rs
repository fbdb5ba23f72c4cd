//! Players' folders that are laid over the assets.

use crate::support::*;
use engine::{content::Shared, tilemap::TileMap};
use std::{fs, path::Path};

fn write(root: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn game_in(home: &Path, has_mods: bool) -> TestGame<Empty> {
    setup(Empty).options(Options::new().data_folder(home).mods(has_mods)).without_drawing().start()
}

fn read(test: &TestGame<Empty>, path: impl AsRef<Path>) -> engine::Result<String> {
    Ok(test.service::<Content>().load::<Shared<String>>(path)?.get().to_string())
}

#[test]
fn the_last_mod_by_name_wins_and_only_in_a_game_that_allows_them() {
    let home = tempdir().unwrap();
    write(
        &home.path().join("mods"),
        &[("b/a.txt", "second"), ("a/a.txt", "first"), ("a/süß/b.txt", "own"), (".c/a.txt", "hidden"), ("readme", "")],
    );
    let test = game_in(home.path(), true);
    assert_eq!(test.service::<Content>().mods(), ["mods/a", "mods/b"].map(|it| home.path().join(it)));
    assert_eq!(["a.txt", "süß\\b.txt"].map(|path| read(&test, path).unwrap()), ["second", "own"]);
    assert_eq!(read(&game_in(home.path(), false), "a.txt").unwrap_err().kind(), engine::ErrorKind::NotFound);
}

#[test]
fn no_path_leads_out_of_a_mod() {
    let home = tempdir().unwrap();
    let secret = home.path().join("secret.tsx");
    let map = |source: &str| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="{source}"/></map>"#
        )
    };
    write(
        home.path(),
        &[
            ("secret.tsx", r#"<tileset name="secret" tilewidth="1" tileheight="1"/>"#),
            ("mods/a/up.tmx", &map("../../secret.tsx")),
            ("mods/a/absolute.tmx", &map(&secret.to_string_lossy())),
            ("mods/a/inner/fine.txt", "fine"),
        ],
    );
    let test = game_in(home.path(), true);
    for name in ["up.tmx", "absolute.tmx"] {
        let error = test.service::<Content>().load::<TileMap>(name).unwrap_err();
        assert_mentions(error, &["secret.tsx", "nothing from outside its assets"]);
    }
    for path in
        ["../../secret.tsx", "inner/../../../secret.tsx", "..\\..\\secret.tsx", "C:secret", &secret.to_string_lossy()]
    {
        assert_mentions(read(&test, path).unwrap_err(), &["nothing from outside its assets"]);
    }
    assert_eq!(read(&test, "inner/../inner/fine.txt").unwrap(), "fine");

    #[cfg(unix)]
    {
        let link = |to: &Path, name| std::os::unix::fs::symlink(to, home.path().join("mods/a").join(name)).unwrap();
        link(&secret, "file");
        link(home.path(), "folder");
        link("inner/fine.txt".as_ref(), "near");
        for path in ["file", "folder/secret.tsx"] {
            assert_mentions(read(&test, path).unwrap_err(), &["leads out of its folder"]);
        }
        assert_eq!(read(&test, "near").unwrap(), "fine");
    }
}
