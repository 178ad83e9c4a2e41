//! The stones game: its notation, its search against three other routes, and the point sum.

use std::collections::HashSet;

use fastrand::Rng;
use gridwright::{Engine, Interrupt, Model, Options, Record, Status};
use itertools::Itertools;
use serde_json::json;

use crate::command::{ROOT, run};

type Board = [u8; 9];

fn board(text: &str) -> Board {
    text.bytes().filter(u8::is_ascii_digit).collect_array().unwrap()
}

fn written(signs: &[u8], width: usize) -> String {
    signs.chunks(width).map(String::from_utf8_lossy).join("/")
}

fn neighbours(board: Board) -> impl Iterator<Item = Board> {
    let pairs = (0..9).cartesian_product(0..9);
    pairs.filter(|&(a, b)| b == a || b == a + 3 || b == a + 1 && b % 3 > 0).map(move |(a, b)| {
        let mut next = board;
        next.swap(a, b);
        next[a] ^= u8::from(a == b);
        next
    })
}

fn shows(board: &Board, card: &[&[u8]]) -> bool {
    (0..=3 - card.len()).cartesian_product(0..=3 - card[0].len()).any(|(top, left)| {
        let fits = |(marks, row): (&&[u8], usize)| {
            marks
                .iter()
                .zip(&board[3 * row + left..])
                .all(|(mark, face)| [b'.', *face].contains(mark))
        };
        card.iter().zip(top..).all(fits)
    })
}

/// The fewest moves by breadth-first search, if they are at most `most`.
fn plain(start: Board, card: &str, most: i64) -> Option<i64> {
    let card = card.split('/').map(str::as_bytes).collect_vec();
    let (mut seen, mut layer) = (HashSet::from([start]), vec![start]);
    (0..=most).find(|&depth| {
        if depth > 0 {
            let next = layer.drain(..).flat_map(neighbours);
            layer = next.filter(|&board| seen.insert(board)).collect();
        }
        layer.iter().any(|board| shows(board, &card))
    })
}

/// A board, and a card that is cut from the board as it stands some moves later.
fn position(rng: &mut Rng, moves: usize) -> (Board, String) {
    let mut start = board("022444666").map(|face| face + rng.u8(..2));
    rng.shuffle(&mut start);
    let end = (0..moves).fold(start, |board, _| neighbours(board).nth(rng.usize(..21)).unwrap());
    let [height, width] = [(); 2].map(|()| rng.usize(1..=4).min(3));
    let (top, left) = (rng.usize(..=3 - height), rng.usize(..=3 - width));
    let cells = (top..top + height).cartesian_product(left..left + width);
    let marks =
        cells.map(|(row, column)| if rng.u8(..4) == 0 { b'.' } else { end[3 * row + column] });
    (start, written(&marks.collect_vec(), width))
}

fn solve(model: &Model, board: Board, card: &str, options: &Options) -> Record {
    model.solve(&model.instance(&format!("{} {card}", written(&board, 3))).unwrap(), options)
}

/// The fewest moves, and the point sum.
fn figures(board: Board, card: &str) -> (i64, i64) {
    let record = solve(&Model::built_in("stones").unwrap(), board, card, &Options::default());
    (record.objective().unwrap(), record.solution().unwrap().number("point_sum").unwrap())
}

#[test]
fn search_matches_breadth_first_search() {
    let (model, mut rng) = (Model::built_in("stones").unwrap(), Rng::with_seed(1));
    for moves in [3, 4, 5, 6].repeat(40).into_iter().chain([9; 6]) {
        let (board, card) = position(&mut rng, moves);
        let record = solve(&model, board, &card, &Options::default());
        assert_eq!(record.objective(), plain(board, &card, 9), "{board:?} {card}");
    }
}

