//! Scripts that need their own shaping, or have no spaces between words.

use super::*;
use engine::graphics::TextFormat;

fn thai() -> TextFormat {
    let bytes = fs::read("/usr/share/fonts/opentype/tlwg/Loma.otf").expect("tests/run installs it");
    TextFormat::new().font(&Font::decode(bytes).unwrap()).size(40.0)
}

#[game]
struct Sign(TextFormat, &'static str);

#[hooks]
impl Sign {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(self.1, vec2(100.0, 10.0)).format(&self.0).anchor(Vec2::X);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's fonts")]
fn thai_straight_after_a_latin_name_is_shaped_as_thai() {
    // The tone mark has to rise above the ring of the vowel that follows it. The name lies left of the picture.
    let drawn = |text| setup(Sign(thai(), text)).options(Options::new().size((100, 80))).start().step().screenshot();
    assert_same_picture(&drawn("Adaน้ำที่ป่าน้ำ"), &drawn("Ada น้ำที่ป่าน้ำ"), 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Debian's fonts")]
fn a_long_line_with_no_spaces_breaks_between_words() {
    let sentences: [&[&str]; 4] = [
        &["ฉัน", "ชอบ", "กิน", "ข้าว", "กับ", "เพื่อน", "ที่", "ตลาด"],
        &["ຂ້ອຍ", "ມັກ", "ກິນ", "ເຂົ້າ", "ກັບ", "ປາ"],
        &["ខ្ញុំ", "ចង់", "ទៅ", "ផ្សារ", "ជាមួយ", "អ្នក"],
        &["ကျွန်တော်", "ကျောင်း", "ကို", "သွား", "မယ်"],
    ];
    for words in sentences {
        let text = words.concat();
        let starts = Vec::from_iter((0..words.len()).map(|count| words[..count].concat().len()));
        let format = thai();
        let width = |text: &str| format.text(text, Vec2::ZERO).bounds().w;
        let longest = words.windows(2).map(|pair| width(&pair.concat())).fold(0.0, f32::max);
        for room in (longest as u32 + 1..width(&text) as u32).step_by(7) {
            let characters = format.clone().wrap(room as f32).text(&text, Vec2::ZERO).characters();
            for line in characters.chunk_by(|a, b| a.line == b.line) {
                assert!(starts.contains(&line[0].bytes.start), "{} in {room}", &text[line[0].bytes.start..]);
            }
            assert_ne!(characters.last().unwrap().line, 0);
        }
    }
}
