//! Global modularity: every 2x2 block holds each remainder on division by 3.

use super::global_entropy::{check_blocks, lower_blocks};
use super::kit::prelude::*;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("GlobalMod", |_| Ok(vec![GlobalModular::new().into()]))],
    samplers: &[],
    examples: &[Rule::GlobalModular(GlobalModular::new())],
};

rule_struct! {
    /// Every 2x2 block of the grid holds a value with each remainder on division by 3.
    GlobalModular {}
}

impl Definition for GlobalModular {
    whole_grid!("global modular");

    fn check(&self, check: &mut Check) {
        check_blocks(check, &|value| value % 3);
    }

    fn lower(&self, context: &Context) -> Lowered {
        lower_blocks(context, &|value| value % 3)
    }

    fn explanation(&self, _: &Board) -> String {
        "Every 2x2 block holds a value with each remainder on division by 3.".to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("GlobalMod").unless_nested(context).filter(|_| context.value_count() == 9))
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
