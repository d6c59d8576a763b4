//! Bounds the memory that bodies and unread answers hold, one by one and all together.

use std::sync::Arc;

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use workshop::import;

use super::problem::{Code, Problem};

/// What any request or answer may hold. Anything larger draws on the shared allowance.
const SMALL: usize = 64 << 10;
const ALLOWANCE: usize = 256 << 20;

/// A permit for each byte.
#[derive(Clone)]
pub struct Buffers(Arc<Semaphore>);

/// An answer that holds its room until the last of it has been sent.
struct HeldAnswer {
    bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

/// Reads the body before anything can refuse the request, so that the connection can carry the next.
pub async fn bound(State(buffers): State<Buffers>, request: Request, next: Next) -> Response {
    let limit = match request.uri().path() {
        "/rulebooks" | "/checks" | "/games/import" => import::MAX_BYTES,
        _ => SMALL,
    };
    let (head, body) = request.into_parts();
    match buffers.receive(body, limit).await {
        Ok((body, _room)) => {
            let response = next.run(Request::from_parts(head, body.into())).await;
            buffers.hold(response).await.into_response()
        }
        Err(problem) => ([(header::CONNECTION, "close")], problem).into_response(),
    }
}

impl Buffers {
    async fn receive(
        &self,
        body: Body,
        limit: usize,
    ) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Problem> {
        let too_large = || {
            let detail = format!("The body may hold {} KiB here. Send less.", limit >> 10);
            Code::TooLarge.because(detail)
        };
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let room = self.reserve(body.size_hint().upper().unwrap_or(limit as u64))?;
        match Limited::new(body, limit).collect().await {
            Ok(body) => Ok((body.to_bytes(), room)),
            Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
            Err(_) => {
                Err(Code::MalformedBody.because("The body did not arrive whole. Send it again."))
            }
        }
    }

    async fn hold(&self, response: Response) -> Result<Response, Problem> {
        // An event stream has no size, and holds one game at a time.
        let Some(_room) = self.reserve(response.body().size_hint().lower())? else {
            return Ok(response);
        };
        let (head, body) = response.into_parts();
        let bytes = body.collect().await.map_err(Problem::internal)?.to_bytes();
        Ok(Response::from_parts(head, Bytes::from_owner(HeldAnswer { bytes, _room }).into()))
    }

    fn reserve(&self, size: u64) -> Result<Option<OwnedSemaphorePermit>, Problem> {
        let take = || Arc::clone(&self.0).try_acquire_many_owned(size as u32);
        (size > SMALL as u64).then(take).transpose().map_err(|_| {
            Code::Busy.because("Too many large transfers are under way. Try again in a moment.")
        })
    }
}

impl Default for Buffers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(ALLOWANCE)))
    }
}

impl AsRef<[u8]> for HeldAnswer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn unread_answers_keep_large_ones_out_until_they_are_gone() {
        let buffers = Buffers(Arc::new(Semaphore::new(3 * SMALL)));
        let answer = async |size| buffers.hold(vec![0; size].into_response()).await;
        let unread = answer(2 * SMALL).await.unwrap();
        assert!(answer(2 * SMALL).await.is_err() && answer(SMALL).await.is_ok());
        drop(unread);
        assert!(answer(3 * SMALL).await.is_ok());
    }
}
