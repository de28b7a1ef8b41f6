//! The rules of a puzzle, shared by every puzzle of a set.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use crate::constraint::{Constraint, Relation, Role};
use crate::model::{Board, Cell, MAX_SIDE, ModelError, Regions, check_side};
use crate::rules::{Context, Glyph, Rule, with_cells_of_rules};
use crate::util::bits::ValueSet;
use crate::util::lists::Lists;

/// A 100x100 under every built-in rule at once has about 150,000.
const MOST_CONSTRAINTS: usize = 500_000;
/// Each is checked against every cell and every mark.
const MOST_MOVES: usize = 100;
/// The name of the rule that each place holds a value of the board.
pub(super) const BOARD: &str = "board";

/// A board with its rows, columns, regions and any further rules, and the constraints that say them.
#[derive(Debug)]
pub struct Rules {
    board: Board,
    regions: Regions,
    extras: Vec<Rule>,
    constraints: Vec<Constraint>,
    /// For each of `extras`, the index of its first constraint.
    first_constraints: Vec<usize>,
    classic: bool,
    is_ordinary: bool,
}

impl Rules {
    /// Rows, columns, the regions and the extra rules. A rule stated twice counts once.
    pub fn new(regions: Regions, extras: impl IntoIterator<Item = Rule>) -> Result<Arc<Self>, ModelError> {
        Self::build(Board::square(&regions), Some(regions), &mut extras.into_iter())
    }