/// Any function that is 0 just at the goals, and elsewhere 1 more than at its best neighbour, is the
/// distance. This reaches depths that breadth-first search is too slow for.
#[test]
fn far_boards_are_one_move_further_than_their_best_neighbour() {
    let (model, mut rng) = (Model::built_in("stones").unwrap(), Rng::with_seed(2));
    for _ in 0..60 {
        let (board, card) = position(&mut rng, 200);
        let moves = |board| solve(&model, board, &card, &Options::default()).objective().unwrap();
        let best = neighbours(board).map(moves).min().unwrap();
        let is_goal = plain(board, &card, 0).is_some();
        assert_eq!(moves(board), if is_goal { 0 } else { best + 1 }, "{board:?} {card}");
    }
}

#[test]
fn the_general_planner_and_milp_find_as_few_moves() {
    let (tuned, mut rng) = (Model::built_in("stones").unwrap(), Rng::with_seed(3));
    let general = Model::load(format!("{ROOT}/models/stones.gw")).unwrap();
    let milp = Options::default().engine(Engine::Milp);
    for _ in 0..12 {
        let (board, card) = position(&mut rng, 3);
        let grids = format!("{}\n\n{card}", written(&board, 3)).replace('/', "\n");
        let planned = general.solve(&general.instance(&grids).unwrap(), &Options::default());
        for record in [planned, solve(&tuned, board, &card, &milp)] {
            let found = (record.status(), record.objective());
            assert_eq!(found, (Status::Optimal, plain(board, &card, 3)), "{grids}");
        }
    }
}

#[test]
fn the_point_sum_is_neither_the_number_of_moves_nor_a_bound_on_it() {
    // One swap moves two tiles.
    assert_eq!(figures(board("062/457/374"), "026"), (1, 2));
    // The tiles get in each other's way.
    assert_eq!(figures(board("062/457/374"), "460"), (4, 3));
}

#[test]
fn lowering_the_point_sum_is_not_always_best() {
    let (start, card) = (board("062/457/374"), "573");
    let (moves, points) = figures(start, card);
    let next = neighbours(start).map(|board| figures(board, card));
    let lowering = next.filter(|next| next.1 < points).collect_vec();
    assert!(!lowering.is_empty() && lowering.iter().all(|next| next.0 >= moves));
}

#[test]
fn solutions_do_not_share_the_parity_of_the_point_sum() {
    let (start, card) = (board("230/445/667"), "32./.../...");
    assert_eq!(figures(start, card), (1, 2));
    // Two flips do what the one swap does.
    let twice = neighbours(start).filter(|&board| plain(board, card, 0).is_none());
    assert!(twice.flat_map(neighbours).contains(&board("320/445/667")));
}

#[test]
fn a_card_that_needs_too_many_tiles_is_infeasible_and_a_limit_is_unknown() {
    let (model, start) = (Model::built_in("stones").unwrap(), board("062/457/374"));
    let record = solve(&model, start, "23/.2", &Options::default());
    assert_eq!(record.status(), Status::Infeasible);
    assert_eq!(record.reason().unwrap(), "the card needs 3 Fish/Bird tiles, and a board has 2");
    let interrupt = Interrupt::default();
    interrupt.trigger();
    let record = solve(&model, start, "77", &Options::default().interrupt(&interrupt));
    assert_eq!(record.status(), Status::Unknown);
}

const BITS: &str = "000 110 010 100 101 111 011 111 100";
const NAMES: &str = "Sun Seed Fish / Horse Boat Tree / Bird Tree Horse";

fn read(text: &str) -> crate::command::Run {
    run("solve - --model stones --format jsonl", text)
}

