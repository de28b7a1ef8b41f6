//! The font that is built in, so that a machine with none can draw: the widths of texts, and their outlines.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::scene::{Point, Segment, Text};
use crate::util::text::quote;

pub(super) static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// A warning that names the characters of `texts` that the font cannot draw, if there are any.
pub(crate) fn lacking<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let is_lacking =
        |symbol: &char| !symbol.is_ascii() && !symbol.is_whitespace() && FACE.glyph_index(*symbol).is_none();
    let symbols: BTreeSet<_> = texts.into_iter().flat_map(str::chars).filter(is_lacking).collect();
    let listed = (!symbols.is_empty()).then(|| quote(&String::from_iter(symbols)))?;
    Some(format!("the built-in font lacks the characters {listed}, so PNG and PDF show empty boxes for them"))
}

pub(super) fn glyph(symbol: char) -> GlyphId {
    FACE.glyph_index(symbol).unwrap_or_default()
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    let units: f32 = text.chars().map(|symbol| f32::from(FACE.glyph_hor_advance(glyph(symbol)).unwrap_or(0))).sum();
    units * size / f32::from(FACE.units_per_em())
}

/// Breaks a text between words, into lines no wider than `room` where that can be done.
pub(crate) fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    crate::util::text::wrap(text, &|line| width(line, size) <= room)
}

/// Where a text starts on its baseline.
pub(super) fn start(text: &Text) -> Point {
    let before = width(&text.text, text.size) * text.anchor.share();
    if text.reads_upwards { (text.at.0, text.at.1 + before) } else { (text.at.0 - before, text.at.1) }
}

pub(super) fn outline(text: &Text) -> Vec<Segment> {
    let mut pen = Pen {
        origin: start(text),
        advance: 0.0,
        reads_upwards: text.reads_upwards,
        scale: text.size / f32::from(FACE.units_per_em()),
        last: (0.0, 0.0),
        segments: Vec::new(),
    };
    for symbol in text.text.chars() {
        FACE.outline_glyph(glyph(symbol), &mut pen);
        pen.advance += width(symbol.encode_utf8(&mut [0; 4]), text.size);
    }
    pen.segments
}

struct Pen {
    origin: Point,
    /// How far along the baseline the current glyph starts.
    advance: f32,
    reads_upwards: bool,
    scale: f32,
    last: Point,
    segments: Vec<Segment>,
}

impl Pen {
    fn reach(&mut self, x: f32, y: f32) -> Point {
        self.last = (x, y);
        let (along, up) = (self.advance + self.scale * x, self.scale * y);
        let (right, down) = if self.reads_upwards { (-up, -along) } else { (along, -up) };
        (self.origin.0 + right, self.origin.1 + down)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.segments.push(Segment::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.segments.push(Segment::Line(to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let toward = |end: f32, handle: f32| (end + 2.0 * handle) / 3.0;
        self.curve_to(toward(self.last.0, x1), toward(self.last.1, y1), toward(x, x1), toward(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.reach(x1, y1), self.reach(x2, y2), self.reach(x, y)];
        self.segments.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
