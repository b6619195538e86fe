//! A tenant's settings. Every member sees them, and owners change them.

mod keys;

use actix_web::web::{ServiceConfig, get};

use super::{audit, redirect};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route(
            "/settings",
            get().to(async || redirect("/admin/settings/keys")),
        )
        .route("/settings/audit", get().to(audit::of_tenant))
        .configure(keys::routes);
}
