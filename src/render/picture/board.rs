//! A figure's board in print, from the lowest layer up: shading, broad strokes, ruling, lines, signs,
//! and then [`lettering`](super::lettering).

use std::collections::BTreeMap;

use itertools::Itertools;

use super::lattice::{Lattice, inset};
use super::lettering;
use super::scene::{Grey, Pen, Point, Run, Scene, closed, point};
use super::signs::{self, Setting};
use crate::figure::{Board, Cells, Fill, Outline, Place, Ruling, Sign, Slot, Stroke};
use crate::grid::Cell;
use crate::instance::Value;

pub(super) const THIN: Pen = Grey::BLACK.pen(0.016);
const GUIDE: Pen = Grey::BLACK.pen(0.05);
const MEDIUM: Pen = Grey::BLACK.pen(0.09).round();
const HEAVY: Pen = Grey::BLACK.pen(0.11);
const CAGE: Pen = Grey::BLACK.pen(0.018).dashed(0.06);

/// A line that is the answer.
pub(super) const LINE: Pen = Grey::BLACK.pen(0.12).round();
/// A line that runs beneath the text, and leaves it legible.
const TRAIL: Pen = Grey::LIGHT.pen(0.17).round();

/// From a board with no ruling to the frame that parts it from its neighbours.
const FRAME: f32 = 0.45;

/// A board, and where its places lie on the paper.
pub(super) struct Plate<'a> {
    pub(super) board: &'a Board,
    pub(super) lattice: Lattice,
    /// The board's cells, and the holes that they enclose.
    cells: Cells,
    shades: BTreeMap<Cell, Grey>,
}

/// It has three pins: the place (0, 0), and those one row below it and one column to its right. It leaves
/// room for a cell at each place of `room`.
pub(super) fn scene(board: &Board, room: &[Place]) -> Scene {
    let plate = Plate::new(board);
    let mut scene = plate.lattice.scene();
    for &grey in plate.shades.values().unique() {
        let cells = plate.shades.iter().filter(|(_, own)| **own == grey).map(|(&cell, _)| cell);
        scene.fill(plate.lattice.outline(&cells.collect()), grey);
    }
    plate.pills(&mut scene);
    plate.thermometers(&mut scene);
    plate.trails(&mut scene);
    plate.rule(&mut scene);
    plate.lines(&mut scene);
    for &(place, sign) in &board.signs {
        let setting = Setting {
            is_in_cell: place.cell().is_some(),
            is_on_goal: board.signs.contains(&(place, Sign::Goal)),
            text: board.entry(place, Slot::Middle).map(|entry| entry.text()),
            ink: plate.ink(place, false),
        };
        signs::draw(&mut scene, sign, plate.lattice.at(place), &setting);
    }
    lettering::letter(&mut scene, &plate);
    let pins = [(0, 0), (1, 0), (0, 1)].map(|(row, column)| Place { row, column });
    scene.pins.extend(pins.map(|place| plate.lattice.at(place)));
    plate.with_margins(scene, room)
}

impl<'a> Plate<'a> {
    fn new(board: &'a Board) -> Self {
        let mut cells: Cells = board.shape.cells().map(|(cell, _)| cell).collect();
        let lattice = Lattice::around(&cells, board.is_hex);
        let holes = lattice.enclosed(&cells);
        cells.extend(&holes);

        let has = |wanted: fn(Sign) -> bool| board.signs.iter().any(|&(_, sign)| wanted(sign));
        let wall = match () {
            () if board.entries.keys().any(|&(_, slot)| slot >= Slot::Down) => Grey::LIGHT,
            () if has(|sign| sign == Sign::Crate) => Grey::MIDDLE,
            () if has(|sign| matches!(sign, Sign::Triangle(_))) => Grey::BLACK,
            () => Grey::DARK,
        };
        // Shading must differ from walls, and leave borders, lines and signs plain to see.
        let is_alone = holes.is_empty()
            && !board.fills.values().contains(&Fill::Wall)
            && board.groups.is_empty()
            && board.strokes.is_empty()
            && !has(|sign| sign != Sign::Ring);
        let (shade, tubes) = (if is_alone { Grey::DARK } else { Grey::SHADE }, board.tubes());
        let fills = board.fills.iter().filter_map(|(&cell, fill)| match fill {
            Fill::Wall => Some((cell, wall)),
            Fill::Shade => (!tubes.contains(&cell.into())).then_some((cell, shade)),
            Fill::Highlight => Some((cell, Grey::PALE)),
        });
        let shades = holes.into_iter().map(|hole| (hole, Grey::DARK)).chain(fills).collect();
        Self { board, lattice, cells, shades }
    }

    /// The grey that can be read at the place, on its shading or if `is_on_top` on its signs.
    pub(super) fn ink(&self, place: Place, is_on_top: bool) -> Grey {
        let under = self.board.signs_at(place).filter(|_| is_on_top).filter_map(signs::face).last();
        let under = under.or_else(|| self.shades.get(&place.cell()?).copied());
        if under.is_some_and(|grey| grey.0 <= Grey::MIDDLE.0) { Grey::WHITE } else { Grey::BLACK }
    }

