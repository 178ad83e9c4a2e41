//! What the search has seen: arrangements of the boxes, and for each the nodes that reached it.
//!
//! The bounds depend on the boxes alone, so they are worked out once for an arrangement, wherever the
//! player stands. Its nodes from both sides form one list, which is where the sides meet.

use std::iter::successors;

use super::super::level::Square;
use super::super::table::Table;
use super::Side;
use super::frontier::Frontier;
use crate::budget::Limit;

/// No node.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) arrangement: u32,
    pub(super) player: Square,
    pub(super) side: Side,
    /// From the start for a forward node, and to the goal for a backward one.
    pub(super) cost: u32,
    pub(super) state: State,
    parent: u32,
    /// The next older node of the same arrangement.
    sibling: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Waiting,
    Expanded,
    /// Another node can walk here at no more cost, and so does all that this one could.
    Outdone,
}

/// For each [`Side`], the fewest pushes that it could still need.
pub(super) type Bounds = [u32; 2];

#[derive(Clone, Copy)]
struct Arrangement {
    /// [`DEAD`] if it lies on no plan.
    bounds: Bounds,
    newest: u32,
}

const DEAD: Bounds = [u32::MAX; 2];

pub(super) struct Graph {
    boxes: Table,
    arrangements: Vec<Arrangement>,
    pub(super) nodes: Vec<Node>,
    pub(super) frontiers: [Frontier; 2],
}

impl Graph {
    pub(super) fn new(boxes: usize) -> Self {
        let frontiers = Default::default();
        Self { boxes: Table::new(boxes), arrangements: Vec::new(), nodes: Vec::new(), frontiers }
    }

    pub(super) fn bytes(&self) -> usize {
        let waiting: usize = self.frontiers.iter().map(Frontier::len).sum();
        self.boxes.bytes()
            + size_of_val(&*self.arrangements)
            + size_of_val(&*self.nodes)
            + waiting * 2 * size_of::<u32>()
    }

    pub(super) fn boxes(&self, arrangement: u32) -> &[Square] {
        self.boxes.get(arrangement)
    }

    pub(super) fn bounds(&self, arrangement: u32) -> Bounds {
        self.arrangements[arrangement as usize].bounds
    }

    /// The number of these boxes' arrangement, unless it is dead. `bounds` is asked if it is new.
    pub(super) fn arrangement(
        &mut self,
        boxes: &[Square],
        bounds: impl FnOnce() -> Result<Option<Bounds>, Limit>,
    ) -> Result<Option<u32>, Limit> {
        let (number, is_new) = self.boxes.add(boxes)?;
        if is_new {
            self.arrangements.push(Arrangement { bounds: bounds()?.unwrap_or(DEAD), newest: NONE });
        }
        Ok((self.bounds(number) != DEAD).then_some(number))
    }

    pub(super) fn nodes_of(&self, arrangement: u32) -> impl Iterator<Item = (u32, Node)> {
        self.chain(self.arrangements[arrangement as usize].newest, |node| node.sibling)
    }

    /// The node, its parent, and so on to the root of its side.
    pub(super) fn lineage(&self, number: u32) -> impl Iterator<Item = Node> {
        self.chain(number, |node| node.parent).map(|(_, node)| node)
    }

    fn chain(&self, first: u32, link: impl Fn(&Node) -> u32) -> impl Iterator<Item = (u32, Node)> {
        let entry = |number: u32| Some((number, *self.nodes.get(number as usize)?));
        successors(entry(first), move |(_, node)| entry(link(node)))
    }

    /// Puts a node on its frontier, unless the same place has been reached as cheaply.
    pub(super) fn reach(
        &mut self,
        (side, arrangement, player): (Side, u32, Square),
        cost: u32,
        parent: Option<u32>,
    ) -> Result<(), Limit> {
        let (state, parent) = (State::Waiting, parent.unwrap_or(NONE));
        let node = |sibling| Node { arrangement, player, side, cost, state, parent, sibling };
        let twin = self.nodes_of(arrangement).find(|(_, n)| n.player == player && n.side == side);
        let number = match twin {
            Some((_, twin)) if twin.cost <= cost => return Ok(()),
            Some((number, twin)) => {
                self.nodes[number as usize] = node(twin.sibling);
                number
            }
            None => {
                let number = u32::try_from(self.nodes.len()).ok().filter(|&number| number != NONE);
                let number = number.ok_or(Limit::Memory)?;
                let newest = &mut self.arrangements[arrangement as usize].newest;
                self.nodes.push(node(std::mem::replace(newest, number)));
                number
            }
        };
        let bounds = self.bounds(arrangement);
        let priority = 2 * cost + bounds[side as usize] - bounds[side.other() as usize];
        self.frontiers[side as usize].push(priority, number);
        Ok(())
    }
}
