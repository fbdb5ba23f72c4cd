//! A site of the engine's own games and tour, each playable beside its source.

use super::{Options, compile, highlight, publish, site};
use crate::{build, folders};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, camino::Utf8Path};
use html_escape::encode_text;
use std::fs;

const STYLE: &str = include_str!("../../web/gallery.css");
const GAMES: [&str; 6] = ["asteroids", "duel", "platformer", "pong", "rpg", "tutorial"];
/// They own a window or a thread, or need links or Dear ImGui.
const DESKTOP_ONLY: [&str; 5] = ["host_game", "host_loop", "imgui", "links", "threads"];

struct Exhibit {
    name: String,
    about: String,
    /// Each file's name and text, the main one first.
    sources: Vec<(String, String)>,
}

pub fn build(mut options: Options) -> Result<()> {
    let checkout = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    ensure!(checkout.is_dir(), "the engine is no longer at {checkout}; install the tool again from its checkout");
    let tour_page = fs::read_to_string(checkout.join("docs/tour.md")).context("cannot read docs/tour.md")?;
    let tour = tour_page.lines().filter_map(|line| line.strip_prefix("| ![")?.split(']').next());

    let named = build::values_of("--bin", &options.build);
    let is_wanted =
        |name: &&str| !DESKTOP_ONLY.contains(name) && (named.is_empty() || named.iter().any(|it| it == name));
    let (games, tour) = (Vec::from_iter(GAMES.into_iter().filter(is_wanted)), Vec::from_iter(tour.filter(is_wanted)));
    options.build.push(format!("--manifest-path={checkout}/Cargo.toml").into());
    options.build.extend(GAMES.iter().chain(&["tour"]).map(|name| format!("--package={name}").into()));
    options.build.extend(games.iter().chain(&tour).map(|name| format!("--bin={name}").into()));
    let built = compile(&options, false)?;
    let folder = built.root.join("gallery");
    folders::make_empty(&folder)?;
    site::write_all(&built, &folder, options.debug)?;

    let mut index = String::from(
        "<header><h1>engine</h1><p>A code-first 2D game engine in Rust. Play, and read how it is done.</header>",
    );
    for (heading, names, pictures) in [("Games", &games, "docs/images"), ("The tour", &tour, "docs/images/tour")] {
        index += &format!("<h2>{heading}</h2><nav>");
        for name in names {
            let program = built.programs().find(|it| it.target.name == *name).context("cargo left a program out")?;
            let (exhibit, picture) = (Exhibit::read(program)?, checkout.join(format!("{pictures}/{name}.png")));
            fs::copy(&picture, folder.join(format!("{name}.png"))).with_context(|| format!("cannot copy {picture}"))?;
            fs::write(folder.join(format!("{name}.html")), exhibit.page())?;
            index += &exhibit.card();
        }
        index += "</nav>";
    }
    fs::write(folder.join("index.html"), page("engine", "index", &index))?;
    fs::write(folder.join("gallery.css"), STYLE)?;
    publish(&[folder], &options)
}

fn page(title: &str, class: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width, initial-scale=1'>\n\
         <title>{title}</title><link rel=icon href='data:,'><link rel=stylesheet href=gallery.css>\n<body class={class}>{body}\n"
    )
}

impl Exhibit {
    fn read(program: &Artifact) -> Result<Self> {
        let (main, folder) = (&program.target.src_path, program.target.src_path.with_file_name(""));
        let mut files = match main.file_name().unwrap_or_default() {
            "main.rs" => folders::files_in(&folder)?,
            alone => vec![alone.into()],
        };
        files.retain(|file| file.ends_with(".rs"));
        files.sort_by_key(|file| (file != "lib.rs", file != "main.rs"));
        let read = |file: String| fs::read_to_string(folder.join(&file)).map(|text| (file, text));
        let sources = files.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let about = sources[0].1.lines().map_while(|line| line.strip_prefix("//! "));
        Ok(Self { name: program.target.name.clone(), about: Vec::from_iter(about).join(" "), sources })
    }

    fn card(&self) -> String {
        let (name, summary) = (&self.name, self.about.split_inclusive(". ").next().unwrap_or_default());
        format!(
            "<a href={name}.html><img src={name}.png alt='' loading=lazy><b>{name}</b><span>{}</span></a>\n",
            encode_text(summary)
        )
    }

    fn page(&self) -> String {
        let (name, about) = (&self.name, encode_text(&self.about));
        let listing = |(place, (file, text)): (usize, &(String, String))| {
            let open = if place == 0 { " open" } else { "" };
            format!(
                "<details{open}><summary>{}</summary><pre>{}</pre></details>\n",
                encode_text(file),
                highlight::to_html(text)
            )
        };
        let sources = String::from_iter(self.sources.iter().enumerate().map(listing));
        let body = format!(
            "<main><h1><a href=index.html>engine</a> / {name}</h1>\
             <iframe id=filled src={name}/index.html title={name} allow='fullscreen; gamepad; clipboard-write' onload='contentWindow.focus()'></iframe>\
             <a class=shrink href=# aria-label='Back to the source'>×</a><p><a href=#filled>Fill the window</a><p>{about}</main><aside>{sources}</aside>\
             <script>onhashchange = () => frames[0].focus()</script>"
        );
        page(name, "exhibit", &body)
    }
}
