//! Scenes as the pages of a PDF. A unit is a point.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};

use super::deflate::deflated;
use super::font;
use super::pdf_font::Subset;
use super::scene::{Colour, Paint, Scene, Segment, Shape, Text};

const FONT: Name<'static> = Name(b"F");

pub(crate) fn write(scenes: &mut dyn Iterator<Item = Scene>) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalogue, tree, font) = (next.bump(), next.bump(), next.bump());
    let (mut subset, mut written) = (Subset::new(), Vec::new());
    for scene in scenes {
        let (id, stream) = (next.bump(), next.bump());
        let Page { content, opacities, .. } = Page::of(&scene, &mut subset);
        pdf.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
        let states: Vec<_> = opacities.into_iter().map(|opacity| (opacity, next.bump())).collect();
        for &(opacity, state) in &states {
            pdf.ext_graphics(state).stroking_alpha(share(opacity)).non_stroking_alpha(share(opacity));
        }
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, scene.width, scene.height)).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(FONT, font);
        let mut named = resources.ext_g_states();
        states.into_iter().for_each(|(opacity, state)| _ = named.pair(Name(state_name(opacity).as_bytes()), state));
        written.push(id);
    }
    pdf.catalog(catalogue).pages(tree);
    pdf.pages(tree).count(written.len() as i32).kids(written);
    subset.embed(&mut pdf, font, &mut next);
    pdf.finish()
}

fn share(level: u8) -> f32 {
    f32::from(level) / 255.0
}

/// The name of the graphics state that has this opacity.
fn state_name(opacity: u8) -> String {
    format!("O{opacity}")
}

/// The drawing commands of one page.
struct Page {
    content: Content,
    opacity: u8,
    /// Each that has been set, for the page to list.
    opacities: BTreeSet<u8>,
}

impl Page {
    fn of(scene: &Scene, subset: &mut Subset) -> Self {
        let mut page = Self { content: Content::new(), opacity: u8::MAX, opacities: BTreeSet::new() };
        page.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        page.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for shape in &scene.shapes {
            match shape {
                Shape::Path(segments, paint) => draw(page.painting(*paint), segments, *paint),
                Shape::Text(text) => write_text(page.painting(Paint::Fill(text.colour)), text, subset),
            }
        }
        page
    }

    /// The content, made ready to draw with `paint`.
    fn painting(&mut self, paint: Paint) -> &mut Content {
        let (Paint::Fill(colour) | Paint::Stroke { colour, .. }) = paint;
        let Colour { rgb, opacity } = colour;
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.opacities.insert(opacity);
            self.content.set_parameters(Name(state_name(opacity).as_bytes()));
        }
        // A grey is given as one, so that it prints with black ink alone.
        let ([red, green, blue], is_grey) = (rgb.map(share), rgb == [rgb[0]; 3]);
        match paint {
            Paint::Fill(_) if is_grey => self.content.set_fill_gray(red),
            Paint::Fill(_) => self.content.set_fill_rgb(red, green, blue),
            Paint::Stroke { width, dash, .. } => {
                self.content.set_line_width(width).set_dash_pattern(dash.iter().map(|length| length * width), 0.0);
                if is_grey { self.content.set_stroke_gray(red) } else { self.content.set_stroke_rgb(red, green, blue) }
            }
        }
    }
}

fn write_text(content: &mut Content, text: &Text, subset: &mut Subset) {
    let (x, y) = font::start(text);
    let place = if text.reads_upwards { [0.0, -1.0, -1.0, 0.0, x, y] } else { [1.0, 0.0, 0.0, -1.0, x, y] };
    content
        .begin_text()
        .set_font(FONT, text.size)
        .set_text_matrix(place)
        .show(Str(&subset.encode(&text.text)))
        .end_text();
}

fn draw(content: &mut Content, segments: &[Segment], paint: Paint) {
    if segments.is_empty() {
        return;
    }
    for segment in segments {
        match *segment {
            Segment::Move((x, y)) => content.move_to(x, y),
            Segment::Line((x, y)) => content.line_to(x, y),
            Segment::Curve([a, b, to]) => content.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1),
            Segment::Close => content.close_path(),
        };
    }
    if matches!(paint, Paint::Fill(_)) {
        content.fill_nonzero()
    } else {
        content.stroke()
    };
}
