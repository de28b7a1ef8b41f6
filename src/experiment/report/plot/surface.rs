//! The two backends of plotters as one type, so that its charts and our figures are compiled once.

use std::io;

use plotters::backend::{BitMapBackend, DrawingBackend, SVGBackend};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind};

pub(super) enum Surface<'a> {
    Vector(SVGBackend<'a>),
    Raster(BitMapBackend<'a>),
}

type Drawn<T = ()> = Result<T, DrawingErrorKind<io::Error>>;

/// Makes the same call on either backend.
macro_rules! forward {
    ($surface:ident.$method:ident($($argument:expr),*)) => {
        match $surface {
            Surface::Vector(backend) => backend.$method($($argument),*),
            Surface::Raster(backend) => {
                backend.$method($($argument),*).map_err(|error| DrawingErrorKind::DrawingError(io::Error::other(error)))
            }
        }
    };
}

impl DrawingBackend for Surface<'_> {
    type ErrorType = io::Error;

    fn get_size(&self) -> (u32, u32) {
        match self {
            Self::Vector(backend) => backend.get_size(),
            Self::Raster(backend) => backend.get_size(),
        }
    }

    fn ensure_prepared(&mut self) -> Drawn {
        forward!(self.ensure_prepared())
    }

    fn present(&mut self) -> Drawn {
        forward!(self.present())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        forward!(self.draw_pixel(at, colour))
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        forward!(self.draw_line(from, to, style))
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Drawn {
        forward!(self.draw_rect(from, to, style, fill))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let path = Vec::from_iter(path);
        forward!(self.draw_path(path, style))
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        forward!(self.draw_circle(centre, radius, style, fill))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        let corners = Vec::from_iter(corners);
        forward!(self.fill_polygon(corners, style))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        forward!(self.draw_text(text, style, at))
    }
}
