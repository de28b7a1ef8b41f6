//! The built-in font inside a PDF. Publishers ask for embedded fonts, and its text can be searched and copied.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::deflate::deflated;
use super::font::{self, FACE};

/// Six capitals and a plus sign mark a font that has been cut down.
const NAME: Name<'static> = Name(b"NINEFO+DejaVuSans");
/// A character's code is its glyph's number.
const CODES: SystemInfo<'static> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures a font at this size.
const EM: f32 = 1000.0;

/// The glyphs that a document has used.
pub(super) struct Subset {
    glyphs: GlyphRemapper,
    symbols: BTreeMap<u16, char>,
}

impl Subset {
    pub fn new() -> Self {
        Self { glyphs: GlyphRemapper::new(), symbols: BTreeMap::new() }
    }

    /// The codes of a text, whose glyphs join the subset.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |symbol| {
            let code = self.glyphs.remap(font::glyph(symbol).0);
            // Glyph 0 is the empty box, which stands for any character that the font lacks.
            self.symbols.insert(code, if code == 0 { char::REPLACEMENT_CHARACTER } else { symbol });
            code.to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    /// Writes the font as the object `id`, with its parts from `next` on.
    pub fn embed(self, pdf: &mut Pdf, id: Ref, next: &mut Ref) {
        let [glyphs, descriptor, program, to_unicode] = [(); 4].map(|()| next.bump());
        let scaled = |units: f32| units * EM / f32::from(FACE.units_per_em());
        let widths = self.glyphs.remapped_gids().map(|glyph| FACE.glyph_hor_advance(ttf_parser::GlyphId(glyph)));
        pdf.type0_font(id)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(NAME)
            .system_info(CODES)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths.map(|width| scaled(width.unwrap_or(0).into())));
        let bounds = FACE.global_bounding_box();
        let [left, bottom, right, top, ascent, descent] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max, FACE.ascender(), FACE.descender()]
                .map(|units| scaled(units.into()));
        pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(ascent)
            // A required guess at the width of a stem, which only a reader without the font would use.
            .stem_v(90.0)
            .font_file2(program);
        let subset = subsetter::subset(dejavu::sans::regular(), 0, &self.glyphs).expect("the built-in font is sound");
        pdf.stream(program, &deflated(&subset)).filter(Filter::FlateDecode).pair(Name(b"Length1"), subset.len() as i32);
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), CODES);
        self.symbols.into_iter().for_each(|(code, symbol)| meanings.pair(code, symbol));
        pdf.cmap(to_unicode, &meanings.finish());
    }
}
