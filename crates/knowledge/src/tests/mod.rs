//! The service on real Postgres, with the real models.

mod search;

use std::time::Duration;

use sea_orm::ConnectionTrait;
use serde_json::json;
use tokio::task::JoinHandle;
use turnout_db::sql;
use turnout_db::testing::{self, TestDb};
use turnout_embed::{ENGLISH_MODEL, MULTILINGUAL_MODEL, Precision, Settings};

use crate::*;

const LEAVE: &str = "Employees get twenty-five days of paid holiday each year.";
const PARKING: &str = "Bicycles and cars may be left in the basement garage.";

/// One replica, and one theme.
#[derive(Clone)]
struct Replica {
    knowledge: Knowledge,
    url: String,
    tenant: TenantId,
    theme: Uuid,
    model: Model,
}

fn embedder() -> Embedder {
    static SHARED: std::sync::LazyLock<Embedder> =
        std::sync::LazyLock::new(|| Embedder::new(&Settings::default()).unwrap());
    SHARED.clone()
}

fn service(db: Db, embedder: Embedder) -> Knowledge {
    // These tests send plain text, which needs no reader.
    let reader = Reader {
        program: "/bin/false".into(),
        arguments: Vec::new(),
    };
    Knowledge::new(
        db,
        embedder,
        Options {
            reader,
            index_bytes: 1 << 30,
            cache_bytes: 1 << 20,
        },
    )
}

fn upload(text: &str) -> Upload {
    Upload {
        format: Format::Text,
        content: text.into(),
        details: Details::default(),
    }
}

async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(300), wait)
        .await
        .unwrap();
}

impl Replica {
    async fn new() -> Self {
        let test = TestDb::new().await;
        let tenant = test.tenant().await;
        let model = embedder().model(ENGLISH_MODEL).unwrap().clone();
        let replica = Self {
            knowledge: service(test.db, embedder()),
            url: test.url,
            tenant,
            theme: Uuid::nil(),
            model,
        };
        replica.with_theme(tenant, Uuid::new_v4()).await
    }

    async fn with_theme(&self, tenant: TenantId, theme: Uuid) -> Self {
        let insert = format!(
            "INSERT INTO tenants (id, name) VALUES ('{tenant}', 'Test') ON CONFLICT DO NOTHING;
             INSERT INTO themes (tenant_id, id, name, version, language, embedding_model)
             VALUES ('{tenant}', '{theme}', '{theme}', 1, 'en', '{ENGLISH_MODEL}')"
        );
        testing::execute(&self.url, &insert).await;
        Self {
            tenant,
            theme,
            ..self.clone()
        }
    }

    /// Another server on the same database, with nothing in memory.
    fn another(&self) -> Self {
        Self {
            knowledge: service(self.knowledge.db.clone(), embedder()),
            ..self.clone()
        }
    }

    fn run(&self) -> JoinHandle<()> {
        tokio::spawn(self.knowledge.clone().run())
    }

    fn library(&self) -> Library<'_> {
        Library {
            tenant: self.tenant,
            theme: self.theme,
            language: "en",
            model: &self.model,
        }
    }

    async fn put(&self, id: &str, upload: Upload) -> Document {
        self.knowledge
            .put(&self.library(), id, upload, Quota::default())
            .await
            .unwrap()
    }

    async fn get(&self, id: &str) -> Document {
        self.knowledge.document(&self.library(), id).await.unwrap()
    }

    async fn settled(&self, id: &str) -> Document {
        eventually(async || matches!(self.get(id).await.status, Status::Ready | Status::Failed))
            .await;
        self.get(id).await
    }

    async fn add(&self, id: &str, text: &str) -> Document {
        self.put(id, upload(text)).await;
        self.settled(id).await
    }

    async fn search(&self, text: &str) -> Found {
        self.knowledge
            .search(&self.library(), &Query::new(text, 5), None)
            .await
            .unwrap()
    }

    async fn texts(&self, text: &str) -> Vec<String> {
        self.search(text)
            .await
            .passages
            .iter()
            .map(|passage| passage.text.clone())
            .collect()
    }

    async fn count(&self, rows: &str) -> i64 {
        let tx = self.knowledge.db.tenant(self.tenant).await.unwrap();
        let row = tx
            .query_one_raw(sql(format!("SELECT count(*) FROM {rows}"), []))
            .await
            .unwrap();
        row.unwrap().try_get_by_index(0).unwrap()
    }

    async fn searched_model(&self) -> String {
        self.knowledge
            .heads
            .get(&self.knowledge.db, self.library().key())
            .await
            .unwrap()
            .model
    }
}

