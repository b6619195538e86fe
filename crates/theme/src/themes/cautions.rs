//! Warnings that depend on the tenant as it is now, and not on the theme's text alone.

use std::pin::Pin;
use std::sync::Arc;

use turnout_router::{Place, Problem, did_you_mean};

use super::Themes;
use crate::Snapshot;

/// Gives the names of a tenant's own model providers, if they can be read.
pub type ProviderNames = Arc<
    dyn Fn(turnout_db::TenantId) -> Pin<Box<dyn Future<Output = Option<Vec<String>>> + Send>>
        + Send
        + Sync,
>;

impl Themes {
    /// Lets a publish warn of a provider that the tenant does not have.
    pub fn naming_providers(self, names: ProviderNames) -> Self {
        self.0.provider_names.get_or_init(|| names);
        self
    }

    /// What would go wrong if `snapshot` went live under that name now.
    pub async fn cautions(&self, name: &str, snapshot: &Snapshot) -> Vec<Problem> {
        let mut warnings = self.unknown_providers(snapshot).await;
        if let Some(reaches) = self.0.reaches.get() {
            let reach = reaches(snapshot.tenant);
            warnings.extend(snapshot.toolbox.obstacles(&*reach).await);
        }
        if snapshot.document.tools.is_empty()
            && snapshot.document.mcp_servers.is_empty()
            && let Ok(live) = self.live(snapshot.tenant, name).await
            && !live.document.tools.is_empty()
        {
            let message = format!(
                "this theme has no tools, and replaces version {}, which has {}: a publish replaces the whole theme",
                live.version,
                live.document.tools.len()
            );
            warnings.push(Problem::warning(Place::new("tools"), message));
        }
        warnings
    }

    async fn unknown_providers(&self, snapshot: &Snapshot) -> Vec<Problem> {
        let document = &snapshot.document;
        let fields = [
            ("provider", Some(&document.provider)),
            ("classifier_provider", document.classifier_provider.as_ref()),
            ("fallback_provider", document.fallback_provider.as_ref()),
        ];
        // A theme may well run with no model at all.
        let named: Vec<_> = fields
            .into_iter()
            .filter_map(|(field, name)| Some((field, name.filter(|name| *name != "default")?)))
            .collect();
        let known = match self.0.provider_names.get() {
            Some(names) if !named.is_empty() => names(snapshot.tenant).await,
            _ => None,
        };
        let Some(known) = known else {
            return Vec::new();
        };
        let unknown = named.into_iter().filter(|(_, name)| !known.contains(name));
        unknown
            .map(|(field, name)| {
                let hint = did_you_mean(name, known.iter().map(String::as_str));
                Problem::warning(
                    Place::new(field),
                    format!("there is no provider named `{name}`{hint}"),
                )
            })
            .collect()
    }
}
