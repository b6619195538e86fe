//! Documents, passages and search.
