//! Who is calling, and what they may do.

use std::sync::Arc;

use sea_orm::{DeriveActiveEnum, EnumIter};
use serde::{Deserialize, Serialize};
use turnout_db::TenantId;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{AuthError, error::check_label};

const MOST_THEMES: usize = 100;

/// Who holds a credential.
#[derive(Debug, Clone)]
pub enum Bearer {
    /// Manages tenants, and sees nothing inside them.
    Operator,
    Tenant(Principal),
}

/// A caller inside a tenant. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Principal {
    pub tenant: TenantId,
    pub role: Role,
    /// The API key that was shown, or that made the token.
    pub key: Uuid,
    /// The end user that a token stands for. An API key has none.
    pub user: Option<Arc<str>>,
    pub themes: ThemeScope,
}

impl Principal {
    pub fn is_admin(&self) -> bool {
        self.role == Role::Admin
    }

    pub fn may_use(&self, theme: &str) -> bool {
        self.themes.contains(theme)
    }

    /// Guards what all of a tenant's themes share, such as secrets and providers.
    pub fn require_all_themes(&self) -> Result<(), AuthError> {
        match self.themes.names() {
            None => Ok(()),
            Some(_) => Err(AuthError::Forbidden(
                "this concerns every theme, and this key is limited to some",
            )),
        }
    }

    /// The end user of a request: a token's own, or the one whom an API key `named`.
    pub fn acting_for<'a>(&'a self, named: Option<&'a str>) -> Result<Option<&'a str>, AuthError> {
        match (self.user.as_deref(), named) {
            (Some(own), Some(named)) if own != named => {
                Err(AuthError::Forbidden("a token acts only for its own user"))
            }
            (None, Some(named)) => check_user(named).map(|()| Some(named)),
            (own, _) => Ok(own),
        }
    }
}

/// Refuses what cannot be an end user's id.
pub fn check_user(user: &str) -> Result<(), AuthError> {
    check_label("user", user)
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumIter, DeriveActiveEnum, ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[sea_orm(rs_type = "String", db_type = "Text")]
pub enum Role {
    #[sea_orm(string_value = "user")]
    User,
    /// May also do all that a user may.
    #[sea_orm(string_value = "admin")]
    Admin,
}

/// The themes that a credential reaches. The default is all of them, present and future.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ThemeScope(Option<Arc<[String]>>);

impl ThemeScope {
    /// `None` stands for every theme.
    pub fn names(&self) -> Option<&[String]> {
        self.0.as_deref()
    }

    pub fn contains(&self, theme: &str) -> bool {
        self.names()
            .is_none_or(|names| names.iter().any(|name| name == theme))
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        match other.names() {
            Some(names) => names.iter().all(|name| self.contains(name)),
            None => self.0.is_none(),
        }
    }

    /// The scope of a credential made by this one: what was `asked`, or else the same.
    pub(crate) fn delegate(&self, asked: Self) -> Result<Self, AuthError> {
        let Some(names) = asked.names() else {
            return Ok(self.clone());
        };
        if !(1..=MOST_THEMES).contains(&names.len()) {
            return Err(AuthError::Invalid(format!(
                "`themes` must list 1 to {MOST_THEMES} themes; leave it out for no limit"
            )));
        }
        names
            .iter()
            .try_for_each(|name| check_label("themes", name))?;
        if !self.covers(&asked) {
            return Err(AuthError::Forbidden(
                "this key cannot grant a theme that it does not have",
            ));
        }
        Ok(asked)
    }
}

impl From<Option<Vec<String>>> for ThemeScope {
    fn from(names: Option<Vec<String>>) -> Self {
        Self(names.map(Into::into))
    }
}
