//! A tenant with a small theme, a scripted model, and a scripted server behind its `http` tools.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Client, Reply, Server, Tenant,
    model::{Line, ScriptedModel, raw},
};

const THEME: &str = r#"
instructions = "You work for the shop."

[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "The shop opens from nine to six, Monday to Saturday."

[[tools]]
name = "vat.add"
description = "Adds VAT to a price."
complexity = "simple"
kind = "formula"
formula = "price * 1.2"
reply = "That makes {{ result | number }}."
input_schema = { type = "object", required = ["price"], properties = { price = { type = "number" } } }

[[tools]]
name = "stock"
description = "Counts an item in the warehouse."
complexity = "tool"
kind = "http"
url = "BACKEND/stock/{{ item }}"
input_schema = { type = "object", required = ["item"], properties = { item = { type = "string" } } }

[[tools]]
name = "order"
description = "Orders an item."
complexity = "tool"
kind = "http"
method = "POST"
url = "BACKEND/orders"
body = { item = "{{ item }}", customer = "{{ user.id }}" }
reply = "Ordered {{ item }}."
input_schema = { type = "object", required = ["item"], properties = { item = { type = "string" } } }

[[tools]]
name = "ring"
description = "Rings the bell."
complexity = "tool"
kind = "http"
method = "POST"
confirm = false
url = "BACKEND/bell"
reply = "Rung."

[[tools]]
name = "restock"
description = "Restocks what is low."
complexity = "react"
kind = "strategy"
instructions = "Count first, and order only what is missing."

[[rules]]
tool = "hours"
patterns = ["opening hours"]

[[rules]]
tool = "vat.add"
patterns = ["add vat to {price}"]

[[rules]]
tool = "order"
patterns = ["order {item}"]

[[rules]]
tool = "ring"
patterns = ["ring the bell"]

[[keywords]]
words = ["vat"]
complexity = "simple"

[[keywords]]
words = ["warehouse"]
complexity = "tool"

[[keywords]]
words = ["compare"]
complexity = "react"
"#;

pub const ASK: &str = "/v1/themes/shop/ask";
pub const NO_TOOLS: &str = "language = 'en'";

pub struct Shop {
    pub server: Server,
    pub tenant: Tenant,
    pub model: ScriptedModel,
    pub backend: ScriptedModel,
}

impl Shop {
    pub async fn open() -> Self {
        Self::with("").await
    }

    /// `settings` are TOML lines for the top of the theme.
    pub async fn with(settings: &str) -> Self {
        let server = Server::start().await;
        let shop = Self {
            tenant: server.tenant().await,
            server,
            model: ScriptedModel::start(),
            backend: ScriptedModel::start(),
        };
        shop.tenant
            .admin
            .put("/v1/providers/default", shop.model.provider())
            .await
            .ok();
        shop.publish(|theme| format!("{settings}\n{theme}")).await;
        shop
    }

    pub async fn publish(&self, edit: impl FnOnce(String) -> String) {
        let theme = THEME.replace("BACKEND", &format!("{}/backend", self.backend.base_url));
        self.tenant.admin.publish("shop", &edit(theme)).await;
    }

    /// A request with no user and no conversation, once `lines` have been added to the script.
    pub async fn ask(&self, text: &str, lines: impl IntoIterator<Item = Line>) -> Reply {
        self.model.script(lines);
        self.tenant.user.post(ASK, json!({"text": text})).await
    }

    /// A turn of Ann's conversation.
    pub async fn turn(&self, text: &str) -> Value {
        self.tenant
            .user
            .post(
                ASK,
                json!({"text": text, "user": "ann", "conversation": "chat"}),
            )
            .await
            .ok()
    }

    pub fn backend_accepts(&self, times: usize) {
        self.backend
            .script(vec![raw(200, r#"{"count": 7}"#); times]);
    }

    /// The log's entry for a reply.
    pub async fn logged(&self, reply: &Value) -> Value {
        self.tenant
            .admin
            .get(&format!(
                "/v1/requests/{}",
                reply["request_id"].as_str().unwrap()
            ))
            .await
            .ok()
    }
}

pub async fn confirm(caller: &Client, waiting: &Value) -> Reply {
    let path = format!(
        "/v1/requests/{}/confirm",
        waiting["request_id"].as_str().unwrap()
    );
    Reply::of(caller.request(Method::POST, &path)).await
}

/// The `(name, data)` of each server-sent event in a body. `[DONE]` reads as null.
pub fn events(body: &str) -> Vec<(String, Value)> {
    let field = |event: &str, name| {
        event
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap_or_default()
            .to_owned()
    };
    let read = |event| {
        (
            field(event, "event: "),
            serde_json::from_str(&field(event, "data: ")).unwrap_or_default(),
        )
    };
    body.split_terminator("\n\n").map(read).collect()
}

/// Checks the listed fields of `actual`, and no others.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[field], value, "`{field}` of {actual}");
    }
}
