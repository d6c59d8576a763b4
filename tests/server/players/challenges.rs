use std::thread;

use serde_json::json;

use super::*;

for_every_store! {
    only_the_challenged_can_join_or_decline,
    racing_challenges_stop_at_twenty,
}

fn only_the_challenged_can_join_or_decline(one: &Client, two: &Client) {
    let (ann, bo, cy) = (one.registered("Ann"), two.registered("Bo"), two.registered("Cy"));
    let [declined, accepted] = [(); 2].map(|()| ann.create("opponent=human&challenge=BO"));
    assert_eq!((&declined["status"], &declined["challenge"]), (&json!("waiting"), &json!("Bo")));
    for outsider in [two, &cy] {
        outsider.post(&path(&declined, "/join"), "name=Bo").refused(409, "game_full");
        outsider.post(&path(&declined, "/decline"), "").refused(401, "unauthorized");
    }
    for _ in 0..2 {
        let game = bo.post(&path(&declined, "/decline"), "").expect(200);
        assert_eq!((&game["status"], &game["ended_by"]), (&json!("aborted"), &json!("decline")));
    }
    bo.post(&path(&declined, "/join"), "").refused(409, "game_over");
    ann.post(&path(&declined, "/offers"), "kind=rematch").refused(409, "cannot_offer");

    assert_eq!(bo.post(&path(&accepted, "/join"), "").expect(200)["challenge"], Value::Null);
    bo.post(&path(&accepted, "/decline"), "").refused(409, "cannot_offer");
    assert_eq!(each(&bo, "/players/me/games", "games", "id"), ids([&accepted]));

    ann.post("/games", "opponent=human&challenge=Ann").refused(422, "invalid_request");
    ann.post("/games", "opponent=human&challenge=Di").refused(404, "player_not_found");
    one.post("/games", "opponent=human&challenge=Bo").refused(401, "unauthorized");
}

fn racing_challenges_stop_at_twenty(one: &Client, two: &Client) {
    let (token, bo) =
        (one.post("/players", "name=Ann").expect(201)["token"].take(), two.registered("Bo"));
    let challenge = |at: &Client| at.bearing(&token).post("/games", "opponent=human&challenge=Bo");
    let racer = |at| {
        (0..8).map(|_| challenge(at)).filter(|answer| answer.status == 201).collect::<Vec<_>>()
    };
    let made: Vec<_> = thread::scope(|scope| {
        let racers = [one, two, one, two].map(|at| scope.spawn(move || racer(at)));
        racers.into_iter().flat_map(|racer| racer.join().unwrap()).collect()
    });
    assert_eq!(made.len(), 20);
    challenge(one).refused(409, "too_many_challenges");
    bo.post(&path(&made[0].expect(201), "/decline"), "").expect(200);
    challenge(two).expect(201);
}

/// Follows each error's advice: it adds what it is told to, or else leaves the field out.
#[test]
fn the_errors_of_any_options_lead_to_a_game_and_never_in_a_circle() {
    const OPTIONS: [(&str, &str); 9] = [
        ("opponent", "human"),
        ("level", "2"),
        ("first", "computer"),
        ("name", "Cy"),
        ("seat", "X"),
        ("listed", "true"),
        ("clock", "5+0"),
        ("challenge", "Bo"),
        ("rated", "true"),
    ];
    let server = Server::start(&[]);
    let (ann, _) = (server.registered("Ann"), server.registered("Bo"));
    // A guest can make no challenge and no rated game.
    for (client, combinations) in [(&*server, 1 << 7), (&ann, 1 << 9)] {
        for mut given in 0..combinations {
            let mut dropped = 0;
            loop {
                let chosen = (0..).zip(OPTIONS).filter(|(bit, _)| given >> bit & 1 == 1);
                let body: Vec<_> =
                    chosen.map(|(_, (field, value))| format!("{field}={value}")).collect();
                let answer = client.post("/games", body.join("&"));
                if answer.status == 201 {
                    client.send("DELETE", &path(&answer.expect(201), ""));
                    break;
                }
                let problem = answer.refused(422, "invalid_request");
                let (field, advice) = problem["detail"].as_str().unwrap().split_once(':').unwrap();
                let named_in = |text: &str| -> u32 {
                    let is_named = |field: &str| {
                        text.contains(&format!("`{field}`")) || text.contains(&format!("{field}="))
                    };
                    (0..)
                        .zip(OPTIONS)
                        .filter(|(_, (field, _))| is_named(field))
                        .map(|(bit, _)| 1 << bit)
                        .sum::<u32>()
                };
                if advice.contains("leave it out") {
                    (given, dropped) = (given & !named_in(field), dropped | named_in(field));
                } else {
                    let added = named_in(advice) & !given;
                    assert!(added != 0 && added & dropped == 0, "{body:?}: {problem}");
                    given |= added;
                }
            }
        }
    }
}
