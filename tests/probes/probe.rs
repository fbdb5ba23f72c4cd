//! A game for the tests of real windows. It prints what it sees, and obeys lines on its stdin.

use engine::{
    VideoMode,
    links::{Link, Links},
    prelude::*,
};
use std::time::Duration;

#[game(title = "Probe", id = "probe", size = (320, 200), clear_color = Color::BLUE, icon = include_bytes!("icon.png"))]
#[derive(Default)]
struct Probe {
    steps: u64,
    frames: u64,
    update_cost: Duration,
    closes_to_hold: u32,
    /// What is typed in its form, once that is shown.
    form: Option<String>,
}

#[hooks]
impl Probe {
    fn initialize(&self, game: &GameThread, graphics: &Graphics) {
        let game = game.clone();
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).all(|line| game.post(move |cx| obey(&line, cx)))
        });
        println!("started on {}", graphics.driver());
    }

    fn update(&mut self, keys: &Keyboard, mouse: &Mouse) {
        assert!(std::env::var_os("PROBE_FAIL").is_none(), "out of cheese");
        self.steps += 1;
        for &key in Key::ALL {
            let edges = [(keys.was_pressed(key), " pressed"), (keys.was_released(key), " released")];
            let edges: String = edges.iter().filter(|edge| edge.0).map(|edge| edge.1).collect();
            if !edges.is_empty() {
                println!("key {key}{edges}");
            }
        }
        keys.text().chars().for_each(|character| println!("typed {character}"));
        for &button in MouseButton::ALL.iter().filter(|&&button| mouse.was_pressed(button)) {
            println!("clicked {button:?} at {}", mouse.position().round());
        }
        if mouse.wheel() != Vec2::ZERO {
            println!("wheel {}", mouse.wheel());
        }
        std::thread::sleep(self.update_cost);
    }

    fn late_update(&mut self, ui: &engine::ui::Ui) {
        let Some(name) = &mut self.form else { return };
        ui.panel("form").show(|ui| {
            if ui.text_field("Name", name).changed() {
                println!("name {name}");
            }
            if ui.button("Done").pressed() {
                println!("pressed Done");
            }
        });
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.frames += 1;
        if std::env::var_os("PROBE_TELLS_FRAMES").is_some() {
            println!("drew step {}", self.steps);
        }

        canvas.rect(Rect::new(0.0, 0.0, 20.0, 10.0), Color::RED);
    }

    fn unload_content(&self) {
        println!("unloaded");
    }

    #[event]
    fn resized(&self, resized: &WindowResized, window: &Window) {
        println!("resized to {} of {} pixels", resized.size, window.pixel_size());
    }

    #[event]
    fn focus(&self, change: &FocusChanged) {
        println!("focused {}", change.focused);
    }

    #[event]
    fn close(&mut self, request: &CloseRequested) {
        if self.closes_to_hold > 0 {
            self.closes_to_hold -= 1;
            request.hold();
            println!("held the close");
        }
    }

    #[event]
    fn link(&self, link: &Link) {
        println!("link {:?}", link.parts());
        // For a process that another one started, whose output no test sees.
        if let Some(file) = std::env::var_os("PROBE_LINK_FILE") {
            std::fs::write(file, link.as_str()).unwrap();
            std::process::exit(0);
        }
    }
}

fn obey(line: &str, cx: &Context) -> engine::Result {
    let (mut probe, mut window) = (cx.get_service_mut::<Probe>()?, cx.get_service_mut::<Window>()?);
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let numbers: Vec<u32> = rest.split(' ').filter_map(|word| word.parse().ok()).collect();
    match (verb, &numbers[..]) {
        ("counts", _) => println!("counts {} {}", probe.steps, probe.frames),
        ("state", _) => println!(
            "state {} {} visible {} down {:?}",
            window.size(),
            window.pixel_size(),
            window.is_visible(),
            cx.get_service::<Keyboard>()?.down()
        ),
        ("monitors", _) => {
            println!("monitors {:?}", Vec::from_iter(window.monitors().iter().map(|it| it.size.to_array())))
        }
        ("cost", &[millis]) => probe.update_cost = Duration::from_millis(millis.into()),
        ("hold", &[count]) => probe.closes_to_hold = count,
        ("title", _) => window.set_title(rest),
        ("size", &[w, h]) => window.set_size((w, h)),
        ("min", &[w, h]) => window.set_min_size((w, h)),
        ("form", _) => probe.form = Some(String::new()),
        ("field", _) => println!(
            "field {}",
            cx.get_service::<engine::ui::Ui>()?.widgets_named("Name").iter().map(|it| &*it.value).collect::<String>()
        ),
        ("fixed" | "resizable", _) => window.set_resizable(verb == "resizable"),
        ("resolution", &[w, h]) => window.set_resolution((w, h)),
        ("fullscreen", &[on]) => window.set_fullscreen(on == 1),
        ("exclusive", &[w, h]) => window.set_fullscreen(Fullscreen::Exclusive(VideoMode::new((w, h), 60))),
        ("visible", &[on]) => window.set_visible(on == 1),
        ("vsync", &[on]) => window.set_vsync(on == 1),
        ("cap", &[cap]) => window.set_frame_cap(cap),
        ("grab", _) => window.set_cursor_grab(CursorGrab::Confined),
        ("cursor", _) => {
            window.set_cursor_icon(CursorIcon::Crosshair);
            window.set_cursor_visible(false);
        }
        ("copy", _) => cx.get_service::<Clipboard>()?.set_text(rest)?,
        ("paste", _) => println!("pasted {:?}", cx.get_service::<Clipboard>()?.text()),
        ("register", _) => cx.get_service::<Links>()?.register()?,
        ("unregister", _) => cx.get_service::<Links>()?.unregister()?,
        ("warn", _) => {
            log::info!("only a remark");
            log::warn!("{rest}");
        }
        ("sound" | "music", _) => {
            let (content, audio) = (cx.get_service::<Content>()?, cx.get_service::<Audio>()?);
            _ = if verb == "sound" {
                audio.play(&content.load(rest)?).looped().start()
            } else {
                audio.play_music(&content.load(rest)?).looped().start()
            };
        }
        ("picture", _) => {
            std::env::set_current_dir("/")?;
            println!("picture of {}", cx.get_service::<Content>()?.load::<Texture>(rest)?.size());
        }
        ("hang", _) => {
            println!("hanging");
            std::thread::sleep(Duration::MAX);
        }
        ("exit", _) => cx.exit(),
        _ => return Err(engine::Error::msg(format!("cannot {line}"))),
    }
    println!("did {verb}");
    Ok(())
}

fn main() -> engine::Result {
    let is_set = |name| std::env::var_os(name).is_some();
    if is_set("PROBE_THRICE") {
        Probe::default().run_with(Options::new().frames(2))?;
        Probe::default().run_with(Options::new().frames(2).offscreen(true))?;
    }
    if is_set("PROBE_FIXED_FULLSCREEN") {
        return Probe::default().run_with(Options::new().resizable(false).fullscreen(true));
    }
    if is_set("PROBE_BAD_OPTION") {
        return Probe::default().run_with(Options::new().update_rate(0));
    }
    Probe::default().run_with(if is_set("PROBE_LINKS") { Options::new().scheme("probe") } else { Options::new() })
}
