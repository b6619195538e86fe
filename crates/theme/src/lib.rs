//! The theme document and its versions.
