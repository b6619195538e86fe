//! One version of a theme, compiled.

use std::sync::{Arc, OnceLock};

use turnout_db::TenantId;
use turnout_embed::{Embedder, Model, Workers};
use turnout_knowledge::Library;
use turnout_router::{
    Classifier, Decision, Options, Outcome, Place, Problem, Router, RouterSpec, ToolEntry,
    Undecided,
};
use turnout_tools::{Effect, Kind, Tool, Toolbox};
use uuid::Uuid;

use crate::Document;
use crate::relevance::{Meanings, Relevance};
use crate::training::Trained;

/// All that a request needs of its theme. A request holds one from start to end, and so sees one version.
pub struct Snapshot {
    /// Differs if the theme is deleted and made again. Nil for a draft.
    pub id: Uuid,
    /// 0 for a draft.
    pub version: i32,
    pub document: Document,
    pub toolbox: Toolbox,
    pub(crate) tenant: TenantId,
    pub(crate) workers: Workers,
    model: Model,
    pub(crate) router: Router,
    relevance: Relevance,
    /// Set at publish, or later if the embedding model was not there yet.
    learned: OnceLock<Learned>,
}

/// What the embedding model adds to a theme.
struct Learned {
    router: Option<Arc<Router>>,
    meanings: Meanings,
}

impl Snapshot {
    /// Compiles all that is sound, and lists what is not. This is CPU work.
    pub(crate) fn compile(
        document: Document,
        tenant: TenantId,
        embedder: &Embedder,
    ) -> (Self, Vec<Problem>) {
        let language = document.language();
        let (toolbox, mut problems) = Toolbox::compile(
            &document.tools,
            &document.mcp_servers,
            language,
            document.timezone,
        );
        let tools = toolbox.tools().iter().map(entry);
        let (router, rule_problems) = Router::compile(&RouterSpec {
            language,
            timezone: document.timezone,
            tools: &tools.collect::<Vec<_>>(),
            fragments: &document.fragments,
            rules: &document.rules,
            keywords: &document.keywords,
        });
        problems.extend(rule_problems);
        let chosen = document.embedding_model.as_deref().and_then(|name| {
            let refuse = |error| {
                problems.push(Problem::error(
                    Place::new("embedding_model"),
                    format!("{error}"),
                ))
            };
            embedder.model(name).map_err(refuse).ok()
        });
        let snapshot = Self {
            id: Uuid::nil(),
            version: 0,
            model: chosen
                .unwrap_or(embedder.default_for(&document.language))
                .clone(),
            relevance: Relevance::new(&document.tools, &document.language),
            workers: embedder.workers().clone(),
            learned: OnceLock::new(),
            document,
            toolbox,
            tenant,
            router,
        };
        (snapshot, problems)
    }

    /// The model for this theme's examples and documents. Holding it loads nothing.
    pub fn embedding_model(&self) -> &Model {
        &self.model
    }

