//! Random levels, and every state of one by breadth-first search on its text. It knows only the rules.

use std::collections::HashMap;

use fastrand::Rng;

/// A walled room with a few inner walls. Boxes mostly start off the walls, or few would be solvable.
pub(super) fn random_level(random: &mut Rng) -> String {
    let (height, width) = (random.usize(5..=6), random.usize(5..=7));
    let mut rows = vec![vec![b'#'; width]; height];
    let mut floor: Vec<_> = itertools::iproduct!(1..height - 1, 1..width - 1).collect();
    random.shuffle(&mut floor);
    floor.truncate((floor.len() - random.usize(..3)).min(15));
    floor.iter().for_each(|&(row, column)| rows[row][column] = b' ');
    let count = random.usize(1..=3);
    floor[..count].iter().for_each(|&(row, column)| rows[row][column] = b'.');
    random.shuffle(&mut floor);
    let is_outer = |at: usize, length: usize| usize::from(at == 1 || at == length - 2);
    if random.u8(..5) > 0 {
        floor.sort_by_key(|&(row, column)| is_outer(row, height) + is_outer(column, width));
    }
    let player = floor[random.usize(count..floor.len())];
    floor[..count].iter().for_each(|&(row, column)| put(&mut rows[row][column], b"$*"));
    put(&mut rows[player.0][player.1], b"@+");
    String::from_utf8(rows.join(&b'\n')).unwrap() + "\n"
}

fn put(sign: &mut u8, pair: &[u8; 2]) {
    *sign = pair[usize::from(b".+*".contains(sign))];
}

/// The rectangle of text after a move, and the move's letter.
pub(super) fn play(text: &str, letter: char) -> Option<(char, String)> {
    let width = text.find('\n')? as isize + 1;
    let step = [-1, -width, 1, width]["lurd".find(letter.to_ascii_lowercase())?];
    let (mut signs, here) = (text.as_bytes().to_vec(), text.find(['@', '+'])?);
    let (ahead, beyond) = (here.wrapping_add_signed(step), here.wrapping_add_signed(2 * step));
    let is_push = b"$*".contains(&signs[ahead]);
    if !b" .".contains(&signs[if is_push { beyond } else { ahead }]) {
        return None;
    } else if is_push {
        put(&mut signs[beyond], b"$*");
    }
    put(&mut signs[ahead], b"@+");
    put(&mut signs[here], b" .");
    let letter = if is_push { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
    Some((letter, String::from_utf8(signs).ok()?))
}

/// For each reachable state, its distance unless it is dead.
pub(super) fn distances(start: &str, metric: &str) -> HashMap<String, Option<u32>> {
    let (mut states, mut arcs) = (vec![start.to_owned()], Vec::new());
    let mut numbers = HashMap::from([(start.to_owned(), 0)]);
    while let Some(text) = states.get(arcs.len()).cloned() {
        let arc = |(letter, next): (char, String)| {
            let number = *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            (number, cost(letter, metric))
        };
        arcs.push("lurd".chars().filter_map(|way| play(&text, way)).map(arc).collect::<Vec<_>>());
    }
    let mut distances: Vec<_> =
        states.iter().map(|text| (!text.contains('$')).then_some(0)).collect();
    loop {
        let relaxed = |(arcs, &known): (&Vec<(usize, u32)>, &Option<u32>)| {
            arcs.iter().filter_map(|&(next, cost)| Some(distances[next]? + cost)).chain(known).min()
        };
        let better: Vec<_> = arcs.iter().zip(&distances).map(relaxed).collect();
        if better == distances {
            return states.into_iter().zip(distances).collect();
        }
        distances = better;
    }
}

pub(super) fn cost(letter: char, metric: &str) -> u32 {
    (letter.is_uppercase() || metric == "moves").into()
}
