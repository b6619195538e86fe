//! `POST /v1/embeddings`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::Server;

fn vector(item: &Value) -> Vec<f32> {
    serde_json::from_value(item["embedding"].clone()).unwrap()
}

#[tokio::test]
async fn texts_are_embedded_in_openais_format() {
    let server = Server::start().await;
    let tenant = server.tenant().await;
    tenant.admin.publish("hr", "language = 'en'").await;
    let embed = async |body| tenant.user.post("/v1/embeddings", body).await;
    // The first call starts the download, if the model is not there yet.
    let input =
        json!({"model": "all-MiniLM-L6-v2", "input": ["a cat", "a kitten", "tax ".repeat(600)]});
    let reply = crate::support::eventually("the model", async || {
        Some(embed(input.clone()).await).filter(|reply| reply.status != 503)
    })
    .await
    .ok();
    assert_eq!(
        (&reply["object"], &reply["usage"]["total_tokens"]),
        (&json!("list"), &json!(4 + 4 + 256))
    );
    let data = reply["data"].as_array().unwrap();
    assert_eq!(
        [&data[0]["truncated"], &data[2]["truncated"]],
        [false, true]
    );
    let like_cat = |item| {
        vector(item)
            .iter()
            .zip(vector(&data[0]))
            .map(|(a, b)| a * b)
            .sum::<f32>()
    };
    assert!(
        (like_cat(&data[0]) - 1.0).abs() < 1e-3
            && like_cat(&data[1]) > 0.6
            && like_cat(&data[2]) < 0.3
    );

    let packed = embed(json!({"model": "hr", "input": "a cat", "encoding_format": "base64"}))
        .await
        .ok();
    let bytes = BASE64_STANDARD
        .decode(packed["data"][0]["embedding"].as_str().unwrap())
        .unwrap();
    let unpacked: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes)
        .collect();
    assert_eq!(unpacked, vector(&data[0]));

    assert!(
        embed(json!({"model": "other", "input": "a"}))
            .await
            .error(404)
            .contains("all-MiniLM-L6-v2")
    );
    for body in [
        json!({"input": []}),
        json!({"input": [[1, 2]]}),
        json!({"input": "a", "dimensions": 8}),
    ] {
        embed(body).await.error(422);
    }
}
