use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Server;

/// Checks `instance` against the schema at `pointer` in the document.
#[track_caller]
fn validate(document: &Value, pointer: &str, instance: &Value) {
    let mut schema =
        document.pointer(pointer).unwrap_or_else(|| panic!("{pointer} is not documented")).clone();
    schema["components"] = document["components"].clone();
    let validator = jsonschema::draft202012::new(&schema).unwrap();
    let errors: Vec<_> = validator.iter_errors(instance).map(|error| error.to_string()).collect();
    assert!(errors.is_empty(), "{pointer}: {errors:?}");
}

#[test]
fn real_requests_and_answers_fit_the_document() {
    let server = Server::start(&[]);
    let document = server.get("/openapi.json").expect(200);
    assert!(document["openapi"].as_str().unwrap().starts_with("3.1"));
    let id = |created: Value| created["id"].as_str().unwrap().to_owned();
    let (game, duel) =
        (&*id(server.create("opponent=classic")), &*id(server.create("opponent=human")));
    let upload = &*id(server.post("/rulebooks", "XX. ... ... 3").expect(201));
    let waiting = &*id(server.create("opponent=human&seat=X&listed=true&clock=5+3"));
    let swap2 = &*id(server.create("variant=renju&opening=swap2&first=computer&think_ms=5"));
    let sizes = json!({"width": 9, "height": 9, "connect": 5});
    let mut gives_up = json!({"_________": 1});
    for cell in 0..8 {
        let board = format!("X{}O{}", "_".repeat(cell), "_".repeat(7 - cell));
        gives_up[board] = json!({"fault": "crash", "detail": "KeyError"});
    }

    let (ann, _) = (server.registered("Ann"), server.registered("Bo"));
    let challenge = &*id(ann.create("opponent=human&challenge=Bo"));
    let rated = &*id(ann.play("level=1&rated=true&clock=5+0", &[5]));

    let mut untried: BTreeSet<_> =
        document["paths"].as_object().unwrap().keys().map(String::as_str).collect();
    for (method, route, id, body, status) in [
        ("post", "/games", "", json!({"opponent": "human"}), 201),
        (
            "post",
            "/games",
            "",
            json!({"variant": sizes, "moves": ["e5"], "think_ms": 5, "protected": true}),
            201,
        ),
        (
            "post",
            "/games",
            "",
            json!({"opponent": upload, "first": "computer", "seed": u32::MAX}),
            201,
        ),
        ("post", "/games", "", json!({"opponent": "nobody"}), 422),
        ("post", "/games/{id}/moves", game, json!({"cell": "a3", "version": 0}), 200),
        ("post", "/games/{id}/moves", game, json!({"cell": 1}), 409),
        ("post", "/games/{id}/moves", duel, json!({"cell": 1}), 401),
        ("get", "/games/{id}", game, Value::Null, 200),
        ("get", "/games/{id}/moves", game, Value::Null, 200),
        ("get", "/games/{id}/hint", game, Value::Null, 200),
        ("get", "/games/{id}/events", "7", Value::Null, 404),
        ("get", "/games/{id}/review", game, Value::Null, 200),
        ("get", "/games/{id}/review/progress", game, Value::Null, 200),
        (
            "post",
            "/analysis",
            "",
            json!({"variant": "gomoku", "moves": "h8a1i8", "lines": 2, "solve": "fours"}),
            200,
        ),
        ("get", "/puzzles", "", Value::Null, 200),
        ("post", "/games", "", json!({"puzzle": "daily"}), 201),
        ("post", "/games/import", "", json!("h8h8"), 422),
        ("post", "/games/{id}/choice", swap2, json!({"choice": "place"}), 200),
        (
            "post",
            "/analysis",
            "",
            json!({"variant": "renju", "moves": "f8a1g8a15h6o1h7o15", "level": 1}),
            200,
        ),
        ("post", "/games/{id}/undo", game, json!({}), 200),
        ("post", "/games/{id}/resign", game, json!({"version": 2}), 200),
        ("delete", "/games/{id}", duel, Value::Null, 401),
        (
            "post",
            "/games",
            "",
            json!({"opponent": "human", "seat": "random", "name": "Ada", "clock": {"initial_ms": 900, "increment_ms": 0}}),
            201,
        ),
        ("get", "/lobby", "", Value::Null, 200),
        ("post", "/games/{id}/join", waiting, json!({"name": "Bo"}), 200),
        ("post", "/games/{id}/offers", game, json!({"kind": "draw"}), 409),
        ("get", "/opponents", "", Value::Null, 200),
        (
            "post",
            "/match",
            "",
            json!({"board": "XX_______", "pattern": ["X", "X", "_", ".", ".", ".", ".", ".", ".", 3]}),
            200,
        ),
        ("post", "/analysis", "", json!({"board": ["XXX", "OO_", "___"]}), 200),
        (
            "post",
            "/analysis",
            "",
            json!({"board": "_".repeat(225), "variant": "gomoku", "think_ms": 5}),
            200,
        ),
        (
            "post",
            "/analysis",
            "",
            json!({"board": [["X", "X", null], ["", "", ""], ["", "", ""]]}),
            422,
        ),
        ("get", "/rulebooks", "", Value::Null, 200),
        ("post", "/rulebooks", "", json!("... ._. ... 5"), 201),
        ("post", "/rulebooks", "", json!("... ._. ... 55"), 422),
        ("get", "/rulebooks/{id}", upload, Value::Null, 200),
        ("get", "/rulebooks/{id}", "threats", Value::Null, 200),
        ("post", "/rulebooks/{id}/repair", "classic", Value::Null, 201),
        ("post", "/checks", "", json!({"answers": {"X________": [5, 9]}}), 200),
        ("post", "/checks", "", json!({"answers": {"_________": 0}, "seat": "first"}), 200),
        ("post", "/checks", "", json!({"answers": gives_up, "seat": "first"}), 200),
        ("post", "/games/{id}/decline", challenge, Value::Null, 200),
        ("post", "/games/{id}/resign", rated, json!({}), 200),
        ("post", "/players", "", json!({"name": "Cy", "bot": true}), 201),
        ("post", "/players", "", json!({"name": "Cy"}), 409),
        ("get", "/players", "", Value::Null, 200),
        ("get", "/players/{name}", "Ann", Value::Null, 200),
        ("get", "/players/{name}/games", "Ann", Value::Null, 200),
        ("get", "/players/me", "", Value::Null, 200),
        ("get", "/players/me/events", "", Value::Null, 401),
        ("post", "/players/me/token", "", json!({}), 200),
        ("get", "/health", "", Value::Null, 200),
        ("get", "/openapi.json", "", Value::Null, 200),
    ] {
        untried.remove(route);
        let operation = format!("/paths/{}/{method}", route.replace('/', "~1"));
        if body.is_object() {
            validate(
                &document,
                &format!("{operation}/requestBody/content/application~1json/schema"),
                &body,
            );
        }
        let client = if status == 401 { &server } else { &ann };
        let answer = client
            .try_send(
                &method.to_uppercase(),
                &route.replace("{id}", id).replace("{name}", id),
                body.to_string(),
            )
            .unwrap();
        let content = format!(
            "{operation}/responses/{status}/content/{}",
            answer.header("content-type").replace('/', "~1")
        );
        let answer = answer.expect(status);
        validate(&document, &format!("{content}/schema"), &answer);
        if let Some(code) = answer["code"].as_str() {
            assert!(
                document.pointer(&format!("{content}/examples/{code}")).is_some(),
                "{route} does not list {code}"
            );
        }
    }
    assert_eq!(untried, BTreeSet::from(["/metrics"]), "only what is not JSON goes unchecked");
}

