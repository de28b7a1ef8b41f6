//! A drawing as a list of paths and texts, which every picture format can write. y runs down.

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colour {
    pub rgb: [u8; 3],
    /// From 0 for unseen to 255 for solid.
    pub opacity: u8,
}

impl Colour {
    /// From 0 for black to 255 for white.
    pub const fn grey(level: u8) -> Self {
        Self { rgb: [level; 3], opacity: u8::MAX }
    }
}

pub(crate) const BLACK: Colour = Colour::grey(0);
pub(crate) const WHITE: Colour = Colour::grey(255);

#[derive(Clone, Copy)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

/// Ends and corners are round.
#[derive(Clone, Copy)]
pub(crate) enum Paint {
    Fill(Colour),
    /// `dash` has the lengths of dashes and gaps in turn, in widths of the line. It is empty for a solid one.
    Stroke {
        colour: Colour,
        width: f32,
        dash: &'static [f32],
    },
}

impl Paint {
    pub const fn line(colour: Colour, width: f32) -> Self {
        Self::Stroke { colour, width, dash: &[] }
    }
}

/// The place along a text that is put at its point.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of the text that comes before it.
    pub fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// The height of the middle of digits and capitals above their baseline, in sizes of the font.
pub(crate) const MIDDLE_HEIGHT: f32 = 0.36;

#[derive(Clone)]
pub(crate) struct Text {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
    pub reads_upwards: bool,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Path(Vec<Segment>, Paint),
    Text(Text),
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl IntoIterator<Item = Point>>, paint: Paint) {
        let segment = |(at, point)| if at == 0 { Segment::Move(point) } else { Segment::Line(point) };
        let segments: Vec<_> = lines.into_iter().flat_map(|line| line.into_iter().enumerate().map(segment)).collect();
        if !segments.is_empty() {
            self.shapes.push(Shape::Path(segments, paint));
        }
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, colour: Colour) {
        self.lines([[(x, y), (x + width, y), (x + width, y + height), (x, y + height)]], Paint::Fill(colour));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32, paint: Paint) {
        // The handles with which four cubic curves come nearest to a circle.
        let handle = 0.5523 * radius;
        let quarter = |(dx, dy): Point| {
            let (from, to) = ((x + dx * radius, y + dy * radius), (x - dy * radius, y + dx * radius));
            Segment::Curve([(from.0 - dy * handle, from.1 + dx * handle), (to.0 + dx * handle, to.1 + dy * handle), to])
        };
        let quarters = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(quarter);
        self.shapes
            .push(Shape::Path([&[Segment::Move((x + radius, y))], &quarters[..], &[Segment::Close]].concat(), paint));
    }

    pub fn text(&mut self, text: &str, at: Point, size: f32, colour: Colour) {
        self.shapes.push(Shape::Text(Text {
            text: crate::util::text::printable(text),
            at,
            size,
            colour,
            anchor: Anchor::Start,
            reads_upwards: false,
        }));
    }

    /// Digits and capitals with their middle at `at`.
    pub fn symbol(&mut self, text: &str, (x, y): Point, size: f32, colour: Colour) {
        self.shapes.push(Shape::Text(Text {
            text: text.to_owned(),
            at: (x, y + MIDDLE_HEIGHT * size),
            size,
            colour,
            anchor: Anchor::Middle,
            reads_upwards: false,
        }));
    }

    #[cfg(feature = "plots")]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shapes
            .iter()
            .filter_map(|shape| if let Shape::Text(text) = shape { Some(text.text.as_str()) } else { None })
    }

    /// Draws another scene, scaled, with its top left at `corner`.
    pub fn place(&mut self, other: &Self, corner: Point, scale: f32) {
        let moved = |(x, y): Point| (corner.0 + scale * x, corner.1 + scale * y);
        let segment = |segment: &Segment| match *segment {
            Segment::Move(to) => Segment::Move(moved(to)),
            Segment::Line(to) => Segment::Line(moved(to)),
            Segment::Curve(points) => Segment::Curve(points.map(moved)),
            Segment::Close => Segment::Close,
        };
        let paint = |paint: Paint| match paint {
            Paint::Stroke { colour, width, dash } => Paint::Stroke { colour, width: scale * width, dash },
            fill => fill,
        };
        self.shapes.extend(other.shapes.iter().map(|shape| match shape {
            Shape::Path(segments, used) => Shape::Path(segments.iter().map(segment).collect(), paint(*used)),
            Shape::Text(text) => Shape::Text(Text { at: moved(text.at), size: scale * text.size, ..text.clone() }),
        }));
    }
}
