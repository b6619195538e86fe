//! The real models, against vectors from sentence-transformers (`benches/reference_vectors.py`).

use serde::Deserialize;
use uuid::Uuid;

use crate::*;

const TENANT: Uuid = Uuid::from_u128(1);

#[derive(Deserialize)]
struct Reference {
    model: String,
    pooling: String,
    text: String,
    repeat: usize,
    vector: Vec<f32>,
}

fn embedder(model: &str, change: impl FnOnce(&mut Settings)) -> Embedder {
    let mut settings = Settings {
        models: vec![model.to_owned()],
        ..Settings::default()
    };
    change(&mut settings);
    Embedder::new(&settings).unwrap()
}

async fn loaded(model: &str, change: impl FnOnce(&mut Settings)) -> Model {
    let model = embedder(model, change).models()[0].clone();
    model.ready().await.unwrap();
    model
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

async fn check_references(name: &str, pooling: &str, precision: Precision, least: f32) {
    let model = loaded(&format!("{name}:{pooling}"), |s| s.precision = precision).await;
    let references: Vec<Reference> = include_str!("reference_vectors.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Reference>(line).unwrap())
        .filter(|reference| reference.model == name && reference.pooling == pooling)
        .collect();
    assert!(!references.is_empty());
    let texts: Vec<_> = references.iter().map(|r| r.text.repeat(r.repeat)).collect();
    let batched = model.passages(TENANT, texts.clone()).await.unwrap();
    for ((reference, text), batched) in references.iter().zip(&texts).zip(batched) {
        let query = model.query(TENANT, text).await.unwrap();
        let cosine = dot(&query.vector, &reference.vector);
        assert!(
            (least..1.001).contains(&cosine),
            "{name} {precision} {text:?}: {cosine}"
        );
        assert!(
            dot(&query.vector, &batched) > 0.9999,
            "{text:?} depends on its batch"
        );
        assert_eq!(query.truncated, reference.repeat > 1);
    }
}

#[tokio::test]
async fn english_vectors_match_sentence_transformers() {
    check_references(ENGLISH_MODEL, "mean", Precision::F32, 0.999).await;
    check_references(ENGLISH_MODEL, "cls", Precision::F32, 0.999).await;
    check_references(ENGLISH_MODEL, "mean", Precision::Int8, 0.99).await;
}

#[tokio::test]
async fn multilingual_vectors_match_sentence_transformers() {
    check_references(MULTILINGUAL_MODEL, "mean", Precision::F32, 0.999).await;
    check_references(MULTILINGUAL_MODEL, "mean", Precision::Int8, 0.99).await;
}

#[tokio::test]
async fn the_cache_is_a_tenants_own() {
    let model = loaded(ENGLISH_MODEL, |_| {}).await;
    let other = Uuid::from_u128(2);
    for (tenant, text, cached) in [
        (TENANT, "hi", false),
        (TENANT, "hi", true),
        (TENANT, "ho", false),
        (other, "hi", false),
    ] {
        assert_eq!(model.query(tenant, text).await.unwrap().cached, cached);
    }
}

#[tokio::test]
async fn odd_texts_get_finite_vectors_in_their_order() {
    let model = loaded(ENGLISH_MODEL, |s| s.normalize = false).await;
    let odd = ["", " ", "\0", "🙂🙂", "[SEP]", &"x".repeat(3_000)].map(str::to_owned);
    let texts: Vec<_> = odd.iter().cycle().take(40).cloned().collect();
    let vectors = model.passages(TENANT, texts.clone()).await.unwrap();
    assert_eq!(vectors.len(), texts.len());
    for (text, vector) in texts.iter().zip(vectors) {
        assert!(
            dot(&vector, &vector) > 2.0,
            "{text:?} is normalised, or not a number"
        );
        assert_eq!(model.query(TENANT, text).await.unwrap().vector, vector);
    }
}

#[tokio::test]
async fn a_folder_serves_a_model_and_a_damaged_one_is_reported() {
    let spec = settings::ModelSpec::parse(ENGLISH_MODEL, &Settings::default()).unwrap();
    let fetch = tokio::task::spawn_blocking(move || files::ModelFiles::fetch(&spec, |_, _| {}));
    let files = fetch.await.unwrap().unwrap();
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("our/model");
    let open = async || {
        let embedder = embedder("our/model", |s| s.folder = Some(root.path().into()));
        let model = embedder.default_for("fr");
        assert_eq!(model.state(), ModelState::Unused);
        model.ready().await.map_err(|error| error.to_string())
    };
    let error = open().await.unwrap_err();
    assert!(
        error.contains("is missing") && error.contains("config.json"),
        "{error}"
    );

    std::fs::create_dir_all(&folder).unwrap();
    for file in [
        &files.config,
        &files.sentence_config,
        &files.tokenizer,
        &files.weights,
    ] {
        std::fs::copy(file, folder.join(file.file_name().unwrap())).unwrap();
    }
    let encoder = open().await.unwrap();
    assert_eq!((encoder.dimensions(), encoder.window()), (384, 256));
    assert_eq!(encoder.count_tokens("hello world"), 4);

    let weights = std::fs::File::options()
        .write(true)
        .open(folder.join("model.safetensors"));
    weights.unwrap().set_len(1 << 20).unwrap();
    assert!(open().await.unwrap_err().contains("cut short"));
}

#[test]
fn themes_choose_among_the_allowed_models() {
    let embedder = Embedder::new(&Settings::default()).unwrap();
    assert_eq!(embedder.default_for("en-GB").name(), ENGLISH_MODEL);
    assert_eq!(embedder.default_for("de").name(), MULTILINGUAL_MODEL);
    assert_eq!(
        embedder.model("all-MiniLM-L6-v2").unwrap().name(),
        ENGLISH_MODEL
    );
    assert!(matches!(
        embedder.model("other/model"),
        Err(EmbedError::NotAllowed { .. })
    ));
}

#[test]
fn settings_decide_the_identity_or_are_refused() {
    for (models, expected) in [
        (&["a/b"][..], Ok("a/b@main:mean:int8:unit")),
        (&[" a/b@v2:cls "], Ok("a/b@v2:cls:int8:unit")),
        (&["a/b:max"], Err("expected `mean` or `cls`")),
        (&["a/"], Err("not of the form")),
        (&["a/b", "a/b@v2"], Err("listed twice")),
        (&[], Err("at least one")),
    ] {
        let models = models.iter().map(|&model| model.to_owned()).collect();
        match (
            Embedder::new(&Settings {
                models,
                ..Settings::default()
            }),
            expected,
        ) {
            (Ok(embedder), Ok(identity)) => assert_eq!(embedder.models()[0].identity(), identity),
            (Err(error), Err(part)) => assert!(error.to_string().contains(part), "{error}"),
            (outcome, _) => panic!("{outcome:?} is not {expected:?}"),
        }
    }
}
