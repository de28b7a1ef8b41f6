//! A scene as SVG.

use super::scene::{Anchor, Colour, Paint, Point, Scene, Segment, Shape, Text};

fn number(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn point((x, y): Point) -> String {
    format!("{} {}", number(x), number(y))
}

/// The attributes that give a `fill` or a `stroke` its colour.
fn coloured(part: &str, Colour { rgb: [red, green, blue], opacity }: Colour) -> String {
    let solid = format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}""##);
    if opacity == u8::MAX {
        solid
    } else {
        format!(r#"{solid} {part}-opacity="{}""#, number(f32::from(opacity) / 255.0))
    }
}

fn path(segments: &[Segment], paint: Paint) -> String {
    let step = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "Z".to_owned(),
    };
    let style = match paint {
        Paint::Fill(colour) => coloured("fill", colour),
        Paint::Stroke { colour, width, dash } => {
            let lengths: Vec<_> = dash.iter().map(|length| number(length * width).to_string()).collect();
            let dashes =
                if dash.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{}""#, lengths.join(" ")) };
            format!(r#"fill="none" {} stroke-width="{}"{dashes}"#, coloured("stroke", colour), number(width))
        }
    };
    format!("<path d=\"{}\" {style}/>\n", segments.iter().map(step).collect::<String>())
}

fn text(Text { text, at, size, colour, anchor, reads_upwards }: &Text) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (x, y, size, fill) = (number(at.0), number(at.1), number(*size), coloured("fill", *colour));
    let anchor = match anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    };
    let turn = if *reads_upwards { format!(r#" transform="rotate(-90 {x} {y})""#) } else { String::new() };
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill}{anchor}{turn}>{escaped}</text>\n")
}

/// For a screen, on which a unit is a pixel.
pub(crate) fn write(scene: &Scene) -> String {
    document(scene, scene.width.ceil(), scene.height.ceil(), "")
}

/// For paper, on which a unit is a point.
#[cfg(feature = "plots")]
pub(crate) fn write_in_points(scene: &Scene) -> String {
    document(scene, number(scene.width), number(scene.height), "pt")
}

fn document(scene: &Scene, width: f32, height: f32, unit: &str) -> String {
    let shape = |shape: &Shape| match shape {
        Shape::Path(segments, paint) => path(segments, *paint),
        Shape::Text(words) => text(words),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        scene.shapes.iter().map(shape).collect::<String>()
    )
}
