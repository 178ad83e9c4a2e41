//! The shape of each [`Sign`], about a centre, for a cell one unit wide.

use super::font::Weight;
use super::lettering::BETWEEN;
use super::scene::{Grey, Pen, Point, Run, Scene, closed, point};
use crate::figure::{Colour, Sign};
use crate::grid::Cell;

const FINE: Pen = Grey::BLACK.pen(0.04).round();

/// What a sign shares its place with.
pub(super) struct Setting {
    /// On an edge or at a corner it is smaller.
    pub(super) is_in_cell: bool,
    pub(super) is_on_goal: bool,
    pub(super) text: Option<String>,
    /// What can be seen on the shading beneath.
    pub(super) ink: Grey,
}

impl Setting {
    pub(super) const PLAIN: Self =
        Self { is_in_cell: true, is_on_goal: false, text: None, ink: Grey::BLACK };
}

/// The grey behind a number that stands in the sign.
pub(super) fn face(sign: Sign) -> Option<Grey> {
    match sign {
        Sign::Ring | Sign::End | Sign::Stone(Colour::White) => Some(Grey::WHITE),
        Sign::Stone(Colour::Black) => Some(Grey::BLACK),
        _ => None,
    }
}

/// How far the sign moves a number from the middle of the cell, and how wide it lets it be.
pub(super) fn beside(sign: Sign) -> (Point, f32) {
    match sign {
        Sign::Arrow(Cell { row: 0, .. }) => (point(0.0, 0.13), 0.76),
        Sign::Arrow(_) => (point(-0.13, 0.0), 0.56),
        _ => (Point::default(), 0.64),
    }
}

/// Of a circle that holds this text, on an edge or at a corner.
pub(super) fn radius_between(text: &str) -> f32 {
    (Weight::Bold.width(text) * BETWEEN / 2.0 + 0.07).clamp(0.25, 0.42)
}

