//! Makes the figures, tables and comparisons that a spec orders.

use std::path::Path;

use super::{Picture, Section, paired, pivot};
use crate::experiment::orders::Orders;
use crate::experiment::{ExperimentError, FigureOrder, Record};

#[derive(Default)]
pub(super) struct Delivery {
    pub tables: Vec<Section>,
    /// These have been saved already.
    pub pictures: Vec<Picture>,
    /// Why each order that is missing could not be made.
    pub failures: Vec<String>,
}

impl Delivery {
    /// `names` are those of [`Orders::names`].
    pub fn make(
        all: &[&Record],
        orders: &Orders,
        names: &[String],
        out: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ExperimentError> {
        let mut delivery = Self::default();
        for (at, name) in names.iter().enumerate() {
            let notes = &mut Vec::new();
            let named = |section| Section { name: name.clone(), ..section };
            let made = match at.checked_sub(orders.figures.len()) {
                None => {
                    draw(all, &orders.figures[at], name, out, notes)?.map(|picture| delivery.pictures.push(picture))
                }
                Some(at) => match at.checked_sub(orders.tables.len()) {
                    None => pivot::of(all, &orders.tables[at], notes),
                    Some(at) => paired::ordered(all, &orders.comparisons[at], notes),
                }
                .map(|section| delivery.tables.push(named(section))),
            };
            delivery.failures.extend(made.err().map(|cause| format!("`{name}` is not made: {cause}")));
            warnings.extend(notes.iter().map(|note| format!("in `{name}`, {note}")));
        }
        Ok(delivery)
    }
}

/// The outer error is that of a file, and the inner one that of the order.
#[cfg(feature = "plots")]
fn draw(
    all: &[&Record],
    order: &FigureOrder,
    name: &str,
    out: &Path,
    warnings: &mut Vec<String>,
) -> Result<Result<Picture, String>, ExperimentError> {
    let figure = match super::plot::Ordered::new(all, order, warnings) {
        Ok(figure) => figure,
        Err(cause) => return Ok(Err(cause)),
    };
    figure.save(&out.join(name), &crate::experiment::orders::FIGURE_FORMATS)?;
    let Section { heading: title, legend: description, .. } = figure.numbers;
    let (endings, is_titled) = (&["pdf", "svg", "png", "csv"], false);
    Ok(Ok(Picture { name: name.to_owned(), endings, title, is_titled, description }))
}

#[cfg(not(feature = "plots"))]
fn draw(
    _: &[&Record],
    _: &FigureOrder,
    _: &str,
    _: &Path,
    _: &mut Vec<String>,
) -> Result<Result<Picture, String>, ExperimentError> {
    Ok(Err("this build lacks the feature `plots`".to_owned()))
}
