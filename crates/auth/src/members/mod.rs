//! The people who sign in to the console: a tenant's members, and the operators.
//!
//! One address may be a member of several tenants, with a password for each. A shared account
//! would let the owner of one tenant reset their way into another.

mod links;
mod password;
mod sessions;
#[cfg(test)]
mod tests;
mod tickets;

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, DeriveActiveEnum, EnumIter, FromQueryResult};
use serde::Deserialize;
use turnout_db::{Db, DbError, TenantId, TenantTx, sql};
use uuid::Uuid;

pub use password::{Password, SHORTEST_PASSWORD};
pub(crate) use sessions::Candidate;
pub use sessions::{Session, SignIn, form_token};
use tickets::Purpose;

use crate::AuthError;

/// Whose console a person signs in to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Realm {
    Operators,
    Tenant(TenantId),
}

impl Realm {
    /// Operators' rows lie under the nil id, so one set of queries serves both kinds.
    pub(crate) fn id(self) -> TenantId {
        match self {
            Self::Operators => TenantId(Uuid::nil()),
            Self::Tenant(id) => id,
        }
    }

    fn of(id: TenantId) -> Self {
        if id.0.is_nil() {
            Self::Operators
        } else {
            Self::Tenant(id)
        }
    }
}

/// Each role may do all that the ones before it may. Operators are all owners.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    EnumIter,
    DeriveActiveEnum,
    utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[sea_orm(rs_type = "String", db_type = "Text")]
pub enum MemberRole {
    /// Reads everything but secrets.
    #[sea_orm(string_value = "viewer")]
    Viewer,
    /// Changes themes and documents.
    #[sea_orm(string_value = "editor")]
    Editor,
    /// Changes the settings: members, keys, secrets and providers.
    #[sea_orm(string_value = "owner")]
    Owner,
}

impl std::fmt::Display for MemberRole {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&sea_orm::ActiveEnum::to_value(self))
    }
}

#[derive(Debug, Clone, FromQueryResult)]
pub struct Member {
    pub id: Uuid,
    pub email: String,
    pub role: MemberRole,
    /// `None` until the invitation is accepted.
    pub signed_in_at: Option<DateTime<Utc>>,
}

/// Typed, so that pages can word each refusal in the reader's language.
#[derive(Debug, thiserror::Error)]
pub enum MemberError {
    #[error("this is not an email address")]
    BadEmail,
    #[error("this address is already a member")]
    AlreadyMember,
    #[error("a password has at least {SHORTEST_PASSWORD} characters")]
    ShortPassword,
    #[error("the address or the password is wrong")]
    WrongPassword,
    #[error("too many attempts to sign in")]
    Throttled,
    #[error("this link has expired, or was already used")]
    DeadLink,
    #[error("the last owner must stay")]
    LastOwner,
    #[error(transparent)]
    Other(#[from] AuthError),
}

impl From<DbError> for MemberError {
    fn from(error: DbError) -> Self {
        Self::Other(error.into())
    }
}

impl From<sea_orm::DbErr> for MemberError {
    fn from(error: sea_orm::DbErr) -> Self {
        Self::Other(error.into())
    }
}

#[derive(Clone)]
pub struct Members {
    db: Db,
}

impl Members {
    /// Needs no secret key, so that an operator's access can be restored without one.
    pub fn new(db: &Db) -> Self {
        Self { db: db.clone() }
    }

    pub async fn list(&self, realm: Realm) -> Result<Vec<Member>, AuthError> {
        let tx = self.db.tenant(realm.id()).await?;
        let query = sql("SELECT * FROM members ORDER BY email", []);
        Ok(Member::find_by_statement(query).all(&tx).await?)
    }

    /// Adds a member, and returns the token of the link where they choose a password.
    pub async fn invite(
        &self,
        realm: Realm,
        email: &str,
        role: MemberRole,
    ) -> Result<String, MemberError> {
        let tx = self.db.tenant(realm.id()).await?;
        let id = insert(&tx, &Email::parse(email)?, role).await?;
        let token = tickets::issue(&tx, Purpose::Password, Some(id)).await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn set_role(
        &self,
        realm: Realm,
        id: Uuid,
        role: MemberRole,
    ) -> Result<Member, MemberError> {
        let update = "UPDATE members SET role = $2 WHERE id = $1 RETURNING *";
        self.keeping_an_owner(realm, sql(update, [id.into(), role.into()]))
            .await
    }

    /// Also ends their sessions and links.
    pub async fn remove(&self, realm: Realm, id: Uuid) -> Result<Member, MemberError> {
        let delete = "DELETE FROM members WHERE id = $1 RETURNING *";
        self.keeping_an_owner(realm, sql(delete, [id.into()])).await
    }

    async fn keeping_an_owner(
        &self,
        realm: Realm,
        change: sea_orm::Statement,
    ) -> Result<Member, MemberError> {
        let tx = self.db.tenant(realm.id()).await?;
        let had_owner = has_owner(&tx).await?;
        let member = Member::find_by_statement(change).one(&tx).await?;
        let member = member.ok_or(AuthError::NotFound("member"))?;
        if had_owner && !has_owner(&tx).await? {
            return Err(MemberError::LastOwner);
        }
        // Replicas remember who may hold a chat token.
        tx.commit_change().await?;
        Ok(member)
    }
}

/// Whether an owner has ever signed in: an open invitation may never be accepted. Takes a lock
/// that holds the answer until the commit, so two owners cannot each remove the other.
async fn has_owner(tx: &TenantTx) -> Result<bool, sea_orm::DbErr> {
    let lock = "SELECT pg_advisory_xact_lock(hashtext('owners ' || $1::text))";
    tx.execute_raw(sql(lock, [tx.tenant().into()])).await?;
    let owners = "SELECT FROM members WHERE role = 'owner' AND signed_in_at IS NOT NULL";
    Ok(tx.query_one_raw(sql(owners, [])).await?.is_some())
}

async fn insert(tx: &TenantTx, email: &Email, role: MemberRole) -> Result<Uuid, MemberError> {
    let id = Uuid::new_v4();
    let insert = sql(
        "INSERT INTO members (tenant_id, id, email, role) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        [
            tx.tenant().into(),
            id.into(),
            email.0.as_str().into(),
            role.into(),
        ],
    );
    match tx.execute_raw(insert).await?.rows_affected() {
        0 => Err(MemberError::AlreadyMember),
        _ => Ok(id),
    }
}

/// Trimmed and in lower case. No mail is ever sent to it, so the check is loose.
struct Email(String);

impl Email {
    fn parse(typed: &str) -> Result<Self, MemberError> {
        const LONGEST: usize = 180;
        let email = typed.trim().to_lowercase();
        let part = |part: &str| {
            let stray = |c: char| c.is_whitespace() || c.is_control() || "@<>,;".contains(c);
            !part.is_empty() && !part.contains(stray)
        };
        match email.split_once('@') {
            Some((name, domain)) if part(name) && part(domain) && email.len() <= LONGEST => {
                Ok(Self(email))
            }
            _ => Err(MemberError::BadEmail),
        }
    }
}
