//! The cheapest plan, by a search from both ends: pushes from the start, and pulls from the goal.
//!
//! An edge is a shortest walk and then one push or pull, so one search serves both metrics. Each side
//! takes its nodes in order of
//!
//! ```text
//! 2 × cost so far + bound on the pushes ahead − bound on the pushes behind
//! ```
//!
//! which is Dijkstra's method on costs that are reduced by the mean of two consistent bounds. A plan
//! that has not been found passes a waiting node of each side, so it costs at least the mean of the two
//! lowest priorities. The search ends when that mean reaches the best plan, or a side runs out.
//!
//! Nothing is dropped that could lie on a cheaper plan: only boxes on dead squares ([`distances`]),
//! frozen boxes ([`freeze`]), boxes that cannot each have a goal ([`matching`]), and nodes that another
//! can walk to at no more cost.

mod distances;
mod freeze;
mod frontier;
mod graph;
mod matching;
mod prospect;

use graph::{Graph, Node, State};
use prospect::Prospect;
pub(super) use prospect::refute;

use super::level::{Direction, Level, Metric, Move, Position, Square, shift};
use super::walk::Walk;
use crate::budget::{Budget, Limit};
use crate::puzzles::Effort;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Forward,
    Backward,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A plan: a forward and a backward node of one arrangement, with a walk between them.
#[derive(Clone, Copy)]
struct Meeting {
    forward: u32,
    backward: u32,
}

/// A ceiling that rules out no plan.
pub(super) const ANY_COST: u32 = u32::MAX;

/// A cheapest plan from a position of the level, or `None` if none costs less than `ceiling`.
pub(super) fn cheapest(
    level: &Level,
    from: &Position,
    metric: Metric,
    ceiling: u32,
    budget: Budget<'_>,
    effort: &mut Effort,
) -> Result<Option<Vec<Move>>, Limit> {
    if level.stranded.is_some() || ceiling == 0 {
        return Ok(None);
    } else if from.boxes == level.goals {
        return Ok(Some(Vec::new()));
    }
    let mut search = Search {
        level,
        metric,
        prospect: Prospect::new(level, &from.boxes, budget)?,
        graph: Graph::new(from.boxes.len()),
        walk: Walk::new(level),
        boxes: Vec::new(),
        moved: Vec::new(),
        outdone: Vec::new(),
        best: None,
        ceiling,
    };
    search.plant(from)?;
    while let Some((number, least)) = search.next() {
        effort.bound = effort.bound.max(Some(least.into()));
        search.prospect.afford(search.graph.bytes())?;
        if search.visit(number) {
            effort.nodes += 1;
            search.expand(number)?;
        }
    }
    search.best.map(|meeting| search.plan(meeting)).transpose()
}

/// The cost of the [`cheapest`] plan.
pub(super) fn distance(
    level: &Level,
    from: &Position,
    metric: Metric,
    ceiling: u32,
    budget: Budget<'_>,
) -> Result<Option<u32>, Limit> {
    let plan = cheapest(level, from, metric, ceiling, budget, &mut Effort::default())?;
    Ok(plan.map(|moves| metric.cost(&moves)))
}

struct Search<'a> {
    level: &'a Level,
    metric: Metric,
    prospect: Prospect<'a>,
    graph: Graph,
    /// From the node in hand.
    walk: Walk<'a>,
    /// The boxes of the node in hand, and of its child.
    boxes: Vec<Square>,
    moved: Vec<Square>,
    outdone: Vec<u32>,
    best: Option<Meeting>,
    /// Only a plan that costs less than this is still of use.
    ceiling: u32,
}

