//! Writes random bodies, each as a `#[script]` and as a real `async fn`. `BODY_SEED` and `BODY_COUNT` choose them.
//!
//! A call of another body is written `<<name(argument)>>`, and is all that differs between the two.

use std::{env, fmt::Write, fs, path::Path};

/// There are few, so that they often hide each other.
const NAMES: [&str; 3] = ["a", "b", "c"];

struct Writer {
    state: u64,
    /// The numbers that are in scope, each with whether it is `mut`.
    variables: Vec<(&'static str, bool)>,
    /// The loops that `break` and `continue` can reach.
    loops: Vec<String>,
    labels: u32,
}

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % limit
    }

    fn name(&mut self) -> &'static str {
        NAMES[self.below(NAMES.len())]
    }

    fn variable(&mut self) -> &'static str {
        let index = self.below(self.variables.len());
        self.variables[index].0
    }

    fn with<T>(&mut self, name: &'static str, is_mutable: bool, write: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push((name, is_mutable));
        let written = write(self);
        self.variables.pop();
        written
    }

    fn new_label(&mut self) -> String {
        self.labels += 1;
        format!("'l{}", self.labels)
    }

    fn number(&mut self, depth: usize) -> String {
        let below = depth.saturating_sub(1);
        let name = self.name();
        match self.below(if depth == 0 { 6 } else { 18 }) {
            0 => format!("{}_i64", self.below(9)),
            1 | 2 => self.variable().into(),
            3 => "self.total".into(),
            4 => "self.roll()".into(),
            5 => format!("<<pause({})>>", self.variable()),
            6 => format!("mix({}, {})", self.number(below), self.number(below)),
            7 => format!("(({} + {}) % 97)", self.number(below), self.number(below)),
            8 => format!("<<risk({})>>?", self.variable()),
            9 => format!("(if {} {} else {})", self.condition(below), self.block(below, true), self.block(below, true)),
            10 => format!("({})", self.block(below, true)),
            11 => {
                let (tested, first) = (self.number(below), self.number(below));
                let (guard, second) = self.with(name, false, |this| (this.variable(), this.block(below, true)));
                format!("(match {tested} % 4 {{ 0 => {first}, {name} @ (1 | 2) if {guard} > 1 => {second} _ => 5 }})")
            }
            12 => {
                let loops = std::mem::take(&mut self.loops);
                let body = self.block(below, false);
                self.loops = loops;
                format!("(loop {{ if !self.spend() || self.roll() % 3 == 0 {{ break {}; }} {body} }})", self.variable())
            }
            13 => format!("(|{name}: i64| {name} + {})({})", self.variable(), self.variable()),
            14 => format!("[{}, {}, 7][({} % 3) as usize]", self.number(below), self.number(below), self.number(below)),
            15 => format!("(format!(\"{{{}}}{{}}\", {}).len() as i64)", self.variable(), self.variable()),
            16 => {
                let (label, loops) = (self.new_label(), std::mem::take(&mut self.loops));
                let (condition, early, late) = (self.condition(below), self.number(below), self.block(below, true));
                self.loops = loops;
                format!("({label}: {{ if {condition} {{ break {label} {early}; }} {late} }})")
            }
            _ => format!("(Pair {{ a: {}, b: {} }}).sum()", self.number(below), self.number(below)),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let simple = format!("{} % 3 {}", self.number(depth), ["== 0", "!= 0"][self.below(2)]);
        match self.below(5) {
            0 => format!("({simple} && {} % 2 == 0)", self.number(depth)),
            1 => format!("({simple} || {} % 2 == 0)", self.number(depth)),
            _ => simple,
        }
    }

    fn block(&mut self, depth: usize, has_value: bool) -> String {
        let (outer, count) = (self.variables.len(), 1 + self.below(3));
        let mut block = String::from("{\n");
        for _ in 0..count {
            block += &(self.statement(depth) + "\n");
        }
        if has_value {
            block += &self.number(depth);
        }
        self.variables.truncate(outer);
        block + "}"
    }

    fn leaving(&mut self) -> String {
        let (kind, which) = (self.below(6), self.below(self.loops.len().max(1)));
        match (kind, self.loops.get(which)) {
            (0, Some(_)) => "break".into(),
            (1, Some(_)) => "continue".into(),
            (2 | 3, Some(label)) => format!("break {label}"),
            (4, Some(label)) => format!("continue {label}"),
            _ => format!("return Ok({})", self.number(0)),
        }
    }

    fn looping(&mut self, head: String, depth: usize) -> String {
        let label = self.new_label();
        self.loops.push(label.clone());
        let body = self.block(depth, false);
        self.loops.pop();
        format!("{label}: {head} {body}")
    }

    fn declare(&mut self, name: &'static str, is_mutable: bool, statement: String) -> String {
        self.variables.push((name, is_mutable));
        statement
    }

    fn statement(&mut self, depth: usize) -> String {
        let (name, below, value) = (self.name(), depth.saturating_sub(1), self.number(depth.min(1)));
        let is_mutable = self.variables.iter().rfind(|variable| variable.0 == name).is_some_and(|variable| variable.1);
        match self.below(if depth == 0 { 11 } else { 22 }) {
            0 => self.declare(name, false, format!("let {name} = {value};")),
            1 => self.declare(name, true, format!("let mut {name} = {value};")),
            2 if is_mutable => format!("{name} = {value};"),
            3 if is_mutable => format!("{name} += {value} % 5;"),
            2..=4 => format!("{{ let seen = {value}; self.note(seen, clock); }}"),
            5 | 6 => format!("steps({}).await;", self.below(3)),
            7 => format!("self.total += {value} % 7;"),
            8 => format!("self.eat(text); steps(1).await; text = format!(\"{{{}}}\");", self.variable()),
            9 => format!("text.push('x'); self.note(text.len() as i64 + {}, clock);", self.variable()),
            10 => format!("until(|| (clock.0.get() + {}) % 3 == 0).await; steps(1).await;", self.variable()),
            11 => format!("if {} {}", self.condition(below), self.block(below, false)),
            12 => format!(
                "if {} {} else if {} {}",
                self.condition(0),
                self.block(below, false),
                self.condition(0),
                self.block(below, false)
            ),
            13 => format!("if {} {{ {}; }}", self.condition(0), self.leaving()),
            14 => self.looping("while self.spend()".into(), below),
            15 => {
                let items =
                    [format!("0..{value} % 3"), format!("1..={value} % 3"), format!("[{value}, 4].into_iter().rev()")];
                let head = format!("for {name} in {}", items[self.below(3)]);
                self.with(name, false, |this| this.looping(head, below))
            }
            16 => self.with(name, false, |this| {
                format!("if let Some({name}) = even({value}) && {name} != 4 {}", this.block(below, false))
            }),
            17 => {
                let statement = format!(
                    "let Some({name}) = even({value}) else {{ steps({}).await; {}; }};",
                    self.below(2),
                    self.leaving()
                );
                self.declare(name, false, statement)
            }
            18 => {
                let condition = self.condition(0);
                let statement = format!(
                    "let late; if {condition} {{ steps(1).await; late = {value}; }} else {{ late = 1; }} let {name} = late;"
                );
                self.declare(name, false, statement)
            }
            19 => {
                let head = format!("while let Some({name}) = self.draw_card()");
                self.with(name, false, |this| this.looping(head, below))
            }
            20 => {
                let statement = format!("let Pair {{ a, mut b }} = Pair {{ a: {value}, b: {} }};", self.variable());
                self.variables.push(("a", false));
                self.declare("b", true, statement)
            }
            _ => self.block(below, false),
        }
    }
}

