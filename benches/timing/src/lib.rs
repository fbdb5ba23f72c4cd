//! Times pieces of work in turns, so that a busy machine slows them alike.

use cpu_time::ThreadTime;

const ROUNDS: usize = 101;

/// A piece of work, and its name.
pub type Work<'a> = (&'a str, &'a mut dyn FnMut());

/// Prints each one's median CPU time for a call, and the median of its ratios to the first.
pub fn compare(title: &str, calls: u32, works: &mut [Work<'_>]) {
    let time = |(_, work): &mut Work<'_>| {
        let start = ThreadTime::now();
        (0..calls).for_each(|_| work());
        start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
    };
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| Vec::from_iter(works.iter_mut().map(time))));
    let median = |of: &dyn Fn(&[f64]) -> f64| {
        let mut all = Vec::from_iter(rounds.iter().map(|round| of(round)));
        all.sort_by(f64::total_cmp);
        all[ROUNDS / 2]
    };
    println!("{title}");
    for (place, (name, _)) in works.iter().enumerate() {
        println!("{:9.2} µs {:6.2}  {name}", median(&|round| round[place]), median(&|round| round[place] / round[0]));
    }
}
