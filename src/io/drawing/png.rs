//! A scene as PNG.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::font;
use super::palette::Indexed;
use super::scene::{Paint, Scene, Segment, Shape};

const POINTS_IN_A_METRE: f32 = 72.0 / 0.0254;

/// With `scale` pixels for each unit. The file gives its size on paper, taking a unit for a point.
pub(crate) fn write(scene: &Scene, scale: f32) -> Result<Vec<u8>, String> {
    let (width, height) = ((scale * scene.width).round() as u32, (scale * scene.height).round() as u32);
    let mut pixels = Pixmap::new(width, height).ok_or("the picture is too large")?;
    pixels.fill(Color::WHITE);
    for shape in &scene.shapes {
        match shape {
            Shape::Path(segments, paint) => draw(&mut pixels, segments, *paint, scale),
            Shape::Text(text) => draw(&mut pixels, &font::outline(text), Paint::Fill(text.colour), scale),
        }
    }
    encode(&pixels, (scale * POINTS_IN_A_METRE).round() as u32).map_err(|error| error.to_string())
}

fn encode(pixels: &Pixmap, pixels_in_a_metre: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut file = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    let Indexed { palette, indices } = Indexed::of(pixels.data().as_chunks().0);
    file.set_color(png::ColorType::Indexed);
    file.set_palette(palette.as_flattened());
    // Filters predict a pixel's number from its neighbours', which means nothing for places in a palette.
    file.set_filter(png::Filter::NoFilter);
    file.set_pixel_dims(Some(png::PixelDimensions {
        xppu: pixels_in_a_metre,
        yppu: pixels_in_a_metre,
        unit: png::Unit::Meter,
    }));
    let mut file = file.write_header()?;
    file.write_image_data(&indices)?;
    file.finish().map(|()| bytes)
}

fn draw(pixels: &mut Pixmap, segments: &[Segment], paint: Paint, scale: f32) {
    let mut path = PathBuilder::new();
    for segment in segments {
        match *segment {
            Segment::Move((x, y)) => path.move_to(x, y),
            Segment::Line((x, y)) => path.line_to(x, y),
            Segment::Curve([a, b, to]) => path.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1),
            Segment::Close => path.close(),
        }
    }
    let Some(path) = path.finish() else { return };
    let (Paint::Fill(colour) | Paint::Stroke { colour, .. }) = paint;
    let (mut ink, transform) = (tiny_skia::Paint::default(), Transform::from_scale(scale, scale));
    ink.set_color_rgba8(colour.rgb[0], colour.rgb[1], colour.rgb[2], colour.opacity);
    match paint {
        Paint::Fill(_) => pixels.fill_path(&path, &ink, FillRule::Winding, transform, None),
        Paint::Stroke { width, dash, .. } => {
            // Twice over, because the count must be even.
            let dash = StrokeDash::new(dash.repeat(2).into_iter().map(|length| length * width).collect(), 0.0);
            let stroke =
                Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixels.stroke_path(&path, &ink, &stroke, transform, None);
        }
    }
}
