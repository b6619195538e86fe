//! The request log and usage totals.