/// What the random bodies call.
const HELPERS: &str = "
    MARK async fn pause(&mut self, length: i64, clock: &Clock) -> i64 {
        steps(length as u32 % 3).await;
        self.total += 1;
        self.note(length, clock);
        length % 5
    }

    MARK async fn risk(&mut self, odds: i64, clock: &Clock) -> Result<i64, i64> {
        let paused = <<pause(odds)>>;
        if self.roll() % 16 == 0 { Err(paused) } else { Ok(paused + 1) }
    }
";

fn main() {
    let [seed, count] = [("BODY_SEED", 1), ("BODY_COUNT", 40)].map(|(name, usual)| {
        println!("cargo::rerun-if-env-changed={name}");
        env::var(name).map_or(usual, |number| number.parse::<u64>().expect("it is a number"))
    });
    let (mut bodies, mut arms) = (HELPERS.to_owned(), String::new());
    for number in 0..count {
        let variables = vec![("a", false), ("b", true)];
        let mut writer = Writer {
            state: (seed << 32 | number).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            variables,
            loops: Vec::new(),
            labels: 0,
        };
        let statements = Vec::from_iter((0..4).map(|_| writer.statement(2))).join("\n");
        let (last, head) = (writer.number(1), "(&mut self, a: i64, clock: &Clock) -> Result<i64, i64>");
        let first = "let mut b = a + 1; let mut text = String::new();";
        writeln!(bodies, "MARK async fn body_{number}{head} {{\n{first}\n{statements}\nlet last = {last}; self.eat(text); Ok(last)\n}}").unwrap();
        writeln!(arms, "{number} => <<body_{number}(input)>>,").unwrap();
    }
    writeln!(bodies, "MARK async fn run(&mut self, body: u64, input: i64, clock: &Clock) {{").unwrap();
    writeln!(bodies, "let outcome = match body {{ {arms} _ => unreachable!() }}; self.outcome = Some(outcome); }}")
        .unwrap();

    let scripts = bodies.replace("MARK", "#[script] pub").replace("<<", "Self::").replace(">>", ".await");
    let futures = bodies.replace("MARK", "pub").replace("<<", "self.").replace(")>>", ", clock).await");
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(
        Path::new(&folder).join("scripts.rs"),
        format!("pub const COUNT: u64 = {count};\n#[hooks] impl Actor {{ {scripts} }}"),
    )
    .unwrap();
    fs::write(Path::new(&folder).join("futures.rs"), format!("impl Actor {{ {futures} }}")).unwrap();
}
