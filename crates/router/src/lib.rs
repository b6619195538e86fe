//! Text in, decision out.
