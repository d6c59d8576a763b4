//! On a small phone, either way up, play needs no scrolling.

use crate::{
    driver::Browser,
    player::{patient_server, seat_link},
    support::{eventually, path},
};

const SCREENS: [[u32; 2]; 2] = [[375, 553], [667, 375]];

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn whatever_awaits_an_answer_is_in_view_with_the_whole_board() {
    let server = patient_server();
    for screen in SCREENS {
        let game = server
            .create("opponent=human&seat=O&clock=10+5&variant=gomoku&opening=swap2&moves=h8a1h9");
        let link = server.url(&format!("/{}", seat_link(&game, "O")));
        let browser = Browser::open_on_touch_screen(&link, screen);
        eventually(|| browser.has_uncovered("#board, #copy-invite, #cancel-game"));

        let friend = server.playing("X", &server.post(&path(&game, "/join"), "").expect(200));
        friend.post(&path(&game, "/offers"), "kind=draw").expect(200);
        let all = "#board, .clock, #first-move, #offer p, #accept, #swap2 button, #resign";
        eventually(|| browser.has_uncovered(all));
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_gomoku_reply_and_its_reason_are_in_view_together() {
    let server = patient_server();
    for screen in SCREENS {
        let game = server.create("variant=gomoku&level=8&protected=true&moves=f8e9g8e10a1i9a3i10");
        let link = server.url(&format!("/{}", seat_link(&game, "X")));
        let browser = Browser::open_on_touch_screen(&link, screen);
        browser.play(113);
        browser.play(113);
        browser.mentions("#why .eyebrow", "O played");
        eventually(|| browser.has_uncovered("#board, #why .name, #why .reason, #undo"));
    }
}
