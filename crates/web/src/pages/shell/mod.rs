//! What all pages share: access, forms, languages, the frame and the static files.

mod access;
mod assets;
mod field;
mod form;
mod guard;
mod language;
mod messages;
mod nav;
mod page;
pub mod typed;
mod window;

pub use access::{Editor, Keeper, Operator, Owner, Reader, Viewer, Visitor};
pub use assets::asset;
pub use field::Field;
pub use form::Form;
pub use guard::{guard, protect};
pub use language::{Language, Text};
pub use page::{Area, Page, PageResult, local, redirect, set_cookie};
pub use window::{Wanted, Window};