impl Search<'_> {
    /// The roots: the start, and the goal with the player wherever a last push could end.
    fn plant(&mut self, start: &Position) -> Result<(), Limit> {
        let (level, goals) = (self.level, &self.level.goals);
        let Some(pushes) = self.prospect.at_start(&start.boxes)? else { return Ok(()) };
        if let Some(first) = self.graph.arrangement(&start.boxes, || Ok(Some([pushes, 0])))? {
            self.graph.reach((Side::Forward, first, start.player), 0, None)?;
        }
        if let Some(last) = self.graph.arrangement(goals, || Ok(Some([0, pushes])))? {
            let beside = |&goal| Direction::ALL.map(|direction| level.next(goal, direction));
            for player in goals.iter().flat_map(beside) {
                if level.is_floor(player) && !level.is_goal(player) {
                    self.prospect.afford(self.graph.bytes())?;
                    self.graph.reach((Side::Backward, last, player), 0, None)?;
                }
            }
        }
        Ok(())
    }

    /// A node from the smaller frontier, and the least that any plan costs, unless the search is over.
    fn next(&mut self) -> Option<(u32, u32)> {
        let [forward, backward] = &mut self.graph.frontiers;
        let least = (forward.lowest()? + backward.lowest()?).div_ceil(2);
        if least >= self.ceiling {
            return None;
        }
        let smaller = if forward.len() <= backward.len() { forward } else { backward };
        Some((smaller.pop()?, least))
    }

    /// Whether a node that has cost so much could still lead to a better plan.
    fn is_promising(&self, side: Side, arrangement: u32, cost: u32) -> bool {
        cost + self.graph.bounds(arrangement)[side as usize] < self.ceiling
    }

    /// Walks to the other nodes of the same arrangement. True if the node is worth expanding.
    fn visit(&mut self, number: u32) -> bool {
        let node = self.graph.nodes[number as usize];
        if node.state != State::Waiting
            || !self.is_promising(node.side, node.arrangement, node.cost)
        {
            return false;
        }
        self.boxes.clear();
        self.boxes.extend_from_slice(self.graph.boxes(node.arrangement));
        self.walk.spread(node.player, &self.boxes);
        let mut state = State::Expanded;
        for (met, other) in self.graph.nodes_of(node.arrangement) {
            let Some(steps) = self.walk.distance(other.player) else { continue };
            let walk = steps * self.metric.walk();
            if other.side != node.side {
                let cost = node.cost + walk + other.cost;
                if cost < self.ceiling {
                    let (forward, backward) =
                        if node.side == Side::Forward { (number, met) } else { (met, number) };
                    self.best = Some(Meeting { forward, backward });
                    // A push changes its box's colour on a chessboard, so the pushes of all plans
                    // have one parity.
                    self.ceiling = cost - u32::from(self.metric == Metric::Pushes);
                }
            } else if other.state == State::Expanded && other.cost + walk <= node.cost {
                state = State::Outdone;
            } else if other.state == State::Waiting && node.cost + walk <= other.cost {
                self.outdone.push(met);
            }
        }
        for other in self.outdone.drain(..) {
            self.graph.nodes[other as usize].state = State::Outdone;
        }
        self.graph.nodes[number as usize].state = state;
        state == State::Expanded
    }

    /// Makes every push, or every pull, that the player can walk to.
    fn expand(&mut self, number: u32) -> Result<(), Limit> {
        let (level, Node { side, cost, .. }) = (self.level, self.graph.nodes[number as usize]);
        self.prospect.turn_to_new_parent();
        for (index, &from) in self.boxes.iter().enumerate() {
            for direction in Direction::ALL {
                let to = level.next(from, direction);
                if !self.walk.is_free(to) || !self.prospect.is_live(side, to) {
                    continue;
                }
                let (stand, player) = match side {
                    Side::Forward => (level.next(from, direction.opposite()), from),
                    Side::Backward => (to, level.next(to, direction)),
                };
                let Some(steps) = self.walk.distance(stand) else { continue };
                let has_box = |square| {
                    square == to
                        || square != from && !self.walk.is_free(square) && level.is_floor(square)
                };
                let is_hopeless = match side {
                    Side::Forward => self.prospect.freezes(to, has_box),
                    Side::Backward => !self.walk.is_free(player),
                };
                if is_hopeless {
                    continue;
                }
                self.moved.clone_from(&self.boxes);
                shift(&mut self.moved, index, to);
                let bounds = || self.prospect.after(&self.boxes, from, to);
                let cost = cost + steps * self.metric.walk() + 1;
                if let Some(child) = self.graph.arrangement(&self.moved, bounds)?
                    && self.is_promising(side, child, cost)
                {
                    self.graph.reach((side, child, player), cost, Some(number))?;
                }
            }
        }
        Ok(())
    }

    /// Spells out the pushes from each arrangement to the next, and the walks between them.
    fn plan(&mut self, meeting: Meeting) -> Result<Vec<Move>, Limit> {
        let (level, graph) = (self.level, &self.graph);
        let mut path: Vec<_> = graph.lineage(meeting.forward).collect();
        path.reverse();
        path.extend(graph.lineage(meeting.backward).skip(1));
        let (mut player, mut moves) = (path[0].player, Vec::new());
        for pair in path.windows(2) {
            self.prospect.afford(graph.bytes() + size_of_val(&*moves))?;
            let [before, after] = [pair[0], pair[1]].map(|node| graph.boxes(node.arrangement));
            let is_gone = |square: &&Square| after.binary_search(square).is_err();
            let from = *before.iter().find(is_gone).expect("an edge moves a box");
            let is_new = |square| after.contains(&square) && !before.contains(&square);
            let push = Direction::ALL.into_iter().find(|&push| is_new(level.next(from, push)));
            let push = push.expect("a box moves by one square");
            self.walk.spread(level.next(from, push.opposite()), before);
            while let Some(direction) = self.walk.homeward(player).next() {
                moves.push(Move { direction, is_push: false });
                player = level.next(player, direction);
            }
            moves.push(Move { direction: push, is_push: true });
            player = from;
        }
        Ok(moves)
    }
}
