//! `serve --demo`: makes the demo's tenants from plain files, and says how to try them.
//!
//! Each step adds only what is missing, so a later start keeps the user's edits.

mod plan;

use std::fmt::Write;

use anyhow::Context;
use secrecy::ExposeSecret;
use serde_json::json;
use sqlx::{Connection, PgConnection};
use turnout_auth::{AuthError, NewKey, Realm, Role, Secret, ThemeScope};
use turnout_knowledge::{Details, Page, Quota, Upload};
use turnout_theme::{Edit, Expected, Format, Source, ThemeError};
use turnout_web::State;

use plan::{Database, DemoTenant, Plan, Request};

/// The secret that keeps the printed key, so that every start prints the same.
const KEY_SECRET: &str = "DEMO_KEY";
/// The member whom the printed links sign in.
const OWNER: &str = "demo@example.com";

/// Returns the text to print.
pub async fn set_up(state: &State, url: &str) -> anyhow::Result<String> {
    let mut guide = String::new();
    for tenant in Plan::read()?.tenants {
        let key = set_up_tenant(state, &tenant).await;
        let key =
            key.with_context(|| format!("cannot set up the demo's tenant “{}”", tenant.name))?;
        writeln!(
            guide,
            "# {}: the theme `{}`, and an admin key",
            tenant.name, tenant.theme
        )?;
        writeln!(guide, "export {}={key}", tenant.key_variable)?;
        let token = state
            .auth
            .members
            .entry_link(Realm::Tenant(tenant.id), OWNER)
            .await?;
        writeln!(guide, "# Its console: {url}/admin/enter/{token}")?;
        writeln!(
            guide,
            "# Its chat: {url}/admin/enter/{token}?next=/admin/themes/{}/chat",
            tenant.theme
        )?;
        for Request { about, call, text } in &tenant.requests {
            let body = json!({ "text": text }).to_string().replace('\'', r"'\''");
            writeln!(guide, "# {about}")?;
            writeln!(
                guide,
                "curl {url}/v1/themes/{}/{call} -H 'Authorization: Bearer {key}' \
                 -H 'Content-Type: application/json' -d '{body}'",
                tenant.theme
            )?;
        }
        guide.push('\n');
    }
    let token = state
        .auth
        .members
        .entry_link(Realm::Operators, OWNER)
        .await?;
    writeln!(
        guide,
        "# The operator's dashboard: {url}/operator/enter/{token}\n"
    )?;
    Ok(guide)
}

/// Returns the tenant's admin key.
async fn set_up_tenant(state: &State, tenant: &DemoTenant) -> anyhow::Result<String> {
    let key = admin_key(state, tenant).await?;
    if let Some(database) = &tenant.database {
        lend(state, tenant, database).await?;
    }
    let edit = Edit {
        tenant: tenant.id,
        name: &tenant.theme,
        author: "demo".into(),
        expected: Expected::Absent,
    };
    let source = Source::new(plan::file(&tenant.theme_file)?.as_bytes(), Format::Toml)?;
    match state.themes.publish(&edit, source).await {
        Ok(_) | Err(ThemeError::Stale { .. }) => {}
        Err(error) => return Err(error.into()),
    }
    if let Some(folder) = &tenant.documents_folder {
        add_documents(state, tenant, folder).await?;
    }
    Ok(key)
}

/// The key of the last start, unless the tenant is new or that key was revoked.
async fn admin_key(state: &State, tenant: &DemoTenant) -> anyhow::Result<String> {
    let auth = &state.auth;
    let key = match auth.tenants.get(tenant.id).await {
        Err(AuthError::NotFound(_)) => {
            auth.tenants
                .create(tenant.id, &tenant.name)
                .await?
                .admin_key
        }
        found => {
            found?;
            if let Some(secret) = auth.secrets.get(tenant.id, KEY_SECRET).await? {
                let key = secret.value.expose_secret();
                if !matches!(auth.identify(key).await, Err(AuthError::BadCredential)) {
                    return Ok(key.to_owned());
                }
            }
            let new = NewKey {
                name: "Demo".into(),
                role: Role::Admin,
                themes: ThemeScope::default(),
            };
            auth.keys
                .create(tenant.id, &ThemeScope::default(), new)
                .await?
                .key
        }
    };
    let secret = Secret {
        value: key.as_str().into(),
        host: None,
    };
    auth.secrets.put(tenant.id, KEY_SECRET, secret).await?;
    Ok(key)
}

/// Makes the tenant's database, and fills it if it has no table yet.
async fn lend(state: &State, tenant: &DemoTenant, database: &Database) -> anyhow::Result<()> {
    let url = state.db.side_database(&database.connection).await.context(
        "the demo makes a database and a role, so it needs the rights CREATEDB and CREATEROLE",
    )?;
    let mut connection = PgConnection::connect(&url).await?;
    let has_tables = "SELECT EXISTS (SELECT FROM pg_tables WHERE tableowner = current_user)";
    if !sqlx::query_scalar::<_, bool>(has_tables)
        .fetch_one(&mut connection)
        .await?
    {
        // Statements sent together are one transaction, so a crash leaves no half-filled database.
        sqlx::raw_sql(plan::file(&database.sql_file)?)
            .execute(&mut connection)
            .await?;
    }
    connection.close().await?;
    let tenants = &state.auth.tenants;
    Ok(tenants
        .lend_connection(tenant.id, &database.connection, &url.into())
        .await?)
}

/// Queues a folder's pages, if the theme has no document yet.
async fn add_documents(state: &State, tenant: &DemoTenant, folder: &str) -> anyhow::Result<()> {
    let theme = state.themes.live(tenant.id, &tenant.theme).await?;
    let library = theme.library();
    if state
        .knowledge
        .list(&library, &Page::default())
        .await?
        .total
        > 0
    {
        return Ok(());
    }
    for (name, text) in plan::files_in(folder) {
        let upload = Upload {
            format: turnout_knowledge::Format::Markdown,
            content: text.into(),
            details: Details {
                title: text
                    .lines()
                    .find_map(|line| line.strip_prefix("# "))
                    .map(String::from),
                source: Some(format!("{folder}/{name}")),
                ..Details::default()
            },
        };
        state
            .knowledge
            .put(&library, name, upload, Quota::default())
            .await?;
    }
    Ok(())
}
