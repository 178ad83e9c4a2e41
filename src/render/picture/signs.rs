//! The small things that stand in a cell: stars, lamps, pearls, crates, a player, and arrows.

use super::scene::{Grey, Pen, Point, Run, Scene, closed, point};

/// Where several share a cell, the later lie on the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    /// One cell that is singled out, with room inside for its clue.
    Ring,
    WhitePearl,
    BlackPearl,
    Goal,
    Star,
    Lamp,
    Crate,
    Player,
}

const FINE: Pen = Grey::BLACK.pen(0.04).round();

impl Sign {
    /// What the members of a set are, to go by its name. Any other set is shaded.
    pub(super) fn of_set(name: &str) -> Option<Self> {
        match name {
            "star" | "stars" | "starred" => Some(Self::Star),
            "lamp" | "lamps" | "bulbs" => Some(Self::Lamp),
            "crates" | "boxes" => Some(Self::Crate),
            _ => None,
        }
    }

    pub(super) fn pearl(word: &str) -> Option<Self> {
        match &*word.to_lowercase() {
            "w" | "white" => Some(Self::WhitePearl),
            "b" | "black" => Some(Self::BlackPearl),
            _ => None,
        }
    }

    pub(super) fn draw(self, scene: &mut Scene, centre: Point, is_on_goal: bool) {
        let at = |x, y| centre + point(x, y);
        let spoke = |turn: f32, length| centre + Point::on_dial(turn) * length;
        match self {
            Self::Star => {
                let tip =
                    |k: usize| spoke(k as f32 / 10.0, [0.38, 0.155][k % 2]) + point(0.0, 0.03);
                scene.fill(vec![closed((0..10).map(tip))], Grey::BLACK);
            }
            Self::Lamp => {
                let ray = |k| [0.28, 0.38].map(|length| spoke(k as f32 / 8.0, length)).to_vec();
                scene.stroke((0..8).map(ray).collect(), FINE);
                scene.ring(centre, 0.19, Pen { width: 0.06, ..FINE });
            }
            Self::Crate => {
                let (face, battens) = match is_on_goal {
                    false => (Grey::PALE, FINE),
                    true => (Grey::BLACK, Pen { grey: Grey::WHITE, ..FINE }),
                };
                let square = |r: f32| closed([at(-r, -r), at(r, -r), at(r, r), at(-r, r)]);
                let panel = square(0.25);
                scene.fill(vec![square(0.39)], face);
                scene.stroke(vec![square(0.39)], FINE);
                scene.stroke(
                    vec![vec![panel[0], panel[2]], vec![panel[1], panel[3]], panel],
                    battens,
                );
            }
            Self::Goal => {
                scene.disc(centre, 0.17, Grey::WHITE);
                scene.ring(centre, 0.17, FINE);
                scene.disc(centre, 0.07, Grey::BLACK);
            }
            Self::Player => {
                let shoulder = |k| at(0.0, 0.34) + Point::on_dial(k as f32 / 24.0) * 0.31;
                scene.fill(vec![closed((-6..=6).map(shoulder))], Grey::BLACK);
                scene.disc(at(0.0, -0.14), 0.2, Grey::BLACK);
                if is_on_goal {
                    scene.ring(centre, 0.45, FINE);
                }
            }
            Self::WhitePearl | Self::Ring => {
                let radius = if self == Self::Ring { 0.41 } else { 0.3 };
                scene.disc(centre, radius, Grey::WHITE);
                scene.ring(centre, radius, FINE);
            }
            Self::BlackPearl => scene.disc(centre, 0.32, Grey::BLACK),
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
