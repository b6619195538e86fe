//! A request's whole way, with a scripted model.

mod agents;
mod cache;
mod confirmation;
mod conversations;
mod faults;
mod front_door;
mod openai;
mod providers;
mod streaming;
