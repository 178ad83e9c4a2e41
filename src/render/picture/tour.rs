//! Links between things that have no place of their own, such as numbered towns.
//!
//! The towns stand on a circle in the order of a depth-first walk, so a tour or a path never crosses
//! itself.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use itertools::Itertools;

use super::board::LINE;
use super::font::Weight;
use super::scene::{Align, Grey, Point, Scene, Style, point};
use super::signs::{self, Setting};
use crate::figure::Sign;
use crate::instance::Value;

/// From one town to the next.
const SPACING: f32 = 1.5;

/// A name that is wider than this stands beside its town, and not in it.
const ROOM: f32 = 0.64;
const NAME: Style = Style::new(0.44, Weight::Bold, Align::Centre);

pub(super) fn scene(links: &[[Value; 2]], names: &BTreeMap<Value, Value>) -> Scene {
    let order = walk(links);
    let widest = names.values().map(|name| NAME.width(&name.to_string())).fold(0.0, f32::max);
    let is_beside = widest > 1.3 * ROOM;
    let radius = (order.len() as f32 * SPACING / TAU).max(SPACING);
    let centre =
        point(radius + 0.5, radius + 0.5) + point(widest, 0.4) * f32::from(u8::from(is_beside));
    let way = |rank: usize| Point::on_dial(rank as f32 / order.len() as f32);
    let place = |rank: usize| centre + way(rank) * radius;

    let mut scene = Scene::new(2.0 * centre.x, 2.0 * centre.y);
    let road = |link: &[Value; 2]| link.iter().map(|town| place(order[town])).collect();
    scene.stroke(links.iter().map(road).collect(), LINE);
    for (town, &rank) in &order {
        let (name, way) = (names[town].to_string(), way(rank));
        if is_beside {
            let align = match way.x {
                ..-0.01 => Align::Right,
                0.01.. => Align::Left,
                _ => Align::Centre,
            };
            scene.disc(place(rank), 0.2, Grey::BLACK);
            scene.text(&name, place(rank) + way * 0.5, Style { align, ..NAME });
        } else {
            signs::draw(&mut scene, Sign::Ring, place(rank), &Setting::PLAIN);
            scene.text(&name, place(rank), NAME.fitted(&name, ROOM));
        }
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
