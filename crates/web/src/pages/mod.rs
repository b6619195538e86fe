//! The pages: a file for each, beside its template in `web/templates`.
//!
//! As in the API, a handler's first argument proves access, and the work is another crate's.
//! [`shell`] holds what all pages share. `settings/keys.rs` is a short one to start from.

mod account;
mod audit;
mod chat;
mod documents;
mod gate;
mod learning;
mod member_errors;
mod members;
mod operator;
mod settings;
mod shell;
mod themes;
mod usage;

use actix_web::{
    HttpResponse,
    middleware::from_fn,
    web::{self, ServiceConfig, get},
};

pub use operator::{Setting, SettingSource};
pub(crate) use shell::Text;
use shell::*;

use crate::ApiError;

/// Paths here are relative to `/admin`.
fn admin(config: &mut ServiceConfig) {
    learning::routes(config);
    usage::admin_routes(config);
    documents::routes(config);
    settings::routes(config);
    config.route("/themes/{theme}/chat", get().to(chat::open));
    themes::routes(config);
}

/// Paths here are relative to `/operator`.
fn operator(config: &mut ServiceConfig) {
    usage::operator_routes(config);
    operator::routes(config);
}

pub(crate) fn mount(config: &mut ServiceConfig) {
    for (area, routes) in [
        (Area::Admin, admin as fn(&mut ServiceConfig)),
        (Area::Operator, operator),
    ] {
        let missing = async || HttpResponse::from_error(ApiError::not_found("no such page"));
        let pages = web::scope(area.home())
            .configure(routes)
            .configure(gate::routes)
            .configure(account::routes)
            .default_service(web::to(missing));
        config.service(pages.wrap(from_fn(guard)));
    }
    config
        .route("/", get().to(async || redirect(Area::Admin.home())))
        .configure(chat::routes)
        .route("/static/{name:.+}", get().to(asset));
}
