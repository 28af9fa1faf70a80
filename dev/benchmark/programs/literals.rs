//! Makes and drops the same objects with setters and with literals.

use std::hint::black_box;

use crds_harness::best_seconds;

const PASSES: usize = 500;

macro_rules! compare {
    ($($make:ident)*) => {{
        $(assert_eq!(SETTERS::$make(), LITERALS::$make());)*
        let count = [$(stringify!($make)),*].len();
        (count, [|| { $(black_box(SETTERS::$make());)* }, || { $(black_box(LITERALS::$make());)* }])
    }};
}

fn main() {
    let (count, ways): (usize, [fn(); 2]) = compare!(FUNCTIONS);
    let mut best = [f64::INFINITY; 2];
    for way in (0..10).map(|turn| turn % 2) {
        best[way] = best[way].min(best_seconds(|| (0..PASSES).for_each(|_| ways[way]())));
    }
    let [setters, literals] = best.map(|seconds| seconds * 1e9 / (PASSES * count) as f64);
    println!("| make and drop one of {count}, ns | {setters:.0} | {literals:.0} | {:.2} |", literals / setters);
}
