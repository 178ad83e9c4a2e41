//! Plain breadth-first search over packed boards, with a bit for each board that has been seen.

use std::time::Instant;

/// For each place of the card: the bits that it cares about, and their values.
fn goals(card: &str) -> Vec<(u32, u32)> {
    let rows: Vec<_> = card.split('/').collect();
    let mut goals = Vec::new();
    for top in 0..=3 - rows.len() {
        for left in 0..=3 - rows[0].len() {
            let (mut mask, mut faces) = (0, 0);
            for (row, marks) in rows.iter().enumerate() {
                for (column, mark) in marks.bytes().enumerate().filter(|mark| mark.1 != b'.') {
                    let shift = 3 * (3 * (top + row) + left + column);
                    (mask, faces) = (mask | 7 << shift, faces | u32::from(mark - b'0') << shift);
                }
            }
            goals.push((mask, faces));
        }
    }
    goals
}

/// Leaves in `queue` each board that it has marked as seen.
fn moves(start: u32, goals: &[(u32, u32)], seen: &mut [u64], queue: &mut Vec<(u32, u8)>) -> u8 {
    let mut is_goal = |queue: &mut Vec<_>, board: u32, depth| {
        let (word, bit) = (&mut seen[board as usize / 64], 1 << (board % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
            queue.push((board, depth));
        }
        is_new && goals.iter().any(|&(mask, faces)| board & mask == faces)
    };
    if is_goal(queue, start, 0) {
        return 0;
    }
    for at in 0.. {
        let (board, depth) = queue[at];
        for a in 0..9 {
            let swap = |b: u32| {
                let difference = (board >> (3 * a) ^ board >> (3 * b)) & 7;
                board ^ difference << (3 * a) ^ difference << (3 * b)
            };
            if is_goal(queue, board ^ 1 << (3 * a), depth + 1)
                || a % 3 < 2 && is_goal(queue, swap(a + 1), depth + 1)
                || a < 6 && is_goal(queue, swap(a + 3), depth + 1)
            {
                return depth + 1;
            }
        }
    }
    unreachable!()
}

fn main() {
    let (mut seen, mut queue) = (vec![0; 1 << 21], Vec::new());
    for text in std::io::read_to_string(std::io::stdin()).unwrap().split("\n\n") {
        let ((board, card), start) = (text.split_once(' ').unwrap(), Instant::now());
        let moves = moves(goals(board)[0].1, &goals(card), &mut seen, &mut queue);
        queue.drain(..).for_each(|(board, _)| seen[board as usize / 64] = 0);
        println!("{moves} {}", start.elapsed().as_secs_f64());
    }
}
