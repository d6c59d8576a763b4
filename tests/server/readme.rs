use crate::support::Server;

/// Replays each curl command of the README's console block, and compares the answer printed under it.
#[test]
fn the_exchange_in_the_readme_is_real() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let exchange =
        readme.split("```console\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let id_in =
        |text: &str| text.split_once("Game ").map(|(_, rest)| rest[..36].to_owned()).unwrap();
    let server = Server::start(&[]);
    let (shown_id, mut id, mut requests) = (id_in(exchange), String::new(), 0);
    for (command, shown) in
        exchange.split("$ ").filter_map(|step| step.strip_prefix("curl ")?.split_once('\n'))
    {
        let words: Vec<_> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
        let &["-H", header, "-d", body, url] = words.as_slice() else {
            panic!("cannot replay {command}")
        };
        let (name, value) = header.split_once(':').unwrap();
        let answer = server
            .with(name, value)
            .post(&url.replace("localhost:3000", "").replace("$ID", &id), body)
            .text;
        id = id_in(&answer);
        assert_eq!(answer.replace(&id, &shown_id).trim_end(), shown.trim_end());
        requests += 1;
    }
    assert!(requests >= 2);
}
