//! Pages as one SVG file. The format has no pages, so they stand one below another.
//!
//! Text stays text, and the glyphs that it needs travel in the file. There is no id, class or script,
//! so any number of these pictures can be pasted into one web page.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;

use super::font::{self, Weight};
use super::scene::{Align, Grey, Mark, Pen, Point, Scene, Shape, opened};

pub(super) fn write(pages: impl Iterator<Item = Scene>) -> String {
    let (mut body, mut used) = (String::new(), [BTreeSet::new(), BTreeSet::new()]);
    let (mut width, mut height) = (0.0, 0.0);
    for page in pages {
        let _ = writeln!(body, r#"<g transform="translate(0 {})">"#, Short(height));
        for mark in &page.marks {
            if let Mark::Text(text, _, style) = mark {
                used[style.weight as usize].extend(text.chars());
            }
            let _ = writeln!(body, "{mark}");
        }
        body += "</g>\n";
        (width, height) = (page.width.max(width), height + page.height);
    }
    let subsets = Weight::ALL.map(|weight| weight.subset(used[weight as usize].iter().copied()));
    let family = format!("Noto Sans {}", font::tag(&subsets.concat()));
    let [regular, bold] = subsets.map(|subset| BASE64_STANDARD.encode(subset));
    let (width, height) = (Short(width), Short(height));
    let opening = opening(&width, &height, &format!("'{family}', "));
    format!(
        r##"{opening}
<style>
@font-face {{ font-family: '{family}'; src: url(data:font/ttf;base64,{regular}) }}
@font-face {{ font-family: '{family}'; font-weight: bold; src: url(data:font/ttf;base64,{bold}) }}
</style>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

/// One scene, with no fonts and no background.
pub(super) fn inline(scene: &Scene) -> String {
    let opening = opening(&Short(scene.width), &Short(scene.height), "");
    format!("{opening}{}</svg>", scene.marks.iter().format(""))
}

fn opening(width: &Short, height: &Short, own_font: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="{own_font}'Noto Sans', sans-serif" text-anchor="middle" fill-rule="evenodd">"#
    )
}

/// A length, to a hundredth of a point.
struct Short(f32);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((f64::from(self.0) * 100.0).round() / 100.0).fmt(f)
    }
}

impl Display for Grey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{0:02x}{0:02x}{0:02x}", self.0)
    }
}

/// The name of its element, and the attributes that say where it is.
impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Circle { centre: Point { x, y }, radius } => {
                write!(f, r#"circle cx="{}" cy="{}" r="{}""#, Short(x), Short(y), Short(radius))
            }
            Self::Runs(ref runs) => {
                f.write_str(r#"path d=""#)?;
                for (points, is_closed) in runs.iter().map(|run| opened(run)) {
                    for (at, &Point { x, y }) in points.iter().enumerate() {
                        write!(f, "{}{} {}", if at == 0 { 'M' } else { 'L' }, Short(x), Short(y))?;
                    }
                    f.write_str(if is_closed { "Z" } else { "" })?;
                }
                f.write_char('"')
            }
        }
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fill(shape, grey) => write!(f, r#"<{shape} fill="{grey}"/>"#),
            Self::Stroke(shape, Pen { grey, width, is_round, dash }) => {
                let width = Short(*width);
                write!(f, r#"<{shape} fill="none" stroke="{grey}" stroke-width="{width}""#)?;
                if *is_round {
                    f.write_str(r#" stroke-linecap="round" stroke-linejoin="round""#)?;
                }
                if let Some(dash) = dash {
                    write!(f, r#" stroke-dasharray="{}""#, Short(*dash))?;
                }
                f.write_str("/>")
            }
            Self::Text(text, at, style) => {
                let (x, y, size) = (Short(at.x), Short(at.y), Short(style.size));
                write!(f, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
                if style.weight == Weight::Bold {
                    f.write_str(r#" font-weight="bold""#)?;
                }
                if style.grey != Grey::BLACK {
                    write!(f, r#" fill="{}""#, style.grey)?;
                }
                f.write_str(match style.align {
                    Align::Left => r#" text-anchor="start""#,
                    Align::Centre => "",
                    Align::Right => r#" text-anchor="end""#,
                })?;
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                write!(f, ">{text}</text>")
            }
        }
    }
}