    pub(super) fn is_shaded(&self, cell: Cell) -> bool {
        self.shades.contains_key(&cell)
    }

    fn run(&self, places: &[Place]) -> Run {
        // A run of one point must have some length to be drawn.
        let again = places.iter().exactly_one().ok();
        again.into_iter().chain(places).map(|&place| self.lattice.at(place)).collect()
    }

    fn runs(&self, wanted: Stroke) -> Vec<Run> {
        let own = self.board.strokes.iter().filter(|(stroke, _)| *stroke == wanted);
        own.map(|(_, places)| self.run(places)).collect()
    }

    fn groups(&self, wanted: Outline) -> impl Iterator<Item = &Cells> {
        self.board.groups.iter().filter(move |(own, _)| *own == wanted).map(|(_, cells)| cells)
    }

    fn pills(&self, scene: &mut Scene) {
        for cells in self.groups(Outline::Pill) {
            let steps = cells.iter().cartesian_product([Cell::new(0, 0), Cell::EAST, Cell::SOUTH]);
            let joins = steps.filter_map(|(&cell, step)| Some([cell, cell.plus(step)?]));
            let joins = joins.filter(|[_, next]| cells.contains(next));
            let runs = joins.map(|ends| self.run(&ends.map(Place::from))).collect_vec();
            scene.stroke(runs.clone(), Grey::BLACK.pen(0.92).round());
            scene.stroke(runs, Grey::LIGHT.pen(0.83).round());
        }
    }

    fn thermometers(&self, scene: &mut Scene) {
        let Self { board, lattice, .. } = self;
        let (tubes, is_bulb) =
            (self.runs(Stroke::Tube), |&&(_, sign): &&(Place, Sign)| sign == Sign::Bulb);
        let bulbs = board.signs.iter().filter(is_bulb).map(|&(place, _)| place).collect_vec();
        // Beneath numbers they are a plain grey. With none they are glass, to be filled.
        let is_glass = board.groups.is_empty()
            && !board.awaits_entries
            && board.entries.keys().all(|&(place, _)| board.margin(place).is_some());
        let coats: &[(Grey, f32)] = if is_glass {
            &[(Grey::BLACK, 0.045), (Grey::WHITE, 0.0)]
        } else {
            &[(Grey::LIGHT, -0.02)]
        };
        for &(grey, more) in coats {
            scene.stroke(tubes.clone(), grey.pen(0.34 + 2.0 * more).round());
            bulbs.iter().for_each(|&bulb| scene.disc(lattice.at(bulb), 0.36 + more, grey));
        }
        let is_filled = |at: &Place| board.is_shaded(*at);
        let tubes = board.strokes.iter().filter(|(stroke, _)| *stroke == Stroke::Tube);
        let halves = tubes.flat_map(|(_, places)| {
            places.iter().tuple_windows().flat_map(|(a, b)| [(a, b), (b, a)])
        });
        let halves =
            halves.filter(|(from, _)| is_filled(from)).map(|(&from, &to)| [from, from.halfway(to)]);
        let halves = halves.map(|half| self.run(&half)).collect_vec();
        scene.stroke(
            halves.iter().map(|half| vec![half[0]; 2]).collect(),
            Grey::MIDDLE.pen(0.34).round(),
        );
        scene.stroke(halves, Grey::MIDDLE.pen(0.34));
        for bulb in bulbs.into_iter().filter(is_filled) {
            scene.disc(lattice.at(bulb), 0.36, Grey::MIDDLE);
        }
    }

    /// Whether the lines pass through a bare number, which a black line would make illegible.
    fn are_lines_pale(&self) -> bool {
        let board = self.board;
        let lines = board.strokes.iter().filter(|(stroke, _)| *stroke == Stroke::Lines(1));
        lines.flat_map(|(_, places)| places).any(|&place| {
            board.entry(place, Slot::Middle).is_some()
                && board.signs_at(place).all(|sign| signs::face(sign).is_none())
        })
    }

    fn trails(&self, scene: &mut Scene) {
        for run in self.runs(Stroke::Chain) {
            // Jumps cross one another all the time, and a broad line would merge them.
            let jumps = run.iter().tuple_windows().any(|(&a, &b)| (b - a).dot(b - a) > 3.0);
            scene.stroke(vec![run], if jumps { Pen { width: 0.06, ..TRAIL } } else { TRAIL });
        }
        scene.stroke(self.runs(Stroke::Path), TRAIL);
        if self.are_lines_pale() {
            scene.stroke(self.runs(Stroke::Lines(1)), Pen { width: 0.26, ..TRAIL });
        }
        for run in self.runs(Stroke::Route) {
            // The head of the arrow fills the last cell.
            signs::arrow(scene, longer(run, 0.45), 0.85, Pen { width: 0.4, ..TRAIL });
        }
        for run in self.runs(Stroke::Arrow) {
            signs::arrow(scene, longer(run, 0.2), 0.3, Grey::SHADE.pen(0.07));
        }
    }

