//! Runs one tool.
