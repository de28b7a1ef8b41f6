//! Ways to explain an inference that several propagators share.

pub(super) mod hall_set;
pub(super) mod sum_bounds;
