//! Links that let someone in: set-up, invitations, resets, and the demo's.

use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{TenantTx, sql};
use uuid::Uuid;

use super::{
    Email, Member, MemberError, MemberRole, Members, Password, Realm, Session, has_owner, insert,
    sessions,
    tickets::{self, Purpose},
};
use crate::AuthError;

impl Members {
    /// The token of a link that makes the first operator, unless one has a password.
    pub async fn setup_link(&self) -> Result<Option<String>, AuthError> {
        let tx = self.db.tenant(Realm::Operators.id()).await?;
        if is_set_up(&tx).await? {
            return Ok(None);
        }
        let token = tickets::issue(&tx, Purpose::Setup, None).await?;
        tx.commit().await?;
        Ok(Some(token))
    }

    pub async fn may_set_up(&self, token: &str) -> Result<(), MemberError> {
        // Dropping the transaction leaves the link unused.
        self.begin_setup(token).await.map(drop)
    }

    /// Makes the first operator, and returns their session's token.
    pub async fn set_up(
        &self,
        token: &str,
        email: &str,
        password: &Password,
    ) -> Result<String, MemberError> {
        let tx = self.begin_setup(token).await?;
        let id = owner(&tx, email).await?;
        Ok(sessions::open_with_password(tx, id, password).await?)
    }

    async fn begin_setup(&self, token: &str) -> Result<TenantTx, MemberError> {
        let tx = self.db.tenant(Realm::Operators.id()).await?;
        // For its lock: each start prints a link, and two of them must not both work.
        has_owner(&tx).await?;
        tickets::redeem(&tx, Purpose::Setup, token).await?;
        if is_set_up(&tx).await? {
            return Err(MemberError::DeadLink);
        }
        Ok(tx)
    }

    /// The token of a link where a member chooses a new password. Earlier such links end.
    pub async fn reset_link(&self, realm: Realm, id: Uuid) -> Result<(Member, String), AuthError> {
        let tx = self.db.tenant(realm.id()).await?;
        let query =
            Member::find_by_statement(sql("SELECT * FROM members WHERE id = $1", [id.into()]));
        let member = query.one(&tx).await?.ok_or(AuthError::NotFound("member"))?;
        Ok((member, password_link(tx, id).await?))
    }

    /// As [`Members::reset_link`], for an address that becomes an owner if it is not one.
    pub async fn owner_link(&self, realm: Realm, email: &str) -> Result<String, MemberError> {
        let tx = self.db.tenant(realm.id()).await?;
        let id = owner(&tx, email).await?;
        Ok(password_link(tx, id).await?)
    }

    /// Whom an invitation or a reset is for.
    pub async fn invited(&self, token: &str) -> Result<Session, MemberError> {
        self.holder(Purpose::Password, token)
            .await?
            .ok_or(MemberError::DeadLink)
    }

    /// Uses up an invitation or a reset, and returns a session's token.
    pub async fn choose_password(
        &self,
        token: &str,
        password: &Password,
    ) -> Result<String, MemberError> {
        let realm = tickets::realm_of(token).ok_or(MemberError::DeadLink)?;
        let tx = self.db.tenant(realm.id()).await?;
        let id = tickets::redeem(&tx, Purpose::Password, token).await?;
        Ok(sessions::open_with_password(tx, id.ok_or(MemberError::DeadLink)?, password).await?)
    }

    /// For the demo: the token of a link that signs an owner in with no password. It works until it
    /// expires, since terminals and browsers open links ahead of their user.
    pub async fn entry_link(&self, realm: Realm, email: &str) -> Result<String, MemberError> {
        let tx = self.db.tenant(realm.id()).await?;
        let id = owner(&tx, email).await?;
        let token = tickets::issue(&tx, Purpose::Entry, Some(id)).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// Follows an entry link, and returns a session's token.
    pub async fn enter(&self, token: &str) -> Result<String, MemberError> {
        let holder = self.holder(Purpose::Entry, token).await?;
        let Session { realm, member } = holder.ok_or(MemberError::DeadLink)?;
        Ok(sessions::open(self.db.tenant(realm.id()).await?, member.id).await?)
    }
}

async fn is_set_up(tx: &TenantTx) -> Result<bool, sea_orm::DbErr> {
    let anyone = sql("SELECT FROM members WHERE password IS NOT NULL", []);
    Ok(tx.query_one_raw(anyone).await?.is_some())
}

/// Makes an address an owner, whether or not it is a member yet.
async fn owner(tx: &TenantTx, email: &str) -> Result<Uuid, MemberError> {
    let email = Email::parse(email)?;
    let promote = "UPDATE members SET role = 'owner' WHERE email = $1 RETURNING id";
    match tx
        .query_one_raw(sql(promote, [email.0.as_str().into()]))
        .await?
    {
        Some(row) => Ok(row.try_get_by_index(0)?),
        None => insert(tx, &email, MemberRole::Owner).await,
    }
}

async fn password_link(tx: TenantTx, member: Uuid) -> Result<String, AuthError> {
    let earlier = "DELETE FROM tickets WHERE member_id = $1 AND purpose = 'password'";
    tx.execute_raw(sql(earlier, [member.into()])).await?;
    let token = tickets::issue(&tx, Purpose::Password, Some(member)).await?;
    tx.commit().await?;
    Ok(token)
}
