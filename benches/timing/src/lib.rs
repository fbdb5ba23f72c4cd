//! Times pieces of work in turns, so that a busy machine slows them alike.

use cpu_time::{ProcessTime, ThreadTime};
use std::time::Duration;

/// How often [`compare`] times each piece of work.
pub const ROUNDS: usize = 101;

/// A piece of work, and its name.
pub type Work<'a> = (&'a str, &'a mut dyn FnMut());

/// Prints each one's median CPU time for a call, and the median of its ratios to the first.
pub fn compare(title: &str, calls: u32, works: &mut [Work<'_>]) {
    compare_by(|| ThreadTime::now().as_duration(), ROUNDS, title, calls, works);
}

/// As [`compare`], for long work that uses other threads. Each is called once in each of a few rounds.
pub fn compare_whole_process(title: &str, works: &mut [Work<'_>]) {
    compare_by(|| ProcessTime::now().as_duration(), 5, title, 1, works);
}

fn compare_by(clock: fn() -> Duration, count: usize, title: &str, calls: u32, works: &mut [Work<'_>]) {
    let time = |(_, work): &mut Work<'_>| {
        let start = clock();
        (0..calls).for_each(|_| work());
        (clock() - start).as_secs_f64() * 1e6 / f64::from(calls)
    };
    let rounds = Vec::from_iter((0..count).map(|_| Vec::from_iter(works.iter_mut().map(time))));
    let median = |of: &dyn Fn(&[f64]) -> f64| {
        let mut all = Vec::from_iter(rounds.iter().map(|round| of(round)));
        all.sort_by(f64::total_cmp);
        all[count / 2]
    };
    println!("{title}");
    for (place, (name, _)) in works.iter().enumerate() {
        println!("{:9.2} µs {:6.2}  {name}", median(&|round| round[place]), median(&|round| round[place] / round[0]));
    }
}