pub(super) fn draw(scene: &mut Scene, sign: Sign, centre: Point, setting: &Setting) {
    let at = |x, y| centre + point(x, y);
    let spoke = |turn: f32, length| centre + Point::on_dial(turn) * length;
    let towards = |way: Cell| Point::default().towards(point(way.column as f32, way.row as f32));
    let square = |r: f32| closed([at(-r, -r), at(r, -r), at(r, r), at(-r, r)]);
    let (ink, stroke) = (setting.ink, setting.ink.pen(0.075));
    let circle = |scene: &mut Scene, radius, colour| match colour {
        Colour::Black => scene.disc(centre, radius + 0.02, Grey::BLACK),
        Colour::White => {
            scene.disc(centre, radius, Grey::WHITE);
            scene.ring(centre, radius, FINE);
        }
    };
    let radius = match (&setting.text, setting.is_in_cell) {
        (Some(_), true) => 0.41,
        (None, true) => 0.33,
        (text, false) => radius_between(text.as_deref().unwrap_or("")),
    };
    match sign {
        // It is drawn with its tube.
        Sign::Bulb => {}
        Sign::Ring | Sign::End if setting.is_in_cell => circle(scene, 0.41, Colour::White),
        Sign::Ring | Sign::End => circle(scene, radius, Colour::White),
        Sign::Stone(colour) => circle(scene, radius, colour),
        Sign::Dot(colour) => circle(scene, 0.14, colour),
        Sign::Pips(count) => {
            let pairs = [(1.0, -1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)].into_iter();
            let pairs =
                pairs.take(usize::from(count / 2)).flat_map(|(x, y)| [point(x, y), point(-x, -y)]);
            for pip in pairs.chain((count % 2 == 1).then(Point::default)) {
                scene.disc(centre + pip * 0.2, 0.068, ink);
            }
        }
        Sign::Arrow(way) => {
            let middle = match (&setting.text, way.row) {
                (None, _) => centre,
                (Some(_), 0) => at(0.0, -0.27),
                (Some(_), _) => at(0.28, 0.0),
            };
            let (half, head) =
                (towards(way) * 0.3, if setting.text.is_some() { 0.22 } else { 0.26 });
            arrow(scene, vec![middle - half, middle + half], head, ink.pen(0.055));
        }
        Sign::Chevron(way) => {
            let (tip, reach) = (towards(way) * 0.09, if setting.is_in_cell { 2.0 } else { 1.0 });
            if !setting.is_in_cell {
                scene.disc(centre, 0.22, Grey::WHITE);
            }
            let barb = |side: f32| centre + (tip.turned() * side - tip) * reach;
            scene.stroke(
                vec![vec![barb(1.5), centre + tip * reach, barb(-1.5)]],
                ink.pen(0.06).round(),
            );
        }
        Sign::Plus | Sign::Minus | Sign::Bar => {
            let across = (sign != Sign::Bar).then(|| vec![at(-0.24, 0.0), at(0.24, 0.0)]);
            let down = (sign != Sign::Minus).then(|| vec![at(0.0, -0.24), at(0.0, 0.24)]);
            scene.stroke(across.into_iter().chain(down).collect(), stroke);
        }
        Sign::Cross => {
            let r = if setting.is_in_cell { 0.2 } else { 0.11 };
            scene.stroke(
                vec![vec![at(-r, -r), at(r, r)], vec![at(-r, r), at(r, -r)]],
                ink.pen(0.055),
            );
        }
        Sign::Triangle(Cell { row, column }) => {
            let (x, y) = (column as f32 / 2.0, row as f32 / 2.0);
            scene.fill(vec![closed([at(x, y), at(-x, y), at(x, -y)])], Grey::DARK);
        }
        Sign::Water => {
            let wave = |y: f32| {
                let point =
                    move |k| at(k as f32 * 0.025, y + Point::on_dial(k as f32 / 12.0).x * 0.05);
                (-12..=12).map(point).collect()
            };
            scene.stroke(vec![wave(-0.11), wave(0.11)], FINE);
        }
        Sign::Boat => scene.disc(centre, 0.38, Grey::BLACK),
        Sign::Hull => scene.fill(vec![square(0.38)], Grey::BLACK),
        Sign::Bow(way) => {
            let (back, side) = (towards(way) * -0.38, towards(way).turned() * 0.38);
            let stern = [side, side + back, back - side, side * -1.0];
            scene.fill(vec![closed(stern.map(|corner| centre + corner))], Grey::BLACK);
            scene.disc(centre, 0.38, Grey::BLACK);
        }
        Sign::Star => {
            let tip = |k: usize| spoke(k as f32 / 10.0, [0.38, 0.155][k % 2]) + point(0.0, 0.03);
            scene.fill(vec![closed((0..10).map(tip))], ink);
        }
        Sign::Lamp => {
            let ray = |k| [0.28, 0.38].map(|length| spoke(k as f32 / 8.0, length)).to_vec();
            scene.stroke((0..8).map(ray).collect(), Pen { grey: ink, ..FINE });
            scene.ring(centre, 0.19, ink.pen(0.06));
        }
        Sign::Mine => {
            let spike = |k| vec![spoke(k as f32 / 8.0, 0.34), spoke(k as f32 / 8.0, -0.34)];
            scene.stroke((0..4).map(spike).collect(), ink.pen(0.06).round());
            scene.disc(centre, 0.24, ink);
            scene.disc(at(-0.08, -0.08), 0.05, Grey::LIGHT);
        }
        Sign::Tent => {
            let cloth =
                [(0.0, -0.32), (0.38, 0.3), (0.12, 0.3), (0.0, 0.0), (-0.12, 0.3), (-0.38, 0.3)];
            scene.fill(vec![closed(cloth.map(|(x, y)| at(x, y)))], ink);
        }
        Sign::Tree => {
            scene.stroke(vec![vec![at(0.0, 0.0), at(0.0, 0.38)]], ink.pen(0.11));
            let crown = [at(0.0, -0.2), at(-0.15, -0.02), at(0.15, -0.02)];
            for (radius, grey) in [(0.2, Grey::BLACK), (0.16, Grey::SHADE)] {
                crown.into_iter().for_each(|middle| scene.disc(middle, radius, grey));
            }
            scene.disc(at(0.0, -0.07), 0.1, Grey::SHADE);
        }
        Sign::Goal => {
            circle(scene, 0.17, Colour::White);
            scene.disc(centre, 0.07, Grey::BLACK);
        }
        Sign::Crate => {
            let (face, battens) = match setting.is_on_goal {
                false => (Grey::PALE, FINE),
                true => (Grey::BLACK, Pen { grey: Grey::WHITE, ..FINE }),
            };
            let panel = square(0.25);
            scene.fill(vec![square(0.39)], face);
            scene.stroke(vec![square(0.39)], FINE);
            scene.stroke(vec![vec![panel[0], panel[2]], vec![panel[1], panel[3]], panel], battens);
        }
        Sign::Player => {
            let shoulder = |k| at(0.0, 0.34) + Point::on_dial(k as f32 / 24.0) * 0.31;
            scene.fill(vec![closed((-6..=6).map(shoulder))], ink);
            scene.disc(at(0.0, -0.14), 0.2, ink);
            if setting.is_on_goal {
                scene.ring(centre, 0.45, FINE);
            }
        }
    }
}

/// A line through the points, which ends in a head of this length.
pub(super) fn arrow(scene: &mut Scene, mut run: Run, head: f32, pen: Pen) {
    let [.., before, ref mut tip] = run[..] else { return };
    let (back, end) = (tip.towards(before) * head, *tip);
    *tip = end + back * 0.8;
    let barbs = [0.5, -0.5].map(|side| end + back + back.turned() * side);
    scene.stroke(vec![run], pen);
    scene.fill(vec![closed([end, barbs[0], barbs[1]])], pen.grey);
}
