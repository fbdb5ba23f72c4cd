//! The CPU time of a frame of the UI: beside egui's, and with lists of two lengths.

use engine::{prelude::*, testing::TestGame, ui::Ui};

const SCREEN: UVec2 = uvec2(3840, 2400);
/// Each has a label, a button, a toggle, a slider and a progress bar.
const ROWS: usize = 100;
const COLUMNS: usize = 2;

#[derive(Clone)]
struct Row {
    is_on: bool,
    volume: f32,
}

#[derive(Clone)]
struct Form {
    rows: Vec<Row>,
    frame: usize,
    /// How many labels have another number in each frame.
    changing: usize,
}

impl Form {
    fn new(changing: usize) -> Self {
        let rows = (0..ROWS).map(|row| Row { is_on: row % 2 == 0, volume: row as f32 / ROWS as f32 }).collect();
        Self { rows, frame: 0, changing }
    }

    fn number(&self, row: usize) -> usize {
        if row < self.changing { (self.frame * 37 + row * 1009) % 100_000 } else { row }
    }

    fn declare(&mut self, ui: &Ui) {
        self.frame += 1;
        ui.panel("form").gap(0.0).columns(COLUMNS as u16).show(|ui| {
            for index in 0..ROWS {
                let (number, row) = (self.number(index), &mut self.rows[index]);
                ui.row().key(index).show(|ui| {
                    ui.label(format_args!("Track {number}"));
                    row.is_on |= ui.button("Play").pressed();
                    ui.toggle("Loop", &mut row.is_on);
                    ui.slider("Volume", &mut row.volume, 0.0..=1.0);
                    ui.progress_bar(("progress", ""), row.volume);
                });
            }
        });
    }

    fn declare_in_egui(&mut self, ui: &mut egui::Ui) {
        self.frame += 1;
        ui.columns(COLUMNS, |columns| {
            for index in 0..ROWS {
                let (number, row) = (self.number(index), &mut self.rows[index]);
                columns[index % COLUMNS].horizontal(|ui| {
                    ui.label(format!("Track {number}"));
                    row.is_on |= ui.button("Play").clicked();
                    ui.checkbox(&mut row.is_on, "Loop");
                    ui.add(egui::Slider::new(&mut row.volume, 0.0..=1.0).show_value(false).text("Volume"));
                    ui.add(egui::ProgressBar::new(row.volume).desired_width(120.0));
                });
            }
        });
    }
}

#[game(size = SCREEN)]
enum Screen {
    Form(Form),
    List(usize),
}

#[hooks]
impl Screen {
    fn update(&mut self, ui: &Ui) {
        match self {
            Self::Form(form) => form.declare(ui),
            Self::List(rows) => {
                let row = |ui: &Ui, row| _ = ui.item(("row", format_args!("Row {row}")));
                ui.list("rows").size(vec2(400.0, 700.0)).show_items(*rows, 38.0, row);
            }
        }
    }
}

/// It stops at triangles, so egui is not charged for sending them to OpenGL.
fn egui_frame(context: &egui::Context, form: &mut Form) {
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(SCREEN.x as f32, SCREEN.y as f32));
    let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
    let mut output = context.run_ui(input, |ui| form.declare_in_egui(ui));
    output.textures_delta.clear();
    std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
}

fn main() {
    for (title, changing) in [("that stay as they are", 0), ("of which one changes", 1), ("of which 100 change", ROWS)]
    {
        let (context, mut form) = (egui::Context::default(), Form::new(changing));
        let mut ours = TestGame::start(Screen::Form(form.clone()));
        let works: &mut [timing::Work] =
            &mut [("egui", &mut || egui_frame(&context, &mut form)), ("engine", &mut || _ = ours.step())];
        timing::compare(&format!("500 widgets {title}"), 10, works);
        let (stats, screen) = (ours.service::<Graphics>().stats(), Rect::from_top_left(Vec2::ZERO, SCREEN.as_vec2()));
        assert_eq!(screen.union(ours.widget("form").bounds), screen, "every widget has to be in view");
        println!("{} quads in {} draw call", stats.quads, stats.draw_calls);
    }
    let [mut short, mut long] = [100, 100_000].map(|rows| TestGame::start(Screen::List(rows)));
    let scroll = |test: &mut TestGame<Screen>| {
        [-1.0, 1.0].into_iter().for_each(|way| _ = test.move_mouse(Vec2::splat(99.0)).scroll(way * 10.0).steps(5));
    };
    timing::compare(
        "Ten frames of a list that scrolls",
        2,
        &mut [("100 rows", &mut || scroll(&mut short)), ("100,000 rows", &mut || scroll(&mut long))],
    );
}
