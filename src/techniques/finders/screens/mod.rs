//! Quick tests on [bitboards](crate::techniques::bitboards) that a costly finder would find nothing.

pub(super) mod aligned;
pub(super) mod strong_links;
pub(super) mod wings;