    /// The houses of any board, and the extra rules. A rule that has cells of its own, as `chaos` does, adds them to the
    /// board.
    ///
    /// ```
    /// use ninefold::{Board, Puzzle, Rule, Rules, Solver};
    ///
    /// // Two cells side by side hold different values from 0 to 2, and the second is even.
    /// let board = Board::new(1, 2, 0..=2)?;
    /// let rules = Rules::on_board(board.clone(), [Rule::Even { cell: "r1c2".parse()? }])?;
    /// let answer = Solver::new("cp")?.prove_unique(&Puzzle::new(rules, board.grid(&[Some(2), None])?)?);
    /// assert_eq!(board.values_in(answer.solution().unwrap()), [Some(2), Some(0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_board(board: Board, rules: impl IntoIterator<Item = Rule>) -> Result<Arc<Self>, ModelError> {
        match board.ordinary_regions() {
            Some(regions) => Self::new(regions, rules),
            None => Self::build(board, None, &mut rules.into_iter()),
        }
    }

    /// The same board and houses, with other rules beyond them.
    pub fn with_extras(&self, extras: impl IntoIterator<Item = Rule>) -> Result<Arc<Self>, ModelError> {
        Self::build(self.board.clone(), self.is_ordinary.then(|| self.regions.clone()), &mut extras.into_iter())
    }

    /// `regions` are those of the board, if it is an ordinary one.
    fn build(
        board: Board,
        regions: Option<Regions>,
        extras: &mut dyn Iterator<Item = Rule>,
    ) -> Result<Arc<Self>, ModelError> {
        let (mut seen, mut distinct) = (HashSet::new(), Vec::new());
        distinct.extend(extras.filter(|rule| seen.insert(rule.clone())).take(MOST_CONSTRAINTS + 1));
        let moves = distinct.iter().filter(|rule| matches!(rule, Rule::Move { .. })).count();
        if moves > MOST_MOVES {
            return Err(ModelError::Rule { rule: "move", problem: format!("there are more than {MOST_MOVES}") });
        }
        let board = with_cells_of_rules(board, &mut distinct)?;
        if !board.extra_cells().is_empty() {
            seen.clear();
            distinct.retain(|rule| seen.insert(rule.clone()));
        }
        let regions = regions.filter(|_| board.extra_cells().is_empty());
        let context = Context::new(&board, &distinct);
        let (mut constraints, mut first_constraints) = (implied_by(&context).map_err(ModelError::Board)?, Vec::new());
        for rule in &distinct {
            first_constraints.push(constraints.len());
            constraints.extend(rule.lower(&context)?);
            if constraints.len().max(distinct.len()) > MOST_CONSTRAINTS {
                return Err(ModelError::TooManyConstraints(MOST_CONSTRAINTS));
            }
        }
        let is_ordinary = regions.is_some();
        let regions = regions.map_or_else(|| Regions::none(board.side()), Ok)?;
        let classic = distinct.is_empty() && regions.box_shape() == Some((3, 3));
        Ok(Arc::new(Self { board, regions, extras: distinct, constraints, first_constraints, classic, is_ordinary }))
    }

    /// Rows, columns and the [usual boxes](Regions::standard) for a side.
    pub fn standard(side: usize) -> Result<Arc<Self>, ModelError> {
        // One copy for each side lets a solver see at a glance that the rules have not changed.
        static BY_SIDE: [OnceLock<Arc<Rules>>; MAX_SIDE + 1] = [const { OnceLock::new() }; MAX_SIDE + 1];
        let build =
            || Regions::standard(side).and_then(|regions| Self::new(regions, [])).expect("the side is in range");
        Ok(BY_SIDE[check_side(side)?].get_or_init(build).clone())
    }

    /// The rules of classic 9x9 Sudoku.
    pub fn classic() -> Arc<Self> {
        Self::standard(9).expect("9 is in range")
    }

    /// The number of rows, columns and values. On another board, it is the side of the square that the board lies in.
    #[inline]
    pub fn side(&self) -> usize {
        self.regions.side()
    }

    /// The number of cells in that square.
    pub fn cells(&self) -> usize {
        self.side() * self.side()
    }

    /// The shape of the grid, and its values.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the board is one square of the values from 1 to its side, whose rows, columns and any regions are houses.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.is_ordinary
    }

    /// Whether rows, columns and any regions are all the rules that there are.
    #[inline]
    pub(crate) fn has_only_houses(&self) -> bool {
        self.is_ordinary && self.extras.is_empty()
    }

    /// The refusal of something that is built on an ordinary square. `what` names it.
    pub(crate) fn require_ordinary(&self, what: &str) -> Result<(), String> {
        match self.is_ordinary {
            true => Ok(()),
            false => {
                Err(format!("{what} takes only a square of the values 1 to n, and not this {}", self.board_summary()))
            }
        }
    }

    /// The number of values. Solvers number them from 1 to this.
    #[inline]
    pub fn value_count(&self) -> usize {
        self.board.value_count()
    }

    /// Whether a group of these cells is a house: one so large that it must hold every value.
    #[inline]
    pub fn is_house(&self, group: &[usize]) -> bool {
        group.len() == self.value_count()
    }

    /// For each cell, the values that the rules on single cells allow there.
    pub fn domains(&self) -> Vec<ValueSet> {
        let mut domains = vec![ValueSet::up_to(self.value_count()); self.cells()];
        for constraint in &self.constraints {
            if let Constraint::OneOf { cell, values } = *constraint {
                domains[cell] = domains[cell] & values;
            }
        }
        domains
    }

    /// The boxes or jigsaw pieces of an [ordinary](Rules::is_ordinary) square. Any other board has its own.
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    /// The rules beyond rows, columns and regions.
    pub fn extras(&self) -> &[Rule] {
        &self.extras
    }

    /// What those rules are checked and lowered in.
    pub(crate) fn context(&self) -> Context<'_> {
        Context::new(&self.board, &self.extras)
    }

    /// The marks of all those rules, in their order.
    pub(crate) fn glyphs(&self) -> Vec<Glyph> {
        self.extras.iter().flat_map(|rule| rule.glyphs(&self.board)).collect()
    }

    /// Everything that a solution must satisfy: the rows, the columns, the regions, then the rest.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The name of the rule behind the constraint at `index`, for refusals and messages.
    pub fn origin(&self, index: usize) -> &'static str {
        match (self.rule_behind(index), &self.constraints[index]) {
            (Some(rule), _) => rule.name(),
            (None, Constraint::OneOf { .. }) => BOARD,
            (None, _) => "house",
        }
    }

    /// The rule that was lowered to the constraint at `index`, unless the board implies that.
    pub(crate) fn rule_behind(&self, index: usize) -> Option<&Rule> {
        self.extras.get(self.first_constraints.partition_point(|&first| first <= index).checked_sub(1)?)
    }

    /// The constraints that the rule at this place of [`Rules::extras`] was lowered to.
    pub(crate) fn constraints_of(&self, place: usize) -> &[Constraint] {
        let end = self.first_constraints.get(place + 1).copied().unwrap_or(self.constraints.len());
        &self.constraints[self.first_constraints[place]..end]
    }

    /// Whether these are exactly the rules of classic 9x9 Sudoku.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.classic
    }

    /// The cells of every all-different group, and its role.
    pub fn groups(&self) -> impl Iterator<Item = (&[usize], Role)> + Clone {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => None,
            Constraint::AllDifferent { cells, role } => Some((cells.as_slice(), *role)),
            Constraint::Linear { .. } | Constraint::Pair { .. } | Constraint::OneOf { .. } => None,
        })
    }

    /// The groups that hold every value once.
    pub fn houses(&self) -> impl Iterator<Item = (&[usize], Role)> + Clone {
        self.groups().filter(|(cells, _)| self.is_house(cells))
    }

    /// For each cell, the other cells that cannot hold the same value, each once.
    pub fn peers(&self) -> Vec<Vec<usize>> {
        self.peer_lists().iter().map(|peers| peers.iter().map(|&peer| peer.into()).collect()).collect()
    }

    /// As [`Rules::peers`], in one allocation.
    pub(crate) fn peer_lists(&self) -> Lists<u16> {
        let mut cliques: Lists<usize> = self.groups().map(|(cells, _)| cells.iter().copied()).collect();
        for constraint in &self.constraints {
            if let Constraint::Pair { a, b, relation: Relation::Different } = *constraint {
                cliques.push([a, b]);
            }
        }
        let cliques_of = cliques.inverse(self.cells(), |&cell| cell);
        let mut last_seen_from = vec![usize::MAX; self.cells()];
        let mut peers = Lists::new();
        for cell in 0..self.cells() {
            last_seen_from[cell] = cell;
            let others = cliques_of[cell].iter().flat_map(|&clique| &cliques[clique]);
            let fresh = others.filter(|&&other| std::mem::replace(&mut last_seen_from[other], cell) != cell);
            peers.push(fresh.map(|&other| other as u16));
        }
        peers
    }

    /// A few words for the kind of puzzle, such as `9x9 jigsaw, diagonal`.
    pub fn summary(&self) -> String {
        self.summary_with(self.extras.iter().map(Rule::name).collect())
    }

    /// The size and the kind of regions, and then each of `more` once.
    pub(super) fn summary_with(&self, more: Vec<&str>) -> String {
        let mut names = match self.regions.box_shape() {
            _ if !self.is_ordinary => vec![],
            None => vec!["jigsaw"],
            Some((1, _)) => vec!["Latin square"],
            Some(_) => vec![],
        };
        for name in more {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        match self.is_ordinary {
            true => format!("{0}x{0} {1}", self.side(), names.join(", ")).trim_end().to_owned(),
            false => [self.board.summary().as_str()].into_iter().chain(names).collect::<Vec<_>>().join(", "),
        }
    }

    /// The board, with whatever keeps it from being an ordinary one.
    fn board_summary(&self) -> String {
        let remark = match &self.board {
            board if !board.extra_cells().is_empty() => " with extra cells",
            board if !board.has_houses() => " with no houses",
            _ => "",
        };
        self.board.summary() + remark
    }
}

/// The rows, the columns and the regions. On a board that does not fill its square, the constraints then say which numbers
/// each place can hold, so that they alone say all that there is to know.
fn implied_by(context: &Context) -> Result<Vec<Constraint>, String> {
    let (board, side, mut constraints) = (context.board, context.board.side(), Vec::new());
    for (houses, role) in [(board.rows(), Role::Row), (board.columns(), Role::Column), (board.regions(), Role::Region)]
    {
        for cells in houses {
            let house = context.all_different(cells.iter().map(|cell| cell.index(side)).collect(), role);
            constraints.push(house.map_err(|problem| format!("in the {role} of {}, {problem}", cells[0]))?);
        }
    }
    let domains = (0..side * side).map(|cell| (cell, board.numbers_at(Cell::at(cell, side))));
    let narrowed = domains.filter(|(_, values)| values.len() < side);
    constraints.extend(narrowed.map(|(cell, values)| Constraint::OneOf { cell, values }));
    Ok(constraints)
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.extras) == (&other.board, &other.extras)
    }
}

impl Eq for Rules {}
