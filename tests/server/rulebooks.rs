use std::fs;

use serde_json::{Value, json};

use crate::support::{Server, run};

const BOTTOM_ROW: &str = "# finish the bottom row\n['.','.','.','.','.','.','X','X','_', 9]\n";

fn id(rulebook: &Value) -> &str {
    rulebook["id"].as_str().unwrap()
}

#[test]
fn an_upload_is_an_opponent_that_admits_its_fallbacks() {
    let server = Server::start(&[]);
    let rulebook = server.post("/rulebooks", BOTTOM_ROW).expect(201);
    assert_eq!(
        id(&server.post("/rulebooks", BOTTOM_ROW.replace('\n', "\r\n")).expect(201)),
        id(&rulebook)
    );
    assert!(!server.get("/rulebooks").text.contains(id(&rulebook)));

    let reply = |options: &str| {
        server.create(&format!("opponent={}&{options}", id(&rulebook)))["reply"].take()
    };
    let (opening, win) = (reply("first=computer"), reply("moves=1,7,2,8,4"));
    assert_eq!((&opening["decided_by"], &opening["pattern"]), (&json!("fallback"), &json!(null)));
    assert_eq!(win["pattern"]["reason"], "finish the bottom row");
    assert_eq!(
        win["pattern"]["source"],
        json!({"rulebook": id(&rulebook), "rule": 1, "line": 2, "text": "... ... XX_ 9"})
    );
}

#[test]
fn options_and_errors_reach_the_reader_and_come_back() {
    let server = Server::start(&[]);
    let swapped =
        server.post("/rulebooks?computer=O&base=0&symmetric", "OO_ ... ... 2").expect(201);
    assert_eq!(swapped["rules"][0]["text"], "XX_ ... ... 3 symmetric");
    let form = server.with("content-type", "multipart/form-data; boundary=b");
    form.post("/rulebooks", format!("--b\r\n\r\n{BOTTOM_ROW}\r\n--b--"))
        .refused(400, "malformed_body");
    server.post("/rulebooks?base=2", BOTTOM_ROW).refused(422, "invalid_request");
    server.post("/rulebooks?computer=X&opponent=X", BOTTOM_ROW).refused(422, "invalid_request");
    let problem =
        server.post("/rulebooks", "XX_ ... ... 12\n".repeat(150)).refused(422, "invalid_rulebook");
    assert_eq!(
        (problem["errors"].as_array().unwrap().len(), &problem["error_count"]),
        (100, &json!(150))
    );
}

#[test]
fn a_repair_never_loses_and_downloads_to_the_same_rules() {
    let server = Server::start(&[]);
    let answer = server.post("/rulebooks/Classic/repair", "");
    let repaired = answer.expect(201);
    let rules = |rulebook: &Value, field: &str| -> Vec<Value> {
        rulebook["rules"].as_array().unwrap().iter().map(|rule| rule[field].clone()).collect()
    };
    assert_eq!(repaired["check"]["unbeatable"], true);
    assert_eq!(rules(&repaired, "added").iter().filter(|&added| added == true).count(), 2);
    for format in ["text", "python"] {
        let file = server.get(&format!("{}?format={format}", answer.header("location"))).text;
        assert_eq!(
            rules(&server.post("/rulebooks", file).expect(201), "text"),
            rules(&repaired, "text")
        );
    }
    server.post("/rulebooks/threats/repair", "").refused(422, "invalid_request");
}

#[test]
fn uploaded_line_rules_play_on_their_own_boards() {
    let server = Server::start(&[]);
    let rulebook = server
        .post("/rulebooks", "format: 1\nboards: connect 5\n[hug] Stays close.\nline =O*\n")
        .expect(201);
    assert_eq!(rulebook["check"], json!(null));
    let game = server.play(&format!("variant=gomoku&opponent={}", id(&rulebook)), &[1]);
    assert!([2, 16, 17].contains(&game["reply"]["cell"].as_u64().unwrap()), "{game}");
    server.post("/games", format!("opponent={}", id(&rulebook))).refused(422, "unknown_opponent");
}

#[test]
fn a_teachers_folder_adds_opponents_and_replaces_built_in_ones() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("Zoë B.py", BOTTOM_ROW);
    write("classic.txt", "... ... .._ 9");
    write(".DS_Store", "\0");
    let flags = ["--patterns", folder.path().to_str().unwrap()];
    let server = Server::start(&flags);
    assert_eq!(server.create("opponent=classic&first=computer")["moves"], json!([9]));
    assert_eq!(server.get("/rulebooks/Zo%C3%AB%20b").expect(200)["id"], "zoë b");

    write("broken.txt", "XX_ ... ... 12");
    let refused = run(&[&["serve", "--port", "0"], &flags[..]].concat(), b"");
    assert!(
        !refused.status.success()
            && String::from_utf8_lossy(&refused.stderr).contains("broken.txt"),
        "{refused:?}"
    );
}
