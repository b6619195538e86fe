//! A tenant's settings. Every member sees them, and owners change them.

mod access;
mod keys;
mod providers;
mod secrets;

use actix_web::web::{ServiceConfig, get};

use super::{audit, members, redirect};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route(
            "/settings",
            get().to(async || redirect("/admin/settings/providers")),
        )
        .route("/settings/audit", get().to(audit::show))
        .configure(access::routes)
        .configure(keys::routes)
        .configure(providers::routes)
        .configure(secrets::routes)
        .configure(|config| members::routes(config, "/settings"));
}