#[test]
fn the_manual_names_every_route_and_error() {
    let pages = [
        include_str!("../../docs/api.md"),
        include_str!("../../docs/online.md"),
        include_str!("../../docs/players.md"),
    ];
    let (manual, document) = (pages.concat(), Server::start(&[]).get("/openapi.json").expect(200));
    let routes = document["paths"].as_object().unwrap().keys().map(String::as_str);
    let codes = document["components"]["schemas"]["Code"]["anyOf"][0]["enum"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str);
    for name in routes.chain(codes) {
        assert!(manual.contains(&format!("{name}`")), "the manual leaves out {name}");
    }
}

#[test]
fn no_example_names_a_version_which_would_be_stale_the_second_time() {
    let document = Server::start(&[]).get("/openapi.json").expect(200);
    let schemas = document["components"]["schemas"].as_object().unwrap();
    let examples: Vec<_> =
        schemas.values().filter_map(|schema| schema["examples"].get(0)).collect();
    assert!(examples.contains(&&json!({"cell": 5})));
    assert!(examples.iter().all(|example| example.get("version").is_none()));
}

#[test]
fn every_route_that_can_fail_a_precondition_documents_if_match() {
    let document = Server::start(&[]).get("/openapi.json").expect(200);
    let items = document["paths"].as_object().unwrap().values();
    let conditional: Vec<_> = items
        .flat_map(|item| item.as_object().unwrap().values())
        .filter(|operation| operation["responses"].get("412").is_some())
        .map(|operation| operation["parameters"].as_array().unwrap())
        .collect();
    assert!(conditional.len() > 5);
    assert!(conditional.iter().all(|all| all.iter().any(|it| it["name"] == "If-Match")));
}
