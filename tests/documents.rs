//! Documents, search and `turnout ingest`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{Client, Server, Tenant, eventually, turnout};

const DOCUMENTS: &str = "/v1/themes/hr/documents";
const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const LEAVE: &str = "Employees get twenty-five days of paid holiday.";
const PARKING: &str = "Bicycles may be left in the basement garage.";

pub fn file(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/files")
            .join(name),
    )
    .unwrap()
}

async fn tenant(server: &Server) -> Tenant {
    let tenant = server.tenant().await;
    tenant.admin.publish("hr", "language = 'en'").await;
    tenant
}

async fn settled(admin: &Client, id: &str) -> Value {
    eventually("a document to be ready or to fail", async || {
        let document = admin.get(&format!("{DOCUMENTS}/{id}")).await.ok();
        (document["status"] == "ready" || document["status"] == "failed").then_some(document)
    })
    .await
}

async fn add(admin: &Client, id: &str, document: Value) {
    admin.put(&format!("{DOCUMENTS}/{id}"), document).await.ok();
    assert_eq!(settled(admin, id).await["status"], "ready");
}

async fn search(client: &Client, query: Value) -> Vec<Value> {
    client.post("/v1/themes/hr/search", query).await.ok()["results"]
        .as_array()
        .unwrap()
        .clone()
}

async fn texts(client: &Client, text: &str) -> Vec<Value> {
    let results = search(client, json!({"text": text})).await;
    results
        .iter()
        .map(|result| result["text"].clone())
        .collect()
}

#[tokio::test]
async fn a_document_is_found_with_its_details_until_it_is_replaced_or_deleted() {
    let server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    let details = json!({"title": "Leave", "source": "wiki", "author": "HR", "date": "2030-03-01", "index": "staff", "metadata": {"site": "Lyon"}});
    let mut document = details.clone();
    document["text"] = LEAVE.into();
    add(&admin, "rules%2Fcong%C3%A9s", document).await;
    add(&admin, "parking", json!({"text": PARKING})).await;

    let results = search(&user, json!({"text": "vacation for staff", "limit": 1})).await;
    assert_eq!(
        (results.len(), &results[0]["document"]),
        (1, &json!("rules/congés"))
    );
    for (name, value) in details.as_object().unwrap() {
        assert_eq!(&results[0][name], value);
    }
    for narrowed in [
        json!({"text": "bike", "index": "staff"}),
        json!({"text": "bike", "filters": {"site": "Lyon"}}),
    ] {
        assert_eq!(search(&user, narrowed).await[0]["text"], LEAVE);
    }
    let page = admin.get(&format!("{DOCUMENTS}?limit=1")).await.ok();
    assert_eq!(
        (&page["next"], &page["total"]),
        (&json!("parking"), &json!(2))
    );
    let page = admin
        .get(&format!("{DOCUMENTS}?limit=1&after=parking"))
        .await
        .ok();
    assert_eq!(
        (&page["documents"][0]["id"], &page["next"]),
        (&json!("rules/congés"), &Value::Null)
    );

    assert_eq!(texts(&user, "holiday").await, [LEAVE, PARKING]);
    add(&admin, "parking", json!({"text": "The garage is closed."})).await;
    assert_eq!(
        texts(&user, "holiday").await,
        [LEAVE, "The garage is closed."]
    );
    admin
        .delete(&format!("{DOCUMENTS}/rules%2Fcong%C3%A9s"))
        .await
        .ok();
    assert_eq!(texts(&user, "holiday").await, ["The garage is closed."]);

    admin.delete("/v1/themes/hr").await.ok();
    admin.publish("hr", "language = 'en'").await;
    assert!(texts(&user, "holiday").await.is_empty());
}

