//! Links between things that have no place of their own, such as numbered towns.
//!
//! The towns stand on a circle in the order of a depth-first walk, so a tour or a path never crosses
//! itself.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use itertools::Itertools;

use super::board::LINE;
use super::font::Weight;
use super::scene::{Align, Point, Scene, Style, point};
use super::signs::{self, Setting};
use crate::figure::Sign;
use crate::instance::Value;

/// From one town to the next.
const SPACING: f32 = 1.5;

pub(super) fn scene(links: &[[Value; 2]]) -> Scene {
    let order = walk(links);
    let radius = (order.len() as f32 * SPACING / TAU).max(SPACING);
    let centre = point(radius + 0.5, radius + 0.5);
    let place = |rank: usize| centre + Point::on_dial(rank as f32 / order.len() as f32) * radius;

    let mut scene = Scene::new(2.0 * centre.x, 2.0 * centre.y);
    let road = |link: &[Value; 2]| link.iter().map(|town| place(order[town])).collect();
    scene.stroke(links.iter().map(road).collect(), LINE);
    for (town, &rank) in &order {
        let name = town.to_string();
        signs::draw(&mut scene, Sign::Ring, place(rank), &Setting::PLAIN);
        let style = Style::new(0.48, Weight::Bold, Align::Centre).fitted(&name, 0.64);
        scene.text(&name, place(rank), style);
    }
    scene
}

/// Each town's place in a walk that starts at a dead end if there is one.
fn walk(links: &[[Value; 2]]) -> BTreeMap<&Value, usize> {
    let neighbours = links.iter().flat_map(|[a, b]| [(a, b), (b, a)]).into_group_map();
    let starts = neighbours.iter().map(|(&town, next)| (next.len(), town)).sorted().rev();
    let (mut waiting, mut order) = (starts.map(|(_, town)| town).collect_vec(), BTreeMap::new());
    while let Some(town) = waiting.pop() {
        if !order.contains_key(town) {
            order.insert(town, order.len());
            waiting.extend(neighbours[town].iter().rev());
        }
    }
    order
}
