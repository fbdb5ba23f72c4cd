//! The DLLs that a Windows program needs and Windows lacks.

use anyhow::{Context, Result, bail};
use object::{
    LittleEndian,
    read::pe::{ImageNtHeaders, PeFile},
};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// How the names of compilers' own libraries start. None of them comes with Windows.
const RUNTIMES: [&str; 7] = ["libgcc", "libstdc++", "libwinpthread", "libc++", "libunwind", "msvcp1", "vcruntime"];

/// Microsoft's C runtime goes into the program, or players would have to install it. The author's own flags can undo that.
pub fn flags_for(target: &str) -> Option<String> {
    target.ends_with("-windows-msvc").then(|| "-Ctarget-feature=+crt-static".into())
}

/// Copies them to the shipped program, with those that they need in turn. `own_folders` are where its build found libraries.
pub fn gather(program: &Path, own_folders: &[PathBuf], target: &str) -> Result<()> {
    let mut unread = vec![program.to_owned()];
    while let Some(file) = unread.pop() {
        let imports = imports(&fs::read(&file)?).with_context(|| format!("cannot read {}", file.display()))?;
        for name in imports {
            let copy = program.with_file_name(&name);
            if !copy.exists()
                && let Some(found) = locate(&name, own_folders, |name| runtime_of(target, name))?
            {
                fs::copy(&found, &copy).with_context(|| format!("cannot copy {}", found.display()))?;
                eprintln!("note: the game needs {name}, so that is shipped with it; see that its licence is too");
                unread.push(copy);
            }
        }
    }
    Ok(())
}

/// `None` for a library of Windows itself.
fn locate(
    name: &str,
    own_folders: &[PathBuf],
    find_runtime: impl Fn(&str) -> Option<PathBuf>,
) -> Result<Option<PathBuf>> {
    let own = own_folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
    if own.is_some() || !RUNTIMES.iter().any(|start| name.to_lowercase().starts_with(start)) {
        return Ok(own);
    }
    match find_runtime(name) {
        None => {
            bail!("the game needs {name}, which players lack and this machine has not; put it beside the built program")
        }
        found => Ok(found),
    }
}

/// MinGW's compiler knows where its own are. On Windows they are on the `PATH`.
fn runtime_of(target: &str, name: &str) -> Option<PathBuf> {
    let compiler = format!("{}-w64-mingw32-gcc", target.split('-').next()?);
    let answer = Command::new(compiler).arg(format!("-print-file-name={name}")).output();
    let named = answer.ok().map(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim()));
    let path = env::var_os("PATH").unwrap_or_default();
    named.into_iter().chain(env::split_paths(&path).map(|folder| folder.join(name))).find(|file| file.is_file())
}

fn imports(program: &[u8]) -> Result<Vec<String>> {
    match object::FileKind::parse(program)? {
        object::FileKind::Pe32 => imports_of::<object::pe::ImageNtHeaders32>(program),
        _ => imports_of::<object::pe::ImageNtHeaders64>(program),
    }
}

fn imports_of<Headers: ImageNtHeaders>(program: &[u8]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let Some(table) = PeFile::<Headers>::parse(program)?.import_table()? else { return Ok(names) };
    let mut libraries = table.descriptors()?;
    while let Some(library) = libraries.next()? {
        names.push(String::from_utf8_lossy(table.name(library.name.get(LittleEndian))?).into_owned());
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_msvc_gets_a_static_runtime() {
        for target in ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"] {
            assert_eq!(flags_for(target).unwrap(), "-Ctarget-feature=+crt-static");
        }
        for target in ["x86_64-pc-windows-gnu", "x86_64-unknown-linux-gnu", "aarch64-apple-darwin"] {
            assert_eq!(flags_for(target), None);
        }
    }

    #[test]
    fn a_library_of_the_build_or_the_compiler_is_found_and_one_of_windows_is_left() {
        let built = tempfile::tempdir().unwrap();
        fs::write(built.path().join("steam_api64.dll"), "").unwrap();
        let locate = |name, is_there: bool| {
            locate(name, &[built.path().into()], |name| is_there.then(|| Path::new("compiler").join(name)))
        };
        assert_eq!(locate("steam_api64.dll", true).unwrap(), Some(built.path().join("steam_api64.dll")));
        assert_eq!(locate("libstdc++-6.dll", true).unwrap(), Some("compiler/libstdc++-6.dll".into()));
        for name in ["KERNEL32.dll", "msvcrt.dll", "msvcp_win.dll", "api-ms-win-core-synch-l1-2-0.dll"] {
            assert_eq!(locate(name, true).unwrap(), None);
        }
        assert!(locate("VCRUNTIME140.dll", false).unwrap_err().to_string().contains("needs VCRUNTIME140.dll"));
    }
}
