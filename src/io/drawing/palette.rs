//! A picture in at most 256 colours, which makes its PNG several times smaller.
//!
//! A drawing has a few flat colours and thousands of blends at their edges. The flat ones name a figure's series, so
//! they must stay exact, and a quantiser made for photographs would average them with their blends.

use foldhash::HashMap;

const MOST_COLOURS: usize = 256;

type Rgb = [u8; 3];

pub(super) struct Indexed {
    pub palette: Vec<Rgb>,
    /// Each pixel's place in the palette.
    pub indices: Vec<u8>,
}

/// One of the picture's own colours.
struct Colour {
    rgb: Rgb,
    pixels: u64,
    /// The place of the nearest colour in the palette so far, and the square of the distance to it.
    nearest: u8,
    error: u64,
}

impl Indexed {
    /// From opaque RGBA pixels. The palette grows by the colour whose pixels are, in all, shown least well.
    pub fn of(pixels: &[[u8; 4]]) -> Self {
        let (mut places, mut colours, mut runs) = (HashMap::default(), Vec::new(), Vec::new());
        for run in pixels.chunk_by(|a, b| a == b) {
            let [red, green, blue, _] = run[0];
            let place = *places.entry(run[0]).or_insert_with(|| {
                colours.push(Colour { rgb: [red, green, blue], pixels: 0, nearest: 0, error: u32::MAX.into() });
                colours.len() - 1
            });
            colours[place].pixels += run.len() as u64;
            runs.push((place, run.len()));
        }
        let mut palette = Vec::new();
        while palette.len() < MOST_COLOURS.min(colours.len()) {
            let worst =
                colours.iter().max_by_key(|colour| colour.pixels * colour.error).map_or([0; 3], |worst| worst.rgb);
            for colour in &mut colours {
                let error = colour.rgb.iter().zip(worst).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
                if error < colour.error {
                    (colour.nearest, colour.error) = (palette.len() as u8, error);
                }
            }
            palette.push(worst);
        }
        let mut indices = Vec::with_capacity(pixels.len());
        runs.into_iter().for_each(|(place, length)| indices.resize(indices.len() + length, colours[place].nearest));
        Self { palette, indices }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_stay_exact_among_their_blends() {
        let flat = [[255, 255, 255], [0, 114, 178], [213, 94, 0], [0, 158, 115], [0, 0, 0]];
        let blend = |a: Rgb, b: Rgb, step: u32| {
            [0, 1, 2].map(|at| ((u32::from(a[at]) * step + u32::from(b[at]) * (200 - step)) / 200) as u8)
        };
        let blends = flat.iter().flat_map(|&a| flat.iter().flat_map(move |&b| (1..200).map(move |at| blend(a, b, at))));
        let picture: Vec<Rgb> = blends.chain(flat.repeat(1000)).collect();
        let Indexed { palette, indices } =
            Indexed::of(&Vec::from_iter(picture.iter().map(|&[r, g, b]| [r, g, b, 255])));
        assert_eq!((palette.len(), indices.len()), (256, picture.len()));
        for (own, index) in picture.iter().zip(indices) {
            let furthest = own.iter().zip(palette[usize::from(index)]).map(|(a, b)| a.abs_diff(b)).max().unwrap();
            assert!(furthest <= if flat.contains(own) { 0 } else { 8 }, "{own:?} is out by {furthest}");
        }
    }
}
