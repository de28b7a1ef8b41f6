//! The compression of a PDF's streams.

use std::io::Write;

use flate2::write::ZlibEncoder;

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory takes any bytes")
}