    fn rule(&self, scene: &mut Scene) {
        let Self { lattice, cells, .. } = self;
        match self.board.ruling {
            Ruling::Lines => {
                scene.stroke(lattice.ruling(cells), THIN);
                scene.stroke(self.guides(), GUIDE);
                scene.stroke(lattice.outline(cells), HEAVY);
            }
            Ruling::Dots => {
                let corners = cells.iter().flat_map(|&cell| Place::from(cell).diagonals());
                corners
                    .sorted()
                    .dedup()
                    .for_each(|at| scene.disc(lattice.at(at), 0.06, Grey::BLACK));
            }
            Ruling::None => {}
        }
        scene.stroke(
            self.groups(Outline::Box).flat_map(|own| lattice.outline(own)).collect(),
            MEDIUM,
        );
        scene.stroke(self.runs(Stroke::Border), MEDIUM);
        let cages = self.groups(Outline::Cage).flat_map(|own| lattice.outline(own));
        scene.stroke(cages.map(|run| inset(&run, 0.1)).collect(), CAGE);
    }

    /// Where the clues are lists, every fifth line is heavier, to help in counting cells.
    fn guides(&self) -> Vec<Run> {
        let (board, last) = (self.board, self.board.last_place());
        let has_lists = board.entries.values().any(|entry| matches!(entry.value, Value::List(_)));
        let is_whole = self.cells.len() == board.shape.squares().len() && !board.is_hex;
        if !(has_lists && is_whole && board.groups.is_empty()) {
            return Vec::new();
        }
        let fifths = |last: i64| (11..last - 1).step_by(10);
        let across =
            fifths(last.row).map(|row| [1, last.column - 1].map(|column| Place { row, column }));
        let down =
            fifths(last.column).map(|column| [1, last.row - 1].map(|row| Place { row, column }));
        across.chain(down).map(|ends| self.run(&ends)).collect()
    }

    fn lines(&self, scene: &mut Scene) {
        let counts = self.board.strokes.iter().filter_map(|(stroke, places)| match *stroke {
            Stroke::Lines(count) => Some((count, self.run(places))),
            _ => None,
        });
        let side_by_side = |(count, run): (u8, Run)| {
            let across = run[0].towards(run[1]).turned() * if count > 2 { 0.15 } else { 0.22 };
            let shift = move |line: u8| across * (f32::from(line) - f32::from(count - 1) / 2.0);
            (0..count).map(move |line| run.iter().map(|&at| at + shift(line)).collect())
        };
        let is_pale = self.are_lines_pale();
        let runs = counts.filter(|&(count, _)| count > 1 || !is_pale).flat_map(side_by_side);
        let are_many = self.board.ruling == Ruling::None
            || self.board.strokes.iter().any(|(stroke, _)| matches!(stroke, Stroke::Lines(2..)));
        let pen = match () {
            () if are_many => Pen { width: 0.07, ..LINE },
            // A black line would be taken for the border of a room.
            () if self.groups(Outline::Box).next().is_some() => Grey::MIDDLE.pen(0.17).round(),
            () => LINE,
        };
        scene.stroke(runs.collect(), pen);
        for run in self.runs(Stroke::Track) {
            scene.disc(run[0], 0.16, Grey::DARK);
            scene.stroke(vec![run], Grey::DARK.pen(0.09).round());
        }
    }

    /// Makes room for what stands outside the cells.
    fn with_margins(&self, mut inner: Scene, room: &[Place]) -> Scene {
        let Self { board, lattice, .. } = self;
        let size = point(inner.width, inner.height);
        let is_framed = board.ruling == Ruling::Dots
            || board.ruling == Ruling::None
                && board.signs.iter().all(|(_, sign)| *sign == Sign::Ring);
        let frame = point(FRAME, FRAME) * if board.ruling == Ruling::Dots { 1.0 } else { 0.4 };
        let (mut least, mut most) = (Point::default(), size);
        if is_framed {
            (least, most) = (least - frame, most + frame);
            let corners = [least, point(most.x, least.y), most, point(least.x, most.y)];
            inner.stroke(vec![closed(corners)], Grey::MIDDLE.pen(0.025));
        }
        let on_border = board.taken().filter(|place| place.cell().is_none());
        let on_border =
            on_border.flat_map(|place| [-0.34, 0.34].map(|by| lattice.at(place) + point(by, by)));
        let room =
            room.iter().flat_map(|&place| [-0.6, 0.6].map(|by| lattice.at(place) + point(by, by)));
        for at in on_border.chain(lettering::reach(self)).chain(room) {
            least = point(least.x.min(at.x), least.y.min(at.y));
            most = point(most.x.max(at.x), most.y.max(at.y));
        }
        let mut scene = Scene::new(most.x - least.x, most.y - least.y);
        scene.place(inner, least * -1.0, 1.0);
        scene
    }
}

/// The run, with its last leg this much longer.
fn longer(mut run: Run, by: f32) -> Run {
    if let [.., before, ref mut last] = run[..] {
        *last = *last + before.towards(*last) * by;
    }
    run
}
