//! What every rule must say about itself. Nothing that it needs has a default, so nothing can be left out unnoticed.

use super::foreign::{Alias, Spelling};
use super::prelude::Lowered;
use super::{Check, Context, Glyph, Motion, Sampler};
use crate::constraint::Constraint;
use crate::model::{Board, Cell, ModelError};
use crate::rules::{KINDS, Rule};

/// One rule. Only `name` and `lower` meet rules that do not fit the board: the others follow a successful lowering.
pub(in crate::rules) trait Definition {
    /// The name that players know it by.
    fn name(&self) -> &'static str;

    /// What a heading calls it, where `name` is a term of our formats that players would not know.
    fn title(&self) -> &'static str {
        self.name()
    }

    /// The cells that its mark covers. A rule for the whole grid has none.
    fn cells(&self, board: &Board) -> Vec<Cell>;

    /// Its predicate. Write it from the rule's meaning and not from `lower`, so that each can catch the other's faults.
    fn check(&self, check: &mut Check);

    /// The constraints that say it to a solver, or what is wrong with it.
    fn lower(&self, context: &Context) -> Lowered;

    /// What a player must know of rules like it, in a sentence.
    fn explanation(&self, board: &Board) -> String;

    /// This very rule with its cells, in a phrase.
    fn statement(&self) -> String;

    /// How it is drawn.
    fn glyphs(&self, board: &Board) -> Vec<Glyph>;

    /// How other programs' formats write it.
    fn spelling(&self, context: &Context) -> Spelling;

    /// The rules that say the same of the moved cells. `board` is as it was before.
    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule>;

    /// For a line: the same rule with a little taken off an end, in each way that leaves a line of its kind.
    fn shorter(&self) -> Vec<Rule> {
        Vec::new()
    }
}

/// Where rules of one kind come from. Each rule's file has one, as `KIND`.
pub(in crate::rules) struct Kind {
    /// The names by which readers of other formats find it.
    pub aliases: &'static [Alias],
    /// Each draws marks that fit a full grid, for variants that require the rule of its name.
    pub samplers: &'static [(&'static str, Sampler)],
    /// Rules for the tests that no sampler draws, such as those for the whole grid.
    #[cfg_attr(not(test), expect(dead_code))]
    pub examples: &'static [Rule],
}

/// Declares a rule's public struct, whose fields are its keys in JSON. `new` takes the fields in braces. Each that is
/// `optional`, and each of the `flags`, has a method of the name after its arrow.
macro_rules! rule_struct {
    (
        $(#[$note:meta])* $name:ident { $($(#[$field_note:meta])* $field:ident: $type:ty,)* }
        $(optional { $($(#[$option_note:meta])* $option:ident: $option_type:ty => $with:ident,)+ })?
        $(flags { $($(#[$flag_note:meta])* $flag:ident => $raise:ident,)+ })?
    ) => {
        $(#[$note])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_note])* pub $field: $type,)*
            $($(
                $(#[$option_note])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $option: Option<$option_type>,
            )+)?
            $($(
                $(#[$flag_note])*
                #[serde(default, skip_serializing_if = "std::ops::Not::not")]
                pub $flag: bool,
            )+)?
        }

        impl $name {
            /// The rule with the fields that it needs, and no others set.
            #[allow(clippy::new_without_default, reason = "a later release may give the rule a field")]
            pub const fn new($($field: $type),*) -> Self {
                Self { $($field,)* $($($option: None,)+)? $($($flag: false,)+)? }
            }

            $($(
                #[doc = concat!("The same rule, with this `", stringify!($option), "`.")]
                pub fn $with(mut self, $option: $option_type) -> Self {
                    self.$option = Some($option);
                    self
                }
            )+)?

            $($(
                #[doc = concat!("The same rule, with `", stringify!($flag), "` set.")]
                pub fn $raise(mut self) -> Self {
                    self.$flag = true;
                    self
                }
            )+)?
        }
    };
}
pub(in crate::rules) use rule_struct;

/// `name`, `cells` and `moved`, for a rule whose field `cells` has all its cells.
macro_rules! listed_cells {
    ($name:expr) => {
        fn name(&self) -> &'static str {
            $name
        }

        fn cells(&self, _: &Board) -> Vec<Cell> {
            self.cells.clone()
        }

        fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
            let mut moved = self.clone();
            moved.cells = motion.cells(&self.cells);
            vec![moved.into()]
        }
    };
}
pub(in crate::rules) use listed_cells;

/// `title`, for a general rule, whose meaning is the setter's own.
macro_rules! general_rule {
    () => {
        fn title(&self) -> &'static str {
            "custom"
        }
    };
}
pub(in crate::rules) use general_rule;

/// `name`, `cells`, `statement` and `glyphs`, for a rule that holds everywhere, which setters state only in words.
macro_rules! whole_grid {
    ($name:expr) => {
        fn name(&self) -> &'static str {
            $name
        }

        fn cells(&self, _: &Board) -> Vec<Cell> {
            Vec::new()
        }

        fn statement(&self) -> String {
            $name.to_owned()
        }

        fn glyphs(&self, _: &Board) -> Vec<Glyph> {
            Vec::new()
        }
    };
}
pub(in crate::rules) use whole_grid;

impl Rule {
    /// The name that players know the rule by.
    pub fn name(&self) -> &'static str {
        self.with_definition(|rule| rule.name())
    }

    pub(crate) fn title(&self) -> &'static str {
        self.with_definition(|rule| rule.title())
    }

    pub(crate) fn cells(&self, board: &Board) -> Vec<Cell> {
        self.with_definition(|rule| rule.cells(board))
    }

    pub(crate) fn check(&self, check: &mut Check) {
        self.with_definition(|rule| rule.check(check));
    }

    pub(crate) fn lower(&self, context: &Context) -> Result<Vec<Constraint>, ModelError> {
        self.with_definition(|rule| rule.lower(context))
            .map_err(|problem| ModelError::Rule { rule: self.name(), problem })
    }

    pub(crate) fn explanation(&self, board: &Board) -> String {
        self.with_definition(|rule| rule.explanation(board))
    }

    /// Its explanation, unless that only points to its statement.
    pub(crate) fn own_explanation(&self, board: &Board) -> Option<String> {
        Some(self.explanation(board)).filter(|text| text != super::wording::FOOTNOTES)
    }

    /// This very rule with its cells, in a phrase.
    pub fn statement(&self) -> String {
        self.with_definition(|rule| rule.statement())
    }

    pub(crate) fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        self.with_definition(|rule| rule.glyphs(board))
    }

    pub(crate) fn spelling(&self, context: &Context) -> Spelling {
        self.with_definition(|rule| rule.spelling(context))
    }

    pub(crate) fn moved(&self, motion: Motion, board: &Board) -> Vec<Self> {
        self.with_definition(|rule| rule.moved(motion, board))
    }

    pub(crate) fn shorter(&self) -> Vec<Self> {
        self.with_definition(|rule| rule.shorter())
    }

    /// The names of all rules in other formats.
    pub(crate) fn aliases() -> impl Iterator<Item = &'static Alias> {
        KINDS.iter().flat_map(|(_, kind)| kind.aliases)
    }

    /// The sampler for rules of this name.
    pub(crate) fn sampler(name: &str) -> Option<Sampler> {
        let mut samplers = KINDS.iter().flat_map(|(_, kind)| kind.samplers);
        samplers.find(|(known, _)| *known == name).map(|&(_, sampler)| sampler)
    }
}