#[tokio::test]
async fn a_changed_or_deleted_document_leaves_every_replicas_results() {
    let first = Replica::new().await;
    let second = first.another();
    first.run();
    second.run();
    first.add("rules", LEAVE).await;
    eventually(async || second.texts("holiday").await == [LEAVE]).await;
    assert_eq!(first.texts("holiday").await, [LEAVE]);

    first.add("rules", PARKING).await;
    assert_eq!(first.texts("holiday").await, [PARKING]);
    eventually(async || second.texts("holiday").await == [PARKING]).await;

    first.add("other", "The canteen opens at noon.").await;
    first
        .knowledge
        .delete(&first.library(), "rules")
        .await
        .unwrap();
    assert_eq!(first.texts("holiday").await, ["The canteen opens at noon."]);
    eventually(async || second.texts("holiday").await == ["The canteen opens at noon."]).await;
    assert_eq!(first.count("passages").await, 1);
}

#[tokio::test]
async fn a_failed_upload_leaves_the_earlier_version() {
    let replica = Replica::new().await;
    replica.run();
    replica.add("leave", LEAVE).await;
    let failed = replica.add("leave", " \r\n").await;
    assert_eq!(
        (
            failed.status,
            failed.failure.unwrap().cause,
            failed.passages
        ),
        (Status::Failed, Cause::Empty, 1)
    );
    assert_eq!(replica.texts("holiday").await, [LEAVE]);
    let usage = replica.knowledge.usage(replica.tenant).await.unwrap();
    assert_eq!(
        usage,
        Usage {
            documents: 1,
            bytes: LEAVE.len() as i64
        }
    );
}

#[tokio::test]
async fn work_that_a_dead_replica_held_is_taken_up() {
    let replica = Replica::new().await;
    assert_eq!(
        replica.put("leave", upload(LEAVE)).await.status,
        Status::Queued
    );
    let lost = across_tenants::claim(&replica.knowledge.db, Uuid::nil(), Uuid::max(), Vec::new())
        .await
        .unwrap()
        .unwrap();

    let restarted = replica.another();
    restarted.run();
    assert_eq!(restarted.settled("leave").await.status, Status::Ready);
    let tx = replica.knowledge.db.tenant(replica.tenant).await.unwrap();
    assert!(lost.hold(&tx).await.unwrap().is_none());
    assert_eq!(restarted.texts("holiday").await, [LEAVE]);
}

#[tokio::test]
async fn unchanged_passages_keep_their_vectors() {
    let replica = Replica::new().await;
    replica.run();
    replica
        .add(
            "guide",
            &format!("# Leave\n{LEAVE}\n\n# Parking\n{PARKING}"),
        )
        .await;
    // No model would give this vector.
    testing::execute(&replica.url, r"UPDATE passages SET vector = '\x01'").await;
    replica
        .add(
            "guide",
            &format!("# Leave\n{LEAVE}\n\n# Parking\nThe garage is closed."),
        )
        .await;
    assert_eq!(
        replica
            .count(r"passages WHERE vector = '\x01' AND heading = 'Leave'")
            .await,
        1
    );
    assert_eq!(
        replica
            .count("passages WHERE length(vector) = 384 AND heading = 'Parking'")
            .await,
        1
    );
}

