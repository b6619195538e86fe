//! The operators' pages. None shows the text of a tenant's requests.

mod server;
mod tenant;
mod tenants;

use actix_web::web::{ServiceConfig, get};

pub use server::{Setting, SettingSource};

use super::{audit, members};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/health", get().to(server::health))
        .route("/settings", get().to(server::settings))
        .route("/audit", get().to(audit::show))
        .configure(tenants::routes)
        .configure(tenant::routes)
        .configure(|config| members::routes(config, ""));
}
