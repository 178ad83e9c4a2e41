//! Pages as a PDF file, in the device's own grey, with no date and nothing else that varies.
//!
//! Each character gets a code when it is first used, so a page can be written and forgotten. The
//! tables that lead from a code to its glyph, its width and its character come at the end. A
//! character that the typeface lacks is drawn as the stand-in, but is still itself when copied.

use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, Stream, TextStr};
use rustc_hash::FxHashMap;
use ttf_parser::Face;

use super::font::{self, STAND_IN, Weight};
use super::scene::{Align, Grey, Mark, Pen, Point, Scene, Shape, Style, opened, point};

const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// How far along its tangents the handles of a Bézier curve lie, for a quarter of a unit circle.
const HANDLE: f32 = 0.552_285;

/// The characters that had to be drawn as the stand-in are added to `lacking`.
pub(super) fn write(
    pages: impl Iterator<Item = Scene>,
    title: &str,
    lacking: &mut Vec<char>,
) -> Vec<u8> {
    let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, tree, info] = file.ids();
    let mut fonts = Weight::ALL.map(|weight| Font::new(weight, file.next.bump()));
    let kids: Vec<_> = pages.map(|page| file.page(&page, tree, &mut fonts)).collect();
    fonts.iter().for_each(|font| font.embed(&mut file));

    file.pdf.catalog(catalog).pages(tree);
    file.pdf.pages(tree).count(kids.len() as i32).kids(kids);
    file.pdf.document_info(info).title(TextStr(&font::clean(title))).creator(TextStr("gridwright"));
    lacking.extend(fonts.iter().flat_map(Font::lacking));
    file.pdf.finish()
}

struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    /// Writes a compressed stream, to whose dictionary `describe` may add.
    fn stream(&mut self, bytes: &[u8], describe: impl FnOnce(&mut Stream<'_>)) -> Ref {
        let (id, packed) = (self.next.bump(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
        describe(self.pdf.stream(id, &packed).filter(Filter::FlateDecode));
        id
    }

    fn page(&mut self, scene: &Scene, parent: Ref, fonts: &mut [Font; 2]) -> Ref {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        for mark in &scene.marks {
            match mark {
                Mark::Fill(shape, grey) => {
                    trace(content.set_fill_gray(level(*grey)), shape).fill_even_odd()
                }
                Mark::Stroke(shape, pen) => trace(take_up(&mut content, pen), shape).stroke(),
                Mark::Text(text, at, style) => {
                    fonts[style.weight as usize].show(&mut content, text, *at, *style)
                }
            };
        }
        let (contents, id) = (self.stream(&content.finish(), |_| ()), self.next.bump());
        let mut page = self.pdf.page(id);
        page.parent(parent).media_box(Rect::new(0.0, 0.0, scene.width, scene.height));
        page.contents(contents);
        page.resources().fonts().pairs(fonts.iter().map(|font| (font.key(), font.id)));
        id
    }
}

fn level(grey: Grey) -> f32 {
    f32::from(grey.0) / 255.0
}

fn take_up<'a>(content: &'a mut Content, pen: &Pen) -> &'a mut Content {
    let (cap, join) = match pen.is_round {
        true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
        false => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
    };
    content.set_stroke_gray(level(pen.grey)).set_line_width(pen.width);
    content.set_line_cap(cap).set_line_join(join).set_dash_pattern(pen.dash, 0.0)
}

fn trace<'a>(content: &'a mut Content, shape: &Shape) -> &'a mut Content {
    match *shape {
        Shape::Runs(ref runs) => {
            for (points, is_closed) in runs.iter().map(|run| opened(run)) {
                for (at, &Point { x, y }) in points.iter().enumerate() {
                    let _ = if at == 0 { content.move_to(x, y) } else { content.line_to(x, y) };
                }
                if is_closed {
                    content.close_path();
                }
            }
            content
        }
        Shape::Circle { centre, radius } => {
            let mut from = point(radius, 0.0);
            content.move_to(centre.x + radius, centre.y);
            for _ in 0..4 {
                let to = from.turned();
                let [a, b, c] = [from + to * HANDLE, to + from * HANDLE, to].map(|at| centre + at);
                content.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
                from = to;
            }
            content.close_path()
        }
    }
}

struct Font {
    weight: Weight,
    id: Ref,
    /// By code. Code 0 is the format's own, and code 1 serves when the codes have run out.
    characters: Vec<char>,
    codes: FxHashMap<char, u16>,
}

impl Font {
    fn new(weight: Weight, id: Ref) -> Self {
        Self { weight, id, characters: vec![STAND_IN; 2], codes: FxHashMap::default() }
    }

    fn key(&self) -> Name<'static> {
        Name([b"R", b"B"][self.weight as usize])
    }

    fn code(&mut self, character: char) -> u16 {
        *self.codes.entry(character).or_insert_with(|| {
            let code = u16::try_from(self.characters.len());
            code.inspect(|_| self.characters.push(character)).unwrap_or(1)
        })
    }

    fn lacking(&self) -> impl Iterator<Item = char> {
        self.characters.iter().copied().filter(|&character| !self.weight.has(character))
    }

    fn show<'a>(
        &mut self,
        content: &'a mut Content,
        text: &str,
        at: Point,
        style: Style,
    ) -> &'a mut Content {
        let before = match style.align {
            Align::Left => 0.0,
            Align::Centre => style.width(text) / 2.0,
            Align::Right => style.width(text),
        };
        let codes: Vec<_> = text.chars().flat_map(|one| self.code(one).to_be_bytes()).collect();
        content.set_fill_gray(level(style.grey)).begin_text().set_font(self.key(), style.size);
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, at.x - before, at.y]);
        content.show(Str(&codes)).end_text()
    }

    fn embed(&self, file: &mut File) {
        let subset = self.weight.subset(self.characters.iter().copied());
        let face = Face::parse(&subset, 0).expect("the subset is valid");
        let name = format!("{}+NotoSans-{:?}", font::tag(&subset), self.weight);
        let name = Name(name.as_bytes());

        let (mut glyphs, mut unicode) = (vec![0, 0], UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&character, code) in self.characters[1..].iter().zip(1..=u16::MAX) {
            let glyph = face.glyph_index(character).or_else(|| face.glyph_index(STAND_IN));
            glyphs.extend(glyph.unwrap_or_default().0.to_be_bytes());
            unicode.pair(code, character);
        }
        let (glyphs, unicode) =
            (file.stream(&glyphs, |_| ()), file.stream(&unicode.finish(), |_| ()));
        let outlines =
            file.stream(&subset, |stream| _ = stream.pair(Name(b"Length1"), subset.len() as i32));

        let [descendant, descriptor] = file.ids();
        let widths = self.characters.iter().map(|&one| 1000.0 * self.weight.advance(one));
        let thousandths = |units: i16| 1000.0 * f32::from(units) / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        (file.pdf.type0_font(self.id).base_font(name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        (file.pdf.cid_font(descendant).base_font(name))
            .subtype(CidFontType::Type2)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, widths);
        (file.pdf.font_descriptor(descriptor).name(name))
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(1000.0 * font::CAPITALS)
            .stem_v(f32::from(face.weight().to_number()) / 4.5)
            .font_file2(outlines);
    }
}
