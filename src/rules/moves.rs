//! A relation between every two cells a move apart: anti-knight, non-consecutive, and the negative constraints.

use std::collections::BTreeSet;

use super::kit::prelude::*;

impl Rule {
    /// Cells a knight's move apart differ.
    pub const ANTI_KNIGHT: Self = Self::Move { step: [1, 2], relation: Relation::Different };
    /// Cells that touch at a corner differ.
    pub const ANTI_KING: Self = Self::Move { step: [1, 1], relation: Relation::Different };
    /// Cells that share an edge are not consecutive.
    pub const NON_CONSECUTIVE: Self = Self::Move { step: [0, 1], relation: Relation::NotDifference(1) };
}

const KROPKI_BANS: [Rule; 2] = [Rule::NON_CONSECUTIVE, ban(Relation::NotRatio(2))];
const XV_BANS: [Rule; 2] = [ban(Relation::NotSum(5)), ban(Relation::NotSum(10))];

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesSwitch("antiknight", Rule::ANTI_KNIGHT),
        Alias::FpuzzlesSwitch("antiking", Rule::ANTI_KING),
        Alias::FpuzzlesSwitch("nonconsecutive", Rule::NON_CONSECUTIVE),
        Alias::Iss("AntiKnight", |_| Ok(vec![Rule::ANTI_KNIGHT])),
        Alias::Iss("AntiKing", |_| Ok(vec![Rule::ANTI_KING])),
        Alias::Iss("StrictKropki", |_| Ok(KROPKI_BANS.into())),
        Alias::Iss("StrictXV", |_| Ok(XV_BANS.into())),
        Alias::FpuzzlesNegative("xv", |_| XV_BANS.into()),
        Alias::FpuzzlesNegative("ratio", |rules| dot_bans(rules, Relation::NotRatio(2))),
        Alias::FpuzzlesNegative("difference", |rules| dot_bans(rules, Relation::NotDifference(1))),
    ],
    samplers: &[],
    examples: &[
        Rule::ANTI_KNIGHT,
        Rule::ANTI_KING,
        Rule::NON_CONSECUTIVE,
        ban(Relation::NotRatio(2)),
        Rule::Move { step: [3, 0], relation: Relation::NotSum(5) },
    ],
};

pub(super) struct Move<'a> {
    pub step: &'a [u8; 2],
    pub relation: &'a Relation,
}

/// A ban on cells that share an edge.
const fn ban(relation: Relation) -> Rule {
    Rule::Move { step: [0, 1], relation }
}

/// f-puzzles bans each number that the dots of one colour show, or the `usual` one if there is no such dot.
fn dot_bans(rules: &[Rule], usual: Relation) -> Vec<Rule> {
    let shown = |rule: &Rule| match (usual, rule) {
        (Relation::NotRatio(_), Rule::Pair { relation: Relation::Ratio(factor), .. }) => {
            Some(Relation::NotRatio(*factor))
        }
        (Relation::NotDifference(_), Rule::Pair { relation: Relation::Difference(gap), .. }) => {
            Some(Relation::NotDifference(*gap))
        }
        _ => None,
    };
    let bans: Vec<_> = rules.iter().filter_map(shown).map(ban).collect();
    if bans.is_empty() { vec![ban(usual)] } else { bans }
}

impl Move<'_> {
    fn rule(&self) -> Rule {
        Rule::Move { step: *self.step, relation: *self.relation }
    }

    fn short_and_long(&self) -> [u8; 2] {
        [self.step[0].min(self.step[1]), self.step[0].max(self.step[1])]
    }

    /// The pairs of cells whose marks lift the ban, each with the earlier cell first.
    fn lifted(&self, context: &Context) -> BTreeSet<(Cell, Cell)> {
        let marked = |rule: &Rule| match *rule {
            Rule::Pair { cells: [a, b], relation: mark } if self.relation.yields_to(mark) => Some((a.min(b), a.max(b))),
            _ => None,
        };
        context.rules_in_force().filter_map(marked).collect()
    }

    /// ISS bans both relations of a family or neither, and only its plain marks lift the bans.
    fn iss_name(&self, context: &Context) -> Option<&'static str> {
        let (rule, has_houses) = (self.rule(), context.board.has_houses());
        let is_strict = |bans: &[Rule]| {
            let is_plain_mark = |mark: &Rule| match *mark {
                Rule::Pair { relation, .. } if self.relation.yields_to(relation) => {
                    mark.spelling(context).iss.is_some()
                }
                _ => true,
            };
            bans.contains(&rule)
                && bans.iter().all(|ban| context.rules_in_force().any(|other| other == ban))
                && context.rules_in_force().all(is_plain_mark)
        };
        match () {
            () if rule == Rule::ANTI_KNIGHT && has_houses => Some("AntiKnight"),
            () if rule == Rule::ANTI_KING && has_houses => Some("AntiKing"),
            () if is_strict(&KROPKI_BANS) => Some("StrictKropki"),
            () if is_strict(&XV_BANS) => Some("StrictXV"),
            () => (rule == Rule::NON_CONSECUTIVE && self.lifted(context).is_empty()).then_some("AntiConsecutive"),
        }
    }
}

