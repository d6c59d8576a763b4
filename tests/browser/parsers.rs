//! Fuzzes the page's own readers, which cargo-fuzz cannot reach.

use random::SplitMix64;
use serde_json::json;

use crate::{driver::Browser, support::Server};

/// Gives each tree as its lines of play, and a refusal as its message.
const READERS: &str = r#"
    const modules = ["study/sgf-variations", "study/address", "study/tree", "board/sgf"];
    const loaded = await Promise.all(modules.map((name) => import(`/js/${name}.js`)));
    const { readVariations, addressOf, readMoves, Move, writeSgf } = Object.assign({}, ...loaded);
    const game = { variant: { width: 4, height: 4, connect: 4 }, setup: null };
    const lines = (root) => root.all().map((move) => move.cells);
    const fromSgf = (text, moves) => readVariations(text, 1, { ...game, moves }).root;
    const fromAddress = (text) => {
        const root = new Move();
        readMoves({ ...game, root, goTo() {} }, new URLSearchParams(text));
        return root;
    };
"#;

/// Runs `each`, a function of one text, on many that are `start` and then pieces at random.
fn fuzz<T: serde::de::DeserializeOwned>(start: &str, pieces: &[&str], each: &str) -> Vec<T> {
    let mut rng = SplitMix64::new(1);
    let mut text = || {
        let rest: String = (0..rng.below(40)).map(|_| pieces[rng.below(pieces.len())]).collect();
        format!("{start}{rest}")
    };
    let texts: Vec<_> = (0..2000).map(|_| text()).collect();
    let server = Server::start(&[]);
    let script = format!(
        "return (async (texts) => {{ {READERS} return texts.map({each}); }})(arguments[0])"
    );
    let results = Browser::open(&server.url("/#lobby")).run(&script, &[json!(texts)]);
    serde_json::from_value(results).unwrap()
}

type Lines = Vec<Vec<u8>>;

fn assert_playable(lines: &Lines) {
    for (last, earlier) in lines.iter().filter_map(|line| line.split_last()) {
        assert!((1..=16).contains(last) && !earlier.contains(last), "{lines:?}");
    }
}

fn has_variations(lines: &Lines) -> bool {
    lines.iter().all(|line| line.len() + 1 < lines.len())
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn any_sgf_gives_a_playable_tree_that_a_file_and_a_link_carry_unchanged() {
    let pieces = [
        "(;W[bb]",
        "(;W[cd]",
        "(;White[ dd ]",
        "(;B[ab]",
        ";B[ca]",
        ";B[aa]",
        ";W[ee]",
        ";W[]",
        "(",
        ")",
        ")(",
        "[",
        "]",
        "\\",
        "AB[cc]",
        "C[(é\\])]",
        "\n",
    ];
    let each = "(text) => {
        const root = fromSgf(text, [1, 2]);
        const link = addressOf({ ...game, root, move: root });
        return [root, fromSgf(writeSgf(game, root.children), root.end.cells), fromAddress(link)].map(lines);
    }";
    let trees: Vec<[Lines; 3]> = fuzz("(;B[aa](;W[ba])", &pieces, each);
    for [read, from_file, from_link] in &trees {
        assert_playable(read);
        assert_eq!([from_file, from_link], [read; 2]);
    }
    assert!(trees.iter().filter(|[read, ..]| has_variations(read)).count() > 200);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn any_link_gives_a_playable_tree_or_is_called_damaged() {
    let pieces =
        ["(a1)", "(b2c3)", "(D4(a2)(b1))", "(c1", ")", "d2", "e1", "a0", "%", "&", ",", " "];
    let each = "(text) => {
        try { return { Ok: lines(fromAddress(text)) }; } catch (error) { return { Err: error.message }; }
    }";
    let results: Vec<Result<Lines, String>> = fuzz("moves=", &pieces, each);
    for result in &results {
        match result {
            Ok(lines) => assert_playable(lines),
            Err(message) => assert!(message.starts_with("This link is cut short"), "{message}"),
        }
    }
    assert!(results.iter().flatten().filter(|lines| has_variations(lines)).count() > 50);
}
