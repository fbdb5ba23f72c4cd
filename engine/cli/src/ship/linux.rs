//! What a Linux program asks of a player's system.

use anyhow::Result;
use object::{Endianness, elf, read::elf::ElfFile64};

/// That of Ubuntu 22.04.
const COMMON_GLIBC: (u32, u32) = (2, 35);

/// Says so if many players could not start it.
pub fn check_glibc(program: &[u8]) -> Result<()> {
    if let Some(warning) = warning_for(needed_versions(program)?) {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

/// The versions of libraries without which it does not start, such as `GLIBC_2.34`.
fn needed_versions(program: &[u8]) -> Result<Vec<String>> {
    let mut versions = Vec::new();
    let Ok(file) = ElfFile64::<Endianness>::parse(program) else { return Ok(versions) };
    let sections = file.elf_section_table();
    let endian = file.endian();
    let Some((mut libraries, link)) = sections.gnu_verneed(endian, program)? else { return Ok(versions) };
    let names = sections.strings(endian, program, link)?;
    while let Some((_, mut needs)) = libraries.next()? {
        while let Some(need) = needs.next()? {
            if need.vna_flags.get(endian) & elf::VER_FLG_WEAK == 0 {
                versions.push(String::from_utf8_lossy(need.name(endian, names)?).into_owned());
            }
        }
    }
    Ok(versions)
}

fn warning_for(versions: Vec<String>) -> Option<String> {
    let numbers = |version: &String| {
        let mut numbers = version.strip_prefix("GLIBC_")?.split('.').map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    };
    let (major, minor) = versions.iter().filter_map(numbers).max().filter(|&newest| newest > COMMON_GLIBC)?;
    Some(format!(
        "the game needs glibc {major}.{minor}, so it will not start on older systems such as Ubuntu 22.04; build it on \
         that one, as the workflow of a new game does"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_glibc_is_named_if_it_is_too_new() {
        let warning = |versions: &str| warning_for(versions.split(' ').map(String::from).collect());
        assert_eq!(warning("GLIBC_2.2.5 GLIBC_2.9 GLIBC_2.35 GCC_4.2.0 GLIBC_PRIVATE GLIBCXX_3.4.30"), None);
        assert!(warning("GLIBC_2.4 GLIBC_2.39 GLIBC_2.38").unwrap().contains("needs glibc 2.39,"));
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[test]
    fn the_versions_are_those_that_readelf_shows() {
        let program = std::env::current_exe().unwrap();
        let shown = std::process::Command::new("readelf").arg("-V").arg(&program).output().unwrap().stdout;
        let shown = String::from_utf8(shown).unwrap();
        let needs = shown.lines().filter(|line| line.contains("Flags: none"));
        let names = Vec::from_iter(needs.filter_map(|line| line.split("Name: ").nth(1)?.split(' ').next()));
        assert!(names.iter().any(|name| name.starts_with("GLIBC_2.")), "{shown}");
        assert_eq!(needed_versions(&std::fs::read(&program).unwrap()).unwrap(), names);
    }
}
