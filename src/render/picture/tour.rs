//! Links between things that have no place of their own, such as numbered towns.
//!
//! Towns with coordinates are drawn there. Others stand on a circle in the order of a depth-first walk,
//! so a tour or a path never crosses itself.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use itertools::Itertools;

use super::board::LINE;
use super::font::Weight;
use super::scene::{Align, Grey, Pen, Point, Scene, Style, closed, point};
use super::signs::{self, Setting};
use crate::figure::{Graph, Sign};
use crate::instance::Value;

/// From one town to the next.
const SPACING: f32 = 1.5;

/// A name that is wider than this stands beside its town, and not in it.
const ROOM: f32 = 0.64;
const NAME: Style = Style::new(0.44, Weight::Bold, Align::Centre);

/// On a map: the radius of a town, its name, and how many towns may have one.
const DOT: f32 = 0.09;
const TAG: Style = Style::new(0.28, Weight::Regular, Align::Centre);
const MOST_NAMED: usize = 2000;

pub(super) fn scene(graph: &Graph) -> Scene {
    if graph.places.is_empty() { on_a_circle(graph) } else { on_a_map(graph) }
}

fn on_a_map(graph @ Graph { names, places, .. }: &Graph) -> Scene {
    let ends = |axis: usize| places.values().map(|at| at[axis]).minmax().into_option();
    let [(west, east), (south, north)] = [0, 1].map(|axis| ends(axis).unwrap_or_default());
    let extent = (east - west).max(north - south).max(f64::MIN_POSITIVE);
    let side = (2.0 * (places.len() as f32).sqrt()).max(6.0);
    let scaled = |distance: f64| side * (distance / extent) as f32;
    let widest = names.values().map(|name| TAG.width(&name.to_string())).fold(0.0, f32::max);
    let margin = point(widest + 0.2, 0.45);
    let place = |town: &Value| {
        point(scaled(places[town][0] - west), scaled(north - places[town][1])) + margin
    };

    let mut scene =
        Scene::new(scaled(east - west) + 2.0 * margin.x, scaled(north - south) + 2.0 * margin.y);
    roads(&mut scene, graph, place, Grey::MIDDLE.pen(0.06).round());
    // The middle and half the size of each dot and name so far. A name with no free corner is left out.
    let mut taken = names.keys().map(|town| (place(town), point(DOT, DOT))).collect_vec();
    taken.iter().for_each(|&(middle, _)| scene.disc(middle, DOT, Grey::BLACK));
    for (town, name) in names.iter().take(MOST_NAMED) {
        let name = name.to_string();
        let half = point(TAG.width(&name), 0.8 * TAG.size) * 0.5;
        let corners = [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let mut spots = corners
            .into_iter()
            .map(|(x, y)| place(town) + point(x * (half.x + 0.1), y * (half.y + 0.1)));
        let is_free = |spot: &Point| {
            taken.iter().all(|(at, size)| {
                (at.x - spot.x).abs() > size.x + half.x || (at.y - spot.y).abs() > size.y + half.y
            })
        };
        if let Some(spot) = spots.find(is_free) {
            scene.text(&name, spot, TAG);
            taken.push((spot, half));
        }
    }
    scene
}

/// A directed road has an arrowhead at its middle.
fn roads(scene: &mut Scene, graph: &Graph, place: impl Fn(&Value) -> Point, pen: Pen) {
    let roads = graph.links.iter().map(|link| link.each_ref().map(&place));
    scene.stroke(roads.clone().map(Vec::from).collect(), pen);
    let head = |[from, to]: [Point; 2]| {
        let (way, middle) = (from.towards(to) * (2.4 * pen.width).max(0.17), (from + to) * 0.5);
        closed([middle + way, middle - way + way.turned(), middle - way - way.turned()])
    };
    let long = roads.filter(|&[from, to]| graph.is_directed && (to - from).dot(to - from) > 0.25);
    scene.fill(long.map(head).collect(), pen.grey);
}

fn on_a_circle(graph @ Graph { links, names, .. }: &Graph) -> Scene {
    let order = walk(links);
    let widest = names.values().map(|name| NAME.width(&name.to_string())).fold(0.0, f32::max);
    let is_beside = widest > 1.3 * ROOM;
    let radius = (order.len() as f32 * SPACING / TAU).max(SPACING);
    let centre =
        point(radius + 0.5, radius + 0.5) + point(widest, 0.4) * f32::from(u8::from(is_beside));
    let way = |rank: usize| Point::on_dial(rank as f32 / order.len() as f32);
    let place = |rank: usize| centre + way(rank) * radius;

    let mut scene = Scene::new(2.0 * centre.x, 2.0 * centre.y);
    roads(
        &mut scene,
        graph,
        |town| place(order[town]),
        if graph.is_directed { Grey::BLACK.pen(0.06) } else { LINE },
    );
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