#[tokio::test]
async fn a_new_model_embeds_everything_before_it_takes_over() {
    let mut replica = Replica::new().await;
    let worker = replica.run();
    replica.add("leave", LEAVE).await;
    replica.add("parking", PARKING).await;
    worker.abort();
    let old = replica.model.identity().to_owned();

    replica.model = embedder().model(MULTILINGUAL_MODEL).unwrap().clone();
    testing::execute(
        &replica.url,
        &format!("UPDATE themes SET embedding_model = '{MULTILINGUAL_MODEL}'"),
    )
    .await;
    replica.knowledge.follow_models().await.unwrap();
    let held =
        "UPDATE editions SET due_at = 'infinity' WHERE role = 'next' AND document_id = 'parking'";
    testing::execute(&replica.url, held).await;
    replica.run();
    eventually(async || {
        replica
            .count("editions WHERE role = 'next' AND stage = 'done'")
            .await
            == 1
    })
    .await;
    assert_eq!(replica.searched_model().await, old);
    assert_eq!(replica.texts("vacation allowance").await, [LEAVE, PARKING]);

    testing::execute(&replica.url, "UPDATE editions SET due_at = now()").await;
    eventually(async || replica.searched_model().await == replica.model.identity()).await;
    let found = replica
        .search("¿Cuántos días de vacaciones tienen los empleados?")
        .await;
    assert!(found.passages[0].document == "leave" && found.passages[0].relevant);
    assert_eq!(replica.count("passages").await, 2);
}

#[tokio::test]
async fn words_alone_are_searched_until_an_operators_new_settings_have_embedded_everything() {
    let replica = Replica::new().await;
    let worker = replica.run();
    replica.add("leave", LEAVE).await;
    worker.abort();

    let embedder = Embedder::new(&Settings {
        precision: Precision::F32,
        ..Settings::default()
    })
    .unwrap();
    let model = embedder.model(ENGLISH_MODEL).unwrap().clone();
    let replica = Replica {
        knowledge: service(replica.knowledge.db.clone(), embedder),
        model,
        ..replica
    };
    let found = replica.search("holidays").await;
    assert_eq!((found.complete, found.passages.len()), (false, 1));
    replica.run();
    eventually(async || replica.search("holidays").await.complete).await;
}

#[tokio::test]
async fn nothing_crosses_tenants_even_with_the_same_theme_id() {
    let first = Replica::new().await;
    let second = first.with_theme(TenantId::random(), first.theme).await;
    first.run();
    first.add("rules", LEAVE).await;
    second.add("rules", PARKING).await;
    assert_eq!(first.texts("rules for staff").await, [LEAVE]);
    let found = second.search("rules for staff").await;
    assert_eq!(
        (
            &*found.passages[0].text,
            found.cached,
            found.embedding_cached
        ),
        (PARKING, false, Some(false))
    );
}

#[tokio::test]
async fn uploads_at_once_to_several_themes_stay_within_the_quota() {
    let first = Replica::new().await;
    let second = first.with_theme(first.tenant, Uuid::new_v4()).await;
    let quota = Quota {
        documents: Some(3),
        bytes: Some(20),
    };
    let mut uploads = tokio::task::JoinSet::new();
    for (n, replica) in [first.clone(), second]
        .into_iter()
        .cycle()
        .take(8)
        .enumerate()
    {
        uploads.spawn(async move {
            replica
                .knowledge
                .put(&replica.library(), &n.to_string(), upload("text"), quota)
                .await
        });
    }
    assert_eq!(uploads.join_all().await.iter().flatten().count(), 3);

    let quota = Quota {
        documents: None,
        ..quota
    };
    let put = async |text| {
        first
            .knowledge
            .put(&first.library(), "new", upload(text), quota)
            .await
    };
    assert!(matches!(
        put("nine more").await,
        Err(KnowledgeError::OverQuota { limit: 20, .. })
    ));
    put("8 bytes.").await.unwrap();
    put("replaced").await.unwrap();
    first
        .knowledge
        .delete(&first.library(), "new")
        .await
        .unwrap();
    assert_eq!(
        first.knowledge.usage(first.tenant).await.unwrap(),
        Usage {
            documents: 3,
            bytes: 12
        }
    );
}
