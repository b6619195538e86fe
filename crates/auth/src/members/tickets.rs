//! The tokens behind sessions and links. Like a key, each spells its realm before its random part,
//! and is stored as a hash.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sea_orm::ConnectionTrait;
use turnout_db::{TenantId, TenantTx, sql};
use uuid::Uuid;

use super::{MemberError, Realm};
use crate::{AuthError, hash, vault::random};

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Session,
    /// Chooses a password: an invitation or a reset.
    Password,
    /// Signs in with no password.
    Entry,
    /// Makes the first operator.
    Setup,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Session => "session",
            Self::Password => "password",
            Self::Entry => "entry",
            Self::Setup => "setup",
        }
    }

    fn days(self) -> i32 {
        match self {
            Self::Session => 14,
            Self::Password | Self::Entry | Self::Setup => 3,
        }
    }
}

pub(super) async fn issue(
    tx: &TenantTx,
    purpose: Purpose,
    member: Option<Uuid>,
) -> Result<String, AuthError> {
    let bytes = [&tx.tenant().0.into_bytes()[..], &random::<32>()?].concat();
    let token = BASE64_URL_SAFE_NO_PAD.encode(bytes);
    tx.execute_raw(sql(
        "WITH swept AS (DELETE FROM tickets WHERE expires_at < now())
         INSERT INTO tickets VALUES ($1, $2, $3, $4, now() + make_interval(days => $5))",
        [
            tx.tenant().into(),
            stored(&token),
            purpose.name().into(),
            member.into(),
            purpose.days().into(),
        ],
    ))
    .await?;
    Ok(token)
}

/// Uses a ticket up, and returns its member.
pub(super) async fn redeem(
    tx: &TenantTx,
    purpose: Purpose,
    token: &str,
) -> Result<Option<Uuid>, MemberError> {
    let delete = sql(
        "DELETE FROM tickets WHERE hash = $1 AND purpose = $2 AND expires_at > now() RETURNING member_id",
        [stored(token), purpose.name().into()],
    );
    let row = tx
        .query_one_raw(delete)
        .await?
        .ok_or(MemberError::DeadLink)?;
    Ok(row.try_get_by_index(0)?)
}

pub(super) fn realm_of(token: &str) -> Option<Realm> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(token).ok()?;
    let (id, random) = bytes.split_first_chunk()?;
    (random.len() == 32).then(|| Realm::of(TenantId(Uuid::from_bytes(*id))))
}

pub(super) fn stored(token: &str) -> sea_orm::Value {
    hash(token).as_ref().into()
}
