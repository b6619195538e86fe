//! Signing in and out.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sea_orm::{ConnectionTrait, FromQueryResult};
use secrecy::SecretString;
use turnout_db::{TenantId, TenantTx, sql};
use uuid::Uuid;

use super::{
    Email, Member, MemberError, Members, Password, Realm, password,
    tickets::{self, Purpose},
};
use crate::{AuthError, Principal, Role, ThemeScope, across_tenants, hash};

/// A member, as proved by a session or a link.
#[derive(Debug, Clone)]
pub struct Session {
    pub realm: Realm,
    pub member: Member,
}

impl Session {
    /// What an admin key would be. Pages check the member's role before they hand it over.
    pub fn principal(&self) -> Option<Principal> {
        let Realm::Tenant(tenant) = self.realm else {
            return None;
        };
        Some(Principal {
            tenant,
            role: Role::Admin,
            key: self.member.id,
            user: None,
            themes: ThemeScope::default(),
        })
    }
}

#[derive(Debug)]
pub enum SignIn {
    /// The session's token.
    Done(String),
    /// The password opens several tenants, named here.
    Choose(Vec<(TenantId, String)>),
}

#[derive(FromQueryResult)]
pub(crate) struct Candidate {
    tenant_id: TenantId,
    tenant_name: String,
    id: Uuid,
    password: String,
}

/// What a form must carry to show that it came from a page served to the holder of `cookie`.
pub fn form_token(cookie: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(hash(&format!("form {cookie}")))
}

impl Members {
    /// With no `realm`, tries each tenant that the address is a member of.
    pub async fn sign_in(
        &self,
        realm: Option<Realm>,
        email: &str,
        typed: &SecretString,
    ) -> Result<SignIn, MemberError> {
        let mut opened = self.check_password(realm, email, typed).await?;
        if opened.len() > 1 {
            let names = opened
                .into_iter()
                .map(|one| (one.tenant_id, one.tenant_name));
            return Ok(SignIn::Choose(names.collect()));
        }
        let member = opened.pop().ok_or(MemberError::WrongPassword)?;
        let tx = self.db.tenant(member.tenant_id).await?;
        // The password may have been reset while it was being checked.
        let unchanged = "SELECT FROM members WHERE id = $1 AND password = $2 FOR UPDATE";
        let unchanged = sql(unchanged, [member.id.into(), member.password.into()]);
        tx.query_one_raw(unchanged)
            .await?
            .ok_or(MemberError::WrongPassword)?;
        Ok(SignIn::Done(open(tx, member.id).await?))
    }

    pub async fn session(&self, token: &str) -> Result<Option<Session>, AuthError> {
        self.holder(Purpose::Session, token).await
    }

    pub async fn sign_out(&self, realm: Realm, token: &str) -> Result<(), AuthError> {
        let tx = self.db.tenant(realm.id()).await?;
        let delete = sql(
            "DELETE FROM tickets WHERE hash = $1",
            [tickets::stored(token)],
        );
        tx.execute_raw(delete).await?;
        Ok(tx.commit().await?)
    }

    /// Ends all of the member's sessions, and returns the token of a new one.
    pub async fn change_password(
        &self,
        session: &Session,
        current: &SecretString,
        new: &Password,
    ) -> Result<String, MemberError> {
        let Session { realm, member } = session;
        if self
            .check_password(Some(*realm), &member.email, current)
            .await?
            .is_empty()
        {
            return Err(MemberError::WrongPassword);
        }
        let tx = self.db.tenant(realm.id()).await?;
        Ok(open_with_password(tx, member.id, new).await?)
    }

    pub(super) async fn holder(
        &self,
        purpose: Purpose,
        token: &str,
    ) -> Result<Option<Session>, AuthError> {
        let Some(realm) = tickets::realm_of(token) else {
            return Ok(None);
        };
        let query = Member::find_by_statement(sql(
            "SELECT members.* FROM tickets JOIN members ON id = member_id
             WHERE hash = $1 AND purpose = $2 AND expires_at > now()",
            [tickets::stored(token), purpose.name().into()],
        ));
        let look_up = async {
            let member = query.one(&self.db.tenant(realm.id()).await?).await?;
            Ok(member.map(|member| Session { realm, member }))
        };
        self.db.for_a_stranger(look_up).await
    }

    /// The memberships that a password opens. The attempt is counted before it is made, so that
    /// many at once cannot slip past the limit.
    async fn check_password(
        &self,
        realm: Option<Realm>,
        email: &str,
        typed: &SecretString,
    ) -> Result<Vec<Candidate>, MemberError> {
        const MOST_ATTEMPTS: i32 = 10;
        let Email(email) = Email::parse(email)?;
        let counter = hash(&email);
        let look_up = async {
            if across_tenants::count_attempt(&self.db, &counter).await? > MOST_ATTEMPTS {
                return Err(MemberError::Throttled);
            }
            Ok(across_tenants::candidates(&self.db, &email, realm).await?)
        };
        let candidates = self.db.for_a_stranger(look_up).await?;
        let (tried, mut opened) = (candidates.len(), Vec::new());
        for candidate in candidates {
            if password::matches(typed, candidate.password.clone()).await? {
                opened.push(candidate);
            }
        }
        if tried == 0 {
            // An unknown address takes as long as a known one.
            password::hash(typed).await?;
        } else if opened.len() == tried {
            // Only then: a success in one tenant must not pay for a guess in another.
            across_tenants::forgive_attempt(&self.db, &counter).await?;
        }
        Ok(opened)
    }
}

/// Commits `tx` with a new session, and returns its token.
pub(super) async fn open(tx: TenantTx, member: Uuid) -> Result<String, AuthError> {
    let seen = "UPDATE members SET signed_in_at = now() WHERE id = $1";
    tx.execute_raw(sql(seen, [member.into()])).await?;
    let token = tickets::issue(&tx, Purpose::Session, Some(member)).await?;
    tx.commit().await?;
    Ok(token)
}

/// As [`open`], once the password is replaced and every other session and link has ended.
pub(super) async fn open_with_password(
    tx: TenantTx,
    member: Uuid,
    password: &Password,
) -> Result<String, AuthError> {
    let update = "UPDATE members SET password = $2 WHERE id = $1";
    tx.execute_raw(sql(update, [member.into(), password.0.as_str().into()]))
        .await?;
    tx.execute_raw(sql(
        "DELETE FROM tickets WHERE member_id = $1",
        [member.into()],
    ))
    .await?;
    open(tx, member).await
}
