//! A backend for plotters that records a scene, so that one drawing becomes PDF, SVG and PNG.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontTransform,
};

use crate::io::drawing::font;
use crate::io::drawing::scene::{Anchor, Colour, MIDDLE_HEIGHT, Paint, Point, Scene, Shape, Text};

/// Plotters works in whole pixels, so it is given this many for each unit of the scene.
pub(super) const PIXELS: f32 = 10.0;

#[derive(Clone)]
pub(super) struct Surface(pub Rc<RefCell<Scene>>);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(super) fn point((x, y): BackendCoord) -> Point {
    (x as f32 / PIXELS, y as f32 / PIXELS)
}

pub(super) fn colour(BackendColor { rgb, alpha }: BackendColor) -> Colour {
    Colour { rgb: rgb.into(), opacity: (alpha * 255.0).round() as u8 }
}

fn paint(style: &impl BackendStyle, fills: bool) -> Paint {
    let colour = colour(style.color());
    if fills { Paint::Fill(colour) } else { Paint::line(colour, style.stroke_width() as f32 / PIXELS) }
}

impl Surface {
    pub fn path(&self, corners: &[BackendCoord], paint: Paint) {
        let (Paint::Fill(colour) | Paint::Stroke { colour, .. }) = paint;
        if colour.opacity > 0 {
            self.0.borrow_mut().lines([corners.iter().copied().map(point)], paint);
        }
    }

    fn add_path(&self, corners: &[BackendCoord], paint: Paint) -> Drawn {
        self.path(corners, paint);
        Ok(())
    }
}

impl DrawingBackend for Surface {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let scene = self.0.borrow();
        ((scene.width * PIXELS) as u32, (scene.height * PIXELS) as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.add_path(&[from, to], paint(style, false))
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        self.add_path(&[from, (to.0, from.1), to, (from.0, to.1), from], paint(style, fill))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.add_path(&Vec::from_iter(path), paint(style, false))
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        if !fill {
            self.0.borrow_mut().circle(point(centre), radius as f32 / PIXELS, paint(style, false));
            return Ok(());
        }
        // The round ends of a line with almost no length make a dot, in far fewer bytes than four curves.
        self.add_path(
            &[centre, (centre.0 + 1, centre.1)],
            Paint::line(colour(style.color()), 2.0 * radius as f32 / PIXELS),
        )
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        self.add_path(&Vec::from_iter(corners), paint(style, true))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (size, (x, y)) = (style.size() as f32 / PIXELS, point(at));
        let anchor = match style.anchor().h_pos {
            HPos::Left => Anchor::Start,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::End,
        };
        // From the anchor to the baseline.
        let drop = match style.anchor().v_pos {
            VPos::Top => 2.0 * MIDDLE_HEIGHT * size,
            VPos::Center => MIDDLE_HEIGHT * size,
            VPos::Bottom => -0.2 * size,
        };
        let reads_upwards = matches!(style.transform(), FontTransform::Rotate270);
        let at = if reads_upwards { (x + drop, y) } else { (x, y + drop) };
        let text = Text { text: text.to_owned(), at, size, colour: colour(style.color()), anchor, reads_upwards };
        self.0.borrow_mut().shapes.extend((!text.text.is_empty()).then_some(Shape::Text(text)));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((font::width(text, style.size() as f32) as u32, style.size() as u32))
    }
}