#[test]
fn boards_and_hands_are_read_in_every_notation() {
    let (one, hand) = (&[".7./2.4"][..], &["7/2", "04", "1"][..]);
    for (text, cards) in [
        ("062/457/374 .7./2.4".to_owned(), one),
        ("Board,Card\n062/457/374,.7./2.4".to_owned(), one),
        ("062457374,?7?/2?4 // a comment".to_owned(), one),
        ("0 6 2 / 4 5 7 / 3 7 4   . 7 . / 2 . 4".to_owned(), one),
        ("062/457/374 . 7 . / 2 . 4".to_owned(), one),
        (format!("{NAMES} . tree . / FISH . Horse"), one),
        (format!("Board: {NAMES}\nCard: .7./2.4"), one),
        (format!("{BITS} .7./2.4"), one),
        (format!("{}\n. 111 . / 010 . 100", BITS.replace(' ', "")), one),
        ("# today\n062\n457\n374\n\n.7.\n2.4\n".to_owned(), one),
        ("0;6;2\n4;5;7\n3;7;4\n;;\n.;7;.\n2;.;4\n".to_owned(), one),
        (format!("{}\ncard:\n. Tree .\nFish . Horse", NAMES.replace('/', "\n")), one),
        ("062/457/374 7/2 04 1".to_owned(), hand),
        ("062/457/374\n7/2\n04\n1".to_owned(), hand),
        (format!("{NAMES} | Tree / Fish; Sun Horse; Moon"), hand),
        ("062\n457\n374\n\n7\n2\n\ncard: 04\ncard:\n1".to_owned(), hand),
        ("062/457/374 7/2\n062/457/374\n04\n062/457/374\n1".to_owned(), hand),
        ("062/457/374 2 4".to_owned(), &["2", "4"]),
        ("062/457/374\n\n374/457/062".to_owned(), &["374/457/062"]),
    ] {
        let texts = cards.iter().map(|card| format!("062/457/374 {card}\n")).collect_vec();
        assert_eq!(read(&text).column("text"), json!(texts), "{text}");
    }
}

#[test]
fn each_mistake_is_located_and_spoils_only_its_own_instance() {
    for (text, message) in [
        ("062/457/37", "1:9: a board's row has 3 tiles, but this has 2"),
        ("062/457", "1:1: a board has 3 rows, but this has 2"),
        ("06245737", "1:1: a board has 9 tiles, but this has 8"),
        ("062/457/3744 1", "1:9: a board's row has 3 tiles, but this has 4"),
        ("062/457/371 1", "1:1: a board has 1 Sun/Moon tile, but this has 2"),
        ("062/4.7/374 1", "1:5: a board has no wildcards"),
        ("062/457/374", "1:1: this board has no card"),
        ("062/457/374 18", "1:13: `18` is not a face"),
        ("062/457/374 Hrose", "did you mean `Horse`?"),
        ("062/457/374 1234", "1:13: a card is at most 3x3, but this is 1x4"),
        ("062/457/374 12/3", "1:13: a card is a rectangle, but these rows have 2, 1 faces"),
        ("062/457/374\n24\n42", "2:1: these lines could be the rows of one card, or a card each"),
        ("000 110 010 100 101 111 011 11 100 1", "1:29: a board in bits has three for each face"),
        ("()", "1:1: there is no face here"),
    ] {
        let run = read(&format!("{text}\n062/457/374 1"));
        assert_eq!(run.column("status"), json!(["error", "optimal"]), "{text}");
        assert!(run.column("reason")[0].as_str().unwrap().contains(message), "{text}: {}", run.err);
    }
}

#[test]
fn no_text_crashes_the_reader_and_what_is_read_is_written_to_read_the_same() {
    let (model, mut rng) = (Model::built_in("stones").unwrap(), Rng::with_seed(4));
    let pieces =
        ["062/457/374", BITS, NAMES, "062\n457\n374\n", "\n", " ", " ", "/", ";", ".", "7"];
    let pieces =
        [&pieces[..], &["24", "111", "Sun", "card:", "board:", "title:", "#", "é", ","]].concat();
    let texts = (0..20_000).map(|_| {
        (0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>()
    });
    let instances = texts.filter_map(|text| model.instance(&text).ok()).collect_vec();
    assert!(instances.len() > 100);
    for instance in instances {
        assert_eq!(model.instance(instance.text()).unwrap().text(), instance.text());
    }
}
