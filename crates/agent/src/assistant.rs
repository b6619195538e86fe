//! The entry points that every interface shares.

use std::{pin::pin, sync::Arc};

use chrono::Utc;
use turnout_auth::Auth;
use turnout_db::{Db, TenantId};
use turnout_knowledge::Knowledge;
use turnout_ledger::{Entry, Erased, Ledger, LedgerError, Limits};
use turnout_router::{Decision, Options, Outcome};
use turnout_theme::{Snapshot, ThemeError, Themes};
use uuid::Uuid;

use crate::{
    AgentError, Call, Caller, Events, Failure, Providers, Question, Reply, Resources, Routed,
    TenantHost, TenantReach, WriteSummary,
    cache::AnswerCache,
    calls,
    catalog::Catalogs,
    confirmation,
    meter::Meter,
    run::Run,
    store::{evictions::Evictions, writes},
    way,
};

/// All that answering draws on.
pub struct Services {
    pub db: Db,
    pub auth: Auth,
    pub themes: Themes,
    pub knowledge: Knowledge,
    pub ledger: Ledger,
    pub limits: Limits,
    pub resources: Resources,
    pub providers: Providers,
}

/// Answers requests for every tenant. Cheap to clone.
#[derive(Clone)]
pub struct Assistant(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    services: Services,
    pub answers: AnswerCache,
    pub evictions: Evictions,
    pub catalogs: Catalogs,
}

impl Assistant {
    /// Cached answers take at most `cache_bytes`.
    pub fn new(services: Services, cache_bytes: u64) -> Self {
        Self(Arc::new(Shared {
            answers: AnswerCache::new(cache_bytes),
            evictions: Evictions::new(&services.db),
            catalogs: Catalogs::default(),
            services,
        }))
    }

    pub(crate) fn services(&self) -> &Services {
        &self.0.services
    }

    pub fn providers(&self) -> &Providers {
        &self.services().providers
    }

    /// The front door's decision. Nothing runs.
    pub async fn route(
        &self,
        caller: Caller,
        theme: &str,
        question: Question,
    ) -> Result<Routed, AgentError> {
        question.check()?;
        let run = self
            .start(caller, theme, &question.text, Events::default())
            .await?;
        let options = Options {
            explain: question.explain,
            ..Options::at(Utc::now())
        };
        let decision = run.theme.route(&question.text, &options).await;
        run.announce(&decision);
        run.meter.entry().status = "routed".into();
        Ok(run.routed(decision))
    }

    /// Answers by the cheapest means. Dropping the future cancels a model call, but not a write.
    pub async fn ask(
        &self,
        caller: Caller,
        theme: &str,
        question: Question,
        events: Events,
    ) -> Result<Reply, Failure> {
        question.check()?;
        let run = self.start(caller, theme, &question.text, events).await?;
        // Pinned here, so that this large future is not copied at each call below.
        run.conclude(pin!(way::follow(&run, question))).await
    }

    /// Runs a tool that the caller names. Naming it is the confirmation.
    pub async fn call(&self, caller: Caller, theme: &str, call: Call) -> Result<Reply, Failure> {
        let run = self.start(caller, theme, "", Events::default()).await?;
        run.conclude(async {
            let outcome = Outcome::Match {
                tool: call.tool.clone(),
                arguments: call.arguments.clone(),
            };
            let decision = Decision {
                outcome,
                stage: None,
                matched: None,
                best: None,
                explanation: None,
            };
            run.announce(&decision);
            let (tool, call) = calls::check(&run, call)?;
            Ok((
                decision,
                calls::run(&run, tool, &call).await?.into_answer(&run),
            ))
        })
        .await
    }

    /// Runs the call that the reply to `request_id` asked about.
    pub async fn confirm(&self, mut caller: Caller, request_id: Uuid) -> Result<Reply, Failure> {
        let write =
            writes::asked_by(&self.services().db, caller.principal.tenant, request_id).await?;
        // An API key may act for any user, so one that names none may confirm for any.
        let is_theirs = |write: &writes::Write| {
            caller.principal.may_use(&write.theme)
                && (caller.user.is_none() || caller.user == write.end_user)
        };
        let write = write
            .filter(is_theirs)
            .ok_or(AgentError::NothingToConfirm)?;
        caller.user.clone_from(&write.end_user);
        let run = self
            .start(caller, &write.theme, "", Events::default())
            .await?;
        run.conclude(confirmation::confirm_by_id(&run, write)).await
    }

    /// The `write` calls that a request made or asked about, and where each stands.
    pub async fn writes(
        &self,
        tenant: TenantId,
        request_id: Uuid,
    ) -> Result<Vec<WriteSummary>, AgentError> {
        writes::summaries(&self.services().db, tenant, request_id).await
    }

    /// Stops every replica from reusing the theme's cached answers to `text`, or else all of them.
    pub async fn forget(
        &self,
        tenant: TenantId,
        theme: &str,
        text: Option<&str>,
    ) -> Result<(), AgentError> {
        let theme = self.services().themes.live(tenant, theme).await?;
        self.0.evictions.evict(tenant, theme.id, text).await
    }

    /// Erases all that is kept of an end user. Cached answers do not say who asked, so all go.
    pub async fn erase_user(&self, tenant: TenantId, user: &str) -> Result<Erased, LedgerError> {
        let erased = self.services().ledger.erase_user(tenant, user).await?;
        self.0.evictions.evict_all(tenant).await?;
        Ok(erased)
    }

    /// The tenant's secrets, connections and documents, for a tool of `theme` to run against.
    pub fn host(&self, tenant: TenantId, theme: Arc<Snapshot>) -> TenantHost {
        TenantHost {
            reach: self.reach(tenant),
            knowledge: self.services().knowledge.clone(),
            theme,
        }
    }

    /// The tenant's ways to other systems.
    pub fn reach(&self, tenant: TenantId) -> TenantReach {
        self.services().resources.of(tenant)
    }

    async fn start(
        &self,
        caller: Caller,
        theme: &str,
        text: &str,
        events: Events,
    ) -> Result<Run<'_>, AgentError> {
        let (services, tenant) = (self.services(), caller.principal.tenant);
        if !caller.principal.may_use(theme) {
            return Err(ThemeError::NotFound.into());
        }
        services
            .limits
            .admit(&caller.principal, caller.user.as_deref())
            .await?;
        let snapshot = services.themes.live(tenant, theme).await?;
        let entry = Entry {
            request_id: caller.request_id,
            at: Utc::now(),
            theme: theme.to_owned(),
            version: snapshot.version,
            interface: caller.interface.as_str().into(),
            user: caller.user.clone(),
            text: text.to_owned(),
            ..Entry::default()
        };
        let meter = Meter::start(services.ledger.reserve().await?, tenant, entry);
        Ok(Run::new(self, caller, snapshot, meter, events))
    }
}