#[tokio::test]
async fn each_format_is_read() {
    let server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    for (id, content_type, content) in [
        (
            "text",
            "text/plain; charset=iso-8859-15",
            b"Le parking co\xfbte 12 \xa4".to_vec(),
        ),
        (
            "markdown",
            "text/markdown",
            "Le **parking** coûte 12 €".into(),
        ),
        (
            "html",
            "text/html",
            "<p>Le <b>parking</b> co&ucirc;te 12&nbsp;&euro;".into(),
        ),
        ("pdf", "application/pdf", file("guide.pdf")),
        ("docx", DOCX, file("guide.docx")),
        (
            "by-name.docx",
            "application/octet-stream",
            file("guide.docx"),
        ),
    ] {
        admin
            .put_as(
                &format!("{DOCUMENTS}/{id}?metadata.kind={id}"),
                content_type,
                content,
            )
            .await
            .ok();
        assert_eq!(settled(&admin, id).await["error"], Value::Null, "{id}");
        let results = search(&user, json!({"text": "parking", "filters": {"kind": id}})).await;
        assert!(
            results[0]["text"]
                .as_str()
                .unwrap()
                .contains("Le parking coûte 12 €"),
            "{results:?}"
        );
    }
}

#[tokio::test]
async fn a_bad_file_fails_with_its_cause_and_the_earlier_version_stays() {
    let server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    add(&admin, "leave", json!({"text": LEAVE})).await;
    let path = format!("{DOCUMENTS}/leave");
    for (content_type, content, cause, word) in [
        ("text/plain", Vec::new(), "empty", "empty"),
        ("application/pdf", file("scanned.pdf"), "scanned", "scanned"),
        (
            "application/pdf",
            file("encrypted.pdf"),
            "encrypted",
            "encrypted",
        ),
        (DOCX, file("guide.pdf"), "corrupt", "corrupt"),
        // It overflows the parser's stack, which would end the process that reads it.
        (DOCX, file("nested.docx"), "too_complex", "nests too deeply"),
    ] {
        admin.put_as(&path, content_type, content).await.ok();
        let document = settled(&admin, "leave").await;
        assert_eq!(
            (&document["status"], &document["cause"]),
            (&json!("failed"), &json!(cause)),
            "{document}"
        );
        assert!(
            document["error"].as_str().unwrap().contains(word),
            "{document}"
        );
    }
    let refused = admin
        .put_as(&path, "text/plain", vec![b'a'; (32 << 20) + 1])
        .await;
    assert!(refused.error(413).contains("32 MiB"));
    assert_eq!(
        admin.get(&format!("{DOCUMENTS}?failed=true")).await.ok()["documents"][0]["cause"],
        "oversized"
    );
    assert_eq!(texts(&user, "holiday").await, [LEAVE]);
}

#[tokio::test]
async fn a_bad_request_names_its_fault() {
    let server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    let path = format!("{DOCUMENTS}/a");
    for (document, fault) in [
        (json!({"title": "A"}), "text"),
        (json!({"text": "A", "autor": "B"}), "autor"),
        (json!({"text": "A", "title": "\0"}), "title"),
        (
            json!({"text": "A", "metadata": {"deep": {}}}),
            "metadata.deep",
        ),
    ] {
        assert!(
            admin.put(&path, document).await.error(422).contains(fault),
            "{fault}"
        );
    }
    assert!(
        admin
            .put_as(&path, "image/png", "A")
            .await
            .error(415)
            .contains("application/pdf")
    );
    assert!(
        admin
            .put_as(&format!("{path}?titel=A"), "text/plain", "A")
            .await
            .error(422)
            .contains("titel")
    );
    admin.get(&path).await.error(404);
    for (query, fault) in [
        (json!({"text": " "}), "text"),
        (json!({"text": "A", "limit": 0}), "limit"),
        (
            json!({"text": "A", "filters": {"date": {"after": "2030"}}}),
            "filters.date",
        ),
    ] {
        assert!(
            user.post("/v1/themes/hr/search", query)
                .await
                .error(422)
                .contains(fault),
            "{fault}"
        );
    }
}

