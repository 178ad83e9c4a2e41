//! `solve --model tron`: the best move, and what player 1 can guarantee.

use std::fmt::Write;
use std::time::Instant;

use super::board::with_board;
use super::evaluate::Strategy;
use super::fill::{Fill, Region};
use super::position::{Direction, Outcome, Position};
use super::prove::{Proof, Prover};
use super::search::{Memory, Search};
use super::{by_model, check};
use crate::budget::Budget;
use crate::engine::{self, Route};
use crate::error::Error;
use crate::grid::Cell;
use crate::instance::{Instance, Value};
use crate::milp::Milp;
use crate::record::{Bounded, Engine, Halt, Record, Solution, Status};

/// For the move that is offered where no proof chooses one: the most nodes, and the table's size.
const ADVICE_NODES: u64 = 300_000;
const ADVICE_POSITIONS: usize = 1 << 14;

/// What is known of one player's longest path.
pub(super) struct Longest {
    pub(super) steps: Vec<Direction>,
    pub(super) bound: usize,
}

type Fields = Vec<(&'static str, Value)>;

pub(super) fn solve(
    instance: &Instance,
    route: Route,
    budget: Budget<'_>,
    record: &mut Record,
) -> Result<(), Halt> {
    let position = Position::of(instance);
    let is_separated = position.is_separated();
    let mut about_paths = Fields::new();
    let (proof, ending) = if is_separated {
        let (paths, ending) = match route.engine {
            Engine::Search => by_search(&position, budget, &mut record.stats.nodes),
            Engine::Milp => {
                by_milp(&position, engine::milp(route.formulation, budget, &mut record.stats))
            }
        };
        about_paths = path_fields(&position, &paths)?;
        record.bounded = claims(&paths);
        (race(&paths), ending)
    } else if route.engine == Engine::Search {
        fight(&position, budget, &mut record.stats.nodes)
    } else {
        let error = Error::new("MILP does not apply before the players are apart");
        return Err(error.help("only search can analyse this position").into());
    };

    let any_move = position.moves(0).next();
    let step = proof.step.or(any_move).unwrap_or(Direction::North);
    if any_move.is_some() {
        check::walk(&position, 0, &[step]).map_err(refused)?;
    }
    let outcome = if proof.least == proof.most { proof.least.name() } else { "unknown" };
    let fields = [
        ("separated", Value::Truth(is_separated)),
        ("outcome", Value::word(outcome)),
        ("move", Value::Int(step.number().into())),
    ];
    let values = fields.into_iter().chain(about_paths).map(|(name, value)| (name.into(), value));
    record.solution = Some(Solution { values: values.collect(), ..Solution::default() });
    ending?;
    record.status = Status::Solved;
    Ok(())
}

fn refused(why: String) -> Halt {
    Halt::Fault(format!("the checker refused an answer: {why}"))
}

/// While the players can still meet.
fn fight(position: &Position, budget: Budget<'_>, nodes: &mut u64) -> (Proof, Result<(), Halt>) {
    let mut memory = Memory::new(Strategy::Chambers, ADVICE_POSITIONS);
    let share =
        budget.until(budget.time_left().and_then(|left| Instant::now().checked_add(left / 4)));
    let (advice, _) = with_board(position, Search::new(&mut memory, share, ADVICE_NODES));
    let (proof, ending) = with_board(position, Prover { budget, nodes });
    let ending = match ending {
        Ok(()) if proof.least == proof.most => Ok(()),
        Ok(()) => Err(Halt::GaveUp("the game lasts longer than the search can look".to_owned())),
        Err(limit) => Err(limit.into()),
    };
    (Proof { step: proof.step.or(Some(advice)), ..proof }, ending)
}

/// The two regions take turns, so that a hard one leaves time for the other.
fn by_search(
    position: &Position,
    budget: Budget<'_>,
    nodes: &mut u64,
) -> ([Longest; 2], Result<(), Halt>) {
    let mut fills = [0, 1].map(|player| Fill::new(&Region::of(position, player)));
    let mut ending = Ok(());
    while ending.is_ok() && fills.iter().any(Fill::can_improve) {
        ending = fills.iter_mut().try_for_each(|fill| fill.improve(budget, nodes));
    }
    let ending = match ending {
        _ if fills.iter().all(Fill::is_proved) => Ok(()),
        Ok(()) => Err(Halt::GaveUp("a chamber is too wide to search".to_owned())),
        Err(limit) => Err(limit.into()),
    };
    (fills.map(|fill| Longest { steps: fill.steps(), bound: fill.bound() }), ending)
}

fn by_milp(position: &Position, mut milp: Milp<'_>) -> ([Longest; 2], Result<(), Halt>) {
    // There are two programs, and the bound of either would be taken for that of both.
    milp.stats.wants_lp_bound = false;
    let mut paths =
        position.heads.map(|head| Longest { steps: Vec::new(), bound: position.reach(head).len() });
    let ending = (0..2)
        .try_for_each(|player| by_model::solve(position, player, &mut milp, &mut paths[player]));
    (paths, ending)
}

/// Apart, whoever has more moves wins.
fn race([ours, theirs]: &[Longest; 2]) -> Proof {
    Proof {
        least: Outcome::by_more([ours.steps.len(), theirs.bound]),
        most: Outcome::by_more([ours.bound, theirs.steps.len()]),
        step: ours.steps.first().copied(),
    }
}

fn claims(paths: &[Longest; 2]) -> Vec<Bounded> {
    let claim = |(name, path): (_, &Longest)| Bounded {
        name,
        least: path.steps.len() as i64,
        most: path.bound as i64,
    };
    ["player 1's longest path", "player 2's longest path"]
        .into_iter()
        .zip(paths)
        .map(claim)
        .collect()
}

fn path_fields(position: &Position, paths: &[Longest; 2]) -> Result<Fields, Halt> {
    let cells = |player: usize| match check::walk(position, player, &paths[player].steps) {
        Ok(cells) if cells.len() > paths[player].bound => Err("a path beats its bound".to_owned()),
        walked => Ok(Value::List(walked?.into_iter().map(Value::Pair).collect())),
    };
    let walks = [cells(0).map_err(refused)?, cells(1).map_err(refused)?];
    let [lengths, bounds] =
        [|path: &Longest| path.steps.len(), |path: &Longest| path.bound].map(|figure| {
            Value::List(paths.iter().map(|path| Value::Int(figure(path) as i64)).collect())
        });
    let bounds = (bounds != lengths).then_some(("bounds", bounds));
    Ok([("longest", lengths)]
        .into_iter()
        .chain(bounds)
        .chain([("paths", Value::List(walks.into()))])
        .collect())
}

/// The findings in words, then the map with an arrow for each move of the paths.
pub(super) fn sketch(instance: &Instance, solution: &Solution) -> String {
    let position = Position::of(instance);
    let field = |name| solution.get(name).expect("every analysis has this field");
    let step = Direction::ALL[field("move").int() as usize - 1];
    let mut text = format!(
        "players: {}\noutcome for player 1: {}\nmove: {} ({})\n",
        if *field("separated") == Value::Truth(true) { "apart" } else { "can still meet" },
        field("outcome"),
        step.number(),
        step.name(),
    );
    let mut rows: Vec<Vec<char>> = position.rows().map(|row| row.chars().collect()).collect();
    for (player, path) in solution.get("paths").iter().flat_map(|paths| paths.members()).enumerate()
    {
        let cells: Vec<Cell> = path.members().iter().map(Value::cell).collect();
        let _ = match solution.get("bounds").map(|bounds| bounds.members()[player].int() as usize) {
            Some(bound) if bound > cells.len() => {
                writeln!(text, "longest path of player {}: {} to {bound}", player + 1, cells.len())
            }
            _ => writeln!(text, "longest path of player {}: {}", player + 1, cells.len()),
        };
        for (at, &cell) in cells.iter().enumerate() {
            let onward =
                Direction::ALL.iter().position(|step| cells.get(at + 1) == Some(&step.of(cell)));
            rows[cell.row as usize - 1][cell.column as usize - 1] =
                onward.map_or('×', |step| ['↑', '→', '↓', '←'][step]);
        }
    }
    text.extend(rows.iter().flat_map(|row| row.iter().flat_map(|&mark| [mark, ' ']).chain(['\n'])));
    text
}
