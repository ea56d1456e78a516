//! Prints the median milliseconds to read a file of yields, without a process's start-up. For `scripts/bench`.

use eigencurve::read;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let name = std::env::args().nth(1).expect("name a file");
    let mut milliseconds = [(); 21].map(|()| {
        let start = Instant::now();
        let file = read::File { name: name.clone(), bytes: std::fs::read(&name).expect("the file opens") };
        std::hint::black_box(read::files(&[file]).expect("the file holds yields"));
        start.elapsed().as_secs_f64() * 1e3
    });
    milliseconds.sort_by(f64::total_cmp);
    println!("{}", milliseconds[milliseconds.len() / 2]);
}
