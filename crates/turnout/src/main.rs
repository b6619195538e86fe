//! The command line, settings and wiring.

fn main() {}
