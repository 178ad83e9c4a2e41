//! What both file formats can draw: paths, circles and lines of text, in shades of grey.
//!
//! A scene has no unit of its own. A grid is drawn with cells one unit wide, and is then placed,
//! scaled, in a page that is measured in points. The y axis points down.

use std::ops::{Add, Mul, Sub};

use super::font::{self, Weight};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// One unit from the origin, this much of a turn clockwise from straight up.
    pub(super) fn on_dial(turn: f32) -> Self {
        let (sine, cosine) = (turn * std::f32::consts::TAU).sin_cos();
        point(sine, -cosine)
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// One unit long, in the direction of `other`.
    pub(super) fn towards(self, other: Self) -> Self {
        let way = other - self;
        way * way.dot(way).sqrt().max(f32::EPSILON).recip()
    }

    /// A quarter of a turn clockwise.
    pub(super) fn turned(self) -> Self {
        point(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// From 0, which is black, to 255. One ink is all that a press needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grey(pub(super) u8);

impl Grey {
    pub(super) const BLACK: Self = Self(0x00);
    pub(super) const DARK: Self = Self(0x44);
    pub(super) const MIDDLE: Self = Self(0x88);
    pub(super) const SHADE: Self = Self(0xaa);
    pub(super) const LIGHT: Self = Self(0xcc);
    pub(super) const PALE: Self = Self(0xe6);
    pub(super) const WHITE: Self = Self(0xff);

    pub(super) const fn pen(self, width: f32) -> Pen {
        Pen { grey: self, width, is_round: false, dash: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub(super) grey: Grey,
    pub(super) width: f32,
    /// Of its ends and its bends.
    pub(super) is_round: bool,
    /// The length of each dash, and of each gap.
    pub(super) dash: Option<f32>,
}

impl Pen {
    pub(super) const fn round(self) -> Self {
        Self { is_round: true, ..self }
    }

    pub(super) const fn dashed(self, length: f32) -> Self {
        Self { dash: Some(length), ..self }
    }
}

/// Points joined in order. It is closed if it ends where it began.
pub(super) type Run = Vec<Point>;

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// When they are filled, a run inside another cuts a hole in it.
    Runs(Vec<Run>),
    Circle {
        centre: Point,
        radius: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) size: f32,
    pub(super) weight: Weight,
    pub(super) align: Align,
    pub(super) grey: Grey,
}

impl Style {
    pub(super) const fn new(size: f32, weight: Weight, align: Align) -> Self {
        Self { size, weight, align, grey: Grey::BLACK }
    }

    pub(super) fn width(self, text: &str) -> f32 {
        self.weight.width(text) * self.size
    }

    /// Smaller, if that is what it takes for `text` to fit the room.
    pub(super) fn fitted(self, text: &str, room: f32) -> Self {
        Self { size: self.size.min(room / self.weight.width(text)), ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Fill(Shape, Grey),
    Stroke(Shape, Pen),
    /// The point is on the baseline.
    Text(String, Point, Style),
}

/// Marks, the lowest first, in a box whose top-left corner is the origin.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) marks: Vec<Mark>,
    /// Points that are not drawn, but move with the marks, and so tell where a part has come to lie.
    pub(super) pins: Vec<Point>,
}

impl Scene {
    pub(super) fn new(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(super) fn fill(&mut self, runs: Vec<Run>, grey: Grey) {
        self.marks.extend((!runs.is_empty()).then_some(Mark::Fill(Shape::Runs(runs), grey)));
    }

    pub(super) fn stroke(&mut self, runs: Vec<Run>, pen: Pen) {
        self.marks.extend((!runs.is_empty()).then_some(Mark::Stroke(Shape::Runs(runs), pen)));
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f32, grey: Grey) {
        self.marks.push(Mark::Fill(Shape::Circle { centre, radius }, grey));
    }

    pub(super) fn ring(&mut self, centre: Point, radius: f32, pen: Pen) {
        self.marks.push(Mark::Stroke(Shape::Circle { centre, radius }, pen));
    }

    /// One line, whose capitals and digits reach as far above `middle` as below it.
    pub(super) fn text(&mut self, text: &str, middle: Point, style: Style) {
        let (text, baseline) = (font::clean(text), point(0.0, style.size * font::CAPITALS / 2.0));
        self.marks.extend((!text.is_empty()).then_some(Mark::Text(text, middle + baseline, style)));
    }

    /// Draws `part` with its origin at `corner`, and grows to hold it.
    pub(super) fn place(&mut self, mut part: Self, corner: Point, scale: f32) {
        let shift = |at: &mut Point| *at = corner + *at * scale;
        let shift_shape = |shape: &mut Shape| match shape {
            Shape::Runs(runs) => runs.iter_mut().flatten().for_each(shift),
            Shape::Circle { centre, radius } => {
                shift(centre);
                *radius *= scale;
            }
        };
        for mark in &mut part.marks {
            match mark {
                Mark::Fill(shape, _) => shift_shape(shape),
                Mark::Stroke(shape, pen) => {
                    shift_shape(shape);
                    (pen.width, pen.dash) = (pen.width * scale, pen.dash.map(|dash| dash * scale));
                }
                Mark::Text(_, at, style) => {
                    shift(at);
                    style.size *= scale;
                }
            }
        }
        part.pins.iter_mut().for_each(shift);
        self.pins.append(&mut part.pins);
        self.marks.append(&mut part.marks);
        self.width = self.width.max(corner.x + part.width * scale);
        self.height = self.height.max(corner.y + part.height * scale);
    }

    /// The size of its smallest text.
    pub(super) fn smallest_type(&self) -> f32 {
        let size =
            |mark: &Mark| if let Mark::Text(.., style) = mark { style.size } else { f32::MAX };
        self.marks.iter().map(size).fold(f32::MAX, f32::min)
    }

    /// Widens every line that is thinner than this.
    pub(super) fn thicken(&mut self, least: f32) {
        for mark in &mut self.marks {
            if let Mark::Stroke(_, pen) = mark {
                pen.width = pen.width.max(least);
            }
        }
    }

    /// The parts side by side, with their tops level.
    pub(super) fn row(parts: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        Self::joined(parts, |whole| point(whole.width + gap, 0.0))
    }

    /// The parts one below another, flush left.
    pub(super) fn column(parts: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        Self::joined(parts, |whole| point(0.0, whole.height + gap))
    }

    fn joined(parts: impl IntoIterator<Item = Self>, next: impl Fn(&Self) -> Point) -> Self {
        let join = |mut whole: Self, part| {
            whole.place(part, next(&whole), 1.0);
            whole
        };
        parts.into_iter().reduce(join).unwrap_or_default()
    }
}

/// The points of a run without the repeated one, and whether it is closed.
pub(super) fn opened(run: &[Point]) -> (&[Point], bool) {
    match run {
        [first, _, _, .., last] if first == last => (&run[..run.len() - 1], true),
        _ => (run, false),
    }
}

pub(super) fn closed(points: impl IntoIterator<Item = Point>) -> Run {
    let mut run: Run = points.into_iter().collect();
    run.extend(run.first().copied());
    run
}