#[tokio::test]
async fn documents_are_for_their_tenants_admins() {
    let server = Server::start().await;
    let (ours, theirs) = (tenant(&server).await, tenant(&server).await);
    add(&ours.admin, "leave", json!({"text": LEAVE})).await;
    assert_eq!(texts(&ours.user, "holiday").await, [LEAVE]);
    assert!(texts(&theirs.user, "holiday").await.is_empty());
    let path = format!("{DOCUMENTS}/leave");
    for (caller, status) in [(&theirs.admin, 404), (&ours.user, 403)] {
        caller.get(&path).await.error(status);
        caller.delete(&path).await.error(status);
    }
    ours.user
        .put(&path, json!({"text": PARKING}))
        .await
        .error(403);
}

#[tokio::test]
async fn ingestion_survives_kill_9() {
    let mut server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    let text: String = (0..100)
        .map(|n| format!("# Room {n}\nIts door code is K{n}.\n\n"))
        .collect();
    admin
        .put(&format!("{DOCUMENTS}/rooms"), json!({"text": text}))
        .await
        .ok();
    eventually("the work to begin", async || {
        (admin.get(&format!("{DOCUMENTS}/rooms")).await.ok()["status"] != "queued").then_some(())
    })
    .await;
    server.restart().await;
    assert_eq!(settled(&admin, "rooms").await["passages"], 100);
    assert_eq!(
        texts(&user, "K99").await[0],
        "Room 99\nIts door code is K99."
    );
}

#[tokio::test]
async fn quotas_refuse_an_upload_and_keep_what_is_there() {
    let server = Server::start().await;
    let Tenant { id, admin, user } = tenant(&server).await;
    let limits = json!({"documents": 1, "storage_bytes": 100});
    server
        .operator()
        .patch(&format!("/v1/tenants/{id}/limits"), limits)
        .await
        .ok();
    add(&admin, "a", json!({"text": LEAVE})).await;
    let second = admin
        .put(&format!("{DOCUMENTS}/b"), json!({"text": "B"}))
        .await;
    assert!(second.error(429).contains("documents"));
    let larger = admin
        .put(&format!("{DOCUMENTS}/a"), json!({"text": LEAVE.repeat(3)}))
        .await;
    assert!(larger.error(429).contains("100 bytes"));
    assert_eq!(texts(&user, "holiday").await, [LEAVE]);
}

#[tokio::test]
async fn ingest_sends_a_folder_and_reports_what_failed() {
    let server = Server::start().await;
    let Tenant { admin, user, .. } = tenant(&server).await;
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("on site")).unwrap();
    for (name, content) in [
        ("on site/100% #1.MD", PARKING.into()),
        ("scan.pdf", file("scanned.pdf")),
        ("prices.csv", "service;price\r\nPhotocopy;0,15\r\n".into()),
        ("logo.png", Vec::new()),
        ("~$open.docx", Vec::new()),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let ingest = |theme: &str| {
        let mut command = turnout();
        command
            .args(["ingest", "--theme", theme, "--url", &server.url])
            .arg(folder.path());
        command
            .env("TURNOUT_KEY", admin.key.as_ref().unwrap())
            .output()
            .unwrap()
    };
    let output = ingest("hr");
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        output.stdout.starts_with(b"2 of 3 documents are ready")
            && output.stdout.ends_with(b"Not sent: logo.png.\n"),
        "{errors}"
    );
    assert!(
        errors.contains("skipped: logo.png")
            && errors.contains("failed: scan.pdf: The file holds images"),
        "{errors}"
    );
    let row = &search(&user, json!({"text": "photocopy"})).await[0];
    assert_eq!(row["text"], "service: Photocopy | price: 0,15");
    let found = &search(&user, json!({"text": "bike"})).await[0];
    assert_eq!(
        [&found["document"], &found["source"]],
        ["on site/100% #1.MD"; 2]
    );
    assert!(
        String::from_utf8(ingest("other").stderr)
            .unwrap()
            .contains("no such theme")
    );
}
