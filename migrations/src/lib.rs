//! The database schema, as plain SQL: one file a feature, applied in order.
//!
//! It knows nothing of the code that reads the tables. Every table that holds a tenant's data has
//! a `tenant_id` in each unique and foreign key, and is passed to [`isolate`].

mod export;
mod m0001_tenants;
mod m0002_themes;
mod m0003_requests;
mod m0004_conversations;
mod m0005_documents;
mod m0006_members;
mod m0007_learning;
mod m0008_inboxes;

use sea_orm_migration::prelude::*;

pub use export::EXPORT_QUERY;

/// Applies the migrations that a database lacks.
pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            // One line a migration, oldest first.
            step("m0001_tenants", m0001_tenants::sql()),
            step("m0002_themes", m0002_themes::sql()),
            step("m0003_requests", m0003_requests::sql()),
            step("m0004_conversations", m0004_conversations::sql()),
            step("m0005_documents", m0005_documents::sql()),
            step("m0006_members", m0006_members::sql()),
            step("m0007_learning", m0007_learning::sql()),
            step("m0008_inboxes", m0008_inboxes::sql()),
        ]
    }
}

/// The tenant of the running transaction. After a commit the setting reads as `''`, not NULL.
const CURRENT_TENANT: &str = "nullif(current_setting('turnout.tenant', true), '')::uuid";

/// SQL that puts tables under row-level security, by their `tenant_id`.
///
/// Tenant transactions are granted the tables that have a policy, and no others.
fn isolate(tables: &[&str]) -> String {
    let policy = |table: &&str| isolate_by(table, "tenant_id");
    tables.iter().map(policy).collect()
}

fn isolate_by(table: &str, column: &str) -> String {
    format!(
        "ALTER TABLE {table} ENABLE ROW LEVEL SECURITY;
         CREATE POLICY own_rows ON {table} USING ({column} = {CURRENT_TENANT});"
    )
}

fn step(name: &'static str, sql: String) -> Box<dyn MigrationTrait> {
    Box::new(Step { name, sql })
}

struct Step {
    name: &'static str,
    sql: String,
}

impl MigrationName for Step {
    fn name(&self) -> &str {
        self.name
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Step {
    async fn up(&self, schema: &SchemaManager) -> Result<(), DbErr> {
        let connection = schema.get_connection();
        connection.execute_unprepared(&self.sql).await.map(drop)
    }
}
