//! An answer or a replay as it is being made, and server-sent events to carry it.

use std::convert::Infallible;

use actix_web::{HttpResponse, http::header, web::Bytes};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use tokio_util::task::AbortOnDropHandle;
use turnout_agent::{Assistant, Caller, Event, Events, Question, Reply};
use turnout_learn::{Replay, Replaying};

use crate::{ApiError, ApiResult, RequestId};

pub enum Progress {
    Event(Event),
    /// Always the last item.
    End(ApiResult<Box<Reply>>),
}

/// The request runs in a task of its own, so that a slow reader holds up no model call. Dropping
/// the stream cancels it.
pub fn ask(
    assistant: Assistant,
    caller: Caller,
    theme: String,
    question: Question,
) -> impl Stream<Item = Progress> + Unpin {
    let (events, mut received) = Events::channel();
    let task = AbortOnDropHandle::new(actix_web::rt::spawn(async move {
        assistant.ask(caller, &theme, question, events).await
    }));
    let end = stream::once(task).map(|joined| {
        Progress::End(
            joined
                .map_err(ApiError::internal)
                .and_then(|reply| Ok(Box::new(reply?))),
        )
    });
    stream::poll_fn(move |context| received.poll_recv(context))
        .map(Progress::Event)
        .chain(end)
}

/// Sends `progress` from the first item that `opens` the stream. An error before it is a plain
/// reply with its status; after it, `frame` makes it an event.
pub async fn respond(
    progress: impl Stream<Item = Progress> + Unpin + 'static,
    opens: fn(&Event) -> bool,
    mut frame: impl FnMut(Progress) -> Bytes + 'static,
) -> ApiResult<HttpResponse> {
    let mut progress = progress.skip_while(move |item| {
        std::future::ready(matches!(item, Progress::Event(event) if !opens(event)))
    });
    let first = match progress.next().await {
        Some(Progress::End(Err(error))) => return Err(error),
        first => first,
    };
    // An empty chunk would end the body.
    let frames = stream::iter(first).chain(progress).filter_map(move |item| {
        std::future::ready(Some(frame(item)).filter(|bytes| !bytes.is_empty()))
    });
    Ok(send(frames))
}

/// A replay's `progress` events, then `done` with what `word` makes of its result.
pub fn replay<T: Serialize>(
    replaying: Replaying,
    id: RequestId,
    word: impl FnOnce(Replay) -> ApiResult<T> + 'static,
) -> HttpResponse {
    send(stream::unfold(
        Some((replaying, word)),
        move |running| async move {
            let (mut replaying, word) = running?;
            let result = match replaying.advance().await {
                Ok(Some(progress)) => {
                    return Some((event(Some("progress"), &progress), Some((replaying, word))));
                }
                Ok(None) => replaying.finish().await,
                Err(error) => Err(error),
            };
            let last = match result.map_err(ApiError::from).and_then(word) {
                Ok(done) => event(Some("done"), &done),
                Err(error) => event(Some("error"), &error.report(id)),
            };
            Some((last, None))
        },
    ))
}

fn send(frames: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        // Otherwise nginx holds the events back.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames.map(Ok::<_, Infallible>))
}

/// One event. JSON has no bare line break, so no text can start another.
pub fn event(name: Option<&str>, data: &impl Serialize) -> Bytes {
    let data = serde_json::to_string(data).unwrap_or_default();
    match name {
        Some(name) => format!("event: {name}\ndata: {data}\n\n").into(),
        None => format!("data: {data}\n\n").into(),
    }
}