    /// Names the theme's documents.
    pub fn library(&self) -> Library<'_> {
        Library {
            tenant: self.tenant,
            theme: self.id,
            language: &self.document.language,
            model: self.embedding_model(),
        }
    }

    /// The one way through the front door. With no model at hand, the example stage abstains.
    pub async fn route(&self, text: &str, options: &Options) -> Decision {
        let router = self.trained_router().map_or(&self.router, |router| router);
        let undecided = match router.match_rules(text, options) {
            Ok(decision) => return decision,
            Err(undecided) => undecided,
        };
        let Some(to_embed) = undecided.text_to_embed() else {
            return undecided.finish(None);
        };
        let Some(vector) = self.vector(to_embed).await else {
            return undecided.finish(None);
        };
        // Scoring reads every example's vector, which would hold up this thread's other requests.
        let for_job = vector.clone();
        let finish = move || undecided.finish(Some(&for_job));
        let mut decision = self.workers.urgent(self.tenant.0, finish).await;
        self.place_untaught(&mut decision, text, &vector);
        decision
    }

    /// The classifier puts last the candidates that have no examples, whatever they are about.
    fn place_untaught(&self, decision: &mut Decision, text: &str, vector: &[f32]) {
        if let Outcome::NoMatch { candidates, .. } = &mut decision.outcome
            && self.relevance.has_untaught(candidates)
            && let Some((best, learned)) = decision.best.as_ref().zip(self.learned.get())
        {
            let is_sure = self
                .classifier()
                .is_some_and(|classifier| best.confidence >= classifier.threshold());
            let (first, rest) =
                candidates.split_at(usize::from(is_sure && candidates[0] == best.tool));
            let rest =
                self.relevance
                    .place_untaught(text, learned.meanings.closeness(vector), rest);
            *candidates = first.iter().cloned().chain(rest).collect();
        }
    }

    /// [`route`](Self::route) for many past requests, behind the live ones. Candidates with no
    /// examples stay last.
    pub async fn route_all(&self, requests: Vec<(String, Options)>) -> Vec<Decision> {
        let router = self
            .trained_router()
            .map_or(&self.router, |router| router)
            .clone();
        let for_rules = router.clone();
        let by_rule = move |requests: Vec<(String, Options)>| {
            let by_rule = |(text, options): &(String, _)| for_rules.match_rules(text, options);
            requests.iter().map(by_rule).collect()
        };
        let pending = self.in_background(requests, by_rule).await;
        fn to_embed(pending: &Result<Decision, Undecided>) -> Option<&str> {
            pending.as_ref().err()?.text_to_embed()
        }
        let texts: Vec<_> = pending.iter().filter_map(to_embed).collect();
        let queries = self.model.queries(self.tenant.0, &texts).await;
        let mut queries = queries.unwrap_or_default().into_iter();
        let mut undecided = Vec::new();
        let set_aside = |pending| {
            let query = to_embed(&pending).and_then(|_| queries.next());
            let vector = query
                .filter(|query| !query.truncated)
                .map(|query| query.vector);
            pending
                .map_err(|request| undecided.push((request, vector)))
                .ok()
        };
        let by_rule: Vec<_> = pending.into_iter().map(set_aside).collect();
        let finish = move |requests| router.finish_all(requests);
        let mut rest = self.in_background(undecided, finish).await.into_iter();
        by_rule
            .into_iter()
            .filter_map(|decision| decision.or_else(|| rest.next()))
            .collect()
    }

    /// In jobs short enough for a live request to come between them.
    async fn in_background<T: Send + 'static, U: Send + 'static>(
        &self,
        mut items: Vec<T>,
        work: impl Fn(Vec<T>) -> Vec<U> + Clone + Send + 'static,
    ) -> Vec<U> {
        const ITEMS_A_JOB: usize = 128;
        let mut jobs = Vec::new();
        while !items.is_empty() {
            let last = items.split_off(items.len().saturating_sub(ITEMS_A_JOB));
            let work = work.clone();
            jobs.push(self.workers.background(self.tenant.0, move || work(last)));
        }
        let mut results = Vec::new();
        for job in jobs.into_iter().rev() {
            results.extend(job.await);
        }
        results
    }

    fn trained_router(&self) -> Option<&Arc<Router>> {
        self.learned.get()?.router.as_ref()
    }

    /// At most `limit` tools of `among`: all of them if they fit, else the most relevant first.
    pub async fn most_relevant(&self, text: &str, among: &[String], limit: usize) -> Vec<String> {
        if among.len() <= limit {
            return among.to_vec();
        }
        let text = turnout_router::canonical(text);
        let meanings = self.learned.get().map(|learned| &learned.meanings);
        let closeness = match meanings.filter(|meanings| !meanings.is_empty()) {
            Some(meanings) => {
                let query = self.model.query(self.tenant.0, &text).await;
                query.ok().map(|query| meanings.closeness(&query.vector))
            }
            None => None,
        };
        let ranked = self.relevance.rank(&text, closeness, among);
        ranked.into_iter().take(limit).cloned().collect()
    }

    pub(crate) fn adopt(&self, trained: Trained) {
        let with = |classifier| Arc::new(self.router.with_classifier(classifier));
        self.learned.get_or_init(|| Learned {
            router: trained.classifier.map(with),
            meanings: trained.meanings,
        });
    }

    /// `None` if the theme has no examples, or the embedding model is not there yet.
    pub fn classifier(&self) -> Option<&Classifier> {
        self.trained_router()?.classifier()
    }

    pub(crate) fn is_trained(&self) -> bool {
        self.learned.get().is_some()
    }

    /// The end of a text past the model's window could undo its start, so such a text has no vector.
    async fn vector(&self, text: &str) -> Option<Arc<[f32]>> {
        let query = self.model.query(self.tenant.0, text).await.ok()?;
        (!query.truncated).then_some(query.vector)
    }
}

/// What the front door needs to know of a tool.
pub(crate) fn entry(tool: &Tool) -> ToolEntry<'_> {
    ToolEntry {
        name: tool.name(),
        complexity: tool.spec().complexity,
        input: tool.input(),
        examples: &tool.spec().examples,
        internal: tool.spec().internal,
        strategy: tool.spec().kind == Kind::Strategy,
        writes: tool.effect() == Effect::Write,
    }
}
