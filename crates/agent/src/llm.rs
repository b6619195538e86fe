//! A request's model calls: budgets, the one retry, the fallback provider, and what is recorded.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tokio::time::{Instant, sleep, sleep_until};
use turnout_ledger::{Call, ModelPermit};

use crate::{
    Agent, AgentError, ModelError, Usage,
    cache::Key,
    meter::OpenStep,
    model::{Completion, Prompt},
    providers::Model,
    run::Run,
};

const BYTES_PER_TOKEN: usize = 4;

/// Why a model is called.
#[derive(Clone, Copy)]
pub enum Purpose {
    Classify,
    PickTool,
    /// Its text is for the user, and is streamed if they asked for that.
    Answer(Agent),
}

/// The models that a theme names.
pub struct Llm {
    main: Arc<Model>,
    classifier: Option<Arc<Model>>,
    fallback: Option<Arc<Model>>,
}

impl Llm {
    /// `None` when the theme's provider does not exist.
    pub async fn of(run: &Run<'_>) -> Result<Option<Self>, AgentError> {
        let (providers, document) = (&run.services().providers, &run.theme.document);
        let Some(main) = providers.model(run.tenant(), &document.provider).await? else {
            return Ok(None);
        };
        let mut llm = Self {
            main,
            classifier: None,
            fallback: None,
        };
        if let Some(name) = &document.classifier_provider {
            llm.classifier = providers.model(run.tenant(), name).await?;
        }
        if let Some(name) = &document.fallback_provider {
            llm.fallback = providers.model(run.tenant(), name).await?;
        }
        Ok(Some(llm))
    }

    pub fn fingerprint(&self) -> Key {
        self.main.fingerprint
    }

    /// Nothing is tried again once the user has seen part of a reply.
    pub async fn complete(
        &self,
        run: &Run<'_>,
        purpose: Purpose,
        prompt: Prompt<'_>,
    ) -> Result<Completion, AgentError> {
        let first = match purpose {
            Purpose::Classify => self.classifier.as_ref().unwrap_or(&self.main),
            _ => &self.main,
        };
        let attempt = Attempt {
            run,
            purpose,
            prompt,
            spoke: AtomicBool::new(false),
        };
        // A provider that hangs must leave its fallback some time.
        let now = Instant::now();
        let patience = self
            .fallback
            .as_ref()
            .map(|_| now + (run.deadline - now) / 2);
        let error = match attempt.call(first, patience).await {
            Err(AgentError::Model(error)) if !attempt.spoke.load(Ordering::Relaxed) => error,
            outcome => return outcome,
        };
        match (&self.fallback, error.retry_pause()) {
            (Some(fallback), _) if Instant::now() < run.deadline => {
                run.forbid_reuse();
                attempt.call(fallback, None).await
            }
            (None, Some(pause)) if Instant::now() + pause < run.deadline => {
                sleep(pause).await;
                attempt.call(first, None).await
            }
            _ => Err(error.into()),
        }
    }
}

struct Attempt<'a> {
    run: &'a Run<'a>,
    purpose: Purpose,
    prompt: Prompt<'a>,
    spoke: AtomicBool,
}

impl Attempt<'_> {
    /// `patience` is when to give up on a model that has said nothing yet.
    async fn call(
        &self,
        model: &Model,
        patience: Option<Instant>,
    ) -> Result<Completion, AgentError> {
        let run = self.run;
        let permit = run
            .in_time(
                run.services()
                    .limits
                    .model_call(run.tenant(), model.is_operators),
            )
            .await??;
        let mut spending = Spending {
            step: run.meter.step(self.trail_entry(model)),
            permit: Some(permit),
            model,
            input_len: self.prompt.input_len(),
            completion: Completion::default(),
        };
        let say = |text: &str| {
            self.spoke.store(true, Ordering::Relaxed);
            run.events.say(text);
        };
        let streams = run.events.are_wanted() && matches!(self.purpose, Purpose::Answer(_));
        run.events.new_paragraph();
        let on_text = streams.then_some(&say as _);
        let outcome = tokio::select! {
            biased;
            outcome = model.endpoint.complete(self.prompt, &mut spending.completion, on_text) => outcome,
            () = sleep_until(run.deadline) => Err(ModelError::TimedOut),
            () = self.silent_until(patience) => Err(ModelError::TimedOut),
        };
        spending.close(outcome).await
    }

    async fn silent_until(&self, patience: Option<Instant>) {
        if let Some(patience) = patience {
            sleep_until(patience).await;
            if !self.spoke.load(Ordering::Relaxed) {
                return;
            }
        }
        std::future::pending().await
    }

    fn trail_entry(&self, model: &Model) -> Call {
        let purpose = match self.purpose {
            Purpose::Classify => "classifier",
            Purpose::PickTool => Agent::Tool.as_str(),
            Purpose::Answer(agent) => agent.as_str(),
        };
        Call::Model {
            purpose: purpose.into(),
            provider: model.provider.clone(),
            model: model.endpoint.model.clone(),
            input_tokens: 0,
            output_tokens: 0,
            rates: model.rates.clone(),
        }
    }
}

/// A call under way. Dropped before its end, as when the client leaves, it is still paid for.
struct Spending<'a> {
    step: OpenStep<'a>,
    permit: Option<ModelPermit>,
    model: &'a Model,
    input_len: usize,
    completion: Completion,
}

impl Spending<'_> {
    async fn close(mut self, outcome: Result<(), ModelError>) -> Result<Completion, AgentError> {
        self.step.ended(
            outcome
                .as_ref()
                .map(|()| self.completion.text.as_str())
                .map_err(|error| error as _),
        );
        if let Some(permit) = self.permit.take() {
            match &outcome {
                Err(error) if !error.reached_the_server() => permit.refund().await,
                Err(ModelError::Refused { .. }) => self.settle(permit, Usage::default()).await,
                _ => self.settle(permit, self.usage()).await,
            }
        }
        outcome?;
        Ok(std::mem::take(&mut self.completion))
    }

    fn usage(&self) -> Usage {
        let tokens = |bytes: usize| {
            bytes
                .div_ceil(BYTES_PER_TOKEN)
                .try_into()
                .unwrap_or(u32::MAX)
        };
        self.completion.usage.unwrap_or(Usage {
            input_tokens: tokens(self.input_len),
            output_tokens: tokens(self.completion.output_len()),
            estimated: true,
        })
    }

    /// Logs the usage at once; the future charges it to the budget.
    fn settle(&mut self, permit: ModelPermit, usage: Usage) -> impl Future<Output = ()> + use<> {
        self.step.meter.spend(usage);
        if let Call::Model {
            input_tokens,
            output_tokens,
            ..
        } = &mut self.step.step.call
        {
            (*input_tokens, *output_tokens) = (usage.input_tokens, usage.output_tokens);
        }
        let rates = self.model.rates.clone();
        async move {
            permit
                .settle(usage.input_tokens, usage.output_tokens, &rates)
                .await
        }
    }
}

impl Drop for Spending<'_> {
    fn drop(&mut self) {
        if let Some(permit) = self.permit.take() {
            let charge = self.settle(permit, self.usage());
            // No runtime is left when the server is stopping.
            if let Ok(runtime) = tokio::runtime::Handle::try_current() {
                runtime.spawn(charge);
            }
        }
    }
}
