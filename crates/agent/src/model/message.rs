//! What is sent to a model.

use serde::{Serialize, Serializer, ser::SerializeStruct};
use turnout_router::Arguments;

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Message {
    System {
        content: String,
    },
    User {
        content: String,
    },
    Assistant {
        content: String,
        /// DeepSeek refuses a tool's result unless this comes back with the call.
        #[serde(skip_serializing_if = "Option::is_none")]
        reasoning_content: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<ToolCall>,
    },
    Tool {
        tool_call_id: String,
        content: String,
    },
}

impl Message {
    pub fn system(content: impl Into<String>) -> Self {
        Self::System {
            content: content.into(),
        }
    }

    pub fn user(content: impl Into<String>) -> Self {
        Self::User {
            content: content.into(),
        }
    }

    pub fn assistant(content: impl Into<String>, tool_calls: Vec<ToolCall>) -> Self {
        Self::Assistant {
            content: content.into(),
            reasoning_content: None,
            tool_calls,
        }
    }

    pub fn content(&self) -> &str {
        match self {
            Self::System { content }
            | Self::User { content }
            | Self::Assistant { content, .. }
            | Self::Tool { content, .. } => content,
        }
    }

    pub fn observation(call: &ToolCall, content: String) -> Self {
        Self::Tool {
            tool_call_id: call.id.clone(),
            content,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// JSON as the model wrote it, so perhaps not JSON at all.
    pub arguments: String,
    /// Gemini's thought signature, which it wants back unchanged.
    pub extra_content: Option<serde_json::Value>,
}

impl ToolCall {
    /// Mistral's servers take nine letters or digits and nothing else.
    pub fn new_id() -> String {
        uuid::Uuid::new_v4().simple().to_string()[..9].to_owned()
    }

    /// The arguments as an object; a model that has none to give may write nothing, or `null`.
    pub fn parsed_arguments(&self) -> Result<Arguments, serde_json::Error> {
        match self.arguments.trim() {
            "" | "null" => Ok(Arguments::new()),
            written => serde_json::from_str(written),
        }
    }
}

impl Serialize for ToolCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Servers parse the history's arguments, and refuse the whole prompt over a broken one.
        let arguments = serde_json::Value::from(self.parsed_arguments().unwrap_or_default());
        let function = serde_json::json!({"name": self.name, "arguments": arguments.to_string()});
        let mut call = serializer.serialize_struct("ToolCall", 4)?;
        call.serialize_field("id", &self.id)?;
        call.serialize_field("type", "function")?;
        call.serialize_field("function", &function)?;
        if let Some(extra_content) = &self.extra_content {
            call.serialize_field("extra_content", extra_content)?;
        }
        call.end()
    }
}
