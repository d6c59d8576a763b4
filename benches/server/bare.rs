//! The yardstick: axum with nothing behind it, answering with fixed text.

use axum::{Router, body::Bytes, http::header, routing::post, serve::ListenerExt};
use tokio::net::TcpListener;

#[tokio::main]
pub async fn serve(created: String, moved: String) {
    let fixed = |game: String| {
        let game: &'static str = game.leak();
        post(move |_: Bytes| async move { ([(header::CONTENT_TYPE, "application/json")], game) })
    };
    let router =
        Router::new().route("/games", fixed(created)).route("/games/{id}/moves", fixed(moved));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap());
    axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), router.with_state(()))
        .await
        .unwrap();
}
