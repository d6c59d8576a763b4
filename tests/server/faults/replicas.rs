//! Events, from one replica to another.

use crate::support::{Server, eventually, path, signal, valkey::Valkey};

#[test]
#[ignore = "needs valkey-server"]
fn events_cross_replicas_and_catch_up_after_a_reconnect() {
    let mut valkey = Valkey::start();
    let flags = ["--store", &valkey.url()];
    let (mover, watcher) = (Server::start(&flags), Server::start(&flags));
    let game = mover.create("");
    let mut events = watcher.watch(&game);
    let moved = mover.post(&path(&game, "/moves"), "cell=1").expect(200);
    assert_eq!([events.game(), events.game()], [game.clone(), moved]);

    // The watching replica sleeps through the restart, so it misses the next announcement.
    signal(&watcher.process, "STOP");
    valkey.restart();
    eventually(|| mover.get("/health").status == 200);
    let undone = mover.post(&path(&game, "/undo"), "").expect(200);
    signal(&watcher.process, "CONT");
    assert_eq!(events.game(), undone);
    mover.send("DELETE", &path(&game, ""));
    assert_eq!(events.next().unwrap().0, "gone");
}