impl Definition for Move<'_> {
    fn name(&self) -> &'static str {
        match self.rule() {
            rule if rule == Rule::ANTI_KNIGHT => "anti-knight",
            rule if rule == Rule::ANTI_KING => "anti-king",
            rule if rule == Rule::NON_CONSECUTIVE => "non-consecutive",
            _ => "move",
        }
    }

    fn title(&self) -> &'static str {
        match (self.name(), self.short_and_long(), self.relation) {
            ("move", [0, 1], Relation::NotSum(_)) => "negative XV",
            ("move", [0, 1], Relation::NotDifference(_) | Relation::NotRatio(_)) => "negative Kropki",
            ("move", ..) => "fairy chess",
            (name, ..) => name,
        }
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        Vec::new()
    }

    fn check(&self, check: &mut Check) {
        let ([short, long], board) = (self.short_and_long().map(|length| length as i8), check.board);
        // Each pair is met once, from its earlier cell. A step to the left, or a repeat, would meet it again.
        let onwards = [
            (short > 0).then_some((short, -long)),
            Some((short, long)),
            (short > 0 && short < long).then_some((long, -short)),
            (short < long).then_some((long, short)),
        ];
        let mut lifted = None;
        for from in board.grid_cells() {
            for to in onwards.into_iter().flatten().filter_map(|(down, right)| board.step(from, down, right)) {
                let is_broken = check.value(from).zip(check.value(to)).is_some_and(|(a, b)| !self.relation.holds(a, b));
                if is_broken && !lifted.get_or_insert_with(|| self.lifted(check.context)).contains(&(from, to)) {
                    check.fail(&[from, to]);
                }
            }
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (relation, board, side) = (*self.relation, context.board, context.board.side());
        let (Ok(first), Ok(second)) = (i8::try_from(self.step[0]), i8::try_from(self.step[1])) else {
            return Err("the step is longer than any grid".to_owned());
        };
        if *self.step == [0, 0] {
            return Err("the step goes nowhere".to_owned());
        }
        if relation == Relation::Less {
            return Err("`less` cannot hold both ways between two cells".to_owned());
        }
        context.spend(side * side)?;
        let steps = [(first, second), (first, -second), (second, first), (second, -first)];
        let pairs_from = |from: Cell| {
            let reached = steps.into_iter().filter_map(move |(down, right)| board.step(from, down, right));
            reached.map(move |to| (from.min(to), from.max(to)))
        };
        let pairs: BTreeSet<_> = board.grid_cells().flat_map(pairs_from).collect();
        context.related(pairs.difference(&self.lifted(context)).map(|(a, b)| (a.index(side), b.index(side))), relation)
    }

    fn explanation(&self, _: &Board) -> String {
        self.statement()
    }

    fn statement(&self) -> String {
        let cells = match self.short_and_long() {
            [0, 1] => "Cells that share an edge".to_owned(),
            [1, 1] => "Cells that touch at a corner".to_owned(),
            [1, 2] => "Cells a knight's move apart".to_owned(),
            [short, long] => format!("Cells {short} and {long} steps apart"),
        };
        match self.relation {
            Relation::Different => format!("{cells} differ."),
            Relation::NotDifference(gap) => format!("{cells} do not differ by {gap}, unless a dot joins them."),
            Relation::NotRatio(factor) => format!("{cells} are not in the ratio {factor}, unless a dot joins them."),
            Relation::NotSum(total) => format!("{cells} do not add up to {total}, unless marked."),
            other => format!("{cells} have the {other}."),
        }
    }

    /// It holds everywhere, so setters state it only in words.
    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        Vec::new()
    }

    /// A negative constraint may stand for more bans than the puzzle has, which the writer finds when it reads back.
    fn spelling(&self, context: &Context) -> Spelling {
        let iss = self.iss_name(context).and_then(|name| IssItem::new(name).unless_nested(context));
        Spelling::fpuzzles([match (self.short_and_long(), self.relation) {
            ([1, 2], Relation::Different) => FpuzzlesEntry::Switch("antiknight"),
            ([1, 1], Relation::Different) => FpuzzlesEntry::Switch("antiking"),
            ([0, 1], Relation::NotDifference(1)) => FpuzzlesEntry::Switch("nonconsecutive"),
            ([0, 1], Relation::NotRatio(_)) => FpuzzlesEntry::Item("negative", "ratio".into()),
            ([0, 1], Relation::NotSum(5 | 10)) => FpuzzlesEntry::Item("negative", "xv".into()),
            _ => return Spelling::NONE,
        }])
        .and_iss(iss)
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.rule()]
    }
}
