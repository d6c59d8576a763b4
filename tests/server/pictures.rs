use crate::support::{Server, path};

#[test]
fn a_game_is_drawn_at_any_ply_as_svg_or_png() {
    let server = Server::start(&[]);
    let game = server.play("variant=gomoku&level=1", &[113]);
    let picture = |query: &str| server.get(&path(&game, &format!("?{query}")));
    let [empty, first, last] =
        ["&ply=0", "&ply=1", ""].map(|ply| picture(&format!("format=svg{ply}")));
    assert_eq!(last.header("content-type"), "image/svg+xml");
    // A stone is one circle, and the last move's dot another.
    assert_eq!([empty, first, last].map(|svg| svg.text.matches("<circle").count()), [0, 2, 3]);
    let png = picture("format=png");
    assert!(png.header("content-type") == "image/png" && png.text.contains("IHDR"));
    for query in ["format=png&ply=3", "format=svg&ply=-1", "format=gif"] {
        picture(query).refused(422, "invalid_request");
    }
}
