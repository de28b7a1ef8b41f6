//! Questions put to records: their columns, filters, statistics and paired tests.

pub(super) mod column;
pub(super) mod filter;
pub(super) mod options;
pub(super) mod pairing;
pub(super) mod runs;
pub(super) mod selection;
pub(super) mod significance;
pub(super) mod statistics;
