use super::*;

#[game]
#[derive(Default)]
struct Timed {
    updates: Vec<GameTime>,
    paused_updates: u32,
    draws: Vec<GameTime>,
}

#[hooks]
impl Timed {
    fn update(&mut self, time: &GameTime) {
        self.updates.push(*time);
    }

    fn paused_update(&mut self) {
        self.paused_updates += 1;
    }

    fn draw(&mut self, time: &GameTime) {
        self.draws.push(*time);
    }
}

#[test]
fn any_frames_pauses_and_hides_keep_the_rules_of_time() {
    for_seeds(24, |random| {
        let rate = *random.pick(&[60, 60, 60, 1, 7, 144, 1000]).unwrap();
        let (mut test, cap) = (setup(Timed::default()).options(small().update_rate(rate)).start(), ms(250));
        let (mut clock, mut undrawn, mut drawn) = Default::default();
        let (mut steps, mut updates, mut paused, mut hidden) = (0, 0, false, false);
        for _ in 0..300 {
            paused ^= random.chance(0.05);
            hidden ^= random.chance(0.05);
            if paused {
                test.cx().pause()
            } else {
                test.cx().resume()
            }
            let time = frame_time(random);
            let frame = std::mem::take(&mut *test.set_hidden(hidden).frame(time).game_mut());
            [clock, undrawn] = [clock, undrawn].map(|sum: Duration| sum + time.min(cap));

            let in_frame = frame.updates.len() as u32 + frame.paused_updates;
            assert!(in_frame <= rate.div_ceil(4) && frame.paused_updates == if paused { in_frame } else { 0 });
            steps += in_frame;
            let behind = clock.as_secs_f64() * f64::from(rate) - f64::from(steps);
            assert!(behind.abs() < 2.0, "{behind} steps behind the clock");
            for update in frame.updates {
                updates += 1;
                assert_eq!([update.elapsed(), update.total()], [1, updates].map(|n| Duration::from_secs(n) / rate));
            }

            assert_eq!(frame.draws.len(), usize::from(!hidden));
            for draw in frame.draws {
                let elapsed = std::mem::take(&mut undrawn).min(cap);
                drawn = elapsed + drawn;
                assert_eq!([draw.elapsed(), draw.total()], [elapsed, drawn]);
                assert!((0.0..=1.0).contains(&draw.step_fraction()));
            }
        }
    });
}
