//! Times the peer's part 1 or 2, without its parsing. Its own files are copied beside this one.

mod day17;
mod util {
    pub mod grid;
    pub mod integer;
    pub mod parse;
    pub mod point;
}

use std::time::Instant;

fn main() {
    let is_first = std::env::args().nth(1).is_some_and(|part| part == "1");
    let solve = if is_first { day17::part1 } else { day17::part2 };
    for text in std::io::read_to_string(std::io::stdin()).unwrap().split("\n\n") {
        let (grid, start) = (day17::parse(text), Instant::now());
        let cost = solve(&grid);
        println!("{cost} {}", start.elapsed().as_secs_f64());
    }
}
