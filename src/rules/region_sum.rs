//! A region sum line, which has one total in each region that it visits.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;
use super::{EqualSums, disjoint_groups};

const NAME: &str = "region sum line";
const STYLE: LineStyle = LineStyle::new("RS", [90, 190, 245]).in_fpuzzles("regionsumline", Some("Region Sum Line"));

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(STYLE.fpuzzles_key, from_fpuzzles), Alias::Iss("RegionSumLine", from_iss)],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// Each visit of a line to a box or a jigsaw piece has one total. A run of cells in no region is a visit too.
    RegionSum {
        /// The cells along the line. The two ends of a loop are not joined.
        cells: Vec<Cell>,
    }
}

/// Where only some cells have a region, the solvers for f-puzzles skip the others.
fn from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    let (side, Some(regions)) = (shape.side, shape.partial_regions) else {
        return shape.rule_on_each_line(RegionSum::new);
    };
    let region = |cell: &Cell| if cell.is_within(side) { regions[cell.index(side)] } else { Some(-1) };
    shape.rule_on_each_line(|mut cells| {
        cells.retain(|cell| region(cell).is_some());
        EqualSums::new(cells.chunk_by(|a, b| region(a) == region(b)).map(<[_]>::to_vec).collect())
    })
}

/// With no regions, the whole line is one visit.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    if arguments.geometry.group(super::iss::CHAOS_LABELS).is_some() {
        return Err("it cannot go with ChaosConstruction".to_owned());
    }
    let has_regions = arguments.geometry.board.has_regions();
    arguments.rule_on(RegionSum::new).map(|rules| if has_regions { rules } else { Vec::new() })
}

/// A line within one region would say nothing.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let regions = solved.board.region_numbers();
    let leaves = |cells: &[Cell]| {
        cells
            .iter()
            .any(|cell| regions[cell.index(solved.board.side())] != regions[cells[0].index(solved.board.side())])
    };
    fitting(solved, rng, Growth::Line, 3..=7, &|cells, _| {
        if leaves(&cells) { RegionSum::new(cells).into() } else { super::Any::new(Vec::new()).into() }
    })
}

impl RegionSum {
    fn visits(&self, board: &Board) -> Vec<&[Cell]> {
        let (regions, side) = (board.region_numbers(), board.side());
        self.cells.chunk_by(|a, b| regions[a.index(side)] == regions[b.index(side)]).collect()
    }
}

impl Definition for RegionSum {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        super::equal_sums::check_totals(check, &self.visits(check.board));
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.indexes(&self.cells)?;
        if !context.board.has_regions() {
            return Err("it needs a grid with boxes or regions".to_owned());
        }
        context.spend(context.board.side().pow(2))?;
        context.equal_totals(
            &self.visits(context.board).iter().map(|cells| context.indexes(cells)).collect::<Result<Vec<_>, _>>()?,
        )
    }

    fn explanation(&self, board: &Board) -> String {
        let region = if board.box_shape().is_some() { "box" } else { "region" };
        format!("A region sum line (RS) has the same total on each visit to a {region}.")
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    /// Other regions may reach ISS as plain groups.
    fn spelling(&self, context: &Context) -> Spelling {
        let has_chaos = context.rules_in_force().any(|rule| matches!(rule, Rule::Chaos(_)));
        let is_alike = (disjoint_groups::has_boxes_of_iss(context.board)
            || context.board.is_ordinary() && context.board.pieces().is_some())
            && !has_chaos;
        STYLE.spelling(&self.cells).and_iss(is_alike.then(|| IssItem::new("RegionSumLine").cells(&self.cells)))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::parts_at_an_end(&self.cells).map(|cells| Self::new(cells).into()).collect()
    }
}
